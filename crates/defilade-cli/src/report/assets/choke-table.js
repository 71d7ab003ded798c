// The sortable table of chokes. It shows a page at a time, since a map can have thousands.
import { element, figure, percent } from "#report/data.js";

const PAGE = 200;
/** A figure that is still being computed is null. */
const orPending = (value, text) => (value === null ? "…" : text(value));
const COLUMNS = [
  { title: "#", key: (choke) => choke.id, text: (choke) => element("button", { ariaLabel: `Go to choke ${choke.id}` }, `${choke.id}`) },
  { title: "Cell", key: (choke) => choke.cell[0] * 65536 + choke.cell[1], text: (choke) => choke.cell.join(", ") },
  { title: "Width", key: (choke) => choke.width, text: (choke) => `${figure(choke.width)} m` },
  { title: "Traffic", key: (choke) => choke.traffic, text: (choke) => (choke.unused ? "unused" : orPending(choke.traffic, percent)), falling: true },
  { title: "Regions", key: (choke) => choke.regions[0], text: (choke) => choke.regions.join("–") },
  { title: "Watch", key: (choke) => choke.watched, text: (choke) => orPending(choke.watched, (share) => (share ? `${Math.round(100 * share)}%` : "no")) },
  { title: "Critical", key: (choke) => Number(choke.critical), text: (choke) => (choke.critical ? "yes" : ""), falling: true },
];

export class ChokeTable {
  onPick = () => {};
  #table;
  #moreButton;
  #chokes = [];
  #column = null;
  #falling = false;
  #shown = PAGE;
  #selected = null;

  constructor(table, moreButton) {
    this.#table = table;
    this.#moreButton = moreButton;
    table.tHead.rows[0].append(...COLUMNS.map((column) =>
      element("th", { scope: "col" }, element("button", { onclick: () => this.#sortBy(column) }, column.title))));
    moreButton.onclick = () => {
      this.#shown += PAGE;
      this.#fill();
    };
    this.#sortBy(COLUMNS.find((column) => column.title === "Traffic"));
  }

  setChokes(chokes) {
    this.#chokes = [...chokes];
    this.#table.hidden = chokes.length === 0;
    this.#sort();
  }

  select(choke) {
    const hasFocus = this.#table.tBodies[0].contains(document.activeElement);
    this.#selected = choke?.id;
    this.#fill();
    const row = this.#table.querySelector(".selected");
    row?.scrollIntoView({ block: "nearest" });
    if (hasFocus) row?.querySelector("button").focus();
  }

  #sortBy(column) {
    this.#falling = column === this.#column ? !this.#falling : Boolean(column.falling);
    this.#column = column;
    this.#sort();
  }

  #sort() {
    const column = this.#column;
    this.#chokes.sort((a, b) => (this.#falling ? -1 : 1) * (column.key(a) - column.key(b)) || a.id - b.id);
    [...this.#table.tHead.rows[0].cells].forEach((heading, place) => {
      heading.ariaSort = COLUMNS[place] !== column ? null : this.#falling ? "descending" : "ascending";
    });
    this.#fill();
  }

  #fill() {
    const listed = this.#chokes.filter((choke, place) => place < this.#shown || choke.id === this.#selected);
    this.#table.tBodies[0].replaceChildren(...listed.map((choke) => {
      const cells = COLUMNS.map((column) => element("td", {}, column.text(choke)));
      const row = element("tr", { onclick: () => this.onPick(choke) }, ...cells);
      row.classList.toggle("unused", choke.unused);
      row.classList.toggle("selected", choke.id === this.#selected);
      return row;
    }));
    const left = this.#chokes.length - listed.length;
    this.#moreButton.hidden = left === 0;
    this.#moreButton.textContent = `Show more (${figure(left)} left)`;
  }
}
