// Names the scene on screen and keeps it, and says how safe that is in this browser.

import { html } from "../dom.js";
import { shelf } from "../storage/shelf.js";
import { isRepeat } from "./card.js";

const AT_RISK =
  "This browser may erase these when space is short, and Safari does after a week without a visit. Download what you would miss.";
const PERSISTENT = "This browser has agreed to keep these until you clear this site's data.";

/** @param {string} label */
export function nameField(label) {
  return html("input", { type: "text", "aria-label": label, maxlength: 60 });
}

/** What has been typed, with its spaces tidied. @param {HTMLInputElement} field */
export function nameIn(field) {
  const name = field.value.replace(/\s+/g, " ").trim();
  if (!name) throw new Error("Give the scene a name first.");
  return name;
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 */
export function keepForm(playground, autosave) {
  const field = nameField("Scene name");
  field.placeholder = "Name this scene";
  field.value = autosave.title;
  field.addEventListener("input", () => {
    autosave.title = field.value;
  });
  autosave.addEventListener("title", () => {
    field.value = autosave.title;
  });

  // Over plain HTTP there is no `navigator.storage`.
  const safety = html("p", { class: "hint" }, AT_RISK);
  /** @param {boolean} isPersistent */
  const showSafety = (isPersistent) => safety.replaceChildren(isPersistent ? PERSISTENT : AT_RISK);
  navigator.storage?.persisted().then(showSafety);

  async function keep() {
    const name = nameIn(field);
    navigator.storage?.persist().then(showSafety); // only now, since Firefox asks the visitor
    autosave.rename(name);
    const replaced = await shelf.keep({ ...(await autosave.capture()), name });
    if (!replaced) return;
    const undo = () => shelf.restore([replaced]);
    playground.emit("undoable", { text: `“${name}” has replaced the scene of that name`, undo });
  }

  const onclick = (/** @type {MouseEvent} */ event) => isRepeat(event) && event.preventDefault();
  const button = html("button", { class: "chip", onclick }, "Keep");
  const form = html("form", { class: "chips" }, field, button);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    playground.attempt(keep);
  });
  return [form, safety];
}
