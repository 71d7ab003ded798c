// Reads the data blocks that packing.rs wrote, and formats their values.
import { cellInRow, rowOf } from "#report/storeys.js";

// The kinds of cell, numbered as in kinds.rs.
export const [GROUND, BUILDING, BUSH, NO_FLOOR, ASIDE] = [0, 1, 4, 5, 6];
export const COVER_NAMES = ["none", "low", "full"];
/** Clockwise from east, as in each cell's cover. */
export const DIRECTIONS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

export function coverTowards(ring, direction) {
  return (ring >> (2 * direction)) & 3;
}

async function inflate(id) {
  const text = atob(document.getElementById(`data-${id}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export async function readJson(id) {
  return JSON.parse(new TextDecoder().decode(await inflate(id)));
}

export async function readNumbers(id, ArrayType) {
  const prediction = Number(document.getElementById(`data-${id}`).dataset.prediction);
  const bytes = await inflate(id);
  // A number takes at least one byte, so this is long enough.
  const numbers = new ArrayType(bytes.length);
  let count = 0, last = 0, step = 0;
  for (let i = 0; i < bytes.length; i++) {
    let code = bytes[i] & 0x7f;
    for (let shift = 7; bytes[i] & 0x80; shift += 7) code |= (bytes[++i] & 0x7f) << shift;
    const expected = prediction === 0 ? 0 : prediction === 1 ? last : last + step;
    const number = expected + ((code >>> 1) ^ -(code & 1));
    step = number - last;
    numbers[count++] = last = number;
  }
  return numbers.subarray(0, count);
}

export async function loadLevel() {
  const level = await readJson("level");
  level.chokes = await readJson("chokes");
  level.regionCells = await readNumbers("region-cells", Uint32Array);
  level.regionColours = await readNumbers("region-colours", Uint8Array);
  level.kinds = await readNumbers("kinds", Uint8Array);
  level.shapes = await readNumbers("shapes", Uint8Array);
  level.labels = await readNumbers("labels", Uint32Array);
  level.routeCounts = await readNumbers("routes", Uint32Array);
  level.squaredClearance = await readNumbers("squared-clearance", Uint32Array);
  level.exposureCounts = await readNumbers("exposure", Uint32Array);
  level.cover = await readNumbers("cover", Uint16Array);
  addWatch(level, await readNumbers("watch", Int32Array));
  if (level.hasHeights) {
    level.ground = await readNumbers("ground", Int32Array);
    level.blockers = await readNumbers("blockers", Int32Array);
  }
  level.scenery = await readScenery();
  level.mostExposure = greatest(level.exposureCounts);
  level.mostRoutes = greatest(level.routeCounts);
  return level;
}

/** What `scenery.rs` wrote. It is null where cells decide sight. */
async function readScenery() {
  const scenery = await readJson("scenery");
  if (!scenery || scenery.isLeftOut) return scenery;
  scenery.triangles = await readNumbers("triangles", Int32Array);
  scenery.seams = await readNumbers("seams", Int32Array);
  const { ground } = scenery;
  if (ground) ground.heights = await readNumbers("samples", Int32Array);
  return scenery;
}

/** Gives each choke its posts and ambushes, from the numbers of `watch_numbers`. */
function addWatch(level, numbers) {
  const { chokes, cellSize } = level;
  let place = 0;
  const next = () => numbers[place++];
  for (const choke of chokes) {
    const spot = () => {
      const [dx, rows] = [next(), next()];
      const cell = cellInRow(level, choke.cell[0] + dx, rowOf(level, choke.cell) + rows);
      return { cell, range: Math.hypot(dx, cell[1] - choke.cell[1]) * cellSize, cover: COVER_NAMES[next()] };
    };
    const [posts, ambushes] = [next(), next()];
    choke.posts = Array.from({ length: posts }, () => Object.assign(spot(), { share: next() / 100, score: next() / 100 }));
    choke.watched = Math.max(0, ...choke.posts.map((post) => post.share));
    choke.ambushes = Array.from({ length: ambushes }, () => Object.assign(spot(), { distance: (next() / 100) * cellSize }));
  }
}

function greatest(numbers) {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) if (numbers[i] > most) most = numbers[i];
  return most;
}

/** Three significant digits, but never a rounded whole part. */
export function figure(value) {
  return value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export function percent(share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

export function css([red, green, blue], opacity = 1) {
  return `rgb(${red} ${green} ${blue} / ${opacity})`;
}

/** An element whose children, if strings, are shown as text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = (id) => document.getElementById(id);
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export function startPage(start) {
  start().catch((error) => {
    byId("summary").textContent = `This page could not be shown (${error.message}). It needs a browser from 2023 or later.`;
    throw error;
  });
}
