// What the visitor has typed, kept in this browser. Each edit is stored under a new key, so the
// last one edited is the newest, and two tabs never write over each other.

const MAX_DRAFTS = 100;

/** @typedef {{key: string, text: string}} Draft */

export class Drafts {
  #prefix;
  #unrunKey;
  #lastTime = 0;
  /** They last for this visit even where the browser allows no storage. @type {Map<string, string>} */
  #texts = new Map();

  /** @param {string} kind */
  constructor(kind) {
    this.#prefix = `particle-playground/draft/${kind}/`;
    this.#unrunKey = `particle-playground/unrun/${kind}`;
    stored(() => {
      const mine = Object.entries(localStorage).filter(([key]) => key.startsWith(this.#prefix));
      this.#texts = new Map(mine.sort());
    });
  }

  /** Newest first. @returns {Draft[]} */
  all() {
    return [...this.#texts].map(([key, text]) => ({ key, text })).reverse();
  }

  /** Returns its key. @param {string} text @param {string} [replaced] the key of an earlier version */
  keep(text, replaced) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const key = `${this.#prefix}${this.#lastTime}`;
    const others = this.all().filter((draft) => draft.key !== replaced && draft.text !== text);
    const kept = new Set(others.slice(0, MAX_DRAFTS - 1).map((draft) => draft.key));
    const dropped = [...this.#texts.keys()].filter((old) => !kept.has(old));
    for (const old of dropped) this.#texts.delete(old);
    this.#texts.set(key, text);
    stored(() => {
      localStorage.setItem(key, text); // first, so that a full store loses nothing
      for (const old of dropped) localStorage.removeItem(old);
    });
    return key;
  }

  /** The draft that was last left in the editor, edited but not run. */
  unrun() {
    const key = stored(() => localStorage.getItem(this.#unrunKey));
    return this.all().find((draft) => draft.key === key && draft.text.trim());
  }

  /** @param {string} [key] */
  noteUnrun(key = "") {
    stored(() => localStorage.setItem(this.#unrunKey, key));
  }
}

/** @template Result @param {() => Result} job */
function stored(job) {
  try {
    return job();
  } catch {
    return undefined; // the autosave has already told the visitor that nothing can be kept
  }
}
