// A level, and every question about it.
import type { Native } from "./load.js";
import type { Level, Source } from "./native/full.js";
import { checkedId, flat, flatList, positionOrNull, rows } from "./numbers.js";
import { addDrawing, addOptions, addScene } from "./sources.js";
import { meshesOf, type ThreeObject } from "./three.js";
import { drawingOfGrid, drawingOfPhaser, type PhaserMap, type TileGrid } from "./tiles.js";
import type { Choke, Door, DoorState, Drawing, Filter, Heard, LevelOptions, Overlay, Passage, Path, Position, PositionLike, RayHit, Region, Scene, Unit } from "./types.js";

const DOOR_STATES: DoorState[] = ["open", "shut", "locked"];
const STANDING = 1.7;

/** The readers name options as the command line does. */
function inOwnTerms(message: string): string {
  const camelCase = (flag: string): string => flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return message.replace(" (with --world)", "").replace(/(?<![^ `])--([a-z][a-z-]*)( [A-Z][A-Z,]*\b)?/g, (_, flag: string) => `the option ${flag === "seeder" ? "seeders" : camelCase(flag)}`);
}

interface Heights {
  /** Both are metres over the floor. Default 1.7. */
  eyeHeight?: number;
  targetHeight?: number;
}

interface Shape {
  angle?: number;
  /** How far up it blocks sight. By default it does at any height. */
  height?: number;
}

/** Each entry point has its own subclass, with its own WebAssembly module. A call that fails throws an `Error` with the cause. */
export class World {
  protected static load: () => Promise<Native>;

  /** The numbers in each position of an answer. */
  readonly dimensions: number;
  /** The choices of reading and baking that a user should hear of. */
  readonly warnings: string[];
  #level: Level | null;
  #hasFilter = false;

  /** @internal */
  constructor(
    /** @internal */ readonly native: Native,
    level: Level,
  ) {
    this.#level = level;
    this.dimensions = level.dimensions();
    this.warnings = level.warnings().map(inOwnTerms);
  }

  /** From a file that refers to no other. Its name tells the format. */
  static fromBytes(bytes: ArrayBuffer | ArrayBufferView, name: string, options: LevelOptions = {}): Promise<World> {
    return this.make(options, (source) => {
      if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) throw new TypeError("give the file's bytes, as an ArrayBuffer or a Uint8Array");
      if (typeof name !== "string") throw new TypeError("give the file's name too, which tells its format");
      return source.read(ArrayBuffer.isView(bytes) ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes), name);
    });
  }

  /** From triangles and heights. */
  static bake(scene: Scene, options: LevelOptions = {}): Promise<World> {
    return this.make(options, (source) => {
      addScene(source, scene);
      return source.bake();
    });
  }

  /** From the meshes in and under an object. Its `userData.defilade` may have `ignore`, `role`, `blocksSight` and `cost`. */
  static async fromThree(root: ThreeObject, options: LevelOptions = {}): Promise<World> {
    if (!root?.updateWorldMatrix) throw new TypeError("give an object of three.js, such as the `scene` of what a loader returns");
    return this.bake({ meshes: meshesOf(root) }, options);
  }

  /** From outlines on open ground. */
  static fromDrawing(drawing: Drawing, options: LevelOptions = {}): Promise<World> {
    return this.make(options, (source) => {
      addDrawing(source, drawing);
      return source.draw(...drawing.bounds, drawing.tileSize);
    }, 2);
  }

  /** From a grid of numbers. A tile is a metre. */
  static async fromTiles(grid: TileGrid, options: LevelOptions = {}): Promise<World> {
    return this.fromDrawing(drawingOfGrid(grid), options);
  }

  /** From the tiles that collide. A tile is a metre, and one with the property `seeThrough` does not block sight. */
  static async fromPhaser(map: PhaserMap, options: LevelOptions = {}): Promise<World> {
    return this.fromDrawing(drawingOfPhaser(map), options);
  }

  private static async make(options: LevelOptions, finish: (source: Source) => Level, dimensions = 3): Promise<World> {
    const native = await this.load();
    const source = new native.Source();
    try {
      addOptions(source, options, dimensions);
      return new this(native, finish(source));
    } catch (error) {
      if (error instanceof Error) error.message = inOwnTerms(error.message);
      throw error;
    } finally {
      source.free();
    }
  }

  /** Gives its memory back now. Otherwise the garbage collector does so in time. */
  free(): void {
    this.#level?.free();
    this.#level = null;
  }

  /** @internal */
  get level(): Level {
    if (!this.#level) throw new Error("this world has been freed");
    return this.#level;
  }

  /** A baked file of the level, without its obstacles. */
  toBytes(): Uint8Array {
    return this.level.to_bytes();
  }

  /** The shortest way in eight directions, or with `smooth` in straight lines at any angle. Null if there is none. */
  path(start: PositionLike, goal: PositionLike, { radius = 0, filter, smooth = false }: Unit & { smooth?: boolean } = {}): Path | null {
    const numbers = this.withFilter(filter).path(flat(start, this.dimensions), flat(goal, this.dimensions), radius, smooth);
    if (!numbers.length) return null;
    const corners = numbers.subarray(2);
    const passages: Passage[] = [];
    for (let place = 0; place < numbers[1]; place++) {
      const [number, leg, ...ends] = this.level.passage(place);
      const kind = this.level.passage_kind(place) as Passage["kind"];
      passages.push({ kind, number, leg, start: ends.slice(0, this.dimensions), end: ends.slice(this.dimensions) });
    }
    return { length: numbers[0], positions: rows(corners, this.dimensions), flat: corners, passages };
  }

  /** Speeds up the paths of one unit, until an edit changes where it fits. */
  buildIndex({ radius = 0, filter }: Unit = {}): void {
    this.withFilter(filter).build_index(radius);
  }

  /** Makes the smooth paths of one unit quick, and the shortest. Build it with the doors open: it outlasts edits that only block. */
  buildCornerIndex({ radius = 0, filter }: Unit = {}): void {
    this.withFilter(filter).build_corner_index(radius);
  }

  /** Where a unit can stand that is meant by any point, such as a click or an object's middle: below it, or else the nearest. */
  snap(point: PositionLike, { radius = 0, filter }: Unit = {}): Position | null {
    return positionOrNull(this.withFilter(filter).snap(flat(point, this.dimensions), radius));
  }

  /** The nearest position where a unit fits, without crossing a wall. */
  nearest(position: PositionLike, { radius = 0, filter }: Unit = {}): Position | null {
    return positionOrNull(this.withFilter(filter).nearest(flat(position, this.dimensions), radius));
  }

  /** A position within a walk. The same seed gives the same one. */
  randomReachable(from: PositionLike, seed: number, { radius = 0, range = Infinity, filter }: Unit & { range?: number } = {}): Position | null {
    return positionOrNull(this.withFilter(filter).random_reachable(flat(from, this.dimensions), radius, range, seed));
  }

  /** The best position within a walk, by default of 20 m, that hides a crouching unit from all the threats. */
  takeCover(from: PositionLike, threats: PositionLike[], { radius = 0, range = 20, filter }: Unit & { range?: number } = {}): Position | null {
    return positionOrNull(this.withFilter(filter).take_cover(flat(from, this.dimensions), ...flatList(threats, this.dimensions), radius, range));
  }

  /** Whether a unit that stands at one position sees one that stands at the other. */
  sees(observer: PositionLike, target: PositionLike, { eyeHeight = STANDING, targetHeight = STANDING }: Heights = {}): boolean {
    return this.level.sees(flat(observer, this.dimensions), eyeHeight, flat(target, this.dimensions), targetHeight);
  }

  /** The same for many at once: an observer's numbers and then a target's, again and again. It gives 1 or 0 for each pair. */
  seesEach(pairs: ArrayLike<number>, { eyeHeight = STANDING, targetHeight = STANDING }: Heights = {}): Uint8Array {
    if (pairs.length % (2 * this.dimensions)) throw new RangeError(`each pair has ${2 * this.dimensions} numbers`);
    return this.level.sees_each(new Float64Array(pairs), eyeHeight, targetHeight);
  }

  /** The first thing that blocks sight between two exact points. In a 2D level, the second of their three numbers is the height. */
  cast(from: PositionLike, to: PositionLike): RayHit | null {
    const [distance, ...rest] = this.level.cast(flat(from), flat(to));
    return rest.length ? { distance, point: rest.slice(0, 3), normal: rest.slice(3) } : null;
  }

  /** The listeners that a noise reaches within so many metres. */
  hear(source: PositionLike, range: number, listeners: PositionLike[]): Heard[] {
    const heard = this.level.hear(flat(source, this.dimensions), range, ...flatList(listeners, this.dimensions));
    return rows(heard, 2 + this.dimensions).map(([listener, distance, ...from]) => ({ listener, distance, from }));
  }

  /** The open spaces. Their ids last through edits. */
  regions(): Region[] {
    return rows(this.level.regions(), 2 + this.dimensions).map(([id, area, ...centre]) => ({ id, area, centre }));
  }

  /** The narrow places between them. */
  chokes(): Choke[] {
    const toChoke = ([id, width, near, far, isCritical, ...position]: number[]): Choke => ({ id, width, position, regions: [near, far], isCritical: isCritical === 1 });
    return rows(this.level.chokes(), 5 + this.dimensions).map(toChoke);
  }

  /** The id of the region at a position. */
  regionAt(position: PositionLike): number | null {
    return this.level.region_at(flat(position, this.dimensions)) ?? null;
  }

  /** The two ends of each line that shows something, as `THREE.LineSegments` takes them. */
  lines(overlay: Overlay): Float32Array {
    return this.level.lines(overlay);
  }

  /** Adds an upright box, and returns its handle. Its size is metres along the ground, or has all three axes. */
  addObstacle(centre: PositionLike, size: PositionLike, shape: Shape = {}): number {
    const sides = [...flat(size)];
    const [height] = sides.length === 3 ? sides.splice(this.level.has_z_up() ? 2 : 1, 1) : [undefined];
    if (sides.length !== 2) throw new TypeError("a size is two or three numbers");
    return this.addOutline(centre, sides, { height, ...shape });
  }

  /** The same for a cylinder. */
  addDisc(centre: PositionLike, radius: number, shape: Shape = {}): number {
    return this.addOutline(centre, [radius], shape);
  }

  /** The same for any outline, whose corners are metres from the centre. */
  addPolygon(centre: PositionLike, corners: [number, number][], shape: Shape = {}): number {
    if (corners.length < 2) throw new RangeError("an outline needs two corners or more");
    return this.addOutline(centre, corners.flat(), shape);
  }

  /** Without an angle, it keeps its own. */
  moveObstacle(handle: number, centre: PositionLike, angle?: number): void {
    this.level.move_obstacle(checkedId(handle), flat(centre, this.dimensions), angle);
  }

  removeObstacle(handle: number): void {
    this.level.remove_obstacle(checkedId(handle));
  }

  /** Those of the level's file, and then those that were added. */
  doors(): Door[] {
    const names = this.level.door_names();
    const width = this.dimensions;
    const toDoor = ([state, ...posts]: number[], id: number): Door => ({ id, name: names[id], state: DOOR_STATES[state], posts: [posts.slice(0, width), posts.slice(width)] });
    return rows(this.level.doors(), 1 + 2 * width).map(toDoor);
  }

  /** Hangs an open door between two posts, and returns its id. */
  addDoor(post: PositionLike, otherPost: PositionLike): number {
    return this.level.add_door(flat(post, this.dimensions), flat(otherPost, this.dimensions));
  }

  setDoor(door: number, state: DoorState): void {
    this.level.set_door(checkedId(door), state);
  }

  /** @internal The level, with this filter for its next question. */
  withFilter(filter: Filter | undefined): Level {
    if (filter || this.#hasFilter) {
      const { areas = {}, links = {}, crouch = false, opensDoors = false, unlocksDoors = false, keys = [] } = filter ?? {};
      this.#hasFilter = Boolean(filter);
      this.level.start_filter(crouch, opensDoors, unlocksDoors, new Uint32Array(keys));
      for (const [name, cost] of Object.entries(areas)) this.level.set_area_cost(name, cost);
      for (const [kind, factor] of Object.entries(links)) this.level.set_link_cost(kind, factor);
    }
    return this.level;
  }

  private addOutline(centre: PositionLike, outline: number[], { angle = 0, height = Infinity }: Shape): number {
    return this.level.add_obstacle(flat(centre, this.dimensions), new Float64Array(outline), angle, height);
  }
}
