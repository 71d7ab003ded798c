// The entry point that reads every format.
import { loader } from "./load.js";
import * as glue from "./native/full.js";
import { World as AnyWorld } from "./world.js";

export { Crowd } from "./crowd.js";
export type * from "./types.js";

/** A level, with every question about it. */
export class World extends AnyWorld {
  protected static override load = loader(glue, () => new URL("./native/full_bg.wasm", import.meta.url));
}
