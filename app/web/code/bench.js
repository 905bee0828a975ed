// What both tabs have: a picker of things to start from, an editor, and drafts that outlast both.

import { html, sentence, textButton } from "../dom.js";
import { Drafts } from "./drafts.js";
import { createEditor } from "./editor.js";

/** @typedef {{title: string, text: string, key?: string}} Choice */

const TITLE_LETTERS = 32;

export class Bench {
  #drafts;
  /** The draft that typing goes into; the first edit of anything else starts a new one. @type {string | undefined} */
  #draftKey;
  /** That draft as it was last opened or run. @type {string | undefined} */
  #settled;
  /** Whether the editor holds edits that have not been run successfully. */
  hasUnrunEdits = false;
  /** @type {Record<string, Choice[]>} */
  #groups = {};
  /** @type {Choice[]} */
  #listed = [];
  #options;
  #picker = html("select", { "aria-label": "Start from", onchange: () => this.#pick() });
  #said = html("p", { class: "said", role: "status" });
  #isRunning = false;
  #frame = html("div", { class: "editor" });
  /** @type {import("./editor.js").Editor | undefined} */
  editor;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {(text: string) => string} options.titleOf
   * @param {(text: string) => Promise<boolean>} options.run resolves to whether it worked
   * @param {() => import("./editor.js").Word[]} [options.words]
   */
  constructor(options) {
    this.#options = options;
    this.#drafts = new Drafts(options.label);
    this.runButton = textButton("Run", () => this.#run());
    this.runButton.classList.add("run");
    this.runButton.title = "Run (Ctrl+Enter)";
    const bar = html("div", { class: "chips" }, this.#picker, this.runButton);
    this.content = [bar, this.#frame, this.#said];
  }

  /**
   * Make the editor, with edits that were left unrun, or else the given text, the newest draft or
   * the first example.
   * @param {string} [text]
   */
  async start(text) {
    const { label, words } = this.#options;
    const [onEdit, onRun] = [this.#keep.bind(this), () => this.#run()];
    this.editor = await createEditor(this.#frame, { text: "", label, onRun, onEdit, words });
    this.#list();
    const unrun = this.#drafts.unrun();
    const first = this.#listed.find(({ key }) => key) ?? this.#listed[0];
    this.show(unrun ?? (text === undefined ? first : { text }));
    this.#noteUnrun(Boolean(unrun));
  }

  /** Typing over a draft, or giving it another title, starts a new one. @param {string} text @param {boolean} isAnother */
  #keep(text, isAnother) {
    const { titleOf } = this.#options;
    const settled = this.#draftKey && this.#settled;
    const isRetitled = settled && titleOf(settled) !== titleOf(text);
    if (isRetitled && !isAnother) this.#drafts.keep(settled, this.#draftKey);
    if (isRetitled || isAnother) [this.#draftKey, this.#settled] = [undefined, undefined];
    this.#draftKey = this.#drafts.keep(text, this.#draftKey);
    this.#noteUnrun(true);
    this.#list();
  }

  /** @param {boolean} isUnrun */
  #noteUnrun(isUnrun) {
    this.hasUnrunEdits = isUnrun;
    this.#drafts.noteUnrun(isUnrun ? this.#draftKey : undefined);
  }

  /** @param {Record<string, Choice[]>} groups */
  offer(groups) {
    Object.assign(this.#groups, groups);
    this.#list();
  }

  /** @param {{text: string, key?: string}} choice */
  show({ text, key }) {
    if (!this.editor) return;
    this.editor.text = text;
    this.#draftKey = key;
    this.#settled = key && text;
    this.#noteUnrun(false);
    this.say("");
    this.#list();
  }

  /** @param {string} text @returns {Choice} */
  titled(text) {
    return { text, title: this.#options.titleOf(text).slice(0, TITLE_LETTERS) || "Untitled" };
  }

  /** @param {string} text with code between backticks */
  say(text, isWrong = false) {
    const parts = text.split("`").map((part, nth) => (nth % 2 ? html("code", {}, part) : part));
    this.#said.replaceChildren(...parts);
    this.#said.classList.toggle("wrong", isWrong);
  }

  async #run() {
    if (!this.editor || this.#isRunning) return;
    this.#isRunning = true;
    this.say("Running…");
    const { text } = this.editor;
    if (this.#draftKey) this.#settled = text;
    const worked = await this.#options
      .run(text)
      .catch(({ message }) => this.say(sentence(message), true));
    if (worked && text === this.editor.text) this.#noteUnrun(false);
    this.#isRunning = false;
  }

  #pick() {
    this.show(this.#listed[this.#picker.selectedIndex]);
  }

  #list() {
    const offered = new Set(
      Object.values(this.#groups).flatMap((all) => all.map(({ text }) => text)),
    );
    const drafts = this.#drafts
      .all()
      .filter(({ key, text }) => !offered.has(text) && (text.trim() || key === this.#draftKey))
      .map(({ key, text }) => ({ ...this.titled(text), key }));
    const groups = Object.entries({ ...this.#groups, "Your drafts": drafts });
    this.#listed = groups.flatMap(([, choices]) => choices);
    this.#picker.replaceChildren(
      ...groups
        .filter(([, choices]) => choices.length)
        .map(([label, choices]) =>
          html("optgroup", { label }, ...choices.map(({ title }) => html("option", {}, title))),
        ),
    );
    this.#picker.selectedIndex = this.#listed.findIndex(({ text }) => text === this.editor?.text);
  }
}
