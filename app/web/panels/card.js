// A button that shows a scene, in the gallery or among those saved.

import { html } from "../dom.js";

/** Whether it is the second click of a double click. @param {MouseEvent} event */
export const isRepeat = (event) => event.detail > 1;

/**
 * @param {string} title
 * @param {string} picture its address
 * @param {string} note
 * @param {() => unknown} open
 */
export function card(title, picture, note, open) {
  const onclick = (/** @type {MouseEvent} */ event) => isRepeat(event) || open();
  const image = html("img", { src: picture, alt: "", loading: "lazy" });
  return html(
    "button",
    { type: "button", class: "card", title: note, onclick },
    image,
    html("span", {}, title),
  );
}
