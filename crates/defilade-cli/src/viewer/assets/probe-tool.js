// The probe: a cell's facts under the pointer.
import { causeFacts } from "#report/causes.js";
import { byId, css, figure, percent } from "#report/data.js";
import { line } from "#report/pen.js";
import { coverFacts, showFacts } from "#report/probe.js";

const RAYS = [110, 84, 20];

export class ProbeTool {
  name = "Probe";
  #session;
  #marks;
  #lists;
  #point = null;
  #facts = null;

  constructor({ session, look, lists }) {
    this.#session = session;
    this.#marks = look.marks;
    this.#lists = lists;
    const probe = session.job("probe", () => this.#probe());
    this.hover = (point) => ((this.#point = point), probe());
    this.refresh = this.leave = () => this.hover(null);
  }

  key() {
    return [[RAYS, "rays that tell the shape", "line"]];
  }

  click(point) {
    this.#lists.pick(this.#marks.chokeAt(...point) ?? null);
  }

  draw(pen, view) {
    if (!this.#facts?.shape) return;
    const [x, y, z] = view.placeOf(this.#facts.cell);
    const eyes = z + this.#session.settings.eyeHeight;
    const style = css(RAYS, 0.7);
    line(pen, view, [[x, y, z], [x, y, eyes]], style, 2);
    for (const [dx, dy] of this.#facts.shape.rays) line(pen, view, [[x, y, eyes], [x + dx, y + dy, eyes]], style, 1);
  }

  async #probe() {
    const cell = this.#point && this.#session.view.cellAt(this.#point);
    const facts = cell && (await this.#session.ask("probe", { cell }));
    this.#facts = this.#point ? facts : null;
    showFacts(byId("probe"), this.#facts && this.#list(this.#facts), this.#point);
  }

  #cause({ cell, blockedBy, isUnderObstacle }) {
    if (isUnderObstacle) return [["Blocked by", "a placed obstacle"]];
    return blockedBy ? causeFacts(blockedBy, cell, this.#session.view.space, this.#lists.agent) : [];
  }

  #list(facts) {
    const { cell, world, terrain, area, isLow, height, clearance, region, shape, exposure, cover } = facts;
    const { view } = this.#session;
    const choke = this.#marks.chokeAt(...this.#point);
    return [
      ["Pointing at", view.is3d && view.space.objectAt(this.#point)?.name],
      ["Cell", cell.join(", ")],
      ["Position", world?.map((metres) => Number(metres.toFixed(2))).join(", ")],
      ["Terrain", terrain],
      ...this.#cause(facts),
      ["Area", area && `${area.name}: a metre costs ${figure(area.cost)}`],
      ["Headroom", isLow && "low: a unit must crouch"],
      ["Height", `${figure(height)} m`],
      ["Clearance", clearance > 0 && `${figure(clearance)} m`],
      ["Region", region && `${region.id} (${figure(region.area)} m²)`],
      ["Shape", shape?.name],
      ["Seen by", exposure && `${figure(exposure)} cells`],
      ...coverFacts(cover),
      [`Choke ${choke?.id}`, choke && `${figure(choke.width)} m wide${choke.traffic === null ? "" : `, ${percent(choke.traffic)} of routes`}`],
    ];
  }
}
