// What a bake made of the level, from `baking.rs`: its storeys, and what was left out and why.
import { ruleInWords } from "#report/causes.js";
import { counted, element, figure } from "#report/data.js";
import { listing } from "#report/watch-list.js";

const MOST_NAMES = 12;
const area = (squareMetres) => `${figure(squareMetres)} m²`;
const item = (text) => element("li", {}, text);

/** `model` is the 3D view's, if there is one. */
export function showBaking(section, { storeys, blocked = [], leftOut = [], warnings, agent }, model) {
  const parts = [];
  if (model) parts.push(element("p", { className: "note" }, `${counted(model.objects.length, "object")} with ${counted(model.triangleCount, "triangle")}.`));
  else if (storeys) parts.push(element("p", { className: "note" }, "It has too many triangles to show in 3D."));
  if (storeys) {
    const row = ({ area: floor, played, heights }, number) => [`${number}`, area(floor), area(played), floor ? `${heights.map(figure).join(" to ")} m` : ""];
    parts.push(listing(null, ["Storey", "Floor", "Play area", "Heights"], storeys.map(row), ""));
  }
  const names = [...new Set(leftOut)];
  const more = names.length > MOST_NAMES ? ` and ${figure(names.length - MOST_NAMES)} more` : "";
  const notes = [
    ...warnings.map((warning) => `${warning[0].toUpperCase()}${warning.slice(1)}.`),
    ...blocked.map(([reason, blockedArea]) => `${area(blockedArea)} is blocked where ${ruleInWords(reason, agent)}.`),
    ...(names.length ? [`Left out, since they stop neither walking nor sight: ${names.slice(0, MOST_NAMES).join(", ")}${more}.`] : []),
  ];
  parts.push(element("ul", { className: "note" }, ...(notes.length ? notes : ["Nothing was left out."]).map(item)));
  section.replaceChildren(...parts);
}
