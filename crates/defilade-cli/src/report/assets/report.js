// Puts the page together.
import { showBaking } from "#report/baking.js";
import { causeFacts } from "#report/causes.js";
import { ChokeTable } from "#report/choke-table.js";
import { byId, counted, element, figure, loadLevel, readJson, readNumbers, startPage } from "#report/data.js";
import { showFindings } from "#report/finding-list.js";
import { swatch } from "#report/key.js";
import { makeLayers, paintLayer } from "#report/layers.js";
import { MapView } from "#report/map-view.js";
import { Marks } from "#report/marks.js";
import { blocksOf } from "#report/markup.js";
import { factsOf, showFacts } from "#report/probe.js";
import { Observer, makeSightLayers } from "#report/sight-layers.js";
import { rowOf, storeyCount } from "#report/storeys.js";
import { showWatch } from "#report/watch-list.js";

function describe(level) {
  const { options, chokes } = level;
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
  byId("show-links").parentElement.hidden = level.links.length === 0;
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
    byId("show-routes").disabled = !layer.takesRoutes;
    const hasRoutes = layer.takesRoutes && byId("show-routes").checked;
    byId("legend").replaceChildren(...layer.legend(), ...(hasRoutes ? [swatch(level.palette.route, "routes, darker where busy")] : []));
    view.show(paintLayer(level, layer, hasRoutes));
  };
  byId("layers").append(...layers.map((layer) => {
    const input = element("input", { type: "radio", name: "layer", checked: layer === shown, onchange: () => show(layer) });
    return element("label", {}, input, ` ${layer.name}`);
  }));
  byId("show-routes").onchange = byId("cover-direction").onchange = observer.onChange = () => show(shown);
  const showMarks = () => {
    marks.showChokes = byId("show-chokes").checked;
    marks.showLinks = byId("show-links").checked;
    marks.showStarts = byId("show-starts").checked;
    view.redraw();
  };
  byId("show-chokes").onchange = byId("show-links").onchange = byId("show-starts").onchange = showMarks;
  show(shown);
  showMarks();
}

/** Only the report of a 3D level holds these modules. */
async function addSpace(level, view) {
  const facts = await readJson("model");
  if (!facts) return;
  const { Space } = await import("#report/space.js");
  level.reasons = await readNumbers("reasons", Uint8Array);
  const ground = level.ground ?? new Int32Array(level.kinds.length);
  view.addSpace(new Space(facts, await readNumbers("model-numbers", Int32Array), { ...level, ground }));
  view.space.setBlocks(blocksOf(view, level));
}

function factsAt(point, level, view, marks, agent) {
  const cell = view.cellAt(point);
  if (!cell) return null;
  const reason = level.reasons?.[rowOf(level, cell) * level.width + cell[0]];
  const cause = reason ? causeFacts(level.palette.reasons[reason], cell, view.space, agent) : [];
  return [...factsOf(level, cell, marks.chokeAt(...point)), ...cause];
}

async function start() {
  const [level, findings] = [await loadLevel(), await readJson("findings")];
  const marks = new Marks(level);
  const view = new MapView(byId("map"), level, marks);
  const table = new ChokeTable(byId("chokes"), byId("more"));
  table.setChokes(level.chokes);
  const observer = new Observer(level, byId("observer"));
  view.eyes = () => observer.eyes;
  addSwitches(level, view, marks, observer);
  await addSpace(level, view);
  const baking = await readJson("baking");
  showBaking(byId("baking"), baking, view.space?.model);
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
  view.onHover = (point) => showFacts(byId("probe"), point && factsAt(point, level, view, marks, baking.agent), point);
}

startPage(start);
