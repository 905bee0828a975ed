// What a playground tells the rest of the page: its events, and its values as they change.

/** @import { Description, Frame, Layers, Overlay, Point } from "./types.js" */

/**
 * @typedef {object} Events
 * @property {{state: "loading" | "live" | "failed", text: string, progress?: number}} status
 * @property {Frame} frame
 * @property {ImageData} picture
 * @property {{layers: Layers, bytes: Uint8ClampedArray}} layers in place of one, for the GPU
 * @property {Point} size
 * @property {Overlay} overlay
 * @property {Description} description
 * @property {string} notice
 * @property {{text: string, undo: () => Promise<unknown>}} undoable a notice with a way back
 * @property {unknown[]} command one that is on its way to Python
 * @property {string} change a request that may change the world
 */

export class Herald {
  #events = new EventTarget();
  /**
   * Python's values, and the page's own: `playing`; `scripting`, while a script runs; and `blocked`,
   * once it has run for long enough to be noticed.
   * @type {Record<string, any>}
   */
  values = { playing: true, scripting: false, blocked: false };

  /** Set a value on the page alone. @param {string} name @param {unknown} value */
  mirror(name, value) {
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
   * @param {AbortSignal} [signal]
   */
  on(name, listener, signal) {
    const hear = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, hear, { signal });
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
