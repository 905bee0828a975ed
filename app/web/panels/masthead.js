// The page's name, and the switch that shows the readout's figures under it.

import { html, icon } from "../dom.js";

/** @param {HTMLElement} readout */
export function masthead(readout) {
  const button = html("button", { type: "button", title: "Readout" }, "Readout", icon("more"));
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    readout.classList.toggle("brief", !isOpen);
    button.ariaExpanded = String(isOpen);
  };
  button.addEventListener("click", () => show(button.ariaExpanded === "false"));
  show(false);
  return html("div", { class: "masthead covers" }, ...document.querySelectorAll("h1"), button);
}
