// Records the canvas and the sound as a video.

import { html } from "../dom.js";
import { download } from "./files.js";

const BITS_PER_SECOND = 8_000_000;
// Stopping drops the frames that are not yet encoded, so the last picture is held for a second.
const HELD_FRAMES = 10;
const HELD_FRAME_MS = 100;

const nextFrame = () => new Promise(requestAnimationFrame);

/** Fires "change" when it starts or stops. */
export class Recorder extends EventTarget {
  /** @type {"idle" | "recording" | "ending"} */
  #state = "idle";
  #isDropped = false;
  #canvas;
  #speaker;
  #nameFile;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("../sound/speaker.js").Speaker} speaker
   * @param {(ending: string) => string} nameFile
   */
  constructor(canvas, speaker, nameFile) {
    super();
    this.#canvas = canvas;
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
      const video = await this.#record();
      const name = this.#nameFile(video.type.includes("mp4") ? ".mp4" : ".webm");
      if (!this.#isDropped) download(name, video);
    } finally {
      this.#speaker.endTrack();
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
    const recorded = new Promise((resolve) => recorder.addEventListener("dataavailable", resolve));
    recorder.start();
    do {
      await nextFrame();
      drawFitted(context, this.#canvas);
    } while (recorder.state === "recording" && (this.#state === "recording" || !hasBegun));
    for (let held = 0; held < HELD_FRAMES; held++) {
      await new Promise((resolve) => setTimeout(resolve, HELD_FRAME_MS));
      await nextFrame();
      context.drawImage(copy, 0, 0);
    }
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    return (await recorded).data;
  }
}

/** @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} picture */
function drawFitted(context, picture) {
  const { width, height } = context.canvas;
  const scale = Math.min(width / picture.width, height / picture.height);
  const [across, down] = [picture.width * scale, picture.height * scale];
  context.clearRect(0, 0, width, height);
  context.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
}
