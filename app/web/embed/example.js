// An embed's Python, shown as an example that the reader can change and run.

import { createEditor } from "../code/editor.js";
import { Output } from "../code/output.js";
import { html, textButton } from "../dom.js";

/** @import { Transcript } from "../code/output.js" */

export class Example {
  #sheet = html("div", { class: "example-code" });
  #output = new Output();
  #runButton = textButton("Run", () => this.#run());
  #stopButton;
  element;
  /** @type {import("../code/editor.js").Editor | undefined} */
  #editor;
  #original;
  #ran;
  #onRun;

  /** @param {string} text @param {(python: string) => Promise<Transcript>} onRun @param {() => unknown} onStop */
  constructor(text, onRun, onStop) {
    this.#original = this.#ran = text;
    this.#onRun = onRun;
    this.#stopButton = textButton("Stop", onStop);
    this.#stopButton.hidden = true;
    this.#sheet.append(html("pre", {}, text));
    const buttons = html("div", { class: "chips" }, this.#runButton, this.#stopButton);
    this.element = html("div", { class: "example" }, this.#sheet, this.#output.element, buttons);
  }

  /** Until this is called, the code is plain text. */
  async makeEditable() {
    const options = { text: this.#original, label: "Python", onRun: () => this.#run() };
    this.#editor = await createEditor(this.#sheet, options);
  }

  /** Back to the author's code. Undo in the editor brings the reader's back. */
  reset() {
    if (this.#isRunning) return;
    this.#editor?.replace(this.#original);
    return this.#run();
  }

  /** The last line's value is left out, as it is usually a fixture that was placed. @param {Transcript} transcript */
  show(transcript) {
    this.#output.show({ ...transcript, value: "" }, this.#editor);
  }

  /** @param {Transcript} said by its hooks */
  add(said) {
    this.#output.add(said, this.#editor?.text === this.#ran ? this.#editor : undefined);
  }

  get #isRunning() {
    return !this.#stopButton.hidden;
  }

  async #run() {
    if (this.#isRunning) return;
    this.#stopButton.hidden = false;
    this.#ran = this.#editor?.text ?? this.#original;
    const transcript = await this.#onRun(this.#ran).catch(({ message }) => ({
      printed: "",
      traceback: String(message),
    }));
    this.#stopButton.hidden = true;
    this.show(transcript);
  }

  close() {
    this.#editor?.destroy();
  }
}
