// What a script printed, and then its value or its traceback.

import { html } from "../dom.js";

/** @typedef {{printed: string, value?: string, traceback?: string, line?: number}} Transcript */

export class Output {
  element = html("pre", { class: "output", role: "log", "aria-label": "Output", tabindex: 0 });

  /** @param {Transcript} transcript @param {import("./editor.js").Editor} [editor] to underline a failure in */
  show({ printed, value = "", traceback, line }, editor) {
    const ending = html("span", { class: traceback ? "wrong" : "value" }, traceback ?? value);
    const gap = /[^\n]$/.test(printed) ? "\n" : "";
    this.element.replaceChildren(...(printed || ending.textContent ? [printed + gap, ending] : []));
    this.element.scrollTop = this.element.scrollHeight;
    editor?.mark(line ? { line, message: traceback?.split("\n").at(-1) ?? "" } : undefined);
  }
}
