// Draws a level's triangles with three.js, in two calls: the model, and the blocks that have been put on it.
import { element } from "#report/data.js";
import { KINDS, kindNumber } from "#report/model.js";
import { fragmentShader, vertexShader } from "#report/shaders.js";
import * as THREE from "#report/vendor/three.js";

/** Of a block whose corners run round its foot, and then round its top. */
const BLOCK_FACES = [[4, 7, 6, 5], [0, 4, 5, 1], [1, 5, 6, 2], [2, 6, 7, 3], [3, 7, 4, 0]];

export class Painter {
  /** Why it cannot draw, if it cannot. */
  problem = null;
  #renderer;
  #scene = new THREE.Scene();
  #uniforms;
  #meshes = {};
  #material;
  #overlay = element("canvas", {});
  #draped = [];
  #isStale = true;
  #drawn = "";

  constructor(canvas, onLoss) {
    const context = canvas.getContext("webgl2", { antialias: true, preserveDrawingBuffer: true });
    const colours = Object.values(KINDS).flatMap(([colour]) => colour.map((part) => part / 255));
    const values = { colours, cellSize: 1, isCut: false, hasOverlay: false, layer: null, overlay: null, heights: null, rows: null, cut: null };
    this.#uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
    this.#material = new THREE.ShaderMaterial({ uniforms: this.#uniforms, vertexShader, fragmentShader, side: THREE.DoubleSide });
    if (context) this.#renderer = new THREE.WebGLRenderer({ canvas, context, alpha: true });
    else this.problem = "This browser has no WebGL, so there is only the plan.";
    canvas.addEventListener("webglcontextlost", () => {
      this.problem = "The browser has taken the 3D view away. Load the page again to have it back.";
      onLoss();
    });
  }

  setModel(model) {
    this.#setMesh("model", model.geometry);
  }

  /** Each has a `kind`, and eight `corners`. */
  setBlocks(blocks) {
    const triangles = BLOCK_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
    const positions = blocks.flatMap(({ corners }) => triangles.flatMap((corner) => corners[corner].toArray()));
    const kinds = blocks.flatMap(({ kind }) => Array(triangles.length).fill(kindNumber(kind)));
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.BufferAttribute(new Float32Array(positions), 3));
    geometry.setAttribute("kind", new THREE.BufferAttribute(new Float32Array(kinds), 1));
    this.#setMesh("blocks", geometry);
    this.#meshes.blocks.visible = blocks.length > 0;
  }

  setFloors({ width, height, cellSize, heights, rows }) {
    const size = { width, height: heights.length / width };
    if (Math.max(size.width, size.height) > this.#renderer?.capabilities.maxTextureSize) {
      this.problem = "This level has more cells than this browser can show in 3D, so there is only the plan.";
    }
    Object.assign(this.#overlay, size);
    this.#draped = [];
    this.#uniforms.cellSize.value = cellSize;
    this.#setTexture("overlay", new THREE.CanvasTexture(this.#overlay));
    this.#setNumbers("heights", heights, width);
    this.#setNumbers("rows", Float32Array.from(rows), height);
  }

  setCut(cut, width) {
    this.#setNumbers("cut", cut, width);
  }

  setLayer(picture) {
    this.#setTexture("layer", new THREE.CanvasTexture(picture));
  }

  /** Each has its `content`, and a function that draws that. */
  setDrapes(drapes) {
    const isSame = drapes.length === this.#draped.length && drapes.every(({ content }, place) => content === this.#draped[place]);
    if (isSame) return;
    this.#draped = drapes.map(({ content }) => content);
    const pen = this.#overlay.getContext("2d");
    pen.reset();
    for (const { draw } of drapes) draw(pen);
    this.#uniforms.overlay.value.needsUpdate = this.#isStale = true;
  }

  /** It does nothing if nothing has changed. */
  draw(camera, isCut) {
    const wanted = `${camera.revision} ${isCut}`;
    if (this.problem || !this.#uniforms.layer.value || (!this.#isStale && wanted === this.#drawn)) return;
    this.#isStale = false;
    this.#drawn = wanted;
    this.#uniforms.isCut.value = isCut;
    this.#uniforms.hasOverlay.value = this.#draped.length > 0;
    const renderer = this.#renderer;
    const canvas = renderer.domElement;
    const [width, height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    renderer.render(this.#scene, camera.lens);
    Object.assign(canvas.dataset, { calls: renderer.info.render.calls, triangles: renderer.info.render.triangles });
  }

  #setMesh(name, geometry) {
    this.#meshes[name]?.removeFromParent().geometry.dispose();
    this.#meshes[name] = Object.assign(new THREE.Mesh(geometry, this.#material), { frustumCulled: false });
    this.#scene.add(this.#meshes[name]);
    this.#isStale = true;
  }

  #setNumbers(name, numbers, width) {
    // Shaders need not know of infinity.
    const finite = numbers.map((number) => Math.max(-1e10, Math.min(1e10, number)));
    this.#setTexture(name, new THREE.DataTexture(finite, width, numbers.length / width, THREE.RedFormat, THREE.FloatType));
  }

  #setTexture(name, texture) {
    Object.assign(texture, { flipY: false, generateMipmaps: false, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter, needsUpdate: true });
    this.#uniforms[name].value?.dispose();
    this.#uniforms[name].value = texture;
    this.#isStale = true;
  }
}
