// Each tool on a 3D level, in both views, with its figures held to the command line's. Firefox tries the main ones.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FIREFOX, ROOT, folder, run } from "./harness.js";
import { openViewer } from "./viewer-harness.js";

/** In the fort, a wall at x = 60 has a shut gate at y = 35. A ladder leads to the platforms in the north-east. */
const [WEST, EAST, GATE, BEHIND_WALL] = [[30, 35], [95, 35], [60, 35], [95, 55]];
const [GROUND, PAINTED] = [[240, 238, 230], [150, 60, 190]];

const json = (...words) => JSON.parse(run(...words, "--json"));
const number = (text) => parseFloat(text.replaceAll(",", ""));
const isNear = (shown, exact) => Math.abs(number(shown) - exact) <= 0.005 * exact;

function layer(level, name, ...flags) {
  const file = path.join(folder, "layer.csv");
  run("layer", level, name, "-o", file, ...flags);
  return readFileSync(file, "utf8").trim().split("\n").map((row) => row.split(",").map(Number));
}

async function moveRoute(viewer, from, to) {
  await viewer.choose("tools", "Route");
  const ends = (await viewer.text("routes")).match(/\d+, \d+/g).slice(0, 2).map((cell) => cell.split(", ").map(Number));
  await viewer.drag(ends[0], from);
  await viewer.drag(ends[1], to);
}

const TRIALS = {
  async "the probe tells a cell's figures, and the object and the rule that block one"(viewer, level) {
    const facts = await viewer.probe([50, 20]);
    assert.equal(facts.Cell, "50, 20");
    assert.ok(isNear(facts.Clearance, layer(level, "clearance")[20][50]), facts.Clearance);
    assert.equal(parseInt(facts.Region), layer(level, "regions")[20][50]);
    assert.equal(number(facts["Seen by"]), layer(level, "exposure")[20][50]);
    const wall = await viewer.probe([58, 20], 1);
    assert.deepEqual([wall.Cell, wall.Object], ["58, 20", "wall"]);
    assert.match(wall.Rule, /^it rises 3 m over the floor beside it, .* a step of 0.4 m/);
  },

  async "an observer sees what the program says, and a hidden line names what stops it"(viewer, level) {
    await viewer.choose("layers", "Terrain");
    await viewer.choose("tools", "Observer");
    await viewer.click([20, 50]);
    await viewer.drag([20, 50], WEST);
    await viewer.slide("Cone", 360);
    const seen = layer(level, "view", "--from", WEST).flat().filter(Boolean).length;
    assert.equal(await viewer.text("seen"), `From 30, 35, facing 0°, it sees ${seen.toLocaleString("en")} cells.`);
    assert.notDeepEqual(await viewer.colour([40, 55]), GROUND);
    assert.deepEqual(await viewer.colour([100, 45]), GROUND);
    await viewer.probe([95, 55]);
    assert.match(await viewer.text("line"), /^95, 55 is hidden by wall, 5\.\d+ m along/);
    await viewer.probe(EAST);
    assert.match(await viewer.text("line"), /hidden by a shut door/);
  },

  async "a route is as long as the program's, and follows a door that is clicked"(viewer, level) {
    await moveRoute(viewer, [70, 45], [110, 60]);
    const [[, length]] = await viewer.rows("routes");
    assert.ok(isNear(length, json("path", level, "--from", "70,45", "--to", "110,60").length), length);
    await viewer.drag([70, 45], [40, 20]);
    const [[, crouching]] = await viewer.rows("routes");
    assert.ok(isNear(crouching, json("path", level, "--from", "40,20", "--to", "110,60").length), crouching);
    await viewer.slide("Unit radius", 0.8);
    assert.match(await viewer.text("routes"), /^There is no way from 40, 20 to .* A door is in the way/);
    await viewer.choose("lists", "Doors");
    await viewer.press("Open gate");
    assert.equal((await viewer.rows("routes")).length, 2);
    await viewer.click(GATE);
    assert.match(await viewer.text("routes"), /no way/);
  },

  async "a query says why its best place won, and what removed another"(viewer, level) {
    await viewer.choose("tools", "Query");
    await viewer.drag(await viewer.firstPlace(), [100, 35]);
    await viewer.click([100, 55]);
    const { results: [best], removed } = json("query", level, "take-cover", "--point", "self=100,35", "--point", "threats=100,55");
    assert.match(await viewer.text("explanation"), new RegExp(`^${best.cell.join(", ")} has score ${best.score.toFixed(2)}, and is number 1 `));
    const rows = await viewer.rows("explanation");
    assert.deepEqual(rows.slice(0, 3).map((row) => [row[0], parseFloat(row[3]), number(row[4])]), Object.entries(best.tests).map(([name, { score }]) => [name, Number(score.toFixed(2)), removed[name]]));
    assert.match(rows[3].join(), /^100, 55,.*,hidden by platforms/);

    await viewer.choose("query-click", "Explains a place");
    await viewer.click([85, 45]);
    assert.match(await viewer.text("explanation"), /^85, 45 is removed by “cover”/);
    assert.deepEqual((await viewer.rows("explanation"))[3], ["100, 55", "seen", "seen"]);
    await viewer.click([5, 20]);
    assert.match(await viewer.text("explanation"), /^5, 20 is outside the places that the query tries/);
  },

  async "regions, the route and the view follow an obstacle that is placed, dragged and taken away"(viewer) {
    await moveRoute(viewer, [10, 50], [50, 50]);
    await viewer.choose("tools", "Observer");
    await viewer.click([10, 40]);
    await viewer.choose("tools", "Obstacle");
    const figures = async () => [...(await viewer.text("follows")).match(/is ([\d.]+) m long.*sees ([\d,]+) cells/).slice(1).map(number), await viewer.text("summary")];
    const before = await figures();
    await viewer.slide("Depth", 12.5);
    await viewer.click([30, 39]);
    const blocked = await figures();
    assert.ok(blocked[0] > before[0] + 5 && blocked[1] < before[1] && blocked[2] !== before[2], `${before} ${blocked}`);
    await viewer.drag([30, 39], [100, 50]);
    assert.deepEqual((await figures()).slice(0, 2), before.slice(0, 2));
    await viewer.click([100, 50]);
    assert.deepEqual(await figures(), before);
  },

  async "a crowd waits at a shut gate, is stepped, and arrives once that is open"(viewer) {
    await viewer.choose("tools", "Crowd");
    await viewer.slide("Unit radius", 0.75);
    await viewer.slide("Agents to drop", 3);
    await viewer.click([50, 35]);
    await viewer.press("Pause");
    await viewer.choose("crowd-click", "Gives a goal");
    await viewer.click([80, 40]);
    await viewer.press("Step");
    assert.equal(await viewer.text("crowd"), "3 agents after 0.1 s: 3 with no way.");
    await viewer.choose("lists", "Doors");
    await viewer.press("Open gate");
    await viewer.page.getByRole("button", { name: "Resume" }).click();
    await viewer.page.locator("#crowd").filter({ hasText: ": 3 arrived" }).waitFor();
  },

  async "a stroke is painted where the pointer went"(viewer, level) {
    await viewer.choose("layers", "Terrain");
    await viewer.choose("tools", "Paint");
    await viewer.slide("Width", 3);
    await viewer.drag([80, 55], [100, 55]);
    assert.deepEqual([await viewer.colour(BEHIND_WALL), await viewer.colour([95, 60])], [PAINTED, GROUND]);
    await viewer.press("Save");
    assert.deepEqual([52, 55, 58].map((y) => layer(level, "walkable")[y][90]), [1, 0, 1]);
  },

  async "the player runs up the screen"(viewer) {
    await viewer.choose("tools", "Play");
    await viewer.page.mouse.click(...(await viewer.point([110, 60])));
    const player = async () => (await viewer.text("score")).match(/at (\d+), (\d+)/).slice(1).map(Number);
    await viewer.page.locator("#score").filter({ hasText: "at 110, 60" }).waitFor();
    await viewer.page.keyboard.press("ArrowUp");
    await viewer.page.locator("#score").filter({ hasNotText: "at 110, 60" }).waitFor();
    assert.ok((await player())[1] < 60);
  },

  async "the steps of the distance transform lie on the floor"(viewer) {
    await viewer.choose("layers", "Terrain");
    await viewer.choose("tools", "Steps");
    assert.deepEqual(await viewer.colour(BEHIND_WALL), GROUND);
    assert.notDeepEqual(await viewer.colour([30, 55]), GROUND);
  },

  async "the chokes are the program's, and a row goes to one and shows its posts"(viewer, level) {
    const { chokes } = json("analyze", level, "-o", path.dirname(level));
    const busiest = chokes.toSorted((a, b) => b.traffic - a.traffic)[0];
    const rows = await viewer.rows("chokes");
    assert.deepEqual([rows.length, rows[0][1], rows[0][3]], [chokes.length, busiest.cell.join(", "), `${(100 * busiest.traffic).toFixed(1)}%`]);
    await viewer.press(`Go to choke ${busiest.id}`);
    assert.deepEqual((await viewer.rows("watch")).map((row) => row[1]), [...busiest.watch_posts, ...busiest.ambushes].map(({ cell }) => cell.join(", ")));
    await viewer.keys("+");
    assert.ok(`Choke ${busiest.id}` in (await viewer.facts()));
  },
};

