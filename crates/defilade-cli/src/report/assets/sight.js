// Views from any cell, by the rule of docs/sight.md: one line test for each cell. A browser test
// holds it to the program's answers. Heights are whole millimetres.
import { BUILDING, BUSH, GROUND } from "#report/data.js";

export const [HIDDEN, ONE_STEP_OUT, SEEN] = [0, 1, 2];

export class Sight {
  #level;

  constructor(level) {
    this.#level = level;
  }

  isWalkable(index) {
    const kind = this.#level.kinds[index];
    return kind === GROUND || kind === BUSH;
  }

  /** Whether eyes at this height are inside a blocker that cannot be walked through. */
  isWall(index, height) {
    return !this.isWalkable(index) && this.#blocker(index) >= height;
  }

  /** For each cell HIDDEN, ONE_STEP_OUT or SEEN. `range` is in cells. */
  view([x, y], range, eyeHeight, targetHeight) {
    const { width, height, options } = this.#level;
    const states = new Uint8Array(width * height);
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
    this.#markSteps(states);
    return states;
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
    const { width, height } = this.#level;
    for (let i = states.indexOf(SEEN); i >= 0; i = states.indexOf(SEEN, i + 1)) {
      if (!this.isWalkable(i)) continue;
      const [x, y] = [i % width, Math.floor(i / width)];
      for (let down = y > 0 ? -width : 0; down <= (y < height - 1 ? width : 0); down += width) {
        for (let across = x > 0 ? -1 : 0; across <= (x < width - 1 ? 1 : 0); across++) {
          const next = i + down + across;
          const isMove = states[next] === HIDDEN && this.isWalkable(next) && this.isWalkable(i + down) && this.isWalkable(i + across);
          if (isMove) states[next] = ONE_STEP_OUT;
        }
      }
    }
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
