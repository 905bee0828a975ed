// Finds each note a place near what it is about, where it covers nothing that matters.

import { clamp } from "../dom.js";

/** @import { Point } from "../types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/**
 * @typedef {object} Wish
 * @property {Point} at
 * @property {Point} size
 * @property {boolean} isBeside whether it stands beside its place, rather than on it
 * @property {boolean} isUrgent whether it would sooner lie over a rig than go unseen
 */

const GAP_PIXELS = 3;
const STEP_PIXELS = 6;
const REACH_PIXELS = 300;
// Above is best, then below, then the sides, and then the ways between those.
const WAYS = [4, 12, 0, 8, 2, 6, 14, 10, 3, 5, 13, 11, 1, 7, 15, 9].map((sixteenths) => [
  Math.cos((sixteenths * Math.PI) / 8),
  -Math.sin((sixteenths * Math.PI) / 8),
]);

/** @param {Box} a @param {Box} b @param {number} gap */
const areWithin = (a, b, gap) =>
  a.left < b.right + gap &&
  b.left < a.right + gap &&
  a.top < b.bottom + gap &&
  b.top < a.bottom + gap;

/**
 * The first wishes have first choice. One whose place is out of view, or that finds no room,
 * gets no box.
 * @param {Wish[]} wishes
 * @param {{covers: Box[], rigs: Box[]}} obstacles
 * @param {Box} view
 */
export function placeAll(wishes, { covers, rigs }, view) {
  const taken = [...covers];
  return wishes.map((wish) => {
    let box = nearestRoom(wish, [...taken, ...rigs], view);
    if (wish.isUrgent) box ??= nearestRoom(wish, taken, view);
    if (box) taken.push(box);
    return box;
  });
}

/** @param {Wish} wish @param {Box[]} taken @param {Box} view @returns {Box | undefined} */
function nearestRoom({ at: [x, y], size: [width, height], isBeside }, taken, view) {
  const spot = { left: x, top: y, right: x, bottom: y };
  const [firstLeft, lastLeft] = [view.left + GAP_PIXELS, view.right - GAP_PIXELS - width];
  const [firstTop, lastTop] = [view.top + GAP_PIXELS, view.bottom - GAP_PIXELS - height];
  if (!areWithin(spot, view, 1) || lastLeft < firstLeft || lastTop < firstTop) return;
  const near = taken.filter((box) => areWithin(spot, box, REACH_PIXELS + 2 * (width + height)));
  const [aside, above] = isBeside ? [width / 2 + STEP_PIXELS, height / 2 + STEP_PIXELS] : [0, 0];
  for (let away = 0; away <= REACH_PIXELS; away += STEP_PIXELS) {
    for (const [across, down] of WAYS) {
      const left = clamp(x + across * (aside + away) - width / 2, firstLeft, lastLeft);
      const top = clamp(y + down * (above + away) - height / 2, firstTop, lastTop);
      const box = { left, top, right: left + width, bottom: top + height };
      if (!near.some((other) => areWithin(box, other, GAP_PIXELS))) return box;
    }
  }
}
