// The strip under a world that holds a running script's sliders, buttons and charts.

import { html, setPressed, textButton } from "../dom.js";
import { buttonRow, slider } from "../panels/controls.js";
import { download } from "../storage/files.js";

/** @import { ChartData, ScriptControl } from "../types.js" */
/** @import { Playground } from "../playground.js" */

export class Desk {
  #playground;
  #offered = html("div", { class: "desk-offered" });
  #side = html("div", { class: "desk-side" }, this.#offered);
  /** @type {Map<string, (value: number) => void>} */
  #sliders = new Map();
  #layout = "[]";
  /** @type {Map<string, import("./chart.js").Chart>} */
  #charts = new Map();
  /** @type {Map<string, ChartData | undefined>} */
  #data = new Map();
  /** @type {Promise<typeof import("./chart.js")> | undefined} */
  #library;
  #hasOwnButtons = false;
  element = html("div", { class: "desk", role: "group", "aria-label": "Script" }, this.#side);

  /** @param {Playground} playground */
  constructor(playground) {
    this.#playground = playground;
    playground.on("frame", ({ controls, charts }) => {
      if (controls) this.#showControls(controls);
      if (charts) this.#showCharts(charts);
      if (controls || charts) this.#fit();
    });
    playground.signal.addEventListener("abort", () => this.#showCharts([]));
    this.#fit();
  }

  /** For the full page, where a script goes on running after its drawer is closed. */
  withOwnButtons() {
    const playground = this.#playground;
    /** @param {string} label @param {string} action */
    const acting = (label, action) => {
      const button = textButton(label, () => playground.command("act", action));
      return Object.assign(button, { ariaLabel: action, title: action });
    };
    const [stop, close] = [acting("Stop", "Stop script"), acting("Close", "Close charts")];
    let lastTool = "brush";
    const point = textButton("Point", () => {
      playground.set("tool", playground.values.tool === "point" ? lastTool : "point");
    });
    Object.assign(point, { ariaLabel: "Point only", title: "Point without drawing" });
    playground.watch("tool", (tool) => {
      setPressed(point, tool === "point");
      if (tool !== "point") lastTool = tool;
    });
    this.#hasOwnButtons = true;
    this.#side.append(
      html("div", { class: "chips desk-own" }, html("span", {}, "Script"), point, stop, close),
    );
    playground.watch("hooked", (isHooked) => {
      stop.hidden = point.hidden = !isHooked;
      close.hidden = isHooked;
      this.#fit();
    });
    return this;
  }

  #fit() {
    const hasControls = this.#offered.childElementCount > 0;
    const canStop = this.#hasOwnButtons && this.#playground.values.hooked;
    this.element.hidden = !(hasControls || canStop || this.#data.size);
    this.#side.hidden = !(hasControls || this.#hasOwnButtons);
  }

  /** They are kept while only their values change, since one may be in hand. @param {ScriptControl[]} controls */
  #showControls(controls) {
    const layout = JSON.stringify(controls.map(({ value: _, ...rest }) => rest));
    if (layout !== this.#layout) this.#buildControls(controls);
    this.#layout = layout;
    for (const { name, value = 0 } of controls) this.#sliders.get(name)?.(value);
  }

  /** @param {ScriptControl[]} controls */
  #buildControls(controls) {
    const [sliders, buttons] = /** @type {HTMLElement[][]} */ ([[], []]);
    this.#sliders.clear();
    for (const { name, low, high = 0, step = 0 } of controls) {
      /** @param {unknown[]} value */
      const work = (...value) => this.#playground.command("work", name, ...value);
      if (low === undefined) {
        buttons.push(textButton(name, () => work()));
        continue;
      }
      const { element, show } = slider({ label: name, low, high, step, unit: "" }, (value) => {
        show(value);
        work(value);
      });
      this.#sliders.set(name, show);
      sliders.push(element);
    }
    this.#offered.replaceChildren(...sliders, ...(buttons.length ? [buttonRow(...buttons)] : []));
  }

  /** @param {[string, ChartData | undefined][]} news a chart that is as it was comes with no data */
  async #showCharts(news) {
    this.#data = new Map(news.map(([name, data]) => [name, data ?? this.#data.get(name)]));
    for (const [name, chart] of this.#charts) {
      if (!this.#data.has(name) && this.#charts.delete(name)) chart.close();
    }
    if (!news.length) return;
    this.#library ??= import("./chart.js").catch(() => {
      this.#playground.emit("notice", "The charts could not be loaded. Reload the page.");
      return new Promise(() => {});
    });
    const { Chart } = await this.#library;
    for (const [name, fresh] of news) {
      const [data, old] = [this.#data.get(name), this.#charts.get(name)];
      if (!data || (old && !fresh)) continue;
      const chart = old ?? new Chart(name, () => this.#download(name));
      this.#charts.set(name, chart);
      if (!old) this.element.append(chart.element);
      chart.show(data);
    }
  }

  /** With a BOM, or a spreadsheet would misread accents. @param {string} name */
  #download(name) {
    return this.#playground.attempt(async () => {
      const text = await this.#playground.ask("chart_csv", [name]);
      download(`${name}.csv`, new Blob(["\ufeff", text], { type: "text/csv" }));
    });
  }
}
