// Keeps what is on screen. Each tab, and each scene opened in it, has an autosave of its own from
// the moment that it opens, and a journal covers the moments between one save and the next.

import { Journal } from "./journal.js";
import { addressedScene, load, tell } from "./opening.js";
import { editedAt, shelf } from "./shelf.js";

/** @import { Source } from "./opening.js" */
/** @import { Saved } from "./shelf.js" */

const CHECK_MS = 400;
const RUNNING_ON_MS = 10_000; // a world that is only running on is saved this often
const PACKING_MS = 500; // Python packs a little in each frame, and has mostly finished by then
const LONG_JOURNAL_ENTRIES = 2000;

/** Fires "title" when the scene on screen gets another name. */
export class Autosave extends EventTarget {
  #playground;
  #journal = new Journal();
  /** As it was last stored. @type {Saved | undefined} */
  #record;
  /** The newest copy, stored or not. @type {Omit<Saved, "id"> | undefined} */
  #latest;
  /** As it was before the script that is running. @type {Uint8Array | undefined} */
  #undoHistory;
  #standing = { edited: 0, isUntouched: true };
  #edits = 0;
  #savedEdits = 0;
  #hasRunOn = false;
  #isUrgent = false; // something has been done that the journal could not do again
  #hasWarned = false;
  #hurry = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** What the scene on screen is called, if anything. */
  title = "";

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    super();
    this.#playground = playground;
    playground.on("command", (command) => this.#noteCommand(command));
    playground.on("frame", (frame) => this.#noteFrame(frame));
    playground.on("change", () => {
      this.#isUrgent = true;
    });
    const check = async () => {
      await this.#inTurn(async () => this.#isDue() && this.#save(PACKING_MS));
      setTimeout(check, CHECK_MS);
    };
    setTimeout(check, CHECK_MS);
    document.addEventListener("visibilitychange", () => {
      this.#journal.write();
      this.flush();
    });
    addEventListener("pagehide", () => this.#journal.write());
  }

  /** @param {unknown[]} command */
  #noteCommand(command) {
    const [name, detail] = command;
    const { description, values } = this.#playground;
    const setsWorld = name === "set" && description?.worldValues.includes(String(detail));
    const mayEdit = ["press", "act", "cue"].includes(String(name)) || Boolean(setsWorld);
    const pressesButton = name === "work" && command.length === 2; // a script's
    this.#journal.noteCommand(command, mayEdit);
    // Undo steps, scripts and the clipboard are not saved.
    this.#isUrgent ||=
      name === "act" || pressesButton || (name === "release" && values.tool === "stamp");
    if (mayEdit) this.#address();
  }

  /** @param {import("../types.js").Frame} frame */
  #noteFrame({ edits, ticks, resting }) {
    if (!this.#playground.isLive) this.#savedEdits = edits;
    this.#edits = edits;
    this.#hasRunOn ||= ticks > 0 && !resting;
    this.#journal.noteFrame(ticks);
    if (this.#isUrgent && edits > this.#savedEdits && !this.#journal.isMidGesture) {
      this.#isUrgent = false;
      this.flush();
    }
  }

  get #isEdited() {
    return this.#edits > this.#savedEdits || this.#journal.hasEdits;
  }

  /** Never in mid-gesture, as the journal could not take one up half-way. */
  #isDue() {
    if (!this.#playground.isLive || this.#journal.isMidGesture) return false;
    const isOld = this.#hasRunOn && Date.now() - (this.#latest?.time ?? 0) >= RUNNING_ON_MS;
    return this.#isEdited || isOld || this.#journal.length > LONG_JOURNAL_ENTRIES;
  }

  /** Save now, if there is anything to save. */
  flush() {
    return this.#inTurn(() => this.#saveChanges());
  }

  async #saveChanges() {
    if (this.#playground.isLive && (this.#isEdited || this.#hasRunOn)) await this.#save();
  }

  /** A copy of what is on screen. */
  async capture() {
    await this.#playground.started();
    const { data, thumbnail, time } = await this.#inTurn(() => this.#saveOrThrow());
    return { data, thumbnail, time };
  }

