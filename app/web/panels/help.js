// The list of keyboard shortcuts.

import { html, iconButton } from "../dom.js";

/** @param {import("../stage/keys.js").Shortcut[]} shortcuts */
export function helpDialog(shortcuts) {
  const rows = shortcuts.flatMap(({ keys, does }) => [
    html("dt", {}, html("kbd", {}, keys[0])),
    html("dd", {}, does),
  ]);
  const title = "Keyboard shortcuts";
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "panel help", "aria-label": title },
    html(
      "div",
      { class: "header" },
      html("h2", {}, title),
      iconButton("Close", () => dialog.close()),
    ),
    html("div", { class: "body", tabindex: 0 }, html("dl", {}, ...rows)),
  );
  return dialog;
}
