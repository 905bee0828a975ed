// Small helpers for making elements. Strings always become text, never markup.

import { ICONS } from "./icons.js";

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes a function is a listener, such as `onclick`
 * @param {(Node | string)[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Node[]} children */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  const path = svg("path", { d: ICONS[name.toLowerCase()] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export function iconButton(label, onclick, iconName = label) {
  const attributes = { type: "button", class: "round", "aria-label": label, title: label, onclick };
  return html("button", attributes, icon(iconName));
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export function textButton(label, onclick) {
  return html("button", { type: "button", class: "chip", onclick }, label);
}

/** @param {Element} button @param {boolean} pressed */
export function setPressed(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Python's messages have no capital and no full stop. @param {string} message */
export function sentence(message) {
  return capitalized(message.replace(/([^.!?])$/, "$1."));
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
