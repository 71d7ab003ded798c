// Painting, with undo and saving. The server holds the edits, and bakes the grid again as a stroke grows.
import { byId } from "#report/data.js";
import { polyline } from "#report/pen.js";
import { cellOn, storeyOf } from "#report/storeys.js";
import { radios, slider } from "#viewer/controls.js";
import { gap, markAt } from "#viewer/drawing.js";

const BRUSHES = { Block: "block", Eraser: "erase", Wall: "wall", "Low wall": "low-wall", Walkable: "walkable" };
const POINTS = { Seeder: "seeder", "Start point": "start" };
const WET = "rgb(150 60 190 / 0.4)";
const SHORTCUTS = { z: "undo", y: "redo", s: "save" };

export class PaintTool {
  name = "Paint";
  leavesDoors = true;
  #session;
  #choice = "Block";
  #width;
  /** The stroke under the pointer. */
  #stroke = null;
  /** What is still to be sent, in order. A growing stroke is in it once. */
  #waiting = [];
  #send;

  constructor({ session }) {
    this.#session = session;
    this.#width = slider("width", () => {});
    radios("brushes", Object.keys({ ...BRUSHES, ...POINTS }), (name) => (this.#choice = name));
    this.#send = session.job("paint", () => this.#sendAll());
    for (const name of ["undo", "redo", "save"]) byId(name).onclick = () => this.#queue({ name });
    addEventListener("keydown", (event) => {
      const action = SHORTCUTS[event.key.toLowerCase()];
      if (!(event.ctrlKey || event.metaKey) || !action || event.target.matches("textarea")) return;
      event.preventDefault();
      if (!this.#stroke) byId(action === "undo" && event.shiftKey ? "redo" : action).click();
    });
    session.watch(() => this.#showState(session.state));
  }

  key() {
    return [[WET, "the stroke being drawn"]];
  }

  press(point) {
    const { view } = this.#session;
    // In 3D, a drag that begins beside the level turns the camera.
    if (!BRUSHES[this.#choice] || (view.is3d && !view.cellAt(point))) return null;
    // A brush of an odd width is centred on cells, and one of an even width on the lines between them.
    const width = this.#width.valueAsNumber;
    const placeOf = (point) => view.placeAt(point).slice(0, 2).map((at) => (width % 2 ? Math.floor(at) + 0.5 : Math.round(at)));
    const body = { kind: "stroke", points: [placeOf(point)], width: width - 0.01, brush: BRUSHES[this.#choice], start: view.cellAt(point) };
    const stroke = (this.#stroke = { name: "edit", body });
    this.#queue(stroke);
    return {
      move: (point) => {
        if (gap(placeOf(point), body.points.at(-1)) === 0) return;
        body.points.push(placeOf(point));
        this.#queue(stroke);
        view.redraw();
      },
      end: () => ((this.#stroke = null), view.redraw()),
    };
  }

  click(point) {
    const { view, state } = this.#session;
    const [placed, cell] = [this.#choice === "Seeder" ? state.seeders : state.startPoints, view.cellAt(point)];
    const old = placed[markAt(view, placed, point)];
    const kind = POINTS[this.#choice];
    if (cell && kind) this.#queue({ name: "edit", body: old ? { kind: `remove-${kind}`, cell: old } : { kind, cell } });
  }

  draw(pen, view) {
    if (!this.#stroke) return;
    const { points, width, start } = this.#stroke.body;
    pen.save();
    pen.lineCap = pen.lineJoin = "round";
    const cells = points.map(([x, y]) => cellOn(x - 0.5, y - 0.5, start ? storeyOf(start) : 0));
    polyline(pen, view, cells, WET, width * view.scaleAt(view.placeOf(cells[0])));
    pen.restore();
  }

  #queue(request) {
    if (!this.#waiting.includes(request)) this.#waiting.push(request);
    this.#send();
  }

  /** A stroke that grows meanwhile is left for the next run, so that each run shows its result. */
  async #sendAll() {
    let problem;
    for (const { name, body } of this.#waiting.splice(0)) {
      await this.#session.change(name, body).then(() => body?.points && (body.grows = true), (error) => (problem = error));
    }
    if (problem) throw problem;
  }

  #showState({ canUndo, canRedo, isUnsaved, draftProblem, project, hasReach }) {
    const { hasEnded } = this.#session;
    for (const [name, isPossible] of [["undo", canUndo], ["redo", canRedo], ["save", isUnsaved]]) byId(name).disabled = hasEnded || !isPossible;
    const unsaved = hasEnded && !draftProblem ? `Not saved to ${project}; the next viewer offers the draft` : `Not yet saved to ${project}`;
    byId("saved").textContent = isUnsaved ? unsaved : `Nothing to save to ${project}`;
    byId("reach-note").hidden = hasReach;
  }
}
