// Mouse, pen and fingers on the canvas.

/** @import { Point } from "../types.js" */

// A finger waits this long before it paints, in case a second joins it for a pinch.
const PINCH_WINDOW_MS = 110;
const HOLD_MS = 300; // and this long if one has, or if it may be about to scroll the page
const SLOP_PIXELS = 9;
const MIDDLE_BUTTON = 1;

/**
 * @typedef {object} Contact
 * @property {number} id
 * @property {"waiting" | "tool" | "view" | "pinch"} role
 * @property {Point} start in the window
 * @property {Point} at
 * @property {number} [timer]
 */

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {Contact} contact */
const travel = (contact) => distance(contact.start, contact.at);

export class Pointers {
  /** @type {Map<number, Contact>} */
  #contacts = new Map();
  #playground;
  #stage;
  #gestures;
  #showCursor;
  #yields = false;

  /**
   * @param {import("../playground.js").Playground} playground
   * @param {import("./stage.js").Stage} stage
   * @param {import("./gestures.js").Gestures} gestures
   * @param {(at: Point | null) => void} showCursor
   */
  constructor(playground, stage, gestures, showCursor) {
    this.#playground = playground;
    this.#stage = stage;
    this.#gestures = gestures;
    this.#showCursor = showCursor;
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => {
      this.#move(event);
      this.#end(event.pointerId, "release");
      this.#noteShift(event);
    });
    canvas.addEventListener("pointercancel", (event) => this.#end(event.pointerId, "cancel"));
    canvas.addEventListener("lostpointercapture", (event) => this.#end(event.pointerId, "cancel"));
    canvas.addEventListener("pointerleave", () => {
      showCursor(null);
      playground.command("leave");
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    const cancelAll = () => {
      for (const id of this.#contacts.keys()) this.#end(id, "cancel");
    };
    const { signal } = playground;
    addEventListener("blur", cancelAll, { signal });
    addEventListener("keydown", (event) => this.#noteShift(event), { signal });
    addEventListener("keyup", (event) => this.#noteShift(event), { signal });
  }

  /** Shift snaps a gesture, from the moment that it is held. @param {KeyboardEvent | PointerEvent} event */
  #noteShift({ shiftKey }) {
    const isHeld = shiftKey && this.#playing("tool").length > 0;
    if (isHeld !== Boolean(this.#playground.values.shift)) this.#playground.set("shift", isHeld);
  }

  /** Let a finger scroll the page, unless it starts sideways or is held first. */
  yieldToScrolling() {
    this.#yields = true;
    /** @param {TouchEvent} event */
    const holdPage = (event) =>
      event.cancelable && this.#playing("tool").length && event.preventDefault();
    this.#stage.canvas.addEventListener("touchmove", holdPage, { passive: false });
  }

  /** @param {Contact["role"]} role */
  #playing(role) {
    return [...this.#contacts.values()].filter((contact) => contact.role === role);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button > MIDDLE_BUTTON) return;
    this.#stage.canvas.setPointerCapture(event.pointerId);
    /** @type {Point} */
    const at = [event.clientX, event.clientY];
    /** @type {Contact} */
    const contact = { id: event.pointerId, role: "waiting", start: at, at };
    const [partner] = this.#playing("waiting");
    this.#contacts.set(contact.id, contact);
    if (event.button === MIDDLE_BUTTON || this.#gestures.movesView) {
      event.preventDefault();
      contact.role = "view";
    } else if (event.pointerType !== "touch") {
      this.#press(contact);
    } else {
      // Two fingers that land together get longer to show whether they are pinching.
      const wait = partner || this.#yields ? HOLD_MS : PINCH_WINDOW_MS;
      for (const finger of this.#playing("waiting")) {
        clearTimeout(finger.timer);
        finger.timer = window.setTimeout(() => this.#press(finger), wait);
      }
    }
  }

  /** @param {Contact} contact */
  #press(contact) {
    if (contact.role !== "waiting") return;
    clearTimeout(contact.timer);
    contact.role = "tool";
    this.#playground.command("press", contact.id, ...this.#stage.toWorld(contact.start));
    if (travel(contact)) this.#drag(contact.id, contact.at);
  }

  /** @param {number} id @param {Point} client */
  #drag(id, client) {
    const at = this.#stage.toWorld(client);
    this.#playground.command("drag", id, ...at);
    this.#showCursor(at);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    this.#noteShift(event);
    const contact = this.#contacts.get(event.pointerId);
    /** @type {Point} */
    const at = [event.clientX, event.clientY];
    if (!contact) {
      this.#drag(event.pointerId, at);
      return;
    }
    const before = contact.at;
    if (!distance(before, at)) return;
    contact.at = at;
    if (contact.role === "tool") {
      // The browser folds fast movements into one event, but keeps the path.
      const path = event.getCoalescedEvents?.().slice(0, -1) ?? [];
      for (const step of [...path, event]) this.#drag(contact.id, [step.clientX, step.clientY]);
    } else if (contact.role === "waiting") {
      this.#decide();
    } else {
      this.#moveView(contact, before);
    }
  }

  /**
   * Two fingers that part or close are pinching, and two that move together pan a world that is not
   * all in view. Any others that move are painting.
   */
  #decide() {
    const waiting = this.#playing("waiting");
    const [first, second] = waiting;
    const moved = waiting.reduce((sum, finger) => sum + travel(finger), 0);
    if (moved < SLOP_PIXELS * waiting.length) return;
    const [right, down] = [0, 1].map((axis) => Math.abs(first.at[axis] - first.start[axis]));
    if (this.#yields && (second || down >= right)) return; // the browser is about to take over
    const parted =
      waiting.length === 2 && distance(first.at, second.at) - distance(first.start, second.start);
    // Fingers report one after the other, so one that is alone in moving proves nothing yet.
    if (parted !== false && !waiting.every(travel) && moved < 6 * SLOP_PIXELS) return;
    for (const finger of waiting) {
      if (parted && Math.abs(parted) > 0.7 * moved) finger.role = "pinch";
      else if (waiting.length === 2 && this.#stage.zoom > 1) finger.role = "view";
      else this.#press(finger);
    }
  }

  /** @param {Contact} contact @param {Point} before */
  #moveView(contact, before) {
    const fingers = this.#playing(contact.role);
    const other = fingers.find((finger) => finger !== contact);
    const [right, down] = [contact.at[0] - before[0], contact.at[1] - before[1]];
    if (contact.role === "view") this.#gestures.move(right / fingers.length, down / fingers.length);
    if (!other || (contact.role === "view" && !this.#gestures.movesView)) return;
    const middle = this.#stage.toWorld([
      (contact.at[0] + other.at[0]) / 2,
      (contact.at[1] + other.at[1]) / 2,
    ]);
    const factor = (distance(contact.at, other.at) + 1) / (distance(before, other.at) + 1);
    this.#gestures.scale(factor, middle);
    this.#showCursor(middle);
  }

  /** @param {number} id @param {"release" | "cancel"} how */
  #end(id, how) {
    const contact = this.#contacts.get(id);
    if (!contact) return;
    if (how === "release") this.#press(contact); // a tap
    clearTimeout(contact.timer);
    if (contact.role === "tool") this.#playground.command(how, id);
    this.#contacts.delete(id);
  }
}
