// Starts a WebAssembly module once, in a browser or in Node.js.
import type * as native from "./native/full.js";

export type Native = typeof native;

interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource };
}

/** `locate` is called only when the module is needed. */
export function loader(glue: Native, locate: () => URL): () => Promise<Native> {
  let started: Promise<Native> | undefined;
  const start = async (): Promise<Native> => {
    const file = locate();
    // Asked for in this way, Node's module is nothing that a bundler would look for.
    const node = (globalThis as { process?: NodeProcess }).process;
    const isOnDisk = file.protocol === "file:" && node;
    await glue.default({ module_or_path: isOnDisk ? node.getBuiltinModule("node:fs").readFileSync(file) : file });
    return glue;
  };
  return () =>
    (started ??= start().catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
