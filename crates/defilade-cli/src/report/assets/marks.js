// What is drawn over a layer: chokes, start points, links, doors, the observer, and the selected choke's posts.
import { css } from "#report/data.js";
import { doorKey, drawDoors, drawLinks, linkKey } from "#report/markup.js";
import { cellBadge, disc, line, polyline, ring } from "#report/pen.js";

/** More circles than this would hide the map, so the quietest in view go without. */
const MAX_CIRCLES = 2000;
const FAINT = 0.3;

export const ambushLabel = (place) => String.fromCharCode(65 + (place % 26));

export class Marks {
  showChokes = true;
  showStarts = true;
  showLinks = true;
  selected = null;
  observer = null;
  finding = null;
  #level;
  #busiestFirst;
  /** The circles now on screen. */
  #circles = [];

  constructor(level) {
    this.#level = level;
    this.setChokes(level.chokes);
  }

  setChokes(chokes) {
    this.#busiestFirst = chokes.toSorted((a, b) => b.traffic - a.traffic || b.width - a.width);
  }

  draw(pen, view) {
    this.#circles = this.showChokes ? this.#placeCircles(view) : [];
    const { palette, startPoints } = this.#level;
    if (this.showLinks) drawLinks(pen, view, this.#level);
    for (const { choke, x, y, radius } of this.#circles) {
      const colour = choke.critical ? palette.critical : palette.choke;
      const opacity = choke.unused ? FAINT : 0.85;
      // Its ends are in the walls, at the height of its own floor.
      const height = view.placeOf(choke.cell)[2];
      line(pen, view, choke.ends.map(([right, down]) => [right + 0.5, down + 0.5, height]), css(colour, opacity), 2);
      disc(pen, x, y, radius, colour, opacity);
    }
    for (const start of this.showStarts ? startPoints : []) {
      view.faintUnlessShown(pen, [start], () => disc(pen, ...view.centreOf(start), 7, palette.start, 1));
    }
    drawDoors(pen, view, this.#level.doors);
    if (this.observer) disc(pen, ...view.centreOf(this.observer), 6, palette.observer, 1);
    if (this.selected) {
      this.#drawWatch(pen, view, this.selected);
      ring(pen, view.centreOf(this.selected.cell), 26);
    }
    if (this.finding) {
      polyline(pen, view, this.finding.line, css(palette.critical), 3);
      ring(pen, view.centreOf(this.finding.cell), 18);
    }
  }

  /** The entries for what is drawn. */
  key() {
    const { palette, startPoints, links, doors } = this.#level;
    const chokes = this.showChokes ? this.#busiestFirst : [];
    const entries = [
      [chokes.length, palette.choke, "choke, larger where busy", "round"],
      [chokes.some((choke) => choke.critical), palette.critical, "critical choke", "round"],
      [chokes.some((choke) => choke.unused), css(palette.choke, FAINT), "unused choke", "round"],
      [this.showStarts && startPoints.length, palette.start, "start point", "round"],
      [this.observer, palette.observer, "observer", "round"],
      [this.selected || this.finding, "white", "selected", "ring"],
      [this.selected, palette.post, "watch post, and its line", "round", "1"],
      [this.selected, palette.ambush, "ambush", "round", "A"],
      [this.finding?.line.length, palette.critical, "the finding's line", "line"],
    ];
    return [...entries.filter(([isDrawn]) => isDrawn).map((entry) => entry.slice(1)), ...(this.showLinks ? linkKey(links) : []), ...doorKey(doors)];
  }

  /** The choke whose circle is on top at a point of the screen. */
  chokeAt(x, y) {
    return this.#circles.findLast((circle) => Math.hypot(circle.x - x, circle.y - y) <= circle.radius + 2)?.choke;
  }

  #drawWatch(pen, view, choke) {
    const { palette } = this.#level;
    for (const post of choke.posts) polyline(pen, view, [post.cell, choke.cell], css(palette.post, 0.7), 1.5);
    const mark = (colour, label) => ({ cell }, place) => cellBadge(pen, view, cell, colour, label(place));
    choke.ambushes.forEach(mark(palette.ambush, ambushLabel));
    choke.posts.forEach(mark(palette.post, (place) => place + 1));
  }

  #placeCircles(view) {
    const circles = [];
    for (const choke of this.#busiestFirst) {
      const [x, y] = view.centreOf(choke.cell);
      if (view.isOnScreen(x, y) && view.isShown(choke.cell) && circles.push({ choke, x, y }) === MAX_CIRCLES) break;
    }
    // Marks shrink as they grow in number.
    const largest = Math.max(5, Math.min(view.is3d ? 12 : 20, 220 / Math.sqrt(circles.length)));
    const busiest = this.#busiestFirst[0]?.traffic || 1;
    for (const circle of circles) circle.radius = largest * (0.25 + 0.75 * Math.sqrt(circle.choke.traffic / busiest));
    return circles;
  }
}
