// The button that opens the maker of greetings. The rest loads on demand.

import { html, icon } from "../dom.js";
import { loadStyles } from "../styles.js";

/** @param {import("../playground.js").Playground} playground the visitor's own, which waits meanwhile */
export function greetingEntrance(playground) {
  const open = () =>
    playground.attempt(async () => {
      if (playground.suspended) return;
      playground.suspended = true;
      try {
        const loading = [import("./theatre.js"), loadStyles("greeting/greeting.css")];
        const [{ Theatre }] = await Promise.all(
          /** @type {[Promise<typeof import("./theatre.js")>, unknown]} */ (loading),
        );
        const theatre = new Theatre({ isGentle: playground.values["view.gentle"], canClose: true });
        theatre.compose();
        await theatre.closed;
      } finally {
        playground.suspended = false;
      }
    });
  const attributes = { type: "button", class: "send covers", onclick: open };
  return html("button", attributes, icon("fireworks"), "Send fireworks");
}
