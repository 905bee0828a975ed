// An embed's Python, shown as an example that the reader can change and run.

import { createEditor } from "../code/editor.js";
import { html, textButton } from "../dom.js";

export class Example {
  #sheet = html("div", { class: "example-code" });
  #error = html("pre", { class: "example-error", role: "status" });
  #runButton = textButton("Run", () => this.#run());
  #stopButton;
  element;
  /** @type {import("../code/editor.js").Editor | undefined} */
  #editor;
  #text;
  #onRun;

  /** @param {string} text @param {(python: string) => Promise<unknown>} onRun @param {() => unknown} onStop */
  constructor(text, onRun, onStop) {
    this.#text = text;
    this.#onRun = onRun;
    this.#stopButton = textButton("Stop", onStop);
    this.#stopButton.hidden = true;
    this.#sheet.append(html("pre", {}, text));
    const buttons = html("div", { class: "chips" }, this.#runButton, this.#stopButton);
    this.element = html("div", { class: "example" }, this.#sheet, this.#error, buttons);
  }

  /** Until this is called, the code is plain text. */
  async makeEditable() {
    const plain = this.#sheet.firstChild;
    const options = { text: this.#text, label: "Python", onRun: () => this.#run() };
    this.#editor = await createEditor(this.#sheet, options);
    plain?.remove();
  }

  async #run() {
    if (!this.#stopButton.hidden) return;
    this.#stopButton.hidden = false;
    const failure = await this.#onRun(this.#editor?.text ?? this.#text).then(
      () => "",
      ({ message }) => String(message),
    );
    this.#stopButton.hidden = true;
    this.#error.textContent = failure;
    const line = Number([...failure.matchAll(/File "<script>", line (\d+)/g)].at(-1)?.[1]);
    this.#editor?.mark(line ? { line, message: failure.split("\n").at(-1) ?? "" } : undefined);
  }

  close() {
    this.#editor?.destroy();
  }
}
