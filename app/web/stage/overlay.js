// What lies over the picture: the brush's outline, and previews.

import { svg } from "../dom.js";

/** @import { Figure, Point } from "../types.js" */

/** @param {Figure} figure */
const isGhost = ({ kind }) => kind.startsWith("ghost");

/** @param {Figure} figure */
function drawFigure(figure) {
  const { kind, points, radius } = figure;
  if (isGhost(figure) && points.length > 1) {
    return svg("polygon", {
      class: `outline ${kind}`,
      points: points
        .flat()
        .map((at) => at + 0.5)
        .join(" "),
    });
  }
  const [x0, y0] = points[0].map(Math.floor);
  const [x1, y1] = (points.at(-1) ?? points[0]).map(Math.floor);
  const [width, height] = [Math.abs(x1 - x0) + 1, Math.abs(y1 - y0) + 1];
  const [x, y] = [Math.min(x0, x1), Math.min(y0, y1)];
  if (kind === "rectangle" || kind === "stamp") {
    return svg("rect", { class: `outline ${kind}`, x, y, width, height });
  }
  if (kind === "ellipse") {
    const [rx, ry] = [width / 2, height / 2];
    return svg("ellipse", { class: "outline", cx: x + rx, cy: y + ry, rx, ry });
  }
  if (points.length === 1 && kind !== "path") {
    return svg("circle", { class: `outline ${kind}`, cx: x0 + 0.5, cy: y0 + 0.5, r: radius });
  }
  const d = `M${[points[0], ...points].map((point) => point.map((at) => Math.floor(at) + 0.5)).join("L")}`;
  const band = svg("path", { class: "band", d, "stroke-width": 2 * radius + 1 });
  if (kind === "path") return band;
  const turn = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const transform = `translate(${x1 + 0.5} ${y1 + 0.5}) rotate(${turn})`;
  const head = svg("path", { class: "outline", d: "M-6-4 0 0-6 4", transform });
  return svg("g", {}, band, svg("path", { class: "outline", d }), head);
}

/**
 * Returns the function that moves the cursor to a place in the world, or hides it.
 * @param {import("../playground.js").Playground} playground
 * @param {HTMLElement} sheet
 */
export function mountOverlay(playground, sheet) {
  const figures = svg("g");
  const cursor = svg("circle", { class: "outline cursor", visibility: "hidden" });
  const stamp = svg("image", { class: "stamp", preserveAspectRatio: "none", visibility: "hidden" });
  const drawing = svg("svg", { class: "figures", "aria-hidden": "true" }, stamp, figures, cursor);
  sheet.append(drawing);
  let hasGhost = false; // which shows the size better than the cursor can

  playground.on("size", (size) => drawing.setAttribute("viewBox", `0 0 ${size.join(" ")}`));
  playground.watch("stamp.picture", (address) => stamp.setAttribute("href", address));
  playground.on("overlay", (overlay) => {
    figures.replaceChildren(...overlay.figures.map(drawFigure));
    hasGhost = overlay.figures.some(isGhost);
    // The picture is moved rather than made anew, or it would flicker while it was decoded.
    const frame = figures.querySelector(".stamp");
    stamp.setAttribute("visibility", frame ? "visible" : "hidden");
    for (const name of ["x", "y", "width", "height"]) {
      stamp.setAttribute(name, frame?.getAttribute(name) ?? "0");
    }
  });

  const resize = () => {
    const size = playground.values.space || hasGhost ? undefined : playground.tool?.size;
    const r = String(size ? playground.values[size] + 0.5 : 1.5);
    if (cursor.getAttribute("r") !== r) cursor.setAttribute("r", r);
  };
  playground.on("frame", resize);

  /** @param {Point | null} at */
  return (at) => {
    cursor.setAttribute("visibility", at && !playground.values.space ? "visible" : "hidden");
    if (!at) return;
    cursor.setAttribute("cx", String(Math.floor(at[0]) + 0.5));
    cursor.setAttribute("cy", String(Math.floor(at[1]) + 0.5));
    resize();
  };
}
