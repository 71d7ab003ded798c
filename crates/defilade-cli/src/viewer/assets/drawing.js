// What the tools share: drawing and dragging.
import { css } from "#report/data.js";
import { stroke, trace } from "#report/pen.js";

/** A mark this many pixels from the pointer is under it. */
export const GRIP = 12;
/** A pointer that moves fewer pixels than this has clicked, not dragged. */
const CLICK_SLACK = 4;

/** The runs of `reply.rs` as a shape in cells. */
export function runsShape(runs) {
  const shape = new Path2D();
  for (let i = 0; i < runs.length; i += 3) shape.rect(runs[i], runs[i + 1], runs[i + 2], 1);
  return shape;
}

export function fillShape(pen, view, shape, style) {
  view.drape(pen, shape, (floor) => {
    floor.fillStyle = style;
    floor.fill(shape);
  });
}

/** The first so many nodes and edges of a graph, as far as they are on the screen. */
export function drawGraph(pen, view, { nodes, edges }, colour, [nodeCount, edgeCount] = [nodes.length, edges.length]) {
  const scale = view.scaleAt();
  const points = nodes.map((node) => view.centreOf(node));
  const isHere = nodes.map((node) => view.isShown(node));
  const isShown = points.map((point, node) => isHere[node] && view.isOnScreen(...point));
  pen.beginPath();
  for (const [a, b] of edges.slice(0, edgeCount)) {
    if (isShown[a] || isShown[b] || (scale > 2 && isHere[a])) trace(pen, view, [view.placeOf(nodes[a]), view.placeOf(nodes[b])]);
  }
  stroke(pen, css(colour, 0.85), scale > 1 ? 1.5 : 1);
  const half = Math.max(1, Math.min(3.5, 1.5 * scale));
  pen.fillStyle = css(colour);
  points.slice(0, nodeCount).forEach(([x, y], node) => isShown[node] && pen.fillRect(x - half, y - half, 2 * half, 2 * half));
}

/** It is infinite from a point that is behind the camera. */
export const gap = ([a, b], [c, d]) => (Number.isNaN(a + c) ? Infinity : Math.hypot(a - c, b - d));

/** The place in `cells` of the mark under a point of the screen, or -1. In 3D, one that is behind something counts too. */
export function markAt(view, cells, point) {
  const gaps = cells.map((cell) => (view.is3d || view.isShown(cell) ? gap(view.centreOf(cell), point) : Infinity));
  const least = Math.min(...gaps);
  return least <= Math.max(GRIP, view.scaleAt() / 2) ? gaps.indexOf(least) : -1;
}

/** Tells the cell under a point, if there is one. */
export function atCell(view, point, tell) {
  const cell = view.cellAt(point);
  if (cell) tell(cell);
}

/** A drag that tells each cell of the level that it moves over. If it never leaves its start, it is a click. */
export function dragCell(view, start, moveTo, onClick) {
  let isClick = true;
  return {
    move(point) {
      // The keyboard moves the map under the same point.
      isClick &&= !view.isAiming && gap(start, point) < CLICK_SLACK;
      if (!isClick) atCell(view, point, moveTo);
    },
    end: () => isClick && onClick?.(),
  };
}
