// Times the viewer in headless Chromium, from the pointer's event to the drawn frame.
// Usage: DEFILADE=target/release/defilade node --test-reporter=dot bench/viewer.js [MAP...]
// The targets are 50 ms for an observer or a route, 150 for a stroke, and 1,000 for the first picture.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, folder } from "../crates/defilade-cli/tests/browser/harness.js";
import { openViewer } from "../crates/defilade-cli/tests/browser/viewer-harness.js";

const MOVES = 40;
const DEFAULT_MAPS = ["sc1/Aftershock", "bg512/AR0700SR", "wc3/losttemple", "street/Berlin_0_512"];
/** The largest file, and the largest arena. */
const MESHES = [["gltf/godot_demos/global_illumination/zdm2.glb"], ["obj/cube2/tesseract/complex.obj", "--scale", "0.125"]];
const maps = process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_MAPS.map((name) => path.join(ROOT, `../shared/data/movingai/${name}.map`));

const rowsOf = (map) => readFileSync(map, "utf8").split(/\r?\n/).slice(4).filter(Boolean);

/** Free cells from all over the map but under its buttons, the same each time. */
function spread(rows) {
  const free = rows.flatMap((row, y) => [...row].flatMap((sign, x) => (sign === "." && y > rows.length / 12 ? [[x, y]] : [])));
  return Array.from({ length: MOVES }, (_, number) => free[((number + 1) * 2654435761) % free.length]);
}

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0)).join(" / ");
}

/** The page's own measure of each act, one act at a time. */
async function time(page, name, items, act) {
  const times = [];
  for (const item of items) {
    await page.evaluate((name) => {
      globalThis.measured = new Promise((done) => new PerformanceObserver((list, observer) => {
        const [entry] = list.getEntriesByName(name);
        if (entry) (observer.disconnect(), done(entry.duration));
      }).observe({ entryTypes: ["measure"] }));
    }, name);
    await act(item);
    times.push(await page.evaluate(() => Promise.race([globalThis.measured, new Promise((done) => setTimeout(done, 20_000))])));
    if (times.at(-1) === undefined) throw new Error(`nothing followed the ${name} at ${item}`);
  }
  return summary(times);
}

async function timeDrag(viewer, name, cells) {
  await viewer.click(cells[0]);
  await viewer.page.mouse.down();
  const times = await time(viewer.page, name, cells.slice(1), async (cell) => viewer.page.mouse.move(...(await viewer.point(cell))));
  await viewer.page.mouse.up();
  return times;
}

console.log("| ms: median / 95th percentile / worst | observer | route | stroke |\n|---|---|---|---|");
for (const map of maps) {
  test(map, async (context) => {
    const [level, cells] = [path.join(folder, path.basename(map)), spread(rowsOf(map))];
    copyFileSync(map, level);
    const viewer = await openViewer(context, level);
    await viewer.choose("tools", "Observer");
    await viewer.slide("Cone", 360);
    await viewer.slide("Range", Math.floor(Math.hypot(...viewer.size)));
    const observer = await timeDrag(viewer, "observer", cells);
    await viewer.choose("tools", "Route");
    const route = await timeDrag(viewer, "route", cells);
    await viewer.choose("tools", "Paint");
    await viewer.slide("Width", 12);
    const stroke = await time(viewer.page, "paint", cells, async (cell) => {
      await viewer.page.waitForTimeout(cell[0] % 3 ? 50 : 450);
      await viewer.page.mouse.click(...(await viewer.point(cell)));
    });
    console.log(`\n| ${path.parse(map).name} | ${observer} | ${route} | ${stroke} |`);
  });
}

test("4,096²", async (context) => {
  const [level, rows] = [path.join(folder, "mosaic.txt"), rowsOf(maps[0]).map((row) => row.replace(/[^.]/g, "#"))];
  writeFileSync(level, Array.from({ length: 4096 }, (_, y) => rows[y % rows.length].repeat(32).slice(0, 4096)).join("\n"));
  const { page } = await openViewer(context, level);
  const gaps = await page.evaluate(async () => {
    const [canvas, gaps] = [document.getElementById("map"), []];
    for (let [frame, last] = [0, performance.now()]; frame < 240; frame++) {
      canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: frame % 120 < 60 ? -40 : 40, clientX: 300, clientY: 300 }));
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: frame % 20 < 10 ? "ArrowLeft" : "ArrowRight" }));
      await new Promise(requestAnimationFrame);
      gaps.push(performance.now() - last);
      last = performance.now();
    }
    return gaps;
  });
  console.log(`\n| a frame of panning 4,096² cells | ${summary(gaps)} | | |`);
});

/** Floors that the camera shows, from all over the picture. */
function shownFloors(page) {
  return page.locator("#map").evaluate((canvas, count) => {
    const { view } = canvas;
    const cells = view.space.floors.sample(8 * count).map((place) => view.space.floors.cellUnder(place));
    return cells.filter((cell) => String(view.cellAt(view.centreOf(cell))) === String(cell)).filter((_, number) => number % 2).slice(0, count);
  }, MOVES);
}

for (const [name, ...flags] of MESHES) {
  test(name, async (context) => {
    const level = path.join(ROOT, "../shared/data/levels", name);
    const prelude = () => {
      const look = () => (document.getElementById("space")?.dataset.calls ? (globalThis.firstPicture = performance.now()) : requestAnimationFrame(look));
      look();
    };
    // The first page of a browser also starts its renderer.
    await (await openViewer(context, level, flags)).page.close();
    const viewer = await openViewer(context, level, flags, { prelude });
    const { page } = viewer;
    const first = await page.evaluate(() => globalThis.firstPicture);
    const { calls, triangles } = await page.locator("#space").evaluate((canvas) => ({ ...canvas.dataset }));
    const cells = await shownFloors(page);
    await viewer.choose("tools", "Observer");
    await viewer.slide("Cone", 360);
    const observer = await timeDrag(viewer, "observer", cells);
    await viewer.choose("tools", "Route");
    const route = await timeDrag(viewer, "route", cells);
    const drawing = `first picture ${first.toFixed(0)} ms; ${calls} draw call, ${Number(triangles).toLocaleString("en")} triangles`;
    console.log(`\n| ${path.parse(name).name}, in 3D: ${drawing} | ${observer} | ${route} | |`);
  });
}
