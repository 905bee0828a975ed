// On a slow device a stroke waits for Python's next frame or two. Meanwhile the page sketches it.

import { svg } from "../dom.js";

/** @import { Point } from "../types.js" */

const SLOW_FPS = 25;

/** @param {import("../playground.js").Playground} playground @param {HTMLElement} sheet */
export function mountInk(playground, sheet) {
  const path = svg("path");
  const drawing = sheet.appendChild(svg("svg", { class: "ink", "aria-hidden": "true" }, path));
  /** Where each pointer that is down was last. @type {Map<unknown, Point>} */
  const pens = new Map();
  // A command that is given while one frame is in flight goes with the one after.
  let [older, newer] = ["", ""];
  let isSlow = false;

  playground.on("size", (size) => drawing.setAttribute("viewBox", `0 0 ${size.join(" ")}`));
  playground.on("command", ([name, pointer, ...place]) => {
    if (name === "release" || name === "cancel") pens.delete(pointer);
    if (name !== "press" && !(name === "drag" && pens.has(pointer))) return;
    const at = /** @type {Point} */ (place);
    const from = pens.get(pointer) ?? at;
    pens.set(pointer, at);
    const { values, description } = playground;
    if (!isSlow || values.tool !== "brush") return;
    const material = description?.materials.find((each) => each.name === values.material);
    newer += `M${from}L${at}`;
    path.setAttribute("stroke", material?.colors[0] ?? "#888");
    path.setAttribute("stroke-width", String(2 * values.size + 1));
    path.setAttribute("d", older + newer);
  });
  playground.on("frame", ({ resting }) => {
    isSlow = playground.values.playing && !resting && playground.stats.fps < SLOW_FPS;
    if (!older && !newer) return;
    [older, newer] = [isSlow ? newer : "", ""];
    path.setAttribute("d", older);
  });
}
