// Reads an embed's attributes. Each reader throws an error that names a bad one.

import { ownMaterials } from "../code/own-materials.js";

/** @import { Description } from "../types.js" */

export const SCENE_ATTRIBUTES = ["scene", "size", "editable", "overlay"];
export const LOOK_ATTRIBUTES = ["tools", "controls", "width", "height", "autoplay", "background"];

const USUAL_TOOLS = "sand water wood fire eraser fireworks";
const USUAL_CONTROLS = "pause reset";
const BUTTONS = ["pause", "step", "undo", "reset", "clear", "sound", "readout"];
/** Attribute words for Python's controls, besides the forces. */
const SETTINGS = new Map([
  ["size", "size"],
  ["speed", "speed"],
  ["shell", "shell"],
  ["thermal", "view.thermal"],
  ["air", "view.air"],
]);

/** @param {string} name @param {string} rule @param {string} value */
function refusal(name, rule, value) {
  return new Error(`The ${name} attribute must be ${rule}, not "${value.slice(0, 60)}".`);
}

/** @param {Element} element @param {string} name */
function read(element, name) {
  return element.getAttribute(name)?.trim();
}

/** @param {Element} element @param {string} name @param {boolean} usual */
export function switchOf(element, name, usual) {
  const value = read(element, name)?.toLowerCase();
  if (value === undefined) return usual;
  if (!["", name, "true", "false"].includes(value)) throw refusal(name, "true or false", value);
  return value !== "false";
}

/** A CSS length, or "" if there is none. @param {Element} element @param {"width" | "height"} name */
export function lengthOf(element, name) {
  const value = read(element, name);
  if (value === undefined) return "";
  const length = /^[\d.]+$/.test(value) ? `${value}px` : value;
  if (!CSS.supports(name, length)) throw refusal(name, "pixels or a CSS length", value);
  return length;
}

/** @param {Element} element */
export function backgroundOf(element) {
  const value = read(element, "background")?.toLowerCase();
  if (value === undefined || /^(night|day|transparent|#([\da-f]{3}){1,2})$/.test(value))
    return value;
  throw refusal("background", "night, day, transparent or a colour such as #f4efe6", value);
}

/** In cells. @param {Element} element */
export function sizeOf(element) {
  const value = read(element, "size");
  if (value === undefined) return undefined;
  const sides = value.match(/^(\d{1,9})\s*[x×]\s*(\d{1,9})$/i);
  if (!sides) throw refusal("size", "a width and a height in cells, such as 320x180", value);
  return [Number(sides[1]), Number(sides[2])];
}

/** @param {Element} element @returns {{name?: string, link?: string, file?: URL}} */
export function sceneOf(element) {
  const value = read(element, "scene");
  if (value === undefined) return {};
  if (/^[\w -]*$/.test(value)) return { name: value };
  const link = value.match(/#scene=(.*)/s)?.[1];
  if (link !== undefined) return { link };
  const file = URL.canParse(value, element.baseURI) && new URL(value, element.baseURI);
  if (!file) throw refusal("scene", "a scene's name, a file's URL or a shared link", value);
  const name = file.searchParams.get("scene");
  return name ? { name } : { file };
}

/** The author's Python, moved to the left margin. @param {Element} element */
export function scriptOf(element) {
  const text = element.querySelector(":scope > script")?.textContent ?? "";
  const lines = text.replace(/^\s*\n|\s+$/g, "").split("\n");
  const margins = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  return lines.map((line) => line.slice(Math.min(...margins))).join("\n");
}

/**
 * @template Meaning
 * @param {Element} element
 * @param {string} name
 * @param {string} usual
 * @param {Map<string, Meaning>} known
 */
function listed(element, name, usual, known) {
  const words = (read(element, name) ?? usual).toLowerCase().match(/[^\s,]+/g) ?? [];
  return [...new Set(words)].flatMap((word) => {
    const meaning = known.get(word);
    if (meaning) return [meaning];
    if (word === "none") return [];
    throw refusal(name, `none, or some of ${[...known.keys()].join(", ")}`, word);
  });
}

/** @typedef {{label: string, tool: string, material?: import("../types.js").Material}} Offer */

/** Materials, tools, and families, which stand for their first tool. @param {Element} element @param {Description} description */
export function toolsOf(element, description) {
  const { materials, tools } = description;
  /** @type {Map<string, Offer>} */
  const known = new Map();
  for (const material of materials) {
    const { label } = material;
    known.set(label.toLowerCase().replaceAll(" ", "_"), { label, tool: "brush", material });
  }
  for (const { name, family } of tools) {
    for (const word of [family.toLowerCase(), name]) {
      if (!known.has(word)) known.set(word, { label: word, tool: name });
    }
  }
  const own = ownMaterials(description).map(({ name }) => name);
  return listed(element, "tools", [...own, USUAL_TOOLS].join(" "), known);
}

/** Buttons by their words, and settings by their names. @param {Element} element @param {Description} description */
export function controlsOf(element, { forces }) {
  const known = new Map(SETTINGS);
  for (const word of [...BUTTONS, ...forces]) known.set(word, word);
  return listed(element, "controls", USUAL_CONTROLS, known);
}
