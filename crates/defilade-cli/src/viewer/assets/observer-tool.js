// An observer with a cone, and its line of sight to the pointer.
import { byId, css, figure } from "#report/data.js";
import { disc, line } from "#report/pen.js";
import { slider } from "#viewer/controls.js";
import { GRIP, atCell, dragCell, fillShape, gap, markAt, runsShape } from "#viewer/drawing.js";
import { SIGHT_KEY, TRIANGLE_KEY, drawSightLine, inWords } from "#viewer/sight-lines.js";

/** How many pixels from the observer its handle is. */
const HANDLE = 55;
const IN_VIEW = "rgb(255 200 0 / 0.6)";

export class ObserverTool {
  name = "Observer";
  observer;
  #session;
  #shape = null;
  #set;
  #point = null;
  #line = null;

  constructor({ session, look, places: [cell] }) {
    const { width, height, cellSize } = session.state;
    const range = Math.ceil(Math.min(300, Math.hypot(width, height)) * cellSize);
    this.#session = session;
    this.observer = { cell, facing: 0, cone: 120, range };
    const see = session.job("observer", () => this.#look(), { label: "the view", areas: ["seen"] });
    const aim = session.job("line", () => this.#aim());
    this.hover = (point) => ((this.#point = point), aim());
    this.refresh = () => (this.hover(null), see());
    this.#set = (name) => (value) => {
      this.observer[name] = value;
      this.refresh();
      if (look.followsObserver) look.showLayer();
    };
    byId("range").max = Math.ceil(Math.hypot(width, height) * cellSize);
    slider("range", this.#set("range"), range);
    slider("cone", this.#set("cone"), this.observer.cone);
    slider("facing", this.#set("facing"), this.observer.facing);
    look.observer = () => this.observer;
  }

  viewKey() {
    return [[this.#session.state.palette.observer, "observer", "round"], [[250, 215, 92], "in its view"]];
  }

  key() {
    return [...this.viewKey(), ...SIGHT_KEY, ...(this.#session.view.space ? [TRIANGLE_KEY] : [])];
  }

  press(point) {
    const { view } = this.#session;
    if (this.#isInside(view)) return null;
    const [x, y, z] = view.placeOf(this.observer.cell);
    const turn = (to) => {
      const [right, down] = view.placeAt(to, z);
      byId("facing").value = Math.round((Math.atan2(down - y, right - x) * 180) / Math.PI + 360) % 360;
      byId("facing").oninput();
    };
    if (markAt(view, [this.observer.cell], point) === 0) return dragCell(view, point, this.#set("cell"));
    return gap(view.project(this.#handle(view)), point) < GRIP && { move: turn };
  }

  click(point) {
    atCell(this.#session.view, point, this.#set("cell"));
  }

  /** The view and the observer alone, for another tool. */
  drawView(pen, view) {
    const colour = this.#session.state.palette.observer;
    if (this.#shape) fillShape(pen, view, this.#shape, IN_VIEW);
    if (this.#isInside(view)) return;
    const [x, y, z] = view.placeOf(this.observer.cell);
    line(pen, view, [[x, y, z], [x, y, z + this.#session.settings.eyeHeight]], css(colour), 3);
    view.faintUnlessShown(pen, [this.observer.cell], () => disc(pen, ...view.centreOf(this.observer.cell), 8, colour, 1));
  }

  draw(pen, view) {
    const colour = this.#session.state.palette.observer;
    if (this.#line) drawSightLine(pen, view, this.#line);
    this.drawView(pen, view);
    const handle = this.#handle(view);
    if (this.#isInside(view) || view.depthOf(handle) <= 0) return;
    line(pen, view, [view.placeOf(this.observer.cell), handle], css(colour), 2);
    disc(pen, ...view.project(handle), 5, colour, 1);
  }

  #isInside(view) {
    return view.is3d && view.space.mode === "eyes";
  }

  #handle(view) {
    const [x, y, z] = view.placeOf(this.observer.cell);
    const cells = HANDLE / view.scaleAt([x, y, z]);
    const angle = (this.observer.facing * Math.PI) / 180;
    return [x + cells * Math.cos(angle), y + cells * Math.sin(angle), z];
  }

  async #look() {
    const { cell, facing } = this.observer;
    try {
      const { count, runs } = await this.#session.ask("view", this.observer);
      this.#shape = runsShape(runs);
      byId("seen").textContent = `From ${cell.join(", ")}, facing ${facing}°, it sees ${figure(count)} cells.`;
    } catch (problem) {
      this.#shape = null;
      byId("seen").textContent = `At ${cell.join(", ")} it sees nothing.`;
      throw problem;
    }
  }

  async #aim() {
    const target = this.#shape && this.#point && this.#session.view.cellAt(this.#point);
    // The observer's own refusal has been shown.
    const reply = target && (await this.#session.ask("line", { observer: this.observer, target }).catch(() => null));
    this.#line = this.#point ? reply : null;
    const verdict = () => (reply.isClear && !reply.isSeen ? "outside its cone or its range" : inWords(reply));
    byId("line").textContent = this.#line ? `${target.join(", ")} is ${verdict()}.` : "Point at a cell to see what hides it.";
  }
}
