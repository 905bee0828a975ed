// The panel that shows the chosen tool's settings, and its relatives.

import { capitalized, html, iconButton, setPressed, textButton } from "../dom.js";
import { buttonRow, controlsNamed } from "./controls.js";
import { effectEditor } from "./effect-editor.js";

/** @import { Playground } from "../playground.js" */

const SKY_HINT = "The sky launches its own rockets. Drag to orbit. Scroll or pinch to zoom.";
const HAS_FINGERS = matchMedia("(pointer: coarse)");

/** @param {string} hint */
const forPointer = (hint) =>
  HAS_FINGERS.matches ? hint.replaceAll("Click", "Tap").replaceAll("click", "tap") : hint;

/** A finger cannot hover, so the panel shows the stamp too. @param {Playground} playground @param {AbortSignal} signal */
function clipPicture(playground, signal) {
  const picture = html("img", { class: "clip", alt: "What was copied", hidden: true });
  /** @param {string} address */
  const show = (address) => Object.assign(picture, { src: address, hidden: !address });
  playground.watch("stamp.picture", show, signal);
  return picture;
}

/** @param {Playground} playground @param {boolean} startsOpen */
export function toolPanel(playground, startsOpen) {
  const relatives = html("div", { class: "relatives" });
  const title = html("h2");
  const hint = html("p", { class: "hint" });
  const settings = html("div");
  const extra = html("div");
  const body = html("div", { class: "body" }, title, hint, settings, extra);
  const fold = iconButton("Tool settings", () => setOpen(body.hidden === true), "more");
  const header = html("div", { class: "header" }, relatives, fold);
  const actions = buttonRow();
  const tip = html("p", { class: "hint tip" }); // the hint of a folded panel, until the tool is used
  const element = html(
    "section",
    { class: "panel tool", "aria-label": "Tool", hidden: true },
    header,
    body,
    actions,
    tip,
  );
  let bindings = new AbortController();
  let shownFamily = "";
  let shownTool = "";
  /** @type {HTMLElement | undefined} */
  let editor;

  /** @param {boolean} open */
  function setOpen(open) {
    body.hidden = !open;
    element.classList.toggle("folded", !open);
    tip.replaceChildren();
    fold.setAttribute("aria-expanded", String(open));
  }

  /** A tool that is in hand already shows its settings. @param {string} name */
  function choose(name) {
    if (name === playground.values.tool) setOpen(true);
    else playground.set("tool", name);
  }

  function showWords() {
    const { tool, values, description } = playground;
    if (!tool || !description) return;
    const { materials, byproducts } = description;
    const material = [...materials, ...byproducts].find(({ name }) => name === values.material);
    const paints = tool.family === "Paint" && tool.name !== "eyedropper" && material;
    title.textContent = paints ? material.label : capitalized(tool.name);
    hint.textContent =
      paints && tool.name === "brush" ? material.description : forPointer(tool.hint);
    if (values.space) hint.textContent = SKY_HINT;
  }

  function showTool() {
    const { tool, description } = playground;
    if (!tool || !description || tool.name === shownTool) return;
    element.hidden = false;
    element.dataset.family = tool.family;
    tip.textContent = body.hidden && tool.family !== "Paint" ? forPointer(tool.hint) : "";
    if (tool.family !== shownFamily) {
      const family = description.tools.filter((other) => other.family === tool.family);
      relatives.replaceChildren(
        ...family.map(({ name }) => iconButton(capitalized(name), () => choose(name))),
      );
      editor ??= effectEditor(playground, description);
      extra.replaceChildren(...(tool.family === "Particles" ? [editor] : []));
    }
    for (const button of relatives.children) {
      setPressed(button, button.ariaLabel === capitalized(tool.name));
    }
    [shownFamily, shownTool] = [tool.family, tool.name];
    bindings.abort();
    bindings = new AbortController();
    const copied = tool.name === "stamp" ? [clipPicture(playground, bindings.signal)] : [];
    const hadFocus = [settings, actions].some((part) => part.contains(document.activeElement));
    settings.replaceChildren(
      ...controlsNamed(playground, tool.controls, bindings.signal),
      ...copied,
    );
    actions.replaceChildren(
      ...tool.actions.map((name) => textButton(name, () => playground.command("act", name))),
    );
    if (hadFocus)
      /** @type {HTMLElement} */ (relatives.querySelector("[aria-pressed=true]")).focus();
  }

  playground.on("description", () => {
    shownTool = "";
    showTool();
  });
  playground.on("command", ([name]) => name === "release" && tip.replaceChildren());
  playground.watch("tool", showTool);
  for (const name of ["tool", "material", "space"]) playground.watch(name, showWords);
  setOpen(startsOpen);
  return element;
}
