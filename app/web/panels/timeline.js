// The strip on which launches are recorded, moved, deleted and looped.

import { capitalized, clamp, html, setPressed, textButton } from "../dom.js";

/** @typedef {[tick: number, name: string, color: string]} Mark */
/** @typedef {{position: number, length: number, isPlaying: boolean, isRecording: boolean, loops: boolean, ticksASecond: number}} State */

const LEAST_SECONDS = 10; // that the track spans while it is growing
const KEY_TICKS = 6;
const DRAG_PIXELS = 3;
const ARROWS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/** @param {import("../playground.js").Playground} playground */
export function timeline(playground) {
  /** @param {unknown[]} details */
  const obey = (...details) => playground.command("cue", ...details);
  /** @returns {State} */
  const state = () => playground.values["timeline.state"];
  /** @param {string} action */
  const start = (action) => {
    if (action === "record") playground.set("tool", "launch");
    playground.setPlaying(true);
    obey(action);
  };
  const record = textButton("Record", () => (state().isRecording ? obey("stop") : start("record")));
  const play = textButton("Play show", () => (state().isPlaying ? obey("stop") : start("play")));
  const loop = textButton("Loop", () => obey("loop", !state().loops));
  const remove = textButton("Delete", () => obey("delete", chosen));
  const empty = textButton("Delete all", () => obey("empty"));
  const clock = html("span", { class: "timeline-clock" });
  const hint = html("p", { class: "hint" });
  const marks = html("div");
  const track = html("div", { class: "timeline-track" }, hint, html("i"), marks);
  const buttons = html("div", { class: "chips" }, record, play, loop, remove, empty, clock);
  const attributes = { class: "timeline", role: "group", "aria-label": "Show's timeline" };
  const element = html("div", attributes, buttons, track);
  let [chosen, span] = [-1, 1];

  /** @param {number} clientX */
  function tickAt(clientX) {
    const { left, width } = track.getBoundingClientRect();
    return clamp(Math.round(((clientX - left) / width) * span), 0, Math.max(state().length - 1, 0));
  }

  /** @param {number} nth */
  function choose(nth) {
    chosen = nth;
    remove.disabled = nth < 0;
    for (const [n, mark] of [...marks.children].entries()) setPressed(mark, n === nth);
  }

  /** Python hears of a drag when it ends, so that it is one step to undo. @param {number} nth */
  function newMark(nth) {
    const mark = html("button", {
      type: "button",
      class: "timeline-mark",
      onfocus: () => choose(nth),
    });
    /** @type {{x: number, hasMoved: boolean} | undefined} */
    let grip;
    mark.addEventListener("pointerdown", ({ pointerId, clientX }) => {
      mark.setPointerCapture(pointerId);
      grip = { x: clientX, hasMoved: false };
      choose(nth);
    });
    mark.addEventListener("pointermove", ({ clientX }) => {
      if (grip) grip.hasMoved ||= Math.abs(clientX - grip.x) > DRAG_PIXELS;
      if (grip?.hasMoved) mark.style.setProperty("--tick", String(tickAt(clientX)));
    });
    mark.addEventListener("pointerup", ({ clientX }) => {
      if (grip?.hasMoved) obey("move", nth, tickAt(clientX));
      grip = undefined;
    });
    mark.addEventListener("pointercancel", () => {
      grip = undefined;
      showMarks(playground.values["timeline.marks"]);
    });
    mark.addEventListener("keydown", (event) => {
      const way = ARROWS.get(event.key);
      if (way) {
        const tick = Number(mark.style.getPropertyValue("--tick")) + way * KEY_TICKS;
        mark.style.setProperty("--tick", String(clamp(tick, 0, state().length - 1)));
        obey("move", nth, tick);
      } else if (event.key === "Delete" || event.key === "Backspace") obey("delete", nth);
      else return;
      event.preventDefault();
    });
    return mark;
  }

  /** Their buttons are kept, since one may have the focus. @param {Mark[]} all */
  function showMarks(all) {
    const [hadFocus, hasShrunk] = [
      marks.contains(document.activeElement),
      all.length < marks.children.length,
    ];
    while (marks.children.length > all.length) marks.lastChild?.remove();
    if (hasShrunk && !hadFocus) chosen = -1;
    if (hadFocus && !marks.contains(document.activeElement)) {
      /** @type {HTMLElement} */ (marks.lastChild ?? record).focus();
    }
    while (marks.children.length < all.length) marks.append(newMark(marks.children.length));
    const ticksASecond = state()?.ticksASecond ?? 1;
    for (const [nth, [tick, name, color]] of all.entries()) {
      const mark = /** @type {HTMLElement} */ (marks.children[nth]);
      mark.style.cssText = `--tick: ${tick}; --lane: ${nth % 3}; color: ${color}`;
      mark.ariaLabel = mark.title = `${capitalized(name)} at ${(tick / ticksASecond).toFixed(1)} s`;
    }
    choose(chosen < all.length ? chosen : -1);
    hint.hidden = all.length > 0;
    play.disabled = loop.disabled = empty.disabled = !all.length;
  }

  track.addEventListener("pointerdown", ({ target, clientX }) => {
    if (!(target instanceof HTMLButtonElement)) obey("seek", tickAt(clientX));
  });
  playground.watch("timeline.marks", showMarks);
  playground.watch("timeline.state", (/** @type {State} */ now) => {
    const { position, length, isPlaying, isRecording, loops, ticksASecond } = now;
    span = Math.max(length, isRecording && !loops ? LEAST_SECONDS * ticksASecond : 1);
    track.style.cssText = `--span: ${span}; --position: ${position}; --second: ${ticksASecond}`;
    clock.textContent = `${[position, length].map((n) => (n / ticksASecond).toFixed(1)).join(" / ")} s`;
    hint.textContent = isRecording
      ? "Now launch some rockets."
      : "Press Record, and launch rockets.";
    record.classList.toggle("recording", isRecording);
    record.textContent = isRecording ? "Finish" : "Record";
    play.textContent = isPlaying && !isRecording ? "Stop show" : "Play show";
    play.hidden = isRecording;
    setPressed(loop, loops);
  });
  // A show that plays must have its Stop in view, as after a reload or from a link.
  for (const name of ["timeline", "timeline.state"]) {
    playground.watch(name, () => {
      element.hidden = !(playground.values.timeline || state()?.isPlaying);
    });
  }
  return element;
}
