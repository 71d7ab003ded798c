// The report of `bf1942 inspect`.
import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { colourAt, fittedPoint, folder, openPage, probe, run } from "./harness.js";

test("the report has north up, draws each part on request, and goes to a finding", async (context) => {
  // The north half is blocked, and a wall at x = 40 makes a second area in the first column of tiles.
  const [source, level] = [path.join(folder, "Tank0Level0Map8Bit.raw"), path.join(folder, "<b>level")];
  writeFileSync(source, Uint8Array.from({ length: 256 * 256 }, (_, i) => (i >= 128 * 256 || i % 256 === 40 ? 255 : 0)));
  run("bf1942", "generate", source, "-o", level);
  const script = ["ai.addSearchMap Tank0", "ai.addSearchType Tank 0 0", "ai.setMapSpawnPoints 0 200/200", "ai.loadMaps"];
  appendFileSync(path.join(level, "AIpathFinding.con"), script.join("\n"));
  assert.throws(() => run("bf1942", "inspect", level, "-o", folder), { status: 1 });
  const page = await openPage(context, pathToFileURL(path.join(folder, "report.html")).href, "1 error");
  assert.equal(await page.locator("h1").textContent(), "<b>level");

  const at = (x, z) => fittedPoint(page, [256, 256], [x, 255 - z]);
  assert.deepEqual(await probe(page, await at(55, 10)), { "x, z": "55, 10", Tile: "0, 0", Ground: "area 1", "Point 0": "34, 34", "Point 1": "46, 34" });
  assert.equal((await probe(page, await at(100, 180))).Ground, "blocked");
  const parts = { "Search map": [100, 180], Areas: [55, 10], Mesh: [162, 34], Findings: [200, 200] };
  for (const [name, spot] of Object.entries(parts)) {
    const before = await colourAt(page, await at(...spot));
    await page.getByLabel(name).uncheck();
    assert.notDeepEqual(await colourAt(page, await at(...spot)), before, name);
  }
  await page.getByRole("button", { name: "blocked-spawn" }).click();
  assert.equal((await probe(page, await fittedPoint(page, [1, 1], [0, 0])))["x, z"], "200, 200");
});
