// The height of each floor of a 3D level, and the surface over them above which the 3D view cuts it away.
import { ASIDE, BUSH, GROUND, NO_FLOOR } from "#report/data.js";
import { bandsOf, cellOn, storeyCount, storeyOf } from "#report/storeys.js";

/** In metres: over a head, and under the lowest ceiling that the usual agent passes. */
const CUT_HEIGHT = 1.9;
/** The cut stays so far under a floor that it takes away. */
const SLAB = 0.45;
/** It stays high for so many cells beside a high floor, so that the wall under that floor is whole. */
const LEDGE = 2;

export class Floors {
  /** For each storey and y, the row in a layer, or -1. */
  rows;
  /** In metres for each cell of a layer, or minus infinity where there is no floor. */
  heights;
  #kinds;
  #bounds;

  /** `ground` is in millimetres. */
  constructor({ width, height, bands, cellSize, ground, kinds }) {
    Object.assign(this, { width, height, cellSize, storeys: storeyCount({ bands }) });
    this.#kinds = kinds;
    this.heights = new Float32Array(kinds.length);
    for (let i = 0; i < kinds.length; i++) this.heights[i] = kinds[i] === NO_FLOOR ? -Infinity : ground[i] / 1000;
    this.rows = new Int32Array(this.storeys * height).fill(-1);
    for (const { storey, y, count, row } of bandsOf({ height, bands })) {
      for (let step = Math.max(0, -y); step < Math.min(count, height - y); step++) this.rows[storey * height + y + step] = row + step;
    }
  }

  /** A cell that is no floor takes the height of the nearest that is, so that a mark at a wall stands at its foot. */
  heightOf(cell) {
    const x = Math.round(cell[0]);
    const y = Math.round(cell[1]);
    const storey = storeyOf(cell);
    const reach = Math.ceil(2 / this.cellSize);
    for (let ring = 0; ring <= reach; ring++) {
      for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]]) {
        const index = this.#index(x + ring * dx, y + ring * dy, storey);
        if (this.#isPlayed(index) || (ring === 0 && this.#kinds[index] === ASIDE)) return this.heights[index];
      }
    }
    return this.groundOf([x, y, storey]) ?? this.bounds.low[2];
  }

  /** The height of a cell's own ground, whether or not it can be walked on. */
  groundOf(cell) {
    const height = this.heights[this.#index(cell[0], cell[1], storeyOf(cell))];
    return Number.isFinite(height) ? height : undefined;
  }

  /** The cell whose floor a place is on or over, or null outside the level. */
  cellUnder([right, down, z]) {
    const x = Math.floor(right);
    const y = Math.floor(down);
    let best = null;
    for (let storey = 0; storey < this.storeys; storey++) {
      const height = this.groundOf([x, y, storey]);
      // A floor over the place counts only if there is none under it.
      const gap = height > z + 0.5 ? 1e6 + height : Math.abs(z - height);
      if (gap < (best?.gap ?? Infinity)) best = { gap, storey };
    }
    return best && cellOn(x, y, best.storey);
  }

  /** The lowest and the highest corner of the box round the play area, as places. */
  get bounds() {
    if (this.#bounds) return this.#bounds;
    const low = [Infinity, Infinity, Infinity];
    const high = [-Infinity, -Infinity, -Infinity];
    const widen = (axis, at) => {
      if (at < low[axis]) low[axis] = at;
      if (at > high[axis]) high[axis] = at;
    };
    this.forEach((x, y, z) => {
      widen(0, x);
      widen(1, y);
      widen(2, z);
    });
    this.#bounds = low[0] <= high[0] ? { low, high } : { low: [0, 0, 0], high: [this.width, this.height, 0] };
    return this.#bounds;
  }

  /** Calls `visit` with the x, the y, the height and the storey of each floor of the play area, storey by storey. */
  forEach(visit) {
    for (let storey = 0; storey < this.storeys; storey++) {
      for (let y = 0; y < this.height; y++) {
        const first = this.rows[storey * this.height + y] * this.width;
        for (let x = 0; first >= 0 && x < this.width; x++) {
          if (this.#isPlayed(first + x)) visit(x, y, this.heights[first + x], storey);
        }
      }
    }
  }

  /** At most so many places, spread over the play area. */
  sample(most) {
    let count = 0;
    this.forEach(() => count++);
    const stride = Math.ceil(count / most);
    const places = [];
    this.forEach((x, y, z) => count-- % stride === 0 && places.push([x + 0.5, y + 0.5, z]));
    return places;
  }

  /** For each cell of the plan, the height over which nothing is drawn when the storeys up to this one are. */
  cut(topStorey) {
    const { width } = this;
    const cut = new Float32Array(width * this.height).fill(-Infinity);
    const lids = new Float32Array(cut.length).fill(Infinity);
    this.forEach((x, y, z, storey) => {
      const at = y * width + x;
      if (storey <= topStorey) cut[at] = Math.max(cut[at], z + CUT_HEIGHT);
      else lids[at] = Math.min(lids[at], z - SLAB);
    });
    spreadToNearest(cut, width);
    const raised = greatestNear(greatestNear(cut, width, 1), cut.length, width);
    return raised.map((height, at) => Math.min(height, lids[at] > cut[at] - CUT_HEIGHT ? lids[at] : Infinity));
  }

  #index(x, y, storey) {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    const row = isInside ? this.rows[storey * this.height + y] : -1;
    return row >= 0 ? row * this.width + x : -1;
  }

  #isPlayed(index) {
    return this.#kinds[index] === GROUND || this.#kinds[index] === BUSH;
  }
}

/** Gives each cell that has no height that of the nearest one that has. With none at all, nothing is cut. */
function spreadToNearest(heights, width) {
  const queue = new Int32Array(heights.length);
  let count = 0;
  for (let at = 0; at < heights.length; at++) if (heights[at] > -Infinity) queue[count++] = at;
  if (count === 0) heights.fill(Infinity);
  const pass = (from, to) => {
    if (heights[to] !== -Infinity) return;
    heights[to] = heights[from];
    queue[count++] = to;
  };
  for (let next = 0; next < count; next++) {
    const at = queue[next];
    if (at % width > 0) pass(at, at - 1);
    if (at % width < width - 1) pass(at, at + 1);
    if (at >= width) pass(at, at - width);
    if (at + width < heights.length) pass(at, at + width);
  }
}

/** The greatest within `LEDGE` strides, in runs of `length` values. */
function greatestNear(values, length, stride) {
  const result = values.slice();
  for (let first = 0; first < values.length; first += length) {
    for (let gap = stride; gap <= LEDGE * stride; gap += stride) {
      for (let at = first + gap; at < first + length; at++) {
        if (values[at - gap] > result[at]) result[at] = values[at - gap];
        if (values[at] > result[at - gap]) result[at - gap] = values[at];
      }
    }
  }
  return result;
}
