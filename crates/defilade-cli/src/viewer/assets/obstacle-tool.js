// Boxes that are put on the level for a trial. The route and the observer's view are shown, so that they can be seen to follow.
import { byId } from "#report/data.js";
import { slider } from "#viewer/controls.js";
import { atCell, dragCell, markAt } from "#viewer/drawing.js";

export class ObstacleTool {
  name = "Obstacle";
  #session;
  #route;
  #observer;
  /** What the server is to have, while a change is on its way. */
  #wanted = null;
  /** The place in the list of the one that the sliders shape. */
  #last = -1;
  #send;

  constructor({ session, tools }) {
    this.#session = session;
    this.#route = tools.Route;
    this.#observer = tools.Observer;
    this.#send = session.job("obstacle", () => this.#sendWanted());
    const reshape = () => this.#obstacles[this.#last] && this.#put(this.#last, this.#obstacles[this.#last].cell);
    for (const id of ["length", "depth", "tallness", "angle"]) slider(id, reshape);
    byId("clear-obstacles").onclick = () => this.#set([]);
    byId("shows-view").onchange = () => this.refresh();
  }

  key() {
    return [...this.#route.key(), ...(byId("shows-view").checked ? this.#observer.viewKey() : [])];
  }

  async refresh() {
    await Promise.all([this.#route.findShortest(), byId("shows-view").checked && this.#observer.refresh()]);
    byId("follows").textContent = [this.#route.summary, byId("shows-view").checked ? byId("seen").textContent : ""].join(" ");
    this.#session.view.redraw();
  }

  press(point) {
    const { view } = this.#session;
    const place = markAt(view, this.#obstacles.map(({ cell }) => cell), point);
    const move = (cell) => this.#set(this.#obstacles.with(place, { ...this.#obstacles[place], cell }));
    if (place >= 0) this.#last = place;
    return place >= 0 && dragCell(view, point, move, () => this.#set(this.#obstacles.toSpliced(place, 1)));
  }

  click(point) {
    atCell(this.#session.view, point, (cell) => this.#put(this.#obstacles.length, cell));
  }

  draw(pen, view) {
    if (byId("shows-view").checked) this.#observer.drawView(pen, view);
    this.#route.draw(pen, view);
  }

  get #obstacles() {
    return this.#wanted ?? this.#session.state.obstacles;
  }

  #put(place, cell) {
    const [length, depth, height, angle] = ["length", "depth", "tallness", "angle"].map((id) => byId(id).valueAsNumber);
    this.#last = place;
    this.#set(this.#obstacles.toSpliced(place, 1, { cell, size: [length, depth], height, angle }));
  }

  #set(obstacles) {
    this.#wanted = obstacles;
    this.#send();
  }

  async #sendWanted() {
    const obstacles = this.#obstacles;
    await this.#session.change("obstacles", { obstacles }).finally(() => obstacles === this.#wanted && (this.#wanted = null));
  }
}
