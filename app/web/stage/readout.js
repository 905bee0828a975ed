// The figures in the corner, what is under the pointer, and the thermal view's legend.

import { capitalized, html } from "../dom.js";

const REFRESH_MS = 250;

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

/** @param {import("../playground.js").Playground} playground */
export function readout(playground) {
  const probe = html("p", { class: "probe" });
  const figures = html("p", { class: "figures-line" });
  const legend = html("div", { class: "legend", role: "img" });
  let refreshed = 0;
  playground.on("frame", (frame) => {
    const under = frame.probe && `${capitalized(frame.probe.material)} · ${frame.probe.celsius} °C`;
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
    ];
    // Repainting is most of what a page at rest would cost.
    if (figures.textContent === texts.join("")) return;
    figures.replaceChildren(...texts.map((text) => html("span", {}, text)));
  });
  playground.on("description", ({ thermal }) => {
    const stops = thermal.map(({ color, place }) => `${color} ${100 * place}%`);
    const range = `${thermal[0].celsius} to ${thermal.at(-1)?.celsius} °C`;
    legend.style.setProperty("--scale", `linear-gradient(to right, ${stops})`);
    legend.setAttribute("aria-label", `Thermal scale, from ${range}`);
    legend.replaceChildren(
      ...thermal
        .filter((_, n) => n !== 2 && n !== 4) // crowded round room temperature
        .map(({ celsius, place }) => {
          const tick = html("span", {}, `${celsius}°`);
          tick.style.left = `${100 * place}%`;
          return tick;
        }),
    );
  });
  const showLegend = () => {
    legend.hidden = !playground.values["view.thermal"] || playground.values.space;
  };
  for (const name of ["view.thermal", "space"]) playground.watch(name, showLegend);
  showLegend();
  return html("section", { class: "readout", "aria-label": "Readout" }, figures, probe, legend);
}
