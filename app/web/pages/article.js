// The example article's buttons.

const sky = /** @type {import("../embed/embed.d.ts").ParticlePlaygroundElement} */ (
  document.querySelector("#sky")
);
const BALLOONS = { sprite: "🎈", size: 9, spin: 0.2, count: 16, palette: [] };

/** @type {Record<string, (button: Element) => unknown>} */
const ACTIONS = {
  confetti: (button) => sky.emit("confetti", button),
  emoji: (button) => sky.emit("confetti", button, BALLOONS),
  rocket: (button) => sky.launch(button),
  words: () => sky.launch({ text: "Thank you!", color: ["#ff3b4e", "#b266ff"] }),
};

for (const button of document.querySelectorAll(".buttons button")) {
  button.addEventListener("click", () => ACTIONS[button.id](button));
}
