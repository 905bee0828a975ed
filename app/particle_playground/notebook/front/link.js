// Asks Python for frames. The next is asked for only when the last has come, so none pile up while
// a cell is busy, and none are asked for while the view cannot be seen.

/** @import { Command, Model, Reply, Versions } from "./types.js" */

const FRAME_MS = 12; // so that a fast screen asks for no more frames than there are ticks
const RESTING_MS = 250; // between the frames of a world in which nothing moves
const PATIENCE_MS = 1000;
const MAX_QUEUED = 2000;

/**
 * @typedef {object} Viewer
 * @property {() => Versions} has
 * @property {(reply: Reply, picture: DataView<ArrayBuffer> | undefined) => Promise<void>} show
 * @property {(isWaiting: boolean) => void} wait
 */

export class Link {
  #model;
  #viewer;
  #name = `${Math.random()}`; // every copy of a widget hears every reply
  #asked = 0;
  #answered = 0;
  #askedAt = 0;
  /** @type {Command[]} */
  #queue = [["release"]]; // the page may have been reloaded in the middle of a stroke
  /** @type {Command[]} these go with every request until one is answered */
  #unheard = [];
  #heard = 0;
  #showing = Promise.resolve();
  #isOnScreen = false;
  #isResting = false;
  #isAsleep = false;
  #isClosed = false;
  #frame = 0;
  #timer = 0;
  #patience = 0;

  /**
   * @param {Model} model
   * @param {Viewer} viewer
   */
  constructor(model, viewer) {
    this.#model = model;
    this.#viewer = viewer;
    model.on("msg:custom", (reply, buffers) => {
      const hear = async () => {
        if (reply.asker === null) this.#wake();
        else if (reply.asker === this.#name) await this.#receive(reply, buffers[0]);
      };
      this.#showing = this.#showing.then(hear).catch(reportError);
    });
  }

  /**
   * Whether Python had heard all that the user has done when it made this reply.
   * @param {Reply} reply
   */
  isCurrent(reply) {
    return reply.number === this.#asked && this.#queue.every(([name]) => name === "move");
  }

  /** @param {boolean} isOnScreen */
  see(isOnScreen) {
    this.#isOnScreen = isOnScreen;
    this.#schedule();
  }

  /**
   * It goes with the next request.
   * @param {Command} command
   * @param {boolean} supersedes whether the same command, if it is the last in the queue, can go
   */
  queue(command, supersedes) {
    const [name, subject] = this.#queue.at(-1) ?? [];
    const isSame = name === command[0] && (name === "move" || subject === command[1]);
    if (isSame && (supersedes || this.#queue.length >= MAX_QUEUED)) this.#queue.pop();
    this.#queue.push(command);
    this.#schedule();
  }

  /**
   * It goes at once, to be ahead of any cell that is run next. That also gets a view going again
   * if a reply was lost with the connection.
   * @param {Command[]} commands
   */
  send(...commands) {
    this.#queue.push(...commands);
    this.#ask();
  }

  close() {
    this.#isClosed = true;
    this.#cancel();
    clearTimeout(this.#patience);
  }

  #wake() {
    if (!this.#isAsleep) return;
    this.#isAsleep = false;
    this.#schedule();
  }

  #cancel() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
  }

  #schedule() {
    if (!this.#isOnScreen) this.#cancel();
    if (!this.#isOnScreen || this.#isClosed || this.#answered < this.#asked || this.#frame) return;
    clearTimeout(this.#timer);
    if (!this.#isResting || this.#queue.length) {
      this.#askNextFrame();
    } else if (!this.#isAsleep) {
      const left = this.#askedAt + RESTING_MS - performance.now();
      this.#timer = window.setTimeout(() => this.#askNextFrame(), left);
    }
  }

  /** A hidden tab has no animation frames, and so asks for nothing. */
  #askNextFrame() {
    this.#frame = requestAnimationFrame(() => {
      if (performance.now() - this.#askedAt < FRAME_MS) this.#askNextFrame();
      else this.#ask();
    });
  }

  #ask() {
    if (this.#isClosed) return;
    this.#cancel();
    if (this.#answered === this.#asked) {
      this.#patience = window.setTimeout(() => this.#viewer.wait(true), PATIENCE_MS);
    }
    this.#asked += 1;
    this.#askedAt = performance.now();
    this.#unheard = this.#unheard.concat(this.#queue.splice(0));
    this.#model.send({
      asker: this.#name,
      number: this.#asked,
      first: this.#heard,
      commands: this.#unheard,
      has: this.#viewer.has(),
    });
  }

  /**
   * @param {Reply} reply
   * @param {DataView<ArrayBuffer> | undefined} picture
   */
  async #receive(reply, picture) {
    const drawn = this.#viewer.show(reply, picture); // Python works on the next one meanwhile
    this.#answered = Math.max(this.#answered, reply.number);
    this.#unheard = this.#unheard.slice(reply.heard - this.#heard);
    this.#heard = reply.heard;
    this.#isResting = reply.isResting;
    const isUpToDate = !reply.isPlaying && reply.charts !== null;
    this.#isAsleep = isUpToDate && this.#model.get("_start").isWoken;
    if (this.#answered === this.#asked) {
      clearTimeout(this.#patience);
      this.#viewer.wait(false);
    }
    this.#schedule();
    await drawn;
  }
}
