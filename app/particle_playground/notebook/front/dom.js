// Builds elements. Strings among the children become text, so a user's words are never markup.

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8.5 6v12M15.5 6v12",
  step: "M6 6v12l9-6zM18.5 6v12",
  eraser: "M9 19l-5-5 9-9 7 7-7 7zM8.5 9.5l7 7M13 19h7",
  pointer: "M6 4v14l4-3.5 3 6 2.5-1.2-3-5.8H18z",
  more: "M7 10l5 5 5-5",
  close: "M7 7l10 10M17 7L7 17",
};

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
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
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "pp-icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const button = html(
    "button",
    { class: "pp-square", title: label, "aria-label": label },
    icon(name),
  );
  button.onclick = onclick;
  return button;
}

/** @param {Attributes} attributes */
export function rangeInput(attributes) {
  // JupyterLab would take the arrow keys for itself.
  return html("input", { type: "range", "data-lm-suppress-shortcuts": "true", ...attributes });
}

/**
 * Whether a value differs from the one that it was last given, so that the DOM can be left alone.
 * @returns {(value: unknown) => boolean}
 */
export function changeDetector() {
  let last = "";
  return (value) => {
    const before = last;
    last = JSON.stringify(value);
    return last !== before;
  };
}
