// The strip under an embed, with only the tools and controls that its author chose.

import { capitalized, html, icon, iconButton, setPressed } from "../dom.js";
import { controlsNamed } from "../panels/controls.js";
import { dockButton, swatch } from "../panels/swatch.js";
import { historyButtons, transportButtons } from "../panels/toolbar.js";
import { Speaker } from "../sound/speaker.js";

/** @import { Offer } from "./attributes.js" */

export class Bar {
  element = html("div", { class: "bar" });
  #playground;
  /** @type {Record<string, HTMLElement>} */
  #buttons;
  #bindings = new AbortController();
  #readerHasChosen = false;

  /** @param {import("../playground.js").Playground} playground @param {() => unknown} onReset */
  constructor(playground, onReset) {
    this.#playground = playground;
    const [pause, step, clear] = transportButtons(playground);
    const [undo] = historyButtons(playground);
    const reset = iconButton("Reset", onReset);
    this.#buttons = { pause, step, clear, undo, reset, sound: new Speaker(playground).button };
  }

  /** @param {Offer[]} offers @param {string[]} controls */
  show(offers, controls) {
    this.#bindings.abort();
    this.#bindings = new AbortController();
    const tools = offers.map((offer) => this.#toolButton(offer));
    const buttons = controls.flatMap((name) => this.#buttons[name] ?? []);
    const settings = controlsNamed(this.#playground, controls, this.#bindings.signal);
    const groups = [
      html("div", { class: "offers", role: "group", "aria-label": "Tools" }, ...tools),
      html("div", { class: "settings" }, ...settings),
      html("div", { class: "buttons" }, ...buttons),
    ];
    this.element.replaceChildren(...groups.filter((group) => group.childElementCount));
    const keepsChoice = this.#readerHasChosen && offers.some((offer) => this.#isChosen(offer));
    if (offers.length && !keepsChoice) this.#choose(offers[0]);
  }

  /** @param {Offer} offer */
  #toolButton(offer) {
    const { label, material } = offer;
    const picture = material ? swatch(material) : icon(label);
    const hint = this.#playground.description?.tools.find(({ name }) => name === offer.tool)?.hint;
    const title = material?.description ?? hint ?? "";
    const button = dockButton(capitalized(label), picture, title, () => {
      this.#readerHasChosen = true;
      this.#choose(offer);
    });
    const showChoice = () => setPressed(button, this.#isChosen(offer));
    for (const name of ["tool", "material"]) {
      this.#playground.watch(name, showChoice, this.#bindings.signal);
    }
    return button;
  }

  /** @param {Offer} offer */
  #isChosen({ tool, material }) {
    const { values } = this.#playground;
    return values.tool === tool && (!material || values.material === material.name);
  }

  /** @param {Offer} offer */
  #choose({ tool, material }) {
    if (material) this.#playground.set("material", material.name);
    this.#playground.set("tool", tool);
  }
}
