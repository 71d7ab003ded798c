// Opens a report in headless Chromium and uses it.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, drawn, fittedPoint, folder, openPage, probe, run } from "./harness.js";

const NAME = "<img src=x onerror=alert(1)>.txt";
const [WIDTH, HEIGHT] = [64, 27];

copyFileSync(path.join(ROOT, "samples/ravine.txt"), path.join(folder, NAME));

/** Analyses a level and opens its report. */
function open(context, level = NAME, flags = []) {
  run("analyze", path.join(folder, level), "-o", folder, ...flags);
  return openPage(context, pathToFileURL(path.join(folder, "report.html")).href, "cells of");
}

const pointOf = (page, x, y) => fittedPoint(page, [WIDTH, HEIGHT], [x, y]);

/** The colour in the middle of each cell, row by row. */
async function everyColour(page) {
  await drawn(page);
  const [first, second] = [await pointOf(page, 0, 0), await pointOf(page, 1, 0)];
  return page.locator("#map").evaluate((canvas, [[left, top], step, width, height]) => {
    const box = canvas.getBoundingClientRect();
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const pixel = (x, y) => pixels[Math.floor(top - box.y + y * step) * canvas.width + Math.floor(left - box.x + x * step)];
    return Array.from({ length: width * height }, (_, i) => pixel(i % width, Math.floor(i / width)));
  }, [first, second[0] - first[0], WIDTH, HEIGHT]);
}

async function colourAt(page, x, y) {
  return (await everyColour(page))[y * WIDTH + x];
}

test("the level's name is shown as text", async (context) => {
  const page = await open(context);
  assert.equal(await page.locator("h1").textContent(), NAME);
  assert.match(await page.getByRole("status").textContent(), /3 regions · 3 chokes \(1 critical, 0 unused\)/);
});

test("hovering shows a cell's values and a choke's", async (context) => {
  const page = await open(context);
  const cell = await probe(page, await pointOf(page, 13, 12));
  assert.deepEqual([cell.Cell, cell.Terrain, cell.Clearance], ["13, 12", "ground", "12 m"]);
  assert.match(cell.Region, /^1 /);
  assert.equal((await probe(page, await pointOf(page, 29, 2))).Terrain, "ravine or water");
  assert.match((await probe(page, await pointOf(page, 30, 13)))["Choke 2"], /^3 m wide, .* critical$/);
});

test("each layer draws its own colours and legend", async (context) => {
  const page = await open(context);
  await page.getByLabel("Routes").uncheck();
  assert.notEqual(await colourAt(page, 13, 12), await colourAt(page, 40, 12));
  const [colours, legends] = [new Set(), new Set()];
  for (const layer of ["Regions", "Terrain", "Clearance", "Traffic", "Shape", "Openness", "Exposure"]) {
    await page.getByRole("radio", { name: layer }).check();
    colours.add(await colourAt(page, 13, 12));
    legends.add(await page.locator("#legend").textContent());
  }
  assert.deepEqual([colours.size, legends.size], [7, 7]);
  const withChoke = await colourAt(page, 30, 13);
  await page.getByRole("checkbox", { name: "Chokes" }).uncheck();
  assert.notEqual(await colourAt(page, 30, 13), withChoke);
});

test("the map zooms about the pointer, pans, and fits again", async (context) => {
  const page = await open(context);
  const [here, beside] = [await pointOf(page, 40, 10), await pointOf(page, 48, 10)];
  await page.mouse.move(...here);
  await page.mouse.wheel(0, -500 * Math.log(4));
  await drawn(page);
  assert.deepEqual([(await probe(page, beside)).Cell, (await probe(page, here)).Cell], ["42, 10", "40, 10"]);
  await page.mouse.down();
  await page.mouse.move(...beside);
  await page.mouse.up();
  assert.equal((await probe(page, here)).Cell, "38, 10");
  await page.getByRole("button", { name: "Fit" }).click();
  assert.equal((await probe(page, beside)).Cell, "48, 10");
});

test("the table sorts, and a row brings its choke to the middle", async (context) => {
  const page = await open(context);
  const ids = () => page.locator("#chokes td:first-child").allTextContents();
  assert.equal((await ids())[0], "2");
  await page.getByRole("button", { name: "Width" }).click();
  assert.deepEqual(await ids(), ["1", "2", "3"]);
  await page.getByRole("button", { name: "Width" }).click();
  assert.deepEqual(await ids(), ["2", "3", "1"]);
  await page.getByRole("cell", { name: "48, 20" }).click();
  assert.equal((await probe(page, await pointOf(page, WIDTH / 2 - 0.5, HEIGHT / 2 - 0.5))).Cell, "48, 20");
});

