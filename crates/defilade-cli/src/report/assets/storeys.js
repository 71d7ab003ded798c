// A layer holds storey 0 whole, and then bands of the rows that the other storeys use. A cell is [x, y] on
// storey 0, and [x, y, storey] above it.

export const storeyOf = (cell) => cell[2] ?? 0;
export const cellOn = (x, y, storey) => (storey ? [x, y, storey] : [x, y]);

/** Each band with its `storey`, its first `y`, its `count` of rows, and its first `row` in a layer. */
export function bandsOf({ height, bands = [] }) {
  let row = 0;
  return [[0, 0, height], ...bands].map(([storey, y, count]) => ({ storey, y, count, row: (row += count) - count }));
}

export const storeyCount = ({ bands }) => 1 + (bands?.at(-1)?.[0] ?? 0);

/** A cell's row in a layer, or undefined if its storey has no floor near it. */
export function rowOf(level, cell) {
  if (storeyOf(cell) === 0) return cell[1];
  const band = bandsOf(level).find(({ storey, y, count }) => storey === storeyOf(cell) && cell[1] >= y && cell[1] < y + count);
  return band && band.row + cell[1] - band.y;
}

export function cellInRow(level, x, row) {
  if (row < level.height) return [x, row];
  const band = bandsOf(level).findLast((band) => band.row <= row);
  return cellOn(x, band.y + row - band.row, band.storey);
}
