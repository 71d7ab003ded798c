// The tools that try something between points: two routes, and a position query.
import { byId, css, element, figure } from "#report/data.js";
import { swatch } from "#report/layers.js";
import { cellBadge, polyline } from "#report/marks.js";
import { storeyOf } from "#report/storeys.js";
import { listing } from "#report/watch-list.js";
import { dragCell, gap, markAt } from "#viewer/drawing.js";

const ROUTES = [["shortest", [213, 94, 0]], ["least exposed", [0, 90, 181]]];
const READY_QUERIES = ["take-cover", "overwatch", "ambush", "flank", "retreat"];

/** The parts of a route on each storey in turn. Each begins where the last one ended. */
function byStorey(cells) {
  const parts = [];
  cells.forEach((cell, place) => {
    if (place === 0 || storeyOf(cell) !== storeyOf(cells[place - 1])) parts.push(cells.slice(Math.max(0, place - 1), place));
    parts.at(-1).push(cell);
  });
  return parts;
}

export class RouteTool {
  name = "Route";
  #session;
  #ends;
  #routes = [];
  #moved = 0;

  constructor(session, look, ends) {
    [this.#session, this.#ends] = [session, [...ends]];
    this.refresh = session.job("route", () => this.#find());
  }

  press(point) {
    const end = markAt(this.#session.view, this.#ends, point);
    return end >= 0 && this.#drag(end);
  }

  click(point) {
    const [first, second] = this.#ends.map((end) => gap(this.#session.view.centreOf(end), point));
    this.#drag(first < second ? 0 : 1).move(point);
  }

  draw(pen, view) {
    const line = (cells, style, width) => {
      for (const part of byStorey(cells)) view.atStoreyOf(pen, part.slice(-1), () => polyline(pen, view, part, style, width));
    };
    for (const { cells } of this.#routes) line(cells, "white", 7);
    this.#routes.forEach(({ cells }, kind) => line(cells, css(ROUTES[kind][1]), kind ? 3 : 5));
    this.#ends.forEach((cell, end) => cellBadge(pen, view, cell, this.#session.state.palette.route, "AB"[end]));
  }

  #drag(end) {
    this.#moved = end;
    return dragCell(this.#session.view, (cell) => ((this.#ends[end] = cell), this.refresh()));
  }

  async #find() {
    const { ends, routes } = await this.#session.ask("routes", { ends: this.#moved ? this.#ends.toReversed() : this.#ends }).catch((problem) => {
      this.#routes = [];
      byId("routes").replaceChildren();
      throw problem;
    });
    this.#routes = routes;
    const rows = routes.map(({ length, exposure }, kind) => [swatch(css(ROUTES[kind][1]), ROUTES[kind][0]), `${figure(length)} m`, `${figure(exposure)} cells`]);
    const between = ends.map((end) => end.join(", ")).join(" and ");
    byId("routes").replaceChildren(listing(this.#session.state.palette.route, [between, "Length", "Seen by, on average"], rows, `There is no way between ${between}.`));
  }
}

export class QueryTool {
  name = "Query";
  hidesChokes = true;
  #session;
  /** The unit, and then the threats. */
  #points;
  #results = [];
  /** The points that the text gives, by name. */
  #typed = {};

  constructor(session, look, [unit]) {
    [this.#session, this.#points] = [session, [unit]];
    this.refresh = session.job("query", () => this.#run());
    const choose = () => (byId("query").value = `ready = "${byId("ready").value}"\n`);
    byId("ready").append(...READY_QUERIES.map((name) => element("option", {}, name)));
    byId("ready").onchange = () => (choose(), this.refresh());
    byId("query").oninput = this.refresh;
    choose();
  }

  press(point) {
    const { view } = this.#session;
    const place = markAt(view, this.#points, point);
    let isClick = true;
    return place >= 0 && {
      move: (to) => {
        isClick &&= gap(point, to) < 4;
        if (!isClick && view.cellAt(to)) ((this.#points[place] = view.cellAt(to)), this.refresh());
      },
      end: () => isClick && place > 0 && (this.#points.splice(place, 1), this.refresh()),
    };
  }

  click(point) {
    dragCell(this.#session.view, (cell) => (this.#points.push(cell), this.refresh())).move(point);
  }

  draw(pen, view) {
    const { ambush, critical, post } = this.#session.state.palette;
    this.#results.toReversed().forEach((result) => cellBadge(pen, view, result.cell, post, this.#results.indexOf(result) + 1));
    const mark = (cell, isUnit) => cellBadge(pen, view, cell, isUnit ? ambush : critical, isUnit ? "U" : "T");
    const [unit, ...threats] = this.#points;
    if (!this.#typed.self) mark(unit, true);
    for (const cell of threats) mark(cell, false);
    for (const [name, cells] of Object.entries(this.#typed)) cells.forEach((cell) => mark(cell, name === "self"));
  }

  async #run() {
    const [unit, ...threats] = this.#points;
    const { results, reason, typed = {} } = await this.#answer(unit, threats);
    this.#typed = typed;
    const text = ({ value, score }) => `${value === null ? "∞" : figure(value)}${score === null ? "" : ` (${score.toFixed(2)})`}`;
    const rows = results.map(({ cell, score, tests }, rank) => [`${rank + 1}`, cell.join(", "), score.toFixed(2), ...Object.values(tests).map(text)]);
    const titles = ["", "Cell", "Score", ...Object.keys(results[0]?.tests ?? {})];
    this.#results = results;
    byId("positions").replaceChildren(listing(this.#session.state.palette.post, titles, rows, reason));
    if (rows.length) byId("positions").append(element("p", { className: "note" }, "Each test has its value, and its score in brackets."));
  }

  #answer(unit, threats) {
    return this.#session.ask("query", { text: byId("query").value, unit, threats }).catch((problem) => ({ results: [], reason: problem.message }));
  }
}
