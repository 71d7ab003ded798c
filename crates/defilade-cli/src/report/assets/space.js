// The 3D view: a lens for `map-view.js`, as the plan is. Marks are drawn flat over its picture, so it also tells what hides them.
import { byId } from "#report/data.js";
import { Camera } from "#report/camera.js";
import { Floors } from "#report/floors.js";
import { KINDS, Model, kindNumber } from "#report/model.js";
import { Painter } from "#report/painter.js";
import { between } from "#report/pen.js";
import { storeyOf } from "#report/storeys.js";
import { Ray } from "#report/vendor/three.js";

const RADIANS_A_PIXEL = 0.006;
const KEY_PIXELS = 30;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Right, up and ahead. */
const FLIGHT = { KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyQ: [0, -1, 0], KeyE: [0, 1, 0], KeyS: [0, 0, -1], KeyW: [0, 0, 1] };
const FIELDS = { orbit: 40, fly: 60, eyes: 70 };
/** A level opens cut away if more than this share of its floors has something overhead. */
const ROOFED_SHARE = 0.1;
/** A mark is tried so many metres over its floor, for so many milliseconds of a frame. The rest wait for the next. */
const MARK_HEIGHT = 0.3;
const MARK_MS = 8;

export class Space {
  model;
  floors;
  mode = "orbit";
  isFitted = true;
  /** The highest storey that the cut leaves. */
  storey = 0;
  eyes = () => null;
  onStale = () => {};
  #isCut = false;
  #camera = new Camera();
  #painter = new Painter(byId("space"), () => this.onStale());
  #cut = null;
  #kinds = { model: [], blocks: [] };
  #drapes = [];
  /** For each cell that has had a mark: whether that was shown, and in what state of the view. */
  #sightings = new Map();
  #changes = 0;
  #spareMs = 0;
  #stance = "";
  /** Where the camera goes back to. */
  #beforeEyes = null;

  constructor(facts, numbers, level) {
    this.setModel(facts, numbers, level.cellSize);
    this.setFloors(level);
    this.floors.forEach((x, y, z, storey) => (this.storey = storey));
    this.#isCut = this.#isRoofed();
  }

  get problem() {
    return this.#painter.problem;
  }

  get yaw() {
    return this.#camera.yaw;
  }

  /** An observer sees the roof. */
  get isCut() {
    return this.#isCut && this.mode !== "eyes";
  }

  set isCut(isCut) {
    this.#isCut = isCut;
  }

  setModel(facts, numbers, cellSize) {
    this.model = new Model(facts, numbers, cellSize);
    this.#kinds.model = facts.objects.map(({ kind }) => kind);
    this.#painter.setModel(this.model);
    this.#changes++;
  }

  setFloors(level) {
    this.floors = new Floors(level);
    this.#camera.reach = Math.hypot(level.width, level.height) * level.cellSize + 100;
    this.#painter.setFloors(this.floors);
    this.#cut = null;
    this.#changes++;
  }

  /** Each has a `kind`, an `outline` of four corners in cells, clockwise, and the `heights` of its foot and its top. */
  setBlocks(blocks) {
    const placed = ({ kind, outline, heights }) => ({ kind, corners: heights.flatMap((z) => outline.map(([x, y]) => this.model.toVector([x, y, z]))) });
    this.#kinds.blocks = blocks.map(({ kind }) => kind);
    this.#painter.setBlocks(blocks.map(placed));
  }

  show(picture) {
    this.#painter.setLayer(picture);
  }

