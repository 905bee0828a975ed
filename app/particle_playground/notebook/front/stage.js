// The world's picture, its labels, and the pointer over it.

import { changeDetector, html } from "./dom.js";

/** @import { Link } from "./link.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Label } from "./types.js" */

/**
 * How far to shift a label, in per cent of itself: it is centred, but slides inwards near an edge.
 * @param {number} share of the way across the world
 */
function inwards(share) {
  return Math.min(Math.max(-50, -400 * share), 400 * (1 - share) - 100);
}

export class Stage {
  #canvas = html("canvas", { role: "img", "aria-label": "World" });
  #labels = html("div");
  #ring = html("div", { class: "pp-ring", hidden: "" });
  #sheet = html("div", { class: "pp-sheet" }, this.#canvas, this.#labels, this.#ring);
  element = html("div", { class: "pp-stage" }, this.#sheet);
  #areLabelsNew = changeDetector();
  /** @type {number | null} */
  #pressedBy = null;
  #size;
  #palette;
  #link;

  /**
   * @param {[number, number]} size in cells
   * @param {Palette} palette
   * @param {Link} link
   */
  constructor(size, palette, link) {
    this.#size = size;
    this.#palette = palette;
    this.#link = link;
    this.#canvas.onpointerdown = (event) => this.#press(event);
    this.#canvas.onpointermove = (event) => this.#move(event);
    this.#canvas.onpointerup = this.#canvas.onlostpointercapture = (event) => {
      if (event.pointerId === this.#pressedBy) this.release();
    };
    this.#canvas.onpointerleave = () => this.#ring.toggleAttribute("hidden", true);
    // Or the notebook would select text, or take the press for the start of dragging its cell.
    this.#canvas.onmousedown = (event) => event.preventDefault();
  }

  /** @param {DataView<ArrayBuffer>} file */
  async draw(file) {
    const picture = await createImageBitmap(new Blob([file]));
    const { width, height } = picture;
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
    }
    this.#canvas.getContext("2d")?.drawImage(picture, 0, 0);
    picture.close();
  }

  /** @param {Label[]} labels */
  label(labels) {
    if (!this.#areLabelsNew(labels)) return;
    const tags = labels.map(({ text, x, y }) => {
      const tag = html("span", { class: "pp-label" }, text);
      this.#place(tag, x, y);
      tag.style.translate = `${inwards(x / this.#size[0])}% ${inwards(y / this.#size[1])}%`;
      return tag;
    });
    this.#labels.replaceChildren(...tags);
  }

  release() {
    if (this.#pressedBy === null) return;
    this.#pressedBy = null;
    this.#link.send(["release"]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || this.#pressedBy !== null) return;
    this.#pressedBy = event.pointerId;
    this.#canvas.setPointerCapture(event.pointerId);
    const { material, radius } = this.#palette;
    this.#link.queue(["press", ...this.#cellAt(event), material, radius], false);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#pressedBy !== null && event.pointerId !== this.#pressedBy) return;
    const [x, y] = this.#cellAt(event);
    this.#link.queue(["move", x, y], this.#pressedBy === null);
    this.#place(this.#ring, x, y);
    this.#ring.style.width = `${(100 * (2 * this.#palette.radius + 1)) / this.#size[0]}%`;
    this.#ring.hidden = this.#palette.material === null;
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [((clientX - left) / width) * this.#size[0], ((clientY - top) / height) * this.#size[1]];
  }

  /**
   * @param {HTMLElement} element
   * @param {number} x
   * @param {number} y
   */
  #place(element, x, y) {
    element.style.left = `${(100 * x) / this.#size[0]}%`;
    element.style.top = `${(100 * y) / this.#size[1]}%`;
  }
}
