// Records the canvas and the sound as a video.

import { download } from "./files.js";

const BITS_PER_SECOND = 8_000_000;

/** Fires "change" when it starts or stops. */
export class Recorder extends EventTarget {
  /** @type {MediaRecorder | undefined} */
  #recorder;
  #canvas;
  #speaker;

  /** @param {HTMLCanvasElement} canvas @param {import("../sound/speaker.js").Speaker} speaker */
  constructor(canvas, speaker) {
    super();
    this.#canvas = canvas;
    this.#speaker = speaker;
  }

  get isRecording() {
    return this.#recorder?.state === "recording";
  }

  toggle() {
    if (this.isRecording) this.#recorder?.stop();
    else this.#start();
    this.dispatchEvent(new Event("change"));
  }

  #start() {
    const stream = this.#canvas.captureStream(60);
    stream.addTrack(this.#speaker.startTrack());
    const recorder = new MediaRecorder(stream, { videoBitsPerSecond: BITS_PER_SECOND });
    recorder.addEventListener("dataavailable", ({ data }) => {
      for (const track of stream.getTracks()) track.stop();
      this.#speaker.endTrack();
      download(`playground.${data.type.includes("mp4") ? "mp4" : "webm"}`, data);
    });
    recorder.start();
    this.#recorder = recorder;
  }
}
