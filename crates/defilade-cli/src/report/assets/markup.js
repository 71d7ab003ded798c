// Links, doors and spots of cover, and the blocks that stand for doors and painted walls in 3D.
import { css } from "#report/data.js";
import { arrowHead, between, cellBadge, line, stroke, trace } from "#report/pen.js";

const LINKS = { drop: [0, 150, 200], jump: [205, 60, 205], ladder: [0, 140, 70], lift: [215, 140, 0], teleport: [110, 70, 230], other: [120, 120, 120] };
const DOORS = { open: [60, 130, 90], shut: [150, 90, 40], locked: [140, 30, 30] };
const COVER = { low: [200, 140, 0], full: [110, 60, 190] };
const ARC_STEPS = 10;
/** In metres. */
const COVER_ARROW = 0.7;
const DOOR_HEIGHT = 2.2;
const DOOR_THICKNESS = 0.1;

/** It bows up in 3D, and aside on the plan. */
function arc(view, ends, cellSize) {
  const [from, to] = ends.map((cell) => view.placeOf(cell));
  const [across, down] = [0, 1].map((axis) => to[axis] - from[axis]);
  const bow = view.is3d ? [0, 0, 0.3 + 0.2 * cellSize * Math.hypot(across, down) + 0.25 * Math.abs(to[2] - from[2])] : [0.2 * down, -0.2 * across, 0];
  const placeAt = (share) => between(from, to, share).map((at, axis) => at + 4 * share * (1 - share) * bow[axis]);
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) => placeAt(step / ARC_STEPS));
}

const isInView = (view, cell) => view.isOnScreen(...view.centreOf(cell)) && view.isShown(cell);

export function drawLinks(pen, view, { links, cellSize }) {
  for (const [kind, colour] of Object.entries(LINKS)) {
    pen.beginPath();
    for (const { ends, isTwoWay } of links.filter((link) => link.kind === kind && link.ends.some((end) => isInView(view, end)))) {
      const places = arc(view, ends, cellSize);
      trace(pen, view, places);
      arrowHead(pen, view, places.at(-2), places.at(-1), 6);
      if (isTwoWay) arrowHead(pen, view, places[1], places[0], 6);
    }
    stroke(pen, css(colour), 2);
  }
}

export function linkKey(links) {
  return Object.entries(LINKS).filter(([kind]) => links.some((link) => link.kind === kind)).map(([kind, colour]) => [colour, `link: ${kind}`, "line"]);
}

/** Each arrow ends on its spot, and points at the cover. */
export function drawCoverSpots(pen, view, spots, cellSize) {
  for (const [kind, colour] of Object.entries(COVER)) {
    pen.beginPath();
    for (const { cell, facing } of spots.filter((spot) => spot.cover === kind && isInView(view, spot.cell))) {
      const spot = view.placeOf(cell);
      const length = Math.max(COVER_ARROW / cellSize, 0.8);
      const tail = [spot[0] - length * facing[0], spot[1] - length * facing[1], spot[2]];
      trace(pen, view, [tail, spot]);
      arrowHead(pen, view, tail, spot, Math.min(7, 0.5 * length * view.scaleAt(spot)));
    }
    stroke(pen, css(colour), 1.5);
  }
}

export const COVER_KEY = Object.entries(COVER).map(([kind, colour]) => [colour, `spot facing ${kind} cover`, "line"]);

function heightsOf(view, { cell, heights: [foot, top] }) {
  const floor = cell ? view.placeOf(cell)[2] : (foot ?? 0);
  return [floor, top === null || top > floor + 10 ? floor + DOOR_HEIGHT : top];
}

/** The places round a door: on the plan, these are all on its line. */
export function doorFrame(view, door) {
  const [foot, top] = heightsOf(view, door);
  const [first, second] = door.posts;
  return [[...first, foot], [...first, top], [...second, top], [...second, foot]];
}

export function drawDoors(pen, view, doors) {
  for (const door of doors.filter(({ cell }) => cell)) {
    const isOpen = door.state === "open";
    view.faintUnlessShown(pen, [door.cell], () => line(pen, view, doorFrame(view, door), css(DOORS[door.state]), 3, isOpen ? [4, 4] : []));
    cellBadge(pen, view, door.cell, DOORS[door.state], "D");
  }
}

export function doorKey(doors) {
  return Object.entries(DOORS).filter(([state]) => doors.some((door) => door.state === state)).map(([state, colour]) => [colour, `${state} door`, "round", "D"]);
}

/** The corners of a rectangle, clockwise on the plan. Its angle is in radians. */
export function rectangle([x, y], [width, depth], angle) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const corner = ([along, across]) => [x + along * width * cos - across * depth * sin, y + along * width * sin + across * depth * cos];
  return [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
}

export function blocksOf(view, { doors, walls, cellSize }) {
  const leaf = (door) => {
    const [across, down] = [0, 1].map((axis) => door.posts[1][axis] - door.posts[0][axis]);
    const size = [Math.hypot(across, down), DOOR_THICKNESS / cellSize];
    return { kind: "door", outline: rectangle(between(...door.posts, 0.5), size, Math.atan2(down, across)), heights: heightsOf(view, door) };
  };
  const wall = ([x, y, length, foot, top]) => ({ kind: "paint", outline: rectangle([x + length / 2, y + 0.5], [length, 1], 0), heights: [foot, Math.min(top ?? Infinity, foot + 3)] });
  return [...doors.filter((door) => door.state !== "open").map(leaf), ...walls.map(wall)];
}
