// Times the CPU against the GPU. The worlds are in particle_playground/studio/benchmark.py.

import { html, sentence } from "../dom.js";
import { drawOnGpu } from "../gpu/choice.js";
import { Playground } from "../playground.js";
import { Stage } from "../stage/stage.js";

const PLAYING_MS = 3000;
const POLLING_MS = 300;

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const playground = new Playground((it) => it.ask("run", ["world = World(16, 9)"]));
const stage = new Stage(playground, false);

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} code @returns {Promise<any>} */
const python = (code) =>
  playground.change("run", [`from particle_playground.studio.benchmark import *\n${code}`]);

/** @param {string} table @param {string} name @param {string[]} figures */
function addRow(table, name, ...figures) {
  const cells = figures.map((figure) => html("td", {}, figure));
  document
    .querySelector(`#${table} tbody`)
    ?.append(html("tr", {}, html("th", { scope: "row" }, name), ...cells));
}

/** @param {string} size @returns {Promise<string>} the adapter's name */
async function timeTicks(size) {
  let adapter = "";
  for (const name of await python("list(CASES)")) {
    status.textContent = `${name}: compiling its shaders…`;
    while (!(await python(`is_compiled("${name}")`))) await pause(POLLING_MS);
    status.textContent = `${name}: timing…`;
    const found = await python(`compare("${name}", ${size})`);
    const times = [found.cpu, found.gpu, found.serial].map((ms) => ms.toFixed(1));
    addRow("ticks", name, ...times, found.isRight ? "yes" : "NO");
    adapter = found.adapter;
  }
  return adapter;
}

/** @param {string} name */
async function timeFrames(name) {
  status.textContent = "Drawing the particles…";
  stage.element.scrollIntoView({ block: "nearest" });
  const ended = new AbortController();
  let frames = 0;
  playground.on("frame", () => frames++, ended.signal);
  playground.setPlaying(true);
  await pause(PLAYING_MS);
  playground.setPlaying(false);
  ended.abort();
  addRow("frames", name, ((1000 * frames) / PLAYING_MS).toFixed(1));
}

/** @param {string} size @param {number} count */
async function timeDrawing(size, count) {
  await python(`world = sparks(${count}, ${size})`);
  await timeFrames("By the CPU");
  const turn = new AbortController();
  try {
    await drawOnGpu(playground, stage, true, turn.signal, (error) => turn.abort(error));
    await timeFrames("By the GPU");
    turn.signal.throwIfAborted();
  } finally {
    turn.abort();
  }
}

document.querySelector(".screen")?.append(stage.element);
playground.setPlaying(false);
playground.set("gpu.ticks", "off");
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = new FormData(form);
  const size = String(chosen.get("size")).split("×").map(Number).join();
  for (const body of document.querySelectorAll("tbody")) body.replaceChildren();
  form.inert = true;
  status.textContent = "Starting Python…";
  try {
    if (!playground.isLive) await playground.start();
    const adapter = await timeTicks(size);
    await timeDrawing(size, Number(chosen.get("count")));
    status.textContent = `Done, on ${adapter}.`;
  } catch (error) {
    const lastLine = /** @type {Error} */ (error).message.trim().split("\n").at(-1) ?? "";
    status.textContent = `It has stopped. ${sentence(lastLine.replace(/^[\w.]+Error: /, ""))}`;
  }
  form.inert = false;
});
