// Opens and shuts the level's doors: by a click on the map, or from their list.
import { byId, element } from "#report/data.js";
import { doorFrame } from "#report/markup.js";
import { trace } from "#report/pen.js";
import { markAt } from "#viewer/drawing.js";

export class Doors {
  #session;
  #waiting = [];
  #send;

  constructor(session) {
    this.#session = session;
    this.#send = session.job("door", async () => {
      for (const id of this.#waiting.splice(0)) await session.change("door", { id });
    });
    session.watch(() => this.#list());
  }

  /** Whether a point is on a door's badge or on a shut door, which it then turns. */
  click(point) {
    const { view, state } = this.#session;
    const isUnder = (door) => {
      if (!door.cell || !view.isShown(door.cell)) return false;
      const leaf = new Path2D();
      if (door.state !== "open") trace(leaf, view, doorFrame(view, door));
      const isOnLeaf = byId("map").getContext("2d").isPointInPath(leaf, ...point.map((at) => at * devicePixelRatio));
      return isOnLeaf || markAt(view, [door.cell], point) === 0;
    };
    const id = state.doors.findIndex(isUnder);
    if (id >= 0) this.#turn(id);
    return id >= 0;
  }

  #turn(id) {
    this.#waiting.push(id);
    this.#send();
  }

  /** The buttons stay, since one that is replaced loses its click and the focus. */
  #list() {
    const { doors } = this.#session.state;
    const list = byId("doors");
    if (list.children.length !== doors.length) list.replaceChildren(...doors.map((_, id) => element("button", { onclick: () => this.#turn(id) })));
    doors.forEach(({ name, state }, id) => {
      const label = `${state === "open" ? "Shut" : "Open"} ${name || `door ${id + 1}`}`;
      if (list.children[id].textContent !== label) list.children[id].textContent = label;
    });
    byId("doors-note").textContent = doors.length ? "A click on a door's D opens or shuts it, in any tool but Paint." : "This level has no doors.";
  }
}
