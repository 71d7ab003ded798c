// Hands options and geometry to the WebAssembly module.
import type { Source } from "./native/full.js";
import { flat } from "./numbers.js";
import type { Drawing, LevelOptions, Scene, Triangles } from "./types.js";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function addOptions(source: Source, { seeders = [], links = [], ...others }: LevelOptions, dimensions: number): void {
  for (const seeder of seeders) source.add_seeder(flat(seeder, dimensions));
  for (const { kind, from, to, isTwoWay, tag = 0 } of links) source.add_link(kind, flat(from, dimensions), flat(to, dimensions), isTwoWay, tag);
  for (const [name, value] of Object.entries(others)) {
    if (typeof value === "number") source.set_number(name, value);
    else if (value !== undefined) [value].flat().forEach((word) => source.add_word(name, String(word)));
  }
}

export function addScene(source: Source, { meshes = [], heights }: Scene): void {
  const numbers = new Map<Triangles, number>();
  meshes.forEach(({ mesh, name, matrix = IDENTITY, role = "walk-on", blocksSight, cost }, place) => {
    let number = numbers.get(mesh);
    if (number === undefined) {
      const indices = mesh.indices ?? Array.from({ length: mesh.vertices.length / 3 }, (_, index) => index);
      number = source.add_mesh(new Float32Array(mesh.vertices), new Uint32Array(indices));
      numbers.set(mesh, number);
    }
    source.add_object(name || `mesh ${place}`, number, new Float64Array(matrix), role, blocksSight, cost);
  });
  if (heights) source.set_heights(new Float32Array(heights.values), heights.columns, heights.spacing);
}

export function addDrawing(source: Source, { outlines }: Drawing): void {
  for (const { points, blocksSight = true } of outlines) source.add_outline(new Float64Array(points), blocksSight);
}
