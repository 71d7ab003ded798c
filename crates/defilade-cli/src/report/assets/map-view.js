// The map, through either of two lenses: the plan, or the 3D view. Marks and tools draw through this, and so serve both.
//
// A point is pixels of the canvas. A place is [x, y, z]: cells of the plan, and metres up.
import { byId, element } from "#report/data.js";
import { showKey } from "#report/key.js";
import { ZOOM_STEP, addShortcut, listenToKeys, listenToPointer } from "#report/map-input.js";
import { stroke } from "#report/pen.js";
import { Plan } from "#report/plan.js";
import { storeyCount } from "#report/storeys.js";

/** The opacity of what is on another storey, or behind something. */
const ELSEWHERE = 0.3;
const HINTS = {
  plan: "Drag or arrows: pan · wheel: zoom",
  orbit: "Drag or Shift+arrows: orbit · right drag or arrows: pan · wheel: zoom",
  fly: "Drag or arrows: look · W A S D: move · Q E: down and up",
  eyes: "Drag or arrows: look round from the observer's eyes",
};

export class MapView {
  /** Called with a point, or with nothing when the pointer leaves. */
  onHover = () => {};
  onClick = () => {};
  /** May take a drag over from the camera, by returning its `move(point)` and perhaps an `end()`. */
  onPress = () => null;
  /** Gives the observer's `cell`, the `height` of its eyes and its `facing`. */
  eyes = () => null;
  /** Whether the keyboard is in use, so that the middle is marked. */
  isAiming = false;
  /** The 3D view, once a level that has one has been given. */
  space = null;
  #canvas;
  #level;
  #marks;
  #plan;
  #lens;
  #picture = null;
  #size = [0, 0];
  #nextDraw = null;

