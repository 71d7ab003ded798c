// The layer, what lies over it, the settings, and the review.
import { NO_FLOOR, byId, counted, css, figure } from "#report/data.js";
import { showFindings } from "#report/finding-list.js";
import { indexedCanvas, pixel, rampLegend, swatch } from "#report/layers.js";
import { Marks, cellBadge, tileGrid } from "#report/marks.js";
import { storeyCount } from "#report/storeys.js";
import { drawGraph, radios, slider } from "#viewer/drawing.js";

const OBSERVER_LAYERS = ["Peek", "Defilade", "Distance"];
const SEEDER = [0, 110, 90];
const OBJECTIVE = [140, 80, 0];

export class Look {
  layer = "Regions";
  /** A tool may set this, to ask for a picture in place of the layer. */
  substitute = null;
  /** Gives the observer that some layers are from. */
  observer = () => null;
  marks;
  #session;
  #graphs = { roadmap: null, tiles: null };
  #shows = (name) => byId("overlays").elements[name].checked;

  constructor(session) {
    this.#session = session;
    this.marks = new Marks(Object.assign(session.state, { chokes: [] }));
    this.showLayer = session.job("layer", () => this.#loadLayer());
    const chokes = session.job("chokes", () => this.#loadChokes(false));
    const graphs = session.slowJob("graphs", () => this.#loadGraphs());
    const review = session.slowJob("review", async () => {
      await this.#loadChokes(true);
      showFindings(await session.ask("findings"), this.marks, session.view);
    });
    session.follow(() => {
      this.#graphs = {};
      graphs();
      review();
      return Promise.all([this.showLayer(), chokes()]);
    });
    byId("overlays").onchange = () => (graphs(), session.view.redraw());
    radios("layers", session.state.layers, (name) => ((this.layer = name), this.showLayer()));
    this.#addSettings();
    this.#addLegend();
  }

  get followsObserver() {
    return OBSERVER_LAYERS.includes(this.layer);
  }

  draw(pen, view, hidesChokes) {
    const { width, height, palette, seeders, objectives } = this.#session.state;
    if (this.#shows("tiles")) tileGrid(pen, view, [width, height], css(palette.post, 0.6));
    for (const [name, colour] of [["tiles", palette.post], ["roadmap", palette.route]]) {
      if (this.#shows(name) && this.#graphs[name]) drawGraph(pen, view, this.#graphs[name], colour);
    }
    this.marks.showChokes = this.#shows("chokes") && !hidesChokes;
    this.marks.draw(pen, view);
    for (const cell of seeders) cellBadge(pen, view, cell, SEEDER, "S");
    for (const cell of objectives) cellBadge(pen, view, cell, OBJECTIVE, "O");
  }

  async #loadLayer() {
    const session = this.#session;
    const reply = await (this.substitute?.() ?? session.ask("layer", { name: this.layer, observer: this.observer() }));
    const { bytes, width, colours, legend, scale, about } = reply;
    session.view.show(indexedCanvas(bytes, width, colours.map((colour, byte) => (byte === NO_FLOOR ? 0 : pixel(colour)))));
    byId("about").textContent = this.substitute ? "" : about;
    const ramp = scale ? [rampLegend(session.state.palette.ramp, scale.values.map((value) => `${figure(value)} ${scale.unit}`))] : [];
    byId("legend").replaceChildren(...ramp, ...legend.map(([name, colour]) => swatch(css(colour), name)));
  }

  async #loadChokes(traffic) {
    const { state, settings } = this.#session;
    const asked = JSON.stringify([state.revision, settings]);
    const { chokes, counts } = await this.#session.ask("chokes", { traffic });
    if (traffic && asked !== JSON.stringify([state.revision, settings])) return;
    this.marks.setChokes(chokes);
    byId("summary").textContent = [
      `${state.width} × ${state.height} cells of ${state.cellSize} m`,
      ...(state.bands.length ? [counted(storeyCount(state), "storey")] : []),
      settings.isSight ? `sight at ${settings.eyeHeight} m` : "movement",
      counted(counts[0], "region"),
      counted(counts[1], "choke"),
    ].join(" · ");
  }

  async #loadGraphs() {
    const graphs = this.#graphs;
    for (const name of ["tiles", "roadmap"].filter(this.#shows)) graphs[name] ??= await this.#session.ask(name);
  }

  #addSettings() {
    const session = this.#session;
    const set = (name) => (value) => ((session.settings[name] = value), session.refresh());
    for (const name of ["mergeRatio", "radius", "eyeHeight"]) {
      slider(name, set(name), (session.settings[name] = Number(session.settings[name].toPrecision(6))));
    }
    const spaces = byId("settings").elements.space;
    spaces.value = session.settings.isSight ? "sight" : "move";
    for (const space of spaces) space.onchange = () => set("isSight")(spaces.value === "sight");
  }

  #addLegend() {
    const { palette } = this.#session.state;
    const entries = [[palette.choke, "choke, sized by traffic"], [palette.critical, "critical"], [palette.start, "start point"], [SEEDER, "seeder"], [OBJECTIVE, "objective"]];
    byId("mark-legend").append(...entries.map(([colour, name]) => swatch(css(colour), name, "round")));
  }
}
