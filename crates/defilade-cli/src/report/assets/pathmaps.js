// Puts the report of `bf1942 inspect` together.
import { byId, counted, css, element, readJson, readNumbers, startPage } from "#report/data.js";
import { findingItem } from "#report/finding-list.js";
import { swatch } from "#report/key.js";
import { MapView } from "#report/map-view.js";
import { PathmapChart, TILE_METRES } from "#report/pathmap-chart.js";
import { showFacts } from "#report/probe.js";

function describe({ world_size: size, vehicles, findings }, { classes, palette }) {
  const errors = findings.filter((finding) => finding.severity === "error").length;
  const counts = [counted(vehicles.length, "vehicle"), counted(errors, "error"), counted(findings.length - errors, "warning")];
  byId("summary").textContent = [...(size ? [`${size} m, north up`] : []), ...counts].join(" · ");
  byId("legend").append(
    ...classes.map(([name, colour]) => swatch(css(colour), name)),
    ...[["link", "point and link"], ["spawn", "spawn point"], ["error", "error"], ["warning", "warning or note"]]
      .map(([key, name]) => swatch(css(palette[key]), name, "round")),
  );
}

function factsAt(chart, [x, z]) {
  const tileOf = (position) => position.slice(0, 2).map((metres) => Math.floor(metres / TILE_METRES)).join(", ");
  const points = chart.vehicle.mesh?.points.filter((point) => tileOf(point) === tileOf([x, z])) ?? [];
  return [
    ["x, z", `${x}, ${z}`],
    ["Tile", tileOf([x, z]) + (points[0]?.[3] ? " (more than four areas)" : "")],
    ...(chart.vehicle.classes ? [["Ground", chart.className([x, z])]] : []),
    ...points.map(([x, z, number]) => [`Point ${number}`, `${x}, ${z}`]),
  ];
}

startPage(async () => {
  const [inspection, drawing] = [await readJson("inspection"), await readJson("drawing")];
  const [size, form] = [inspection.world_size ?? 1024, byId("show")];
  const findings = [...inspection.findings, ...inspection.notes];
  const chart = new PathmapChart(size, drawing, await readNumbers("backdrop", Int32Array), (part) => form.elements[part].checked);
  const load = async (number) => {
    const [vehicle, mesh] = [inspection.vehicles[number], drawing.meshes[number]];
    const classes = mesh && (await readNumbers(`classes-${number}`, Uint8Array));
    const own = findings.filter((finding) => finding.vehicle === vehicle?.name);
    [chart.vehicle, chart.focused] = [{ mesh, classes, spawnPoints: vehicle?.spawn_points ?? [], findings: own }, null];
    byId("about").textContent = mesh
      ? `${vehicle.map} at level ${vehicle.base_level}: ${counted(vehicle.areas ?? 0, "area")} and ${counted(vehicle.links ?? 0, "link")}.`
      : "There is no search map to draw.";
  };
  let shown = Math.max(0, drawing.meshes.findIndex(Boolean));
  await load(shown);
  const view = new MapView(byId("map"), { width: size, height: size, cellSize: 1 }, chart);
  const choices = inspection.vehicles.map((_, number) =>
    element("input", { type: "radio", name: "vehicle", checked: number === shown, onchange: () => choose(number) }));
  const choose = async (number) => {
    if (number < 0 || number === shown) return;
    choices[(shown = number)].checked = true;
    await load(number);
    view.show(chart.picture());
  };
  byId("vehicles").append(...choices.map((input, number) => element("label", {}, input, ` ${inspection.vehicles[number].name}`)));
  byId("findings").append(...findings.map(({ rule, vehicle, severity, message, places }) => {
    let visits = 0;
    const visit = async () => {
      await choose(inspection.vehicles.findIndex(({ name }) => name === vehicle));
      chart.focused = places[visits++ % places.length];
      if (chart.focused) view.focus(chart.flip(chart.focused), 5 * TILE_METRES);
    };
    return findingItem(severity, `${vehicle ?? "level"} · ${rule}`, message, visit);
  }));
  form.onchange = () => view.show(chart.picture());
  form.onchange();
  view.onHover = (point) => {
    const cell = point && view.cellAt(point);
    showFacts(byId("probe"), cell && factsAt(chart, chart.flip(cell)), point);
  };
  describe(inspection, drawing);
});
