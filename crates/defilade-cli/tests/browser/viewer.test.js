// Each of the viewer's actions, in headless Chromium.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fittedPoint, folder, run } from "./harness.js";
import { openViewer } from "./viewer-harness.js";

const [GROUND, WALL, LOW_WALL, PAINTED, UNREACHED] = [[240, 238, 230], [40, 44, 52], [196, 152, 88], [150, 60, 190], [86, 180, 233]];

/**
 * Two yards of 80 × 40 in all. The wall between them, at x = 40, has a wide gate in the north and a narrow
 * one in the south. A pillar and a low wall stand in the west, and a screened lane runs along the south.
 */
function yards(name) {
  const at = (x, y) => {
    if (x === 40) return (y >= 8 && y < 14) || y === 37 ? "." : "#";
    if (y === 35 && x >= 8 && x < 72) return "#";
    if (x >= 20 && x < 23 && y >= 18 && y < 23) return "#";
    return x === 30 && y >= 24 && y < 30 ? "=" : y === 20 && (x === 5 || x === 74) ? "*" : ".";
  };
  const file = path.join(folder, name);
  writeFileSync(file, Array.from({ length: 40 }, (_, y) => Array.from({ length: 80 }, (_, x) => at(x, y)).join("")).join("\n"));
  return file;
}

test("every layer has its own picture and a legend, and the level's name is text", async (context) => {
  const name = "<img src=x onerror=alert(1)>.txt";
  const viewer = await openViewer(context, yards(name));
  assert.equal(await viewer.page.locator("h1").textContent(), name);
  const [layers, pictures] = [await viewer.page.locator("#layers label").allInnerTexts(), new Set()];
  const units = { Height: " m", Clearance: " m", Openness: "/m²", Traffic: "%", Exposure: "cells", Distance: " m" };
  await viewer.slide("Unit radius", 1);
  for (const layer of layers.map((own) => own.trim())) {
    await viewer.choose("layers", layer);
    pictures.add(await viewer.picture());
    assert.ok((await viewer.text("legend")).includes(units[layer] ?? "") && (await viewer.text("legend")), layer);
    assert.equal(await viewer.text("problem"), "", layer);
  }
  assert.equal(pictures.size, 15);
  for (const overlay of ["Chokes", "Cover spots", "Roadmap", "Tiles"]) {
    await viewer.choose("overlays", overlay);
    assert.equal(pictures.size + 1, pictures.add(await viewer.picture()).size, overlay);
  }
});

test("the switch and the sliders change the picture", async (context) => {
  const viewer = await openViewer(context, yards("sliders.txt"));
  const regions = async () => Number((await viewer.text("summary")).match(/(\d+) region/)[1]);
  const before = await regions();
  assert.notDeepEqual(await viewer.colour([10, 10]), await viewer.colour([60, 20]));
  await viewer.slide("Merge ratio", 0.05);
  assert.ok((await regions()) < before);
  assert.deepEqual(await viewer.colour([10, 10]), await viewer.colour([60, 20]));

  assert.deepEqual(await viewer.colour([30, 26]), LOW_WALL);
  await viewer.choose("settings", "Sight");
  assert.deepEqual(await viewer.colour([30, 26]), await viewer.colour([32, 26]));
  await viewer.slide("Eye height", 0.9);
  assert.deepEqual(await viewer.colour([30, 26]), LOW_WALL);

  await viewer.choose("layers", "Fits");
  assert.deepEqual(await viewer.colour([18, 20]), GROUND);
  await viewer.slide("Unit radius", 2);
  assert.notDeepEqual(await viewer.colour([18, 20]), GROUND);
});

test("a level of 4,096² pans and zooms", async (context) => {
  const file = path.join(folder, "large.toml");
  writeFileSync(file, "cell_size = 1\nbounds = [[0, 0], [4096, 4096]]\nbuilding = [{ rectangle = [[0, 0], [4096, 2048]] }, { rectangle = [[0, 2060], [4096, 4096]] }]");
  const viewer = await openViewer(context, file);
  assert.deepEqual(await viewer.colour([2048, 2300]), WALL);
  await viewer.page.mouse.move(...(await viewer.point([2048, 2054])));
  await viewer.page.mouse.wheel(0, -2700);
  await viewer.settle();
  assert.notDeepEqual(await viewer.colour([2048, 2300]), WALL);
  const [before, middle] = [await viewer.probe([2048, 2048]), await fittedPoint(viewer.page, [1, 1], [0, 0])];
  await viewer.dragPoints(middle, [middle[0] - 300, middle[1]]);
  assert.ok(parseInt((await viewer.probe([2048, 2048])).Cell) > parseInt(before.Cell) + 5);
});

