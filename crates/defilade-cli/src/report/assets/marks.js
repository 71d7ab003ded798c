// What is drawn over a layer: chokes, start points, the observer, and the selected choke's posts.
import { css } from "#report/data.js";

/** More circles than this would hide the map, so the quietest in view go without. */
const MAX_CIRCLES = 2000;
export const FAINT = 0.3;

export const ambushLabel = (place) => String.fromCharCode(65 + (place % 26));

export class Marks {
  showChokes = true;
  showStarts = true;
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
    for (const { choke, x, y, radius } of this.#circles) {
      const colour = choke.critical ? palette.critical : palette.choke;
      const opacity = choke.unused ? FAINT : 0.85;
      polyline(pen, view, choke.ends, css(colour, opacity), 2);
      disc(pen, x, y, radius, colour, opacity);
    }
    for (const start of this.showStarts ? startPoints : []) {
      view.atStoreyOf(pen, [start], () => disc(pen, ...view.centreOf(start), 7, palette.start, 1));
    }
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
      if (view.isOnStorey(choke.cell) && view.shows(x, y) && circles.push({ choke, x, y }) === MAX_CIRCLES) break;
    }
    // Marks shrink as they grow in number.
    const largest = Math.max(5, Math.min(20, 220 / Math.sqrt(circles.length)));
    const busiest = this.#busiestFirst[0]?.traffic || 1;
    for (const circle of circles) circle.radius = largest * (0.25 + 0.75 * Math.sqrt(circle.choke.traffic / busiest));
    return circles;
  }
}

export function stroke(pen, style, width) {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}

export function disc(pen, x, y, radius, colour, opacity) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = css(colour, opacity);
  pen.fill();
  stroke(pen, css([255, 255, 255], opacity), 1.5);
}

/** A disc with a letter or a number on it. */
export function badge(pen, point, colour, label) {
  disc(pen, ...point, 8, colour, 1);
  pen.save();
  Object.assign(pen, { font: "bold 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "white" });
  pen.fillText(label, ...point);
  pen.restore();
}

export function cellBadge(pen, view, cell, colour, label) {
  view.atStoreyOf(pen, [cell], () => badge(pen, view.centreOf(cell), colour, label));
}

export function ring(pen, point, radius) {
  pen.beginPath();
  pen.arc(...point, radius, 0, 2 * Math.PI);
  stroke(pen, "black", 5);
  stroke(pen, "white", 2.5);
}

/** Through the centres of some cells. */
export function polyline(pen, view, cells, style, width) {
  pen.beginPath();
  for (const cell of cells) pen.lineTo(...view.centreOf(cell));
  stroke(pen, style, width);
}

/** The borders of tiles of 64 cells. */
export function tileGrid(pen, view, [width, height], style) {
  const corner = (x, y) => view.centreOf([x - 0.5, y - 0.5]);
  pen.beginPath();
  for (let x = 0; x <= width; x += 64) (pen.moveTo(...corner(x, 0)), pen.lineTo(...corner(x, height)));
  for (let y = 0; y <= height; y += 64) (pen.moveTo(...corner(0, y)), pen.lineTo(...corner(width, y)));
  stroke(pen, style, 1);
}
