// Which of many targets an eye sees among the level's triangles. Points are in 1/1024 of a cell, and heights in
// millimetres. Targets are sorted into sectors round the eye, so that a triangle meets only those behind it.

export const PARTS = 1024;
const SECTORS = 4096;

const sectorOf = (x, y) => Math.floor((Math.atan2(y, x) / (2 * Math.PI) + 1) * SECTORS) % SECTORS;
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** Each target is `[x, y, z]` from the eye, and may have more after that. Returns those that are seen. */
export function seenAmong(scenery, eye, targets) {
  const sectors = Array.from({ length: SECTORS }, () => []);
  let reach = 0;
  for (const target of targets) {
    sectors[sectorOf(target[0], target[1])].push(target);
    reach = Math.max(reach, Math.abs(target[0]), Math.abs(target[1]));
  }
  const { triangles, ground } = scenery;
  for (let at = 0; at < triangles.length; at += 9) {
    const first = eye.map((own, axis) => triangles[at + axis] - own);
    hide(sectors, first, ...[3, 6].map((corner) => first.map((own, axis) => own + triangles[at + corner + axis])));
  }
  if (ground) hideBehindGround(sectors, ground, eye, reach);
  return sectors.flat();
}

/** From the eye outwards, since what is near hides the most. */
function hideBehindGround(sectors, { counts, corner, side, heights, hole }, eye, reach) {
  const place = (axis, sample) => Math.round(PARTS * (corner[axis] + side * sample)) - eye[axis];
  const height = (x, y) => heights[y * counts[0] + x];
  const point = (x, y) => [place(0, x), place(1, y), height(x, y) - eye[2]];
  const square = (x, y) => {
    if (x < 0 || y < 0 || x + 1 >= counts[0] || y + 1 >= counts[1]) return;
    if (Math.min(height(x, y), height(x + 1, y), height(x, y + 1), height(x + 1, y + 1)) === hole) return;
const [first, last] = [point(x, y), point(x + 1, y + 1)];
    hide(sectors, first, last, point(x + 1, y));
    hide(sectors, first, last, point(x, y + 1));
  };
  const [x, y] = [0, 1].map((axis) => Math.floor((eye[axis] / PARTS - corner[axis]) / side));
  square(x, y);
  for (let ring = 1; ring <= reach / PARTS / side + 1; ring++) {
    for (let along = -ring; along < ring; along++) {
      square(x + along, y - ring);
      square(x + ring, y + along);
      square(x - along, y + ring);
      square(x - ring, y - along);
    }
  }
}

/** Takes out the targets that a triangle is strictly before. Its edges count. */
function hide(sectors, a, b, c) {
  const [u, v, w] = [cross(a, b), cross(b, c), cross(c, a)];
  const volume = a[0] * v[0] + a[1] * v[1] + a[2] * v[2];
  if (volume === 0) return;
  const sign = Math.sign(volume);
  const [first, count] = sectorsBehind([a, b, c], [u[2], v[2], w[2]]);
  for (let sector = first; sector < first + count; sector++) {
    const targets = sectors[sector % SECTORS];
    let kept = 0;
    for (const target of targets) {
      const x = sign * target[0], y = sign * target[1], z = sign * target[2];
      const inU = u[0] * x + u[1] * y + u[2] * z, inV = v[0] * x + v[1] * y + v[2] * z, inW = w[0] * x + w[1] * y + w[2] * z;
      if (inU < 0 || inV < 0 || inW < 0 || inU + inV + inW <= sign * volume) targets[kept++] = target;
    }
    if (kept < targets.length) targets.length = kept;
  }
}

/** The first and how many. They are all of them if the triangle is over or under the eye. */
function sectorsBehind(corners, turns) {
  if (Math.min(...turns) >= 0 || Math.max(...turns) <= 0) return [0, SECTORS];
  const [own, ...others] = corners.map(([x, y]) => sectorOf(x, y));
  const offsets = others.map((sector) => ((sector - own + 1.5 * SECTORS) % SECTORS) - SECTORS / 2);
  const [low, high] = [Math.min(0, ...offsets), Math.max(0, ...offsets)];
  return high - low >= SECTORS / 2 - 1 ? [0, SECTORS] : [own + low - 1 + SECTORS, high - low + 3];
}
