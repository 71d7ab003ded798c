// Drawing on the map, in either view. A place is [x, y, z]: cells of the plan, and metres up.
import { css } from "#report/data.js";

export function stroke(pen, style, width) {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}

export function disc(pen, x, y, radius, colour, opacity) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = css(colour, opacity);
  pen.fill();
  stroke(pen, css([255, 255, 255], opacity), 1.5);
}

/** A disc with a letter or a number on it. */
export function badge(pen, point, colour, label) {
  disc(pen, ...point, 8, colour, 1);
  pen.save();
  Object.assign(pen, { font: "bold 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "white" });
  pen.fillText(label, ...point);
  pen.restore();
}

export function cellBadge(pen, view, cell, colour, label) {
  view.faintUnlessShown(pen, [cell], () => badge(pen, view.centreOf(cell), colour, label));
}

export function ring(pen, point, radius) {
  pen.beginPath();
  pen.arc(...point, radius, 0, 2 * Math.PI);
  stroke(pen, "black", 5);
  stroke(pen, "white", 2.5);
}

/** So far of the way from one place or point to another. */
export const between = (from, to, share) => from.map((at, axis) => at + share * (to[axis] - at));

/** Adds a line through some places to a path, without what is behind the camera. */
export function trace(path, view, places) {
  let last = null;
  for (const place of places) {
    const depth = view.depthOf(place);
    if (last && depth > 0 !== last.depth > 0) {
      const edge = view.project(between(last.place, place, last.depth / (last.depth - depth)));
      if (depth > 0) path.moveTo(...edge);
      else path.lineTo(...edge);
    }
    if (depth > 0) path[last ? "lineTo" : "moveTo"](...view.project(place));
    last = { place, depth };
  }
}

export function line(pen, view, places, style, width, dashes = []) {
  pen.beginPath();
  trace(pen, view, places);
  pen.setLineDash(dashes);
  stroke(pen, style, width);
  pen.setLineDash([]);
}

/** Through the centres of some cells. */
export function polyline(pen, view, cells, style, width, dashes) {
  line(pen, view, cells.map((cell) => view.placeOf(cell)), style, width, dashes);
}

/** Adds a head to a path, at the second of two places. */
export function arrowHead(path, view, from, to, size) {
  if (view.depthOf(from) <= 0 || view.depthOf(to) <= 0) return;
  const [tailX, tailY] = view.project(from);
  const [x, y] = view.project(to);
  const back = Math.atan2(tailY - y, tailX - x);
  const barb = (turn) => [x + size * Math.cos(back + turn), y + size * Math.sin(back + turn)];
  path.moveTo(...barb(0.5));
  path.lineTo(x, y);
  path.lineTo(...barb(-0.5));
}

/** The borders of tiles of 64 cells. */
export function tileGrid(pen, view, [width, height], style) {
  const along = (count, cellAt) => Array.from({ length: view.is3d ? count + 1 : 2 }, (_, step) => view.placeOf(cellAt(view.is3d ? step : step * count)));
  pen.beginPath();
  for (let x = 0; x <= width; x += 64) trace(pen, view, along(height, (y) => [x - 0.5, y - 0.5]));
  for (let y = 0; y <= height; y += 64) trace(pen, view, along(width, (x) => [x - 0.5, y - 0.5]));
  stroke(pen, style, 1);
}