test("hovering tells a cell's facts and draws its rays, and a choke gives its watch posts", async (context) => {
  const level = yards("probe.txt");
  const viewer = await openViewer(context, level);
  const [bare, facts] = [await viewer.picture(), await viewer.probe([19, 20])];
  run("layer", level, "exposure", "-o", path.join(folder, "exposure.csv"));
  const exposure = Number(readFileSync(path.join(folder, "exposure.csv"), "utf8").split("\n")[20].split(",")[19]);
  assert.deepEqual([facts.Height, facts.Clearance, facts["Seen by"], facts["Cover, full"]], ["0 m", "1 m", `${exposure.toLocaleString("en")} cells`, "E SE NE"]);
  assert.ok(facts.Region && facts.Shape);
  assert.notEqual(await viewer.picture(), bare);
  assert.equal((await viewer.probe([21, 20]))["Blocked by"], "object");

  await viewer.click([40, 10]);
  const [[number, cell]] = await viewer.rows("watch");
  const [x, y] = cell.split(", ").map(Number);
  assert.deepEqual([number, await viewer.colour([x + 0.45, y])], ["1", [0, 102, 204]]);
});

test("an observer is dragged, and its cone turned", async (context) => {
  const viewer = await openViewer(context, yards("observer.txt"));
  await viewer.choose("layers", "Terrain");
  await viewer.choose("tools", "Observer");
  const seen = async (...cells) => Promise.all(cells.map(async (cell) => String(await viewer.colour(cell)) !== String(GROUND)));
  assert.deepEqual(await seen([15, 16], [26, 20], [1, 16]), [true, false, false]);
  await viewer.drag([5, 20], [25, 10]);
  assert.match(await viewer.text("seen"), /^From 25, 10, facing 0°/);
  assert.deepEqual(await seen([15, 16], [60, 11], [26, 20]), [false, true, false]);
  const [x, y] = await viewer.point([25, 10]);
  await viewer.dragPoints([x + 55, y], [x, y + 80]);
  assert.match(await viewer.text("seen"), /facing 90°/);
  assert.deepEqual(await seen([60, 11], [26, 20], [33, 18]), [false, true, true]);
  await viewer.slide("Cone", 30);
  assert.deepEqual(await seen([26, 20], [33, 18]), [true, false]);
  await viewer.click([21, 20]);
  assert.match(await viewer.text("refusal"), /^The observer cannot stand in a blocked cell/);
});

test("a route's ends are dragged, and the least exposed route takes the lane", async (context) => {
  const level = yards("route.txt");
  const viewer = await openViewer(context, level);
  await viewer.choose("tools", "Route");
  await viewer.drag([5, 20], [3, 12]);
  await viewer.drag([74, 20], [76, 12]);
  const [shortest, hidden] = (await viewer.rows("routes")).map((row) => row.slice(1).map((text) => parseFloat(text.replace(",", ""))));
  assert.ok(shortest[0] === 73 && hidden[0] > 90 && hidden[1] < shortest[1], `${shortest} ${hidden}`);
  assert.deepEqual([await viewer.colour([60, 12]), await viewer.colour([41, 37])], [[213, 94, 0], [0, 90, 181]]);
});

test("threats are placed, and a query shows each test's score", async (context) => {
  const level = yards("query.txt");
  const viewer = await openViewer(context, level);
  await viewer.choose("tools", "Query");
  await viewer.drag([5, 20], [15, 14]);
  await viewer.click([32, 20]);
  const [best] = JSON.parse(run("query", level, "take-cover", "--point", "self=15,14", "--point", "threats=32,20", "--json")).results;
  const [[rank, cell, score, ...tests]] = await viewer.rows("positions");
  assert.deepEqual([rank, cell, score], ["1", best.cell.join(", "), best.score.toFixed(2)]);
  assert.deepEqual(tests.map((text) => text.match(/\((.*)\)/)[1]), Object.values(best.tests).map((own) => own.score.toFixed(2)));
  assert.deepEqual(await viewer.colour([best.cell[0] + 0.45, best.cell[1]]), [0, 102, 204]);
  await viewer.page.getByLabel("Ready query").selectOption("flank");
  await viewer.settle();
  assert.match(await viewer.text("positions"), /angle/);
  await viewer.click([32, 20]);
  assert.match(await viewer.text("positions"), /no threat/);
});

