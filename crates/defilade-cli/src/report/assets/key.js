// The key under the map. An entry is [colour, label], and perhaps a shape and a letter. A colour is CSS, or its three numbers.
import { byId, css, element } from "#report/data.js";

/** The shapes are "square", "round", "ring", "line" and "dashed". */
export function swatch(colour, label, shape = "square", letter = "") {
  const box = element("span", { className: `swatch ${shape}`, ariaHidden: true }, letter);
  box.style.setProperty("--colour", Array.isArray(colour) ? css(colour) : colour);
  return element("span", {}, box, label);
}

export const gradient = (colours) => `linear-gradient(to right, ${colours.map((colour) => css(colour))})`;

/** The labels are of its two ends and its middle. */
export function rampLegend(ramp, labels) {
  const scale = element("div", { className: "scale" }, ...labels.map((label) => element("span", {}, label)));
  scale.style.backgroundImage = gradient(ramp);
  return scale;
}

const shown = new Map();

/** It is called for each frame, and changes the page only when the entries change. */
export function showKey(id, entries) {
  const text = JSON.stringify(entries);
  if (shown.get(id) === text) return;
  shown.set(id, text);
  byId(id).replaceChildren(...entries.map((entry) => swatch(...entry)));
}
