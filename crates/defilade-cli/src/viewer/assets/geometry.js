// Keeps the 3D view's triangles, floors and blocks in step with the level.
import { blocksOf, rectangle } from "#report/markup.js";

export class Geometry {
  #session;
  #reading = null;
  #bake = null;
  #walls = [];

  constructor(session) {
    this.#session = session;
    this.refresh = session.job("geometry", () => this.#load(), { label: "the 3D view" });
    session.follow(this.refresh);
  }

  async #load() {
    const session = this.#session;
    const { state, view } = session;
    const { reading, bake } = state;
    if (!state.is3d) return;
    const [{ Space }, model, floors] = await Promise.all([
      import("#report/space.js"),
      reading !== this.#reading && session.ask("model"),
      bake !== this.#bake && session.ask("floors"),
    ]);
    this.#reading = reading;
    this.#bake = bake;
    if (floors) this.#walls = floors.walls;
    if (view.space) {
      if (model.model) view.space.setModel(model.model, numbersOf(model.bytes), state.cellSize);
      if (floors) view.space.setFloors(levelOf(floors));
    } else if (model.model) {
      view.addSpace(new Space(model.model, numbersOf(model.bytes), levelOf(floors)));
    }
    const block = (obstacle) => {
      const foot = view.placeOf(obstacle.cell)[2];
      return { kind: "placed", outline: outlineOf(obstacle, state.cellSize), heights: [foot, foot + obstacle.height] };
    };
    view.space?.setBlocks([...blocksOf(view, { ...state, walls: this.#walls }), ...state.obstacles.map(block)]);
  }
}

/** A copy, since a reply's bytes may begin at any address. */
const numbersOf = (bytes) => new Int32Array(bytes.slice().buffer);

function levelOf(floors) {
  const count = floors.bytes.length / 5;
  return { ...floors, ground: numbersOf(floors.bytes.subarray(0, 4 * count)), kinds: floors.bytes.subarray(4 * count) };
}

/** In cells. */
export function outlineOf({ cell: [x, y], size, angle }, cellSize) {
  return rectangle([x + 0.5, y + 0.5], size.map((metres) => metres / cellSize), (angle * Math.PI) / 180);
}
