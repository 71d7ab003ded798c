// A line of sight from `sight_lines.rs`, and what stops it.
import { css, figure } from "#report/data.js";
import { disc, line, stroke, trace } from "#report/pen.js";

const CLEAR = [0, 150, 90];
const STOPPED = [220, 30, 50];

export const SIGHT_KEY = [[CLEAR, "clear line of sight", "line"], [STOPPED, "line up to what stops it", "line"], [STOPPED, "its hidden rest", "dashed"]];
export const TRIANGLE_KEY = [css(STOPPED, 0.45), "the triangle that stops it"];

export function drawSightLine(pen, view, { ends: [from, to], isClear, stop }) {
  line(pen, view, [from, stop?.place ?? to], "white", 4);
  line(pen, view, [from, stop?.place ?? to], css(isClear ? CLEAR : STOPPED), 2);
  if (!stop) return;
  line(pen, view, [stop.place, to], css(STOPPED), 2, [3, 4]);
  const corners = (stop.isTriangle && view.space?.model.triangleAt(stop.place)) || [];
  pen.beginPath();
  trace(pen, view, [...corners, ...corners.slice(0, 1)]);
  pen.fillStyle = TRIANGLE_KEY[0];
  pen.fill();
  stroke(pen, css(STOPPED), 1.5);
  if (view.depthOf(stop.place) > 0) disc(pen, ...view.project(stop.place), 4, STOPPED, 1);
}

export function inWords({ isClear, stop }) {
  if (isClear) return "seen";
  return stop ? `hidden by ${stop.object || stop.what}, ${figure(stop.distance)} m along` : "hidden";
}
