/* tslint:disable */
/* eslint-disable */

export class Agents {
    free(): void;
    [Symbol.dispose](): void;
    add(level: Level, at: Float64Array | number[], radius?: number | null, speed?: number | null, acceleration?: number | null): number;
    add_flow(level: Level, goals: Float64Array | number[], width: number): number;
    /**
     * Its state's and its link's places among their kinds, the link's tag, the door that it asks for, whether it
     * crouches, its position and its velocity. What it lacks is -1.
     */
    agent(level: Level, agent: number): Float64Array;
    follow(level: Level, agent: number, target: number): void;
    go_to(level: Level, agent: number, goal: Float64Array | number[]): void;
    ids(level: Level): Uint32Array;
    join_flow(level: Level, agent: number, flow: number): void;
    constructor();
    open_doors(level: Level): number;
    positions(level: Level): Float32Array;
    remove(agent: number): void;
    remove_flow(flow: number): void;
    /**
     * Gives it the level's current filter.
     */
    set_filter(level: Level, agent: number): void;
    set_flow(level: Level, flow: number, goals: Float64Array | number[], width: number): void;
    set_options(agent: number, radius?: number | null, speed?: number | null, acceleration?: number | null): void;
    set_position(level: Level, agent: number, at: Float64Array | number[]): void;
    step(level: Level, seconds: number): void;
    stop(level: Level, agent: number): void;
    velocities(level: Level): Float32Array;
}

export class Level {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    add_door(post: Float64Array | number[], other_post: Float64Array | number[]): number;
    /**
     * The outline is a radius, two sides, or corners.
     */
    add_obstacle(centre: Float64Array | number[], outline: Float64Array | number[], angle: number, height: number): number;
    build_corner_index(radius: number): void;
    build_index(radius: number): void;
    /**
     * The distance, the point and the normal.
     */
    cast(from: Float64Array | number[], to: Float64Array | number[]): Float64Array;
    /**
     * For each: its id, width, two regions, whether it is critical, and its position.
     */
    chokes(): Float64Array;
    /**
     * The numbers in each position of an answer.
     */
    dimensions(): number;
    door_names(): string[];
    /**
     * For each: its state's place among the three, and its posts.
     */
    doors(): Float64Array;
    /**
     * Whether z is up.
     */
    has_z_up(): boolean;
    /**
     * For each who hears it: its place, the distance, and where it comes from.
     */
    hear(source: Float64Array | number[], range: number, listeners: Float64Array | number[], width: number): Float64Array;
    lines(overlay: string): Float32Array;
    move_obstacle(id: number, centre: Float64Array | number[], angle?: number | null): void;
    nearest(at: Float64Array | number[], radius: number): Float64Array;
    /**
     * Its tag or id, its leg, its start and its end.
     */
    passage(place: number): Float64Array;
    /**
     * What one passage of the last path is, such as `door` or `ladder`.
     */
    passage_kind(place: number): string | undefined;
    /**
     * The length, the number of passages, and the positions.
     */
    path(start: Float64Array | number[], goal: Float64Array | number[], radius: number, is_smooth: boolean): Float64Array;
    random_reachable(from: Float64Array | number[], radius: number, range: number, seed: number): Float64Array;
    region_at(at: Float64Array | number[]): number | undefined;
    /**
     * For each: its id, area and centre.
     */
    regions(): Float64Array;
    remove_obstacle(id: number): void;
    sees(observer: Float64Array | number[], eye_height: number, target: Float64Array | number[], target_height: number): boolean;
    /**
     * 1 or 0 for each observer and target that follow each other.
     */
    sees_each(pairs: Float64Array | number[], eye_height: number, target_height: number): Uint8Array;
    set_area_cost(name: string, cost: number): void;
    set_door(door: number, state: string): void;
    set_link_cost(kind: string, factor: number): void;
    snap(at: Float64Array | number[], radius: number): Float64Array;
    start_filter(crouches: boolean, opens_doors: boolean, unlocks_doors: boolean, keys: Uint32Array | number[]): void;
    take_cover(from: Float64Array | number[], threats: Float64Array | number[], width: number, radius: number, range: number): Float64Array;
    to_bytes(): Uint8Array;
    warnings(): string[];
}

/**
 * Options, and the meshes or outlines to bake with them.
 */
