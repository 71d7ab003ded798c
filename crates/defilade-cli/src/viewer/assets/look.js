// The layer, what lies over it, and the settings.
import { NO_FLOOR, byId, css, figure } from "#report/data.js";
import { gradient, rampLegend, swatch } from "#report/key.js";
import { indexedCanvas, pixel } from "#report/layers.js";
import { Marks } from "#report/marks.js";
import { COVER_KEY, drawCoverSpots } from "#report/markup.js";
import { cellBadge, line, tileGrid } from "#report/pen.js";
import { radios, slider } from "#viewer/controls.js";
import { drawGraph } from "#viewer/drawing.js";
import { outlineOf } from "#viewer/geometry.js";

const OBSERVER_LAYERS = ["Peek", "Defilade", "Distance"];
const SEEDER = [0, 110, 90];
const OBJECTIVE = [140, 80, 0];
const OBSTACLE = [200, 120, 0];

export class Look {
  layer = "Regions";
  /** A tool may set this, to ask for a picture in place of the layer. */
  substitute = null;
  /** Gives the observer that some layers are from. */
  observer = () => null;
  marks;
  #session;
  /** The answers for the overlays that have been asked for, by name. */
  #overlays = {};
  #shows = (name) => byId("overlays").elements[name].checked;

  constructor(session) {
    this.#session = session;
    this.marks = new Marks(Object.assign(session.state, { chokes: [], links: [] }));
    this.showLayer = session.job("layer", () => this.#loadLayer(), { label: "the layer", areas: ["stage", "legend"] });
    const overlays = session.slowJob("overlays", () => this.#loadOverlays(), { label: "overlays" });
    session.follow(() => {
      this.#overlays = {};
      overlays();
      return this.showLayer();
    });
    byId("overlays").onchange = () => (overlays(), session.view.redraw());
    radios("layers", session.state.layers, (name) => ((this.layer = name), this.showLayer()));
    this.#addSettings();
  }

  get followsObserver() {
    return OBSERVER_LAYERS.includes(this.layer);
  }

  draw(pen, view, hidesChokes) {
    const { width, height, cellSize, palette, seeders, objectives, obstacles } = this.#session.state;
    if (this.#shows("tiles")) tileGrid(pen, view, [width, height], css(palette.post, 0.6));
    for (const [name, colour] of [["tiles", palette.post], ["roadmap", palette.route]]) {
      if (this.#shows(name) && this.#overlays[name]) drawGraph(pen, view, this.#overlays[name], colour);
    }
    if (this.#shows("cover")) drawCoverSpots(pen, view, this.#overlays.cover?.spots ?? [], cellSize);
    this.marks.showChokes = this.#shows("chokes") && !hidesChokes;
    this.marks.showLinks = this.#shows("links");
    this.marks.observer = this.followsObserver ? this.observer().cell : null;
    this.marks.draw(pen, view);
    for (const cell of seeders) cellBadge(pen, view, cell, SEEDER, "S");
    for (const cell of objectives) cellBadge(pen, view, cell, OBJECTIVE, "O");
    for (const obstacle of obstacles) {
      const foot = view.placeOf(obstacle.cell)[2];
      const corners = outlineOf(obstacle, cellSize).map((corner) => [...corner, foot]);
      if (!view.is3d) view.faintUnlessShown(pen, [obstacle.cell], () => line(pen, view, [...corners, corners[0]], css(OBSTACLE), 2));
      cellBadge(pen, view, obstacle.cell, OBSTACLE, "X");
    }
  }

  key() {
    const { palette, seeders, objectives, obstacles } = this.#session.state;
    const entries = [
      [this.#shows("tiles"), palette.post, "tiles, and the ways between their areas", "line"],
      [this.#shows("roadmap"), palette.route, "roadmap", "line"],
      ...COVER_KEY.map((entry) => [this.#shows("cover"), ...entry]),
      [seeders.length, SEEDER, "seeder", "round", "S"],
      [objectives.length, OBJECTIVE, "objective", "round", "O"],
      [obstacles.length, OBSTACLE, "obstacle", "round", "X"],
    ];
    return [...this.marks.key(), ...entries.filter(([isDrawn]) => isDrawn).map((entry) => entry.slice(1))];
  }

  async #loadLayer() {
    const session = this.#session;
    const { palette } = session.state;
    const reply = await (this.substitute?.() ?? session.ask("layer", { name: this.layer, observer: this.observer() }));
    const { bytes, width, colours, legend, scale, tints, about } = reply;
    session.view.show(indexedCanvas(bytes, width, colours.map((colour, byte) => (byte === NO_FLOOR ? 0 : pixel(colour)))));
    byId("about").textContent = this.substitute ? "" : about;
    byId("legend").replaceChildren(
      ...(scale ? [rampLegend(palette.ramp, scale.values.map((value) => `${figure(scale.unit === "m" ? Math.round(100 * value) / 100 + 0 : value)} ${scale.unit}`))] : []),
      ...(tints ? [swatch(gradient(palette.regions.slice(2, 6)), tints)] : []),
      ...legend.filter(([name]) => name !== palette.kinds[NO_FLOOR][0]).map(([name, colour]) => swatch(colour, name)),
    );
  }

  async #loadOverlays() {
    const overlays = this.#overlays;
    for (const name of ["links", "cover", "tiles", "roadmap"].filter(this.#shows)) {
      overlays[name] ??= await this.#session.ask(name);
      if (name === "links") this.#session.state.links = overlays.links.links;
    }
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
}
