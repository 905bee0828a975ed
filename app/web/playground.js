// One world in the worker, as the page sees it: the frame clock, requests, and mirrored values.

import { sharedRuntime } from "./runtime/runtime.js";

/** @import { Description, Frame, Overlay, Point, Tool } from "./types.js" */

/**
 * @typedef {object} Events
 * @property {{state: "loading" | "live" | "failed", text: string, progress?: number}} status
 * @property {Frame} frame
 * @property {ImageData} picture
 * @property {Point} size
 * @property {Overlay} overlay
 * @property {Description} description
 * @property {string} notice
 */

const UNRESPONSIVE_MS = 10_000;
let worlds = 0;

export class Playground {
  #world = ++worlds;
  #events = new EventTarget();
  /** @type {import("./runtime/runtime.js").Runtime | undefined} */
  #runtime;
  /** @type {unknown[][]} */
  #commands = [];
  /** @type {Uint8ClampedArray | undefined} */
  #pixels;
  /** @type {Promise<void> | undefined} */
  #inFlight;
  #requests = 0;
  #lastTime = 0;
  /** @type {number[]} */
  #frameTimes = [];
  #open;
  #becomeReady = () => {};
  /** The visitor's own choices, to tell a restarted worker. @type {Map<string, unknown>} */
  #choices = new Map();

  isLive = false;
  /** @type {Record<string, any>} */
  values = { playing: true };
  /** @type {Description | undefined} */
  description;
  /** @type {Point} */
  size = [640, 360];
  stats = { fps: 0, tick: 0, particles: 0, capacity: 0, activeCells: 0, tickMs: 0 };

