// The opening scene until it is touched: a line invites that, and the scene follows the screen's shape.

import { html } from "../dom.js";

const WORDS = "Press the red button, or draw anywhere.";
const UPRIGHT = matchMedia("(orientation: portrait)");

/**
 * Call it when the scene has been made.
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 * @param {HTMLElement} floating where the line goes
 * @param {() => number[]} fittedSize
 */
export function invite(playground, autosave, floating, fittedSize) {
  const line = floating.appendChild(html("p", { class: "invitation" }, WORDS));
  const untouched = new AbortController();
  const { signal } = untouched;
  const end = () => {
    untouched.abort();
    line.remove();
  };
  const layOutAgain = () =>
    playground.attempt(async () => {
      end();
      await autosave.open({ request: "start", size: fittedSize() });
      invite(playground, autosave, floating, fittedSize);
    });

  /** @type {number | undefined} */
  let editsAtFirst;
  /** @param {import("../types.js").Frame} frame */
  const noticeEdits = ({ edits }) => {
    editsAtFirst ??= edits;
    if (edits > editsAtFirst) end();
  };
  playground.on("frame", noticeEdits, signal);
  playground.on("command", ([name]) => name === "press" && end(), signal);
  playground.on("change", end, signal);
  playground.on("status", ({ state }) => state === "failed" && end(), signal);
  autosave.addEventListener("title", end, { signal });
  UPRIGHT.addEventListener("change", layOutAgain, { signal });
}
