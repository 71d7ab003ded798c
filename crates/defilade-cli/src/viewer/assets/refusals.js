// What could not be done, as a sentence: at the place of the user's last action, or over the map if no action caused it.
import { byId } from "#report/data.js";

const GAP = 14;

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

export class Refusals {
  #lasting = new Map();
  /** The work whose refusal is shown. */
  #refused = null;
  /** In pixels of the window. */
  #place = [0, 0];

  constructor() {
    const atPointer = (event) => event.buttons && (this.#place = [event.clientX, event.clientY]);
    const atControl = (event) => {
      const { left, top, width, height } = event.target.getBoundingClientRect();
      this.#place = [left + width / 2, top + (event.target === byId("map") ? height / 2 : height)];
    };
    addEventListener("pointermove", atPointer, { capture: true });
    addEventListener("pointerdown", (event) => (atPointer(event), this.dismiss()), { capture: true });
    addEventListener("keydown", (event) => (event.key === "Escape" ? this.dismiss() : atControl(event)), { capture: true });
  }

  /** Shows the refusal of some work, until that work succeeds or the user goes on. With no text, it has succeeded. */
  refuse(work, text) {
    if (!text) return work === this.#refused && this.dismiss();
    const box = byId("refusal");
    this.#refused = work;
    box.textContent = sentence(text);
    const within = (at, size, room) => `${Math.max(0, at + GAP + size > room ? at - GAP - size : at + GAP)}px`;
    box.style.left = within(this.#place[0], box.offsetWidth, innerWidth);
    box.style.top = within(this.#place[1], box.offsetHeight, innerHeight);
  }

  dismiss() {
    this.#refused = null;
    byId("refusal").textContent = "";
  }

  /** The same for a trouble with the files or the server, which stays until it ends. */
  announce(subject, text) {
    if (text) this.#lasting.set(subject, text);
    else this.#lasting.delete(subject);
    const all = [...new Set(this.#lasting.values())].join(" · ");
    if (byId("problem").textContent !== all) byId("problem").textContent = all;
  }
}
