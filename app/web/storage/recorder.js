// Records the canvas and the sound as a video.

import { html } from "../dom.js";
import { download } from "./files.js";
import { Webm } from "./webm.js";

const BITS_PER_SECOND = 8_000_000;
const HELD_MS = 1000; // the last picture stays for at least this long
const HELD_FRAME_MS = 100;
const STALLED_FRAMES = 600; // an encoder that finishes none of so many, in a minute, has died

const nextFrame = () => new Promise(requestAnimationFrame);

/** Fires "change" when it starts or stops. */
export class Recorder extends EventTarget {
  /** @type {"idle" | "recording" | "ending"} */
  #state = "idle";
  #isDropped = false;
  #stage;
  #canvas;
  #speaker;
  #nameFile;

  /**
   * @param {import("../stage/stage.js").Stage} stage
   * @param {import("../sound/speaker.js").Speaker} speaker
   * @param {(ending: string) => string} nameFile
   */
  constructor(stage, speaker, nameFile) {
    super();
    this.#stage = stage;
    this.#canvas = stage.canvas;
    this.#speaker = speaker;
    this.#nameFile = nameFile;
  }

  get isRecording() {
    return this.#state !== "idle";
  }

  /** Resolves once it is idle. A recording that was not yet ending is thrown away. */
  async drop() {
    if (!this.isRecording) return;
    this.#isDropped ||= this.#state === "recording";
    this.#state = "ending";
    await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  /** A call that starts a recording resolves when it has been saved. */
  async toggle() {
    if (this.isRecording) {
      this.#state = "ending";
      return;
    }
    [this.#state, this.#isDropped] = ["recording", false];
    this.dispatchEvent(new Event("change"));
    try {
      await this.#stage.film(true);
      const video = await this.#record();
      const name = this.#nameFile(video.type.includes("mp4") ? ".mp4" : ".webm");
      if (!this.#isDropped) download(name, video);
    } finally {
      this.#speaker.endTrack();
      this.#stage.film(false);
      this.#state = "idle";
      this.dispatchEvent(new Event("change"));
    }
  }

  /**
   * It records a copy of the canvas, which keeps one size when the quality or the scene changes,
   * and is drawn on even when nothing moves: a canvas gives its stream no frames otherwise.
   * @returns {Promise<Blob>}
   */
  async #record() {
    const copy = html("canvas", { width: this.#canvas.width, height: this.#canvas.height });
    const context = /** @type {CanvasRenderingContext2D} */ (
      copy.getContext("2d", { alpha: false })
    );
    const stream = copy.captureStream(60);
    stream.addTrack(this.#speaker.startTrack());
    const recorder = new MediaRecorder(stream, { videoBitsPerSecond: BITS_PER_SECOND });
    let hasBegun = false;
    recorder.addEventListener("start", () => {
      hasBegun = true;
    });
    /** @type {Blob[]} */
    const pieces = [];
    recorder.addEventListener("dataavailable", ({ data }) => pieces.push(data));
    const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
    const startMs = performance.now();
    recorder.start();
    do {
      await nextFrame();
      drawFitted(context, this.#canvas);
    } while (recorder.state === "recording" && (this.#state === "recording" || !hasBegun));

    // Chromium drops what it has yet to encode when it is stopped, which on a busy machine is many
    // seconds. So there the hold is timed by the file itself. Other browsers finish their work.
    const isChromium = navigator.userAgent.includes("Chrome/");
    const webm = isChromium && recorder.mimeType.includes("webm") ? new Webm() : undefined;
    const lengthMs = performance.now() - startMs + HELD_MS;
    const filmedMs = () => webm?.filmedMs ?? performance.now() - startMs;
    let stalledFrames = 0;
    while (filmedMs() < lengthMs && stalledFrames < STALLED_FRAMES) {
      if (recorder.state !== "recording" || this.#isDropped) break;
      if (webm) recorder.requestData();
      const before = filmedMs();
      await holdPicture(context);
      await webm?.add(pieces.splice(0));
      stalledFrames = filmedMs() > before ? 0 : stalledFrames + 1;
    }
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    await stopped;
    await webm?.add(pieces);
    return webm?.finished() ?? new Blob(pieces, { type: pieces[0].type });
  }
}

/** @param {CanvasRenderingContext2D} context */
async function holdPicture(context) {
  await new Promise((resolve) => setTimeout(resolve, HELD_FRAME_MS));
  await nextFrame();
  context.drawImage(context.canvas, 0, 0);
}

/** @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} picture */
function drawFitted(context, picture) {
  const { width, height } = context.canvas;
  const scale = Math.min(width / picture.width, height / picture.height);
  const [across, down] = [picture.width * scale, picture.height * scale];
  context.clearRect(0, 0, width, height);
  context.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
}
