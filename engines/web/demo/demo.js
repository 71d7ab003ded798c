// Guards wander, and take cover from an intruder. It needs no bundler: serve the package's folder, and open demo/.
import { Crowd, World } from "../dist/core.js";

const PLAN = `
........#...........
..##....#....#...#..
..#.....#....#......
.............###..#.
........#...........
###.#####..#....~~~~
........#..#....~~~~
..#..#.....#........
..#..#..#.....##..#.
........#...........
........#..#........`.trim().split("\n");
const TILE = 48;
const GUARDS = 30;
const UNIT = { radius: 0.2 };
const TILE_COLOURS = ["#c9c5b4", "#3a3f4a", "#6096c8"];
const OVERLAYS = { regions: "#3cbeff", chokes: "#ee7733" };

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const tiles = [...PLAN.join("")].map((mark) => ".#~".indexOf(mark));
const world = await World.fromTiles({ tiles, columns: PLAN[0].length, tileSize: TILE });
const lines = Object.entries(OVERLAYS).map(([overlay, colour]) => [world.lines(overlay), colour]);
const crowd = new Crowd(world);
const start = [TILE / 2, TILE / 2];
const intruder = crowd.add(start, UNIT);
let seed = 0;
const anywhere = () => world.randomReachable(start, seed++, UNIT);
const guards = Array.from({ length: GUARDS }, () => crowd.add(anywhere(), { ...UNIT, speed: 2 }));
const alarmed = new Set();

function think() {
  const threat = crowd.agent(intruder).position;
  for (const guard of guards) {
    const { position, state } = crowd.agent(guard);
    const cover = world.sees(position, threat) && world.takeCover(position, [threat], UNIT);
    if (cover) {
      alarmed.add(guard);
      crowd.goTo(guard, cover);
    } else if (state === "arrived") {
      alarmed.delete(guard);
      crowd.goTo(guard, anywhere());
    }
  }
  document.querySelector("#status").value = `${alarmed.size} of ${GUARDS} are taking cover.`;
}

function draw() {
  tiles.forEach((tile, place) => {
    pen.fillStyle = TILE_COLOURS[tile];
    pen.fillRect((place % PLAN[0].length) * TILE, Math.floor(place / PLAN[0].length) * TILE, TILE, TILE);
  });
  pen.lineWidth = 2;
  for (const [ends, colour] of lines) {
    pen.strokeStyle = colour;
    pen.beginPath();
    for (let first = 0; first < ends.length; first += 4) {
      pen.moveTo(ends[first], ends[first + 1]);
      pen.lineTo(ends[first + 2], ends[first + 3]);
    }
    pen.stroke();
  }
  const positions = crowd.positions();
  crowd.ids().forEach((id, place) => {
    pen.fillStyle = id === intruder ? "#d22" : alarmed.has(id) ? "#e9a800" : "#25b";
    pen.beginPath();
    pen.arc(positions[2 * place], positions[2 * place + 1], UNIT.radius * TILE, 0, 2 * Math.PI);
    pen.fill();
  });
}

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  crowd.goTo(intruder, world.snap([offsetX * scale, offsetY * scale], UNIT));
});
setInterval(think, 400);
let last;
requestAnimationFrame(function frame(now) {
  crowd.step(Math.min(0.1, (now - (last ?? now)) / 1000));
  last = now;
  draw();
  requestAnimationFrame(frame);
});
