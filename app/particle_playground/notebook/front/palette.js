// The brush: what it paints with, chosen from a tray, and its size.

import { html, icon, iconButton, rangeInput } from "./dom.js";

/** @import { Material, Start } from "./types.js" */

const ERASER = "empty";

/** @param {string[]} colors */
function swatch(colors) {
  const dot = html("span", { class: "pp-swatch" });
  dot.style.backgroundImage = `linear-gradient(135deg, ${[...colors, ...colors.slice(-1)]})`;
  return dot;
}

export class Palette {
  /** What a press paints with. With none, it only works `world.pointer`. */
  material;
  radius;
  tray = html("div", { class: "pp-tray", role: "group", "aria-label": "Materials", hidden: "" });
  #opener = html("button", { class: "pp-opener", "aria-expanded": "false" });
  #eraser = iconButton("eraser", "Eraser", () => this.#toggle(ERASER));
  #pointer = iconButton("pointer", "Point without painting", () => this.#toggle(null));
  /** @type {Material[]} */
  #materials = [];
  #latest; // material, which the eraser and the pointer give way to again

  /** @param {Start} start */
  constructor({ material, radius, maxRadius }) {
    this.material = material;
    this.radius = radius;
    this.#latest = material ?? ERASER;
    const size = rangeInput({ "aria-label": "Brush size", min: 0, max: maxRadius, value: radius });
    size.oninput = () => {
      this.radius = size.valueAsNumber;
    };
    this.#opener.onclick = () => {
      this.#open(Boolean(this.tray.hidden));
      this.#choose(this.#latest);
    };
    const sizing = html("label", { class: "pp-size" }, "Size", size);
    this.tools = [this.#opener, this.#eraser, this.#pointer, sizing];
  }

  /** @param {Material[]} materials */
  offer(materials) {
    this.#materials = materials.filter(({ name }) => name !== ERASER);
    const groups = [...new Set(this.#materials.map(({ group }) => group))].flatMap((group) => {
      const members = this.#materials.filter((each) => each.group === group);
      const chips = members.map((each) => this.#chip(each));
      return [html("span", {}, group), html("div", {}, ...chips)];
    });
    this.tray.replaceChildren(...groups);
    if (this.#latest === ERASER) this.#latest = this.#materials[0].name;
    this.#choose(this.material);
  }

  /** @param {Material} material */
  #chip({ name, label, description, colors }) {
    const chip = html("button", { value: name, title: description }, swatch(colors), label);
    chip.onclick = () => {
      this.#choose(name);
      this.#open(false);
      this.#opener.focus({ preventScroll: true });
    };
    return chip;
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.tray.hidden = !isOpen;
    this.#opener.ariaExpanded = `${isOpen}`;
  }

  /** @param {string | null} material */
  #toggle(material) {
    this.#choose(this.material === material ? this.#latest : material);
  }

  /** @param {string | null} material */
  #choose(material) {
    this.material = material;
    if (material !== null && material !== ERASER) this.#latest = material;
    const shown = this.#materials.find(({ name }) => name === this.#latest);
    const label = shown?.label ?? this.#latest;
    this.#opener.replaceChildren(swatch(shown?.colors ?? []), label, icon("more"));
    this.#opener.ariaLabel = `Material: ${label}`;
    this.#opener.classList.toggle("pp-chosen", material === this.#latest);
    this.#eraser.ariaPressed = `${material === ERASER}`;
    this.#pointer.ariaPressed = `${material === null}`;
    for (const chip of this.tray.querySelectorAll("button")) {
      chip.ariaPressed = `${chip.value === material}`;
    }
  }
}
