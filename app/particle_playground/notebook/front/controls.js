// The sliders and buttons that a script offers.

import { changeDetector, html, rangeInput } from "./dom.js";

/** @import { Link } from "./link.js" */
/** @import { Control } from "./types.js" */

export class Controls {
  element = html("div", { class: "pp-controls" });
  /** @type {Map<string, (value: number) => void>} */
  #setters = new Map();
  #areNew = changeDetector();
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {Control[]} controls */
  show(controls) {
    if (this.#areNew(controls.map(({ value: _, ...rest }) => rest))) {
      this.#setters.clear();
      const made = controls.map((each) =>
        "value" in each ? this.#slider(each) : this.#button(each),
      );
      this.element.replaceChildren(...made);
    }
    for (const { name, value = 0 } of controls) this.#setters.get(name)?.(value);
  }

  /** @param {Control} control */
  #slider({ name, low = 0, high = 1, step = 1 }) {
    const input = rangeInput({ "aria-label": name, min: low, max: high, step });
    const readout = html("span", { class: "pp-value" });
    /** @param {number} value */
    const set = (value) => {
      const text = `${Number(value.toPrecision(10))}`;
      if (readout.textContent === text) return;
      input.valueAsNumber = value;
      readout.textContent = text;
    };
    input.oninput = () => {
      set(input.valueAsNumber);
      this.#link.queue(["work", name, input.valueAsNumber], true);
    };
    input.onchange = () => this.#link.send();
    this.#setters.set(name, set);
    return html("label", {}, html("span", {}, name), input, readout);
  }

  /** @param {Control} control */
  #button({ name }) {
    const button = html("button", {}, name);
    button.onclick = () => this.#link.send(["work", name, null]);
    return button;
  }
}
