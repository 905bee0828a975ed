// Small pictures of materials, and the button that puts a name under a picture.

import { html, icon, svg } from "../dom.js";
import { EMBLEMS } from "./emblems.js";

/** @import { Material } from "../types.js" */

/** @param {string} label @param {Node} picture @param {string} title @param {(event: MouseEvent) => void} onclick */
export function dockButton(label, picture, title, onclick) {
  const name = html("span", {}, label);
  name.style.setProperty("--letters", String(label.length));
  return html("button", { type: "button", class: "tile", title, onclick }, picture, name);
}

/** Its outline tells its phase, unless it has a sprite or an emblem. @param {Material} material */
export function swatch({ name, group, phase, texture, colors, sprite }) {
  if (!colors.length) return icon("eraser");
  if (sprite.join("").length > 1) {
    return html("i", { class: "swatch sprite" }, pixels(sprite, colors));
  }
  const emblem = group !== "Yours" && EMBLEMS.get(name.replace("built-in ", ""));
  const element = emblem
    ? html("i", { class: "swatch emblem" }, drawing(emblem))
    : html("i", { class: `swatch ${phase} ${texture}` });
  return tinted(element, colors);
}

/** A speck of a material's colour. @param {Material} material */
export function dot({ phase, colors }) {
  return tinted(html("i", { class: `dot ${phase}` }), colors);
}

/** A group's picture: a few of its members. @param {Material[]} members */
export function sampler(members) {
  return html("i", { class: "sampler" }, ...members.slice(0, 4).map(swatch));
}

/** @param {HTMLElement} element @param {string[]} colors */
function tinted(element, colors) {
  element.style.setProperty("--dark", colors[0]);
  element.style.setProperty("--light", colors.at(-1) ?? "");
  element.style.setProperty("--middle", colors[colors.length >> 1]);
  return element;
}

/** @param {string[]} rows @param {string[]} colors */
function pixels(rows, colors) {
  const squares = rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => {
      const fill = colors[mark === "@" ? 0 : Number(mark) - 1]; // @ is where the cell is
      return fill ? svg("rect", { x, y, width: 1, height: 1, fill }) : [];
    }),
  );
  const viewBox = `0 0 ${rows[0].length} ${rows.length}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...squares);
}

/** @param {import("./emblems.js").Emblem} emblem */
function drawing(emblem) {
  const paths = Object.entries(emblem).map(([part, d]) => svg("path", { class: part, d }));
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, ...paths);
}
