// The ready-made scenes, in their groups, each with a line on what to try.

import { html } from "../dom.js";
import { galleryScene } from "../storage/opening.js";
import { card } from "./card.js";
import { section } from "./controls.js";

/**
 * A section for each group.
 * @param {import("../types.js").Description["gallery"]} scenes
 * @param {(source: import("../storage/opening.js").Source) => unknown} open
 */
export function gallerySections(scenes, open) {
  /** @param {(typeof scenes)[number]} scene */
  const row = ({ name, description, idea }) => {
    const scene = galleryScene(name);
    const picture = new URL(`../../gallery/${name}.png`, import.meta.url).href;
    const button = card(scene.title, picture, description, () => open(scene));
    button.setAttribute("aria-describedby", `try-${name}`);
    return html("div", {}, button, html("p", { id: `try-${name}` }, idea));
  };
  return [...Map.groupBy(scenes, ({ group }) => group)].map(([group, members]) =>
    section(group, html("div", { class: "cards gallery" }, ...members.map(row))),
  );
}
