// The entry point that reads baked files, and bakes what a game hands it. It lacks the editors' formats.
import { loader } from "./load.js";
import * as glue from "./native/core.js";
import { World as AnyWorld } from "./world.js";

export { Crowd } from "./crowd.js";
export type * from "./types.js";

/** A level, with every question about it. */
export class World extends AnyWorld {
  protected static override load = loader(glue, () => new URL("./native/core_bg.wasm", import.meta.url));
}
