// The report and the viewer on the sample house.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, fittedPoint, folder, openPage, probe, run } from "./harness.js";
import { openViewer } from "./viewer-harness.js";

const HOUSE = path.join(folder, "house.obj");
const BEDROOM = [55, 55];
copyFileSync(path.join(ROOT, "samples/house.obj"), HOUSE);

test("the report shows each storey, and a choke's row goes to its own", async (context) => {
  run("analyze", HOUSE, "-o", folder);
  const page = await openPage(context, pathToFileURL(path.join(folder, "report.html")).href, "storeys");
  await page.getByRole("button", { name: "Plan" }).click();
  const point = await fittedPoint(page, [130, 90], BEDROOM);
  const below = await probe(page, point);
  await page.locator("#storey").selectOption("Storey 1");
  const above = await probe(page, [point[0] + 1, point[1]]);
  assert.deepEqual([below.Cell, above.Cell, above.Height], ["55, 55", "55, 55, 1", "3 m"]);
  assert.notEqual(below.Region, above.Region);

  await page.locator("#map").press("PageDown");
  assert.equal(await page.locator("#storey").inputValue(), "Storey 0");
  await page.locator("#chokes tbody tr").filter({ hasText: /\d+, \d+, 1/ }).first().click();
  assert.equal(await page.locator("#storey").inputValue(), "Storey 1");
});

test("the viewer probes, routes and paints on the storey that is chosen", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  await viewer.press("Plan");
  const choose = (storey) => viewer.page.locator("#storey").selectOption(`Storey ${storey}`);
  await choose(1);
  assert.equal((await viewer.probe(BEDROOM)).Height, "3 m");
  await viewer.choose("tools", "Route");
  await viewer.click(BEDROOM);
  assert.match(await viewer.text("routes"), /55, 55, 1[^]*shortest/);

  await viewer.choose("tools", "Paint");
  await viewer.drag([50, 55], [60, 55]);
  await viewer.press("Save");
  assert.match(readFileSync(`${HOUSE}.toml`, "utf8"), /band = \[1.5, 4.5\]/);
  await viewer.choose("tools", "Probe");
  await choose(0);
  assert.equal((await viewer.probe(BEDROOM)).Terrain, "ground");
});

test("the page's view and peek are the program's on every storey", async (context) => {
  run("analyze", HOUSE, "-o", folder);
  const page = await openPage(context, pathToFileURL(path.join(folder, "report.html")).href, "storeys");
  await page.getByRole("radio", { name: "View" }).check();
  for (const cell of [[55, 55], [55, 55, 1], [20, 80]]) {
    const [shown, states] = await page.evaluate(async (observer) => {
      const [{ loadLevel }, { Sight }, { bandsOf }] = await Promise.all(["data", "sight", "storeys"].map((name) => import(`#report/${name}.js`)));
      const level = await loadLevel();
      const states = new Sight(level).view(observer, Infinity, 1700, 1700);
      const storeys = [0, 1].map(() => Array(level.width * level.height).fill(0));
      for (const { storey, y, count, row } of bandsOf(level).filter((band) => band.storey < 2)) {
        states.subarray(row * level.width, (row + count) * level.width).forEach((state, place) => {
          if (state) storeys[storey][y * level.width + place] = state / 2;
        });
      }
      return [storeys, [...states]];
    }, cell);
    const file = path.join(folder, "peek.csv");
    for (const storey of [0, 1]) {
      run("layer", HOUSE, "peek", "--from", cell, "--storey", storey, "-o", file);
      assert.deepEqual(shown[storey], readFileSync(file, "utf8").trim().split(/[,\n]/).map(Number));
    }

    for (const [place, name] of ["x", "y", "storey"].entries()) await page.locator(`#observer [name=${name}]`).fill(String(cell[place] ?? 0));
    await page.getByLabel("Range").focus();
    const seen = states.filter((state) => state === 2).length;
    assert.equal(await page.locator("#seen-count").textContent(), `It sees ${seen.toLocaleString("en")} cells.`);
  }
});