test("the distance transform, the flood and the roadmap are stepped through", async (context) => {
  const viewer = await openViewer(context, yards("steps.txt"));
  await viewer.choose("layers", "Terrain");
  await viewer.choose("tools", "Steps");
  const done = async (...cells) => Promise.all(cells.map(async (cell) => String(await viewer.colour(cell)) !== String(GROUND)));
  assert.deepEqual(await done([39, 17], [41, 17]), [true, false]);
  await viewer.slide("Progress", 50);
  assert.deepEqual(await viewer.colour([39, 17]), await viewer.colour([60, 17]));
  await viewer.slide("Progress", 100);
  assert.deepEqual(await viewer.colour([39, 17]), await viewer.colour([60, 0]));

  await viewer.page.getByLabel("Work to step through").selectOption("flood");
  await viewer.slide("Progress", 20);
  assert.deepEqual(await done([60, 17], [60, 2]), [true, false]);
  await viewer.slide("Progress", 90);
  assert.deepEqual(await done([60, 17], [60, 2]), [true, true]);

  await viewer.page.getByLabel("Work to step through").selectOption("roadmap");
  const pictures = new Set();
  for (const progress of [0, 30, 96]) {
    await viewer.slide("Progress", progress);
    pictures.add(await viewer.picture());
  }
  await viewer.press("Step on");
  await viewer.press("Step on");
  assert.equal(pictures.size, 3);
  assert.match(await viewer.text("step-note"), /^Edge (\d+) of \1,/);
});

test("one stroke across a bay blocks all behind it, and is undone, kept over a reload, and saved", async (context) => {
  const level = path.join(folder, "bay.txt");
  const source = `${".".repeat(60)}\n`.repeat(30);
  writeFileSync(level, source);
  const viewer = await openViewer(context, level);
  const paint = async (brush) => (await viewer.choose("tools", "Paint"), await viewer.choose("layers", "Terrain"), viewer.choose("brushes", brush));
  await paint("Seeder");
  await viewer.click([5, 5]);
  await paint("Block");
  await viewer.slide("Width", 1);
  await viewer.page.mouse.move(...(await viewer.point([30, 0])));
  await viewer.page.mouse.down();
  await viewer.page.mouse.move(...(await viewer.point([30, 29])), { steps: 5 });
  await viewer.settle();
  assert.deepEqual(await viewer.colour([50, 15]), UNREACHED, "before the pointer is up");
  await viewer.page.mouse.up();
  await viewer.press("Undo");
  assert.deepEqual([await viewer.colour([30, 2]), await viewer.colour([50, 15])], [GROUND, GROUND]);
  await viewer.page.keyboard.press("Control+y");
  await viewer.settle();

  await viewer.page.reload();
  await paint("Eraser");
  await viewer.slide("Width", 1);
  assert.deepEqual([await viewer.colour([30, 2]), await viewer.colour([50, 15])], [PAINTED, UNREACHED]);
  await viewer.drag([30, 12], [30, 18]);
  assert.deepEqual(await viewer.colour([50, 15]), GROUND);
  for (const [brush, y, colour] of [["Wall", 20, WALL], ["Low wall", 25, LOW_WALL]]) {
    await paint(brush);
    await viewer.drag([10, y], [16, y]);
    assert.deepEqual(await viewer.colour([13, y]), colour);
  }
  await paint("Start point");
  for (const cell of [[50, 20], [45, 5], [45, 5]]) await viewer.click(cell);
  assert.ok(!existsSync(`${level}.toml`) && (await viewer.text("saved")).startsWith("Not yet"));
  await viewer.press("Save");
  const baked = JSON.parse(run("bake", `${level}.toml`, "-o", path.join(folder, "bay.dfl"), "--json"));
  assert.deepEqual([baked.start_points, baked.blocked_by.paint, readFileSync(level, "utf8")], [[[50, 20]], 23 + 2 * 7, source]);

  writeFileSync(level, `###${source.slice(3)}`);
  await viewer.page.waitForResponse((response) => response.url().endsWith("/layer"));
  await viewer.settle();
  assert.deepEqual([await viewer.colour([1, 0]), await viewer.colour([30, 2])], [WALL, PAINTED]);
  writeFileSync(level, "..?");
  await viewer.page.getByRole("alert").filter({ hasText: "bay.txt:1" }).waitFor();
});

