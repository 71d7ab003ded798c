// One vehicle's pathfinding files over the terrain. The data has z = 0 first, and the page has north up.
import { css, element } from "#report/data.js";
import { paintedCanvas, pixel } from "#report/layers.js";
import { disc, ring, stroke, tileGrid } from "#report/pen.js";

export const TILE_METRES = 64;

export class PathmapChart {
  /** The vehicle's `mesh`, `classes`, `spawnPoints` and `findings`. */
  vehicle = null;
  focused = null;
  #size;
  #drawing;
  #backdrop;
  #shows;

  /** `shows` tells whether a part of the drawing is switched on. */
  constructor(size, drawing, backdrop, shows) {
    [this.#size, this.#drawing, this.#shows] = [size, drawing, shows];
    this.#backdrop = paintedCanvas(Math.sqrt(backdrop.length), backdrop.length, (i) => 0xff000000 | backdrop[i]);
  }

  /** Turns x and z into a cell of the page, and back. */
  flip([x, z]) {
    return [Math.floor(x), this.#size - 1 - Math.floor(z)];
  }

  className([x, z]) {
    const { classes } = this.vehicle;
    const side = Math.sqrt(classes.length);
    const [column, row] = [x, z].map((metres) => Math.floor((metres * side) / this.#size));
    return this.#drawing.classes[classes[row * side + column]][0];
  }

  picture() {
    const size = this.#size;
    const canvas = element("canvas", { width: size, height: size });
    const pen = canvas.getContext("2d");
    pen.setTransform(1, 0, 0, -1, 0, size);
    pen.drawImage(this.#backdrop, 0, 0, size, size);
    const { spacing } = this.#drawing;
    // A sample is the middle of its square.
    pen.drawImage(this.#backdrop, -spacing / 2, -spacing / 2, ...Array(2).fill(spacing * this.#backdrop.width));
    const { classes } = this.vehicle;
    const colours = this.#drawing.classes.map(([, colour, share], kind) =>
      (this.#shows(kind ? "areas" : "map") ? (pixel(colour) & 0xffffff) | (Math.round(255 * share) << 24) : 0));
    pen.imageSmoothingEnabled = false;
    if (classes) pen.drawImage(paintedCanvas(Math.sqrt(classes.length), classes.length, (i) => colours[classes[i]]), 0, 0, size, size);
    return canvas;
  }

  draw(pen, view) {
    const { palette } = this.#drawing;
    const at = (position) => view.centreOf(this.flip(position));
    const lines = (pairs, style, width) => {
      pen.beginPath();
      for (const [from, to] of pairs) (pen.moveTo(...from), pen.lineTo(...to));
      stroke(pen, style, width);
    };
    const discs = (positions, radius, colour) => {
      for (const point of positions.map(at)) if (view.isOnScreen(...point)) disc(pen, ...point, radius, colour, 1);
    };
    if (this.#shows("grid")) tileGrid(pen, view, [this.#size, this.#size], css(palette.grid, 0.6));
    const { mesh, spawnPoints, findings } = this.vehicle;
    const tilePixels = at([TILE_METRES, 0])[0] - at([0, 0])[0];
    if (mesh && this.#shows("mesh")) {
      lines(mesh.links.map((ends) => ends.map(at)), css(palette.link, 0.9), tilePixels > 40 ? 2 : 1);
      if (tilePixels > 16) discs(mesh.points, Math.min(5, tilePixels / 10), palette.link);
    }
    discs(spawnPoints, 7, palette.spawn);
    for (const { places, severity } of this.#shows("faults") ? findings : []) {
      discs(places, Math.max(2.5, Math.min(7, tilePixels / 7)), palette[severity] ?? palette.warning);
    }
    if (this.focused) ring(pen, at(this.focused), 18);
  }
}
