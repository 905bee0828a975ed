// The tray's page for searching.

import { capitalized, html, icon, textButton } from "../dom.js";
import { matches } from "./matching.js";
import { BYPRODUCT, plainWords } from "./material-card.js";
import { swatch } from "./swatch.js";

/** @import { Card, Material, Tool } from "../types.js" */
/** @typedef {import("./matching.js").Entry & {material?: Material, tool?: Tool}} Entry */

const SUGGESTIONS = ["explodes", "melts", "floats", "cold", "electric", BYPRODUCT.toLowerCase()];

/** @param {Material} material @param {Card["facts"]} facts @returns {Entry} */
function materialEntry(material, facts = []) {
  const { label, group, phase, description } = material;
  const sentences = [description, ...facts.map(([, sentence]) => plainWords(sentence))];
  const isCold = facts.some(([topic, text]) => topic === "Cold" && text.startsWith("Starts"));
  const kind = [group || BYPRODUCT, phase, isCold ? "cold" : ""].join(" ");
  return { label, kind, sentences, material };
}

/** @param {Tool} tool @returns {Entry} */
function toolEntry(tool) {
  const label = capitalized(tool.name);
  return { label, kind: `${tool.family} tool`, sentences: [tool.hint], tool };
}

/**
 * @param {import("./hand.js").Hand} hand
 * @param {import("./tray.js").Tray} tray
 * @returns {import("./tray.js").Page}
 */
export function searchPage(hand, tray) {
  const field = html("input", {
    type: "text",
    role: "searchbox",
    "aria-label": "Search materials and tools",
    placeholder: "A name, or what it does",
    enterkeyhint: "go",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: list,
  });
  const summary = html("p", { class: "hint", "aria-live": "polite" });
  const suggestions = html("div", { class: "chips" }, ...SUGGESTIONS.map(suggestion));
  const results = html("div", { class: "choices results" });
  /** @type {Entry | undefined} */
  let best;

  /** @param {string} word */
  function suggestion(word) {
    return textButton(word, () => {
      field.value = word;
      list();
      results.querySelector("button")?.focus();
    });
  }

  /** @param {Entry} entry */
  function take({ material, tool }) {
    tray.close();
    if (material) hand.takeMaterial(material.name);
    if (tool) hand.takeTool(tool);
  }

  /** @param {{entry: Entry, why: string}} match */
  function row({ entry, why }) {
    const { label, material } = entry;
    const button = html(
      "button",
      { type: "button", "aria-label": material ? label : `${label} tool`, "aria-description": why },
      material ? swatch(material) : icon(label),
      html("b", {}, label, ...(material ? [] : [html("small", {}, "tool")])),
      html("span", {}, why),
    );
    if (material) return tray.offer(button, material);
    button.addEventListener("click", () => take(entry));
    return button;
  }

  function list() {
    const entries = [
      ...[...hand.materials].map(([name, each]) =>
        materialEntry(each, hand.cards.get(name)?.facts),
      ),
      ...hand.tools.map(toolEntry),
    ];
    const query = field.value.trim();
    const recent = hand.recents.used.flatMap((name) =>
      entries.filter(({ material }) => material?.name === name),
    );
    const found = query
      ? matches(entries, query)
      : recent.map((entry) => ({ entry, why: entry.sentences[0] }));
    best = query ? found[0]?.entry : undefined;
    summary.textContent = query ? `${found.length || "Nothing"} found` : "Recently used";
    summary.hidden = !query && !found.length;
    suggestions.hidden = Boolean(query && found.length);
    results.replaceChildren(...found.map(row));
    results.classList.toggle("ranked", Boolean(query));
    results.scrollTop = 0;
    tray.refresh(found[0]?.entry.material);
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") results.querySelector("button")?.focus();
    else if (event.key === "Enter" && best) take(best);
    else return;
    event.preventDefault();
  });
  // Typing goes on in the field, from wherever the arrows have led.
  results.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, target } = event;
    const isTyping = (/^\S$/.test(key) || key === "Backspace") && !ctrlKey && !metaKey;
    if (!isTyping && !(key === "ArrowUp" && target === results.firstChild)) return;
    event.stopPropagation();
    field.focus();
  });

  return {
    title: "Search",
    heading: field,
    content: [suggestions, summary, results],
    onCards() {
      if (field.value && !results.contains(document.activeElement)) list();
    },
    start() {
      list();
      field.focus({ preventScroll: true });
    },
  };
}
