// The lists beside the map: chokes with their watch posts, the review, and what was baked.
import { showBaking } from "#report/baking.js";
import { ChokeTable } from "#report/choke-table.js";
import { byId, counted } from "#report/data.js";
import { showFindings } from "#report/finding-list.js";
import { storeyCount } from "#report/storeys.js";
import { showWatch } from "#report/watch-list.js";
import { radios } from "#viewer/controls.js";

const LISTS = ["Chokes", "Review", "Doors", "Bake"];
/** In metres: how much is shown round a choke. */
const SURROUNDINGS = 40;

export class Lists {
  /** The bake's height, step and slope, if they are known. */
  agent;
  #session;
  #marks;
  #table = new ChokeTable(byId("chokes"), byId("more"));
  #picked = null;
  #watch;
  #bake = null;

  constructor(session, marks, geometry) {
    this.#session = session;
    this.#marks = marks;
    this.#watch = session.job("watch", () => this.#loadWatch(), { label: "watch posts", areas: ["watch"] });
    const chokes = session.job("chokes", () => this.#loadChokes({}), { label: "chokes", areas: ["chokes"] });
    const baking = session.slowJob("baking", () => this.#loadBaking(geometry), { areas: ["baking"] });
    const review = session.slowJob("review", () => this.#loadReview(), { label: "traffic and the review", areas: ["list-review"] });
    session.follow(() => {
      this.pick(null);
      baking();
      review();
      return chokes();
    });
    radios("lists", LISTS, (name) => this.#open(name));
    this.#table.onPick = (choke) => {
      this.pick(choke);
      session.view.focus(choke.cell, (SURROUNDINGS + 4 * choke.width) / session.state.cellSize);
    };
  }

  pick(choke) {
    this.#picked = choke;
    this.#marks.selected = choke && { ...choke, posts: [], ambushes: [] };
    if (choke) this.#open("Chokes");
    this.#table.select(choke);
    this.#watch();
  }

  #open(name) {
    LISTS.forEach((own, place) => {
      byId(`list-${own.toLowerCase()}`).hidden = own !== name;
      byId("lists").querySelectorAll("input")[place].checked = own === name;
    });
  }

  /** Each answer takes longer than the last, and none is wanted once the level has changed. */
  async #loadReview() {
    const session = this.#session;
    const { version } = session;
    await this.#loadChokes({ traffic: true });
    if (version === session.version) showFindings(await session.ask("findings"), this.#marks, session.view);
    if (version === session.version) await this.#loadChokes({ traffic: true, watch: true });
  }

  async #loadChokes(details) {
    const { state, settings, version } = this.#session;
    const { chokes, counts } = await this.#session.ask("chokes", details);
    if (details.traffic && version !== this.#session.version) return;
    this.#marks.setChokes(chokes);
    this.#table.setChokes(chokes);
    byId("no-chokes").hidden = chokes.length > 0;
    byId("summary").textContent = [
      `${state.width} × ${state.height} cells of ${state.cellSize} m`,
      ...(state.bands.length ? [counted(storeyCount(state), "storey")] : []),
      settings.isSight ? `sight at ${settings.eyeHeight} m` : "movement",
      counted(counts[0], "region"),
      counted(counts[1], "choke"),
    ].join(" · ");
  }

  async #loadWatch() {
    const choke = this.#picked;
    const reply = choke && (await this.#session.ask("watch", { id: choke.id }));
    if (choke !== this.#picked) return;
    this.#marks.selected = choke && { ...choke, ...reply };
    showWatch(byId("watch"), { palette: this.#session.state.palette, options: reply?.options }, this.#marks.selected);
  }

  async #loadBaking(geometry) {
    const { state, view } = this.#session;
    if (this.#bake === state.bake) return;
    const isFirst = this.#bake === null;
    this.#bake = state.bake;
    const [baking] = await Promise.all([this.#session.ask("baking"), geometry.refresh()]);
    byId("lists").lastElementChild.dataset.count = baking.warnings.length || "";
    // A level that has nothing else to show may have been misread.
    if (isFirst && baking.warnings.length && !byId("no-chokes").hidden && !byId("list-chokes").hidden) this.#open("Bake");
    this.agent = baking.agent;
    showBaking(byId("baking"), baking, view.space?.model);
  }
}
