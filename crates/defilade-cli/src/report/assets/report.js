// Puts the page together.
import { ChokeTable } from "#report/choke-table.js";
import { byId, counted, css, element, figure, loadLevel, readJson, startPage } from "#report/data.js";
import { showFindings } from "#report/finding-list.js";
import { makeLayers, paintLayer, swatch } from "#report/layers.js";
import { MapView } from "#report/map-view.js";
import { FAINT, Marks } from "#report/marks.js";
import { showProbe } from "#report/probe.js";
import { Observer, makeSightLayers } from "#report/sight-layers.js";
import { storeyCount } from "#report/storeys.js";
import { showWatch } from "#report/watch-list.js";

function describe(level) {
  const { options, chokes, palette } = level;
  const tally = (flag) => `${figure(chokes.filter((choke) => choke[flag]).length)} ${flag}`;
  byId("summary").textContent = [
    `${level.width} × ${level.height} cells of ${level.cellSize} m`,
    ...(level.bands.length ? [counted(storeyCount(level), "storey")] : []),
    options.space === "move" ? "movement" : `sight at ${options.eye_height} m`,
    counted(level.regionCells.length - 1, "region"),
    `${counted(chokes.length, "choke")} (${tally("critical")}, ${tally("unused")})`,
  ].join(" · ");
  const ends = options.between.length ? counted(options.between.length, "named point") : "random cells";
  byId("traffic-note").textContent = chokes.length === 0
    ? "This level has no chokes."
    : `Traffic is the share of ${counted(level.routes, "shortest route")} between ${ends}. Closing a critical choke cuts the map in two. Watch is how much of it one post sees. Click a choke for its posts and ambushes.`;
  byId("show-starts").parentElement.hidden = level.startPoints.length === 0;
  byId("mark-legend").append(
    swatch(css(palette.choke), "choke, sized by traffic", "round"),
    swatch(css(palette.critical), "critical", "round"),
    swatch(css(palette.choke, FAINT), "unused", "round"),
    swatch(css(palette.route), "routes, darker where busy"),
    ...(level.startPoints.length ? [swatch(css(palette.start), "start point", "round")] : []),
  );
}

function addSwitches(level, view, marks, observer) {
  const layers = [...makeLayers(level), ...makeSightLayers(level, observer, byId("cover-direction"))];
  let shown = layers[0];
  const show = (layer) => {
    shown = layer;
    observer.setActive(Boolean(layer.takesObserver));
    marks.observer = observer.active ? observer.cell : null;
    byId("cover-choice").hidden = !layer.takesDirection;
    byId("about").textContent = layer.about;
    byId("legend").replaceChildren(...layer.legend());
    byId("show-routes").disabled = !layer.takesRoutes;
    view.show(paintLayer(level, layer, layer.takesRoutes && byId("show-routes").checked));
  };
  byId("layers").append(...layers.map((layer) => {
    const input = element("input", { type: "radio", name: "layer", checked: layer === shown, onchange: () => show(layer) });
    return element("label", {}, input, ` ${layer.name}`);
  }));
  byId("show-routes").onchange = byId("cover-direction").onchange = observer.onChange = () => show(shown);
  const showMarks = () => {
    marks.showChokes = byId("show-chokes").checked;
    marks.showStarts = byId("show-starts").checked;
    view.redraw();
  };
  byId("show-chokes").onchange = byId("show-starts").onchange = showMarks;
  show(shown);
  showMarks();
}

async function start() {
  const [level, findings] = [await loadLevel(), await readJson("findings")];
  const marks = new Marks(level);
  const view = new MapView(byId("map"), level, marks);
  const table = new ChokeTable(byId("chokes"), byId("more"), level.chokes);
  const observer = new Observer(level, byId("observer"));
  addSwitches(level, view, marks, observer);
  if (findings) showFindings(findings, marks, view);
  describe(level);

  const select = (choke) => {
    marks.selected = choke;
    showWatch(byId("watch"), level, choke);
    table.select(choke);
    view.redraw();
  };
  table.onPick = (choke) => {
    select(choke);
    view.focus(choke.cell, 20 + (2 * level.options.watch_range + 4 * choke.width) / level.cellSize);
  };
  view.onClick = (point) => (observer.active ? observer.moveTo(view.cellAt(point)) : select(marks.chokeAt(...point)));
  view.onHover = (point) => showProbe(byId("probe"), level, point && view.cellAt(point), point && marks.chokeAt(...point), point);
}

startPage(start);
