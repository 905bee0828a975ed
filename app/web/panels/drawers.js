// The panels that open from the toolbar, one at a time.

import { html, iconButton } from "../dom.js";
import { focusInBar } from "./top-bar.js";

/** @typedef {{content: Node[], refresh?: () => unknown}} Contents */

export class Drawers {
  element = html("div", { class: "drawers" });
  /** @type {Map<HTMLElement, HTMLElement>} */
  #panels = new Map();

  /**
   * Returns the button that opens it. Its contents are made when they are first wanted.
   * @param {string} title
   * @param {(close: () => void) => Contents} make
   */
  add(title, make) {
    /** @type {Contents | undefined} */
    let contents;
    const body = html("div", { class: "body" });
    const close = () => {
      this.#show(null);
      focusInBar(button);
    };
    const header = html(
      "div",
      { class: "header" },
      html("h2", {}, title),
      iconButton("Close", close),
    );
    const attributes = {
      class: `panel ${title.toLowerCase()}`,
      "aria-label": title,
      tabindex: -1,
      hidden: true,
    };
    const panel = html("section", attributes, header, body);
    panel.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      event.preventDefault();
      close();
    });
    const button = iconButton(title, () => {
      if (!panel.hidden) return close();
      if (!contents) {
        contents = make(close);
        body.append(...contents.content);
      }
      contents.refresh?.();
      this.#show(panel);
      panel.focus();
    });
    button.classList.add("named");
    button.setAttribute("aria-expanded", "false");
    this.#panels.set(panel, button);
    this.element.append(panel);
    return button;
  }

  /** @param {HTMLElement | null} wanted */
  #show(wanted) {
    for (const [panel, button] of this.#panels) {
      panel.hidden = panel !== wanted;
      button.setAttribute("aria-expanded", String(panel === wanted));
    }
  }
}
