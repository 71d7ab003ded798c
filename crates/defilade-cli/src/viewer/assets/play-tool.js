// Hide and seek with the keyboard. The server plays the seekers.
import { byId, css } from "#report/data.js";
import { indexedCanvas, pixel } from "#report/layers.js";
import { cellBadge, polyline, ring } from "#report/pen.js";
import { listing } from "#report/watch-list.js";
import { slider } from "#viewer/controls.js";
import { fillShape, runsShape } from "#viewer/drawing.js";

const TICK_MS = 100;
const HEADINGS = { ArrowLeft: [-1, 0], KeyA: [-1, 0], ArrowRight: [1, 0], KeyD: [1, 0], ArrowUp: [0, -1], KeyW: [0, -1], ArrowDown: [0, 1], KeyS: [0, 1] };
const STATES = { run: [187, 17, 34], seek: [200, 100, 0], patrol: [90, 96, 110] };
const [CONE, OCCUPANCY] = [[255, 200, 0], [120, 40, 200]];

export class PlayTool {
  name = "Play";
  hidesChokes = true;
  #session;
  #player;
  #scene = null;
  #timer = null;
  #held = new Set();
  /** Keys that went down since the last tick, so that a tap counts. */
  #tapped = new Set();

  constructor({ session, places: [player] }) {
    [this.#session, this.#player] = [session, player];
    const seekers = slider("seekers", () => {});
    const tick = session.job("play", () => this.#tick());
    this.start = session.job("play", async () => {
      this.leave();
      this.#show(await session.ask("play", { player: this.#player, seekers: seekers.valueAsNumber }));
      this.#timer = setInterval(() => document.hidden || tick(), TICK_MS);
      if (session.view.scaleAt() * 100 < 400 * session.state.cellSize) session.view.focus(this.#scene.player, 120 / session.state.cellSize);
      byId("map").focus();
    });
    byId("start").onclick = this.start;
    addEventListener("keydown", (event) => this.#keyDown(event), { capture: true });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  key() {
    return [
      [this.#session.state.palette.post, "you", "round", "P"],
      ...Object.entries(STATES).map(([state, colour]) => [colour, `seeker: ${state}`, "round", "1"]),
      [STATES.seek, "the way to its goal", "dashed"],
      ["white", "its goal", "ring"],
      [[247, 221, 126], "in view"],
      [OCCUPANCY, "where they think you are: darker where likely"],
    ];
  }

  click(point) {
    this.#player = this.#session.view.cellAt(point) ?? this.#player;
    this.start();
  }

  /** A game is of one version of the level. */
  refresh() {
    this.leave();
  }

  leave() {
    this.#stop();
    [this.#scene, byId("score").textContent] = [null, ""];
    byId("orders").replaceChildren();
  }

  draw(pen, view) {
    if (!this.#scene) return;
    const { occupancy, corner, seekers, player } = this.#scene;
    view.drape(pen, occupancy, (floor) => {
      floor.imageSmoothingEnabled = false;
      floor.drawImage(occupancy, ...corner);
    });
    for (const { shape } of seekers) fillShape(pen, view, shape, css(CONE, 0.45));
    seekers.forEach(({ cell, goal, state }, number) => {
      polyline(pen, view, [cell, goal], css(STATES[state]), 2, [5, 4]);
      ring(pen, view.centreOf(goal), 5);
      cellBadge(pen, view, cell, STATES[state], number + 1);
    });
    cellBadge(pen, view, player, this.#session.state.palette.post, "P");
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }

  #keyDown(event) {
    if (!this.#timer || !HEADINGS[event.code] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#held.add(event.code);
    this.#tapped.add(event.code);
  }

  async #tick() {
    const keys = [...new Set([...this.#held, ...this.#tapped])].map((code) => HEADINGS[code]);
    this.#tapped.clear();
    const [right, down] = [0, 1].map((axis) => Math.sign(keys.reduce((sum, key) => sum + key[axis], 0)));
    // Up is away from the camera, to the nearest of the eight directions.
    const angle = Math.round((Math.atan2(down, right) + this.#session.view.yaw) / (Math.PI / 4)) * (Math.PI / 4);
    const heading = right || down ? [Math.cos(angle), Math.sin(angle)].map(Math.round) : [0, 0];
    const scene = this.#timer && (await this.#session.ask("tick", { heading }));
    if (this.#timer && scene) this.#show(scene);
  }

  #show(scene) {
    const { bytes, width, seekers, seconds, isCaught, player } = scene;
    const shades = Array.from({ length: 256 }, (_, value) => (pixel(OCCUPANCY) & 0xffffff) | (Math.round(0.8 * value) << 24));
    this.#scene = { ...scene, occupancy: indexedCanvas(bytes, width, shades), seekers: seekers.map((own) => ({ ...own, shape: runsShape(own.runs) })) };
    this.#session.view.follow(player);
    byId("score").textContent = `${isCaught ? "Caught" : "Free"} at ${player.join(", ")} after ${seconds.toFixed(1)} s`;
    const rows = seekers.map(({ cell, goal, state }, number) => [`${number + 1}`, state, cell.join(", "), goal.join(", ")]);
    byId("orders").replaceChildren(listing(STATES.seek, ["Seeker", "State", "Cell", "Goal"], rows, ""));
    if (isCaught) this.#stop();
  }
}
