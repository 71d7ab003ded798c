// The package in Node.js, by its own name.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Crowd, World } from "defilade";
import { World as CoreWorld } from "defilade/core";
import * as THREE from "three";

const sample = (name) => readFileSync(new URL(`../../../samples/${name}`, import.meta.url));
const rooms = () => World.fromBytes(Buffer.from("......#......\n.............\n......#......"), "rooms.txt");
const [WEST, EAST] = [[0.5, 1.5], [12.5, 1.5]];

test("a path, sight and chokes follow obstacles and doors", async () => {
  const world = await rooms();
  assert.deepEqual([world.path(WEST, EAST).length, world.path({ x: 0.5, y: 1.5 }, new Float32Array(EAST)).positions], [12, [WEST, EAST]]);
  assert.deepEqual(world.chokes().map(({ position }) => position), [[6.5, 1.5]]);
  const cart = world.addObstacle([6.5, 1.5], [1, 1], { height: 1 });
  assert.deepEqual([world.path(WEST, EAST), world.sees(WEST, EAST), world.sees(WEST, EAST, { eyeHeight: 0.5, targetHeight: 0.5 })], [null, true, false]);
  world.removeObstacle(cart);

  const door = world.addDoor([6.5, 1], [6.5, 2]);
  world.setDoor(door, "shut");
  assert.deepEqual(world.path(WEST, EAST, { filter: { opensDoors: true } }).passages.map(({ kind }) => kind), ["door"]);
  assert.deepEqual([world.path(WEST, EAST), world.doors()[0].state, [...world.seesEach([...WEST, ...EAST, ...WEST, 3, 1])]], [null, "shut", [0, 1]]);
});

test("a smooth path is shorter than one in eight directions, and no longer with a corner index", async () => {
  const world = await World.fromBytes(sample("house.obj"), "house.obj");
  const length = (options) => world.path([-1, 0, 2], [-1, 3, 2], { radius: 0.3, ...options }).length;
  const searched = length({ smooth: true });
  world.buildCornerIndex({ radius: 0.3 });
  assert.ok(searched < 0.99 * length({}) && length({ smooth: true }) < searched + 0.05);
});

test("a fault is an error with its cause, after which the world still answers", async () => {
  const world = await rooms();
  assert.throws(() => world.path([-5, 0], EAST), /outside the level/);
  assert.throws(() => world.path([1], EAST), /two or three numbers/);
  assert.throws(() => world.path(WEST, EAST, { filter: { links: { rope: 1 } } }), /no kind of link "rope"/);
  assert.equal(world.path(WEST, EAST).length, 12);
  await assert.rejects(World.fromBytes(sample("yard.obj"), "yard.obj", { cellsize: 1 }), /cellsize/);
  await assert.rejects(World.fromBytes(Buffer.from("glTF"), "cut.glb"), /cut\.glb/);
});

test("the smaller entry point reads what the larger one bakes", async () => {
  const world = await World.fromBytes(sample("house.obj"), "house.obj");
  const baked = await CoreWorld.fromBytes(world.toBytes(), "house.dfl");
  const upstairs = (level) => level.path([-1, 0, 2], [-1, 3, 2], { radius: 0.3 }).positions;
  assert.deepEqual(upstairs(baked), upstairs(world));
  await assert.rejects(CoreWorld.fromBytes(sample("house.obj"), "house.obj"), /only baked/);
});

test("an agent in a three.js scene walks round instances, and takes cover behind them", async () => {
  const scene = new THREE.Scene();
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(20, 20), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
  floor.rotation.x = Math.PI / 2;
  const pillars = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 3, 2), undefined, 3);
  [-2, 0, 2].forEach((z, place) => pillars.setMatrixAt(place, new THREE.Matrix4().setPosition(0, 1.5, z)));
  const ghost = new THREE.Mesh(new THREE.BoxGeometry(1, 3, 20));
  ghost.userData.defilade = { ignore: true };
  const navigation = new THREE.Mesh(ghost.geometry);
  navigation.name = "Level_NavMesh";
  scene.add(floor, pillars, ghost, navigation).position.x = 50;

  const world = await World.fromThree(scene);
  const [start, threat] = [world.snap(new THREE.Vector3(53, 0.9, 0)), [58, 0, 0]];
  const cover = world.takeCover(start, [threat], { radius: 0.3 });
  const crowd = new Crowd(world);
  const agent = crowd.add(start);
  crowd.goTo(agent, cover);
  crowd.step(10);
  const { state, position } = crowd.agent(agent);
  assert.deepEqual([world.sees(start, threat), state, world.sees(position, threat)], [true, "arrived", false]);
  assert.deepEqual([...crowd.positions()], position.map(Math.fround));
  assert.ok(world.path([45, 0], [55, 0]).length > 11);
});

test("what has been freed says so, and a refusal names an option and not a flag", async () => {
  const world = await World.fromBytes(sample("house.obj"), "house.obj");
  const [first, second] = [new Crowd(world), new Crowd(world)];
  first.free();
  assert.throws(() => first.step(1), /this crowd has been freed/);
  world.free();
  world.free();
  assert.throws(() => world.chokes(), /this world has been freed/);
  assert.throws(() => second.step(1), /this world has been freed/);
  await assert.rejects(World.fromBytes(new TextEncoder().encode("0,1\n1,0"), "a.csv", { collision: ["wall"] }), /give the option collision/);
});

test("in 2D a sprite's z is not its place, and what is no id is refused", async () => {
  const world = await World.fromTiles({ tiles: [-1, -1, -1, 0, 5, 0, 0, 0, 0], columns: 3 });
  assert.equal(world.sees({ x: 0.5, y: 1.5, z: 0 }, { x: 2.5, y: 1.5, z: 0 }), false);
  assert.equal(world.sees(new THREE.Vector3(0.5, 0, 0.5), new THREE.Vector3(2.5, 0, 0.5)), true);
  assert.throws(() => world.sees([0.5, 1.5, 0], [2.5, 1.5, 0]), /2D/);
  const crowd = new Crowd(world);
  assert.throws(() => crowd.goTo(crowd.agent(crowd.add([0.5, 0.5])), [2.5, 0.5]), /is no id/);
  const { warnings } = await World.fromBytes(sample("house.obj"), "house.obj");
  assert.match(warnings.join(), /the option seeders chooses/);
});
