// What a script printed, and then its value or its traceback.

import { html } from "../dom.js";

/** @typedef {{printed: string, value?: string, traceback?: string, line?: number}} Transcript */

const MAX_LETTERS = 20_000;

/** @param {Transcript} transcript */
export function causeOf({ traceback = "" }) {
  return traceback.split("\n").at(-1) ?? "";
}

export class Output {
  /** @type {Transcript} */
  #shown = { printed: "" };
  element = html("pre", { class: "output", role: "log", "aria-label": "Output", tabindex: 0 });

  /** @param {Transcript} transcript @param {import("./editor.js").Editor} [editor] to underline a failure in */
  show(transcript, editor) {
    this.#write(transcript);
    const { line } = transcript;
    editor?.mark(line ? { line, message: causeOf(transcript) } : undefined);
  }

  /** What its hooks have said since. @param {Transcript} more @param {import("./editor.js").Editor} [editor] */
  add(more, editor) {
    const printed = (this.#shown.printed + more.printed).slice(-MAX_LETTERS);
    const traceback = [this.#shown.traceback, more.traceback].filter(Boolean).join("\n\n");
    if (more.traceback)
      this.show({ ...more, printed, traceback: traceback.slice(-MAX_LETTERS) }, editor);
    else this.#write({ ...this.#shown, printed, value: "" });
  }

  /** It follows the end, unless the reader has scrolled back. @param {Transcript} transcript */
  #write(transcript) {
    const { printed, value = "", traceback } = transcript;
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const follows =
      transcript.traceback !== this.#shown.traceback || scrollTop + clientHeight > scrollHeight - 8;
    this.#shown = transcript;
    const ending = html("span", { class: traceback ? "wrong" : "value" }, traceback ?? value);
    const gap = /[^\n]$/.test(printed) ? "\n" : "";
    this.element.replaceChildren(...(printed || ending.textContent ? [printed + gap, ending] : []));
    if (follows) this.element.scrollTop = this.element.scrollHeight;
  }
}
