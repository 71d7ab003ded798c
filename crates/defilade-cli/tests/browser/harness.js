// The headless browsers and the program, for the browser tests. Set CHROMIUM or FIREFOX if one is not on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../../../..");
export const folder = mkdtempSync(path.join(tmpdir(), "defilade-"));
export const PROGRAM = process.env.DEFILADE ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/defilade");
if (!process.env.DEFILADE) execFileSync("cargo", ["build", "--quiet", "--workspace", "--bin", "defilade"], { cwd: ROOT });

const onPath = (name) => process.env.PATH.split(path.delimiter).map((place) => path.join(place, name)).find(existsSync);
export const FIREFOX = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }),
  // Playwright 1.65 needs a later Firefox than Debian has.
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, firefoxUserPrefs: { "webgl.force-enabled": true } }),
};
const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
  rmSync(folder, { recursive: true });
});

export function run(...words) {
  return execFileSync(PROGRAM, words.map(String), { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
}

/**
 * Opens a page and waits for its summary. The test fails if it complains, or fetches what `isOwn` does not allow.
 * `prelude` runs in the page before its own scripts.
 */
export async function openPage(context, url, summary, { isOwn = () => false, browser = "chromium", size = [1400, 800], prelude } = {}) {
  const page = await (await (browsers[browser] ??= LAUNCHERS[browser]())).newPage({ viewport: { width: size[0], height: size[1] } });
  if (prelude) await page.addInitScript(prelude);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  const isInPage = (request) => request.isNavigationRequest() || request.url().startsWith("data:");
  page.on("request", (request) => isInPage(request) || isOwn(request.url()) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.locator("#summary").filter({ hasText: summary }).waitFor();
  await drawn(page);
  return page;
}

export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Where a cell is on the page while the whole of a map of this size is fitted. */
export async function fittedPoint(page, [width, height], [x, y]) {
  const box = await page.locator("#map").boundingBox();
  const scale = 0.96 * Math.min(box.width / width, box.height / height);
  return [box.x + box.width / 2 + (x + 0.5 - width / 2) * scale, box.y + box.height / 2 + (y + 0.5 - height / 2) * scale];
}

/**
 * Where a cell is on the page in either view, so many metres over its floor. A script of the test's could not tell where
 * the camera is, so this asks the page. Tests of the probe hold the answer to what is under the pointer.
 */
export function projectedPoint(page, cell, lift = 0) {
  return page.locator("#map").evaluate((canvas, [cell, lift]) => {
    const box = canvas.getBoundingClientRect();
    const [x, y, z] = canvas.view.placeOf(cell);
    const [right, down] = canvas.view.project([x, y, z + lift]);
    return [box.x + right, box.y + down];
  }, [cell, lift]);
}

/** The red, green and blue of the map at a point of the page: its marks, over its 3D picture if that is shown. */
export async function colourAt(page, point) {
  await drawn(page);
  return page.locator("#map").evaluate((canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    const pen = document.createElement("canvas").getContext("2d");
    for (const layer of document.querySelectorAll("#stage canvas:not([hidden])")) pen.drawImage(layer, -Math.floor(x - box.x), -Math.floor(y - box.y));
    return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, point);
}

export async function probe(page, point) {
  await page.mouse.move(...point);
  const [names, values] = await Promise.all(["dt", "dd"].map((tag) => page.locator(`#probe ${tag}`).allTextContents()));
  return Object.fromEntries(names.map((name, place) => [name, values[place]]));
}
