// What there is to see before Python is up: the controls, and a picture of the scene.

import { description, values } from "../../release.js";
import { html } from "../dom.js";
import { RELEASE_FOLDER } from "./places.js";

/**
 * Call this once the controls are listening and the stage is on the page.
 * @param {import("../playground.js").Playground} playground
 * @param {HTMLElement} stage
 * @param {string} [scene] a gallery scene's name; none for the opening scene
 */
export function showPreview(playground, stage, scene) {
  if (!("groupBy" in Map)) return; // the runtime will say what this browser lacks
  playground.preview(description, values);
  /** @type {import("../types.js").Description} */
  const { gallery } = description;
  const opening = stage.clientWidth < stage.clientHeight ? "opening-tall" : "opening";
  const name =
    scene === undefined ? opening : gallery.find(({ name }) => name === scene.toLowerCase())?.name;
  if (!name) return;
  const poster = html("img", {
    class: scene === undefined ? "poster fills" : "poster",
    src: new URL(`posters/${name}.webp`, RELEASE_FOLDER).href,
    alt: "",
    fetchpriority: "high",
  });
  poster.addEventListener("error", () => poster.remove());
  stage.append(poster);
  playground.ready.then(() => poster.remove());
}
