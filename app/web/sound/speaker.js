// Plays the worker's sounds, once the visitor has asked for them and while the world runs.

import { icon, iconButton, setPressed } from "../dom.js";
import { Synth } from "./synth.js";

export class Speaker {
  button = iconButton("Sound", () => this.#switch(!this.#isOn), "silent");
  #playground;
  #isOn = false;
  /** @type {{context: AudioContext, synth: Synth, volume: GainNode} | undefined} */
  #made;
  /** @type {MediaStreamAudioDestinationNode | undefined} */
  #tape;
  /** @type {ConstantSourceNode | undefined} */
  #silence;
  #lastFrame = 0;

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    this.#playground = playground;
    setPressed(this.button, false);
    playground.watch("playing", () => this.#settle());
    const { signal } = playground;
    document.addEventListener("visibilitychange", () => this.#settle(), { signal });
    signal.addEventListener("abort", () => this.#made?.context.close());
    playground.on("frame", ({ sounds, blaze }) => {
      if (!this.#made || !this.#isRunning || !(this.#isOn || this.#tape)) return;
      const { context, synth } = this.#made;
      for (const [name, across] of sounds) synth.play(name, across);
      synth.burn(blaze, Math.min(context.currentTime - this.#lastFrame, 0.1));
      this.#lastFrame = context.currentTime;
    });
  }

  get #isRunning() {
    return this.#playground.values.playing && !document.hidden;
  }

  /** Browsers allow a context only after a click, so it is made on first use. */
  get #audio() {
    if (!this.#made) {
      const context = new AudioContext();
      this.#made = { context, synth: new Synth(context), volume: new GainNode(context) };
      this.#made.synth.output.connect(this.#made.volume).connect(context.destination);
    }
    return this.#made;
  }

  /** @param {boolean} on */
  #switch(on) {
    this.#isOn = on;
    setPressed(this.button, on);
    this.button.replaceChildren(icon(on ? "sound" : "silent"));
    // Otherwise iOS stays silent while the ringer is off. Only Safari has an audio session.
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    if (audioSession) audioSession.type = on ? "playback" : "auto";
    this.#settle(this.#audio);
  }

  /** A recording keeps the context running, as its video would stall without it. */
  #settle(audio = this.#made) {
    if (!audio || this.#playground.signal.aborted) return;
    const audible = this.#isOn && this.#isRunning;
    audio.volume.gain.value = Number(audible);
    if (audible || this.#tape) audio.context.resume();
    else audio.context.suspend();
  }

  /** The sound as a track to record, whether or not it is being played aloud. */
  startTrack() {
    const { context, synth } = this.#audio;
    this.#tape = new MediaStreamAudioDestinationNode(context);
    synth.output.connect(this.#tape);
    // Chromium cuts the track off when no source feeds it, and the recorder then waits for more.
    this.#silence = new ConstantSourceNode(context, { offset: 0 });
    this.#silence.connect(this.#tape);
    this.#silence.start();
    this.#settle();
    return this.#tape.stream.getAudioTracks()[0];
  }

  endTrack() {
    if (this.#tape) this.#audio.synth.output.disconnect(this.#tape);
    this.#silence?.stop();
    this.#tape = this.#silence = undefined;
    this.#settle();
  }
}
