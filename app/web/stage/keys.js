// The keyboard: shortcuts, and a cursor that the arrow keys move over the canvas.

import { clamp } from "../dom.js";

/** @import { Point } from "../types.js" */

const KEYBOARD_POINTER = -7;
const PAN_PIXELS = 40;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", Escape: "Escape" };

/** @typedef {{keys: string[], does: string, run?: () => unknown}} Shortcut */

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("./stage.js").Stage} stage
 * @param {import("./gestures.js").Gestures} gestures
 * @returns {Shortcut[]}
 */
export function shortcuts(playground, stage, gestures) {
  /** @param {string} action */
  const act = (action) => () => playground.command("act", action);
  /** @param {string} name @param {string} value */
  const choose = (name, value) => () => playground.set(name, value);
  const step = () => {
    playground.setPlaying(false);
    playground.attempt(() => playground.change("step", [1]));
  };
  const erase = () => {
    playground.set("tool", "brush");
    playground.set("material", "empty");
  };
  return [
    { keys: ["Arrows"], does: "Move the cursor on the canvas; with Alt, one cell at a time" },
    { keys: ["Enter"], does: "Use the tool at the cursor; hold it and move to drag" },
    { keys: ["Shift+Arrows"], does: "Pan, or orbit the 3D sky" },
    { keys: ["Shift"], does: "Hold it to snap lines to 45°, and boxes to squares" },
    {
      keys: ["Escape"],
      does: "Cancel a gesture, put back a meter, or deselect",
      run: act("Cancel"),
    },
    {
      keys: ["Space"],
      does: "Pause or play",
      run: () => playground.setPlaying(!playground.values.playing),
    },
    { keys: ["."], does: "Step one tick", run: step },
    { keys: ["["], does: "Smaller brush", run: () => gestures.resizeBrush((size) => size - 1) },
    { keys: ["]"], does: "Larger brush", run: () => gestures.resizeBrush((size) => size + 1) },
    { keys: ["+", "="], does: "Zoom in", run: () => gestures.zoom(1.25) },
    { keys: ["-"], does: "Zoom out", run: () => gestures.zoom(0.8) },
    { keys: ["0"], does: "See the whole world", run: () => stage.fit() },
    { keys: ["B"], does: "Brush", run: choose("tool", "brush") },
    { keys: ["E"], does: "Eraser", run: erase },
    { keys: ["I"], does: "Eyedropper", run: choose("tool", "eyedropper") },
    { keys: ["P"], does: "Push", run: choose("tool", "push") },
    { keys: ["F"], does: "Fireworks", run: choose("tool", "launch") },
    { keys: ["S"], does: "Select", run: choose("tool", "select") },
    {
      keys: ["T"],
      does: "Thermal view",
      run: () => playground.set("view.thermal", !playground.values["view.thermal"]),
    },
    {
      keys: ["A"],
      does: "Air view",
      run: () => playground.set("view.air", !playground.values["view.air"]),
    },
    { keys: ["Ctrl+Z"], does: "Undo", run: act("Undo") },
    { keys: ["Ctrl+Y", "Ctrl+Shift+Z"], does: "Redo", run: act("Redo") },
    { keys: ["Ctrl+C"], does: "Copy", run: act("Copy") },
    { keys: ["Ctrl+X"], does: "Cut", run: act("Cut") },
    { keys: ["Ctrl+V"], does: "Paste", run: act("Paste") },
    { keys: ["M"], does: "Mirror what was copied", run: act("Mirror") },
    { keys: ["R"], does: "Rotate what was copied", run: act("Rotate") },
  ];
}

/** @param {HTMLElement | Document} root @param {Shortcut[]} list */
export function listenForShortcuts(root, list) {
  // Space works a button only if the keyboard went to it. A click leaves the focus there too.
  let isFocusedByKeys = false;
  root.addEventListener("focusin", (event) => {
    isFocusedByKeys = /** @type {Element} */ (event.composedPath()[0]).matches(":focus-visible");
  });
  root.addEventListener("pointerdown", () => {
    isFocusedByKeys = false;
  });
  root.addEventListener("keydown", (given) => {
    const event = /** @type {KeyboardEvent} */ (given);
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const typing =
      "textarea, select, dialog, [contenteditable], input[type=text], input[type=number]";
    if (event.defaultPrevented || event.altKey || target.closest?.(typing)) return;
    const answersSpace = target.closest?.("button, input:not([type=range]), summary");
    if (event.key === " " && answersSpace && isFocusedByKeys) return;
    const key = KEY_NAMES[event.key] ?? event.key.toUpperCase();
    const held = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
    if (held + key === "Ctrl+C" && getSelection()?.toString()) return;
    const run = list.find(({ keys }) => keys.includes(held + key))?.run;
    if (!run) return;
    event.preventDefault();
    if (key === "Space" && answersSpace) target.blur(); // or the key's release might click it
    run();
  });
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("./stage.js").Stage} stage
 * @param {import("./gestures.js").Gestures} gestures
 * @param {(at: Point | null) => void} showCursor
 */
export function listenForCursorKeys(playground, stage, gestures, showCursor) {
  const { canvas } = stage;
  /** @type {Point | undefined} */
  let cursor;
  /** @param {Point} by */
  const moveCursor = (by) => {
    const { size } = playground;
    const from = cursor ?? size.map((side) => Math.floor(side / 2) + 0.5);
    const [x, y] = [0, 1].map((axis) => clamp(from[axis] + by[axis], 0.5, size[axis] - 0.5));
    cursor = [x, y];
    playground.command("drag", KEYBOARD_POINTER, x, y);
    stage.reveal(cursor);
    showCursor(cursor);
    return cursor;
  };
  // Pressing an arrow stops Enter repeating, but it is still down until its keyup.
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow && (event.shiftKey || gestures.movesView)) {
      gestures.move(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS);
    } else if (arrow) {
      const cells = event.altKey ? 1 : 6;
      moveCursor([arrow[0] * cells, arrow[1] * cells]);
    } else if (event.key !== "Enter") {
      return;
    } else if (!event.repeat && !gestures.movesView) {
      playground.command("press", KEYBOARD_POINTER, ...moveCursor([0, 0]));
    }
    event.preventDefault();
  });
  canvas.addEventListener("keyup", ({ key }) => {
    if (key === "Enter") playground.command("release", KEYBOARD_POINTER);
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) moveCursor([0, 0]);
  });
  canvas.addEventListener("blur", () => {
    playground.command("cancel", KEYBOARD_POINTER);
    showCursor(null);
  });
}
