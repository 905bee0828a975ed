// The lesson's text: the title, the caption, the code with its live numbers, and the dots.

import { html } from "../dom.js";

/** @import { Playground } from "../playground.js" */
/** @typedef {{name: string, title: string}} Chapter */

const QUANTITIES = /\b(force|velocity|position|gravity|wind|drag)\b/i;
const KEYWORDS = /\b(def|if|elif|else|for|in|is)\b/;

/** A quantity has its arrow's colour wherever it is named. @param {string} text */
function tinted(text) {
  return text
    .split(QUANTITIES)
    .map((part, n) => (n % 2 ? html("span", { class: `tone ${part.toLowerCase()}` }, part) : part));
}

/** @param {string} line */
function highlighted(line) {
  return line
    .split(KEYWORDS)
    .flatMap((part, n) => (n % 2 ? html("span", { class: "keyword" }, part) : tinted(part)));
}

/** @param {Playground} film @param {() => void} listener @param {string[]} names */
export function watchAll(film, names, listener) {
  film.on("frame", ({ values }) => names.some((name) => name in values) && listener());
}

/** @param {Playground} film */
export function chapterTitle(film) {
  const title = html("h2", {}, "How it works");
  film.watch("chapter", (name) => {
    /** @type {Chapter[]} */
    const chapters = film.values.chapters;
    const number = chapters.findIndex((chapter) => chapter.name === name);
    const count = html("span", {}, `${number + 1} of ${chapters.length}`);
    title.replaceChildren(count, " ", chapters[number].title);
  });
  return title;
}

/** @param {Playground} film */
export function caption(film) {
  const element = html("div", { class: "caption", "aria-live": "polite", "aria-atomic": "true" });
  watchAll(film, ["caption"], () =>
    element.replaceChildren(html("p", {}, ...tinted(film.values.caption))),
  );
  return element;
}

/** @param {Playground} film */
export function codeCard(film) {
  const list = html("ol");
  const facts = html("dl");
  watchAll(film, ["code", "lit", "notes"], () => {
    /** @type {{code: string[], lit: number[], notes: string[]}} */
    const { code, lit, notes } = /** @type {any} */ (film.values);
    while (list.children.length > code.length) list.lastElementChild?.remove();
    code.forEach((line, n) => {
      const row = list.children[n] ?? list.appendChild(html("li", {}, html("code"), html("samp")));
      const [source, note] = row.children;
      if (source.textContent !== line) source.replaceChildren(...highlighted(line));
      note.textContent = notes[n];
      note.className = `tone ${line.match(QUANTITIES)?.[0] ?? notes[n].match(/^(True|False)$/)?.[0] ?? ""}`;
      row.ariaCurrent = lit.includes(n) ? "step" : null;
    });
  });
  watchAll(film, ["facts"], () => {
    /** @param {[string, string]} fact */
    const entry = ([name, value]) =>
      html("div", {}, html("dt", {}, ...tinted(name)), html("dd", {}, value));
    facts.replaceChildren(...film.values.facts.map(entry));
  });
  return html("section", { class: "card", "aria-label": "The code" }, list, facts);
}

/** @param {Playground} film @param {(name: string) => void} go */
export function chapterDots(film, go) {
  const dots = html("div", { class: "dots" });
  watchAll(film, ["chapters"], () => {
    /** @param {Chapter} chapter */
    const dot = ({ name, title }) =>
      html("button", { type: "button", name, title, "aria-label": title, onclick: () => go(name) });
    if (!dots.children.length) dots.append(...film.values.chapters.map(dot));
  });
  watchAll(film, ["chapter", "progress"], () => {
    dots.style.setProperty("--progress", `${100 * film.values.progress}%`);
    for (const dot of dots.querySelectorAll("button")) {
      dot.ariaCurrent = dot.name === film.values.chapter ? "step" : null;
    }
  });
  return dots;
}
