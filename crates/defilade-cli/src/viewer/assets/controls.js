// The controls of the panels.
import { byId, element } from "#report/data.js";

/** A slider that shows its value. */
export function slider(id, onChange, value) {
  const input = byId(id);
  const show = () => (input.nextElementSibling.value = input.value + (input.dataset.unit ?? ""));
  if (value > input.max && input.max) input.max = value;
  if (value !== undefined) input.value = value;
  input.oninput = () => (show(), onChange(input.valueAsNumber));
  show();
  return input;
}

/** Fills an element with a radio button for each name. */
export function radios(id, names, onChoose) {
  byId(id).append(...names.map((name, place) => {
    const input = element("input", { type: "radio", name: id, checked: place === 0, onchange: () => onChoose(name) });
    return element("label", {}, input, ` ${name}`);
  }));
}
