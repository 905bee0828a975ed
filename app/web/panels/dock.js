// The dock: a button for each family of tools, and a swatch for each material.

import { html, icon, setPressed } from "../dom.js";

/** @import { Material, Tool } from "../types.js" */
/** @import { Playground } from "../playground.js" */

const PAINT = "Paint";

/** @param {string} label @param {Node} picture @param {string} title @param {() => void} onclick */
export function dockButton(label, picture, title, onclick) {
  return html("button", { type: "button", title, onclick }, picture, html("span", {}, label));
}

/** A swatch's outline tells its phase, and its name is under it. @param {Material} material */
export function swatch({ phase, colors }) {
  if (!colors.length) return icon("eraser");
  const element = html("i", { class: `swatch ${phase}` });
  element.style.setProperty("--dark", colors[0]);
  element.style.setProperty("--light", colors.at(-1) ?? "");
  element.style.setProperty("--middle", colors[colors.length >> 1]);
  return element;
}

/** @param {Playground} playground */
export function dock(playground) {
  const families = html("div", { class: "families", role: "group", "aria-label": "Tools" });
  const palette = html("div", { class: "palette", role: "group", "aria-label": "Materials" });
  /** The tool that each family was last left on. @type {Map<string, string>} */
  const lastUsed = new Map();
  /** @type {Map<HTMLElement, () => boolean>} */
  const chosen = new Map();

  const showChoice = () => {
    const { tool } = playground;
    if (tool && tool.name !== "eyedropper") lastUsed.set(tool.family, tool.name);
    for (const [button, isChosen] of chosen) setPressed(button, isChosen());
  };

  /** @param {string} family */
  const choose = (family) => {
    if (playground.values.space && family !== "Fireworks") playground.set("space", false);
    playground.set("tool", lastUsed.get(family));
  };

  /** @param {string} family @param {Tool[]} tools */
  const familyButton = (family, tools) => {
    if (!lastUsed.has(family)) lastUsed.set(family, tools[0].name);
    const title = tools.map(({ name }) => name).join(", ");
    const button = dockButton(family, icon(family), title, () => choose(family));
    chosen.set(button, () => playground.tool?.family === family);
    return button;
  };

  /** @param {Material} material */
  const materialButton = (material) => {
    const button = dockButton(material.label, swatch(material), material.description, () => {
      playground.set("material", material.name);
      choose(PAINT);
    });
    const { values } = playground;
    chosen.set(
      button,
      () => playground.tool?.family === PAINT && values.material === material.name,
    );
    return button;
  };

  playground.on("description", ({ tools, materials }) => {
    chosen.clear();
    const byFamily = [...Map.groupBy(tools, ({ family }) => family)];
    families.replaceChildren(...byFamily.map((entry) => familyButton(...entry)));
    palette.replaceChildren(
      ...[...Map.groupBy(materials, ({ group }) => group)].map(([group, members]) =>
        html("div", { role: "group", "aria-label": group }, ...members.map(materialButton)),
      ),
    );
    showChoice();
  });
  playground.watch("tool", showChoice);
  playground.watch("material", showChoice);
  palette.addEventListener("wheel", ({ deltaY }) => palette.scrollBy(deltaY, 0), { passive: true });
  return html("nav", { class: "dock", "aria-label": "Dock" }, families, palette);
}