test("a choke's row lists its posts and ambushes", async (context) => {
  const page = await open(context);
  const choke = JSON.parse(readFileSync(path.join(folder, "analysis.json"), "utf8")).chokes[2];
  await page.getByRole("cell", { name: "48, 20" }).click();
  const cells = [...choke.watch_posts, ...choke.ambushes].map(({ cell }) => cell.join(", "));
  assert.ok(choke.watch_posts.length > 0 && choke.ambushes.length > 0);
  assert.deepEqual(await page.locator("#watch td:nth-child(2)").allTextContents(), cells);
});

test("cover follows the chosen direction", async (context) => {
  const page = await open(context);
  await page.getByRole("radio", { name: "Cover" }).check();
  const besideWestWall = async () => (await colourAt(page, 1, 20)) !== (await colourAt(page, 5, 20));
  assert.ok(await besideWestWall());
  await page.getByLabel("Towards").selectOption({ index: 1 });
  assert.ok(!(await besideWestWall()));
});

/** Levels of the sample's size, the same on every run. */
const scatter = (x, y) => (x * x * 7 + y * y * 13 + x * y * 5 + x) % 53;
const drawLevel = (cell, between) =>
  Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => cell(x, y)).join(between)).join("\n");
writeFileSync(path.join(folder, "clutter.txt"), drawLevel((x, y) => '##==""~'[scatter(x + 1, y + 1)] ?? ".", ""));
const hill = (x, y) => Math.round(100 + 50 * Math.sin(x / 5) * Math.cos(y / 4)) + (scatter(x, y) % 9);
const samples = Array.from({ length: (WIDTH + 1) * (HEIGHT + 1) }, (_, i) => hill(i % (WIDTH + 1), Math.floor(i / (WIDTH + 1))));
writeFileSync(path.join(folder, "hills.pgm"), `P2 ${WIDTH + 1} ${HEIGHT + 1} 255\n${samples.join(" ")}\n`);
const HEIGHTMAP = ["--heightmap", "--height-scale", 12];

for (const [level, ...flags] of [
  ["clutter.txt"],
  ["clutter.txt", "--corners", "loose", "--target-height", 0.9, "--range", 9, "--cell-size", 0.5],
  ["clutter.txt", "--eye-height", 6, "--ignore-bushes"],
  ["clutter.txt", "--eye-height", 1, "--cliff-height", 1],
  ["hills.pgm", ...HEIGHTMAP],
  ["hills.pgm", ...HEIGHTMAP, "--eye-height", 0.3, "--target-height", 0.2],
  ["hills.pgm", ...HEIGHTMAP, "--cliff-height", 1, "--corners", "loose"],
]) {
  test(`the page's peek layer is the program's: ${level} ${flags.join(" ")}`, async (context) => {
    const page = await open(context, level, flags);
    if (flags.includes("--heightmap")) await page.getByRole("button", { name: "Plan" }).click();
    await page.getByRole("checkbox", { name: "Chokes" }).uncheck();
    const coloursIn = async (layer) => {
      await page.getByRole("radio", { name: layer }).check();
      return everyColour(page);
    };
    await coloursIn("View");
    const range = await page.getByLabel("Range").inputValue();
    for (const [x, y] of [[30, 12], [4, 21]]) {
      await page.mouse.click(...(await pointOf(page, x, y)));
      await page.getByLabel("Range").fill("0");
      const hidden = await coloursIn("Peek").then(() => coloursIn("View"));
      await page.getByLabel("Range").fill(range);
      const [peek, view] = [await coloursIn("Peek"), await coloursIn("View")];
      const shown = hidden.map((colour, i) => ((view[i] !== colour) + (peek[i] !== colour)) / 2);
      shown[y * WIDTH + x] = 1;

      const file = path.join(folder, "peek.csv");
      run("layer", path.join(folder, level), "peek", "--from", `${x},${y}`, "-o", file, ...flags);
      const expected = readFileSync(file, "utf8").trim().split(/[,\n]/).map(Number);
      assert.ok(expected.filter((value) => value === 1).length > 10 && expected.includes(0.5));
      assert.deepEqual(shown, expected);
    }
  });
}

test("a level that is all wall opens in every layer", async (context) => {
  writeFileSync(path.join(folder, "wall.txt"), "#");
  const page = await open(context, "wall.txt");
  for (const layer of await page.getByRole("radio").all()) await layer.check();
  assert.match(await page.locator("#summary").textContent(), /0 regions/);
});

test("the review's findings are listed, and a click goes to one", async (context) => {
  const page = await open(context);
  await page.getByText("Review").click();
  const finding = page.getByRole("button", { name: "busy-choke" }).first();
  assert.match(await finding.textContent(), /carries \d+% of routes/);
  await finding.click();
  assert.ok(Object.keys(await probe(page, await fittedPoint(page, [1, 1], [0, 0]))).some((name) => name.startsWith("Choke")));
});
