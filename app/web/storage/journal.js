// What the visitor has done since the last autosave. A page that is closing cannot wait for Python
// or for IndexedDB, so the journal goes to localStorage, which is written at once.
//
// Entries are numbered from a tab's first, and an autosave notes how many it already includes. So
// whichever of the two was written last, no entry is lost or done twice.

/** @import { Saved } from "./shelf.js" */
/** @typedef {unknown[] | number} Entry a command, or a count of ticks that passed */

const PREFIX = "particle-playground/journal/";

export class Journal {
  /** The autosave that it carries on from. @type {string | undefined} */
  #id;
  #first = 0;
  /** @type {Entry[]} */
  #entries = [];
  /** The latest entry that may have changed the world. */
  #edit = { number: -1, time: 0 };
  #closed = 0; // entries before this number have been saved, or are being
  #shown = 0; // and before this one, drawn
  #pressed = new Set();

  get isMidGesture() {
    return this.#pressed.size > 0;
  }

  get hasEdits() {
    return this.#edit.number >= this.#closed;
  }

  get length() {
    return this.#entries.length;
  }

  get #end() {
    return this.#first + this.#entries.length;
  }

  /** @param {unknown[]} command @param {boolean} mayEdit */
  noteCommand(command, mayEdit) {
    const [name, pointer] = command;
    if (name === "leave" || name === "turn" || name === "work") return;
    if (name === "drag" && !this.#pressed.has(pointer)) return;
    if (name === "press") this.#pressed.add(pointer);
    if (name === "release" || name === "cancel") this.#pressed.delete(pointer);
    if (mayEdit) this.#edit = { number: this.#end, time: Date.now() };
    this.#entries.push(command);
    if (name !== "drag") this.write(); // a stroke is written when it ends, or the page does
  }

  /** @param {number} ticks that the frame ran */
  noteFrame(ticks) {
    const last = this.#entries.at(-1);
    if (typeof last === "number" && this.#end > this.#closed) {
      this.#entries[this.#entries.length - 1] = last + ticks;
    } else if (ticks) {
      this.#entries.push(ticks);
    }
    this.#shown = this.#end;
  }

  /** Call it as the world is copied. Returns how many entries the copy includes. */
  mark() {
    this.#closed = this.#end;
    return this.#closed;
  }

  /** Drop the entries that a copy includes. @param {number} mark @param {string} [id] its autosave's */
  carryOnFrom(mark, id) {
    this.#entries.splice(0, mark - this.#first);
    this.#first = mark;
    if (this.#id && this.#id !== id) removeJournal(this.#id);
    this.#id = id;
    this.write();
  }

  /** Go on numbering where a tab left off before it was reloaded. @param {Saved} autosave */
  resume({ mark = 0, pending = [] }) {
    [this.#first, this.#entries] = [mark, [...pending]];
    this.#edit.number = -1;
  }

  /** Once Python has stopped, take what it had shown. What came later is never done. */
  salvage() {
    this.#pressed.clear();
    const shown = this.#entries.slice(0, Math.max(this.#shown - this.#first, 0));
    [this.#first, this.#entries] = [this.mark(), []];
    return shown;
  }

  write() {
    const id = this.#id;
    if (!id) return;
    if (!this.#entries.length) return removeJournal(id);
    const text = JSON.stringify({ first: this.#first, entries: this.#entries, edit: this.#edit });
    stored(() => localStorage.setItem(PREFIX + id, text));
  }
}

/** An autosave, with whatever its journal adds. @param {Saved} scene @returns {Saved} */
export function withJournal(scene) {
  const journal = stored(() => JSON.parse(localStorage.getItem(PREFIX + scene.id) ?? "null"));
  const { mark = -1 } = scene;
  if (!journal || journal.first > mark) return scene;
  const pending = journal.entries.slice(mark - journal.first);
  if (journal.edit.number < mark) return { ...scene, pending };
  return { ...scene, pending, edited: journal.edit.time, isUntouched: false };
}

/** The autosaves that have journals. */
export function journalIds() {
  const keys = stored(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** @param {string} id */
export function removeJournal(id) {
  stored(() => localStorage.removeItem(PREFIX + id));
}

/** Without localStorage there is still the autosave, a moment later. @template T @param {() => T} job */
function stored(job) {
  try {
    return job();
  } catch {
    return undefined;
  }
}
