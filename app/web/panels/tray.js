// What opens over the world from the dock: a page of things to choose from, and a material's card.

import { html, iconButton, setPressed, textButton } from "../dom.js";
import { MaterialCard } from "./material-card.js";
import { followArrows, onHold } from "./presses.js";

/** @import { Material } from "../types.js" */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {HTMLElement} [heading] in place of the title
 * @property {HTMLElement[]} content buttons to choose from are the children of a `.choices`
 * @property {() => void} start puts the focus in it
 * @property {() => void} [onCards] called when the cards have come
 */

const LINGER_MS = 90; // so that the mouse can cross other materials on its way to the card
const HAS_ROOM_FOR_CARD = matchMedia("(min-width: 701px) and (hover: hover)");

export class Tray {
  #page = html("section", { class: "panel page", hidden: true });
  #card;
  #hand;
  /** While this is pressed, a tap shows a material's card and does not choose it. */
  #about = textButton("About", () => this.#setReading(!this.#isReading));
  #isReading = false;
  /** The material of the page whose card is due. @type {Material | undefined} */
  #subject;
  /** @type {WeakMap<Element, Material>} */
  #offers = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #opener;
  /** @type {Element | null} */
  #hadFocus = null;
  #lingering = 0;
  /** @type {Page["onCards"]} */
  #onCards;

  /** @param {import("./hand.js").Hand} hand @param {(material: Material) => unknown} seeCode */
  constructor(hand, seeCode) {
    this.#hand = hand;
    this.#card = new MaterialCard(hand, { close: () => this.close(), seeCode });
    this.#about.classList.add("reads");
    this.element = html("div", { class: "tray", hidden: true }, this.#page, this.#card.element);
    hand.addEventListener("cards", () => this.#onCards?.());
    this.#page.addEventListener("keydown", followArrows);
    this.#page.addEventListener("focusin", ({ target }) => {
      const button = /** @type {HTMLElement} */ (target);
      if (!button.matches(".choices > button")) return;
      this.#stopTabAt(button);
      if (button.matches(":focus-visible")) this.#read(this.#offers.get(button));
    });
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    addEventListener("pointerdown", (event) => this.#onPress(event), { capture: true });
    addEventListener("focusin", ({ target }) => this.#isAway(target) && this.#hide());
  }

  /** @param {HTMLElement} opener @param {() => Page} make */
  toggle(opener, make) {
    if (opener === this.#opener) return this.close();
    const hadFocus = this.element.contains(document.activeElement)
      ? opener
      : document.activeElement;
    this.#hide();
    [this.#opener, this.#hadFocus] = [opener, hadFocus];
    opener.ariaExpanded = "true";
    const { title, heading, content, start, onCards } = make();
    this.#onCards = onCards;
    this.#hand.fetchCards();
    const close = iconButton("Close", () => this.close());
    this.#page.ariaLabel = title;
    this.#page.replaceChildren(
      html("div", { class: "header" }, heading ?? html("h2", {}, title), this.#about, close),
      html("div", { class: "body" }, ...content),
    );
    this.element.classList.toggle("searching", Boolean(heading));
    this.element.hidden = this.#page.hidden = false;
    start();
  }

  /** Show a card with no page beside it. @param {Material} material */
  showCard(material) {
    const hadFocus = this.element.hidden ? document.activeElement : this.#hadFocus;
    this.#hide();
    this.#hadFocus = hadFocus;
    this.element.hidden = false;
    this.#hand.fetchCards();
    this.#card.show(material);
    this.#card.element.focus({ preventScroll: true });
  }

  close() {
    if (this.element.hidden) return;
    this.#hide();
    /** @type {HTMLElement | null} */ (this.#hadFocus)?.focus({ preventScroll: true });
  }

  /** Make a button on the page stand for a material. @param {HTMLElement} button @param {Material} material */
  offer(button, material) {
    this.#offers.set(button, material);
    setPressed(button, material === this.#hand.material);
    onHold(button, () => this.#setReading(true, material));
    button.addEventListener("click", () => {
      if (this.#isReading) return this.#read(material);
      this.close();
      this.#hand.takeMaterial(material.name);
    });
    button.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType !== "mouse" || !HAS_ROOM_FOR_CARD.matches) return;
      this.#lingering ||= window.setTimeout(() => this.#read(material), LINGER_MS);
    });
    button.addEventListener("pointerleave", () => this.#stopLingering());
    return button;
  }

  /** The page has new choices. @param {Material | undefined} first whose card comes first */
  refresh(first) {
    this.#about.hidden = !first;
    this.#stopTabAt(this.#page.querySelector(".choices > button"));
    this.#subject = first;
    this.#setReading(this.#isReading && Boolean(first));
  }

  /** @param {boolean} isReading @param {Material} [material] */
  #setReading(isReading, material = this.#subject) {
    this.#isReading = isReading;
    setPressed(this.#about, isReading);
    this.#read(isReading || HAS_ROOM_FOR_CARD.matches ? material : undefined);
  }

  /** @param {Material | undefined} material */
  #read(material) {
    this.#subject = material ?? this.#subject;
    this.#card.show(material);
    for (const button of this.#page.querySelectorAll(".choices > button")) {
      button.classList.toggle("shown", Boolean(material) && this.#offers.get(button) === material);
    }
  }

  /** The arrows move among the choices, so Tab goes straight on to the card. @param {Element | null} stop */
  #stopTabAt(stop) {
    for (const button of this.#page.querySelectorAll(".choices > button")) {
      button.setAttribute("tabindex", button === stop ? "0" : "-1");
    }
  }

  #stopLingering() {
    clearTimeout(this.#lingering);
    this.#lingering = 0;
  }

  #hide() {
    this.#stopLingering();
    this.#opener?.setAttribute("aria-expanded", "false");
    this.#opener = this.#onCards = undefined;
    this.#isReading = false;
    this.element.hidden = this.#page.hidden = true;
    this.element.classList.remove("searching");
    this.#page.replaceChildren();
    this.#card.show(undefined);
  }

  /** Whether it is outside both the tray and the buttons that open it. @param {EventTarget | null} target */
  #isAway(target) {
    if (this.element.hidden || !(target instanceof Element)) return false;
    return target !== this.#hadFocus && !target.closest(".tray, .opener");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Escape" || this.element.hidden) return;
    event.preventDefault();
    event.stopPropagation();
    this.close();
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const target = /** @type {Element} */ (event.target);
    if (this.element.hidden || target.closest(".tray, .opener")) return;
    // A tap on the world that is meant to put the tray away should not paint.
    if (target.matches("canvas")) event.stopPropagation();
    this.#hide();
  }
}
