// The package in Chromium: its demo with no bundler, Phaser's maps, and a page that Vite has built.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

const folder = (path) => fileURLToPath(new URL(path, import.meta.url));
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

/** Opens a page of a folder, which is served as it is. Any error of the page's fails the test. */
async function open(context, root, path) {
  const server = await preview({ configFile: false, appType: "mpa", logLevel: "silent", build: { outDir: root }, preview: { port: 0, host: "127.0.0.1" } });
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const page = await browser.newPage({ viewport: { width: 1000, height: 620 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await Promise.all([browser.close(), server.close()]);
    assert.deepEqual(errors, []);
  });
  await page.goto(server.resolvedUrls.local[0] + path);
  return page;
}

async function plays(page) {
  await page.getByText(/[1-9]\d* of 30 are taking cover/).waitFor();
  await page.locator("canvas").click({ position: { x: 264, y: 168 } });
  await page.waitForFunction(() => document.querySelector("canvas").getContext("2d").getImageData(264, 168, 1, 1).data.join() === "221,34,34,255");
}

test("the demo's intruder walks to a click, and guards take cover", async (context) => {
  const page = await open(context, folder(".."), "demo/index.html");
  await plays(page);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("the same after a bundler", async (context) => {
  const outDir = mkdtempSync(join(tmpdir(), "defilade-"));
  context.after(() => rmSync(outDir, { recursive: true }));
  await build({ configFile: false, logLevel: "warn", root: folder("../demo"), build: { outDir, emptyOutDir: true } });
  await plays(await open(context, outDir, "index.html"));
});

test("a map of Phaser's blocks where its tiles collide, wherever its layer is", async (context) => {
  const page = await open(context, folder(".."), "demo/index.html");
  await page.addScriptTag({ path: folder("../../../node_modules/phaser/dist/phaser.js") });
  const lengths = await page.evaluate(async () => {
    const { World } = await import("/dist/index.js");
    const scene = await new Promise((resolve) => {
      const create = function () {
        resolve(this);
      };
      new globalThis.Phaser.Game({ type: globalThis.Phaser.CANVAS, banner: false, scene: { create } });
    });
    const map = scene.make.tilemap({ data: [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]], tileWidth: 16, tileHeight: 16 });
    const layer = map.createLayer(0, map.addTilesetImage("tiles", "__DEFAULT"), 100, 0).setScale(2);
    const length = async () => (await World.fromPhaser(map)).path([116, 16], [244, 16])?.length ?? null;
    const open = await length();
    layer.setCollision(1);
    const round = await length();
    layer.getTileAt(2, 2).setCollision(true, false, false, false);
    return [open, round > 5, await length()];
  });
  assert.deepEqual(lengths, [4, true, null]);
});
