// One world in the worker, as the page sees it: the frame clock, requests, and mirrored values.

import { Herald } from "./herald.js";
import { Metronome } from "./metronome.js";
import { sharedRuntime } from "./runtime/runtime.js";
import { watchFor } from "./watchdog.js";

/** @import { Description, Frame, Point, Tool } from "./types.js" */

// Python sets these too, for a preset, an eyedropper or a stamp.
const CHOICES = /^(tool|material|effect\.(?!rule).*|child\..*)$/;

const SCRIPT_REQUESTS = ["run", "script"];
const LONG_SCRIPT_MS = 500;
const STOPPED = "Stopped. The world is back as it was before the script";

let worlds = 0;

export class Playground extends Herald {
  #world = ++worlds;
  /** @type {import("./runtime/runtime.js").Runtime | undefined} */
  #runtime;
  /** @type {unknown[][]} */
  #commands = [];
  /** @type {Uint8ClampedArray | undefined} */
  #pixels;
  /** @type {Promise<void> | undefined} */
  #inFlight;
  /** @type {Promise<void> | undefined} */
  #starting;
  /** @type {Promise<unknown> | undefined} */
  #held;
  #requests = 0;
  #scripts = 0;
  #longScriptTimer = 0;
  #metronome = new Metronome((takeSeconds) => this.#beat(takeSeconds));
  #isStale = false; // a command has not been drawn yet
  #owesPress = false; // nor has a press, though another request may have carried it to Python
  #isResting = false;
  #isSuspended = false;
  #life = new AbortController();
  /** @type {number[]} */
  #frameTimes = [];
  #open;
  #becomeReady = () => {};
  /** The visitor's own choices, to tell a restarted worker. @type {Map<string, unknown>} */
  #choices = new Map();

  isLive = false;
  /** @type {Description | undefined} */
  description;
  /** @type {Point} */
  size = [640, 360];
  stats = { fps: 0, tick: 0, particles: 0, capacity: 0, activeCells: 0, tickMs: 0 };

