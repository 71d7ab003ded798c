// Stepping through the distance transform, the flood and a roadmap's growth.
import { byId, figure } from "#report/data.js";
import { slider } from "#viewer/controls.js";
import { drawGraph } from "#viewer/drawing.js";

/** In percent. */
const STEP = 2;
const STEP_MS = 80;

export class StepsTool {
  name = "Steps";
  hidesChokes = true;
  #session;
  #look;
  #roadmap = null;
  #counts = null;
  #isRunning = false;

  constructor({ session, look }) {
    [this.#session, this.#look] = [session, look];
    const progress = slider("progress", () => look.showLayer());
    const moveTo = (percent) => ((progress.value = percent), progress.oninput());
    byId("work").onchange = () => look.showLayer();
    byId("step-back").onclick = () => moveTo(progress.valueAsNumber - STEP);
    byId("step-on").onclick = () => moveTo(progress.valueAsNumber + STEP);
    byId("step-run").onclick = async () => {
      this.#setRunning(!this.#isRunning);
      if (this.#isRunning && progress.valueAsNumber === 100) progress.value = 0;
      while (this.#isRunning && progress.valueAsNumber < 100) {
        await Promise.all([moveTo(progress.valueAsNumber + STEP), new Promise((done) => setTimeout(done, STEP_MS))]);
      }
      this.#setRunning(false);
    };
  }

  key() {
    return this.#counts ? [[this.#session.state.palette.route, "roadmap so far", "line"]] : [];
  }

  enter() {
    this.#look.substitute = () => this.#picture(byId("work").value, byId("progress").valueAsNumber / 100);
  }

  refresh() {
    this.#roadmap = null;
    return this.#look.showLayer();
  }

  leave() {
    this.#setRunning(false);
    this.#look.substitute = null;
    this.#look.showLayer();
  }

  draw(pen, view) {
    if (this.#counts && this.#roadmap) drawGraph(pen, view, this.#roadmap, this.#session.state.palette.route, this.#counts);
  }

  #setRunning(isRunning) {
    [this.#isRunning, byId("step-run").textContent] = [isRunning, isRunning ? "Stop" : "Run"];
  }

  async #picture(work, progress) {
    if (work !== "roadmap") {
      const reply = await this.#session.ask("step", { work, progress });
      [this.#counts, byId("step-note").textContent] = [null, reply.about];
      return reply;
    }
    const { nodes, edges } = (this.#roadmap ??= await this.#session.ask("roadmap"));
    this.#counts = [Math.min(1, 2 * progress) * nodes.length, Math.max(0, 2 * progress - 1) * edges.length].map(Math.round);
    byId("step-note").textContent = progress <= 0.5
      ? `Node ${figure(this.#counts[0])} of ${figure(nodes.length)}: first chokes, then cover and corners, then an even sample, and last whatever is still uncovered.`
      : `Edge ${figure(this.#counts[1])} of ${figure(edges.length)}, from the shortest. An edge is left out if a short detour does as well.`;
    return this.#session.ask("layer", { name: "Terrain" });
  }
}