  /** @param {(playground: Playground) => Promise<void>} open makes the world, after each start */
  constructor(open) {
    this.#open = open;
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve) => {
      this.#becomeReady = resolve;
    });
    requestAnimationFrame(this.#onAnimationFrame);
  }

  /** Start Python, or start it again after a failure. */
  async start() {
    const runtime = sharedRuntime();
    this.#runtime = runtime;
    const showProgress = () => {
      const text = runtime.progress < 1 ? "Downloading Python" : "Starting Python";
      this.emit("status", { state: "loading", text, progress: 0.8 * runtime.progress });
    };
    runtime.addEventListener("progress", showProgress);
    runtime.addEventListener("failure", () => {
      this.isLive = false;
      this.emit("status", { state: "failed", text: runtime.failure?.message ?? "" });
    });
    showProgress();
    try {
      await runtime.ready;
      this.emit("status", { state: "loading", text: "Compiling the rules", progress: 0.92 });
      this.#commands = [...this.#choices].map((choice) => ["set", ...choice]);
      await this.#open(this);
      await this.#frame(null);
    } catch (error) {
      runtime.stop(/** @type {Error} */ (error).message);
      return;
    }
    this.isLive = true;
    this.emit("status", { state: "live", text: "" });
    this.#becomeReady();
  }

  /** @param {string} reason */
  stop(reason) {
    this.#runtime?.stop(reason);
  }

  /** @param {number} time */
  #onAnimationFrame = (time) => {
    requestAnimationFrame(this.#onAnimationFrame);
    if (this.#inFlight) return;
    const elapsed = (time - this.#lastTime) / 1000;
    this.#lastTime = time;
    if (!this.isLive || this.#requests) return;
    if (this.values.playing || this.#commands.length) {
      this.#frame(this.values.playing ? elapsed : null).catch(({ message }) => this.stop(message));
    }
  };

  /** One frame is in flight at a time. @param {number | null} elapsed seconds; null if paused */
  #frame(elapsed) {
    const watchdog = setTimeout(() => this.stop("Python stopped answering."), UNRESPONSIVE_MS);
    if (!this.isLive) clearTimeout(watchdog);
    const pixels = this.#pixels;
    this.#pixels = undefined;
    this.#inFlight = this.#send("frame", [elapsed], { pixels })
      .then((reply) => this.#show(reply))
      .finally(() => {
        clearTimeout(watchdog);
        this.#inFlight = undefined;
      });
    return this.#inFlight;
  }

  /** @param {import("./runtime/runtime.js").Reply} reply */
  #show({ result, pixels, width }) {
    /** @type {Frame} */
    const frame = result;
    const now = performance.now();
    this.#pixels = pixels;
    this.#frameTimes = [...this.#frameTimes.filter((time) => time > now - 1000), now];
    this.stats = { ...frame.stats, fps: this.#frameTimes.length };
    // A value that the visitor has changed again since is newer than Python's.
    const newer = new Set(this.#commands.map(([, name]) => name));
    const changes = Object.entries(frame.values).filter(([name]) => !newer.has(name));
    Object.assign(this.values, Object.fromEntries(changes));
    if (frame.size) {
      this.size = frame.size;
      this.emit("size", frame.size);
    }
    if (frame.description) {
      this.description = frame.description;
      this.emit("description", frame.description);
    }
    for (const [name, value] of changes) this.#mirror(name, value);
    if (pixels && width) this.emit("picture", new ImageData(pixels, width));
    if (frame.overlay) this.emit("overlay", frame.overlay);
    for (const notice of frame.notices) this.emit("notice", notice);
    this.emit("frame", frame);
  }

  /**
   * @param {string} name
   * @param {unknown[]} details
   * @param {{data?: Uint8Array, pixels?: Uint8ClampedArray}} buffers
   */
  #send(name, details, buffers) {
    if (!this.#runtime) throw new Error("The playground has not been started.");
    const commands = this.#commands.splice(0);
    return this.#runtime.send({ world: this.#world, commands, name, details, ...buffers });
  }

  /**
   * Make a request of Python's `Session`.
   * @param {string} name
   * @param {unknown[]} [details]
   * @param {Uint8Array} [data]
   */
  async ask(name, details = [], data = undefined) {
    this.#requests++;
    try {
      return (await this.#send(name, details, { data })).result;
    } finally {
      this.#requests--;
    }
  }

  /**
   * Make a request that may change the world, and resolve once the page shows the result.
   * @param {string} name
   * @param {unknown[]} [details]
   * @param {Uint8Array} [data]
   */
  async change(name, details = [], data = undefined) {
    await this.ready;
    try {
      return await this.ask(name, details, data);
    } finally {
      while (this.#inFlight) await this.#inFlight;
      if (this.isLive) await this.#frame(null);
    }
  }

  /** Call a method of Python's `Studio` with the next frame. @param {unknown[]} command */
  command(...command) {
    if (this.isLive) this.#commands.push(command);
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.#choices.delete(name); // so that they are replayed in order
    if (!this.description?.forces.includes(name)) this.#choices.set(name, value);
    this.command("set", name, value);
    this.#mirror(name, value);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.#mirror("playing", playing);
  }

  /** @param {string} name @param {unknown} value */
  #mirror(name, value) {
    this.values[name] = value;
    this.#events.dispatchEvent(new CustomEvent(`value:${name}`, { detail: value }));
  }

  /**
   * Hear a value now, and whenever it changes.
   * @param {string} name
   * @param {(value: any) => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(name, listener, signal) {
    this.#events.addEventListener(`value:${name}`, () => listener(this.values[name]), { signal });
    if (name in this.values) listener(this.values[name]);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#events.addEventListener(name, (event) => {
      listener(/** @type {CustomEvent} */ (event).detail);
    });
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** Run something for the visitor, and tell them if it fails. @param {() => unknown} job */
  async attempt(job) {
    try {
      await job();
    } catch (error) {
      this.emit("notice", /** @type {Error} */ (error).message);
    }
  }

  /** @returns {Tool | undefined} */
  get tool() {
    return this.description?.tools.find(({ name }) => name === this.values.tool);
  }
}