  key() {
    const kinds = new Set([...this.#kinds.model, ...this.#kinds.blocks]);
    return Object.keys(KINDS).filter((kind) => kinds.has(kind)).map((kind) => KINDS[kind]);
  }

  resize(size) {
    this.#camera.size = size.map((side) => side || 1);
    this.#camera.update();
  }

  setMode(mode) {
    const camera = this.#camera;
    const { target, distance, yaw, pitch } = camera;
    if (this.mode === "eyes") Object.assign(camera, this.#beforeEyes);
    else if (mode === "eyes") this.#beforeEyes = { target: target.clone(), distance, yaw, pitch };
    this.mode = mode;
    this.#stance = "";
    this.isFitted = false;
    camera.field = FIELDS[mode];
    camera.update();
    camera.aimAt(mode === "eyes" ? 5 : (this.#hitAt(this.#middle)?.distance ?? camera.distance));
    this.#followEyes();
  }

  get outlook() {
    const place = this.placeAt(this.#middle);
    const cell = this.cellAt(this.#middle) ?? [place[0] - 0.5, place[1] - 0.5];
    return { cell, span: Math.min(...this.#camera.size) / this.scaleAt(place) };
  }

  fit() {
    const { low, high } = this.floors.bounds;
    const samples = this.floors.sample(2000);
    const points = samples.length ? samples : [low, high];
    this.setMode("orbit");
    this.#camera.frame(this.model.toVector(between(low, high, 0.5)), points.map((place) => this.model.toVector(place)));
    this.isFitted = true;
  }

  focus(cell, span) {
    const camera = this.#camera;
    this.setMode("orbit");
    camera.target.copy(this.#vectorOf(cell));
    camera.distance = Math.min(camera.reach, (span * this.floors.cellSize * camera.focalLength) / Math.min(...camera.size));
    camera.pitch = Math.min(camera.pitch, -0.5);
    camera.update();
    this.reveal(cell);
    // It looks down more steeply until nothing is in front.
    const isHidden = () => this.#hitAt(this.#middle)?.distance < camera.distance - MARK_HEIGHT;
    for (let rise = 0; rise < 6 && isHidden(); rise++) camera.orbit(0, -0.2);
  }

  /** Cuts away what is over a cell, and no more than that. */
  reveal(cell) {
    const place = [cell[0] + 0.5, cell[1] + 0.5, this.floors.heightOf(cell) + MARK_HEIGHT];
    const isCovered = () => this.model.hitsOver(place).some((hit) => this.#isDrawn(hit) && hit.object.kind !== "seeThrough");
    this.storey = Math.max(this.storey, storeyOf(cell));
    if (this.mode !== "eyes" && isCovered()) this.#isCut = true;
    if (this.mode !== "eyes" && isCovered()) this.storey = storeyOf(cell);
  }

  zoom(factor, point) {
    if (this.mode === "orbit") this.#moved().approach(this.model.toVector(this.placeAt(point)), factor);
    if (this.mode === "fly") this.#moved().fly(0, 0, 5 * this.#stride * Math.log(factor));
  }

  pan(right, down) {
    if (this.mode !== "eyes") this.#moved().pan(right, down);
  }

  drag(right, down, isPlain) {
    if (!isPlain) this.pan(-right, -down);
    else this.#moved()[this.mode === "orbit" ? "orbit" : "turn"](right * RADIANS_A_PIXEL, -down * RADIANS_A_PIXEL);
  }

  /** Whether the key is one that moves it. */
  obey({ key, code, shiftKey }) {
    const arrow = ARROWS[key]?.map((step) => step * KEY_PIXELS);
    const flight = this.mode === "fly" && FLIGHT[code];
    if (arrow && this.mode === "orbit" && !shiftKey) this.pan(...arrow);
    else if (arrow) this.drag(...arrow, true);
    else if (flight) this.#moved().fly(...flight.map((step) => step * this.#stride));
    return Boolean(arrow || flight);
  }

  project(place) {
    return this.#camera.project(this.model.toVector(place));
  }

  depthOf(place) {
    return this.#camera.depthOf(this.model.toVector(place)) - this.#camera.lens.near;
  }

  scaleAt(place) {
    const depth = place ? Math.max(0.1, this.depthOf(place)) : this.#camera.distance;
    return (this.#camera.focalLength * this.floors.cellSize) / depth;
  }

  /** Where the pointer is over nothing, the place is as high as the camera's target. */
  placeAt(point, height) {
    const hit = height === undefined && this.#hitAt(point);
    if (hit) return this.model.toPlace(hit.point);
    const { origin, direction } = this.#camera.rayThrough(point);
    const distance = ((height ?? this.#camera.target.y) - origin.y) / direction.y;
    return this.model.toPlace(origin.addScaledVector(direction, distance > 0 ? Math.min(distance, 8 * this.#camera.reach) : this.#camera.distance));
  }

  cellAt(point) {
    const hit = this.#hitAt(point);
    // A wall's face may lie on the border of its cell.
    return hit ? this.floors.cellUnder(this.model.toPlace(this.#camera.rayThrough(point).at(hit.distance + 0.002, hit.point))) : null;
  }

  objectAt(point) {
    return this.#hitAt(point)?.object;
  }

  isShown(cell) {
    const name = cell.join();
    const state = `${this.#camera.revision} ${this.isCut} ${this.storey} ${this.#changes}`;
    const last = this.#sightings.get(name);
    if (last?.state === state) return last.isShown;
    if (this.#spareMs < 0) {
      this.onStale();
      return last?.isShown ?? true;
    }
    const start = performance.now();
    const isShown = this.#isInView(cell);
    this.#sightings.set(name, { state, isShown });
    this.#spareMs -= performance.now() - start;
    return isShown;
  }

  drape(pen, content, draw) {
    this.#drapes.push({ content, draw });
  }

  draw(pen, drawMarks) {
    this.#followEyes();
    this.#cutHeights();
    this.#drapes = [];
    this.#spareMs = MARK_MS;
    if (this.#sightings.size > 200_000) this.#sightings.clear();
    drawMarks();
    this.#painter.setDrapes(this.#drapes);
    this.#painter.draw(this.#camera, this.isCut);
  }

  get #middle() {
    return this.#camera.size.map((side) => side / 2);
  }

  /** The metres of one step of flight. */
  get #stride() {
    return Math.max(0.3, this.#camera.distance / 40);
  }

  #moved() {
    this.isFitted = false;
    return this.#camera;
  }

  #vectorOf(cell, lift = 0) {
    return this.model.toVector([cell[0] + 0.5, cell[1] + 0.5, this.floors.heightOf(cell) + lift]);
  }

  /** The user may look round, until the observer moves or turns. */
  #followEyes() {
    const eyes = this.mode === "eyes" && this.eyes();
    const stance = JSON.stringify(eyes);
    if (!eyes || stance === this.#stance) return;
    this.#stance = stance;
    Object.assign(this.#camera, { yaw: ((eyes.facing + 90) * Math.PI) / 180, pitch: -0.1 });
    this.#camera.update();
    this.#camera.standAt(this.#vectorOf(eyes.cell, eyes.height));
  }

  #cutHeights() {
    if (this.#cut?.storey !== this.storey) {
      this.#cut = { storey: this.storey, heights: this.floors.cut(this.storey) };
      this.#painter.setCut(this.#cut.heights, this.floors.width);
    }
    return this.#cut.heights;
  }

  #isUnderCut(vector) {
    const { width, height } = this.floors;
    const [x, y, z] = this.model.toPlace(vector);
    const inside = (at, count) => Math.max(0, Math.min(count - 1, Math.floor(at)));
    return !this.isCut || z <= this.#cutHeights()[inside(y, height) * width + inside(x, width)];
  }

  #isDrawn({ point, object }) {
    return kindNumber(object.kind) >= kindNumber("ground") || this.#isUnderCut(point);
  }

  /** The pointer goes through what can be seen through, but for its floors. */
  #hitAt(point) {
    const isFloor = (hit) => {
      const place = this.model.toPlace(hit.point);
      const cell = this.floors.cellUnder(place);
      return cell && Math.abs(this.floors.heightOf(cell) - place[2]) < 0.5;
    };
    const hits = this.model.hits(this.#camera.rayThrough(point)).filter((hit) => this.#isDrawn(hit));
    return hits.find((hit) => hit.object.kind !== "seeThrough" || isFloor(hit)) ?? hits[0];
  }

  #isInView(cell) {
    const mark = this.#vectorOf(cell, MARK_HEIGHT);
    const { eye } = this.#camera;
    const hides = (hit) => hit.object.kind !== "seeThrough" && this.#isDrawn(hit);
    const ray = new Ray(eye, mark.clone().sub(eye).normalize());
    return this.#isUnderCut(mark) && !this.model.hits(ray, eye.distanceTo(mark) - MARK_HEIGHT).some(hides);
  }

  #isRoofed() {
    const samples = this.floors.sample(200).map(([x, y, z]) => [x, y, z + 1]);
    const roofed = samples.filter((place) => this.model.hitsOver(place).some((hit) => hit.object.blocksWalking || hit.object.kind === "solid"));
    return roofed.length > ROOFED_SHARE * samples.length;
  }
}
