// 2D levels from a grid of numbers, or from one of Phaser's tile maps.
import type { Drawing } from "./types.js";

/** A tile for each number, row by row. 0 and less are open, 2 is a pit that can be seen over, and any other is a wall. */
export interface TileGrid {
  tiles: ArrayLike<number>;
  columns: number;
  /** Its side in pixels. Default 1. */
  tileSize?: number;
}

interface PhaserTile {
  collideLeft: boolean;
  collideRight: boolean;
  collideUp: boolean;
  collideDown: boolean;
  properties?: { seeThrough?: boolean };
}

interface PhaserLayer {
  x: number;
  y: number;
  baseTileWidth: number;
  baseTileHeight: number;
  data: (PhaserTile | null)[][];
  tilemapLayer?: { x: number; y: number; scaleX: number; scaleY: number } | null;
}

/** A `Phaser.Tilemaps.Tilemap`. */
export interface PhaserMap {
  orientation: number | string;
  layers: PhaserLayer[];
}

const PIT = 2;

function rectangle(left: number, top: number, right: number, bottom: number): number[] {
  return [left, top, right, top, right, bottom, left, bottom];
}

export function drawingOfGrid({ tiles, columns, tileSize = 1 }: TileGrid): Drawing {
  if (Array.isArray(tiles[0])) throw new TypeError("give the rows one after another, as with tiles.flat()");
  if (!(columns > 0) || tiles.length % columns) throw new RangeError(`${tiles.length} tiles are no whole rows of ${columns}`);
  const outlines: Drawing["outlines"] = [];
  for (let place = 0; place < tiles.length; place++) {
    const left = (place % columns) * tileSize;
    const top = Math.floor(place / columns) * tileSize;
    if (tiles[place] > 0) outlines.push({ points: rectangle(left, top, left + tileSize, top + tileSize), blocksSight: tiles[place] !== PIT });
  }
  return { bounds: [0, 0, columns * tileSize, (tiles.length / columns) * tileSize], tileSize, outlines };
}

/** A tile blocks on the sides on which it collides. */
export function drawingOfPhaser({ orientation, layers }: PhaserMap): Drawing {
  if (orientation !== 0 && orientation !== "orthogonal") throw new Error("only an orthogonal map is read from Phaser; give its file from Tiled to World.fromBytes");
  const drawing: Drawing = { bounds: [Infinity, Infinity, -Infinity, -Infinity], tileSize: 0, outlines: [] };
  for (const layer of layers) {
    const { x, y, scaleX, scaleY } = layer.tilemapLayer ?? { x: layer.x, y: layer.y, scaleX: 1, scaleY: 1 };
    const width = layer.baseTileWidth * scaleX;
    const height = layer.baseTileHeight * scaleY;
    const [left, top, right, bottom] = drawing.bounds;
    const columns = layer.data[0]?.length ?? 0;
    drawing.bounds = [Math.min(left, x), Math.min(top, y), Math.max(right, x + columns * width), Math.max(bottom, y + layer.data.length * height)];
    drawing.tileSize ||= width;
    layer.data.forEach((tiles, row) =>
      tiles.forEach((tile, column) => {
        if (!tile) return;
        const corners = rectangle(x + column * width, y + row * height, x + (column + 1) * width, y + (row + 1) * height);
        const blocksSight = !tile.properties?.seeThrough;
        const sides = [tile.collideUp, tile.collideRight, tile.collideDown, tile.collideLeft];
        const edges = sides.flatMap((collides, side) => (collides ? [[...corners, ...corners].slice(2 * side, 2 * side + 4)] : []));
        for (const points of sides.every(Boolean) ? [corners] : edges) drawing.outlines.push({ points, blocksSight });
      }),
    );
  }
  if (!layers.length) throw new Error("this map has no layers");
  return drawing;
}
