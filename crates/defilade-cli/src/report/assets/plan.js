// The view from above: it pans and zooms over a picture with one pixel for each cell, and shows one storey of it.
import { element, figure } from "#report/data.js";
import { bandsOf, cellOn, rowOf, storeyOf } from "#report/storeys.js";

const MAX_SCALE = 96;
const KEY_PIXELS = 60;
/** The opacity of storey 0 under another. */
const BENEATH = 0.25;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Plan {
  storey = 0;
  isFitted = true;
  /** The turn of the picture, clockwise from north up. */
  yaw = 0;
  #level;
  /** The picture, and then the copies of half the size that have been needed so far. */
  #pictures = [];
  /** Screen pixels for each cell, and the place on the map at the middle of the canvas. */
  #scale = 1;
  #middle = [0, 0];
  #size = [0, 0];

  constructor(level) {
    this.#level = level;
  }

  show(picture) {
    this.#pictures = [picture];
  }

  resize(size) {
    this.#size = size;
  }

  /** The cell in the middle, and how many cells fit across the shorter side. */
  get outlook() {
    return { cell: cellOn(...this.#middle.map((at) => at - 0.5), this.storey), span: Math.min(...this.#size) / this.#scale };
  }

  fit() {
    this.#moveTo([this.#level.width / 2, this.#level.height / 2], this.#fittingScale());
    this.isFitted = true;
  }

  focus(cell, span) {
    this.storey = storeyOf(cell);
    this.#moveTo([cell[0] + 0.5, cell[1] + 0.5], Math.max(this.#fittingScale(), Math.min(...this.#size) / span));
  }

  reveal(cell) {
    this.storey = storeyOf(cell);
  }

  zoom(factor, point) {
    const scale = Math.min(MAX_SCALE, Math.max(this.#fittingScale() / 2, this.#scale * factor));
    const fixed = this.placeAt(point);
    this.#moveTo(point.map((at, axis) => fixed[axis] - (at - this.#size[axis] / 2) / scale), scale);
  }

  pan(right, down) {
    this.#moveTo([this.#middle[0] + right / this.#scale, this.#middle[1] + down / this.#scale], this.#scale);
  }

  drag(right, down) {
    this.pan(-right, -down);
  }

  /** Whether the key is one that moves it. */
  obey({ key }) {
    if (ARROWS[key]) this.pan(...ARROWS[key].map((step) => step * KEY_PIXELS));
    return key in ARROWS;
  }

  project([x, y]) {
    return [(x - this.#middle[0]) * this.#scale + this.#size[0] / 2, (y - this.#middle[1]) * this.#scale + this.#size[1] / 2];
  }

  depthOf() {
    return 1;
  }

  scaleAt() {
    return this.#scale;
  }

  placeAt(point) {
    return [...point.map((at, axis) => this.#middle[axis] + (at - this.#size[axis] / 2) / this.#scale), 0];
  }

  cellAt(point) {
    const [x, y] = this.placeAt(point).map(Math.floor);
    const cell = cellOn(x, y, this.storey);
    const isInPlan = x >= 0 && y >= 0 && x < this.#level.width && y < this.#level.height;
    return isInPlan && rowOf(this.#level, cell) !== undefined ? cell : null;
  }

  isShown(cell) {
    return storeyOf(cell) === this.storey;
  }

  drape(pen, content, draw, storey = this.storey) {
    for (const { y, count, row } of bandsOf(this.#level).filter((band) => band.storey === storey)) {
      pen.save();
      pen.translate(...this.project([0, y - row]));
      pen.scale(this.#scale, this.#scale);
      // Every band but the first has a blank row at each end.
      const margin = storey ? 1 : 0;
      pen.beginPath();
      pen.rect(0, row + margin, this.#level.width, count - 2 * margin);
      pen.clip();
      draw(pen);
      pen.restore();
    }
  }

  draw(pen, drawMarks) {
    if (this.#pictures.length) this.#drawPicture(pen);
    drawMarks();
    this.#drawScaleBar(pen);
  }

  /** Shrinking a large picture for each frame is slow, so it is halved once and kept. */
  #drawPicture(pen) {
    const width = this.#level.width * this.#scale;
    const halvings = Math.max(0, Math.floor(Math.log2(this.#pictures[0].width / (width * devicePixelRatio))));
    while (this.#pictures.length <= halvings) {
      const last = this.#pictures.at(-1);
      const half = element("canvas", { width: Math.ceil(last.width / 2), height: Math.ceil(last.height / 2) });
      half.getContext("2d").drawImage(last, 0, 0, half.width, half.height);
      this.#pictures.push(half);
    }
    pen.imageSmoothingEnabled = this.#scale * devicePixelRatio < 2;
    const last = bandsOf(this.#level).at(-1);
    const picture = this.#pictures[halvings];
    const draw = () => pen.drawImage(picture, 0, 0, this.#level.width, last.row + last.count);
    // Where a storey has no floor its pixels are clear, and storey 0 shows what it is over.
    pen.globalAlpha = BENEATH;
    if (this.storey > 0) this.drape(pen, picture, draw, 0);
    pen.globalAlpha = 1;
    this.drape(pen, picture, draw);
  }

  #drawScaleBar(pen) {
    const pixelsPerMetre = this.#scale / this.#level.cellSize;
    const power = 10 ** Math.floor(Math.log10(140 / pixelsPerMetre));
    const metres = [5, 2, 1].map((digit) => digit * power).find((length) => length * pixelsPerMetre <= 140) ?? power;
    const length = metres * pixelsPerMetre;
    const bottom = this.#size[1] - 12;
    pen.fillStyle = "#15171ccc";
    pen.fillRect(12, bottom - 30, length + 16, 30);
    pen.fillStyle = "white";
    pen.fillRect(20, bottom - 9, length, 3);
    pen.font = "12px system-ui, sans-serif";
    pen.fillText(`${figure(metres)} m`, 20, bottom - 14);
  }

  #fittingScale() {
    const scale = 0.96 * Math.min(this.#size[0] / this.#level.width, this.#size[1] / this.#level.height);
    return Math.min(MAX_SCALE, scale) || 1;
  }

  #moveTo(middle, scale) {
    const sides = [this.#level.width, this.#level.height];
    this.#middle = middle.map((place, axis) => Math.min(sides[axis], Math.max(0, place)));
    this.#scale = Math.min(MAX_SCALE, scale);
    this.isFitted = false;
  }
}
