// The layers that take a choice: cover in a direction, and the view and peek of an observer.
import { COVER_NAMES, DIRECTIONS, GROUND, coverTowards, css, element, figure } from "#report/data.js";
import { swatch } from "#report/key.js";
import { blend, kindSwatches, pixel, shaded } from "#report/layers.js";
import { ONE_STEP_OUT, SEEN, Sight } from "#report/sight.js";
import { cellInRow, cellOn, rowOf, storeyCount, storeyOf } from "#report/storeys.js";

/** The page tests a line for each cell, so on a large level a view starts out with this range. */
const QUICK_RANGE_CELLS = 300;
const QUICK_LEVEL_CELLS = 600 * 600;

/** The observer of the view and peek layers, and the form that describes it. */
export class Observer {
  onChange = () => {};
  active = false;
  cell = null;
  /** What it sees of each cell, or null if it cannot look. */
  states = null;
  #level;
  #form;
  #sight;
  #isStale = true;

  constructor(level, form) {
    [this.#level, this.#form, this.#sight] = [level, form, new Sight(level)];
    const { width, height, cellSize, options } = level;
    const mostSeen = level.exposureCounts.indexOf(level.mostExposure);
    const [x, y, storey = 0] = level.startPoints[0] ?? cellInRow(level, mostSeen % width, Math.floor(mostSeen / width));
    const cells = width * height > QUICK_LEVEL_CELLS ? QUICK_RANGE_CELLS : Math.ceil(Math.hypot(width, height));
    const range = options.range ?? Number((cells * cellSize).toPrecision(6));
    const values = { x, y, storey, range, eye: options.eye_height, target: options.target_height };
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    [form.elements.x.max, form.elements.y.max] = [width - 1, height - 1];
    form.elements.storey.max = storeyCount(level) - 1;
    form.elements.storey.parentElement.hidden = storeyCount(level) === 1;
    form.onsubmit = (event) => event.preventDefault();
    form.onchange = () => this.#change();
  }

  setActive(active) {
    this.active = active;
    this.#form.hidden = !active;
    if (active && this.#isStale) this.#form.elements["seen-count"].value = this.#look();
  }

  /** For the camera that stands at its eyes. */
  get eyes() {
    const [x, y, storey, height] = ["x", "y", "storey", "eye"].map((name) => this.#form.elements[name].valueAsNumber || 0);
    return { cell: cellOn(x, y, storey), height, facing: 0 };
  }

  moveTo(cell) {
    if (!cell) return;
    [this.#form.elements.x.value, this.#form.elements.y.value] = cell;
    this.#form.elements.storey.value = storeyOf(cell);
    this.#change();
  }

  #change() {
    this.#isStale = true;
    this.onChange();
  }

  /** Works out the view, and returns a sentence about it. */
  #look() {
    [this.#isStale, this.states, this.cell] = [false, null, null];
    const wrong = this.#form.querySelector("input:invalid");
    if (wrong) return `${wrong.parentElement.textContent.trim()}: ${wrong.validationMessage}`;
    const [x, y, storey, range, eye, target] = ["x", "y", "storey", "range", "eye", "target"].map((name) => this.#form.elements[name].valueAsNumber);
    this.cell = cellOn(x, y, storey);
    const index = rowOf(this.#level, this.cell) * this.#level.width + x;
    if (storey > 0 && !this.#sight.isWalkable(index)) return "This storey has no floor there. Click a free cell.";
    if (this.#sight.isWall(index, Math.round(1000 * eye))) return "The observer is inside a wall. Click a free cell.";
    const cells = (range / this.#level.cellSize) * (1 + 2e-7);
    this.states = this.#sight.view(this.cell, cells, Math.round(1000 * eye), Math.round(1000 * target));
    return `It sees ${figure(this.states.reduce((count, state) => count + (state === SEEN), 0))} cells.`;
  }
}

export function makeSightLayers(level, observer, directionChoice) {
  const { palette, kinds, cover } = level;
  const kindPixels = palette.kinds.map(([, colour]) => pixel(colour));
  const [hidden, seen, peek] = [palette.hidden, palette.seen, palette.peek].map(pixel);
  const coverPixels = [0, ...palette.cover.map(pixel)];
  const flat = (i, colour) => {
    if (kinds[i] === GROUND) return colour || hidden;
    return colour ? blend(colour, kindPixels[kinds[i]], 0.5) : kindPixels[kinds[i]];
  };
  const overTerrain = (i, colour) => shaded(level, i, flat(i, colour));
  directionChoice.append(...["any direction", ...DIRECTIONS].map((name) => element("option", {}, name)));
  const coverOf = (ring) => {
    if (ring === 0) return 0;
    if (directionChoice.selectedIndex > 0) return coverTowards(ring, directionChoice.selectedIndex - 1);
    return ring & 0xaaaa ? 2 : 1;
  };
  const viewLayer = (name, about, colours, more) => ({
    name,
    about: `${about} Click the map to move the observer.`,
    takesObserver: true,
    colour: (i) => overTerrain(i, colours[observer.states?.[i]]),
    legend: () => [swatch(css(palette.seen), "seen"), ...more(), swatch(css(palette.hidden), "hidden"), ...kindSwatches(level, 1)],
  });

  const views = [
    viewLayer("View", "The cells in line of sight. The rest is in defilade.", { [SEEN]: seen }, () => []),
    viewLayer("Peek", "The view, and the hidden cells one step out of it.", { [SEEN]: seen, [ONE_STEP_OUT]: peek }, () => [swatch(css(palette.peek), "one step out")]),
  ];

  return [
    {
      name: "Cover",
      about: "What is beside each cell. Low cover hides a crouching unit, and full cover a standing one.",
      takesDirection: true,
      colour: (i) => overTerrain(i, coverPixels[coverOf(cover[i])]),
      legend: () => [palette.hidden, ...palette.cover].map((colour, kind) => swatch(css(colour), COVER_NAMES[kind])).concat(kindSwatches(level, 1)),
    },
    // The page does not know the holes that edits make in triangles.
    ...(level.scenery?.isLeftOut ? [] : views),
  ];
}
