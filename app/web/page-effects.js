// `emit` and `launch` of the JavaScript API, which take places on the page and not in the world.

/** @import { Point } from "./types.js" */
/** @typedef {number | Element | MouseEvent | undefined} Where a number is an x, and a y follows it */

const USUAL_CLIMB = 0.7; // of the way to the top of the world

/**
 * @param {import("./playground.js").Playground} playground
 * @param {import("./stage/stage.js").Stage} stage
 * @param {() => boolean} isHeldBack
 */
export function pageEffects(playground, stage, isHeldBack) {
  /**
   * The place in the window, if one is given, and what follows it.
   * @param {any[]} given
   * @returns {[Point | undefined, Record<string, any>]}
   */
  function parted([where, ...rest]) {
    if (typeof where === "number") {
      if (!Number.isFinite(where + rest[0])) throw new Error("x and y must both be numbers.");
      return [[where - scrollX, rest[0] - scrollY], rest[1] ?? {}];
    }
    // A click that was made with a key has no place of its own.
    const isPointed = where instanceof MouseEvent && (where.detail || where.type !== "click");
    if (isPointed) return [[where.clientX, where.clientY], rest[0] ?? {}];
    const element = where instanceof Event ? where.target : where;
    if (!(element instanceof Element)) return [undefined, where ?? rest[0] ?? {}];
    const { left, top, width, height } = element.getBoundingClientRect();
    return [[left + width / 2, top + height / 2], rest[0] ?? {}];
  }

  return {
    /** @param {string | object} effect @param {unknown[]} given @returns {Promise<void>} */
    async emit(effect = "confetti", ...given) {
      const [place, changes] = parted(given);
      await playground.started();
      const [width, height] = playground.size;
      const at = place ? stage.toWorld(place) : [width / 2, height * 0.6];
      if (!isHeldBack()) await playground.change("emit", [effect, at, changes]);
    },
    /** @param {unknown[]} given @returns {Promise<void>} */
    async launch(...given) {
      const [place, options] = parted(given);
      await playground.started();
      const [x, y] = place ? stage.toWorld(place) : [playground.size[0] / 2, playground.size[1]];
      const cellsAPixel = playground.size[1] / stage.canvas.getBoundingClientRect().height;
      const { height: pixels = Math.max(USUAL_CLIMB * y, 0) / cellsAPixel } = options;
      const height = typeof pixels === "number" ? pixels * cellsAPixel : pixels;
      if (!isHeldBack()) await playground.change("launch", [[x, y], { ...options, height }]);
    },
  };
}
