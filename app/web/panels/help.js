// The list of keyboard shortcuts.

import { html } from "../dom.js";
import { dialog } from "./dialog.js";

/** @param {import("../stage/keys.js").Shortcut[]} shortcuts */
export function helpDialog(shortcuts) {
  const rows = shortcuts.flatMap(({ keys, does }) => [
    html("dt", {}, html("kbd", {}, keys[0])),
    html("dd", {}, does),
  ]);
  const list = html("div", { tabindex: 0 }, html("dl", {}, ...rows));
  return dialog("Keyboard shortcuts", list);
}
