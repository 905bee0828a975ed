// What lies over the picture: the brush's outline, previews, labels and meters.

import { html, svg } from "../dom.js";

/** @import { Figure, Meter, Point } from "../types.js" */

const PLOT = { width: 118, height: 22 };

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

/** @param {Meter} meter */
function drawMeter({ rate, total, history }) {
  const most = Math.max(...history, 1);
  const line = history.map((value, n) => [
    (n * PLOT.width) / (history.length - 1),
    PLOT.height - 1 - (value / most) * (PLOT.height - 2),
  ]);
  const d = `M0 ${PLOT.height}L${line.join("L")}V${PLOT.height}`;
  return html(
    "div",
    { class: "meter", role: "group", "aria-label": "Flow meter" },
    html("b", {}, rate.toFixed(rate < 100 ? 1 : 0)),
    " cells/s ",
    html("span", {}, `${total.toLocaleString("en")} in all`),
    svg(
      "svg",
      { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, "aria-hidden": "true" },
      svg("path", { d }),
    ),
  );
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
  const notes = html("div", { class: "notes" });
  sheet.append(drawing, notes);
  let hasGhost = false; // which shows the size better than the cursor can

  /** @param {HTMLElement} note @param {{x: number, y: number}} place */
  const pin = (note, { x, y }) => {
    const [across, down] = [x / playground.size[0], y / playground.size[1]];
    note.style.setProperty("--x", `${100 * across}%`);
    note.style.setProperty("--y", `${100 * down}%`);
    note.style.setProperty("--across", String(across));
    note.classList.toggle("under", down < 0.18);
    return note;
  };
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
    notes.replaceChildren(
      ...overlay.labels.map((label) => pin(html("p", { class: "label" }, label.text), label)),
      ...overlay.meters.map((meter) => pin(drawMeter(meter), meter)),
    );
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