  /** @param {(playground: Playground) => Promise<void>} open makes the world, after each start */
  constructor(open) {
    super();
    this.#open = open;
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve) => {
      this.#becomeReady = resolve;
    });
  }

  /**
   * Let the controls be built before Python is up, from what it is known to say.
   * @param {Description} description
   * @param {Record<string, unknown>} defaults
   */
  preview(description, defaults) {
    const unset = Object.entries(defaults).filter(([name]) => !(name in this.values));
    Object.assign(this.values, Object.fromEntries(unset));
    this.description = description;
    this.emit("description", description);
    for (const [name, value] of unset) this.mirror(name, value);
  }

  /** Start Python, or start it again after a failure. */
  start() {
    this.#starting = this.#start();
    return this.#starting;
  }

  /** Resolves once there is a world to ask things of, which after a failure is a new one. */
  async started() {
    await this.ready;
    await this.#starting;
    await this.#held;
  }

  async #start() {
    const runtime = sharedRuntime();
    this.#runtime = runtime;
    const { signal } = this.#life;
    const showProgress = () => {
      const text = runtime.progress < 1 ? "Downloading Python" : "Starting Python";
      this.emit("status", { state: "loading", text, progress: 0.8 * runtime.progress });
    };
    const showFailure = () => {
      this.isLive = false;
      this.emit("status", { state: "failed", text: runtime.failure?.message ?? "" });
    };
    runtime.addEventListener("progress", showProgress, { signal });
    runtime.addEventListener("failure", showFailure, { signal });
    showProgress();
    try {
      await runtime.ready;
      this.emit("status", { state: "loading", text: "Compiling the rules", progress: 0.92 });
      this.#commands = [];
      await this.#open(this);
      this.#commands = [];
      for (const choice of this.#choices) this.#queue(["set", ...choice]);
      await this.#frame(null);
    } catch (error) {
      if (!signal.aborted) runtime.stop(/** @type {Error} */ (error).message);
      return;
    }
    if (signal.aborted) return;
    this.#wake();
    this.isLive = true;
    this.emit("status", { state: "live", text: "" });
    this.#becomeReady();
  }

  /** @param {string} reason */
  stop(reason) {
    this.#runtime?.stop(reason);
  }

  /** Nothing can interrupt a busy worker, so this ends it and starts another. */
  stopScript() {
    if (!this.values.scripting) return;
    this.stop(STOPPED);
    this.start();
  }

  /** Free the world, for good. */
  close() {
    if (this.signal.aborted) return;
    const closed = this.#runtime && this.#send("close", [], {});
    closed?.catch(() => {}); // a worker that has died holds nothing
    this.isLive = false;
    this.#life.abort();
  }

  /** Aborts when the playground is closed. */
  get signal() {
    return this.#life.signal;
  }

  /** A suspended playground asks for no frames, whether or not it is playing. */
  get suspended() {
    return this.#isSuspended;
  }

  set suspended(value) {
    this.#isSuspended = value;
    this.#wake();
  }

  #wake() {
    this.#isStale = true;
    this.#metronome.wake();
  }

  /** @param {() => number} takeSeconds */
  #beat(takeSeconds) {
    const { playing } = this.values;
    if (!this.isLive || this.#isSuspended || !(playing || this.#isStale)) return "stop";
    if (this.#inFlight || this.#requests) return "again";
    const next = this.#isResting && !this.#isStale ? "rest" : "again";
    this.#play(takeSeconds());
    return next;
  }

  /** @param {number} seconds */
  #play(seconds) {
    this.#frame(this.values.playing ? seconds : null).catch(({ message }) => this.stop(message));
  }

  /** One frame is in flight at a time. @param {number | null} elapsed seconds; null if paused */
  #frame(elapsed) {
    const pixels = this.#pixels;
    this.#pixels = undefined;
    this.#isStale = this.#owesPress = false;
    this.#inFlight = this.#send("frame", [elapsed], { pixels })
      .then((reply) => this.#show(reply))
      .finally(() => {
        this.#inFlight = undefined;
        this.#hurryPress();
      });
    return this.#inFlight;
  }

  /** @param {import("./runtime/runtime.js").Reply} reply */
  #show({ result, pixels, width }) {
    /** @type {Frame} */
    const frame = result;
    const now = performance.now();
    this.#pixels = pixels;
    if (this.#isResting && !frame.resting) this.#metronome.wake();
    this.#isResting = frame.resting;
    this.#frameTimes = [...this.#frameTimes.filter((time) => time > now - 1000), now];
    this.stats = { ...frame.stats, fps: this.#frameTimes.length };
    // A value that the visitor has changed again since is newer than Python's.
    const newer = new Set(this.#commands.map(([, name]) => name));
    const changes = Object.entries(frame.values).filter(([name]) => !newer.has(name));
    Object.assign(this.values, Object.fromEntries(changes));
    for (const [name, value] of this.isLive ? changes : []) {
      if (this.#choices.has(name) || CHOICES.test(name)) this.#noteChoice(name, value);
    }
    if (frame.size) {
      this.size = frame.size;
      this.emit("size", frame.size);
    }
    if (frame.description) {
      this.description = frame.description;
      this.emit("description", frame.description);
    }
    for (const [name, value] of changes) this.mirror(name, value);
    if (pixels && width) this.emit("picture", new ImageData(pixels, width));
    if (pixels && frame.layers) this.emit("layers", { layers: frame.layers, bytes: pixels });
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
    const runtime = this.#runtime;
    if (!runtime) throw new Error("The playground has not been started.");
    if (this.signal.aborted) throw new Error("The playground has been closed.");
    const commands = this.#commands.splice(0);
    const reply = runtime.send({ world: this.#world, commands, name, details, ...buffers });
    watchFor(name, reply, () => runtime.stop("Python stopped answering."));
    return reply;
  }

  /**
   * Make a request of Python's `Session`.
   * @param {string} name
   * @param {unknown[]} [details]
   * @param {Uint8Array} [data]
   */
  async ask(name, details = [], data = undefined) {
    const isScript = SCRIPT_REQUESTS.includes(name);
    this.#requests++;
    if (isScript) this.#countScripts(1);
    try {
      return (await this.#send(name, details, { data })).result;
    } finally {
      this.#requests--;
      if (isScript) this.#countScripts(-1);
    }
  }

  /** @param {1 | -1} more */
  #countScripts(more) {
    this.#scripts += more;
    const isScripting = this.#scripts > 0;
    if (isScripting === this.values.scripting) return;
    this.mirror("scripting", isScripting);
    clearTimeout(this.#longScriptTimer);
    if (isScripting) {
      this.#longScriptTimer = window.setTimeout(() => this.mirror("blocked", true), LONG_SCRIPT_MS);
    } else if (this.values.blocked) {
      this.mirror("blocked", false);
    }
  }

  /**
   * Make a request that may change the world, and resolve once the page shows the result.
   * @param {string} name
   * @param {unknown[]} [details]
   * @param {Uint8Array} [data]
   */
  async change(name, details = [], data = undefined) {
    await this.started();
    this.emit("change", name);
    try {
      return await this.ask(name, details, data);
    } finally {
      await this.#redraw();
    }
  }

  /** A change made of several `ask`s. Frames and other changes wait for it. @param {() => Promise<unknown>} job */
  async hold(job) {
    this.#requests++;
    const done = job();
    this.#held = done.catch(() => {});
    try {
      await done;
    } finally {
      this.#requests--;
      await this.#redraw();
    }
  }

  async #redraw() {
    while (this.#inFlight) await this.#inFlight;
    if (this.isLive) await this.#frame(null);
  }

  /** Call a method of Python's `Studio` with the next frame. @param {unknown[]} command */
  command(...command) {
    const endsGesture = command[0] === "release" || command[0] === "cancel";
    if (!this.isLive || (this.values.blocked && !endsGesture)) return;
    this.#queue(command);
    this.#wake();
    this.#owesPress ||= command[0] === "press";
    this.#hurryPress();
  }

  /** @param {unknown[]} command */
  #queue(command) {
    this.#commands.push(command);
    this.emit("command", command);
  }

  /** A press does not wait for the next beat, so that its paint can show in that very frame. */
  #hurryPress() {
    if (this.#owesPress && this.isLive && !this.#inFlight) this.#play(0);
  }

  /** @param {string} name @param {unknown} value */
  #noteChoice(name, value) {
    this.#choices.delete(name); // so that they are replayed in order
    if (!this.description?.worldValues.includes(name)) this.#choices.set(name, value);
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.#noteChoice(name, value);
    this.#queue(["set", name, value]);
    this.#wake();
    this.mirror(name, value);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.mirror("playing", playing);
    this.#wake();
  }

  /** Run something for the visitor, and tell them if it fails. @param {() => unknown} job */
  async attempt(job) {
    if (this.values.blocked) return this.emit("notice", "Stop the script first, or let it finish.");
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
