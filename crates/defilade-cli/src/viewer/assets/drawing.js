// What the tools share: drawing, dragging and their controls.
import { byId, css, element } from "#report/data.js";
import { stroke } from "#report/marks.js";

/** A mark this many pixels from the pointer is under it. */
const GRIP = 12;

/** The runs of `reply.rs` as a shape in cells. */
export function runsShape(runs) {
  const shape = new Path2D();
  for (let i = 0; i < runs.length; i += 3) shape.rect(runs[i], runs[i + 1], runs[i + 2], 1);
  return shape;
}

export function fillShape(pen, view, shape, style) {
  pen.fillStyle = style;
  view.inCells(pen, () => pen.fill(shape));
}

/** The first so many nodes and edges of a graph, as far as they are on the screen. */
export function drawGraph(pen, view, { nodes, edges }, colour, [nodeCount, edgeCount] = [nodes.length, edges.length]) {
  const points = nodes.map((node) => view.centreOf(node));
  const isHere = nodes.map((node) => view.isOnStorey(node));
  const isShown = points.map((point, node) => isHere[node] && view.shows(...point));
  pen.beginPath();
  for (const [a, b] of edges.slice(0, edgeCount)) {
    if (isShown[a] || isShown[b] || (view.scale > 2 && isHere[a])) (pen.moveTo(...points[a]), pen.lineTo(...points[b]));
  }
  stroke(pen, css(colour, 0.85), view.scale > 1 ? 1.5 : 1);
  const half = Math.max(1, Math.min(3.5, 1.5 * view.scale));
  pen.fillStyle = css(colour);
  points.slice(0, nodeCount).forEach(([x, y], node) => isShown[node] && pen.fillRect(x - half, y - half, 2 * half, 2 * half));
}

export const gap = ([a, b], [c, d]) => Math.hypot(a - c, b - d);

/** The place in `cells` of the mark under a point of the screen, or -1. */
export function markAt(view, cells, point) {
  const gaps = cells.map((cell) => (view.isOnStorey(cell) ? gap(view.centreOf(cell), point) : Infinity));
  const least = Math.min(...gaps);
  return least <= Math.max(GRIP, view.scale / 2) ? gaps.indexOf(least) : -1;
}

/** A drag that tells each cell of the level that it moves over. */
export function dragCell(view, moveTo) {
  return { move: (point) => view.cellAt(point) && moveTo(view.cellAt(point)) };
}

/** A slider that shows its value. */
export function slider(id, onChange, value) {
  const input = byId(id);
  const show = () => (input.nextElementSibling.value = input.value + (input.dataset.unit ?? ""));
  if (value > input.max && input.max) input.max = value;
  if (value !== undefined) input.value = value;
  input.oninput = () => (show(), onChange(input.valueAsNumber));
  show();
  return input;
}

/** Fills an element with a radio button for each name. */
export function radios(id, names, onChoose) {
  byId(id).append(...names.map((name, place) => {
    const input = element("input", { type: "radio", name: id, checked: place === 0, onchange: () => onChoose(name) });
    return element("label", {}, input, ` ${name}`);
  }));
}
