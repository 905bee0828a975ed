// The GPU's canvas. It lies under the stage's own, and covers only what is in view of the world.

import { html } from "../dom.js";
import { Painter } from "./painter.js";

/** @import { Point } from "../types.js" */

const MOST_IN_FLIGHT = 3; // frames; while the GPU has so many to do, it is given only the latest
const [JUDGED_FRAMES, MOST_DROPPED] = [180, 60];

/**
 * The part of the world that is in view, in whole pixels of the display.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {GPUDevice} device
 */
export function visiblePart({ layout: { room, corner, extent, scale } }, device) {
  const most = device.limits.maxTextureDimension2D;
  const density = Math.min(devicePixelRatio, most / Math.max(...room));
  const start = corner.map((at) => Math.round(Math.max(at, 0) * density));
  const size = /** @type {Point} */ (
    corner.map((at, n) => {
      const end = Math.round(Math.min(at + extent[n], room[n]) * density);
      return Math.max(end - start[n], 1);
    })
  );
  const inset = start.map((at, n) => at / density - corner[n]); // in CSS pixels, from the world's
  const origin = /** @type {Point} */ (inset.map((at) => at / scale));
  return { size, inset, density, view: { origin, zoom: scale * density } };
}

export class Screen {
  #canvas = html("canvas", { class: "gpu crisp", "aria-hidden": "true", hidden: true });
  #context = /** @type {GPUCanvasContext} */ (this.#canvas.getContext("webgpu"));
  #stage;
  #device;
  #painter;
  #onSlow;
  #isComplete = false; // the painter has had every row of cells
  #isOwed = false;
  #inFlight = 0;
  #frames = 0;
  #dropped = 0;

  /**
   * @param {import("../stage/stage.js").Stage} stage
   * @param {import("./passes.js").Passes} passes
   * @param {() => void} onSlow called if the GPU keeps falling behind the worker
   */
  constructor(stage, passes, onSlow) {
    this.#stage = stage;
    this.#device = passes.device;
    this.#onSlow = onSlow;
    this.#painter = new Painter(passes);
    const { device, screenFormat: format } = passes;
    this.#context.configure({ device, format, alphaMode: "premultiplied" });
    stage.sheet.prepend(this.#canvas);
  }

  get isShown() {
    return !this.#canvas.hidden;
  }

  /** @param {import("../types.js").Layers} layers @param {Uint8ClampedArray} bytes */
  show(layers, bytes) {
    const [start, end] = layers.spans.colors;
    this.#isComplete ||= end - start === 4 * layers.size[0] * layers.size[1];
    if (!this.#isComplete) return;
    this.#painter.take(layers, bytes);
    if (!this.isShown) this.#stage.wipe();
    this.#canvas.hidden = false;
    this.#judgePace();
    this.redraw();
  }

  hide() {
    this.#canvas.hidden = true;
  }

  redraw() {
    this.#isOwed = this.isShown && this.#inFlight >= MOST_IN_FLIGHT;
    if (this.#isOwed || !this.isShown) return;
    const { size, inset, density, view } = visiblePart(this.#stage, this.#device);
    const canvas = this.#canvas;
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    const [left, top, width, height] = [...inset, ...size.map((pixels) => pixels / density)].map(
      (length) => `${length}px`,
    );
    Object.assign(canvas.style, { left, top, width, height });
    this.#painter.draw(this.#context.getCurrentTexture(), view);
    this.#inFlight++;
    const done = () => {
      this.#inFlight--;
      if (this.#isOwed) this.redraw();
    };
    this.#device.queue.onSubmittedWorkDone().then(done, () => {}); // `lost` tells of that too
  }

  #judgePace() {
    if (this.#isOwed) this.#dropped++;
    if (this.#dropped > MOST_DROPPED) this.#onSlow();
    if (++this.#frames % JUDGED_FRAMES === 0) this.#dropped = 0;
  }

  remove() {
    this.hide();
    this.#canvas.remove();
    this.#painter.free();
  }
}
