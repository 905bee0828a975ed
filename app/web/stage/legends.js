// The colour scales of the thermal view and the air view.

import { html } from "../dom.js";

/** @import { Playground } from "../playground.js" */
/** @import { Stop } from "../types.js" */

/** @param {string} name @param {string} unit @param {Stop[]} stops @param {(stop: Stop, n: number) => string} label */
function scale(name, unit, stops, label) {
  const range = `${stops[0].value} to ${stops.at(-1)?.value} ${unit}`;
  const ticks = stops.map((stop, n) => {
    const tick = html("span", {}, label(stop, n));
    tick.style.left = `${100 * stop.place}%`;
    return tick;
  });
  const attributes = { class: "legend", role: "img", "aria-label": `${name}, from ${range}` };
  const bar = html("div", attributes, ...ticks);
  const colors = stops.map(({ color, place }) => `${color} ${100 * place}%`);
  bar.style.setProperty("--scale", `linear-gradient(to right, ${colors})`);
  return bar;
}

/** @param {Playground} playground */
export function legends(playground) {
  const [heat, air] = [html("div"), html("div", { class: "air-key" })];
  playground.on("description", ({ thermal, pressure }) => {
    const crowded = [2, 4]; // round room temperature
    heat.replaceChildren(
      scale("Thermal scale", "°C", thermal, ({ value }, n) =>
        crowded.includes(n) ? "" : `${value}°`,
      ),
    );
    air.replaceChildren(
      html("p", {}, "Pressure, in cells of water. Lines follow the wind."),
      scale(
        "Pressure scale",
        "cells of water",
        pressure,
        ({ value }) => `${value > 0 ? "+" : ""}${value}`,
      ),
    );
  });
  const show = () => {
    const { values } = playground;
    heat.hidden = !values["view.thermal"] || values.space;
    air.hidden = !values["view.air"] || values.space;
  };
  for (const name of ["view.thermal", "view.air", "space"]) playground.watch(name, show);
  show();
  return [heat, air];
}
