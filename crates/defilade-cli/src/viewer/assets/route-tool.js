// The shortest and the least exposed route between two ends.
import { byId, css, element, figure } from "#report/data.js";
import { swatch } from "#report/key.js";
import { cellBadge, polyline } from "#report/pen.js";
import { listing } from "#report/watch-list.js";
import { atCell, dragCell, gap, markAt } from "#viewer/drawing.js";

const ROUTES = [[[213, 94, 0], "shortest"], [[0, 90, 181], "least exposed"]];
/** In 3D, every so many cells of a route are tried for whether something hides them. */
const STRIDE = 4;

/** The parts of a route that are shown and are not, in turn. Each begins where the last one ended. */
function partsOf(view, cells) {
  const parts = [];
  cells.forEach((cell, place) => {
    const sample = cells[view.is3d ? place - (place % STRIDE) : place];
    const isShown = view.isShown(sample);
    if (isShown !== parts.at(-1)?.isShown) parts.push({ isShown, sample, cells: cells.slice(Math.max(0, place - 1), place) });
    parts.at(-1).cells.push(cell);
  });
  return parts;
}

export class RouteTool {
  name = "Route";
  /** The last answer in words. */
  summary = "";
  #session;
  #ends;
  #routes = [];
  #moved = 0;
  #isChosen = false;
  /** The version of the level whose exposure the server has. Until it has, the shortest route does not wait for it. */
  #exposed = null;

  constructor({ session, places }) {
    this.#session = session;
    this.#ends = [...places];
    const areas = ["routes"];
    const expose = session.slowJob("exposure", () => this.#expose(), { label: "the least exposed route" });
    this.findShortest = session.job("route", () => this.#find(true), { areas });
    const findBoth = session.job("route", () => this.#find(this.#exposed !== session.version), { label: "the routes", areas });
    this.leave = () => (this.#isChosen = false);
    this.refresh = () => {
      this.#isChosen = true;
      if (this.#exposed !== session.version) expose();
      return findBoth();
    };
  }

  key() {
    const { route } = this.#session.state.palette;
    return [[route, "start", "round", "A"], [route, "goal", "round", "B"], ...ROUTES.slice(0, this.#routes.length).map(([colour, name]) => [colour, `${name} route`, "line"])];
  }

  press(point) {
    const end = markAt(this.#session.view, this.#ends, point);
    return end >= 0 && dragCell(this.#session.view, point, (cell) => this.#move(end, cell));
  }

  click(point) {
    const [first, second] = this.#ends.map((end) => gap(this.#session.view.centreOf(end), point));
    atCell(this.#session.view, point, (cell) => this.#move(first < second ? 0 : 1, cell));
  }

  draw(pen, view) {
    const routes = this.#routes.map(({ cells }) => partsOf(view, cells));
    const line = (parts, style, width) => {
      for (const { sample, cells } of parts) view.faintUnlessShown(pen, [sample], () => polyline(pen, view, cells, style, width));
    };
    for (const parts of routes) line(parts, "white", 7);
    routes.forEach((parts, kind) => line(parts, css(ROUTES[kind][0]), kind ? 3 : 5));
    this.#ends.forEach((cell, end) => cellBadge(pen, view, cell, this.#session.state.palette.route, "AB"[end]));
  }

  #move(end, cell) {
    this.#moved = end;
    this.#ends[end] = cell;
    this.refresh();
  }

  #ask(isQuick) {
    return this.#session.ask("routes", { ends: this.#ends, isGoalMoving: this.#moved === 1, isQuick });
  }

  async #expose() {
    const { version } = this.#session;
    // A refusal is the quick route's to tell.
    await this.#ask(false).catch(() => null);
    this.#exposed = version;
    if (this.#isChosen && version === this.#session.version) await this.refresh();
  }

  async #find(isQuick) {
    const { ends, routes, causes, hasCosts } = await this.#ask(isQuick).catch((problem) => {
      this.#routes = [];
      this.summary = "";
      byId("routes").replaceChildren();
      throw problem;
    });
    this.#routes = routes;
    const rows = routes.map(({ length, exposure }, kind) => [swatch(...ROUTES[kind]), `${figure(length)} m`, exposure === null ? "…" : `${figure(exposure)} cells`]);
    const between = ends.map((end) => end.join(", ")).join(" to ");
    this.summary = rows.length ? `The shortest route is ${rows[0][1]} long.` : [`There is no way from ${between}.`, ...causes].join(" ");
    const notes = [
      hasCosts && "Costly areas and low passages count as longer, so a route may go round one. The probe tells their costs.",
      rows.length === 1 && "The least exposed route is still being computed…",
    ];
    const table = listing(this.#session.state.palette.route, [between, "Length", "Seen by, on average"], rows, this.summary);
    byId("routes").replaceChildren(table, ...notes.filter(Boolean).map((note) => element("p", { className: "note" }, note)));
  }
}
