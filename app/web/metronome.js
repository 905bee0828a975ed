// Calls for frames: at the screen's rate, seldom while the world is at rest, and never when idle.

const FIRST_BEAT = 1 / 60; // seconds
const RESTING_MS = 250;

export class Metronome {
  #beat;
  #request = 0;
  #timer = 0;
  /** @type {number | undefined} */
  #lastTime;

  /**
   * @param {(takeSeconds: () => number) => "again" | "rest" | "stop"} beat `takeSeconds` gives the
   *   time since it was last called, so a beat that is passed over loses none
   */
  constructor(beat) {
    this.#beat = beat;
  }

  /** Beat at the next animation frame. Time spent stopped or resting until now is not owed. */
  wake() {
    if (this.#timer) this.#lastTime = undefined;
    this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#request ||= requestAnimationFrame((time) => {
      this.#request = 0;
      const next = this.#beat(() => {
        const seconds = this.#lastTime === undefined ? FIRST_BEAT : (time - this.#lastTime) / 1000;
        this.#lastTime = time;
        return seconds;
      });
      if (next === "again") this.#schedule();
      else if (next === "stop") this.#lastTime = undefined;
      else this.#timer = window.setTimeout(() => this.#schedule(), RESTING_MS);
    });
  }
}
