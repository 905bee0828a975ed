// <particle-playground>. Its attributes, methods and events are in docs/embedding.md.

import { html } from "../dom.js";
import { LOOK_ATTRIBUTES, SCENE_ATTRIBUTES } from "./attributes.js";
import { Exhibit } from "./exhibit.js";

const TAG = "particle-playground";
const NEAR = "200px";
const STYLES = ["page", "stage", "swatches", "controls", "desk", "embed"];

// This holds the element's place in the page while its style sheets are on their way.
const placeholder = new CSSStyleSheet();
placeholder.replaceSync(`
  :host {
    all: initial;
    display: block;
    width: var(--playground-width);
    max-width: 100%;
    overflow-anchor: none; /* its parts come and go as it starts */
    height: var(--playground-height);
  }
  :host([overlay]:not([overlay="false" i])) {
    position: fixed;
    inset: 0;
    z-index: 2147483647;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  :host([hidden]) { display: none; }
  :where(.playground) { visibility: hidden; overflow: hidden; aspect-ratio: 3 / 2; }
`);

export class ParticlePlayground extends HTMLElement {
  static observedAttributes = [...SCENE_ATTRIBUTES, ...LOOK_ATTRIBUTES];
  #root = this.attachShadow({ mode: "open" });
  /** @type {Exhibit | undefined} */
  #made;
  #watchers = [
    new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && this.#made?.start(), {
      rootMargin: NEAR,
    }),
    new IntersectionObserver((seen) => {
      if (this.#made) this.#made.playground.suspended = !seen.at(-1)?.isIntersecting;
    }),
  ];

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [placeholder];
    for (const name of STYLES) {
      const { href } = new URL(`../css/${name}.css`, import.meta.url);
      this.#root.append(html("link", { rel: "stylesheet", href }));
    }
  }

  /** Made late, so that a script can set attributes and add children first. */
  get #exhibit() {
    if (!this.#made) {
      this.#made = new Exhibit(this);
      this.#made.playground.suspended = true;
      this.#root.append(this.#made.element);
      for (const watcher of this.#watchers) watcher.observe(this);
    }
    return this.#made;
  }

  #discard() {
    for (const watcher of this.#watchers) watcher.disconnect();
    this.#made?.close();
    this.#made?.element.remove();
    this.#made = undefined;
  }

  connectedCallback() {
    const show = () => this.isConnected && this.#exhibit;
    // While the page is being parsed, the child script may be still to come.
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
    else queueMicrotask(show);
  }

  /** An element that is only being moved keeps its world. */
  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.#discard());
  }

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (before === now || !this.#made) return;
    if (LOOK_ATTRIBUTES.includes(name)) return this.#made.dress();
    this.#discard();
    this.connectedCallback();
  }

  /** An author who asks something of the world need not wait for it to near the screen. */
  get #started() {
    this.#exhibit.start();
    return this.#exhibit.api;
  }

  get ready() {
    return this.#exhibit.api.ready;
  }

  get stats() {
    return this.#exhibit.api.stats;
  }

  play() {
    this.#exhibit.api.play();
  }

  pause() {
    this.#exhibit.api.pause();
  }

  step(ticks = 1) {
    return this.#started.step(ticks);
  }

  save() {
    return this.#started.save();
  }

  /** @param {Uint8Array<ArrayBuffer> | ArrayBuffer | Blob} data */
  load(data) {
    return this.#started.load(data);
  }

  /** @param {string | object} [effect] @param {unknown[]} given */
  emit(effect, ...given) {
    this.#exhibit.rise();
    return this.#started.emit(effect, ...given);
  }

  /** @param {unknown[]} given */
  launch(...given) {
    this.#exhibit.rise();
    return this.#started.launch(...given);
  }

  /** @param {string} python */
  run(python) {
    return this.#started.run(python);
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, ParticlePlayground);
