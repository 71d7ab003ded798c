// A running viewer with its page, and the pointer's moves in cells.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { PROGRAM, colourAt, drawn, fittedPoint, openPage, projectedPoint } from "./harness.js";

export async function openViewer(context, level, flags = [], options = {}) {
  const server = spawn(PROGRAM, ["view", level, "--json", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit").then(([status]) => [`the viewer ended with ${status}`]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  const { url, port } = JSON.parse(line);
  try {
    const page = await openPage(context, url, "cells of", { ...options, isOwn: (asked) => asked.startsWith(`http://127.0.0.1:${port}/api/`) });
    const size = (await page.locator("#summary").textContent()).match(/\d+/g).slice(0, 2).map(Number);
    const kill = () => (server.kill("SIGKILL"), ended);
    return await Object.assign(new Viewer(page, size), { port, kill }).settle();
  } finally {
    context.after(() => server.kill());
  }
}

class Viewer {
  constructor(page, size) {
    Object.assign(this, { page, size });
  }

  /** Waits until all that was asked for is drawn. */
  async settle() {
    await drawn(this.page);
    await this.page.locator('header[aria-busy="false"]').waitFor();
    await drawn(this.page);
    return this;
  }

  /** On the plan, that is where the cell would be if the whole level were fitted. */
  async point(cell, lift) {
    return (await this.page.locator("#space").isVisible()) ? projectedPoint(this.page, cell, lift) : fittedPoint(this.page, this.size, cell);
  }

  async colour(cell) {
    return colourAt(this.page, await this.point(cell));
  }

  picture() {
    return this.page.locator("#stage canvas:not([hidden])").evaluateAll((layers) => layers.map((canvas) => canvas.toDataURL()).join());
  }

  text(id) {
    return this.page.locator(`#${id}`).innerText();
  }

  /** The cells of each row of a table. */
  rows(id) {
    return this.page.locator(`#${id} tbody tr`).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  async choose(group, name) {
    await this.page.locator(`#${group}`).getByLabel(name, { exact: true }).click();
    await this.settle();
  }

  async slide(name, value) {
    await this.page.getByRole("slider", { name, exact: true }).fill(String(value));
    await this.settle();
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  /** Where the observer and the query's unit begin. */
  firstPlace() {
    return this.page.evaluate(async () => (await (await import("#viewer/server.js")).call("places")).places[0]);
  }

  async select(name, option) {
    await this.page.getByRole("combobox", { name, exact: true }).selectOption(option);
    await this.settle();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.locator("#map").press(key);
    await this.settle();
  }

  async click(cell, lift) {
    await this.page.mouse.click(...(await this.point(cell, lift)));
    await this.settle();
  }

  async drag(from, to) {
    await this.dragPoints(await this.point(from), await this.point(to));
  }

  async dragPoints(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 6 });
    await this.page.mouse.up();
    await this.settle();
  }

  async probe(cell, lift) {
    await this.page.mouse.move(...(await this.point(cell, lift)));
    await this.settle();
    return this.facts();
  }

  async facts() {
    const [names, values] = await Promise.all(["dt", "dd"].map((tag) => this.page.locator(`#probe ${tag}`).allTextContents()));
    return Object.fromEntries(names.map((name, place) => [name, values[place]]));
  }
}
