// The bar that shows a challenge's goal, moves, progress and outcome.

import { html, iconButton, setPressed, textButton } from "../dom.js";
import { galleryScene } from "../storage/opening.js";

/** @import { Challenge } from "../types.js" */

const VERDICTS = { won: "You win!", lost: "Not this time." };

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 */
export function challengeBar(playground, autosave) {
  /** @param {string} action */
  const acting = (action) => () => playground.command("act", action);
  const words = html("p", { "aria-live": "polite" });
  const gauge = html("progress", { max: 100 });
  const [reading, clock, moves] = [html("span"), html("span", { role: "timer" }), html("span")];
  const next = textButton("Next challenge", () => {
    const all = playground.description?.gallery ?? [];
    const nth = all.findIndex(({ name }) => name === playground.values.challenge.name);
    const { name } = all[nth + 1].group === all[nth].group ? all[nth + 1] : all[0];
    playground.attempt(() => autosave.open(galleryScene(name)));
  });
  const element = html(
    "section",
    { class: "challenge covers", "aria-label": "Challenge", hidden: true },
    html(
      "div",
      {},
      words,
      iconButton("Leave the challenge", acting("Leave the challenge"), "close"),
    ),
    html("div", {}, html("label", {}, reading, gauge), clock),
    html("div", {}, moves, textButton("Try again", acting("Try again")), next),
  );

  // Each part is rebuilt only when it changes, so that a button stays under a finger.
  let [shownText, shownMoves] = ["", ""];
  const markTool = () => {
    for (const button of moves.querySelectorAll("button")) {
      setPressed(button, button.value === playground.values.tool);
    }
  };
  /** @param {Challenge["moves"][number]} move */
  const moveButton = ({ label, tool, left }) => {
    const button = textButton(`${label}: ${left} left`, () => playground.set("tool", tool));
    return Object.assign(button, { value: tool });
  };
  playground.watch("tool", markTool);
  playground.watch("challenge", (/** @type {Challenge | undefined} */ challenge) => {
    element.hidden = !challenge;
    if (!challenge) return;
    const { text, outcome, percent, seconds, isTiming } = challenge;
    element.dataset.outcome = outcome;
    if (text !== shownText) {
      words.replaceChildren(...(outcome ? [html("b", {}, VERDICTS[outcome]), " "] : []), text);
    }
    reading.textContent = `${challenge.gauge} ${percent}%`;
    gauge.value = percent;
    clock.textContent = isTiming ? `${seconds} s left` : `${seconds} s after the last move`;
    clock.hidden = moves.hidden = Boolean(outcome);
    next.hidden = !outcome;
    const offered = JSON.stringify(challenge.moves);
    if (offered !== shownMoves) moves.replaceChildren(...challenge.moves.map(moveButton));
    [shownText, shownMoves] = [text, offered];
    markTool();
  });
  return element;
}