const IN_FIREFOX = /^(the probe|an observer|a route|a query|a stroke)/;

for (const [name, trial] of Object.entries(TRIALS)) {
  for (const [browser, view] of [["chromium", "3D"], ["chromium", "plan"], ...(IN_FIREFOX.test(name) ? [["firefox", "first view"]] : [])]) {
    test(`${name} (${browser}, ${view})`, { skip: browser === "firefox" && !FIREFOX && "Firefox is not installed" }, async (context) => {
      const own = mkdtempSync(path.join(folder, "fort-"));
      for (const file of ["fort.obj", "fort.toml"]) copyFileSync(path.join(ROOT, "samples", file), path.join(own, file));
      const level = path.join(own, "fort.toml");
      const viewer = await openViewer(context, level, [], { browser });
      if (view === "plan") await viewer.press("Plan");
      const is3d = await viewer.page.locator("#space").isVisible();
      // Firefox has WebGL only where the system has drivers.
      if (browser === "firefox") context.diagnostic(`in ${is3d ? "3D" : "the plan"}`);
      else assert.equal(is3d, view === "3D");
      await trial(viewer, level);
    });
  }
}

test("a route runs from A to B, whichever was moved last", async (context) => {
  const level = path.join(folder, "ledge.obj");
  copyFileSync(path.join(ROOT, "samples/fort.obj"), level);
  const viewer = await openViewer(context, level, ["--drop", 2.5, "--world", "--seeder", "5.1,2,-5.1"]);
  await moveRoute(viewer, [100, 50], [85, 10]);
  for (const [from, to] of [[[85, 10], [88, 12]], [[100, 50], [95, 45]]]) {
    await viewer.drag(from, to);
    assert.match(await viewer.text("routes"), /no way .* There is a way back/);
  }
});
