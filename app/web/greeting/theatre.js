// Where a greeting is made and watched: a world of its own that fills the window.
// The show itself is Python's, in particle_playground/scenes/greeting.py.

import { html, iconButton, sentence, setPressed, textButton } from "../dom.js";
import { transportButtons } from "../panels/toolbar.js";
import { Playground } from "../playground.js";
import { SITE } from "../runtime/places.js";
import { Speaker } from "../sound/speaker.js";
import { mountStage } from "../stage/mount.js";
import { worldSizeFor } from "../stage/stage.js";
import { curtain, notices } from "../stage/status.js";
import { Recorder } from "../storage/recorder.js";
import { Form } from "./form.js";

/** @import { Greeting } from "./link.js" */
/** @typedef {"show" | "words" | "still"} Part */

const TYPING_MS = 450;
const RESHAPE_MS = 250;
const RESHAPE_SHARE = 0.15; // a smaller change of the window's shape leaves the world as it is
const READING_TICKS = 90; // before a card comes back
const FILMED_READING_TICKS = 180;

export class Theatre {
  #world = new Playground(() => this.#open());
  #stage = mountStage(this.#world, { sharesPage: true }).stage;
  #speaker = new Speaker(this.#world);
  #recorder = new Recorder(this.#stage, this.#speaker, (ending) => `fireworks${ending}`);
  #form = new Form({
    change: () => this.#previewSoon(),
    watch: () => this.#play("show"),
    film: () => this.#film(),
  });
  #words = html("h1", { class: "unseen", dir: "auto", "aria-live": "polite" });
  #skip = textButton("Skip to the end", () => this.#play("words"));
  #invitation = this.#invite();
  /** @type {HTMLDialogElement} */
  #dialog;
  #prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** The one that was sent, until the reader makes their own. @type {Greeting | undefined} */
  #received;
  /** @type {Part} */
  #part = "words";
  #endsAt = Number.POSITIVE_INFINITY;
  #takes = 0;
  #timer = 0;

  /** @param {{isGentle?: boolean, canClose?: boolean}} options */
  constructor({ isGentle = false, canClose = false }) {
    const world = this.#world;
    const calm = textButton("No flashes", () =>
      world.set("view.gentle", !world.values["view.gentle"]),
    );
    world.watch("view.gentle", (isOn) => setPressed(calm, isOn));
    const [pause] = transportButtons(world);
    const leave = canClose ? [iconButton("Close", () => this.#dialog.close())] : [];
    const top = html(
      "div",
      { class: "greeting-top" },
      this.#skip,
      calm,
      pause,
      this.#speaker.button,
      ...leave,
    );
    this.#dialog = html(
      "dialog",
      { class: "greeting", "aria-label": "Fireworks", tabindex: -1, closedby: !canClose && "none" },
      this.#words,
      this.#stage.element,
      top,
      this.#form.element,
      this.#invitation,
      html("div", { class: "messages" }, notices(world)),
      curtain(world, () => world.start()),
    );
    document.querySelector("main")?.append(this.#dialog);
    this.#dialog.showModal();
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => world.signal.addEventListener("abort", () => resolve()));
    this.#listen(canClose);
    world.set("view.gentle", isGentle || this.#prefersStill);
    world.set("tool", "launch");
  }

  /** @param {boolean} canClose */
  #listen(canClose) {
    const world = this.#world;
    const { signal } = world;
    this.#dialog.addEventListener("close", () => {
      if (!canClose) return this.#dialog.showModal();
      this.#recorder.drop();
      world.close();
      this.#dialog.remove();
    });
    this.#dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#part !== "show") return;
      event.preventDefault(); // it leaves the show, and keeps what was typed
      this.#play("words");
    });
    world.on("command", ([name]) => name === "press" && world.setPlaying(true));
    // The page's own shortcuts, and files that are dropped on it, listen on the whole document.
    for (const name of ["keydown", "paste", "drop"]) {
      this.#dialog.addEventListener(name, (event) => event.stopPropagation());
    }
    this.#dialog.addEventListener("drop", (event) => event.preventDefault());
    world.on("frame", ({ stats }) => stats.tick >= this.#endsAt && this.#end());
    let timer = 0;
    const reshapeSoon = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => this.#reshape(), RESHAPE_MS);
    };
    addEventListener("resize", reshapeSoon, { signal });
  }

  /** A show is not started again for it, so this waits for the end. */
  #reshape() {
    const [[width, height], [across, down]] = [this.#world.size, worldSizeFor(this.#stage.element)];
    const change = Math.abs(Math.log(width / height / (across / down)));
    const isFree = this.#world.isLive && this.#part !== "show" && !this.#recorder.isRecording;
    if (change > RESHAPE_SHARE && isFree) this.#play("words");
  }

  #invite() {
    const own = textButton("Make your own", () => this.compose());
    own.classList.add("main");
    const again = textButton("Watch the show", () => this.#play("show"));
    const film = textButton("Save as video", () => this.#film());
    const more = html("a", { href: SITE.href }, "play with sand, water and fire");
    return html(
      "section",
      { class: "greeting-card", "aria-label": "Your turn" },
      html("div", { class: "chips actions" }, again, film, own),
      html("p", { class: "hint" }, "Tap the sky to launch more, or ", more, "."),
    );
  }

  /** @param {Greeting} greeting */
  show(greeting) {
    this.#received = greeting;
    this.#dialog.focus();
    this.#play(this.#prefersStill ? "words" : "show");
  }

  compose(complaint = "") {
    this.#received = undefined;
    this.#play("words");
    this.#form.say(complaint);
    this.#form.focus();
  }

  #previewSoon() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#play("words"), TYPING_MS);
  }

  /** With reduced motion, only a show that was asked for moves. @param {Part} part */
  async #play(part) {
    const world = this.#world;
    clearTimeout(this.#timer);
    this.#recorder.drop();
    this.#part = part !== "show" && this.#prefersStill ? "still" : part;
    this.#endsAt = Number.POSITIVE_INFINITY;
    this.#showCards();
    world.setPlaying(this.#part !== "still");
    if (!this.#takes++) return world.start();
    await world.started();
    if (!world.signal.aborted) await world.hold(() => this.#open());
  }

  async #open() {
    const [world, take] = [this.#world, this.#takes];
    const { text, mood, colors } = this.#received ?? this.#form.greeting;
    const size = worldSizeFor(this.#stage.element);
    const details = [size, text, mood, colors, this.#part, world.values["view.gentle"]];
    try {
      const lastTick = await world.ask("greeting", details);
      if (take !== this.#takes && !world.isLive) await this.#open();
      else if (take === this.#takes && this.#part === "show")
        this.#endsAt = lastTick + READING_TICKS;
    } catch (error) {
      const complaint = sentence(/** @type {Error} */ (error).message);
      if (this.#received) return this.compose(complaint);
      this.#end();
      this.#form.say(complaint);
    }
  }

  #end() {
    [this.#part, this.#endsAt] = ["words", Number.POSITIVE_INFINITY];
    if (this.#recorder.isRecording) this.#recorder.toggle();
    this.#showCards();
    this.#reshape();
  }

  #showCards() {
    const isShowing = this.#part === "show";
    const hadFocus = this.#dialog.querySelector(".greeting-card:focus-within");
    this.#dialog.classList.toggle("showing", isShowing);
    this.#form.element.hidden = isShowing || Boolean(this.#received);
    this.#invitation.hidden = isShowing || !this.#received;
    this.#skip.hidden = !isShowing;
    this.#words.textContent = (!isShowing && this.#received?.text) || "A firework show";
    if (isShowing && hadFocus) this.#dialog.focus();
  }

  /** A video is made as the show plays. */
  #film() {
    this.#world.attempt(async () => {
      await this.#recorder.drop();
      await this.#play("show");
      if (this.#part !== "show" || this.#recorder.isRecording) return;
      this.#endsAt += FILMED_READING_TICKS - READING_TICKS;
      this.#world.emit("notice", "Recording. The video is saved when the show ends.");
      await this.#recorder.toggle();
      this.#reshape();
    });
  }
}
