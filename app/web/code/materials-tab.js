// Write a material, and paint with it.

import { capitalized, html } from "../dom.js";
import { isReload } from "../storage/opening.js";
import { Bench } from "./bench.js";
import { introduce, takeUp } from "./own-materials.js";

const MATERIAL_NAME = /^\s*@material.*?^\s*def (\w+)/gms;

/**
 * @typedef {object} Primer
 * @property {import("./bench.js").Choice[]} examples
 * @property {import("./bench.js").Choice[]} creatures
 * @property {Record<string, Record<string, string>>} reference snippets and their meanings, by heading
 * @property {string[]} directions
 */

/** @param {Primer["reference"]} reference */
function referenceSheet(reference) {
  return Object.entries(reference).flatMap(([heading, snippets]) => [
    html("h3", {}, heading),
    html(
      "dl",
      {},
      ...Object.entries(snippets).flatMap(([snippet, meaning]) => [
        html("dt", {}, html("code", {}, snippet)),
        html("dd", {}, meaning),
      ]),
    ),
  ]);
}

/** @param {Primer} primer @param {import("../types.js").Material[]} materials */
function vocabulary({ reference, directions }, materials) {
  const members = Object.values(reference)
    .flatMap((snippets) => Object.keys(snippets))
    .map((snippet) => snippet.match(/^(cell\.\w+)(\(.*?\))?/))
    .flatMap((found) => (found ? [{ label: found[1], detail: found[2] }] : []));
  const names = [...directions, ...materials.map(({ name }) => name.toUpperCase())];
  return [...members, ...names.map((label) => ({ label }))];
}

/** @param {import("../playground.js").Playground} playground */
export function materialsTab(playground) {
  const sheet = html("div", {
    class: "reference",
    role: "group",
    "aria-label": "Reference",
    tabindex: 0,
  });
  /** @type {Primer} */
  let primer;
  let isDefining = false;
  /** The source that a link has brought, until the editor is there to show it. @type {string | undefined} */
  let linked;
  const bench = new Bench({
    label: "Material source",
    titleOf: (text) => [...text.matchAll(MATERIAL_NAME)].map(([, name]) => name).join(", "),
    run: define,
    words: () => vocabulary(primer, playground.description?.materials ?? []),
  });

  /** @param {string} text */
  async function define(text) {
    isDefining = true;
    const { names, mistake } = await playground.change("define", [text]).finally(() => {
      isDefining = false;
    });
    if (mistake) bench.say(`Line ${mistake.line}: ${mistake.message}`, true);
    bench.editor?.mark(mistake);
    if (mistake) return false;
    const name = names.includes(playground.values.material) ? playground.values.material : names[0];
    takeUp(playground, name);
    bench.say(`${capitalized(name)} is in the palette. Paint with it!`);
    return true;
  }

  async function start() {
    await playground.started();
    primer = await playground.ask("primer");
    sheet.append(...referenceSheet(primer.reference));
    bench.offer({ "In this scene": [], Examples: primer.examples, Creatures: primer.creatures });
    await bench.start(playground.values.sources.at(-1));
    if (linked) bench.show({ text: linked });
    /** @type {string[]} */
    let present = playground.values.sources;
    const seen = new Set(present);
    playground.watch("sources", (/** @type {string[]} */ sources) => {
      bench.offer({ "In this scene": sources.map((text) => bench.titled(text)) });
      const arrived = sources.findLast((text) => !present.includes(text));
      present = sources;
      if (arrived === undefined) return;
      // One that has been here before comes from Undo or Redo, which leave typing alone.
      if (!isDefining && !(seen.has(arrived) && bench.hasUnrunEdits)) bench.show({ text: arrived });
      for (const text of sources) seen.add(text);
    });
  }

  /** @param {string} name */
  async function showSource(name) {
    bench.show({ text: await playground.ask("source_of", [name]) });
  }

  let lastLink = isReload() ? location.hash : "";
  playground.watch("sources", async (/** @type {string[]} */ sources) => {
    const { hash } = location;
    if (isDefining || !sources.length || !hash.startsWith("#scene=") || hash === lastLink) return;
    [lastLink, linked] = [hash, sources.at(-1)];
    await playground.ready;
    introduce(playground);
  });

  const reference = html("details", {}, html("summary", {}, "What a cell can do"), sheet);
  return { content: [...bench.content, reference], start, showSource };
}
