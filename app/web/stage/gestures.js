// What the wheel, a pinch and a drag of the view mean, which depends on the tool.

import { clamp } from "../dom.js";

/** @import { Point } from "../types.js" */

const RADIANS_PER_PIXEL = 0.006;

export class Gestures {
  #playground;
  #stage;
  #exactSize = 0; // keeps the fractions that a slow wheel or pinch adds up

  /**
   * @param {import("../playground.js").Playground} playground
   * @param {import("./stage.js").Stage} stage
   */
  constructor(playground, stage) {
    this.#playground = playground;
    this.#stage = stage;
  }

  /** Whether a plain drag moves the view instead of using a tool. */
  get movesView() {
    return this.#playground.values.space || this.#playground.values.tool === "look";
  }

  /** @param {number} right @param {number} down both in CSS pixels */
  move(right, down) {
    if (!this.#playground.values.space) this.#stage.panBy(right, down);
    else this.#playground.command("turn", right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL, 1);
  }

  /** @param {number} factor @param {Point} [about] a place in the world */
  zoom(factor, about) {
    if (this.#playground.values.space) this.#playground.command("turn", 0, 0, factor);
    else this.#stage.zoomBy(factor, about);
  }

  /** @param {(size: number) => number} change */
  resizeBrush(change) {
    const playground = this.#playground;
    const control = playground.description?.controls.find(
      ({ name }) => name === playground.tool?.size,
    );
    if (!control) return;
    const shown = playground.values[control.name];
    const from = Math.round(this.#exactSize) === shown ? this.#exactSize : shown;
    this.#exactSize = clamp(change(from), control.low, control.high);
    playground.set(control.name, Math.round(this.#exactSize));
  }

  /** @param {number} factor @param {Point} about */
  scale(factor, about) {
    if (this.movesView) this.zoom(factor, about);
    else this.resizeBrush((size) => (size + 4) * factor - 4);
  }

  /** A trackpad's pinch arrives as a wheel with Control held. @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const [right, down] = [event.deltaX * pixels, event.deltaY * pixels];
    const about = this.#stage.toWorld([event.clientX, event.clientY]);
    if (event.ctrlKey || event.metaKey) this.zoom(Math.exp(-clamp(down, -30, 30) / 100), about);
    else if (event.shiftKey || Math.abs(right) > Math.abs(down)) this.move(-right, -down);
    else this.scale(Math.exp(-clamp(down, -150, 150) / 700), about);
  }
}
