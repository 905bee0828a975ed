// Every sound, made from noise and oscillators. It works on an offline context too.

/** @import { Blaze } from "../types.js" */

const NOISE_SECONDS = 3;
const CEILING = 0.9;
const HEADROOM = 8; // the mix may be this many times too loud and still be rounded off smoothly
const SILENCE = 0.0001;

/**
 * @typedef {object} Voice
 * @property {BiquadFilterType | "tone"} kind filtered noise, or a sine wave
 * @property {[number, number]} hertz at its start and its end
 * @property {number} gain
 * @property {number} attack seconds
 * @property {number} seconds
 * @property {number} [delay] seconds
 */

/** A shard that lands. @param {number} delay @param {number} pitch @returns {Voice} */
function tinkle(delay, pitch) {
  const gain = 0.12 - delay / 4;
  return { kind: "tone", hertz: [pitch, pitch], gain, attack: 0.001, seconds: 0.2, delay };
}

/** @type {Record<string, Voice[]>} */
const SOUNDS = {
  whoosh: [{ kind: "bandpass", hertz: [500, 2600], gain: 0.3, attack: 0.12, seconds: 1.1 }],
  boom: [
    { kind: "lowpass", hertz: [1100, 60], gain: 1.1, attack: 0.004, seconds: 1.7 },
    { kind: "tone", hertz: [95, 32], gain: 0.6, attack: 0.004, seconds: 0.7 },
  ],
  pop: [
    { kind: "bandpass", hertz: [1800, 700], gain: 1.2, attack: 0.001, seconds: 0.12 },
    { kind: "tone", hertz: [420, 120], gain: 0.4, attack: 0.001, seconds: 0.09 },
  ],
  snap: [{ kind: "highpass", hertz: [2400, 1500], gain: 0.2, attack: 0.001, seconds: 0.07 }],
  hiss: [{ kind: "highpass", hertz: [4200, 6500], gain: 0.13, attack: 0.04, seconds: 0.7 }],
  crackle: [{ kind: "bandpass", hertz: [2600, 1100], gain: 0.5, attack: 0.001, seconds: 0.05 }],
  rumble: [{ kind: "lowpass", hertz: [320, 180], gain: 0.4, attack: 0.15, seconds: 0.9 }],
  thud: [
    { kind: "tone", hertz: [150, 55], gain: 0.5, attack: 0.002, seconds: 0.22 },
    // A phone's speaker cannot play the tone, but can play this knock.
    { kind: "bandpass", hertz: [620, 240], gain: 1.1, attack: 0.001, seconds: 0.13 },
  ],
  shatter: [
    { kind: "bandpass", hertz: [2200, 800], gain: 0.8, attack: 0.001, seconds: 0.14 },
    { kind: "highpass", hertz: [3200, 6000], gain: 0.3, attack: 0.002, seconds: 0.5 },
    ...[0.02, 0.06, 0.11, 0.19, 0.28].map((delay, n) => tinkle(delay, 2900 + ((n * 1370) % 3100))),
  ],
  splash: [
    { kind: "tone", hertz: [170, 480], gain: 0.25, attack: 0.008, seconds: 0.16 },
    { kind: "bandpass", hertz: [700, 2400], gain: 0.6, attack: 0.025, seconds: 0.75 },
    { kind: "tone", hertz: [600, 1500], gain: 0.08, attack: 0.004, seconds: 0.09, delay: 0.2 },
    { kind: "tone", hertz: [850, 1900], gain: 0.05, attack: 0.004, seconds: 0.08, delay: 0.33 },
  ],
};
/** @type {Record<string, number>} */
const LEAST_GAP_SECONDS = {
  boom: 0.06,
  whoosh: 0.08,
  snap: 0.02,
  hiss: 0.12,
  rumble: 0.15,
  thud: 0.09,
  shatter: 0.15,
  splash: 0.25,
};

export class Synth {
  #context;
  #noise;
  #mix;
  /** @type {Map<string, number>} */
  #lastPlayed = new Map();

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
    const { sampleRate } = context;
    this.#noise = new AudioBuffer({ length: NOISE_SECONDS * sampleRate, sampleRate });
    const samples = this.#noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
    // The compressor evens a finale out, and the curve after it cannot pass the ceiling.
    const curve = Float32Array.from(
      { length: 2049 },
      (_, n) => CEILING * Math.tanh((n / 1024 - 1) * HEADROOM),
    );
    this.#mix = new DynamicsCompressorNode(context, { threshold: -14, ratio: 8, attack: 0.002 });
    this.output = this.#mix
      .connect(new GainNode(context, { gain: 0.8 / HEADROOM }))
      .connect(new WaveShaperNode(context, { curve }));
  }

  /** @param {string} name @param {number} across from 0 at the left to 1 at the right */
  play(name, across, time = this.#context.currentTime, loudness = 1) {
    const last = this.#lastPlayed.get(name) ?? Number.NEGATIVE_INFINITY;
    if (time - last < (LEAST_GAP_SECONDS[name] ?? 0)) return;
    this.#lastPlayed.set(name, time);
    const pan = Math.min(Math.max(1.6 * (across - 0.5), -1), 1);
    const panner = new StereoPannerNode(this.#context, { pan });
    panner.connect(this.#mix);
    for (const voice of SOUNDS[name]) {
      this.#voice(voice, time + (voice.delay ?? 0), loudness).connect(panner);
    }
  }

  /** More fire crackles faster and rumbles louder. @param {Blaze} blaze @param {number} seconds */
  burn({ flames, hisses, across }, seconds, time = this.#context.currentTime) {
    if (hisses) this.play("hiss", across, time, Math.min(0.6 + hisses / 8, 2));
    if (!flames) return;
    const size = Math.min(Math.log10(1 + flames) / 4, 1);
    this.play("rumble", across, time, size * size);
    for (let due = seconds * (3 + 60 * size * size); due > Math.random(); due--) {
      const place = across + 0.3 * (Math.random() - 0.5);
      this.play("crackle", place, time, (0.3 + size) * (0.2 + Math.random()));
    }
  }

  /** @param {Voice} voice @param {number} time @param {number} loudness */
  #voice({ kind, hertz, gain, attack, seconds }, time, loudness) {
    const context = this.#context;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, time);
    envelope.gain.linearRampToValueAtTime(gain * loudness + SILENCE, time + attack);
    envelope.gain.exponentialRampToValueAtTime(SILENCE, time + seconds);
    const pitched =
      kind === "tone" ? new OscillatorNode(context) : new BiquadFilterNode(context, { type: kind });
    const detune = 0.85 + 0.3 * Math.random();
    pitched.frequency.setValueAtTime(hertz[0] * detune, time);
    pitched.frequency.exponentialRampToValueAtTime(hertz[1] * detune, time + seconds);
    if (pitched instanceof OscillatorNode) {
      pitched.start(time);
      pitched.stop(time + seconds);
    } else {
      const noise = new AudioBufferSourceNode(context, { buffer: this.#noise });
      noise.connect(pitched);
      noise.start(time, Math.random() * (NOISE_SECONDS - seconds), seconds);
    }
    return pitched.connect(envelope);
  }
}
