// The lesson's live picture: the world through Python's camera, with arrows and outlines over it.

import { clamp, html, svg } from "../dom.js";
import { watchAll } from "./words.js";

/** @import { Point } from "../types.js" */
/** @typedef {{kind: string, tone: string, points: Point[], dim?: boolean, text?: string}} Mark */

const CRISP_ZOOM = 1.2;
const HEAD_PIXELS = 12;
const LABEL_ROOM = 36; // half of the longest label
const GRID_PIXELS = [8, 40]; // a cell's size when its lines start to show, and when they are full
const DISSOLVE_MS = 600;

/** @param {Point[]} points */
function arrow([[x0, y0], [x1, y1]]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const head = Math.min(HEAD_PIXELS, length);
  const turn = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const tip = `M${length} 0l${-head} ${-head / 2.2}v${head / 1.1}z`;
  return svg(
    "g",
    { transform: `translate(${x0} ${y0}) rotate(${turn})` },
    svg("path", { class: "shaft", d: `M0 0H${length - head}` }),
    svg("path", { class: "head", d: tip }),
  );
}

/** Past the arrow's tip; but position ends on the ball, so its name goes half way. */
function label(/** @type {Mark} */ { tone, points }, /** @type {number} */ width) {
  const [[x0, y0], [x1, y1]] = points;
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length < (tone === "position" ? 3 * LABEL_ROOM : 1)) return [];
  const [right, down] = [(x1 - x0) / length, (y1 - y0) / length];
  const aside = Math.sign(-right) || 1;
  const [x, y] =
    tone === "position"
      ? [(x0 + x1) / 2 - aside * down * LABEL_ROOM, (y0 + y1) / 2 + aside * right * 18]
      : [x1 + right * LABEL_ROOM, y1 + down * 16];
  return [svg("text", { x: clamp(x, LABEL_ROOM, width - LABEL_ROOM), y }, new Text(tone))];
}

/** @type {Record<string, (mark: Mark, window: Point) => Element[]>} */
const DRAW = {
  arrow: (mark, [width]) => [arrow(mark.points), ...label(mark, width)],
  step: ({ points }) => [arrow(points)],
  trail: ({ points }) => [svg("path", { d: points.map((point) => `M${point}h0`).join("") })],
  box: ({ points: [[x, y], [right, bottom]], text = "" }) => [
    svg("rect", { x, y, width: right - x, height: bottom - y }),
    svg(
      "text",
      { x: (x + right) / 2, y: (y + bottom) / 2, "font-size": (right - x) / 5.2 },
      new Text(text),
    ),
  ],
  grid: ({ points: [[x0, y0], [x1, y1]] }, [width, height]) => {
    const [least, full] = GRID_PIXELS;
    if (x1 - x0 < least) return [];
    let d = "";
    for (let x = x0 % (x1 - x0); x < width; x += x1 - x0) d += `M${x} 0V${height}`;
    for (let y = y0 % (y1 - y0); y < height; y += y1 - y0) d += `M0 ${y}H${width}`;
    return [svg("path", { d, opacity: clamp((x1 - x0 - least) / (full - least), 0, 1) })];
  },
};

/** @param {import("../playground.js").Playground} film */
export function picture(film) {
  const canvas = html("canvas", { role: "img", "aria-label": "The lesson’s world" });
  const lastShot = html("canvas", { class: "last-shot", "aria-hidden": "true" });
  const drawing = svg("svg", { "aria-hidden": "true" });
  const element = html("div", { class: "picture" }, canvas, lastShot, drawing);

  film.watch("cuts", () => {
    if (!film.isLive) return;
    Object.assign(lastShot, { width: canvas.width, height: canvas.height });
    lastShot.getContext("2d")?.drawImage(canvas, 0, 0);
    lastShot.style.cssText = canvas.style.cssText;
    lastShot.animate({ opacity: [1, 0] }, { duration: DISSOLVE_MS, easing: "ease-in-out" });
  });
  film.on("picture", (pixels) => {
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, { width: pixels.width, height: pixels.height });
    }
    canvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
  });

  const draw = () => {
    if (!film.values.camera) return;
    const { size, pivot, zoom } = film.values.camera;
    /** @type {Point} */
    const room = [element.clientWidth, element.clientHeight];
    /** @param {Point} place in cells @param {number} axis */
    const along = (place, axis) =>
      ((pivot[axis] + (place[axis] - pivot[axis]) * zoom) * room[axis]) / size[axis];
    /** @param {Point} place @returns {Point} */
    const project = (place) => [along(place, 0), along(place, 1)];
    const [left, top] = project([0, 0]);
    canvas.style.transform = `translate(${left}px, ${top}px) scale(${zoom})`;
    canvas.style.imageRendering = zoom > CRISP_ZOOM ? "pixelated" : "auto";
    /** @param {Mark} mark */
    const drawMark = (mark) => {
      const parts = DRAW[mark.kind]({ ...mark, points: mark.points.map(project) }, room);
      const classes = `${mark.kind} tone ${mark.tone} ${mark.dim ? "dim" : ""}`;
      return svg("g", { class: classes }, ...parts);
    };
    drawing.replaceChildren(...[...film.values.trails, ...film.values.marks].map(drawMark));
  };
  watchAll(film, ["camera", "marks", "trails"], draw);
  addEventListener("resize", draw, { signal: film.signal });
  listenForTurns(film, element);
  return element;
}

/** A drag aims the ball and letting go throws it; a tap does both, or steps the grain. */
function listenForTurns(
  /** @type {import("../playground.js").Playground} */ film,
  /** @type {HTMLElement} */ element,
) {
  /** @param {PointerEvent} event */
  const aim = ({ clientX, clientY }) => {
    film.command("aim", clientX / element.clientWidth, clientY / element.clientHeight);
  };
  element.addEventListener("pointerdown", (event) => {
    if (!film.values.turn || event.button) return;
    element.setPointerCapture(event.pointerId);
    aim(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) aim(event);
  });
  element.addEventListener("pointerup", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    film.command("act");
    film.setPlaying(true);
  });
  film.watch("turn", (turn) => element.classList.toggle("invites", Boolean(turn)));
}
