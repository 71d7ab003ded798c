// The meshes of a three.js scene. It names only what it reads, so three.js is no dependency.
import type { PlacedMesh, Role, Triangles } from "./types.js";

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

interface Geometry {
  type: string;
  index: Attribute | null;
  drawRange: { start: number; count: number };
  attributes: { position?: Attribute };
}

interface Matrix {
  elements: ArrayLike<number>;
  clone(): Matrix;
  fromArray(array: ArrayLike<number>, offset: number): Matrix;
  premultiply(matrix: Matrix): Matrix;
}

/** A scene, a group or a mesh. */
export interface ThreeObject {
  name: string;
  visible: boolean;
  children: ThreeObject[];
  userData: Record<string, unknown>;
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface ThreeMesh extends ThreeObject {
  isMesh?: boolean;
  isSkinnedMesh?: boolean;
  isBatchedMesh?: boolean;
  geometry: Geometry;
  material: { side?: number };
  matrixWorld: Matrix;
  instanceMatrix?: { array: ArrayLike<number> };
  count: number;
}

/** In `userData.defilade`. It holds for an object's children too. */
interface Terms {
  ignore?: boolean;
  role?: Role;
  blocksSight?: boolean;
  cost?: number;
}

const [BACK_SIDE, DOUBLE_SIDE] = [1, 2];
/** These have no inside, so a material that is drawn from both sides makes a floor of either. */
const SHEETS = ["PlaneGeometry", "CircleGeometry", "RingGeometry", "ShapeGeometry"];

function trianglesOf({ attributes: { position }, index, drawRange }: Geometry, isReversed: boolean): Triangles {
  const vertices = new Float32Array(3 * (position?.count ?? 0));
  for (let place = 0; position && place < position.count; place++) {
    vertices[3 * place] = position.getX(place);
    vertices[3 * place + 1] = position.getY(place);
    vertices[3 * place + 2] = position.getZ(place);
  }
  const count = Math.min(drawRange.count, (index?.count ?? vertices.length / 3) - drawRange.start);
  const indices = Uint32Array.from({ length: count - (count % 3) }, (_, place) => index?.getX(drawRange.start + place) ?? drawRange.start + place);
  return { vertices, indices: isReversed ? indices.reverse() : indices };
}

function matricesOf(mesh: ThreeMesh): ArrayLike<number>[] {
  const { instanceMatrix, matrixWorld, count } = mesh;
  if (!instanceMatrix) return [matrixWorld.elements];
  return Array.from({ length: count }, (_, place) => matrixWorld.clone().fromArray(instanceMatrix.array, 16 * place).premultiply(matrixWorld).elements);
}

/** What is hidden or skinned is left out. So is a navigation mesh, as in a file, unless it is given a role. */
export function meshesOf(root: ThreeObject): PlacedMesh[] {
  const placed: PlacedMesh[] = [];
  const converted = [new Map<Geometry, Triangles>(), new Map<Geometry, Triangles>()];
  const add = (object: ThreeMesh, { role, blocksSight, cost }: Terms, isReversed: boolean): void => {
    const known = converted[Number(isReversed)];
    const mesh = known.get(object.geometry) ?? trianglesOf(object.geometry, isReversed);
    known.set(object.geometry, mesh);
    for (const matrix of matricesOf(object)) placed.push({ mesh, name: object.name, matrix, role, blocksSight, cost });
  };
  const visit = (object: ThreeObject, above: Terms): void => {
    const terms = { ...above, ...(object.userData.defilade as Terms | undefined) };
    if (!object.visible || terms.ignore) return;
    const mesh = object as ThreeMesh;
    if (mesh.isBatchedMesh) throw new Error(`the BatchedMesh "${mesh.name}" cannot be read; give it userData.defilade = { ignore: true }, and add its parts as meshes`);
    const isNavigation = /navmesh/i.test(mesh.name) && !terms.role;
    if (mesh.isMesh && !mesh.isSkinnedMesh && !isNavigation) {
      add(mesh, terms, mesh.material.side === BACK_SIDE);
      if (mesh.material.side === DOUBLE_SIDE && SHEETS.includes(mesh.geometry.type)) add(mesh, terms, true);
    }
    for (const child of object.children) visit(child, terms);
  };
  root.updateWorldMatrix(true, true);
  visit(root, {});
  return placed;
}
