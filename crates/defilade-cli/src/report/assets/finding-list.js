// The list of a review's findings.
import { byId, counted, element } from "#report/data.js";

export function findingItem(severity, title, message, onclick) {
  return element("li", {}, element("button", { onclick }, element("b", { className: severity }, `${severity} · ${title}`), message));
}

/** A click on a finding marks it and goes there. */
export function showFindings({ count, listed }, marks, view) {
  const cut = count > listed.length ? `, of which ${listed.length} are listed` : "";
  byId("findings-note").textContent = `${counted(count, "finding")}${cut}.`;
  marks.finding = null;
  byId("findings").replaceChildren(...listed.map((finding) => findingItem(finding.severity, finding.rule, finding.message, () => {
    const reach = Math.max(0, ...finding.line.map(([x, y]) => Math.hypot(x - finding.cell[0], y - finding.cell[1])));
    marks.finding = finding;
    view.focus(finding.cell, 40 + 2.2 * reach);
  })));
}
