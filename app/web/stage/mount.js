// Puts the canvas together with everything that lies on it or listens to it.

import { Gestures } from "./gestures.js";
import { listenForCursorKeys, shortcuts } from "./keys.js";
import { Notes } from "./notes.js";
import { mountOverlay } from "./overlay.js";
import { Pointers } from "./pointers.js";
import { Stage } from "./stage.js";

/**
 * @param {import("../playground.js").Playground} playground
 * @param {object} [options]
 * @param {boolean} [options.sharesPage] it leaves scrolling to the page
 * @param {boolean} [options.fillsScreen] on a small one, it zooms in on a world of another shape
 */
export function mountStage(playground, { sharesPage = false, fillsScreen = false } = {}) {
  const stage = new Stage(playground, fillsScreen);
  const gestures = new Gestures(playground, stage);
  const showCursor = mountOverlay(playground, stage.sheet);
  new Notes(playground, stage);
  const pointers = new Pointers(playground, stage, gestures, showCursor);
  if (sharesPage) pointers.yieldToScrolling();
  else stage.canvas.addEventListener("wheel", (event) => gestures.wheel(event), { passive: false });
  listenForCursorKeys(playground, stage, gestures, showCursor);
  for (const name of ["tool", "space"]) {
    playground.watch(name, () => stage.canvas.classList.toggle("grabs", gestures.movesView));
  }
  // If this cannot be downloaded, the worker's picture does just as well.
  const loadChoice = () => import("../gpu/choice.js").catch(() => undefined);
  if (navigator.gpu)
    playground.ready.then(loadChoice).then((it) => it?.chooseGpu(playground, stage));
  return { stage, shortcuts: shortcuts(playground, stage, gestures) };
}
