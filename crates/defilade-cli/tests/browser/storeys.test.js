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
  const point = await fittedPoint(page, [130, 90], BEDROOM);
  const below = await probe(page, point);
  await page.getByLabel("Storey", { exact: true }).selectOption("Storey 1");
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
