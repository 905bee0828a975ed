// The figures in the corner, what is under the pointer, and the views' legends.

import { capitalized, html } from "../dom.js";
import { legends } from "./legends.js";

const REFRESH_MS = 250;
const ARROWS = "→↗↑↖←↙↓↘";

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

/** @param {import("../types.js").Probe} probe */
function inWords({ material, celsius, air }) {
  const parts = [capitalized(material), `${celsius} °C`];
  if (air) {
    const { speed, direction, pressure } = air;
    const arrow = `${ARROWS[Math.round(direction / 45) % 8]}\ufe0e`; // as text, and not an emoji
    parts.push(speed ? `wind ${speed} cells/s ${arrow}` : "no wind");
    parts.push(`pressure ${pressure > 0 ? "+" : ""}${pressure}`);
  }
  return parts.join(" · ");
}

/** @param {import("../playground.js").Playground} playground */
export function readout(playground) {
  const probe = html("p", { class: "probe" });
  const figures = html("p", { class: "figures-line covers" });
  let refreshed = 0;
  for (const name of ["gpu.draws", "gpu.simulates"]) {
    playground.watch(name, () => {
      refreshed = 0;
    });
  }
  playground.on("frame", (frame) => {
    const under = frame.probe && inWords(frame.probe);
    if (probe.textContent !== (under ?? "")) probe.textContent = under ?? "";
    if (playground.values.playing && performance.now() - refreshed < REFRESH_MS) return;
    refreshed = performance.now();
    const { fps, tickMs, particles, capacity, activeCells } = playground.stats;
    const pace = frame.resting ? "At rest" : `${fps} fps`;
    const texts = [
      playground.values.playing ? pace : "Paused",
      `${tickMs.toFixed(1)} ms a tick`,
      `${grouped(particles)} / ${grouped(capacity)} particles`,
      `${grouped(activeCells)} active cells`,
      ...(playground.values["gpu.simulates"] ? ["simulated on the GPU"] : []),
      ...(playground.values["gpu.draws"] ? ["drawn on the GPU"] : []),
    ];
    // Repainting is most of what a page at rest would cost.
    if (figures.textContent === texts.join("")) return;
    figures.replaceChildren(...texts.map((text) => html("span", {}, text)));
  });
  const shown = [figures, probe, ...legends(playground)];
  return html("section", { class: "readout", "aria-label": "Readout" }, ...shown);
}
