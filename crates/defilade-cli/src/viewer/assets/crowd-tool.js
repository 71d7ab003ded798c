// Agents that are dropped on the level and sent somewhere. The server walks them.
import { byId, counted, css, figure } from "#report/data.js";
import { cellBadge, disc, line } from "#report/pen.js";
import { radios, slider } from "#viewer/controls.js";
import { atCell } from "#viewer/drawing.js";

const TICK_SECONDS = 0.05;
/** After a change to the level, an agent with no way looks for one within so long. */
const RETRY_SECONDS = 2;
const CLICKS = ["Drops agents", "Gives a goal"];
const GOAL = [20, 20, 20];
/** In metres. */
const BODY_HEIGHT = 1.7;
const STATES = {
  idle: [[120, 126, 138], "with no goal"],
  moving: [[0, 102, 204], "walking"],
  waiting: [[225, 150, 0], "waiting"],
  "on-link": [[205, 60, 205], "on a link"],
  arrived: [[17, 140, 60], "arrived"],
  "no-way": [[200, 20, 40], "with no way"],
};

export class CrowdTool {
  name = "Crowd";
  hidesChokes = true;
  #session;
  #scene = { agents: [], goals: [], seconds: 0 };
  #drops = true;
  #count;
  #isPaused = false;
  #timer = null;
  #retriesUntil = 0;
  /** The orders that are still to be sent. */
  #waiting = [];
  #send;

  constructor({ session }) {
    this.#session = session;
    this.#count = slider("agents", () => {});
    this.#send = session.job("crowd", () => this.#sendAll());
    radios("crowd-click", CLICKS, (name) => (this.#drops = name === CLICKS[0]));
    byId("pause").onclick = () => this.#setPaused(!this.#isPaused);
    byId("crowd-step").onclick = () => {
      this.#setPaused(true);
      this.#order({ order: "step", seconds: 2 * TICK_SECONDS });
    };
    byId("clear-agents").onclick = () => this.#order({ order: "clear" });
  }

  key() {
    return [[GOAL, "goal", "round", "G"], ...Object.values(STATES).map(([colour, name]) => [colour, name, "round"])];
  }

  enter() {
    const tick = this.#session.job("crowd-tick", async () => this.#show(await this.#session.ask("crowd", { order: "step", seconds: TICK_SECONDS })));
    this.#timer = setInterval(() => this.#isRunning && tick(), 1000 * TICK_SECONDS);
  }

  leave() {
    clearInterval(this.#timer);
  }

  refresh() {
    this.#retriesUntil = this.#scene.seconds + RETRY_SECONDS;
    this.#order({ order: "step", seconds: 0 });
  }

  click(point) {
    atCell(this.#session.view, point, (cell) => this.#order(this.#drops ? { order: "drop", cell, count: this.#count.valueAsNumber } : { order: "send", cell }));
  }

  draw(pen, view) {
    for (const goal of this.#scene.goals) cellBadge(pen, view, goal, GOAL, "G");
    const inFront = this.#scene.agents.filter(({ place }) => view.depthOf(place) > 0);
    for (const { place, cell, radius, state } of inFront.sort((a, b) => view.depthOf(b.place) - view.depthOf(a.place))) {
      const pixels = Math.max(2.5, (radius / this.#session.state.cellSize) * view.scaleAt(place));
      const head = [place[0], place[1], place[2] + BODY_HEIGHT - radius];
      view.faintUnlessShown(pen, [cell ?? place.slice(0, 2).map(Math.floor)], () => {
        pen.lineCap = "round";
        if (view.is3d) line(pen, view, [place, head], css(STATES[state][0]), 1.6 * pixels);
        disc(pen, ...view.project(head), pixels, STATES[state][0], 1);
      });
    }
  }

  get #isRunning() {
    const { agents, seconds } = this.#scene;
    const isBusy = ({ state }) => ["moving", "waiting", "on-link"].includes(state) || (state === "no-way" && seconds < this.#retriesUntil);
    return !this.#isPaused && !document.hidden && agents.some(isBusy);
  }

  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    byId("pause").textContent = isPaused ? "Resume" : "Pause";
  }

  #order(order) {
    this.#waiting.push(order);
    this.#send();
  }

  async #sendAll() {
    for (const order of this.#waiting.splice(0)) this.#show(await this.#session.ask("crowd", order));
  }

  #show(scene) {
    this.#scene = scene;
    const count = (state) => scene.agents.filter((agent) => agent.state === state).length;
    const tally = Object.entries(STATES).filter(([state]) => count(state)).map(([state, [, name]]) => `${figure(count(state))} ${name}`);
    byId("crowd").textContent = tally.length ? `${counted(scene.agents.length, "agent")} after ${scene.seconds.toFixed(1)} s: ${tally.join(", ")}.` : "There are no agents. A new bake, as after a stroke, clears them.";
  }
}