export class Source {
    free(): void;
    [Symbol.dispose](): void;
    add_link(kind: string, from: Float64Array | number[], to: Float64Array | number[], is_two_way: boolean | null | undefined, tag: number): void;
    /**
     * Returns its number, for any number of objects.
     */
    add_mesh(vertices: Float32Array | number[], indices: Uint32Array | number[]): number;
    add_object(name: string, mesh: number, matrix: Float64Array | number[], role: string, blocks_sight?: boolean | null, cost?: number | null): void;
    add_outline(points: Float64Array | number[], blocks_sight: boolean): void;
    add_seeder(at: Float64Array | number[]): void;
    /**
     * Sets an option that is a word, or adds to one that is a list of them.
     */
    add_word(name: string, word: string): void;
    bake(): Level;
    draw(left: number, top: number, right: number, bottom: number, tile: number): Level;
    constructor();
    read(bytes: Uint8Array | number[], name: string): Level;
    set_heights(heights: Float32Array | number[], columns: number, spacing: number): void;
    set_number(name: string, value: number): void;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_agents_free: (a: number, b: number) => void;
    readonly __wbg_level_free: (a: number, b: number) => void;
    readonly __wbg_source_free: (a: number, b: number) => void;
    readonly agents_add: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly agents_add_flow: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly agents_agent: (a: number, b: number, c: number, d: number) => void;
    readonly agents_follow: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly agents_go_to: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly agents_ids: (a: number, b: number, c: number) => void;
    readonly agents_join_flow: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly agents_new: () => number;
    readonly agents_open_doors: (a: number, b: number, c: number) => void;
    readonly agents_positions: (a: number, b: number, c: number) => void;
    readonly agents_remove: (a: number, b: number, c: number) => void;
    readonly agents_remove_flow: (a: number, b: number, c: number) => void;
    readonly agents_set_filter: (a: number, b: number, c: number, d: number) => void;
    readonly agents_set_flow: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly agents_set_options: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly agents_set_position: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly agents_step: (a: number, b: number, c: number, d: number) => void;
    readonly agents_stop: (a: number, b: number, c: number, d: number) => void;
    readonly agents_velocities: (a: number, b: number, c: number) => void;
    readonly level_add_door: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly level_add_obstacle: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly level_build_corner_index: (a: number, b: number, c: number) => void;
    readonly level_build_index: (a: number, b: number, c: number) => void;
    readonly level_cast: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly level_chokes: (a: number, b: number) => void;
    readonly level_dimensions: (a: number) => number;
    readonly level_door_names: (a: number, b: number) => void;
    readonly level_doors: (a: number, b: number) => void;
    readonly level_has_z_up: (a: number) => number;
    readonly level_hear: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly level_lines: (a: number, b: number, c: number, d: number) => void;
    readonly level_move_obstacle: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly level_nearest: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly level_passage: (a: number, b: number, c: number) => void;
    readonly level_passage_kind: (a: number, b: number, c: number) => void;
    readonly level_path: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly level_random_reachable: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly level_region_at: (a: number, b: number, c: number, d: number) => void;
    readonly level_regions: (a: number, b: number) => void;
    readonly level_remove_obstacle: (a: number, b: number, c: number) => void;
    readonly level_sees: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly level_sees_each: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly level_set_area_cost: (a: number, b: number, c: number, d: number) => void;
    readonly level_set_door: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly level_set_link_cost: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly level_snap: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly level_start_filter: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly level_take_cover: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => void;
    readonly level_to_bytes: (a: number, b: number) => void;
    readonly level_warnings: (a: number, b: number) => void;
    readonly source_add_link: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number) => void;
    readonly source_add_mesh: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly source_add_object: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number) => void;
    readonly source_add_outline: (a: number, b: number, c: number, d: number) => void;
    readonly source_add_seeder: (a: number, b: number, c: number, d: number) => void;
    readonly source_add_word: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly source_bake: (a: number, b: number) => void;
    readonly source_draw: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly source_new: () => number;
    readonly source_read: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly source_set_heights: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly source_set_number: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_add_to_stack_pointer: (a: number) => number;
    readonly __wbindgen_export: (a: number, b: number) => number;
    readonly __wbindgen_export2: (a: number, b: number, c: number) => void;
    readonly __wbindgen_export3: (a: number) => void;
    readonly __wbindgen_export4: (a: number, b: number) => void;
    readonly __wbindgen_export5: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
