// Keeps the visitor's work as they go. Each line of work has a record of its own, so another tab,
// a link or a gallery scene never writes over it.

import { shelf } from "./shelf.js";

/** @import { Kept } from "./shelf.js" */

const CHECK_MS = 700;
const UNTOUCHED_MS = 10_000; // a world that is only running on is saved this often
const PACKING_MS = 500; // Python packs a little in each frame, and has mostly finished by then
const MAX_AUTOSAVES = 12;

export class Autosave {
  #playground;
  /** This tab's record. @type {Kept | undefined} */
  #record;
  /** The newest copy of the work, stored or not. @type {Omit<Kept, "id"> | undefined} */
  latest;
  #edits = 0;
  #saved = { edits: 0, tick: 0 };
  #isWork = false; // false until the visitor changes what was opened
  #warned = false;
  #hurry = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    this.#playground = playground;
    playground.on("frame", ({ edits }) => {
      if (!playground.isLive) this.#saved.edits = edits;
      this.#edits = edits;
    });
    const check = async () => {
      await this.#inTurn(() => this.#save(UNTOUCHED_MS));
      setTimeout(check, CHECK_MS);
    };
    setTimeout(check, CHECK_MS);
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** This tab's own work if it has been reloaded, and otherwise the newest. */
  async find() {
    const autosaves = (await shelf.all().catch((error) => this.#warn(error))) ?? [];
    const unnamed = autosaves.filter(({ name }) => name === undefined);
    return unnamed.find(({ id }) => id === history.state?.autosave) ?? unnamed[0];
  }

  /**
   * Carry on from a record that has been loaded. Only a reload may write over it: otherwise it may
   * be the work of a tab that is still open.
   * @param {Kept} record
   */
  resume(record) {
    const [arrival] = performance.getEntriesByType("navigation");
    const isReload = /** @type {PerformanceNavigationTiming} */ (arrival)?.type === "reload";
    this.latest = record;
    if (isReload && record.id === history.state?.autosave) this.#own(record);
  }

  /** @param {Kept} record */
  #own(record) {
    this.latest = this.#record = record;
    const chapter = /^#lesson/i.test(location.hash) ? location.hash : "";
    history.replaceState({ autosave: record.id }, "", location.pathname + chapter);
  }

  /** With no time to spare, a frame may be late. */
  async capture(spareMs = 0) {
    const time = Date.now();
    const spared = new Promise((resolve) => {
      this.#hurry = () => resolve(undefined);
      if (spareMs) setTimeout(resolve, spareMs);
      else this.#hurry();
    });
    const [thumbnail] = await Promise.all([
      this.#playground.ask("thumbnail"),
      this.#playground.ask("begin_save"),
      spared,
    ]);
    return { data: await this.#playground.ask("finish_save"), thumbnail, time };
  }

  flush() {
    return this.#inTurn(() => this.#save(0));
  }

  /**
   * Open something else, leaving the work so far in its record.
   * @param {() => Promise<unknown>} open
   * @param {string} [address] the query or fragment by which a reload would find it
   */
  switchTo(open, address = "") {
    return this.#inTurn(async () => {
      await this.#save(0);
      await open();
      history.replaceState(history.state, "", location.pathname + address);
      this.#record = undefined;
      this.#isWork = false;
      this.#saved.edits = this.#edits;
      this.latest = await this.capture();
    });
  }

  /** @param {() => Promise<unknown>} job */
  #inTurn(job) {
    this.#hurry();
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} untouchedMs how old the last copy must be, if there has been no edit since */
  async #save(untouchedMs) {
    const { isLive, stats } = this.#playground;
    const edited = this.#edits !== this.#saved.edits;
    const ranOn = this.#isWork && stats.tick !== this.#saved.tick;
    const due = edited || (ranOn && Date.now() - (this.latest?.time ?? 0) >= untouchedMs);
    if (!isLive || !due) return;
    this.#isWork = true;
    this.#saved = { edits: this.#edits, tick: stats.tick };
    // A worker's failure is shown elsewhere.
    const copy = await this.capture(untouchedMs ? PACKING_MS : 0).catch(() => null);
    if (!copy) return;
    this.latest = copy;
    await this.#store(copy).catch((error) => this.#warn(error));
  }

  /** @param {Omit<Kept, "id">} copy */
  async #store(copy) {
    const previous = this.#record;
    const record = await shelf.put(copy, previous);
    this.#own(record);
    if (record.id === previous?.id) return;
    const autosaves = (await shelf.all()).filter(({ name }) => name === undefined);
    for (const { id } of autosaves.slice(MAX_AUTOSAVES)) await shelf.remove(id);
  }

  /** @param {Error} error */
  #warn(error) {
    if (this.#warned) return;
    this.#warned = true;
    this.#playground.ready.then(() => this.#playground.emit("notice", error.message));
  }
}
