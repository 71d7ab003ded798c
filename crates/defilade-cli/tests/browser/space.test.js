// The 3D view's camera and cut, the page's layout and keys, and the report in 3D.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { FIREFOX, ROOT, colourAt, folder, openPage, probe, projectedPoint, run } from "./harness.js";
import { openViewer } from "./viewer-harness.js";

const NAME = "<img/src=x/onerror=alert(1)>";
const HOUSE = path.join(folder, "house.obj");
const [BEDROOM, HALL, CRATE] = [[55, 55, 1], [50, 55], [87, 67]];
writeFileSync(HOUSE, readFileSync(path.join(ROOT, "samples/house.obj"), "utf8").replace("o crates", `o ${NAME}`));

function openReport(context, level, options, ...flags) {
  run("analyze", level, "-o", folder, ...flags);
  return openPage(context, pathToFileURL(path.join(folder, "report.html")).href, "cells of", options);
}

test("roofs and upper storeys are cut away, and each floor has its own cell's colour", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  const upstairs = await viewer.probe(BEDROOM);
  assert.deepEqual([upstairs.Cell, upstairs["Pointing at"]], ["55, 55, 1", "upper_floor"]);
  await viewer.select("Storey", "Up to storey 0");
  assert.equal((await viewer.probe(HALL)).Cell, "50, 55");
  await viewer.keys("c");
  assert.match((await viewer.probe(HALL))["Pointing at"], /roof|walls/);

  await viewer.choose("layers", "Height");
  await viewer.keys("c", "PageUp");
  await viewer.choose("tools", "Paint");
  const inSpace = await viewer.colour(BEDROOM);
  await viewer.press("Plan");
  await viewer.select("Storey", "Storey 1");
  assert.deepEqual(await viewer.colour(BEDROOM), inSpace);
  assert.notDeepEqual(await viewer.colour([100, 75]), inSpace);
});

test("the plan is a key away, and keeps the place and the selection", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  const row = viewer.page.locator("#chokes tbody tr").filter({ hasText: /\d+, \d+, 1/ }).first();
  const cell = await row.locator("td").nth(1).textContent();
  await row.click();
  for (const is3d of [true, false, true]) {
    await viewer.keys("+");
    assert.deepEqual([(await viewer.facts()).Cell, await viewer.page.locator("#space").isVisible()], [cell, is3d]);
    assert.match(await viewer.text("watch"), /Watching choke/i);
    await viewer.keys("v");
  }
});

test("the camera orbits, flies, and stands at the observer's eyes", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  const before = await viewer.point([120, 80]);
  await viewer.dragPoints([500, 200], [800, 200]);
  assert.ok(Math.hypot(...(await viewer.point([120, 80])).map((at, axis) => at - before[axis])) > 100);
  assert.equal((await viewer.probe([100, 75])).Cell, "100, 75");

  const span = async () => Math.abs((await viewer.point([65, 40]))[0] - (await viewer.point([65, 50]))[0]);
  await viewer.select("Camera", "Fly");
  const far = await span();
  await viewer.keys(..."wwwwwwww");
  assert.ok((await span()) > 1.1 * far);

  await viewer.press("Fit");
  await viewer.choose("tools", "Observer");
  await viewer.click([100, 67]);
  await viewer.slide("Facing", 180);
  await viewer.select("Camera", "Observer's eyes");
  await viewer.choose("tools", "Probe");
  assert.equal((await viewer.probe(CRATE))["Pointing at"], NAME);
  await viewer.keys("Enter");
  assert.equal((await viewer.facts())["Pointing at"], "lower_walls");
});

test("without WebGL the plan works, and still names what blocks a cell", async (context) => {
  const prelude = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  };
  const viewer = await openViewer(context, HOUSE, [], { prelude });
  assert.match(await viewer.text("hint"), /no WebGL/);
  assert.equal((await viewer.probe([85, 67])).Object, NAME);
});

test("on a small screen each tool's controls and the key are in view, and have names", async (context) => {
  const viewer = await openViewer(context, HOUSE, [], { size: [1366, 650] });
  for (const tool of await viewer.page.locator("#tools label").allInnerTexts()) {
    await viewer.choose("tools", tool.trim());
    if (tool.includes("Query")) await viewer.click([100, 75]);
    const faults = await viewer.page.evaluate(() => {
      const isInView = (control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return [y + 3, y + height - 3].every((down) => control.contains(document.elementFromPoint(x + width / 2, down)));
      };
      const shown = [...document.querySelectorAll("input, select, button, textarea, #key > div > *")].filter((control) => control.checkVisibility());
      const isNamed = (control) => control.ariaLabel || control.labels?.length || control.textContent;
      const scrolls = [...document.querySelectorAll("html, nav, #tool-panel, #list-panel")].filter((part) => part.scrollWidth > part.clientWidth);
      return [...shown.filter((control) => !isNamed(control) || (!control.closest("#list-panel") && !isInView(control))), ...scrolls].map((control) => control.outerHTML.slice(0, 80));
    });
    assert.deepEqual(faults, [], tool);
  }
});

