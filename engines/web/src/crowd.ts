// Agents that walk a world.
import type { Agents } from "./native/full.js";
import { checkedId, flat, flatList } from "./numbers.js";
import type { Agent, AgentOptions, AgentState, LinkKind, PositionLike } from "./types.js";
import type { World } from "./world.js";

const STATES: AgentState[] = ["moving", "waiting", "on-link", "arrived", "no-way"];
const LINK_KINDS: LinkKind[] = ["other", "drop", "jump", "ladder", "lift", "teleport"];

/** Agents that walk to their goals, keep off the walls and each other, and take turns at doors. */
export class Crowd {
  #kept: Agents | null;

  constructor(readonly world: World) {
    if (!world?.native) throw new TypeError("a crowd needs a world; await the call that makes one");
    this.#kept = new world.native.Agents();
  }

  /** Gives its memory back now. Otherwise the garbage collector does so in time. */
  free(): void {
    this.#kept?.free();
    this.#kept = null;
  }

  get #agents(): Agents {
    if (!this.#kept) throw new Error("this crowd has been freed");
    return this.#kept;
  }

  /** Adds an agent, which stands until it has a goal, and returns its id. */
  add(position: PositionLike, { radius, speed, acceleration, filter }: AgentOptions = {}): number {
    const id = this.#agents.add(this.world.level, flat(position, this.world.dimensions), radius, speed, acceleration);
    try {
      if (filter) this.setOptions(id, { filter });
    } catch (error) {
      this.remove(id);
      throw error;
    }
    return id;
  }

  remove(agent: number): void {
    this.#agents.remove(checkedId(agent));
  }

  /** Changes those that are given. */
  setOptions(agent: number, { radius, speed, acceleration, filter }: AgentOptions): void {
    this.#agents.set_options(checkedId(agent), radius, speed, acceleration);
    if (filter) this.#agents.set_filter(this.world.withFilter(filter), checkedId(agent));
  }

  /** For a target that moves, call it in every frame. */
  goTo(agent: number, goal: PositionLike): void {
    this.#agents.go_to(this.world.level, checkedId(agent), flat(goal, this.world.dimensions));
  }

  /** Keeps an agent beside another. */
  follow(agent: number, target: number): void {
    this.#agents.follow(this.world.level, checkedId(agent), checkedId(target));
  }

  stop(agent: number): void {
    this.#agents.stop(this.world.level, checkedId(agent));
  }

  /** Goals for many agents, who share one search for them. It returns the flow's id. */
  addFlow(goals: PositionLike[]): number {
    return this.#agents.add_flow(this.world.level, ...flatList(goals, this.world.dimensions));
  }

  setFlow(flow: number, goals: PositionLike[]): void {
    this.#agents.set_flow(this.world.level, checkedId(flow), ...flatList(goals, this.world.dimensions));
  }

  /** Sends an agent to the nearest goal of a flow. */
  joinFlow(agent: number, flow: number): void {
    this.#agents.join_flow(this.world.level, checkedId(agent), checkedId(flow));
  }

  removeFlow(flow: number): void {
    this.#agents.remove_flow(checkedId(flow));
  }

  /** Puts an agent where the game has moved it. It keeps its velocity and its goal. */
  setPosition(agent: number, position: PositionLike): void {
    this.#agents.set_position(this.world.level, checkedId(agent), flat(position, this.world.dimensions));
  }

  /** Moves every agent on by so many seconds, from 0 to 10. */
  step(seconds: number): void {
    this.#agents.step(this.world.level, seconds);
  }

  /** Opens each door that an agent asks for, and returns how many. */
  openDoors(): number {
    return this.#agents.open_doors(this.world.level);
  }

  agent(id: number): Agent {
    const [state, kind, tag, door, isCrouched, ...motion] = this.#agents.agent(this.world.level, checkedId(id));
    return {
      id,
      state: STATES[state],
      position: motion.slice(0, this.world.dimensions),
      velocity: motion.slice(this.world.dimensions),
      link: kind < 0 ? null : { kind: LINK_KINDS[kind], tag },
      door: door < 0 ? null : door,
      isCrouched: isCrouched === 1,
    };
  }

  /** In the order that the agents were added. */
  ids(): Uint32Array {
    return this.#agents.ids(this.world.level);
  }

  /** In the same order, one number after another. */
  positions(): Float32Array {
    return this.#agents.positions(this.world.level);
  }

  velocities(): Float32Array {
    return this.#agents.velocities(this.world.level);
  }
}
