// For a world that is not all in view: an arrow to each side that has more, and a way to see it all.

import { html, icon, iconButton } from "../dom.js";

/** @import { Stage } from "./stage.js" */

const WAYS = /** @type {const} */ ([
  ["left", [1, 0]],
  ["right", [-1, 0]],
  ["up", [0, 1]],
  ["down", [0, -1]],
]);
const STRIDE = 0.7; // of the view, so that some of what was seen stays in it
const GLIDE_MS = 280;

/** @param {Stage} stage @param {readonly number[]} way that the picture slides @param {number} pixels */
function glide(stage, [right, down], pixels) {
  const isAtOnce = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const started = performance.now();
  let slid = 0;
  const slide = () => {
    const time = isAtOnce ? 1 : Math.min((performance.now() - started) / GLIDE_MS, 1);
    const more = pixels * (1 - (1 - time) ** 3) - slid;
    stage.panBy(right * more, down * more);
    slid += more;
    if (time < 1) requestAnimationFrame(slide);
  };
  slide();
}

/** @param {Stage} stage */
export function viewButtons(stage) {
  const zoom = iconButton("See all", () => (stage.zoom > 1 ? stage.fit() : stage.fill()), "whole");
  zoom.classList.add("zoom", "covers");
  const element = html("div", { class: "view", role: "group", "aria-label": "View", hidden: true });

  for (const [side, way] of WAYS) {
    const go = () => {
      const stride = STRIDE * stage.layout.room[way[0] ? 0 : 1];
      glide(stage, way, Math.min(stride, stage.beyond[side] + 1));
    };
    const arrow = iconButton(`Look ${side}`, go, "more");
    arrow.classList.add("arrow", "covers", side);
    element.append(arrow);
    stage.addEventListener("layout", () => {
      if (!stage.beyond[side] && arrow === document.activeElement) zoom.focus();
      arrow.hidden = !stage.beyond[side];
    });
  }
  element.append(zoom);

  stage.addEventListener("layout", () => {
    element.hidden = stage.zoom === 1 && stage.fillingZoom === 1;
    const [label, picture] = stage.zoom > 1 ? ["See all", "whole"] : ["Zoom in", "enlarge"];
    if (zoom.ariaLabel === label) return;
    zoom.ariaLabel = zoom.title = label;
    zoom.replaceChildren(icon(picture));
  });
  return element;
}
