// Views from any cell, by the rule of docs/sight.md: one line test for each cell. A browser test
// holds it to the program's answers. Heights are whole millimetres.
import { ASIDE, BUILDING, BUSH, GROUND } from "#report/data.js";
import { bandsOf, cellInRow, rowOf } from "#report/storeys.js";
import { PARTS, seenAmong } from "#report/triangles.js";

export const [HIDDEN, ONE_STEP_OUT, SEEN] = [0, 1, 2];

export class Sight {
  #level;
  /** For four times a cell's index plus a side, the cell across a seam. Sides run clockwise from east. */
  #seams = new Map();

  constructor(level) {
    this.#level = level;
    const seams = level.scenery?.seams ?? [];
    const cellAt = (index) => cellInRow(level, index % level.width, Math.floor(index / level.width));
    for (let end = 0; end < seams.length; end++) {
      const [[x, y], [nextX, nextY]] = [cellAt(seams[end]), cellAt(seams[end ^ 1])];
      this.#seams.set(4 * seams[end] + (nextY === y ? 1 - (nextX - x) : 2 - (nextY - y)), seams[end ^ 1]);
    }
  }

  isWalkable(index) {
    const kind = this.#level.kinds[index];
    return kind === GROUND || kind === BUSH || kind === ASIDE;
  }

  /** Whether eyes at this height are inside a blocker that cannot be walked through. */
  isWall(index, height) {
    return !this.isWalkable(index) && this.#blocker(index) >= height;
  }

  /** For each cell HIDDEN, ONE_STEP_OUT or SEEN. `range` is in cells. */
  view(cell, range, eyeHeight, targetHeight) {
    const states = new Uint8Array(this.#level.kinds.length);
    if (this.#level.scenery) this.#lookAmongTriangles(states, cell, range, eyeHeight, targetHeight);
    else this.#lookOverCells(states, cell, range, eyeHeight, targetHeight);
    this.#markSteps(states);
    return states;
  }

  #lookAmongTriangles(states, cell, range, eyeHeight, targetHeight) {
    const { width, scenery } = this.#level;
    const from = rowOf(this.#level, cell) * width + cell[0];
    const eye = [PARTS * (cell[0] + 0.5), PARTS * (cell[1] + 0.5), this.#ground(from) + eyeHeight];
    const targets = [];
    for (const band of bandsOf(this.#level)) {
      for (let place = 0; place < band.count * width; place++) {
        const to = band.row * width + place;
        const [dx, dy] = [(place % width) - cell[0], band.y + Math.floor(place / width) - cell[1]];
        const isTarget = band.storey > 0 ? this.isWalkable(to) : !this.isWall(to, targetHeight);
        if (isTarget && dx * dx + dy * dy <= range * range) targets.push([PARTS * dx, PARTS * dy, this.#ground(to) + targetHeight - eye[2], to]);
      }
    }
    for (const [, , , to] of seenAmong(scenery, eye, targets)) states[to] = SEEN;
    states[from] = SEEN;
  }

  #lookOverCells(states, [x, y], range, eyeHeight, targetHeight) {
    const { width, height, options } = this.#level;
    const from = y * width + x;
    const eye = this.#ground(from) + eyeHeight;
    const hasCliffs = options.cliff_height !== null;
    const ceiling = hasCliffs ? this.#ground(from) + Math.round(1000 * options.cliff_height) : Infinity;
    const blocksBelowCliffs = (i) => this.#ground(i) >= ceiling || (this.#blocker(i) > 0 && this.#top(i) >= eye);
    // The line is lowest in a cell where it enters if it rises, and where it leaves if it falls.
    const blocksLine = (i, entered, left, whole, rise) => (this.#top(i) - eye) * whole >= rise * (rise > 0 ? entered : left);
    const blocks = hasCliffs ? blocksBelowCliffs : blocksLine;
    const reach = Math.floor(range);
    for (let dy = Math.max(-reach, -y); dy <= Math.min(reach, height - 1 - y); dy++) {
      for (let dx = Math.max(-reach, -x); dx <= Math.min(reach, width - 1 - x); dx++) {
        const to = from + dy * width + dx;
        const isWall = hasCliffs ? !this.isWalkable(to) && blocksBelowCliffs(to) : this.isWall(to, targetHeight);
        if (dx * dx + dy * dy > range * range || isWall || this.#ground(to) >= ceiling) continue;
        if (this.#isOpen(from, dx, dy, this.#ground(to) + targetHeight - eye, blocks)) states[to] = SEEN;
      }
    }
  }

  #isOpen(from, dx, dy, rise, blocks) {
    const { width, options } = this.#level;
    const [across, down, to] = [Math.sign(dx), Math.sign(dy) * width, from + dy * width + dx];
    const [xGap, yGap] = [2 * Math.abs(dy || 1), 2 * Math.abs(dx || 1)];
    const whole = (xGap * yGap) / 2;
    const blockersNeeded = options.corners === "loose" ? 2 : 1;
    let nextX = dx ? xGap / 2 : Infinity;
    let nextY = dy ? yGap / 2 : Infinity;
    for (let at = from; at !== to;) {
      const entered = Math.min(nextX, nextY);
      if (nextX === nextY) {
        const beside = blocks(at + across, entered, entered, whole, rise) + blocks(at + down, entered, entered, whole, rise);
        if (beside >= blockersNeeded) return false;
      }
      if (nextX === entered) (at += across), (nextX += xGap);
      if (nextY === entered) (at += down), (nextY += yGap);
      if (at !== to && blocks(at, entered, Math.min(nextX, nextY), whole, rise)) return false;
    }
    return true;
  }

  #markSteps(states) {
    const mark = (next) => {
      if (states[next] === HIDDEN) states[next] = ONE_STEP_OUT;
    };
    for (let i = states.indexOf(SEEN); i >= 0; i = states.indexOf(SEEN, i + 1)) {
      for (let side = 0; side < 4 && this.isWalkable(i); side++) {
        const turned = (side + 1) % 4;
        const corner = this.#step(this.#step(i, side), turned);
        mark(this.#step(i, side));
        if (corner === this.#step(this.#step(i, turned), side)) mark(corner);
      }
    }
  }

  /** The walkable cell on one side of another, or -1. */
  #step(index, side) {
    const { width } = this.#level;
    const isAtEdge = index % width === [width - 1, -1, 0, -1][side];
    const next = this.#seams.get(4 * index + side) ?? index + [1, width, -1, -width][side];
    return index >= 0 && !isAtEdge && this.isWalkable(next) ? next : -1;
  }

  #ground(index) {
    return this.#level.hasHeights ? this.#level.ground[index] : 0;
  }

  #blocker(index) {
    const { hasHeights, blockers, kinds, options } = this.#level;
    if (options.ignore_bushes && this.isWalkable(index)) return 0;
    if (hasHeights) return blockers[index];
    return kinds[index] === BUILDING || kinds[index] === BUSH ? Infinity : 0;
  }

  #top(index) {
    return this.#ground(index) + this.#blocker(index);
  }
}
