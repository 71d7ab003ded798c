// Asking the server, and keeping the page in step with it. `reply.rs` writes what this reads.
import { byId } from "#report/data.js";

/** Work that takes long waits for so many quiet milliseconds. */
const QUIET_MS = 400;

/** Something that the user asked for and cannot have, as against a fault of the page. */
export class Problem extends Error {}

/** This page belongs to the run that gave it this token. Another run's address starts a new page. */
const TOKEN = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());

/** The run that this page belongs to is gone. */
class Ended extends Problem {}

export async function call(name, body = {}) {
  const options = { method: "POST", headers: { "X-Token": TOKEN }, body: JSON.stringify(body) };
  const ended = () => {
    throw new Ended("The viewer has ended. Start it again, and open its new address.");
  };
  const response = await fetch(`/api/${name}`, options).catch(ended);
  if (response.status === 403) throw new Ended("This is not the address of the viewer that is running. Open the whole address that it printed.");
  const buffer = await response.arrayBuffer().catch(ended);
  const bytes = new Uint8Array(buffer);
  const end = bytes.indexOf(10) < 0 ? bytes.length : bytes.indexOf(10);
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (reply.problem) throw new Problem(reply.problem);
  return Object.assign(reply, { bytes: bytes.subarray(end + 1) });
}

export class Session {
  /** The server's last word on the level. The same object is kept up to date. */
  state;
  settings;
  view = null;
  hasEnded = false;
  /** Called when the level or a setting has changed, and when anything in the state may have. */
  #followers = [];
  #watchers = [];
  #problems = new Map();
  #running = 0;

  constructor(state) {
    [this.state, this.settings] = [state, state.settings];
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
    if (isResized) this.view.fit();
    this.#watchers.forEach((watch) => watch());
    if (isNew) await this.refresh();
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
   */
  job(name, work) {
    let [last, next] = [Promise.resolve(), null];
    return () => {
      const start = performance.now();
      next ??= last = this.#whileBusy(last.then(async () => {
        next = null;
        await this.attempt(name, work);
        await this.view.redraw();
        performance.clearMeasures(name);
        performance.measure(name, { start });
      }));
      return next;
    };
  }

  /** The same, once the calls have paused. */
  slowJob(name, work) {
    const job = this.job(name, work);
    let turn = 0;
    return () => {
      const own = ++turn;
      this.#whileBusy(new Promise((done) => setTimeout(done, QUIET_MS)).then(() => own === turn && job()));
    };
  }

  /** Shows the work's problem, until work of the same name succeeds. */
  async attempt(name, work) {
    try {
      await work();
      this.tell(name, null);
    } catch (error) {
      this.tell(name, error.message);
      if (!(error instanceof Problem)) reportError(error);
    }
  }

  tell(name, problem) {
    if (problem) this.#problems.set(name, problem);
    else this.#problems.delete(name);
    const text = [...new Set(this.#problems.values())].join(" · ");
    if (byId("problem").textContent !== text) byId("problem").textContent = text;
  }

  #setEnded(hasEnded) {
    if (this.hasEnded === hasEnded) return;
    this.hasEnded = hasEnded;
    this.#watchers.forEach((watch) => watch());
  }

  async #whileBusy(promise) {
    byId("summary").parentElement.ariaBusy = ++this.#running > 0;
    await promise;
    byId("summary").parentElement.ariaBusy = --this.#running > 0;
  }
}
