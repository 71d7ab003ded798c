// A canvas that pans and zooms over a picture with one pixel for each cell, and shows one storey of it.
import { byId, element, figure } from "#report/data.js";
import { bandsOf, cellOn, rowOf, storeyCount, storeyOf } from "#report/storeys.js";

const MAX_SCALE = 96;
/** A pointer that moves fewer pixels than this has clicked, not dragged. */
const CLICK_SLACK = 4;
/** The opacity of what is on another storey. */
const ELSEWHERE = 0.25;

export class MapView {
  /** Called with a point of the canvas, or with nothing when the pointer leaves. */
  onHover = () => {};
  onClick = () => {};
  /** May take a drag over from panning, by returning its `move(point)` and perhaps an `end()`. */
  onPress = () => null;
  #canvas;
  #level;
  #marks;
  /** The picture, and then the copies of half the size that have been needed so far. */
  #pictures = [];
  /** Screen pixels for each cell, and the place on the map at the middle of the canvas. */
  #scale = 1;
  #middle = [0, 0];
  /** The canvas in screen pixels. */
  #size = [0, 0];
  #fitted = true;
  #nextDraw = null;
  #storey = 0;

  constructor(canvas, level, marks) {
    [this.#canvas, this.#level, this.#marks] = [canvas, level, marks];
    new ResizeObserver(() => {
      this.#size = [canvas.clientWidth, canvas.clientHeight];
      if (this.#fitted) this.fit();
      this.redraw();
    }).observe(canvas);
    this.#listenToPointer();
    this.#listenToKeys();
    byId("zoom-in").onclick = () => this.zoom(1.5);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.5);
    byId("zoom-fit").onclick = () => this.fit();
    byId("storey").onchange = () => this.showStorey(byId("storey").selectedIndex);
  }

  show(picture) {
    this.#pictures = [picture];
    this.showStorey(this.#storey);
  }

  get storey() {
    return this.#storey;
  }

  showStorey(storey) {
    const choice = byId("storey");
    const count = storeyCount(this.#level);
    if (choice.length !== count) choice.replaceChildren(...Array.from({ length: count }, (_, number) => element("option", {}, `Storey ${number}`)));
    choice.hidden = count === 1;
    choice.selectedIndex = this.#storey = Math.max(0, Math.min(count - 1, storey));
    this.redraw();
  }

  isOnStorey(cell) {
    return storeyOf(cell) === this.#storey;
  }

  /** Runs `draw`, faintly unless one of the cells is on the storey that is shown. */
  atStoreyOf(pen, cells, draw) {
    pen.save();
    if (!cells.some((cell) => this.isOnStorey(cell))) pen.globalAlpha = ELSEWHERE;
    draw();
    pen.restore();
  }

  fit() {
    this.#moveTo([this.#level.width / 2, this.#level.height / 2], this.#fittingScale());
    this.#fitted = true;
  }

  /** Brings a cell to the middle, near enough to see `span` cells around it. */
  focus([x, y, storey = 0], span) {
    this.showStorey(storey);
    this.#moveTo([x + 0.5, y + 0.5], Math.max(this.#fittingScale(), Math.min(...this.#size) / span));
  }

  /** Zooms while the given point of the screen stays where it is. */
  zoom(factor, point = this.#size.map((side) => side / 2)) {
    const scale = Math.min(MAX_SCALE, Math.max(this.#fittingScale() / 2, this.#scale * factor));
    const fixed = this.placeAt(point);
    this.#moveTo(fixed.map((place, axis) => place - (point[axis] - this.#size[axis] / 2) / scale), scale);
  }

  centreOf([x, y]) {
    return this.#pointAt(x + 0.5, y + 0.5);
  }

  /** The place on the map, in cells, at a point of the screen. */
  placeAt(point) {
    return point.map((at, axis) => this.#middle[axis] + (at - this.#size[axis] / 2) / this.#scale);
  }

  /** Screen pixels for each cell. */
  get scale() {
    return this.#scale;
  }

  /** Runs `draw` with the pen's units as the columns and rows of a layer, for each band of a storey. */
  inCells(pen, draw, storey = this.#storey) {
    for (const { y, count, row } of bandsOf(this.#level).filter((band) => band.storey === storey)) {
      pen.save();
      pen.translate(...this.#pointAt(0, y - row));
      pen.scale(this.#scale, this.#scale);
      // Every band but the first has a blank row at each end.
      const margin = storey ? 1 : 0;
      pen.beginPath();
      pen.rect(0, row + margin, this.#level.width, count - 2 * margin);
      pen.clip();
      draw();
      pen.restore();
    }
  }

  /** Pans as little as keeps a cell well inside the canvas. */
  follow(cell) {
    this.showStorey(storeyOf(cell));
    const beyond = this.centreOf(cell).map((at, axis) => at - Math.min(0.8 * this.#size[axis], Math.max(0.2 * this.#size[axis], at)));
    if (!this.#fitted && beyond.some(Boolean)) this.#pan(...beyond);
  }

  /** The cell at a point of the screen, or null outside the map. */
  cellAt(point) {
    const [x, y] = this.placeAt(point).map(Math.floor);
    const cell = cellOn(x, y, this.#storey);
    const isInPlan = x >= 0 && y >= 0 && x < this.#level.width && y < this.#level.height;
    return isInPlan && rowOf(this.#level, cell) !== undefined ? cell : null;
  }

  shows(x, y) {
    const margin = 30;
    return x > -margin && y > -margin && x < this.#size[0] + margin && y < this.#size[1] + margin;
  }

  /** Resolves once the canvas is drawn. */
  redraw() {
    this.#nextDraw ??= new Promise((done) => requestAnimationFrame(() => {
      this.#nextDraw = null;
      done();
      this.#draw();
    }));
    return this.#nextDraw;
  }

  #draw() {
    const canvas = this.#canvas;
    const [width, height] = this.#size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    if (this.#pictures.length) this.#drawPicture(pen);
    this.#marks.draw(pen, this);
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
    const draw = () => pen.drawImage(this.#pictures[halvings], 0, 0, this.#level.width, last.row + last.count);
    // Where a storey has no floor its pixels are clear, and storey 0 shows what it is over.
    if (this.#storey > 0) this.atStoreyOf(pen, [], () => this.inCells(pen, draw, 0));
    this.inCells(pen, draw);
  }

  #drawScaleBar(pen) {
    const pixelsPerMetre = this.#scale / this.#level.cellSize;
    const power = 10 ** Math.floor(Math.log10(140 / pixelsPerMetre));
    const metres = [5, 2, 1].map((digit) => digit * power).find((length) => length * pixelsPerMetre <= 140) ?? power;
    const [length, bottom] = [metres * pixelsPerMetre, this.#size[1] - 12];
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
    this.#fitted = false;
    this.redraw();
  }

  #pan(right, down) {
    this.#moveTo([this.#middle[0] + right / this.#scale, this.#middle[1] + down / this.#scale], this.#scale);
  }

  #pointAt(x, y) {
    return [
      (x - this.#middle[0]) * this.#scale + this.#size[0] / 2,
      (y - this.#middle[1]) * this.#scale + this.#size[1] / 2,
    ];
  }

  #listenToPointer() {
    const canvas = this.#canvas;
    const pointOf = (event) => [event.offsetX, event.offsetY];
    let drag = null;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      const taken = event.button === 0 && !event.shiftKey && this.onPress(pointOf(event));
      drag = { point: pointOf(event), travelled: event.button === 0 ? 0 : Infinity, taken };
    });
    canvas.addEventListener("pointermove", (event) => {
      const point = pointOf(event);
      if (drag?.taken) return drag.taken.move(point);
      if (drag) {
        const [right, down] = drag.point.map((before, axis) => before - point[axis]);
        drag = { point, travelled: drag.travelled + Math.hypot(right, down) };
        this.#pan(right, down);
      }
      this.onHover(point);
    });
    const release = () => {
      drag?.taken?.end?.();
      drag = null;
    };
    canvas.addEventListener("pointerup", (event) => {
      if (!drag?.taken && drag?.travelled < CLICK_SLACK) this.onClick(pointOf(event));
      release();
    });
    canvas.addEventListener("pointercancel", release);
    canvas.addEventListener("pointerleave", () => this.onHover());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.zoom(Math.exp(-pixels / 500), pointOf(event));
    }, { passive: false });
  }

  #listenToKeys() {
    const actions = {
      ArrowLeft: () => this.#pan(-60, 0),
      ArrowRight: () => this.#pan(60, 0),
      ArrowUp: () => this.#pan(0, -60),
      ArrowDown: () => this.#pan(0, 60),
      "+": () => this.zoom(1.5),
      "=": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
      0: () => this.fit(),
      PageUp: () => this.showStorey(this.#storey + 1),
      PageDown: () => this.showStorey(this.#storey - 1),
    };
    this.#canvas.addEventListener("keydown", (event) => {
      if (!actions[event.key] || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[event.key]();
    });
  }
}
