// The canvas: it shows the worker's pictures, and can be zoomed and panned.

import { clamp, html } from "../dom.js";

/** @import { Point } from "../types.js" */

const MAX_ZOOM = 16;
const CRISP_FROM = 1.9; // screen pixels for each of the picture's; below it, smoothing looks better
const SMALL_SCREEN = matchMedia("(pointer: coarse), (max-width: 700px)");
const FILL_FROM = 1.25; // a world that would fill the screen with less zoom than this is shown whole

/** Fires "layout" when the picture has moved, or changed its size. */
export class Stage extends EventTarget {
  canvas = html("canvas", { "aria-label": "Playground", role: "img", tabindex: 0 });
  /** Has the picture's size and place, so what is put on it can be positioned in percent. */
  sheet = html("div", { class: "sheet" }, this.canvas);
  element = html("div", { class: "stage" }, this.sheet);
  zoom = 1;
  /** The zoom that leaves no bars beside the world, or 1 where bars are no loss. */
  fillingZoom = 1;
  /** In CSS pixels: the stage's size, the sheet's corner and size, and a cell's side. */
  layout = { room: [1, 1], corner: [0, 0], extent: [1, 1], scale: 1 };
  /**
   * What the view is centred on, as far as the world's edges allow, in shares of its width and height.
   * @type {Point}
   */
  #centre = [0.5, 0.5];
  #isFilling = true; // until the visitor zooms
  #fillsScreen;
  #playground;

  /** @param {import("../playground.js").Playground} playground @param {boolean} fillsScreen */
  constructor(playground, fillsScreen) {
    super();
    this.#playground = playground;
    this.#fillsScreen = fillsScreen;
    const context = this.canvas.getContext("2d");
    playground.on("picture", (picture) => {
      if (this.canvas.width !== picture.width || this.canvas.height !== picture.height) {
        this.canvas.width = picture.width;
        this.canvas.height = picture.height;
        this.#layOut();
      }
      context?.putImageData(picture, 0, 0);
    });
    playground.on("size", () => this.fill());
    playground.on("frame", ({ focus }) => focus && this.centreOn(focus));
    playground.watch("background", (background) => {
      this.element.dataset.background = background;
    });
    playground.watch("space", () => this.fill());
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

  /** Show the whole world. */
  fit() {
    [this.zoom, this.#isFilling] = [1, false];
    this.#layOut();
  }

  /** Keep to the filling zoom, however the screen is turned. */
  fill() {
    this.#isFilling = true;
    this.#layOut();
  }

  /** How many CSS pixels of the picture are out of view, beyond each side. */
  get beyond() {
    const { room, corner, extent } = this.layout;
    const [left, up] = corner.map((at) => Math.max(Math.round(-at), 0));
    const [right, down] = corner.map((at, n) => Math.max(Math.round(at + extent[n] - room[n]), 0));
    return { left, right, up, down };
  }

  /** The middle of the view, in shares. */
  get #middle() {
    const { room, corner, extent } = this.layout;
    return corner.map((at, axis) => (room[axis] / 2 - at) / extent[axis]);
  }

  /** @param {number[]} shares */
  centreOn([across, down]) {
    this.#centre = [across, down];
    this.#layOut();
  }

  /** Zoom, keeping one place in the world where it is. @param {number} factor @param {Point} [about] */
  zoomBy(factor, about) {
    const [before, middle] = [this.zoom, this.#middle];
    [this.zoom, this.#isFilling] = [clamp(before * factor, 1, MAX_ZOOM), false];
    const anchor = about?.map((at, axis) => at / this.#playground.size[axis]) ?? middle;
    this.centreOn(anchor.map((at, axis) => at + ((middle[axis] - at) * before) / this.zoom));
  }

  /** Slide the picture by some CSS pixels. @param {number} right @param {number} down */
  panBy(right, down) {
    const [[across, along], [width, height]] = [this.#middle, this.layout.extent];
    this.centreOn([across - right / width, along - down / height]);
  }

  /** Pan as little as brings a place in the world well into view. @param {Point} place */
  reveal(place) {
    const { room, extent } = this.layout;
    this.centreOn(
      this.#middle.map((middle, axis) => {
        const at = place[axis] / this.#playground.size[axis];
        const reach = (0.4 * room[axis]) / extent[axis];
        return clamp(middle, at - reach, at + reach);
      }),
    );
  }

  #layOut() {
    const room = [this.element.clientWidth, this.element.clientHeight];
    const world = this.#playground.size;
    const [fitting, filling] = room.map((side, axis) => side / world[axis]).sort((a, b) => a - b);
    if (!fitting) return;
    const fills = this.#fillsScreen && SMALL_SCREEN.matches && filling / fitting >= FILL_FROM;
    this.fillingZoom = fills ? Math.min(filling / fitting, MAX_ZOOM) : 1;
    if (this.#isFilling) this.zoom = this.fillingZoom;
    const scale = fitting * this.zoom;
    const [left, top] = [0, 1].map((axis) => {
      const length = world[axis] * scale;
      const margin = Math.min(room[axis] / length / 2, 0.5);
      return room[axis] / 2 - clamp(this.#centre[axis], margin, 1 - margin) * length;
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
