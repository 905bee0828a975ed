// The lesson's theatre: a modal dialog over the page, which shows a world of its own.
// The film itself is Python's, in particle_playground/lesson.

import { html, icon, iconButton } from "../dom.js";
import { Playground } from "../playground.js";
import { notices } from "../stage/status.js";
import { enterLessonAddress, leaveLessonAddress, showChapterInAddress } from "./address.js";
import { picture } from "./picture.js";
import { caption, chapterDots, chapterTitle, codeCard } from "./words.js";

const TILT_DEGREES = 5;
const RESHAPE_SHARE = 0.04; // a smaller change of the window only stretches the picture
const RESHAPE_DELAY_MS = 200;

export class Lesson {
  #film;
  #dialog;
  /** The part of the window that no text covers, where Python stages the action. */
  #clearing = html("div", { class: "clearing" });
  #gentle = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #stagedFor = [0, 0];

  /** @param {HTMLElement} page @param {string} chapter */
  constructor(page, chapter) {
    this.#film = new Playground(() => this.#stage(chapter));
    const film = this.#film;
    this.#dialog = html(
      "dialog",
      { class: "lesson", "aria-label": "Lesson", tabindex: -1, autofocus: true },
      picture(film),
      html(
        "div",
        { class: "top" },
        chapterTitle(film),
        this.#playButton(),
        iconButton("Leave the lesson", () => this.close(), "close"),
      ),
      codeCard(film),
      this.#clearing,
      html("div", { class: "subtitles" }, caption(film), this.#turnButton()),
      html(
        "nav",
        { "aria-label": "Chapters" },
        iconButton("Previous chapter", () => this.#skip(-1), "more"),
        chapterDots(film, (name) => this.go(name)),
        iconButton("Next chapter", () => this.#skip(1), "more"),
      ),
      notices(film),
    );
    enterLessonAddress();
    page.append(this.#dialog);
    this.#dialog.showModal();
    this.#dialog.focus();
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => film.signal.addEventListener("abort", () => resolve()));
    this.#listen();
    film.setPlaying(!this.#gentle);
    film.start();
  }

  #listen() {
    const film = this.#film;
    const { signal } = film;
    film.watch("chapter", showChapterInAddress, signal);
    film.watch("ended", (ended) => ended && this.close(), signal);
    film.on("status", ({ state }) => {
      if (state === "failed") this.close(); // the page's own curtain says why
      this.#dialog.classList.toggle("live", state === "live");
    });
    this.#dialog.addEventListener("close", () => this.close());

    // A modal dialog makes the page's controls inert, but not what listens on the whole window.
    const first = { capture: true, signal };
    addEventListener("keydown", (event) => this.#onKey(event), first);
    const refuse = (/** @type {Event} */ event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const name of ["drop", "paste"]) addEventListener(name, refuse, first);

    let timer = 0;
    const reshape = () => {
      const change = this.#size.map((side, axis) => Math.abs(side / this.#stagedFor[axis] - 1));
      if (film.isLive && Math.max(...change) > RESHAPE_SHARE) this.#restage(null);
    };
    const reshapeSoon = () => {
      clearTimeout(timer);
      timer = window.setTimeout(reshape, RESHAPE_DELAY_MS);
    };
    addEventListener("resize", reshapeSoon, { signal });
  }

  get #size() {
    return [this.#dialog.clientWidth, this.#dialog.clientHeight];
  }

  /** Have Python build a stage that fits the window. @param {string | null} chapter */
  async #stage(chapter) {
    this.#stagedFor = this.#size;
    const [width, height] = this.#stagedFor;
    const { left, top, right, bottom } = this.#clearing.getBoundingClientRect();
    const layout = { width, height, left, top, right, bottom };
    const complaint = await this.#film.ask("lesson", [layout, this.#gentle, chapter]);
    if (complaint) this.#film.emit("notice", `${complaint}.`.replace(/^the/, "The"));
  }

  /** @param {string | null} chapter null for the one that is playing */
  #restage(chapter) {
    this.#film.attempt(async () => {
      await this.#film.ready;
      await this.#stage(chapter);
      this.#film.setPlaying(this.#film.values.playing); // draws it, even if paused
    });
  }

  /** Python explains a name that it does not know. @param {string} chapter */
  go(chapter) {
    /** @type {import("./words.js").Chapter[]} */
    const known = this.#film.isLive ? this.#film.values.chapters : [];
    if (known.some(({ name }) => name === chapter)) this.#film.command("go", chapter);
    else this.#restage(chapter);
  }

  /** @param {number} by */
  #skip(by) {
    this.#film.command("skip", by);
  }

  close() {
    if (this.#film.signal.aborted) return;
    this.#film.close();
    leaveLessonAddress();
    this.#dialog.close();
    this.#dialog.inert = true;
    const fades = this.#dialog.getAnimations().map(({ finished }) => finished);
    Promise.allSettled(fades).then(() => this.#dialog.remove());
  }

  #act() {
    this.#film.command("act");
    this.#film.setPlaying(true);
  }

  #playOrPause() {
    this.#film.setPlaying(!this.#film.values.playing);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    event.stopImmediatePropagation();
    const isOnButton = event.target instanceof HTMLButtonElement;
    const { turn, aims } = this.#film.values;
    /** @type {Record<string, false | (() => void)>} */
    const keys = {
      ArrowLeft: () => this.#skip(-1),
      ArrowRight: () => this.#skip(1),
      ArrowUp: aims && (() => this.#film.command("tilt", TILT_DEGREES)),
      ArrowDown: aims && (() => this.#film.command("tilt", -TILT_DEGREES)),
      Enter: !isOnButton && turn && (() => this.#act()),
      " ": !isOnButton && (() => (turn ? this.#act() : this.#playOrPause())),
    };
    const run = keys[event.key];
    if (!run || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    run();
  }

  #playButton() {
    const button = iconButton("Pause", () => this.#playOrPause());
    this.#film.watch("playing", (playing) => {
      button.title = button.ariaLabel = playing ? "Pause the lesson" : "Play the lesson";
      button.classList.toggle("beckons", !playing);
      button.replaceChildren(icon(playing ? "pause" : "play"));
    });
    return button;
  }

  #turnButton() {
    const onclick = () => this.#act();
    const button = html("button", { type: "button", class: "turn", hidden: true, onclick });
    const hint = html("span", { class: "keys", hidden: true }, "or aim with ↑ ↓ and press Enter");
    this.#film.watch("aims", (aims) => {
      hint.hidden = !aims;
    });
    this.#film.watch("turn", (turn) => {
      if (document.activeElement === button) this.#dialog.focus();
      button.hidden = !turn;
      button.textContent = turn;
      if (turn) button.focus();
    });
    return html("div", { class: "cue" }, button, hint);
  }
}
