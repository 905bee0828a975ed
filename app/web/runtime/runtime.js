// Starts Python in a Web Worker through PyScript, and carries requests to it.

import { downloadAll } from "./downloads.js";
import { RELEASE_FOLDER } from "./places.js";

const PROGRESS_STEP = 0.02;
const SILENCE_MS = 60_000; // a start-up that shows no sign of life for this long has failed

/**
 * @typedef {object} Reply
 * @property {any} result
 * @property {Uint8ClampedArray<ArrayBuffer>} [pixels] the buffer that was lent, or a new one
 * @property {number} [width] set if `pixels` holds a new picture
 */

/**
 * @typedef {object} Request
 * @property {number} world
 * @property {unknown[][]} commands
 * @property {string} name
 * @property {unknown[]} details
 * @property {Uint8Array} [data]
 * @property {Uint8ClampedArray} [pixels]
 */

/** Fires "progress" while it starts, and "failure" once if it dies. */
export class Runtime extends EventTarget {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #requests = 0;
  #silence = 0;
  #life = new AbortController();
  /** @type {Map<string, Promise<ArrayBuffer>>} */
  #downloads = new Map();
  progress = 0;
  /** @type {Error | undefined} */
  failure;

  constructor() {
    super();
    /** @type {Promise<unknown>} */
    this.ready = new Promise((resolve, reject) => this.#waiting.set(0, { resolve, reject }));
    this.#expectProgress();
    this.#start().catch((error) => this.stop(error.message));
  }

  async #start() {
    checkBrowser();
    const isBooting = new Promise((go) => this.addEventListener("booting", go));
    this.#downloads = downloadAll((share) => this.#progressed(share), this.#life.signal, isBooting);
    for (const contents of this.#downloads.values()) {
      contents.catch((error) => this.stop(error.message));
    }
    // An import that fails stays failed until the page is loaded again, and PyScript hangs if it
    // lacks a file. So it is not begun before its files are known to be there.
    const early = [...this.#downloads].filter(([address]) => /\.(js|py|toml)$/.test(address));
    await Promise.all(early.map(([, contents]) => contents));
    const config = new URL("pyscript.toml", RELEASE_FOLDER).href;
    // PyWorker ignores the config's interpreter, and would go to a CDN for it.
    const settings = new TextDecoder().decode(await this.#downloads.get(config));
    const interpreter = settings.match(/^interpreter = "(.+)"/m);
    if (!interpreter) throw new Error("pyscript.toml names no interpreter.");
    const { PyWorker, hooks } = await import("../../runtime/pyscript/core.js");
    await customElements.whenDefined("py-script");
    if (this.failure) return;
    hooks.worker.onBeforeRunAsync.clear(); // its one hook needs eval
    /** @param {unknown} _ @param {Worker} worker */
    const adopt = (_, worker) => {
      hooks.main.onWorker.delete(adopt);
      this.#worker = worker;
      if (this.failure) worker.terminate();
      worker.addEventListener("message", ({ data, ports }) => this.#receive(data, ports[0]));
      worker.addEventListener("error", ({ message }) => this.stop(message || "Python stopped."));
    };
    hooks.main.onWorker.add(adopt);
    await PyWorker(new URL("start.py", import.meta.url).href, {
      type: "pyodide",
      version: new URL(interpreter[1], config).href,
      config,
    });
  }

  #expectProgress() {
    clearTimeout(this.#silence);
    this.#silence = window.setTimeout(() => this.stop("Loading has stalled."), SILENCE_MS);
  }

  /** @param {number} share */
  #progressed(share) {
    if (this.failure) return;
    this.#expectProgress();
    if (share < 1 && share < this.progress + PROGRESS_STEP) return;
    this.progress = share;
    this.dispatchEvent(new Event("progress"));
  }

  /** @param {string} address @param {MessagePort} port */
  async #handOver(address, port) {
    const contents = await this.#downloads.get(address);
    if (!contents) throw new Error(`${address} is not part of this site.`);
    port.postMessage(contents, [contents]);
    if (address.endsWith(".wasm")) this.dispatchEvent(new Event("booting"));
  }

  /** @param {any} message @param {MessagePort} port */
  #receive(message, port) {
    if (message?.failure) this.stop(message.failure);
    if (message?.wants) this.#handOver(message.wants, port).catch((e) => this.stop(e.message));
    const waiting = this.#waiting.get(message?.reply);
    if (!waiting) return;
    clearTimeout(this.#silence);
    this.#waiting.delete(message.reply);
    if (message.error === undefined) waiting.resolve(message);
    else waiting.reject(new Error(message.error));
  }

  /** @param {Request} request @returns {Promise<Reply>} */
  send({ world, commands, name, details, data, pixels }) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      if (this.#waiting.has(0)) throw new Error("Python is still starting.");
      const number = ++this.#requests;
      const json = JSON.stringify([world, number, commands, name, details]);
      this.#waiting.set(number, { resolve, reject });
      this.#worker?.postMessage({ json, data, pixels }, pixels ? [pixels.buffer] : []);
    });
  }

  /** End the worker, and fail every request that is waiting on it. @param {string} reason */
  stop(reason) {
    if (this.failure) return;
    this.failure = new Error(reason);
    clearTimeout(this.#silence);
    this.#life.abort();
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.failure);
    this.#waiting.clear();
    this.dispatchEvent(new Event("failure"));
  }
}

function checkBrowser() {
  const needs = {
    WebAssembly: globalThis.WebAssembly,
    "Web Workers": globalThis.Worker,
    DecompressionStream: globalThis.DecompressionStream,
    "Map.groupBy": Map.groupBy,
  };
  const lacking = Object.entries(needs).flatMap(([name, feature]) => (feature ? [] : [name]));
  if (lacking.length) {
    throw new Error(
      `This browser lacks ${lacking.join(" and ")}. Try a recent Chrome, Edge, Firefox or Safari.`,
    );
  }
}

/** @type {Runtime | undefined} */
let shared;

/** The one worker that serves every playground on the page; a new one if the last has died. */
export function sharedRuntime() {
  if (!shared || shared.failure) shared = new Runtime();
  return shared;
}
