// The world's forces, its speed and size, and the ways of looking at it.

import { html, textButton } from "../dom.js";
import { buttonRow, controlsNamed, section } from "./controls.js";

const SIZES = ["320 × 180", "640 × 360", "960 × 540", "1280 × 720", "1920 × 1080"];
const FITTED = "Fit the window";

/**
 * With a line that says why the GPU is not used.
 * @param {import("../playground.js").Playground} playground
 * @param {string} name
 */
function gpuSwitch(playground, name) {
  const note = html("p", { class: "hint", hidden: true });
  playground.watch(`${name}.note`, (text) => {
    [note.textContent, note.hidden] = [text, !text];
  });
  return [...controlsNamed(playground, [name]), note];
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {() => number[]} fittedSize
 * @param {() => void} showHelp
 * @param {() => void} takeLesson
 */
export function worldPanel(playground, fittedSize, showHelp, takeLesson) {
  const size = html("select", { "aria-label": "World size" });
  const showSize = () => {
    const current = playground.size.join(" × ");
    const choices = new Set([current, ...SIZES, FITTED]);
    size.replaceChildren(...[...choices].map((text) => html("option", {}, text)));
  };
  // Arrow keys pass through the smaller sizes on the way, and each would crop the world.
  const resize = textButton("Resize", () => {
    const wanted = size.value === FITTED ? fittedSize() : size.value.split(" × ").map(Number);
    playground.attempt(() => playground.change("resize", wanted));
  });
  playground.on("size", showSize);
  showSize();
  return [
    section(
      "Forces",
      ...controlsNamed(playground, [...(playground.description?.forces ?? []), "breakable"]),
    ),
    section(
      "Time and space",
      ...controlsNamed(playground, ["speed", "sleep", "edges"]),
      html("div", { class: "row" }, html("span", {}, "Size"), size, resize),
    ),
    section(
      "View",
      ...controlsNamed(playground, [
        "background",
        "view.thermal",
        "view.air",
        "view.glow",
        "view.awake",
        "view.gentle",
      ]),
    ),
    ...(navigator.gpu
      ? [section("GPU", ...["gpu", "gpu.ticks"].flatMap((name) => gpuSwitch(playground, name)))]
      : []),
    buttonRow(
      textButton("Take the lesson", takeLesson),
      textButton("Keyboard shortcuts", showHelp),
    ),
  ];
}
