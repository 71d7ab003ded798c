// The WebAssembly side of bench/web.py. It reads a job as JSON, and prints seconds and answers.
import { readFileSync } from "node:fs";
import { Crowd as DetourCrowd, init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { Crowd, World } from "../engines/web/dist/index.js";

const { file, radius, step, speed, tick, ticks, rounds, trips } = JSON.parse(readFileSync(0, "utf8"));
const bytes = readFileSync(file);
/** Node.js optimises WebAssembly only once it has run for a while. */
const WARMING_MS = 700;
const RECAST_CELL = 0.15;
const RECAST_CELL_HEIGHT = 0.1;

/** The best time of `work`, which is given what `prepare` makes, and its last answer. */
async function best(work, prepare = () => null) {
  let seconds = Infinity;
  let answer;
  const warmAt = performance.now() + WARMING_MS;
  for (let round = 0; round < rounds || performance.now() < warmAt; round++) {
    const given = await prepare();
    const start = performance.now();
    answer = await work(given);
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return [seconds, answer];
}

const total = (count) => trips.reduce((sum, trip) => sum + count(...trip), 0);

async function ours() {
  const bake = async () => {
    const world = await World.fromBytes(bytes, file, { step });
    world.nearest(trips[0][0], { radius });
    return world;
  };
  const world = await bake();
  const gather = () => {
    const crowd = new Crowd(world);
    for (const [start, goal] of trips) crowd.goTo(crowd.add(start, { radius, speed }), goal);
    return crowd;
  };
  const walk = (crowd) => {
    for (let frame = 0; frame < ticks; frame++) crowd.step(tick);
    return crowd.positions()[0];
  };
  return {
    bake: await best(async () => (await bake()).dimensions),
    regions: await best((fresh) => fresh.chokes().length, bake),
    paths: await best(() => total((start, goal) => world.path(start, goal, { radius }).length)),
    cover: await best(() => total((start, threat) => Number(world.takeCover(start, [threat], { radius }) !== null))),
    crowd: await best(walk, gather),
  };
}

function readObj() {
  const positions = [];
  const indices = [];
  for (const line of bytes.toString().split("\n")) {
    const [kind, ...words] = line.trim().split(/\s+/);
    if (kind === "v") positions.push(...words.slice(0, 3).map(Number));
    const corners = kind === "f" ? words.map((word) => parseInt(word) - 1) : [];
    for (let last = 2; last < corners.length; last++) indices.push(corners[0], corners[last - 1], corners[last]);
  }
  return [positions, indices];
}

async function recast() {
  await init();
  const mesh = readObj();
  const settings = {
    cs: RECAST_CELL,
    ch: RECAST_CELL_HEIGHT,
    walkableSlopeAngle: 45,
    walkableHeight: Math.round(2 / RECAST_CELL_HEIGHT),
    walkableClimb: Math.round(step / RECAST_CELL_HEIGHT),
    walkableRadius: Math.round(radius / RECAST_CELL),
  };
  const [seconds, { navMesh }] = await best(() => generateSoloNavMesh(...mesh, settings));
  const query = new NavMeshQuery(navMesh);
  const vector = ([x, y, z]) => ({ x, y, z });
  const length = (start, goal) => {
    const { path } = query.computePath(vector(start), vector(goal));
    return path.slice(1).reduce((sum, { x, y, z }, leg) => sum + Math.hypot(x - path[leg].x, y - path[leg].y, z - path[leg].z), 0);
  };
  const gather = () => {
    const crowd = new DetourCrowd(navMesh, { maxAgents: trips.length, maxAgentRadius: radius });
    for (const [start, goal] of trips) crowd.addAgent(vector(start), { radius, height: 2, maxSpeed: speed }).requestMoveTarget(vector(goal));
    return crowd;
  };
  const walk = (crowd) => {
    for (let frame = 0; frame < ticks; frame++) crowd.update(tick);
    return crowd.getAgents().length;
  };
  return { bake: [seconds, 3], paths: await best(() => total(length)), crowd: await best(walk, gather) };
}

console.log(JSON.stringify({ ours: await ours(), recast: await recast() }));
