// The canvas: it shows the worker's pictures, and can be zoomed and panned.

import { clamp, html } from "../dom.js";

/** @import { Point } from "../types.js" */

const MAX_ZOOM = 16;
const CRISP_FROM = 1.9; // screen pixels for each of the picture's; below it, smoothing looks better

/** Fires "layout" when the picture has moved, or changed its size. */
export class Stage extends EventTarget {
  canvas = html("canvas", { "aria-label": "Playground", role: "img", tabindex: 0 });
  /** Has the picture's size and place, so what is put on it can be positioned in percent. */
  sheet = html("div", { class: "sheet" }, this.canvas);
  element = html("div", { class: "stage" }, this.sheet);
  zoom = 1;
  /** In CSS pixels: the stage's size, the sheet's corner and size, and a cell's side. */
  layout = { room: [1, 1], corner: [0, 0], extent: [1, 1], scale: 1 };
  /** The middle of the view, as shares of the world's width and height. @type {Point} */
  #centre = [0.5, 0.5];
  #playground;

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    super();
    this.#playground = playground;
    const context = this.canvas.getContext("2d");
    playground.on("picture", (picture) => {
      if (this.canvas.width !== picture.width || this.canvas.height !== picture.height) {
        this.canvas.width = picture.width;
        this.canvas.height = picture.height;
        this.#layOut();
      }
      context?.putImageData(picture, 0, 0);
    });
    playground.on("size", () => this.fit());
    playground.watch("background", (background) => {
      this.element.dataset.background = background;
    });
    playground.watch("space", () => this.fit());
    const watcher = new ResizeObserver(() => this.#layOut());
    watcher.observe(this.element);
    playground.signal.addEventListener("abort", () => watcher.disconnect());
  }

  /** The place in the world that a place in the window shows. @param {Point} client @returns {Point} */
  toWorld([x, y]) {
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = this.#playground.size;
    return [((x - box.left) / box.width) * width, ((y - box.top) / box.height) * height];
  }

  /** Let the GPU's canvas show through, until the worker next sends a whole picture. */
  wipe() {
    this.canvas.getContext("2d")?.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /** A video is of the worker's picture. Resolves once that is on the canvas. @param {boolean} isOn */
  async film(isOn) {
    this.#playground.set("filming", isOn);
    if (isOn && this.#playground.values["gpu.draws"]) await this.#playground.hold(async () => {});
  }

  fit() {
    this.zoom = 1;
    this.#layOut();
  }

  /** Zoom, keeping one place in the world where it is. @param {number} factor @param {Point} [about] */
  zoomBy(factor, about) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MAX_ZOOM);
    for (const axis of about ? [0, 1] : []) {
      const anchor = (about?.[axis] ?? 0) / this.#playground.size[axis];
      this.#centre[axis] = anchor + ((this.#centre[axis] - anchor) * before) / this.zoom;
    }
    this.#layOut();
  }

  /** Slide the picture by some CSS pixels. @param {number} right @param {number} down */
  panBy(right, down) {
    const box = this.sheet.getBoundingClientRect();
    this.#centre = [this.#centre[0] - right / box.width, this.#centre[1] - down / box.height];
    this.#layOut();
  }

  /** Pan as little as brings a place in the world well into view. @param {Point} place */
  reveal(place) {
    const box = this.sheet.getBoundingClientRect();
    const seen = [this.element.clientWidth / box.width, this.element.clientHeight / box.height];
    for (const axis of [0, 1]) {
      const [at, reach] = [place[axis] / this.#playground.size[axis], 0.4 * seen[axis]];
      this.#centre[axis] = clamp(this.#centre[axis], at - reach, at + reach);
    }
    this.#layOut();
  }

  #layOut() {
    const room = [this.element.clientWidth, this.element.clientHeight];
    const world = this.#playground.size;
    const scale = Math.min(room[0] / world[0], room[1] / world[1]) * this.zoom;
    if (!scale) return;
    const [left, top] = [0, 1].map((axis) => {
      const length = world[axis] * scale;
      const margin = Math.min(room[axis] / length / 2, 0.5);
      this.#centre[axis] = clamp(this.#centre[axis], margin, 1 - margin);
      return room[axis] / 2 - this.#centre[axis] * length;
    });
    Object.assign(this.sheet.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${world[0] * scale}px`,
      height: `${world[1] * scale}px`,
    });
    const enlargement = (world[0] * scale * devicePixelRatio) / this.canvas.width;
    this.canvas.classList.toggle("crisp", enlargement >= CRISP_FROM);
    this.layout = { room, corner: [left, top], extent: world.map((cells) => cells * scale), scale };
    this.dispatchEvent(new Event("layout"));
  }
}

/** A new world's size: about 640 by 360 cells, shaped to the element, and fewer on a phone. */
export function worldSizeFor(/** @type {HTMLElement} */ element) {
  const width = Math.max(element.clientWidth, 160);
  const height = Math.max(element.clientHeight, 120);
  const cellPixels = Math.max(Math.sqrt((width * height) / (640 * 360)), 1.4);
  return [Math.round(width / cellPixels), Math.round(height / cellPixels)];
}
