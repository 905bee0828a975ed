// The words over the picture: captions, meters' cards, and hints about rigs.

import { clamp, html, svg, textButton } from "../dom.js";
import { placeAll } from "./placing.js";

/** @import { Hint, Meter, Overlay, Point } from "../types.js" */
/** @import { Box } from "./placing.js" */
/** @typedef {{element: HTMLElement, at: Point, kind: string}} Note */

const PLOT = { width: 118, height: 22 };
const COVERS = ".toolbar, .panel, .covers"; // the page's own parts that lie over the stage

/** @param {number[]} sides @returns {Box} */
const boxOf = ([left, top, right, bottom]) => ({ left, top, right, bottom });

/** What is on a meter's card. @param {Meter} meter */
function readings({ rate, total, history }) {
  const most = Math.max(...history, 1);
  const line = history.map((value, n) => [
    (n * PLOT.width) / (history.length - 1),
    PLOT.height - 1 - (value / most) * (PLOT.height - 2),
  ]);
  const d = `M0 ${PLOT.height}L${line.join("L")}V${PLOT.height}`;
  return [
    html("b", {}, rate.toFixed(rate < 100 ? 1 : 0)),
    " cells/s ",
    html("span", {}, `${total.toLocaleString("en")} in all`),
    svg(
      "svg",
      { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, "aria-hidden": "true" },
      svg("path", { d }),
    ),
  ];
}

export class Notes {
  #leaders = svg("svg", { class: "leaders", "aria-hidden": "true" });
  #element = html("div", { class: "notes" }, this.#leaders);
  /** By what each says and where, so that a button stays under a finger. @type {Map<string, Note>} */
  #notes = new Map();
  /** What the hints are about, besides pipework. @type {number[][]} */
  #subjects = [];
  #watcher = new ResizeObserver(() => this.#layOut());
  #watched = new WeakSet();
  #playground;
  #stage;

  /**
   * @param {import("../playground.js").Playground} playground
   * @param {import("./stage.js").Stage} stage
   */
  constructor(playground, stage) {
    this.#playground = playground;
    this.#stage = stage;
    stage.sheet.append(this.#element);
    playground.on("overlay", (overlay) => this.#show(overlay));
    playground.watch("pipework", () => this.#layOut());
    stage.addEventListener("layout", () => this.#layOut());
    playground.signal.addEventListener("abort", () => this.#watcher.disconnect());
  }

  /** @param {Overlay} overlay */
  #show({ labels, meters, hints }) {
    const before = this.#notes;
    this.#notes = new Map();
    /** @param {string} kind @param {{x: number, y: number, text?: string}} about @param {() => HTMLElement} make */
    const keep = (kind, { x, y, text }, make) => {
      const key = JSON.stringify([kind, x, y, text]);
      const note = this.#notes.get(key) ?? before.get(key) ?? { element: make(), at: [x, y], kind };
      this.#notes.set(key, note);
      if (!note.element.parentNode) this.#element.append(note.element);
      return note.element;
    };
    for (const label of labels) {
      keep("label", label, () => html("p", { class: "label" }, label.text));
    }
    for (const meter of meters) {
      const card = () => html("div", { class: "meter", role: "group", "aria-label": "Flow meter" });
      keep("meter", meter, card).replaceChildren(...readings(meter));
    }
    for (const hint of hints) keep("advice", hint, () => this.#advice(hint));
    this.#subjects = hints.map(({ subject }) => subject).filter((box) => box.length);
    const gone = [...before].filter(([key]) => !this.#notes.has(key));
    for (const [, note] of gone) note.element.remove();
    if (gone.length || before.size !== this.#notes.size) this.#layOut();
  }

  /** @param {Hint} hint */
  #advice({ text, action, x, y }) {
    const element = html("p", { class: "advice", role: "note" }, text);
    element.classList.toggle("wordless", !text);
    if (action) {
      element.append(textButton(action, () => this.#playground.command("act", action, x, y)));
    }
    return element;
  }

  /** In CSS pixels from the sheet's corner. */
  #obstacles() {
    const { sheet, element, layout } = this.#stage;
    const { x, y } = sheet.getBoundingClientRect();
    const covers = [...(element.closest("main")?.querySelectorAll(COVERS) ?? [])];
    for (const cover of covers.filter((each) => !this.#watched.has(each))) {
      this.#watched.add(cover);
      this.#watcher.observe(cover);
    }
    /** @type {number[][]} */
    const rigs = [...(this.#playground.values.pipework ?? []), ...this.#subjects];
    return {
      covers: covers
        .map((cover) => cover.getBoundingClientRect())
        .filter((box) => box.width)
        .map((box) => boxOf([box.left - x, box.top - y, box.right - x, box.bottom - y])),
      rigs: rigs.map((box) => boxOf(box.map((cells) => cells * layout.scale))),
    };
  }

  #layOut() {
    const notes = [...this.#notes.values()];
    this.#leaders.replaceChildren();
    if (!notes.length) return;
    const { room, corner, scale } = this.#stage.layout;
    const [left, top] = [-corner[0], -corner[1]];
    const view = { left, top, right: left + room[0], bottom: top + room[1] };
    this.#element.style.setProperty("--room", `${room[0]}px`);
    this.#element.classList.toggle("cramped", scale < 1);
    const wishes = notes.map(({ element, at, kind }) => ({
      at: /** @type {Point} */ (at.map((cells) => (cells + 0.5) * scale)),
      size: /** @type {Point} */ ([element.offsetWidth, element.offsetHeight]),
      isBeside: kind !== "label",
      isUrgent: kind === "advice",
    }));
    placeAll(wishes, this.#obstacles(), view).forEach((box, n) => {
      const { element, kind } = notes[n];
      element.style.visibility = box ? "" : "hidden";
      if (!box) return;
      element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
      const [x, y] = wishes[n].at;
      const d = `M${x} ${y}L${clamp(x, box.left + 8, box.right - 8)} ${clamp(y, box.top, box.bottom)}`;
      if (wishes[n].isBeside) this.#leaders.append(svg("path", { class: `to-${kind}`, d }));
    });
  }
}
