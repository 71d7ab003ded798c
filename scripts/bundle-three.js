// Writes the parts of three.js and three-mesh-bvh that the pages use as one module, with their licences.
// Run it with `npm run bundle-three` after an upgrade of either, or when a page needs another part.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "vite";

const OUTPUT = new URL("../crates/defilade-cli/src/report/assets/vendor/three.js", import.meta.url);
const PARTS = {
  three: [
    "Box3", "BufferAttribute", "BufferGeometry", "CanvasTexture", "DataTexture", "DoubleSide", "FloatType", "Mesh", "NearestFilter",
    "PerspectiveCamera", "Ray", "RedFormat", "Scene", "ShaderMaterial", "Vector3", "WebGLRenderer",
  ],
  "three-mesh-bvh": ["MeshBVH"],
};

const read = (name, file) => readFileSync(new URL(`../node_modules/${name}/${file}`, import.meta.url), "utf8").trim();
const notice = (name) => `/* ${name} ${JSON.parse(read(name, "package.json")).version}\n\n${read(name, "LICENSE")}\n*/\n`;
const entry = {
  name: "entry",
  resolveId: (id) => (id === "entry" ? id : null),
  load: (id) => (id === "entry" ? Object.entries(PARTS).map(([name, parts]) => `export { ${parts} } from "${name}";`).join("\n") : null),
};
const { output } = await build({
  configFile: false,
  logLevel: "error",
  plugins: [entry],
  build: { write: false, modulePreload: false, rollupOptions: { input: "entry", preserveEntrySignatures: "strict" } },
});
writeFileSync(OUTPUT, ["// Made by scripts/bundle-three.js.\n", ...Object.keys(PARTS).map(notice), output[0].code].join(""));
