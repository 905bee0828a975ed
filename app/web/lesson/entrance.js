// The ways into the lesson: its addresses, and the offer on a first visit. The rest loads on demand.

import { html, icon, iconButton } from "../dom.js";
import { loadStyles } from "../styles.js";
import { watchAddressedChapter } from "./address.js";

const OFFERED = "particle-playground lesson offered";

/** With storage denied, every visit is a first one. */
function isFirstVisit() {
  try {
    if (localStorage.getItem(OFFERED)) return false;
    localStorage.setItem(OFFERED, "yes");
  } catch {}
  return true;
}

/**
 * @param {import("../playground.js").Playground} playground the visitor's own
 * @param {import("../storage/autosave.js").Autosave} autosave
 * @param {HTMLElement} floating where the offer goes
 * @returns {() => void} opens the lesson
 */
export function lessonEntrance(playground, autosave, floating) {
  /** @type {import("./lesson.js").Lesson | undefined} */
  let lesson;
  let isOpen = false;

  const open = (chapter = "") =>
    playground.attempt(async () => {
      if (isOpen) return lesson?.go(chapter);
      isOpen = playground.suspended = true;
      try {
        const [{ Lesson }] = await Promise.all([
          import("./lesson.js"),
          loadStyles("lesson/lesson.css"),
        ]);
        offer.remove();
        lesson = new Lesson(/** @type {HTMLElement} */ (floating.parentElement), chapter);
        await lesson.closed;
      } finally {
        lesson = undefined;
        isOpen = playground.suspended = false;
      }
    });

  /** @type {HTMLElement} */
  const offer = html(
    "div",
    { class: "offer covers" },
    html(
      "button",
      { type: "button", onclick: () => open() },
      icon("play"),
      "How it works, in 90 seconds",
    ),
    iconButton("No thanks", () => offer.remove(), "close"),
  );

  playground.ready.then(async () => {
    watchAddressedChapter((chapter) => (chapter === undefined ? lesson?.close() : open(chapter)));
    if (!isFirstVisit() || isOpen) return;
    // It would cover the next scene. The opening, laid out afresh for a turned phone, has no title.
    autosave.addEventListener("title", () => autosave.title && offer.remove());
    // An offer that will not load is not worth a complaint.
    loadStyles("lesson/offer.css").then(
      () => isOpen || floating.append(offer),
      () => {},
    );
  });
  return () => open();
}
