// The plain values that go in and come out. Lengths are metres, and angles are degrees.

/** Two numbers along the ground, or all three, in the level's own coordinates. A vector of three.js or Phaser serves too. */
export type PositionLike = ArrayLike<number> | { x: number; y: number; z?: number };
/** Three numbers in a 3D level, and else two. */
export type Position = number[];
export type LinkKind = "other" | "drop" | "jump" | "ladder" | "lift" | "teleport";
export type DoorState = "open" | "shut" | "locked";
export type AgentState = "moving" | "waiting" | "on-link" | "arrived" | "no-way";
export type Role = "walk-on" | "walk-through" | "obstacle";
export type Overlay = "regions" | "chokes" | "cover" | "links";

export interface LevelOptions {
  /** By default 0.2 for meshes, a tile for a tile map's file, and a quarter of one for `fromTiles`. */
  cellSize?: number;
  /** The metres in a unit of a mesh, or in a tile. */
  scale?: number;
  up?: "y" | "z";
  /** Reads an image or an array as heights, with white so many metres high. */
  heightScale?: number;
  /** Default 2. */
  agentHeight?: number;
  /** Default 0.4. */
  step?: number;
  /** Default 45. */
  slope?: number;
  wade?: number;
  waterLevel?: number;
  crouchHeight?: number;
  /** The furthest that agents drop from a ledge, and the widest gap that they jump. The bake finds those links. */
  drop?: number;
  jump?: number;
  /** What none of these reaches is blocked. */
  seeders?: PositionLike[];
  links?: { kind: LinkKind; from: PositionLike; to: PositionLike; isTwoWay?: boolean; tag?: number }[];
  /** Patterns for the names of a file's objects. */
  walkOn?: string[];
  walkThrough?: string[];
  obstacle?: string[];
  seeThrough?: string[];
  /** The layers, classes or values of a tile map that block. */
  collision?: string[];
  /** The level of an LDtk project, or the scene of a glTF file. */
  level?: string;
}

/** Triangles whose fronts are wound counter-clockwise. */
export interface Triangles {
  vertices: ArrayLike<number>;
  /** Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
}

export interface PlacedMesh {
  /** Objects that are given the same one share it. */
  mesh: Triangles;
  name?: string;
  /** 16 numbers, column by column. */
  matrix?: ArrayLike<number>;
  role?: Role;
  blocksSight?: boolean;
  /** Makes it an area of its name, on which a metre costs so much. */
  cost?: number;
}

export interface Scene {
  meshes?: PlacedMesh[];
  /** The ground's vertices, row by row from the origin. */
  heights?: { values: ArrayLike<number>; columns: number; spacing: number };
}

/** A 2D level in pixels: open ground with outlines on it. */
export interface Drawing {
  /** Left, top, right and bottom. */
  bounds: [number, number, number, number];
  /** The pixels in a metre. */
  tileSize: number;
  /** Each has x and y for each corner. Two corners make a thin wall. */
  outlines: { points: ArrayLike<number>; blocksSight?: boolean }[];
}

/** What a unit may use. A cost of Infinity forbids. */
export interface Filter {
  areas?: Record<string, number>;
  links?: Partial<Record<LinkKind, number>>;
  crouch?: boolean;
  opensDoors?: boolean;
  unlocksDoors?: boolean;
  keys?: number[];
}

export interface Unit {
  /** Default 0. */
  radius?: number;
  filter?: Filter;
}

export interface Passage {
  kind: LinkKind | "door" | "area" | "crouch";
  /** A link's tag, or a door's id. */
  number: number;
  /** The place among the path's positions at or after which it begins. */
  leg: number;
  start: Position;
  end: Position;
}

export interface Path {
  length: number;
  /** The start, each corner and the goal. */
  positions: Position[];
  /** The same, one number after another. */
  flat: Float64Array;
  passages: Passage[];
}

export interface Region {
  id: number;
  area: number;
  centre: Position;
}

export interface Choke {
  id: number;
  width: number;
  position: Position;
  regions: [number, number];
  /** Whether there is no other way between its two sides. */
  isCritical: boolean;
}

export interface Door {
  id: number;
  name: string;
  state: DoorState;
  posts: [Position, Position];
}

export interface RayHit {
  distance: number;
  point: Position;
  normal: Position;
}

export interface Heard {
  /** Its place among the listeners. */
  listener: number;
  distance: number;
  /** The last corner on the noise's way. */
  from: Position;
}

export interface AgentOptions {
  /** Default 0.3. */
  radius?: number;
  /** Default 3.5 m/s. */
  speed?: number;
  /** Default 10 m/s². */
  acceleration?: number;
  filter?: Filter;
}

export interface Agent {
  id: number;
  state: AgentState;
  position: Position;
  /** In the level's own units a second. */
  velocity: Position;
  link: { kind: LinkKind; tag: number } | null;
  /** The shut door that it has come to. */
  door: number | null;
  isCrouched: boolean;
}
