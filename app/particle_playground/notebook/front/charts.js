// Draws `world.plot`'s charts, small and plain. For more, `world.plots` gives their data.

import { html, svg } from "./dom.js";

/** @import { ChartData, ChartNews } from "./types.js" */

const REDRAW_MS = 150;
const BOX = { width: 320, height: 132, left: 44, right: 308, top: 8, bottom: 112 };
// Each can be told from the rest, on white and on black.
const INKS = [
  "#d9822b",
  "#2f8fe0",
  "#35a668",
  "#dc5377",
  "#9470db",
  "#1ea7a7",
  "#a39420",
  "#8a8f9c",
];

/**
 * Round marks that span the values, and the place of any value between `from` and `to`.
 * @param {(number | null)[]} values
 * @param {number} from
 * @param {number} to
 * @param {boolean} endsOnMarks
 */
function axis(values, from, to, endsOnMarks) {
  const known = values.filter((value) => value !== null);
  let low = known.length ? known.reduce((a, b) => Math.min(a, b)) : 0;
  let high = known.reduce((a, b) => Math.max(a, b), low);
  if (high - low <= Math.abs(high) * 1e-9) {
    const margin = Math.abs(high) / 10 || 1;
    [low, high] = [low - margin, high + margin];
  }
  const rough = high / 4 - low / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  if (endsOnMarks) [low, high] = [Math.floor(low / gap) * gap, Math.ceil(high / gap) * gap];
  const first = Math.ceil(low / gap - 1e-6);
  const count = Math.floor(high / gap + 1e-6) - first + 1;
  return {
    marks: Array.from({ length: Math.min(count, 8) }, (_, n) => (first + n) * gap),
    place: (/** @type {number} */ value) => from + ((value - low) / (high - low)) * (to - from),
  };
}

/** @param {number} mark */
function markText(mark) {
  const rounded = Number(mark.toPrecision(10));
  return `${rounded}`.length > 7 ? Number(mark.toPrecision(4)).toExponential() : `${rounded}`;
}

/** @param {ChartData} data */
function plotted(data) {
  const [xs, ...lines] = data.columns;
  const { styles } = data;
  const barred = [...lines.keys()].filter((line) => styles[line] === "bars");
  const slot = barred.length ? (BOX.right - BOX.left) / Math.max(xs.length, 1) : 0;
  const across = axis(xs, BOX.left + slot / 2, BOX.right - slot / 2, false);
  const up = axis([...lines.flat(), barred.length ? 0 : null], BOX.bottom, BOX.top, true);
  const barWidth = (0.8 * slot) / barred.length;
  const paths = lines.map((values, line) => {
    const style = styles[line];
    const isBars = style === "bars";
    const aside = (barred.indexOf(line) + 0.5 - barred.length / 2) * barWidth;
    const steps = values.map((value, row) => {
      if (value === null) return "";
      const [x, y] = [across.place(xs[row] ?? 0), up.place(value)];
      if (isBars) return `M${x + aside} ${up.place(0)}V${y}`;
      const isJoined = style === "line" && (values[row - 1] ?? null) !== null;
      return isJoined ? `L${x} ${y}` : `M${x} ${y}h0`;
    });
    return svg("path", {
      d: steps.join(""),
      stroke: INKS[line % INKS.length],
      "stroke-width": isBars ? barWidth : style === "dots" ? 4 : 1.75,
      "stroke-linecap": isBars ? "butt" : "round",
    });
  });
  const rules = up.marks.flatMap((mark) => [
    svg("path", { class: "pp-rule", d: `M${BOX.left} ${up.place(mark)}H${BOX.right}` }),
    svg("text", { x: BOX.left - 6, y: up.place(mark) + 3, "text-anchor": "end" }, markText(mark)),
  ]);
  const marks = across.marks.map((mark) =>
    svg(
      "text",
      { x: across.place(mark), y: BOX.bottom + 14, "text-anchor": "middle" },
      markText(mark),
    ),
  );
  return [...rules, ...marks, ...paths];
}

/**
 * @param {string} name
 * @param {ChartData} data
 */
function chartFigure(name, data) {
  const keys = data.lines.map((line, n) =>
    html("span", { style: `--ink: ${INKS[n % INKS.length]}` }, line),
  );
  const needsKeys = data.lines.length > 1 || data.lines[0] !== name;
  const frame = {
    viewBox: `0 0 ${BOX.width} ${BOX.height}`,
    role: "img",
    "aria-label": `Chart of ${name}`,
  };
  return html(
    "figure",
    {},
    html("figcaption", {}, html("b", {}, name), ...(needsKeys ? keys : [])),
    svg("svg", frame, ...plotted(data)),
    html("small", {}, data.xlabel),
  );
}

export class Charts {
  element = html("div", { class: "pp-charts" });
  /** @type {Map<number, HTMLElement>} by version, which no two charts share */
  #figures = new Map();
  #askedAt = -Infinity;

  /** The versions that are drawn, or null if it is too soon to want newer ones. */
  has() {
    if (performance.now() - this.#askedAt < REDRAW_MS) return null;
    this.#askedAt = performance.now();
    return [...this.#figures.keys()];
  }

  /** @param {ChartNews[]} charts */
  show(charts) {
    if (charts.length === this.#figures.size && charts.every(({ data }) => !data)) return;
    const drawn = this.#figures;
    this.#figures = new Map();
    for (const { name, version, data } of charts) {
      const figure = data ? chartFigure(name, data) : drawn.get(version);
      if (figure) this.#figures.set(version, figure);
    }
    this.element.replaceChildren(...this.#figures.values());
  }
}
