// The layers: how each colours a cell, and its legend.
import { GROUND, NO_FLOOR, css, element, figure, percent } from "#report/data.js";
import { gradient, rampLegend, swatch } from "#report/key.js";

/** A pixel of an ImageData as one little-endian number. */
export function pixel([red, green, blue]) {
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

export function blend(from, to, share) {
  const mix = (shift) => (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return 0xff000000 | mix(16) | mix(8) | mix(0);
}

/** A colour on the ground of a cell, lit from the top left so that hills show. */
export function shaded({ ground, width, cellSize }, i, colour) {
  const rise = ground && i > width && i % width ? (ground[i] - ground[i - width - 1]) / (1000 * cellSize) : 0;
  return rise ? blend(colour, rise > 0 ? 0xffffff : 0, (0.5 * Math.abs(rise)) / (1 + Math.abs(rise))) : colour;
}

/** The legend's entries for the kinds of cell that a level has, from the given kind on. */
export function kindSwatches(level, first) {
  return level.palette.kinds
    .filter((_, kind) => kind >= first && kind !== NO_FLOOR && level.kinds.includes(kind))
    .map(([name, colour]) => swatch(css(colour), name));
}

/** A canvas of so many pixels, in rows of this width. */
export function paintedCanvas(width, count, pixelAt) {
  const image = new ImageData(width, count / width);
  const pixels = new Int32Array(image.data.buffer);
  for (let i = 0; i < count; i++) pixels[i] = pixelAt(i);
  const canvas = element("canvas", { width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/** The same, with each pixel given as its place in a list. */
export function indexedCanvas(indexes, width, pixels) {
  const table = Int32Array.from(pixels);
  return paintedCanvas(width, indexes.length, (i) => table[indexes[i]]);
}

function extremes(free, amount) {
  let low = Infinity;
  let high = 0;
  for (let i = 0; i < free.length; i++) {
    if (!free[i]) continue;
    low = Math.min(low, amount(i));
    high = Math.max(high, amount(i));
  }
  return [Math.min(low, high), high];
}

/** Each layer has `colour(index)` for a cell, and `legend()` for its entries. */
export function makeLayers(level) {
  const { palette, kinds, labels, cellSize, squaredClearance } = level;
  const kindPixels = palette.kinds.map(([, colour]) => pixel(colour));
  const regionPixels = palette.regions.map(pixel);
  const shapePixels = palette.shapes.map(([, colour]) => pixel(colour));
  const rampPixels = palette.ramp.map(pixel);
  const own = (i) => kindPixels[kinds[i]];

  // `amount` is of a free cell, and `label` names one. The ramp runs from the least to the greatest, by this power of the share.
  const rampLayer = (name, about, amount, label, power, free = labels) => {
    let range;
    const ends = () => (range ??= extremes(free, amount));
    return {
      name,
      about,
      colour(i) {
        const [low, high] = ends();
        return free[i] ? rampPixels[Math.round(255 * ((amount(i) - low) / (high - low || 1)) ** power)] : own(i);
      },
      legend() {
        const [low, high] = ends();
        return [rampLegend(palette.ramp, [0, 0.5, 1].map((at) => label(low + (high - low) * at ** (1 / power)))), ...kindSwatches(level, 1)];
      },
    };
  };
  const { exposure, exposureCounts } = level;

  return [
    {
      name: "Regions",
      about: "Areas that are wider than the ways between them. Neighbours differ in colour.",
      takesRoutes: true,
      colour(i) {
        if (!labels[i]) return own(i);
        const region = regionPixels[level.regionColours[labels[i]]];
        return kinds[i] === GROUND ? region : blend(region, own(i), 0.6);
      },
      legend: () => [
        swatch(gradient(palette.regions.slice(2, 6)), "one region each"),
        swatch(css(palette.regions[1]), "pocket that no floor joins to the rest"),
        ...kindSwatches(level, 1),
      ],
    },
    { name: "Terrain", about: "What is on each cell.", takesRoutes: true, colour: (i) => shaded(level, i, own(i)), legend: () => kindSwatches(level, 0) },
    rampLayer(
      "Clearance",
      "The distance to the nearest blocked cell.",
      (i) => Math.sqrt(squaredClearance[i]) * cellSize,
      (metres) => `${figure(metres)} m`,
      1,
    ),
    rampLayer(
      "Traffic",
      "The share of shortest routes that cross each cell.",
      (i) => level.routeCounts[i] / (level.routes || 1),
      percent,
      0.5,
    ),
    {
      name: "Shape",
      about: `From a ring of rays at eye height. Long is ${figure(level.options.long)} m or more, and narrow is ${figure(level.options.narrow)} m or less.`,
      colour: (i) => shapePixels[level.shapes[i]],
      legend: () => palette.shapes.map(([name, colour]) => swatch(css(colour), name)),
    },
    rampLayer(
      "Openness",
      "1/d² of the distance d to the nearest wall or edge: high beside walls.",
      (i) => 1 / (squaredClearance[i] * cellSize ** 2),
      (openness) => `${figure(openness)} /m²`,
      0.5,
    ),
    rampLayer(
      "Exposure",
      `How many walkable cells${level.options.range === null ? "" : ` within ${level.options.range} m`} see each cell. ${exposure.method === "exact"
        ? "Exact."
        : exposure.rays
        ? `From ${exposure.rays} rays round each cell; the median count is off by ${exposure.median_error_percent}%.`
        : `Sampled from ${figure(exposure.watchers)} of ${figure(exposure.walkable)}; a count is within ${figure(exposure.error_bound)}, 19 times in 20.`}`,
      (i) => exposureCounts[i],
      (count) => `${figure(Math.round(count))} cells`,
      0.5,
      exposureCounts,
    ),
  ];
}

/** A canvas with one pixel for each cell. */
export function paintLayer(level, layer, withRoutes) {
  const route = pixel(level.palette.route);
  return paintedCanvas(level.width, level.kinds.length, (i) => {
    if (level.kinds[i] === NO_FLOOR) return 0;
    const count = withRoutes ? level.routeCounts[i] : 0;
    return count ? blend(layer.colour(i), route, 0.85 * (count / level.mostRoutes) ** 0.75) : layer.colour(i);
  });
}