test("the review follows the paint, and a click goes to a finding", async (context) => {
  const viewer = await openViewer(context, yards("review.txt"));
  assert.doesNotMatch(await viewer.text("findings"), /unreachable-start/);
  await viewer.choose("tools", "Paint");
  await viewer.drag([60, 0], [60, 39]);
  await viewer.choose("lists", "Review");
  await viewer.page.getByRole("button", { name: "unreachable-start" }).click();
  await viewer.choose("tools", "Probe");
  assert.match((await viewer.probe([39.5, 19.5])).Cell, /^74, 20$/);
});

test("the keyboard moves the player, and the seekers search and catch", async (context) => {
  const viewer = await openViewer(context, yards("play.txt"));
  await viewer.choose("layers", "Terrain");
  await viewer.choose("tools", "Play");
  await viewer.slide("Seekers", 2);
  const { page } = viewer;
  const bare = await viewer.picture();
  await page.mouse.click(...(await viewer.point([50, 38])));
  await page.locator("#orders").filter({ hasText: /seek|run/ }).waitFor();
  assert.equal((await viewer.rows("orders")).length, 2);
  assert.notEqual(await viewer.picture(), bare);
  await page.keyboard.down("ArrowUp");
  await page.locator("#score").filter({ hasText: "at 50, 36" }).waitFor();
  await page.keyboard.up("ArrowUp");
  await page.keyboard.press("d");
  await page.locator("#score").filter({ hasText: /Caught at 5[12], 36/ }).waitFor();
  assert.deepEqual((await viewer.rows("orders")).map((row) => row[1]), ["run", "run"]);
});

test("the seekers' occupancy and cones are drawn while they have not seen the player", async (context) => {
  const viewer = await openViewer(context, yards("hidden.txt"));
  await viewer.choose("layers", "Terrain");
  await viewer.choose("tools", "Play");
  await viewer.page.mouse.click(...(await viewer.point([60, 38])));
  await viewer.page.locator("#score").filter({ hasText: "Free" }).waitFor();
  await viewer.page.waitForFunction(() => {
    const canvas = document.getElementById("map");
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    let [violet, yellow] = [0, 0];
    for (let i = 0; i < pixels.length; i += 4) {
      violet += pixels[i + 2] > 190 && pixels[i] > pixels[i + 1] + 30;
      yellow += pixels[i] > 240 && pixels[i + 2] < 140;
    }
    return violet > 500 && yellow > 500;
  });
});

test("a brush paints as many cells across as its width says", async (context) => {
  const level = path.join(folder, "widths.txt");
  writeFileSync(level, `${".".repeat(60)}\n`.repeat(40));
  const viewer = await openViewer(context, level);
  await viewer.choose("tools", "Paint");
  const widths = [1, 2, 3, 4, 6];
  for (const [place, width] of widths.entries()) {
    await viewer.slide("Width", width);
    await viewer.drag([10, 3.2 + 8 * place], [50, 3.2 + 8 * place]);
  }
  await viewer.press("Save");
  run("layer", `${level}.toml`, "walkable", "-o", path.join(folder, "widths.csv"));
  const column = readFileSync(path.join(folder, "widths.csv"), "utf8").trim().split("\n").map((row) => row.split(",")[30]);
  assert.deepEqual(column.join("").match(/0+/g).map((band) => band.length), widths);
});

test("a page whose viewer was killed says that its paint is unsaved, and the next viewer restores it", async (context) => {
  const level = yards("draft.txt");
  const first = await openViewer(context, level);
  await first.choose("tools", "Paint");
  await first.drag([10, 5], [16, 5]);
  // The browser logs each request that fails from here on.
  first.page.removeAllListeners("console");
  await first.kill();

  const second = await openViewer(context, level, ["--port", first.port]);
  await first.page.locator("#problem").filter({ hasText: "not the address" }).waitFor();
  assert.match(await first.text("saved"), /^Not saved/);
  await second.choose("layers", "Terrain");
  assert.deepEqual(await second.colour([13, 5]), GROUND);
  await second.press("Restore");
  assert.deepEqual(await second.colour([13, 5]), PAINTED);
});
