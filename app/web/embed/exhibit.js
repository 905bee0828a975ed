// What is inside one <particle-playground>: a world, its stage, and the bar under it.

import { publicApi } from "../api.js";
import { causeOf } from "../code/output.js";
import { html } from "../dom.js";
import { Desk } from "../live/desk.js";
import { Playground } from "../playground.js";
import { showPreview } from "../runtime/preview.js";
import { listenForShortcuts } from "../stage/keys.js";
import { mountStage } from "../stage/mount.js";
import { readout } from "../stage/readout.js";
import { curtain, notices } from "../stage/status.js";
import {
  backgroundOf,
  controlsOf,
  lengthOf,
  sceneOf,
  scriptOf,
  sizeOf,
  switchOf,
  toolsOf,
} from "./attributes.js";
import { Bar } from "./bar.js";
import { Example } from "./example.js";
import { followWindow, overlaySize } from "./overlay.js";

/** @import { Transcript } from "../code/output.js" */

const OPENING_SIZE = [640, 360];
const EMPTY_SIZE = [320, 180];
const KEYS = ["Space", ".", "[", "]", "Ctrl+Z", "Ctrl+Y", "Escape"];
const STOPPED = "The script was stopped.";

export class Exhibit {
  playground = new Playground(() => this.#open());
  api;
  #host;
  #stage;
  #bar = new Bar(this.playground, () => this.#reset());
  #readout = readout(this.playground);
  #problem = html("p", { class: "problem", role: "alert" });
  #sceneProblem = "";
  /** @type {Example | undefined} */
  #example;
  #script = "";
  #isOverlay = false;
  #isStarted = false;
  #hasOpened = false;
  #isResetting = false;
  #mayDefineMaterials = false;
  /** @type {string | null | undefined} */
  #autoplay;
  /** @type {string | undefined} */
  #background;
  element;

  /** @param {HTMLElement} host */
  constructor(host) {
    const { playground } = this;
    this.#host = host;
    const { stage, shortcuts } = mountStage(playground, { sharesPage: true });
    this.#stage = stage;
    // What a paused overlay threw would hang over the page for ever.
    this.api = publicApi(playground, stage, () => this.#isOverlay && !playground.values.playing);
    const messages = html("div", { class: "messages" }, notices(playground));
    const retry = () => playground.start();
    stage.element.append(this.#readout, messages, curtain(playground, retry), this.#problem);
    const desk = new Desk(playground).element;
    const world = html("div", { class: "world" }, stage.element, this.#bar.element, desk);
    this.element = html("div", { class: "playground embedded" }, world);
    listenForShortcuts(
      world,
      shortcuts.filter(({ keys }) => KEYS.includes(keys[0])),
    );
    playground.on("size", (size) => this.#shape(size));
    playground.on("status", (status) => this.#onStatus(status));
    playground.on("frame", ({ said }) => said && this.#hear(said));
    this.#reportChanges();
    this.#sceneProblem = problemWith(() => this.#prepare());
    playground.on("description", () => this.dress());
    this.dress();
  }

  /** What can be shown without Python. */
  #prepare() {
    const host = this.#host;
    this.#isOverlay = switchOf(host, "overlay", false);
    this.element.classList.toggle("overlay", this.#isOverlay);
    this.element.inert = this.#isOverlay;
    if (this.#isOverlay && !sizeOf(host)) followWindow(this.playground, host);
    const { name, link, file } = sceneOf(host);
    this.#script = scriptOf(host);
    this.#shape(sizeOf(host) ?? OPENING_SIZE);
    const isStock = !(link || file || this.#script);
    this.#mayDefineMaterials = !isStock;
    const hasOwnLook = this.#isOverlay || host.hasAttribute("background");
    const poster = hasOwnLook ? "empty" : isStock ? name : (name ?? "empty");
    showPreview(this.playground, this.#stage, poster);
    if (!switchOf(host, "editable", false) || this.#isOverlay) return;
    const stop = () => this.playground.stop(STOPPED);
    this.#example = new Example(this.#script, (python) => this.#runScript(python), stop);
    this.element.append(this.#example.element);
  }

  /** Apply the attributes that leave the world as it is. */
  dress() {
    const lookProblem = problemWith(() => this.#dress());
    const problem = this.#sceneProblem || lookProblem;
    if (problem === this.#problem.textContent) return;
    this.#problem.textContent = problem;
    if (problem) this.#tell("error", problem);
    if (problem && this.#isOverlay) console.error(problem); // it shows no messages
  }

  #dress() {
    const [host, playground] = [this.#host, this.playground];
    host.style.setProperty("--playground-width", lengthOf(host, "width"));
    host.style.setProperty("--playground-height", lengthOf(host, "height"));
    if (host.getAttribute("autoplay") !== this.#autoplay) {
      const isGentle = matchMedia("(prefers-reduced-motion: reduce)").matches;
      playground.setPlaying(switchOf(host, "autoplay", true) && !isGentle);
      playground.set("view.gentle", isGentle);
      this.#autoplay = host.getAttribute("autoplay");
    }
    const background = backgroundOf(host);
    if (background !== this.#background)
      playground.set("background", background ?? this.#usualBackground);
    this.#background = background;
    this.#readout.hidden = true;
    if (!playground.description) return;
    const isTooEarly = this.#mayDefineMaterials && !playground.isLive;
    const { description } = playground;
    if (isTooEarly && problemWith(() => toolsOf(host, description))) return;
    const offers = toolsOf(host, description);
    const controls = controlsOf(host, description);
    this.#bar.show(offers, controls);
    this.#readout.hidden = !controls.includes("readout");
    this.#stage.sheet.inert = offers.length === 0;
  }

  /** Only a popover that was shown later lies over a modal dialog. */
  rise() {
    if (!this.#isOverlay || !this.#host.isConnected) return;
    this.#host.popover = "manual";
    this.#host.togglePopover(false);
    this.#host.showPopover();
  }

  get #usualBackground() {
    return this.#isOverlay ? "transparent" : "night";
  }

  /** @param {number[]} size */
  #shape([width, height]) {
    this.#stage.element.style.aspectRatio = String(Math.max(width / height, 1));
  }

  /** @param {{state: string, text: string}} status */
  #onStatus({ state, text }) {
    if (state === "live") this.dress();
    // Stopping one script ends the Python of every embed on the page, so they all start again.
    else if (state === "failed" && text === STOPPED) queueMicrotask(() => this.playground.start());
    else if (state === "failed") this.#tell("error", text);
  }

  /** @param {Transcript} said by the script's hooks */
  #hear(said) {
    if (this.#example) return this.#example.add(said);
    if (said.printed) console.info(said.printed.trimEnd());
    if (!said.traceback) return;
    console.error(said.traceback);
    this.playground.emit("notice", `The script failed. ${causeOf(said)}`);
    this.#tell("error", said.traceback);
  }

  #reportChanges() {
    const { playground } = this;
    let [wasPlaying, lastEdits] = [true, 0];
    playground.ready.then(() => this.#tell("ready"));
    playground.watch("playing", (playing) => {
      if (playground.isLive && playing !== wasPlaying) this.#tell(playing ? "play" : "pause");
      wasPlaying = playing;
    });
    playground.on("frame", ({ edits }) => {
      if (playground.isLive && edits !== lastEdits) this.#tell("change");
      lastEdits = edits;
    });
  }

  /** Later, so that a script which has just made the element can listen first. @param {string} name @param {string} [detail] */
  #tell(name, detail) {
    queueMicrotask(() => this.#host.dispatchEvent(new CustomEvent(name, { detail })));
  }

  start() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    this.playground.start();
    this.playground.attempt(() => this.#example?.makeEditable());
  }

  async #open() {
    try {
      const transcript = await this.#openScene(this.#script);
      if (!this.#example && transcript.printed) console.info(transcript.printed.trimEnd());
      if (!this.#hasOpened) this.#example?.show({ printed: transcript.printed });
      this.#sceneProblem =
        transcript.traceback ?? problemWith(() => switchOf(this.#host, "editable", false));
    } catch (error) {
      this.#sceneProblem = /** @type {Error} */ (error).message;
    }
    this.#hasOpened = true;
    await this.playground.ask("forget");
  }

  /** @param {string} script @returns {Promise<Transcript>} */
  async #openScene(script) {
    const { playground } = this;
    const { name, link, file } = sceneOf(this.#host);
    const size = sizeOf(this.#host) ?? (this.#isOverlay ? overlaySize(this.#host) : undefined);
    const startsBare = script || this.#isOverlay;
    const isEmpty = name?.toLowerCase() === "empty" || (name === undefined && startsBare);
    if (link !== undefined) await playground.ask("follow", [link]);
    else if (file) await playground.ask("load", [], await download(file));
    else if (isEmpty) await playground.ask("run", [blankWorld(size ?? EMPTY_SIZE, !script)]);
    else if (name !== undefined) await playground.ask("scene", [name, false]);
    else await playground.ask("start", size ?? OPENING_SIZE);
    if (size && (link || file || (name && !isEmpty))) await playground.ask("resize", size);
    const background = backgroundOf(this.#host) ?? (this.#isOverlay && this.#usualBackground);
    if (background) await playground.ask("run", [`world.background = "${background}"`]);
    if (this.#isOverlay && isEmpty) await playground.ask("run", ['world.edges = "open"']);
    return script ? playground.ask("script", [script]) : { printed: "" };
  }

  #reset() {
    return this.playground.attempt(async () => {
      if (this.#example) return this.#example.reset();
      if (this.#isResetting) return;
      this.#isResetting = true;
      const transcript = await this.#runScript(this.#script).finally(() => {
        this.#isResetting = false;
      });
      if (transcript.traceback) throw new Error(causeOf(transcript));
    });
  }

  /** One that fails leaves the world as it was. A restart runs the last one that worked. @param {string} python */
  async #runScript(python) {
    const { playground } = this;
    await playground.started();
    await playground.ask("begin_trial");
    let hasWorked = false;
    try {
      const transcript = await this.#openScene(python);
      hasWorked = !transcript.traceback;
      if (hasWorked) [this.#script, this.#sceneProblem] = [python, ""];
      return transcript;
    } finally {
      if (playground.isLive) await playground.change("end_trial", [hasWorked]);
      this.dress();
    }
  }

  close() {
    this.#example?.close();
    this.playground.close();
  }
}

/** A script gets the world that `World()` would give it. @param {number[]} size @param {boolean} isForPlay */
function blankWorld(size, isForPlay) {
  return `world = World(${size})${isForPlay ? "; world.breakable = True; world.edges = 'sky'" : ""}`;
}

/** @param {() => unknown} job */
function problemWith(job) {
  try {
    job();
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/** @param {URL} file */
async function download(file) {
  const response = await fetch(file).catch(() => null);
  if (!response?.ok) throw new Error(`The scene at ${file} could not be downloaded.`);
  return new Uint8Array(await response.arrayBuffer());
}
