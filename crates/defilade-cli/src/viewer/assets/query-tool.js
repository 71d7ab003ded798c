// A position query between a unit and its threats, and why a place won or lost.
import { byId, element, figure } from "#report/data.js";
import { cellBadge, ring } from "#report/pen.js";
import { listing } from "#report/watch-list.js";
import { radios } from "#viewer/controls.js";
import { atCell, dragCell, markAt } from "#viewer/drawing.js";
import { explanation, valueInWords } from "#viewer/explanation.js";
import { sentence } from "#viewer/refusals.js";
import { SIGHT_KEY, TRIANGLE_KEY, drawSightLine } from "#viewer/sight-lines.js";

const READY_QUERIES = ["take-cover", "overwatch", "ambush", "flank", "retreat"];
const CLICKS = ["Adds a threat", "Explains a place"];

export class QueryTool {
  name = "Query";
  hidesChokes = true;
  #session;
  /** The unit, and then the threats. */
  #points;
  #results = [];
  /** The points that the text gives, by name. */
  #typed = {};
  #addsThreats = true;
  /** The place to explain, or null for the best. */
  #place = null;
  #explained = null;
  /** Whether the last change was made on the map, where its refusal then belongs too. */
  #isFromMap = false;

  constructor({ session, places: [unit] }) {
    this.#session = session;
    this.#points = [unit];
    this.refresh = session.job("query", () => this.#run(), { label: "the query", areas: ["answer"] });
    const choose = () => (byId("query").value = `ready = "${byId("ready").value}"\n`);
    byId("ready").append(...READY_QUERIES.map((name) => element("option", {}, name)));
    byId("ready").onchange = () => (choose(), this.#explain(null));
    byId("query").oninput = this.refresh;
    radios("query-click", CLICKS, (name) => (this.#addsThreats = name === CLICKS[0]));
    choose();
  }

  key() {
    const { ambush, critical, post } = this.#session.state.palette;
    const ofExplanation = [["white", "the place that is explained", "ring"], ...SIGHT_KEY, ...(this.#session.view.space ? [TRIANGLE_KEY] : [])];
    return [[ambush, "unit", "round", "U"], [critical, "threat", "round", "T"], [post, "the best places", "round", "1"], ...(this.#explained ? ofExplanation : [])];
  }

  press(point) {
    const { view } = this.#session;
    const place = markAt(view, this.#points, point);
    const move = (cell) => this.#changePoints(() => (this.#points[place] = cell));
    const click = () => (place > 0 && this.#addsThreats ? this.#changePoints(() => this.#points.splice(place, 1)) : this.#explain(this.#points[place]));
    return place >= 0 && dragCell(view, point, move, click);
  }

  click(point) {
    const { view } = this.#session;
    const result = this.#results[markAt(view, this.#results.map(({ cell }) => cell), point)];
    if (result) this.#explain(result.cell);
    else atCell(view, point, (cell) => (this.#addsThreats ? this.#changePoints(() => this.#points.push(cell)) : this.#explain(cell)));
  }

  draw(pen, view) {
    const { ambush, critical, post } = this.#session.state.palette;
    for (const { stances } of this.#explained?.lines ?? []) stances.forEach((line) => drawSightLine(pen, view, line));
    this.#results.toReversed().forEach((result) => cellBadge(pen, view, result.cell, post, this.#results.indexOf(result) + 1));
    const mark = (cell, isUnit) => cellBadge(pen, view, cell, isUnit ? ambush : critical, isUnit ? "U" : "T");
    const [unit, ...threats] = this.#points;
    if (!this.#typed.self) mark(unit, true);
    for (const cell of threats) mark(cell, false);
    for (const [name, cells] of Object.entries(this.#typed)) cells.forEach((cell) => mark(cell, name === "self"));
    if (this.#explained) ring(pen, view.centreOf(this.#explained.cell), 13);
  }

  #changePoints(change) {
    change();
    this.#isFromMap = this.#points.length > 1;
    this.#explain(null);
  }

  #explain(cell) {
    this.#place = cell;
    this.refresh();
  }

  async #run() {
    const [unit, ...threats] = this.#points;
    const isFromMap = this.#isFromMap;
    this.#isFromMap = false;
    try {
      this.#show(await this.#session.ask("query", { text: byId("query").value, unit, threats, place: this.#place }));
    } catch (problem) {
      this.#show({ results: [], reason: problem.message });
      if (isFromMap) throw problem;
    }
  }

  #show({ results, reason, candidates, removed, explained = null, typed = {} }) {
    this.#typed = typed;
    this.#results = results;
    this.#explained = explained;
    const text = ({ value, score }) => `${valueInWords(value)}${score === null ? "" : ` (${score.toFixed(2)})`}`;
    const choice = (cell, rank) => element("button", { ariaLabel: `Explain place ${rank}`, onclick: () => this.#explain(cell) }, `${rank}`);
    const rows = results.map(({ cell, score, tests }, rank) => [choice(cell, rank + 1), cell.join(", "), score.toFixed(2), ...Object.values(tests).map(text)]);
    const titles = ["", "Cell", "Score", ...Object.keys(results[0]?.tests ?? {})];
    byId("explanation").replaceChildren(...(explained ? explanation(explained, removed) : []));
    byId("positions").replaceChildren(listing(this.#session.state.palette.post, titles, rows, reason && sentence(reason)));
    const tried = `It tried ${figure(candidates ?? 0)} places. Each test has its value, and its score in brackets.`;
    if (rows.length) byId("positions").append(element("p", { className: "note" }, tried));
  }
}
