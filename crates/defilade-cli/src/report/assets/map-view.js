// A canvas that pans and zooms over a picture with one pixel for each cell.
import { byId, figure } from "./data.js";

const MAX_SCALE = 96;
/** A pointer that moves fewer pixels than this has clicked, not dragged. */
const CLICK_SLACK = 4;

export class MapView {
  /** Called with a point of the canvas, or with nothing when the pointer leaves. */
  onHover = () => {};
  onClick = () => {};
  #canvas;
  #level;
  #marks;
  #picture = null;
  /** Screen pixels for each cell, and the place on the map at the middle of the canvas. */
  #scale = 1;
  #middle = [0, 0];
  /** The canvas in screen pixels. */
  #size = [0, 0];
  #fitted = true;
  #drawPending = false;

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
  }

  show(picture) {
    this.#picture = picture;
    this.redraw();
  }

  fit() {
    this.#moveTo([this.#level.width / 2, this.#level.height / 2], this.#fittingScale());
    this.#fitted = true;
  }

  /** Brings a cell to the middle, near enough to see `span` cells around it. */
  focus([x, y], span) {
    this.#moveTo([x + 0.5, y + 0.5], Math.max(this.#fittingScale(), Math.min(...this.#size) / span));
  }

  /** Zooms while the given point of the screen stays where it is. */
  zoom(factor, point = this.#size.map((side) => side / 2)) {
    const scale = Math.min(MAX_SCALE, Math.max(this.#fittingScale() / 2, this.#scale * factor));
    const fixed = this.#placeAt(point);
    this.#moveTo(fixed.map((place, axis) => place - (point[axis] - this.#size[axis] / 2) / scale), scale);
  }

  centreOf([x, y]) {
    return this.#pointAt(x + 0.5, y + 0.5);
  }

  /** The cell at a point of the screen, or null outside the map. */
  cellAt(point) {
    const [x, y] = this.#placeAt(point).map(Math.floor);
    return x >= 0 && y >= 0 && x < this.#level.width && y < this.#level.height ? [x, y] : null;
  }

  shows(x, y) {
    const margin = 30;
    return x > -margin && y > -margin && x < this.#size[0] + margin && y < this.#size[1] + margin;
  }

  redraw() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#draw();
    });
  }

  #draw() {
    const canvas = this.#canvas;
    [canvas.width, canvas.height] = this.#size.map((side) => Math.round(side * devicePixelRatio));
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.imageSmoothingEnabled = this.#scale * devicePixelRatio < 2;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.#picture, ...this.#pointAt(0, 0), this.#level.width * this.#scale, this.#level.height * this.#scale);
    this.#marks.draw(pen, this);
    this.#drawScaleBar(pen);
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

  #placeAt(point) {
    return point.map((at, axis) => this.#middle[axis] + (at - this.#size[axis] / 2) / this.#scale);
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
      drag = { point: pointOf(event), travelled: 0 };
    });
    canvas.addEventListener("pointermove", (event) => {
      const point = pointOf(event);
      if (drag) {
        const [right, down] = drag.point.map((before, axis) => before - point[axis]);
        drag = { point, travelled: drag.travelled + Math.hypot(right, down) };
        this.#pan(right, down);
      }
      this.onHover(point);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (drag?.travelled < CLICK_SLACK) this.onClick(pointOf(event));
      drag = null;
    });
    canvas.addEventListener("pointercancel", () => (drag = null));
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
    };
    this.#canvas.addEventListener("keydown", (event) => {
      if (!actions[event.key] || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[event.key]();
    });
  }
}
