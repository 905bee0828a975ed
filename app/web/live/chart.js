// One of a script's charts. It is loaded, with its library, when the first is plotted.

import { html, iconButton } from "../dom.js";
import { uPlot } from "./uplot.js";

/** @import { ChartData } from "../types.js" */

const COLORS = "#ffc46b #6fc3ff #8fe3a8 #ff8fa3 #c4a1ff #f2f28c #6fe8de #eceef8".split(" ");
const AXIS = {
  stroke: "#a7adc6",
  font: "11px Inter, system-ui, sans-serif",
  grid: { stroke: "rgb(255 255 255 / 0.07)", width: 1 },
  ticks: { show: false },
  gap: 4,
  /** @param {unknown} _ @param {number[]} ticks */
  values: (_, ticks) => ticks.map((value) => short(value, 6)),
};
const LETTER_PIXELS = 6.8;

/** @param {number} value @param {number} digits */
function short(value, digits) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(size < 1e7 && size >= 10 ** digits ? 7 : digits));
  const isExtreme = size >= 1e7 || (size && size < 1e-4);
  return (isExtreme ? rounded.toExponential() : String(rounded)).replace("-", "−");
}

/** @param {string} style @param {string} color @returns {import("uplot").Series} */
function series(style, color) {
  const points = { show: false, size: 5, width: 0, fill: color, space: 0 };
  if (style === "dots") return { paths: () => null, points: { ...points, show: true } };
  if (style === "bars") {
    return { fill: `${color}b0`, width: 0, paths: uPlot.paths.bars?.({ size: [0.85] }), points };
  }
  /** A line of one point would show nothing. @param {import("uplot")} plot @param {number} nth */
  const show = (plot, nth) => [...plot.data[nth]].filter((value) => value !== null).length === 1;
  return { stroke: color, width: 1.75, spanGaps: true, points: { ...points, show } };
}

export class Chart {
  #legend = html("span", { class: "chart-legend" });
  #frame = html("div", { class: "chart-frame", role: "img" });
  #xlabel = html("span", { class: "chart-xlabel" });
  #watcher = new ResizeObserver(() => this.#plot?.setSize(this.#size));
  /** @type {import("uplot") | undefined} */
  #plot;
  /** @type {ChartData | undefined} */
  #data;
  #name;
  element;

  /** @param {string} name @param {() => unknown} download */
  constructor(name, download) {
    this.#name = name;
    this.#frame.ariaLabel = `A chart of ${name}`;
    const save = iconButton(`Download ${name} as CSV`, download, "download");
    const words = html("div", {}, html("strong", {}, name), this.#legend);
    const heading = html("div", { class: "chart-heading" }, words, save);
    const attributes = { class: "chart", role: "group", "aria-label": name };
    this.element = html("div", attributes, heading, this.#frame, this.#xlabel);
    this.#watcher.observe(this.#frame);
  }

  get #size() {
    return { width: this.#frame.clientWidth, height: this.#frame.clientHeight };
  }

  /** @param {ChartData} data */
  show(data) {
    const looks = (of = data) => JSON.stringify([of.lines, of.styles]);
    if (!this.#data || looks(this.#data) !== looks()) this.#build(data);
    this.#data = data;
    const columns = data.columns.map((column) => column.map((value) => value ?? null));
    this.#plot?.setData(/** @type {import("uplot").AlignedData} */ (columns));
    this.#showValues();
  }

  /** @param {ChartData} data */
  #build({ styles }) {
    const hasBars = styles.includes("bars");
    /** @type {import("uplot").Range.Function} */
    const withRoomForBars = ({ data: [xs] }, low, high) => {
      const half = (high - low) / (2 * (xs.length - 1)) || 0.5;
      return [low - half, high + half];
    };
    /** @type {import("uplot").Range.Function} */
    const fromZero = (_, low, high) =>
      uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.1, true);
    /** @param {unknown} _ @param {string[] | null} labels */
    const width = (_, labels) =>
      10 + LETTER_PIXELS * Math.max(3, ...(labels ?? []).map(({ length }) => length));
    const options = {
      ...this.#size,
      padding: /** @type {import("uplot").Padding} */ ([8, 14, 0, 0]),
      legend: { show: false },
      select: { show: false, left: 0, top: 0, width: 0, height: 0 },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: {
        x: { time: false, ...(hasBars && { range: withRoomForBars }) },
        y: hasBars ? { range: fromZero } : {},
      },
      axes: [
        { ...AXIS, size: 20, space: 55 },
        { ...AXIS, size: width, space: 24 },
      ],
      series: [{}, ...styles.map((style, nth) => series(style, COLORS[nth]))],
      hooks: { setCursor: [() => this.#showValues()] },
    };
    this.#plot?.destroy();
    this.#plot = new uPlot(options, [[], ...styles.map(() => [])], this.#frame);
  }

  /** Those under the pointer, or else the latest. */
  #showValues() {
    if (!this.#data) return;
    const { lines, xlabel, columns, latest } = this.#data;
    const at = this.#plot?.cursor.idx ?? -1;
    const [x, ...values] = at < 0 ? [undefined, ...latest] : columns.map((column) => column[at]);
    /** @param {number | undefined} value */
    const text = (value) => (value === undefined ? "" : short(value, 4));
    const entries = lines.map((line, nth) => {
      const words = [line === this.#name ? "" : line, text(values[nth])].join(" ").trim();
      return words ? html("span", { style: `--color: ${COLORS[nth]}` }, words) : "";
    });
    this.#legend.replaceChildren(...entries);
    this.#xlabel.textContent = [xlabel, text(x)].filter(Boolean).join(": ");
  }

  close() {
    this.#watcher.disconnect();
    this.#plot?.destroy();
    this.element.remove();
  }
}