  /** Open something else, leaving the work so far in its autosave. @param {Source} source */
  async open(source) {
    const playground = this.#playground;
    await playground.started();
    await this.#inTurn(async () => {
      await this.#saveChanges();
      if (!playground.isLive) return; // it was asked of a Python that has since been stopped
      await playground.hold(async () => {
        await load(playground, source);
        const left = this.#record;
        history.replaceState({}, "", location.pathname + (source.address ?? ""));
        await this.begin(source);
        if (left?.isUntouched) await shelf.remove([left.id]).catch((error) => this.#warn(error));
      });
    });
  }

  /**
   * Start saving a scene that has just been loaded. Only a reload may write over the autosave that
   * it came from: otherwise that may be the work of a tab that is still open.
   * @param {Source} source
   */
  async begin(source, isReloaded = false) {
    const own = isReloaded && source.id ? /** @type {Saved} */ (source) : undefined;
    this.#record = own;
    this.#standing = own
      ? { edited: editedAt(own), isUntouched: own.isUntouched ?? false }
      : { edited: source.data ? Date.now() : 0, isUntouched: true };
    if (own) this.#journal.resume(own);
    this.rename(source.name ?? source.title ?? "");
    this.#savedEdits = Number.POSITIVE_INFINITY; // loading it was no edit
    await this.#saveOrThrow();
    shelf.tidy().catch(() => {}); // the save has said why
  }

  /** Bring the work back into a new Python. Returns false if there was none before it. */
  async recover() {
    await this.#queue;
    const [playground, latest, undoHistory] = [this.#playground, this.#latest, this.#undoHistory];
    if (!latest) return false;
    const hadEdits = this.#isEdited;
    const pending = this.#journal.salvage();
    this.#undoHistory = undefined;
    await load(playground, { ...latest, pending });
    await (undoHistory ? playground.ask("import_undo", [], undoHistory) : playground.ask("forget"));
    this.#savedEdits = hadEdits ? -1 : Number.POSITIVE_INFINITY;
    await this.#saveOrThrow();
    return true;
  }

  /** Run the visitor's Python, with the world and its undo history safe from it. @param {string} text */
  async runScript(text) {
    const playground = this.#playground;
    await this.capture();
    // An earlier script may have put something of its own in a world, which cannot be copied.
    this.#undoHistory = await playground.ask("export_undo").catch(() => undefined);
    try {
      return await playground.change("script", [text]);
    } finally {
      if (playground.isLive) this.#undoHistory = undefined;
    }
  }

  /** The visitor has deleted these. If this tab's is one, only an edit makes another. @param {Saved[]} scenes */
  noteDeleted(scenes) {
    return this.#inTurn(async () => {
      if (!scenes.some(({ id }) => id === this.#record?.id)) return;
      this.#standing.isUntouched = true;
      await this.#save();
    });
  }

  /** @param {string} title */
  rename(title) {
    this.title = title;
    this.dispatchEvent(new Event("title"));
  }

  /** For a download. @param {string} ending such as ".png" */
  fileName(ending) {
    return (this.title.trim() || "scene") + ending;
  }

  /** @template Result @param {() => Promise<Result>} job */
  #inTurn(job) {
    this.#hurry();
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** A worker's failure is shown elsewhere. */
  #save(spareMs = 0) {
    return this.#saveOrThrow(spareMs).catch(() => {});
  }

  async #saveOrThrow(spareMs = 0) {
    const { edits, ...copy } = await this.#copy(spareMs);
    if (edits > this.#savedEdits) this.#standing = { edited: copy.time, isUntouched: false };
    this.#savedEdits = edits;
    const latest = { ...copy, ...this.#standing, title: this.title };
    this.#latest = latest;
    try {
      this.#record = await shelf.put(latest, this.#record);
      this.#hasWarned = false;
    } catch (error) {
      this.#warn(/** @type {Error} */ (error));
    }
    this.#journal.carryOnFrom(latest.mark, this.#record?.id);
    this.#address();
    return latest;
  }

  /** With no time to spare, a frame may be late. @param {number} spareMs */
  async #copy(spareMs) {
    const [time, mark] = [Date.now(), this.#journal.mark()];
    this.#hasRunOn = false;
    const spared = new Promise((resolve) => {
      this.#hurry = () => resolve(undefined);
      if (spareMs) setTimeout(resolve, spareMs);
      else this.#hurry();
    });
    const [thumbnail, { edits, toolState }] = await Promise.all([
      this.#playground.ask("thumbnail"),
      this.#playground.ask("begin_save"),
      spared,
    ]);
    const data = await this.#playground.ask("finish_save");
    return { data, thumbnail, time, mark, toolState, edits };
  }

  /** Have a reload find this autosave, and take a scene that has been edited out of the address. */
  #address() {
    const record = this.#record;
    if (!this.#standing.edited && !this.#journal.hasEdits) return;
    const chapter = /^#lesson/i.test(location.hash) ? location.hash : "";
    const isStale = !this.#standing.isUntouched && addressedScene();
    if (!isStale && history.state?.autosave === record?.id) return;
    const state = { ...history.state, autosave: record?.id };
    history.replaceState(state, "", isStale ? location.pathname + chapter : undefined);
  }

  /** @param {Error} error */
  #warn(error) {
    if (!this.#hasWarned) tell(this.#playground, error.message);
    this.#hasWarned = true;
  }
}