test("the keyboard places, picks up and puts down the observer", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  await viewer.keys("v", "+", "ArrowDown", "ArrowDown", "ArrowDown");
  await viewer.choose("tools", "Observer");
  const observer = async () => (await viewer.text("seen")).match(/\d+/g).slice(0, 2).map(Number);
  await viewer.keys("Enter");
  const [x, y] = await observer();
  await viewer.keys("Enter", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "ArrowRight");
  const [right, down] = await observer();
  assert.ok(down === y && right > x + 8 && right < x + 16, `${x} ${right}`);
});

test("a refusal stands beside the pointer, in the page's terms", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  await viewer.press("Plan");
  await viewer.choose("tools", "Paint");
  await viewer.choose("brushes", "Seeder");
  await viewer.click([70, 40]);
  const [[x, y], box] = [await viewer.point([70, 40]), await viewer.page.locator("#refusal").boundingBox()];
  assert.equal(await viewer.text("refusal"), "A seeder needs open floor, and this cell is blocked.");
  assert.ok(Math.hypot(box.x - x, box.y - y) < 30);
});

test("a layer that is still being computed is dimmed and named, and then has its real ends in the key", async (context) => {
  const viewer = await openViewer(context, HOUSE);
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  await viewer.page.route("**/api/layer", (route) => promise.then(() => route.continue()));
  await viewer.page.getByLabel("Clearance").click();
  await viewer.page.waitForFunction(() => getComputedStyle(document.getElementById("space")).opacity < 0.5);
  assert.equal(await viewer.text("busy"), "Computing the layer…");
  resolve();
  await viewer.settle();
  run("layer", HOUSE, "clearance", "-o", path.join(folder, "clearance.csv"));
  const most = Math.max(...readFileSync(path.join(folder, "clearance.csv"), "utf8").trim().split(/[,\n]/).map(Number));
  const scale = await viewer.page.locator(".scale span").allTextContents();
  assert.deepEqual([scale[0], parseFloat(scale[2])], ["0.2 m", Number(most.toPrecision(3))]);
});

for (const browser of ["chromium", "firefox"]) {
  test(`the report of a 3D level says what was baked and what blocks a cell (${browser})`, { skip: browser === "firefox" && !FIREFOX && "Firefox is not installed" }, async (context) => {
    const page = await openReport(context, HOUSE, { browser }, "--walk-through", "table");
    await page.getByText("What was baked").click();
    const baking = await page.locator("#baking").innerText();
    for (const part of [/12 objects with/, /\n1\s+85.1 m²\s+85.1 m²\s+3 to 3 m/, /steeper than 45°/, /neither walking nor sight: table/, /no seeder/]) assert.match(baking, part);
    assert.equal((await probe(page, await projectedPoint(page, [85, 67], 0.6))).Object, NAME);
    if (browser === "chromium") assert.equal((await probe(page, await projectedPoint(page, BEDROOM))).Cell, "55, 55, 1");
  });
}

test("the report of a baked file and of a heightmap are 3D, and a flat level's holds no three.js", async (context) => {
  run("bake", HOUSE, "-o", path.join(folder, "house.dfl"));
  const hills = path.join(folder, "hills.pgm");
  writeFileSync(hills, `P2 40 40 255\n${Array.from({ length: 1600 }, (_, i) => 3 * (i % 40)).join(" ")}\n`);
  for (const [cell, level, ...flags] of [[BEDROOM, path.join(folder, "house.dfl")], [[30, 20], hills, "--heightmap", "--height-scale", 20]]) {
    const page = await openReport(context, level, {}, ...flags);
    const point = await projectedPoint(page, cell);
    assert.ok((await page.locator("#space").isVisible()) && (await colourAt(page, point)).every((part) => part > 100));
    assert.equal((await probe(page, point)).Cell, cell.join(", "));
  }
  run("analyze", path.join(ROOT, "samples/ravine.txt"), "-o", folder);
  assert.ok(!readFileSync(path.join(folder, "report.html"), "utf8").includes("three.js"));
});
