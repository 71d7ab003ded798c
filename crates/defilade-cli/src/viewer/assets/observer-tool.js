// The tools that look from one cell: the probe, and an observer with a cone.
import { byId, css, figure, percent } from "#report/data.js";
import { disc, polyline } from "#report/marks.js";
import { coverFacts, showFacts } from "#report/probe.js";
import { showWatch } from "#report/watch-list.js";
import { dragCell, fillShape, gap, markAt, runsShape, slider } from "#viewer/drawing.js";

/** How many pixels from the observer its handle is. */
const HANDLE = 55;

export class ProbeTool {
  name = "Probe";
  #session;
  #marks;
  #point = null;
  #facts = null;
  #picked = null;

  constructor(session, look) {
    [this.#session, this.#marks] = [session, look.marks];
    const probe = session.job("probe", () => this.#probe());
    this.hover = (point) => ((this.#point = point), probe());
    const watch = session.job("watch", () => this.#watch());
    this.click = (point) => ((this.#picked = look.marks.chokeAt(...point)), watch());
    this.refresh = this.leave = () => ((this.#picked = this.#point = null), probe(), watch());
  }

  draw(pen, view) {
    const { cell, shape } = this.#facts ?? {};
    for (const [dx, dy] of shape?.rays ?? []) polyline(pen, view, [cell, [cell[0] + dx, cell[1] + dy]], css(this.#session.state.palette.observer, 0.7), 1);
  }

  async #probe() {
    const cell = this.#point && this.#session.view.cellAt(this.#point);
    const facts = cell && (await this.#session.ask("probe", { cell }));
    this.#facts = this.#point ? facts : null;
    showFacts(byId("probe"), this.#facts && this.#list(this.#facts), this.#point);
  }

  #list({ cell, world, terrain, blockedBy, height, clearance, region, shape, exposure, cover }) {
    const choke = this.#marks.chokeAt(...this.#point);
    const facts = [
      ["Cell", cell.join(", ")],
      ["Position", world?.map((metres) => Number(metres.toFixed(2))).join(", ")],
      ["Terrain", terrain],
      ["Blocked by", blockedBy],
      ["Height", `${figure(height)} m`],
      ["Clearance", clearance > 0 && `${figure(clearance)} m`],
      ["Region", region && `${region.id} (${figure(region.area)} m²)`],
      ["Shape", shape?.name],
      ["Seen by", exposure && `${figure(exposure)} cells`],
      ...coverFacts(cover),
      [`Choke ${choke?.id}`, choke && `${figure(choke.width)} m wide, ${percent(choke.traffic)} of routes`],
    ];
    return facts.filter(([, value]) => value);
  }

  async #watch() {
    const choke = this.#picked;
    const reply = choke && (await this.#session.ask("watch", { id: choke.id }));
    this.#marks.selected = choke && { ...choke, ...reply };
    showWatch(byId("watch"), { palette: this.#session.state.palette, options: reply?.options }, this.#marks.selected);
  }
}

export class ObserverTool {
  name = "Observer";
  observer;
  #session;
  #shape = null;
  #set;

  constructor(session, look, [cell]) {
    const { width, height, cellSize } = session.state;
    const range = Math.ceil(Math.min(300, Math.hypot(width, height)) * cellSize);
    [this.#session, this.observer] = [session, { cell, facing: 0, cone: 120, range }];
    this.refresh = session.job("observer", () => this.#look());
    this.#set = (name) => (value) => {
      this.observer[name] = value;
      this.refresh();
      if (look.followsObserver) look.showLayer();
    };
    byId("range").max = Math.ceil(Math.hypot(width, height) * cellSize);
    slider("range", this.#set("range"), range);
    slider("cone", this.#set("cone"), this.observer.cone);
    look.observer = () => this.observer;
  }

  press(point) {
    const { view } = this.#session;
    if (gap(this.#handle(view), point) < 12) {
      const [x, y] = view.centreOf(this.observer.cell);
      return { move: ([right, down]) => this.#set("facing")((Math.atan2(down - y, right - x) * 180) / Math.PI) };
    }
    return markAt(view, [this.observer.cell], point) === 0 && dragCell(view, this.#set("cell"));
  }

  click(point) {
    dragCell(this.#session.view, this.#set("cell")).move(point);
  }

  draw(pen, view) {
    const { observer } = this.#session.state.palette;
    if (this.#shape) fillShape(pen, view, this.#shape, "rgb(255 200 0 / 0.6)");
    const [centre, handle] = [view.centreOf(this.observer.cell), this.#handle(view)];
    polyline(pen, { centreOf: (point) => point }, [centre, handle], css(observer), 2);
    disc(pen, ...centre, 8, observer, 1);
    disc(pen, ...handle, 5, observer, 1);
  }

  #handle(view) {
    const [[x, y], angle] = [view.centreOf(this.observer.cell), (this.observer.facing * Math.PI) / 180];
    return [x + HANDLE * Math.cos(angle), y + HANDLE * Math.sin(angle)];
  }

  async #look() {
    const { cell, facing } = this.observer;
    try {
      const { count, runs } = await this.#session.ask("view", this.observer);
      this.#shape = runsShape(runs);
      byId("seen").textContent = `From ${cell.join(", ")}, facing ${Math.round(facing + 360) % 360}°, it sees ${figure(count)} cells.`;
    } catch (problem) {
      [this.#shape, byId("seen").textContent] = [null, problem.message];
    }
  }
}
