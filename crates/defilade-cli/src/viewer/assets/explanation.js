// What a query made of one place, from `queries.rs`: each test's value, and the lines from the threats.
import { element, figure } from "#report/data.js";
import { listing } from "#report/watch-list.js";
import { inWords } from "#viewer/sight-lines.js";

const note = (text) => element("p", { className: "note" }, text);
export const valueInWords = (value) => (value === null ? "∞" : figure(value));

function limitsInWords([min, max]) {
  if (min !== null && max !== null) return `${figure(min)} to ${figure(max)}`;
  if (min !== null) return min > 0 && min < 0.001 ? "over 0" : `${figure(min)} or more`;
  return max === null ? "" : `${figure(max)} or less`;
}

function verdict({ rank, score, passed, hasNoRoom, isCandidate, tests }) {
  if (rank) return `has score ${score.toFixed(2)}, and is number ${figure(rank)} of the ${figure(passed)} places that pass`;
  if (hasNoRoom) return "has no room for the unit";
  const failed = tests.filter((test) => !test.passes).map(({ name }) => `“${name}”`).join(" and ");
  if (isCandidate) return `is removed by ${failed}`;
  return `is outside the places that the query tries${failed && `, and would be removed by ${failed}`}`;
}

/** `removed` has each test's name, and how many candidates it removed. */
export function explanation(explained, removed) {
  const testRow = ({ name, value, unit, hasCurve, limits, score, weight, passes }, place) => [
    name,
    valueInWords(value) + unit,
    limitsInWords(limits) || (hasCurve && removed[place][1] ? "scored" : ""),
    passes ? (score === null ? "passes" : `${score.toFixed(2)} × ${figure(weight)}`) : element("b", { className: "error" }, "removes it"),
    figure(removed[place][1]),
  ];
  const lineRow = ({ threat, stances }) => [threat.join(", "), ...stances.map((line) => element("span", { className: "wraps" }, inWords(line)))];
  return [
    element("p", { className: "verdict" }, `${explained.cell.join(", ")} ${verdict(explained)}.`),
    ...(explained.tests.length ? [listing(null, ["Test", "Value", "Must be", "Score × weight", "Removed"], explained.tests.map(testRow), "")] : []),
    explained.lines.length ? listing(null, ["Threat", "Standing", "Crouching"], explained.lines.map(lineRow), "") : note("No threat looks at it."),
  ];
}
