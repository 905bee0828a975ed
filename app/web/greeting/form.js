// The card on which a greeting is made.

import { copyText } from "../clipboard.js";
import { capitalized, html, setPressed, textButton } from "../dom.js";
import { linkTo, MAX_LETTERS, MOODS } from "./link.js";

const SAMPLE = "Hello!";

export class Form {
  #message = html("input", {
    type: "text",
    maxlength: MAX_LETTERS,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "go",
    placeholder: "A name, or a few words",
    "aria-label": "Message",
  });
  #wells = ["First colour", "Second colour"].map((label) =>
    html("input", { type: "color", "aria-label": label }),
  );
  #moods = new Map(
    Object.keys(MOODS).map((name) => [name, textButton(capitalized(name), () => this.#pick(name))]),
  );
  #mood = "";
  /** Those whose colour the maker has picked, which a mood leaves alone. @type {Set<HTMLInputElement>} */
  #picked = new Set();
  #link = html("input", { type: "text", readonly: true, "aria-label": "Link", hidden: true });
  #said = html("p", { class: "hint", role: "status" });
  #onChange = () => {};
  element;

  /** @param {{change: () => void, watch: () => unknown, film: () => unknown}} actions */
  constructor({ change, watch, film }) {
    this.#pick(Object.keys(MOODS)[0]);
    this.#onChange = () => {
      this.#link.hidden = true;
      this.say("");
      change();
    };
    /** @param {() => unknown} action */
    const withWords = (action) => () => {
      if (this.#text) return action();
      this.say("Type a message first.");
      this.focus();
    };
    const copy = textButton("Copy link", withWords(this.#copy.bind(this)));
    copy.classList.add("main");
    for (const field of [this.#message, ...this.#wells]) {
      field.addEventListener("input", this.#onChange);
    }
    for (const well of this.#wells) well.addEventListener("input", () => this.#picked.add(well));
    this.#message.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) withWords(watch)();
    });
    this.#link.addEventListener("focus", () => this.#link.select());
    const buttons = [
      textButton("Watch", withWords(watch)),
      textButton("Save as video", withWords(film)),
      copy,
    ];
    this.element = html(
      "section",
      { class: "greeting-card", "aria-label": "Your greeting" },
      html("h2", {}, "Send fireworks"),
      html(
        "div",
        { class: "row" },
        this.#message,
        html("span", { class: "wells" }, ...this.#wells),
      ),
      html("div", { class: "chips", role: "group", "aria-label": "Mood" }, ...this.#moods.values()),
      html("div", { class: "chips actions" }, ...buttons),
      this.#link,
      this.#said,
    );
  }

  /** @returns {import("./link.js").Greeting} */
  get greeting() {
    const colors = this.#wells.map(({ value }) => value);
    return { text: this.#text || SAMPLE, mood: this.#mood, colors };
  }

  /** Nothing, if nothing in it can be seen. */
  get #text() {
    const { value } = this.#message;
    return /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(value) ? value.trim() : "";
  }

  focus() {
    this.#message.focus();
  }

  /** @param {string} text */
  say(text) {
    this.#said.textContent = text;
  }

  /** @param {string} mood */
  #pick(mood) {
    this.#mood = mood;
    for (const [name, button] of this.#moods) setPressed(button, name === mood);
    for (const [nth, well] of this.#wells.entries()) {
      if (!this.#picked.has(well)) well.value = MOODS[mood][nth];
    }
    this.#onChange();
  }

  async #copy() {
    this.#link.value = linkTo(this.greeting);
    try {
      await copyText(this.#link.value);
      this.say("The link is on the clipboard. Paste it into a message.");
    } catch {
      this.#link.hidden = false;
      this.say("Select the link and copy it: the clipboard is not allowed.");
    }
  }
}