  /** `marks` has `draw(pen, view)`, and perhaps `key(view)`. */
  constructor(canvas, level, marks) {
    // For scripts that drive the page, as the tests do.
    this.#canvas = Object.assign(canvas, { view: this });
    this.#level = level;
    this.#marks = marks;
    this.#lens = this.#plan = new Plan(level);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    listenToPointer(canvas, this);
    listenToKeys(canvas, this);
    byId("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    byId("zoom-fit").onclick = () => this.fit();
    byId("storey").onchange = () => this.showStorey(byId("storey").selectedIndex);
  }

  /** Adds the 3D view, and turns to it if the browser can draw it. */
  addSpace(space) {
    this.space = space;
    space.eyes = () => this.eyes();
    space.onStale = () => this.redraw();
    if (this.#picture) space.show(this.#picture);
    byId("switch-view").hidden = false;
    byId("switch-view").onclick = () => this.#turnTo(this.is3d ? this.#plan : space);
    byId("camera").onchange = () => this.move(() => space.setMode(byId("camera").value));
    byId("camera").onkeydown = (event) => event.code.startsWith("Key") && this.move(() => space.obey(event)) && this.#canvas.focus();
    byId("cut").onchange = () => this.move(() => (space.isCut = byId("cut").checked));
    addShortcut("v", byId("switch-view"));
    addShortcut("c", byId("cut"));
    this.#resize();
    if (!space.problem) this.#turnTo(space);
  }

  get is3d() {
    return this.#lens !== this.#plan;
  }

  get storey() {
    return this.#lens.storey;
  }

  /** How far the picture is turned from the plan's, in radians clockwise. */
  get yaw() {
    return this.#lens.yaw;
  }

  get middle() {
    return this.#size.map((side) => side / 2);
  }

  /** Takes a canvas with one pixel for each cell of a layer. */
  show(picture) {
    this.#picture = picture;
    this.#plan.show(picture);
    this.space?.show(picture);
    this.showStorey(this.storey);
  }

  showStorey(storey) {
    this.move((lens) => (lens.storey = Math.max(0, Math.min(storeyCount(this.#level) - 1, storey))));
  }

  /** Makes a change to the lens, and gives what that returns. */
  move(change) {
    const result = change(this.#lens);
    this.#showControls();
    this.redraw();
    return result;
  }

  fit() {
    this.move((lens) => lens.fit());
  }

  /** Brings a cell to the middle, near enough to see `span` cells around it. */
  focus(cell, span) {
    this.move((lens) => lens.focus(cell, span));
  }

  /** Zooms while the given point stays where it is. */
  zoom(factor, point = this.middle) {
    this.move((lens) => lens.zoom(factor, point));
  }

  /** Pans as little as keeps a cell well inside the canvas. */
  follow(cell) {
    this.move((lens) => {
      lens.reveal(cell);
      const beyond = this.centreOf(cell).map((at, axis) => at - Math.min(0.8 * this.#size[axis], Math.max(0.2 * this.#size[axis], at)));
      if (!lens.isFitted && beyond.some(Boolean)) lens.pan(...beyond);
    });
  }

  /** The middle of a cell, on its floor. */
  placeOf(cell) {
    return [cell[0] + 0.5, cell[1] + 0.5, this.space?.floors.heightOf(cell) ?? 0];
  }

  project(place) {
    return this.#lens.project(place);
  }

  /** It is over 0 in front of the camera. */
  depthOf(place) {
    return this.#lens.depthOf(place);
  }

  /** Behind the camera it is not a number, with which nothing is drawn. */
  centreOf(cell) {
    const place = this.placeOf(cell);
    return this.depthOf(place) > 0 ? this.project(place) : [NaN, NaN];
  }

  /** Pixels for each cell, at a place or else in the middle. */
  scaleAt(place) {
    return this.#lens.scaleAt(place);
  }

  /** The place that is under a point. Given a height, it is at that height. */
  placeAt(point, height) {
    return this.#lens.placeAt(point, height);
  }

  /** The cell under a point, or null. */
  cellAt(point) {
    return this.#lens.cellAt(point);
  }

  /** Whether a cell is on the plan's storey, or in 3D has nothing in front of it. */
  isShown(cell) {
    return this.#lens.isShown(cell);
  }

  isOnScreen(x, y) {
    const margin = 30;
    return x > -margin && y > -margin && x < this.#size[0] + margin && y < this.#size[1] + margin;
  }

  faintUnlessShown(pen, cells, draw) {
    pen.save();
    if (!cells.some((cell) => this.isShown(cell))) pen.globalAlpha = ELSEWHERE;
    draw();
    pen.restore();
  }

  /** Lays a drawing on the floors. `draw` gets a pen whose units are a layer's columns and rows. It is redrawn when `content` is another. */
  drape(pen, content, draw) {
    this.#lens.drape(pen, content, draw);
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

  #resize() {
    this.#size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    for (const lens of [this.#plan, this.space].filter(Boolean)) {
      lens.resize(this.#size);
      if (lens.isFitted) lens.fit();
    }
    this.move(() => {});
  }

  /** The place in the middle stays there. */
  #turnTo(lens) {
    const { cell, span } = this.#lens.outlook;
    if (this.#lens.isFitted) lens.fit();
    else lens.focus(cell, span);
    this.#lens = lens;
    this.onHover();
    this.move(() => {});
  }

  #showControls() {
    const { is3d, space } = this;
    const names = Array.from({ length: storeyCount(this.#level) }, (_, storey) => `${is3d ? "Up to storey" : "Storey"} ${storey}`);
    const choice = byId("storey");
    if (choice.textContent !== names.join("")) choice.replaceChildren(...names.map((name) => element("option", {}, name)));
    choice.hidden = names.length === 1;
    choice.selectedIndex = this.storey;
    choice.disabled = is3d && !space.isCut;
    byId("space").hidden = byId("space-controls").hidden = !is3d;
    byId("switch-view").textContent = is3d ? "Plan" : "3D";
    byId("switch-view").disabled = !is3d && Boolean(space?.problem);
    byId("camera").value = space?.mode;
    byId("cut").checked = Boolean(space?.isCut);
    const hint = [HINTS[is3d ? space.mode : "plan"], ...(this.isAiming ? ["Enter: click, pick up or put down"] : [])];
    byId("hint").textContent = space?.problem ?? hint.join(" · ");
  }

  #draw() {
    if (this.is3d && this.space.problem) this.#turnTo(this.#plan);
    const canvas = this.#canvas;
    const [width, height] = this.#size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.#lens.draw(pen, () => this.#marks.draw(pen, this));
    if (this.isAiming) this.#drawCrosshair(pen);
    showKey("mark-legend", [...(this.#marks.key?.(this) ?? []), ...this.#ownKey()]);
  }

  #ownKey() {
    if (this.is3d) return [...this.space.key(), ["#eeeeee55", "faint mark: behind something", "round"]];
    return storeyCount(this.#level) > 1 ? [["#eeeeee55", "faint: on another storey"]] : [];
  }

  #drawCrosshair(pen) {
    const [x, y] = this.middle;
    pen.beginPath();
    for (const [right, down] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      pen.moveTo(x + 6 * right, y + 6 * down);
      pen.lineTo(x + 16 * right, y + 16 * down);
    }
    stroke(pen, "black", 4);
    stroke(pen, "white", 2);
  }
}
