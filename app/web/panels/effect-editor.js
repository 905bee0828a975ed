// Presets, a control for each field of an effect, and the update rule that they feed.

import { copyText } from "../clipboard.js";
import { ownMaterials } from "../code/own-materials.js";
import { capitalized, html, setPressed, textButton } from "../dom.js";
import { bytesOf, chooseFile, download } from "../storage/files.js";
import { bound, buttonRow } from "./controls.js";

/** @import { Playground } from "../playground.js" */

/**
 * @typedef {object} Presets
 * @property {string[]} names
 * @property {string[]} edited
 * @property {string} shown the one that the sliders change, if any
 * @property {boolean} isReset its edits have been set aside
 * @property {boolean} isPinned the sliders change a pinned emitter
 */

/** A button for each preset, and a line that says what the sliders change. @param {Playground} playground */
function presetPicker(playground) {
  const row = buttonRow();
  row.classList.add("presets");
  const subject = html("p", { class: "hint" });
  const reset = textButton("Reset", () => playground.command("act", "Reset effect"));
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();

  /** @param {string} name */
  const add = (name) => {
    const button = textButton(capitalized(name), () => playground.command("set", "preset", name));
    playground.watch("preset", (playing) => setPressed(button, playing === name));
    buttons.set(name, row.appendChild(button));
  };
  playground.watch("presets", (/** @type {Presets} */ presets) => {
    const { names, edited, shown, isReset, isPinned } = presets;
    for (const name of names) if (!buttons.has(name)) add(name);
    for (const [name, button] of buttons) {
      button.hidden = !names.includes(name); // Python may have been restarted
      button.classList.toggle("edited", edited.includes(name));
    }
    const subjects = [capitalized(shown), isPinned && "the chosen emitter"].filter(Boolean);
    subject.textContent = `Editing ${subjects.join(" and ") || "a copy of an emitter"}`;
    reset.textContent = isReset ? "Undo reset" : "Reset";
    reset.disabled = !isReset && !edited.includes(shown);
  });
  return [row, html("div", { class: "subject" }, subject, reset)];
}

/** It follows the world's own materials. @param {Playground} playground @param {import("../types.js").Control} field */
function landingPicker(playground, field) {
  const holder = html("div");
  let binding = new AbortController();
  const build = () => {
    const own = playground.description ? ownMaterials(playground.description) : [];
    const names = [...field.options, ...own.map(({ name }) => name), playground.values[field.name]];
    binding.abort();
    binding = new AbortController();
    const options = [...new Set(names)];
    holder.replaceChildren(bound(playground, { ...field, options }, binding.signal));
  };
  playground.on("description", build);
  playground.watch(field.name, (name) => holder.querySelector(`[value="${name}"]`) ?? build());
  return holder;
}

/** @param {Playground} playground @param {import("../types.js").Description} description */
export function effectEditor(playground, { effectFields }) {
  const rule = html("pre", { class: "rule", role: "group", "aria-label": "Update rule" });
  playground.watch("effect.rule", (text) => rule.replaceChildren(text));

  const sections = [...Map.groupBy(effectFields, ({ section }) => section ?? "")].map(
    ([title, fields]) => {
      const controls = fields.map((field) =>
        (field.name.endsWith(".lands_as") ? landingPicker : bound)(playground, field),
      );
      const details = html(
        "details",
        { open: title === "Motion" },
        html("summary", {}, title),
        ...controls,
      );
      if (title === "Child") {
        playground.watch("effect.has_child", (has) => details.toggleAttribute("hidden", !has));
      }
      return details;
    },
  );

  /** @param {string} label @param {() => Promise<unknown>} job */
  const action = (label, job) => textButton(label, () => playground.attempt(job));
  const files = buttonRow(
    action("Export", async () => {
      download("effect.json", new Blob([await playground.ask("effect_json")]));
    }),
    action("Import", async () => {
      await playground.change("import_effect", [], await bytesOf(await chooseFile(".json")));
    }),
    action("Copy as Python", async () => {
      await copyText(playground.ask("effect_python"));
      playground.emit("notice", "The effect's Python is on the clipboard.");
    }),
  );
  return html("div", {}, ...presetPicker(playground), rule, ...sections, files);
}
