// Puts a scene's own materials in the visitor's hand.

/** @import { Playground } from "../playground.js" */

/** @param {import("../types.js").Description | undefined} description */
export function ownMaterials(description) {
  return description?.materials.filter(({ group }) => group === "Yours") ?? [];
}

/** Choose a material to paint with. @param {Playground} playground @param {string} name */
export function takeUp(playground, name) {
  playground.set("space", false);
  playground.set("material", name);
  if (playground.tool?.family !== "Paint" || playground.values.tool === "eyedropper") {
    playground.set("tool", "brush");
  }
}

/** Nobody would look in the palette for the material that a link is about. @param {Playground} playground */
export function introduce(playground) {
  const own = ownMaterials(playground.description);
  if (!own.length) return;
  takeUp(playground, own[0].name);
  const text =
    own.length === 1
      ? `This scene has its own material, ${own[0].label}. Its rule is under Code.`
      : `This scene has ${own.length} materials of its own. Their rules are under Code.`;
  playground.emit("notice", text);
}
