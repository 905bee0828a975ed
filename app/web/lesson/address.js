// The lesson's place in the address bar and in the browser's history, where Back leaves it.

const LESSON = /^#lesson(?:=(.*))?$/is;

/** The address that the lesson was opened from. @type {string | undefined} */
let openedFrom;

/** The chapter that the address names: "" for a bare `#lesson`, and undefined for no lesson. */
function addressedChapter() {
  const match = location.hash.match(LESSON);
  return match ? (new URLSearchParams(`name=${match[1] ?? ""}`).get("name") ?? "") : undefined;
}

/** Gives the lesson an entry of its own in the history, unless it was opened by its address. */
export function enterLessonAddress() {
  if (addressedChapter() !== undefined) return;
  openedFrom = location.href;
  history.pushState({ ...history.state, isLessonEntry: true }, "", "#lesson");
}

/** @param {string} chapter */
export function showChapterInAddress(chapter) {
  history.replaceState(history.state, "", `#lesson=${chapter}`);
}

export function leaveLessonAddress() {
  if (addressedChapter() === undefined) return;
  if (history.state?.isLessonEntry) history.back();
  else history.replaceState(history.state, "", location.pathname + location.search);
}

/** @param {(chapter: string | undefined) => void} follow called now, and after each change */
export function watchAddressedChapter(follow) {
  addEventListener("popstate", () => follow(addressedChapter()));
  follow(addressedChapter());
}

// The page may have come from a link to a scene, which coming back must not open afresh. This is
// added on import, so as to be ahead of the listeners that open links.
addEventListener("hashchange", (event) => {
  const isReturn = event.newURL === openedFrom && LESSON.test(new URL(event.oldURL).hash);
  if (isReturn) event.stopImmediatePropagation();
});
