// Undo, pause, step and clear.

import { icon, iconButton } from "../dom.js";

/** @import { Playground } from "../playground.js" */

/** @param {Playground} playground */
export function historyButtons(playground) {
  return ["Undo", "Redo"].map((action) => {
    const button = iconButton(action, () => playground.command("act", action));
    playground.watch(`can_${action.toLowerCase()}`, (can) =>
      button.toggleAttribute("disabled", !can),
    );
    return button;
  });
}

/** @param {Playground} playground */
export function transportButtons(playground) {
  const pause = iconButton("Pause", () => playground.setPlaying(!playground.values.playing));
  playground.watch("playing", (playing) => {
    pause.ariaLabel = pause.title = playing ? "Pause" : "Play";
    pause.replaceChildren(icon(pause.title));
    pause.classList.toggle("beckons", !playing);
  });
  const step = iconButton("Step", () => {
    playground.setPlaying(false);
    playground.attempt(() => playground.change("step", [1]));
  });
  return [pause, step, iconButton("Clear", () => playground.command("act", "Clear"))];
}
