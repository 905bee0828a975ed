// Sliders, switches and pickers, built from Python's descriptions and bound to its values.

import { capitalized, html, iconButton } from "../dom.js";

import { pictured } from "./pictured.js";

/** @import { Control } from "../types.js" */
/** @import { Playground } from "../playground.js" */
/** @typedef {{element: HTMLElement, show: (value: any) => void}} Widget */
/** @typedef {(control: Control, set: (value: unknown) => void, playground: Playground) => Widget} Builder */

/**
 * @param {Pick<Control, "label" | "low" | "high" | "step" | "unit">} control
 * @param {(value: number) => void} set
 * @returns {Widget}
 */
export function slider({ label, low, high, step, unit }, set) {
  const decimals = Math.max(2, Math.ceil(-Math.log10(step)));
  const input = html("input", { type: "range", min: low, max: high, step, "aria-label": label });
  input.addEventListener("input", () => set(input.valueAsNumber));
  const shown = html("span", { class: "value", "aria-hidden": "true" });
  return {
    element: html("label", { class: "slider" }, html("span", {}, label), shown, input),
    show(value) {
      input.value = value;
      input.style.setProperty("--filled", `${(100 * (input.valueAsNumber - low)) / (high - low)}%`);
      const rounded = Number(value.toFixed(decimals));
      shown.textContent = `${rounded} ${rounded === 1 ? unit.replace(/^cells/, "cell") : unit}`;
    },
  };
}

/** @type {Builder} */
function toggle({ label }, set) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => set(input.checked));
  return {
    element: html("label", { class: "row" }, html("span", {}, label), input),
    show(value) {
      input.checked = value;
    },
  };
}

/** @type {Builder} */
function options({ label, options }, set) {
  const items = options.map((value) => html("option", { value }, capitalized(value)));
  const select = html("select", { "aria-label": label }, ...items);
  select.addEventListener("change", () => set(select.value));
  return {
    element: html("label", { class: "row" }, html("span", {}, label), select),
    show(value) {
      select.value = value;
    },
  };
}

/** @type {Builder} */
function colors({ label, least, most }, set) {
  const wells = html("span", { class: "wells" });
  const chosen = () => [...wells.querySelectorAll("input")].map(({ value }) => value);
  const fewer = iconButton(`${label}: one fewer`, () => set(chosen().slice(0, -1)), "less");
  const more = iconButton(`${label}: one more`, () => set([...chosen(), "#5ab4ff"]), "add");
  wells.addEventListener("input", () => set(chosen()));
  return {
    element: html("div", { class: "row colors" }, html("span", {}, label), wells, fewer, more),
    /** The wells are kept, because one of them may have its picker open. @param {string[]} value */
    show(value) {
      while (wells.children.length > value.length) wells.lastChild?.remove();
      for (let n = wells.children.length; n < value.length; n++) {
        wells.append(
          html("input", { type: "color", "aria-label": n ? `${label} ${n + 1}` : label }),
        );
      }
      wells.querySelectorAll("input").forEach((input, n) => {
        input.value = value[n];
      });
      fewer.disabled = value.length <= least;
      more.disabled = value.length >= most;
    },
  };
}

/** Some options, and a colour of any kind. @type {Builder} */
function background(control, set, playground) {
  const well = html("input", {
    type: "color",
    value: "#f4efe6",
    "aria-label": "Background colour",
  });
  well.addEventListener("input", () => set(well.value));
  const choices = { ...control, options: [...control.options, "a colour"] };
  const picker = options(
    choices,
    (value) => set(value === "a colour" ? well.value : value),
    playground,
  );
  const wells = html("span", { class: "wells" }, well);
  picker.element.classList.add("colors");
  picker.element.append(wells);
  return {
    element: picker.element,
    /** @param {string} value */
    show(value) {
      wells.hidden = !value.startsWith("#");
      if (!wells.hidden) well.value = value;
      picker.show(wells.hidden ? value : "a colour");
    },
  };
}

/** @type {Builder} */
function text({ label, most }, set) {
  const input = html("input", { type: "text", maxlength: most, dir: "auto", autocomplete: "off" });
  input.addEventListener("input", () => set(input.value));
  return {
    element: html("label", { class: "row" }, html("span", {}, label), input),
    show(value) {
      if (input.value !== value) input.value = value;
    },
  };
}

const BUILDERS = {
  slider,
  count: slider,
  switch: toggle,
  options,
  colors,
  background,
  text,
  pictured,
};

/** @param {Playground} playground @param {Control} control @param {AbortSignal} [signal] unbinds it */
export function bound(playground, control, signal) {
  const set = (/** @type {unknown} */ value) => playground.set(control.name, value);
  const { element, show } = BUILDERS[control.control](control, set, playground);
  playground.watch(control.name, show, signal);
  /** @param {string[]} names */
  const disable = (names) => {
    element.inert = names.includes(control.name);
    element.ariaDisabled = element.inert ? "true" : null;
  };
  playground.watch("disabled", disable, signal);
  return element;
}

/** @param {Playground} playground @param {string[]} names @param {AbortSignal} [signal] */
export function controlsNamed(playground, names, signal) {
  const known = playground.description?.controls ?? [];
  const controls = names.flatMap((wanted) => known.filter(({ name }) => name === wanted));
  return controls.map((control) => bound(playground, control, signal));
}

/** @param {string} title @param {Node[]} children */
export function section(title, ...children) {
  return html("div", { class: "section" }, html("h3", {}, title), ...children);
}

/** @param {Node[]} buttons */
export function buttonRow(...buttons) {
  return html("div", { class: "chips" }, ...buttons);
}
