// A 3D level's own triangles, from `model.rs`, and searches among them. In three.js, x is east, y is up and z is south, in metres.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, MeshBVH, Ray, Vector3 } from "#report/vendor/three.js";

const PARTS = 1024;

/** What a surface is drawn as, with its name in the key. The shader knows these by their order. */
export const KINDS = {
  solid: [[158, 162, 172], "other surface, with lines 1 m apart"],
  obstacle: [[176, 140, 112], "object that is never a floor"],
  seeThrough: [[130, 200, 235], "blocks walking, not sight"],
  bush: [[74, 138, 82], "blocks sight, not walking"],
  ground: [[150, 150, 132], "heightmap"],
  paint: [[150, 60, 190], "painted wall"],
  placed: [[225, 150, 30], "placed obstacle"],
  door: [[150, 90, 40], "door's leaf"],
};
export const kindNumber = (kind) => Object.keys(KINDS).indexOf(kind);

export class Model {
  geometry = new BufferGeometry();
  objects;
  #cellSize;
  #tree = null;

  /** `numbers` has every x, every y and every z, and then the triangles' corners. */
  constructor({ objects, vertexCount }, numbers, cellSize) {
    this.objects = objects;
    this.#cellSize = cellSize;
    const positions = new Float32Array(3 * vertexCount);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      positions[3 * vertex] = (numbers[vertex] / PARTS) * cellSize;
      positions[3 * vertex + 1] = numbers[2 * vertexCount + vertex] / 1000;
      positions[3 * vertex + 2] = (numbers[vertexCount + vertex] / PARTS) * cellSize;
    }
    const kinds = new Float32Array(vertexCount);
    objects.forEach(({ kind, first }, place) => kinds.fill(kindNumber(kind), first, objects[place + 1]?.first));
    this.geometry.setAttribute("position", new BufferAttribute(positions, 3));
    this.geometry.setAttribute("kind", new BufferAttribute(kinds, 1));
    this.geometry.setIndex(new BufferAttribute(new Uint32Array(numbers.subarray(3 * vertexCount)), 1));
  }

  get triangleCount() {
    return this.geometry.index.count / 3;
  }

  toVector([x, y, z]) {
    return new Vector3(x * this.#cellSize, z, y * this.#cellSize);
  }

  toPlace({ x, y, z }) {
    return [x / this.#cellSize, z / this.#cellSize, y];
  }

  /** Each with its `point`, `distance` and `object`, from the nearest. */
  hits(ray, far = Infinity) {
    const hits = this.#search()?.raycast(ray, DoubleSide, 0, far) ?? [];
    return hits.map(({ point, distance, face }) => ({ point, distance, object: this.#objectOf(face.a) })).sort((a, b) => a.distance - b.distance);
  }

  /** What is straight over a place. */
  hitsOver(place) {
    return this.hits(new Ray(this.toVector(place), new Vector3(0, 1, 0)));
  }

  /** The corners, as places, of the triangle that is nearest to a place. */
  triangleAt(place) {
    const nearest = this.#search()?.closestPointToPoint(this.toVector(place));
    const { index, attributes } = this.geometry;
    const corner = (number) => new Vector3().fromBufferAttribute(attributes.position, index.getX(3 * nearest.faceIndex + number));
    return nearest ? [0, 1, 2].map((number) => this.toPlace(corner(number))) : [];
  }

  /** The objects that reach into a cell between two heights. */
  objectsIn([x, y], low, high) {
    const box = new Box3(this.toVector([x, y, low]), this.toVector([x + 1, y + 1, high]));
    const found = new Set();
    this.#search()?.shapecast({
      intersectsBounds: (bounds) => box.intersectsBox(bounds),
      intersectsTriangle: (triangle, number) => {
        if (box.intersectsTriangle(triangle)) found.add(this.#objectOf(this.geometry.index.getX(3 * number)));
      },
    });
    return [...found];
  }

  #search() {
    if (this.triangleCount > 0) this.#tree ??= new MeshBVH(this.geometry);
    return this.#tree;
  }

  #objectOf(vertex) {
    let low = 0;
    for (let high = this.objects.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.objects[middle].first <= vertex) low = middle;
      else high = middle;
    }
    return this.objects[low];
  }
}
