// A material's card: what it does and what it reacts with. The names in it lead to other cards.

import { html, icon, iconButton, textButton } from "../dom.js";
import { dot, swatch } from "./swatch.js";

/** @import { Material } from "../types.js" */

/** Stands for the group of a material that is in none. */
export const BYPRODUCT = "Made by the world";
const FACT_NAME = /\{(.+?)\}([,.]?)/;
const WORD = /(\w+)([,.]?)/;

/** A fact without the braces round its names. @param {string} sentence */
export const plainWords = (sentence) => sentence.split(FACT_NAME).join("");

export class MaterialCard {
  element = html("section", { class: "panel about", tabindex: -1, hidden: true });
  /** The cards that led to this one, and then this one. @type {Material[]} */
  #trail = [];
  #hand;
  #actions;

  /**
   * @param {import("./hand.js").Hand} hand
   * @param {{close: () => void, seeCode: (material: Material) => unknown}} actions
   */
  constructor(hand, actions) {
    this.#hand = hand;
    this.#actions = actions;
    hand.addEventListener("cards", () => {
      const hadFocus = this.element.contains(document.activeElement);
      const material = this.#trail.at(-1);
      if (material) this.#draw(material);
      if (hadFocus) this.element.focus({ preventScroll: true });
    });
  }

  /** @param {Material | undefined} material none hides the card */
  show(material) {
    if (this.#trail.length === 1 && this.#trail[0] === material) return;
    this.element.hidden = !material;
    this.element.style.minHeight = "";
    this.#trail = material ? [material] : [];
    if (material) this.#draw(material);
    else this.element.replaceChildren();
  }

  /** @param {Material[]} trail */
  #follow(trail) {
    // If it shrank, the next tap would land on the world behind it.
    this.element.style.minHeight = `min(${this.element.offsetHeight}px, 100%)`;
    this.#trail = trail;
    this.#draw(trail[trail.length - 1]);
    this.element.focus({ preventScroll: true });
  }

  /** @param {Material} material */
  #draw(material) {
    const { close, seeCode } = this.#actions;
    const { name, label, group } = material;
    const { facts = [], hasCode = false } = this.#hand.cards.get(name) ?? {};
    const earlier = this.#trail.slice(0, -1);
    const back = iconButton("Back", () => this.#follow(earlier), "more");
    back.classList.add("back");
    const kind = html("small", {}, group || BYPRODUCT);
    const topics = [...Map.groupBy(facts, ([topic]) => topic)].flatMap(([topic, members]) => [
      html("dt", { class: topic.toLowerCase() }, topic),
      html("dd", {}, ...members.map(([, text]) => html("p", {}, ...this.#fact(text, material)))),
    ]);
    const take = textButton("Use it", () => {
      close();
      this.#hand.takeMaterial(name);
    });
    const code = textButton("See the code", () => {
      close();
      seeCode(material);
    });
    take.classList.add("takes");
    code.prepend(icon("code"));
    this.element.ariaLabel = `About ${name === "empty" ? "the eraser" : name}`;
    this.element.replaceChildren(
      html(
        "div",
        { class: "header" },
        swatch(material),
        html("h2", {}, label, kind),
        ...(earlier.length ? [back] : []),
        take,
        iconButton("Close", close),
      ),
      html(
        "div",
        { class: "body", tabindex: 0 },
        html("p", { class: "gist" }, ...this.#gist(material)),
        ...(hasCode ? [code] : []),
        ...(topics.length ? [html("dl", {}, ...topics)] : []),
      ),
    );
  }

  /** @param {string} sentence @param {Material} subject */
  #fact(sentence, subject) {
    return this.#linked(sentence, FACT_NAME, subject, (name) => this.#hand.materials.get(name));
  }

  /** Its description is free text, so the names in it are found as whole words. @param {Material} subject */
  #gist(subject) {
    return this.#linked(subject.description, WORD, subject, (word) => {
      const [name, { materials }] = [word.toLowerCase(), this.#hand];
      const material = materials.get(name) ?? materials.get(name.replace(/s$/, ""));
      const isUnmeant = material?.group === "Yours" && subject.group !== "Yours";
      return isUnmeant || name === "empty" ? undefined : material;
    });
  }

  /**
   * @param {string} text
   * @param {RegExp} pattern captures a name, and the punctuation that must stay on its line
   * @param {Material} subject which needs no link to itself
   * @param {(name: string) => Material | undefined} find
   */
  #linked(text, pattern, subject, find) {
    return text.split(pattern).flatMap((part, nth, parts) => {
      if (nth % 3 !== 1) return nth % 3 ? [] : part;
      const [material, punctuation] = [find(part), parts[nth + 1]];
      if (!material || material === subject) return part + punctuation;
      const onclick = () => this.#follow([...this.#trail, material]);
      const link = html("button", { type: "button", onclick }, dot(material), part);
      return html("span", { class: "mention" }, link, punctuation);
    });
  }
}
