// The bar at the top of the page. In a narrow window, the less used buttons are under More.

import { html, iconButton } from "../dom.js";

const WIDE = matchMedia("(min-width: 1180px)");

/**
 * @param {HTMLElement[]} buttons
 * @param {object} kinds
 * @param {HTMLElement[]} kinds.always those that stay in the bar
 * @param {HTMLElement[]} kinds.repeated those that leave the menu open, to be pressed again
 */
export function topBar(buttons, { always, repeated }) {
  const element = html("div", { class: "toolbar", role: "group", "aria-label": "Toolbar" });
  const menu = html("div", { class: "menu", popover: true });
  const more = iconButton("More", () => {}, "menu");
  more.popoverTargetElement = menu;
  for (const button of buttons.filter((each) => !repeated.includes(each))) {
    button.addEventListener("click", () => menu.hidePopover(), { capture: true });
  }
  const arrange = () => {
    const shown = WIDE.matches ? buttons : always;
    menu.replaceChildren(...buttons.filter((button) => !shown.includes(button)));
    element.replaceChildren(...shown, ...(WIDE.matches ? [] : [more, menu]));
  };
  WIDE.addEventListener("change", arrange);
  arrange();
  return element;
}

/** Or More, if the button is under it. @param {HTMLElement} button */
export function focusInBar(button) {
  const more = button.closest(".menu")?.previousElementSibling;
  /** @type {HTMLElement} */ (more ?? button).focus();
}
