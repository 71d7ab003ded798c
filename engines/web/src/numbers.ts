// Between positions and the flat arrays that cross into WebAssembly.
import type { Position, PositionLike } from "./types.js";

/** In a world of two `dimensions`, a sprite's z is only its depth. A vector of three.js lies on x and z there. */
export function flat(position: PositionLike, dimensions = 3): Float64Array {
  if (typeof position !== "object" || position === null) throw new TypeError(`${position} is no position; give an array of two or three numbers`);
  if (!("x" in position)) {
    if (position.length === 3 && dimensions === 2) throw new TypeError("this level is 2D, so a position is two numbers");
    return new Float64Array(position);
  }
  const { x, y, z } = position;
  return new Float64Array(z === undefined || (dimensions === 2 && !("isVector3" in position)) ? [x, y] : [x, y, z]);
}

/** With the numbers in each. */
export function flatList(positions: PositionLike[], dimensions: number): [Float64Array, number] {
  const each = positions.map((position) => flat(position, dimensions));
  const width = each[0]?.length ?? 2;
  if (each.some(({ length }) => length !== width)) throw new TypeError("give all these positions two numbers, or all three");
  return [new Float64Array(each.flatMap((numbers) => [...numbers])), width];
}

/** WebAssembly would take anything else for 0. */
export function checkedId(value: number): number {
  if (!Number.isInteger(value) || value < 0) throw new TypeError(`${value} is no id; give the number that its add call returned`);
  return value;
}

export function rows(numbers: Float64Array, width: number): number[][] {
  const all: number[][] = [];
  for (let first = 0; first < numbers.length; first += width) {
    const row: number[] = [];
    for (let place = 0; place < width; place++) row.push(numbers[first + place]);
    all.push(row);
  }
  return all;
}

export function positionOrNull(numbers: Float64Array): Position | null {
  return numbers.length ? [...numbers] : null;
}
