// Ways of working buttons that the browser does not give: a long press, and the arrow keys.

const HOLD_MS = 450;
const SLIP_PIXELS = 10;

/** A long press or a right click, which is then not a click. @param {HTMLElement} button @param {() => void} run */
export function onHold(button, run) {
  let [timer, wasHeld] = [0, false];
  let start = [0, 0];
  const forget = () => clearTimeout(timer);
  const hold = () => {
    forget();
    wasHeld = true;
    run();
  };
  // iOS has no `contextmenu`.
  button.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    [wasHeld, start] = [false, [x, y]];
    if (pointerType !== "mouse") timer = window.setTimeout(hold, HOLD_MS);
  });
  button.addEventListener("pointermove", ({ x, y }) => {
    if (Math.hypot(x - start[0], y - start[1]) > SLIP_PIXELS) forget();
  });
  button.addEventListener("pointerup", forget);
  button.addEventListener("pointercancel", forget);
  button.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    hold();
  });
  /** @param {MouseEvent} event */
  const swallow = (event) => wasHeld && event.detail && event.stopImmediatePropagation();
  button.addEventListener("click", swallow, { capture: true });
}

/** Moves the focus among the buttons of a grid or a list. @param {KeyboardEvent} event */
export function followArrows(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  if (!from.matches(".choices > button")) return;
  const all = /** @type {HTMLElement[]} */ ([...(from.parentElement?.children ?? [])]);
  const columns = all.filter(({ offsetTop }) => offsetTop === all[0].offsetTop).length;
  const at = all.indexOf(from);
  const hasRowBelow = Math.floor(at / columns) < Math.floor((all.length - 1) / columns);
  const to = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - columns,
    ArrowDown: hasRowBelow ? Math.min(at + columns, all.length - 1) : at,
    Home: 0,
    End: all.length - 1,
  }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  all[to]?.focus();
}
