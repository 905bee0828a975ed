// The materials that were last used, and the places in the dock that they keep.

const KEY = "particle-playground/recent materials";
const MOST = 24;
/** What a newcomer finds in the places that nothing has taken yet. */
const STARTERS = "stone wood lava oil plant gunpowder ice acid metal seed wall glass".split(" ");

export class Recents {
  /** Newest first. @type {string[]} */
  used = [];
  /** @type {string[]} */
  #places = [];

  constructor() {
    try {
      const { used, places } = JSON.parse(localStorage.getItem(KEY) ?? "");
      [this.used, this.#places] = [used.map(String), places.map(String)];
    } catch {} // nothing is stored, or storage is denied: they last for this visit
  }

  /** @param {string} name */
  use(name) {
    this.used = [...new Set([name, ...this.used])].slice(0, MOST);
  }

  /**
   * Those to show. One that stays keeps its place, and a new one takes that of the longest unused.
   * @param {number} count
   * @param {(name: string) => boolean} isOffered
   */
  arrange(count, isOffered) {
    const wanted = [...new Set([...this.used, ...STARTERS])].filter(isOffered).slice(0, count);
    const unplaced = new Set(wanted);
    const kept = wanted.map((_, n) => (unplaced.delete(this.#places[n]) ? this.#places[n] : ""));
    const arrivals = [...unplaced];
    this.#places = kept.map((name) => name || (arrivals.shift() ?? ""));
    try {
      localStorage.setItem(KEY, JSON.stringify({ used: this.used, places: this.#places }));
    } catch {}
    return this.#places;
  }
}
