// What there is to see before Python is up: the controls, and a picture of the scene.

import { description, values } from "../../release.js";
import { html } from "../dom.js";
import { RELEASE_FOLDER } from "./places.js";

/** @param {HTMLElement} stage */
function openingFor({ clientWidth, clientHeight }) {
  if (clientWidth < clientHeight) return "opening-tall";
  return clientWidth > 2.2 * clientHeight ? "opening-wide" : "opening";
}

/**
 * Call this once the controls are listening and the stage is on the page.
 * @param {import("../playground.js").Playground} playground
 * @param {import("../stage/stage.js").Stage} stage
 * @param {string} [scene] a gallery scene's name; none for the opening scene
 */
export function showPreview(playground, stage, scene) {
  if (!("groupBy" in Map)) return; // the runtime will say what this browser lacks
  playground.preview(description, values);
  /** @type {import("../types.js").Description} */
  const { gallery } = description;
  const listed = gallery.find(({ name }) => name === scene?.toLowerCase());
  if (scene !== undefined && !listed) return;
  const name = listed?.name ?? openingFor(stage.element);
  const poster = html("img", {
    class: "poster",
    src: new URL(`posters/${name}.webp`, RELEASE_FOLDER).href,
    alt: "",
    fetchpriority: "high",
  });
  poster.addEventListener("error", () => poster.remove());
  // The opening scene will be laid out to fit the stage, and any other will lie on the sheet.
  (listed ? stage.sheet : stage.element).append(poster);
  if (listed) stage.centreOn(listed.focus);
  playground.ready.then(() => poster.remove());
}
