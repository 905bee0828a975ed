// What the visitor has typed, kept in this browser. Each draft has a key of its own, so two tabs
// never write over each other.

const MAX_DRAFTS = 30;

/** @typedef {{key: string, text: string}} Draft */

export class Drafts {
  #prefix;
  /** They last for this visit even where the browser allows no storage. @type {Map<string, string>} */
  #texts = new Map();

  /** @param {string} kind */
  constructor(kind) {
    this.#prefix = `particle-playground/draft/${kind}/`;
    stored(() => {
      const mine = Object.entries(localStorage).filter(([key]) => key.startsWith(this.#prefix));
      this.#texts = new Map(mine.sort());
    });
  }

  /** Newest first. @returns {Draft[]} */
  all() {
    return [...this.#texts].map(([key, text]) => ({ key, text })).reverse();
  }

  /** Returns its key. @param {string} text @param {string} [key] of the draft that it replaces */
  keep(text, key = `${this.#prefix}${Date.now()}`) {
    this.#texts.set(key, text);
    stored(() => localStorage.setItem(key, text));
    for (const old of this.all().slice(MAX_DRAFTS)) {
      this.#texts.delete(old.key);
      stored(() => localStorage.removeItem(old.key));
    }
    return key;
  }
}

/** @param {() => void} job */
function stored(job) {
  try {
    job();
  } catch {
    // The autosave has already told the visitor that nothing can be kept.
  }
}
