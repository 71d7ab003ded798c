// Why a cell is blocked: the rule, and on a 3D level the object.
import { figure } from "#report/data.js";

/** The rules by their names in `BlockedBy`. A baked file does not tell its agent, and then they have no numbers. */
export function ruleInWords(reason, agent) {
  const step = agent ? `a step of ${figure(agent.step)} m` : "a step";
  return {
    object: `something stands higher than ${step}, or leaves less than ${agent ? `${figure(agent.height)} m of` : "the agent's"} headroom`,
    slope: `it is steeper than ${agent ? `${figure(agent.slope)}°` : "the agent climbs"}, or the edge of a drop of more than ${step}`,
    paint: "it is painted as blocked",
    reach: "no seeder or start point reaches it",
    water: "the water is the wrong depth",
    "no-floor": "there is nothing to stand on",
    storey: "its floor is on another storey, or outside the heights that were baked",
  }[reason];
}

/** The objects that stand in the way over the floor beside a cell, or else the one that it is deep inside. */
function blockers({ model, floors }, cell, { step, height }) {
  const floor = floors.heightOf(cell);
  const within = (low, high) => model.objectsIn(cell, floor + low, floor + high).filter((object) => object.blocksWalking);
  const obstacles = within(0, height).filter((object) => object.isObstacle);
  if (obstacles.length) return { objects: obstacles, rule: "an obstacle blocks the floor under it, however low it is" };
  const atKnees = within(step + 0.01, step + 0.3);
  if (atKnees.length) return { objects: atKnees, rule: `it stands higher than a step of ${figure(step)} m` };
  const overhead = within(step + 0.3, height);
  if (overhead.length) return { objects: overhead, rule: `it leaves less than ${figure(height)} m of headroom` };
  const above = model.hitsOver([cell[0] + 0.5, cell[1] + 0.5, floor + step]).find((hit) => hit.object.blocksWalking);
  return { objects: above ? [above.object] : [], rule: above && "the cell is inside it" };
}

/** Names and values for the probe. `space` is the 3D view, if the level has one. */
export function causeFacts(reason, cell, space, agent) {
  if (!space) return [["Blocked by", reason], ["Rule", reason !== "object" && ruleInWords(reason, agent)]];
  const ground = space.floors.groundOf(cell);
  const surfaces = () => space.model.objectsIn(cell, ground - 0.1, ground + 0.1).filter((object) => object.blocksWalking);
  let { objects, rule } = reason === "object" ? blockers(space, cell, agent ?? { step: 0.4, height: 2 }) : {};
  if (!objects?.length) objects = ground === undefined ? [] : surfaces();
  const rise = ground - space.floors.heightOf(cell);
  if (reason === "slope" && rise > agent?.step) rule = `it rises ${figure(rise)} m over the floor beside it, too steeply to climb and too high for a step of ${figure(agent.step)} m`;
  const names = [...new Set(objects.map(({ name }) => name || "an object with no name"))];
  return [["Blocked by", reason], ["Object", names.slice(0, 3).join(", ")], ["Rule", (agent && rule) || ruleInWords(reason, agent)]];
}
