// The widget: puts the parts together, and hands each its share of Python's replies.

import { Charts } from "./charts.js";
import { Controls } from "./controls.js";
import { html, icon, iconButton } from "./dom.js";
import { Link } from "./link.js";
import { Palette } from "./palette.js";
import { Stage } from "./stage.js";

/** @import { Model, Reply } from "./types.js" */

const MAX_ERRORS = 3;
const PRINTED_LINES = 6;
const PRINTED_LETTERS = 2000;

class View {
  #versions = { picture: 0, palette: 0 };
  #isPlaying = false;
  #playButton = iconButton("play", "Play", () => this.#play(!this.#isPlaying));
  #tick = html("span", { class: "pp-tick" });
  #waiting = html("span", { class: "pp-waiting", role: "status" });
  #errors = html("div");
  #printed = html("pre", { class: "pp-printed" });
  #charts = new Charts();
  #link;
  #palette;
  #stage;
  #controls;
  #watcher;

  /** @param {Model} model */
  constructor(model) {
    const start = model.get("_start");
    this.#link = new Link(model, this);
    this.#palette = new Palette(start);
    this.#stage = new Stage(start.size, this.#palette, this.#link);
    this.#controls = new Controls(this.#link);
    this.#playButton.classList.add("pp-play");
    this.#stage.element.append(this.#waiting);
    const step = iconButton("step", "Step", () => this.#link.send(["play", false], ["step"]));
    this.element = html(
      "div",
      { class: "pp-view", style: `--shape: ${start.size[0] / start.size[1]}` },
      this.#stage.element,
      html("div", { class: "pp-bar" }, this.#playButton, step, ...this.#palette.tools, this.#tick),
      this.#palette.tray,
      this.#controls.element,
      this.#errors,
      this.#charts.element,
      this.#printed,
    );
    this.#watcher = new IntersectionObserver((changes) => {
      this.#link.see(changes[changes.length - 1].isIntersecting);
    });
    this.#watcher.observe(this.element);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#link.queue(["play", false], false);
    }
  }

  has() {
    return { ...this.#versions, charts: this.#charts.has() };
  }

  /**
   * @param {Reply} reply
   * @param {DataView<ArrayBuffer> | undefined} picture
   */
  async show(reply, picture) {
    this.#versions.picture = reply.picture;
    if (reply.palette) {
      this.#palette.offer(reply.palette.materials);
      this.#versions.palette = reply.palette.version;
    }
    if (reply.charts) this.#charts.show(reply.charts);
    // An older reply would pull a control back from under the hand.
    if (this.#link.isCurrent(reply)) {
      this.#controls.show(reply.controls);
      this.#showPlaying(reply.isPlaying);
    }
    this.#stage.label(reply.labels);
    const tick = `tick ${reply.tick}`;
    if (this.#tick.textContent !== tick) this.#tick.textContent = tick;
    if (reply.printed) this.#print(reply.printed);
    for (const error of reply.errors) this.#showError(error);
    if (picture) await this.#stage.draw(picture);
  }

  /** @param {boolean} isWaiting */
  wait(isWaiting) {
    this.#waiting.textContent = isWaiting ? "Waiting for Python…" : "";
  }

  close() {
    this.#watcher.disconnect();
    this.#stage.release();
    this.#link.close();
  }

  /** @param {boolean} isPlaying */
  #play(isPlaying) {
    this.#showPlaying(isPlaying);
    this.#link.send(["play", isPlaying]);
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    this.#playButton.title = this.#playButton.ariaLabel = isPlaying ? "Pause" : "Play";
    this.#playButton.replaceChildren(icon(isPlaying ? "pause" : "play"));
  }

  /** @param {string} text */
  #print(text) {
    const lines = (this.#printed.textContent + text).slice(-PRINTED_LETTERS).split("\n");
    this.#printed.textContent = lines.slice(-PRINTED_LINES - 1).join("\n");
  }

  /** @param {string} traceback */
  #showError(traceback) {
    const box = html("div", { class: "pp-error", role: "alert" }, html("pre", {}, traceback));
    box.append(iconButton("close", "Dismiss", () => box.remove()));
    this.#errors.append(box);
    if (this.#errors.childElementCount > MAX_ERRORS) this.#errors.firstChild?.remove();
  }
}

export default {
  /** @param {{ model: Model, el: HTMLElement }} widget */
  render({ model, el }) {
    const view = new View(model);
    el.append(view.element);
    return () => view.close();
  },
};
