// A panel that stands in front of everything until it is closed.

import { html, iconButton } from "../dom.js";

/** @param {string} title @param {HTMLElement} body */
export function dialog(title, body) {
  const close = iconButton("Close", () => element.close());
  const header = html("div", { class: "header" }, html("h2", {}, title), close);
  const element = html("dialog", { class: "panel", "aria-label": title }, header, body);
  body.classList.add("body");
  // Keys pressed in here are not for the drawer that it was opened from, or for the world.
  element.addEventListener("keydown", (event) => event.stopPropagation());
  return element;
}
