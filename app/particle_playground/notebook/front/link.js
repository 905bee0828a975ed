// Asks Python for frames. The next is asked for only when the last is shown, so none pile up while
// a cell is busy, and none are asked for while the view cannot be seen.

/** @import { Command, Model, Reply, Versions } from "./types.js" */

const FRAME_MS = 12; // so that a fast screen asks for no more frames than there are ticks
const RESTING_MS = 250; // how soon a paused view shows what a cell did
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
  #name = `${Math.random()}:`; // every copy of a widget hears every reply
  #asked = 0;
  #answered = 0;
  #askedAt = 0;
  /** @type {Command[]} */
  #queue = [["release"]]; // the page may have been reloaded in the middle of a stroke
  #showing = Promise.resolve();
  #isOnScreen = false;
  #isResting = false;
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
      if (!reply.id.startsWith(this.#name)) return;
      const show = () => this.#receive(reply, buffers[0]);
      this.#showing = this.#showing.then(show).catch(reportError);
    });
  }

  /**
   * Whether Python had heard all that the user has done when it made this reply.
   * @param {Reply} reply
   */
  isCurrent(reply) {
    return reply.id === this.#name + this.#asked && this.#queue.every(([name]) => name === "move");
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

  #cancel() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
  }

  #schedule() {
    if (!this.#isOnScreen) this.#cancel();
    if (!this.#isOnScreen || this.#isClosed || this.#answered < this.#asked || this.#frame) return;
    clearTimeout(this.#timer);
    if (this.#isResting && !this.#queue.length) {
      this.#timer = window.setTimeout(() => this.#askNextFrame(), RESTING_MS);
    } else {
      this.#askNextFrame();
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
    const commands = this.#queue.splice(0);
    this.#model.send({ id: this.#name + this.#asked, commands, has: this.#viewer.has() });
  }

  /**
   * @param {Reply} reply
   * @param {DataView<ArrayBuffer> | undefined} picture
   */
  async #receive(reply, picture) {
    try {
      await this.#viewer.show(reply, picture);
    } finally {
      this.#answered = Number(reply.id.slice(this.#name.length));
      this.#isResting = reply.isResting;
      if (this.#answered === this.#asked) {
        clearTimeout(this.#patience);
        this.#viewer.wait(false);
      }
      this.#schedule();
    }
  }
}
