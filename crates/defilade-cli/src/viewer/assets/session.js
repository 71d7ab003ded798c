// Keeps the page in step with the server, and shows what is still being computed.
import { byId } from "#report/data.js";
import { Refusals } from "#viewer/refusals.js";
import { Ended, Problem, call } from "#viewer/server.js";

/** Work that takes long waits for so many quiet milliseconds. */
const QUIET_MS = 400;
/** How often the server is asked whether a file has changed. */
const POLL_MS = 500;

export class Session {
  /** The server's last word on the level. The same object is kept up to date. */
  state;
  settings;
  view = null;
  refusals = new Refusals();
  hasEnded = false;
  /** Called when the level or a setting has changed, and when anything in the state may have. */
  #followers = [];
  #watchers = [];
  /** The signs of each piece of work that is running. */
  #running = new Set();

  constructor(state) {
    this.state = state;
    this.settings = state.settings;
  }

  /** It differs whenever an answer may. */
  get version() {
    return JSON.stringify([this.state.revision, this.settings]);
  }

  ask(name, question = {}) {
    return call(name, { settings: this.settings, ...question });
  }

  /** A call that answers with the state. Resolves once the picture has followed. */
  async change(name, body) {
    const state = await call(name, body).catch((problem) => {
      if (problem instanceof Ended) this.#setEnded(true);
      throw problem;
    });
    this.#setEnded(false);
    if (state.revision < this.state.revision) return;
    const isNew = state.revision !== this.state.revision;
    const isResized = state.width !== this.state.width || state.height !== this.state.height;
    Object.assign(this.state, state);
    this.#watchers.forEach((watch) => watch());
    if (isNew) await this.refresh();
    if (isResized) this.view.fit();
  }

  poll() {
    const ask = () => this.change("state").then(() => null, (problem) => problem.message);
    setTimeout(async () => {
      this.refusals.announce("server", await ask());
      this.poll();
    }, POLL_MS);
  }

  refresh() {
    return Promise.all(this.#followers.map((follow) => follow()));
  }

  follow(follower) {
    this.#followers.push(follower);
  }

  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * A function that runs `work` and draws. Calls made meanwhile become one more run, so a drag never
   * queues up requests. Each run is timed, from its first call, as a performance measure of this name.
   * While it runs, `signs.label` says so, and the elements whose ids are in `signs.areas` are dimmed.
   */
  job(name, work, signs = {}) {
    let last = Promise.resolve();
    let next = null;
    return () => {
      const start = performance.now();
      next ??= last = this.#whileBusy(signs, last.then(async () => {
        next = null;
        await this.#attempt(name, work);
        await this.view.redraw();
        performance.clearMeasures(name);
        performance.measure(name, { start });
      }));
      return next;
    };
  }

  /** The same, once the calls have paused. */
  slowJob(name, work, signs = {}) {
    const job = this.job(name, work, signs);
    let turn = 0;
    return () => {
      const own = ++turn;
      this.#whileBusy(signs, new Promise((done) => setTimeout(done, QUIET_MS)).then(() => own === turn && job()));
    };
  }

  async #attempt(name, work) {
    try {
      await work();
      this.refusals.refuse(name, null);
    } catch (error) {
      if (!(error instanceof Ended)) this.refusals.refuse(name, error.message);
      if (!(error instanceof Problem)) reportError(error);
    }
  }

  #setEnded(hasEnded) {
    if (this.hasEnded === hasEnded) return;
    this.hasEnded = hasEnded;
    this.#watchers.forEach((watch) => watch());
  }

  async #whileBusy({ label, areas = [] }, promise) {
    const signs = { label, areas };
    const show = () => {
      const running = [...this.#running];
      for (const id of areas) byId(id).ariaBusy = running.some((other) => other.areas.includes(id));
      const labels = [...new Set(running.map((other) => other.label).filter(Boolean))];
      byId("busy").textContent = labels.length ? `Computing ${labels.join(", ")}…` : "";
      document.querySelector("header").ariaBusy = running.length > 0;
    };
    this.#running.add(signs);
    show();
    await promise;
    this.#running.delete(signs);
    show();
  }
}
