// The public JavaScript API, which docs/embedding.md describes.

import { pageEffects } from "./page-effects.js";

/**
 * @param {import("./playground.js").Playground} playground
 * @param {import("./stage/stage.js").Stage} stage
 * @param {() => boolean} [holdsEffectsBack]
 */
export function publicApi(playground, stage, holdsEffectsBack = () => false) {
  return {
    ...pageEffects(playground, stage, holdsEffectsBack),
    ready: playground.ready,
    play: () => playground.setPlaying(true),
    pause: () => playground.setPlaying(false),
    /** @returns {Promise<void>} */
    step: (ticks = 1) => playground.change("step", [ticks]),
    get stats() {
      const { fps, tick, particles, activeCells } = playground.stats;
      return { fps, tick, particles, activeCells };
    },
    /** @returns {Promise<Uint8Array>} */
    save: () => playground.started().then(() => playground.ask("save")),
    /** @param {Uint8Array<ArrayBuffer> | ArrayBuffer | Blob} data @returns {Promise<void>} */
    load: async (data) =>
      playground.change("load", [], new Uint8Array(await new Blob([data]).arrayBuffer())),
    /** @param {string} python @returns {Promise<unknown>} */
    run: (python) => playground.change("run", [String(python)]),
  };
}
