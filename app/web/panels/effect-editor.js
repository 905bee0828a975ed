// Presets, a control for each field of an effect, and the update rule that they feed.

import { capitalized, html, setPressed, textButton } from "../dom.js";
import { bytesOf, chooseFile, download } from "../keep/files.js";
import { bound, buttonRow } from "./controls.js";

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../types.js").Description} description
 */
export function effectEditor(playground, { presets, effectFields }) {
  const presetButtons = presets.map((name) => {
    const button = textButton(capitalized(name), () => playground.command("set", "preset", name));
    playground.watch("preset", (playing) => setPressed(button, playing === name));
    return button;
  });

  const rule = html("pre", { class: "rule", role: "group", "aria-label": "Update rule" });
  playground.watch("effect.rule", (text) => rule.replaceChildren(text));

  const sections = [...Map.groupBy(effectFields, ({ section }) => section ?? "")].map(
    ([title, fields]) => {
      const controls = fields.map((field) => bound(playground, field));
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
      await navigator.clipboard.writeText(await playground.ask("effect_python"));
      playground.emit("notice", "The effect's Python is on the clipboard.");
    }),
  );
  return html("div", {}, buttonRow(...presetButtons), rule, ...sections, files);
}
