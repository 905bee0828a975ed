// The one device that every playground on the page draws with, once it has proved to draw rightly.

import { drawsRightly } from "./check.js";
import { compile } from "./passes.js";

export { timeFrame } from "./check.js";
export { Screen, visiblePart } from "./screen.js";

/**
 * @typedef {object} Gpu
 * @property {import("./passes.js").Passes} passes
 * @property {AbortSignal} failure aborts when the device is lost, or makes any error
 */

/** @type {Promise<Gpu> | undefined} */
let shared;

/** After a failure, it is a new one. @param {GPUAdapter} adapter */
export function sharedGpu(adapter) {
  shared ??= open(adapter).catch((error) => {
    shared = undefined;
    throw error;
  });
  return shared;
}

/** @param {GPUAdapter} adapter @returns {Promise<Gpu>} */
async function open(adapter) {
  const device = await adapter.requestDevice();
  const life = new AbortController();
  device.lost.then(() => life.abort(new Error("The GPU was lost.")));
  device.addEventListener("uncapturederror", () => life.abort(new Error("The GPU made an error.")));
  life.signal.addEventListener("abort", () => device.destroy());
  try {
    const passes = await compile(device);
    if (!(await drawsRightly(passes)))
      life.abort(new Error("The GPU drew a test picture wrongly."));
    life.signal.throwIfAborted();
    life.signal.addEventListener("abort", () => {
      shared = undefined;
    });
    return { passes, failure: life.signal };
  } catch (error) {
    life.abort(error);
    throw life.signal.reason;
  }
}
