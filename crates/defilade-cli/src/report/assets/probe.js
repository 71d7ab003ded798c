// The box beside the pointer that tells what is known of a cell.
import { COVER_NAMES, DIRECTIONS, coverTowards, element, figure, percent } from "#report/data.js";
import { rowOf } from "#report/storeys.js";

export function coverFacts(ring) {
  return [2, 1].flatMap((cover) => {
    const sides = DIRECTIONS.filter((_, direction) => coverTowards(ring, direction) === cover);
    return sides.length ? [[`Cover, ${COVER_NAMES[cover]}`, sides.join(" ")]] : [];
  });
}

export function factsOf(level, cell, choke) {
  const index = rowOf(level, cell) * level.width + cell[0];
  const label = level.labels[index];
  const facts = [["Cell", cell.join(", ")], ["Terrain", level.palette.kinds[level.kinds[index]][0]]];
  if (label) {
    const clearance = Math.sqrt(level.squaredClearance[index]) * level.cellSize;
    facts.push(
      ["Region", `${label} (${figure(level.regionCells[label] * level.cellSize ** 2)} m²)`],
      ["Clearance", `${figure(clearance)} m`],
      ["Openness", `${figure(1 / clearance ** 2)} /m²`],
      ["Traffic", percent(level.routeCounts[index] / (level.routes || 1))],
    );
  }
  if (level.shapes[index]) facts.push(["Shape", level.palette.shapes[level.shapes[index]][0]]);
  if (level.ground?.[index]) facts.push(["Height", `${figure(level.ground[index] / 1000)} m`]);
  const seenBy = level.exposureCounts[index];
  if (seenBy) facts.push(["Seen by", `${level.exposure.method === "exact" ? "" : "about "}${figure(seenBy)} cells`]);
  facts.push(...coverFacts(level.cover[index]));
  if (choke) {
    const notes = [`${figure(choke.width)} m wide`, choke.unused ? "unused" : `${percent(choke.traffic)} of routes`];
    facts.push([`Choke ${choke.id}`, [...notes, ...(choke.critical ? ["critical"] : [])].join(", ")]);
  }
  return facts;
}

/** Shows names and values at a point of the screen, or hides the box if there are none. Those with no value are left out. */
export function showFacts(box, facts, point) {
  box.hidden = !facts;
  if (!facts) return;
  box.replaceChildren(...facts.filter(([, value]) => value).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  const beside = (at, size, room) => `${Math.max(0, at + 18 + size > room ? at - 18 - size : at + 18)}px`;
  box.style.left = beside(point[0], box.offsetWidth, box.parentElement.clientWidth);
  box.style.top = beside(point[1], box.offsetHeight, box.parentElement.clientHeight);
}
