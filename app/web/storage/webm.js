// A WebM file as a recorder hands it over, piece by piece: how far its pictures have got.
// The format is a tree of elements, each an id, a length and its contents; see RFC 9559.

const [SEGMENT, INFO, DURATION] = [0x18538067, 0x1549a966, 0x4489];
const [TRACKS, TRACK_ENTRY, TRACK_NUMBER, VIDEO] = [0x1654ae6b, 0xae, 0xd7, 0xe0];
const [CLUSTER, TIMESTAMP, SIMPLE_BLOCK] = [0x1f43b675, 0xe7, 0xa3];
const [BLOCK_GROUP, BLOCK] = [0xa0, 0xa1];
const PARENTS = [SEGMENT, INFO, TRACKS, TRACK_ENTRY, CLUSTER, BLOCK_GROUP];
const HEAD_BYTES = 20; // hold an element's id and length, and all that is read of its contents
const WINDOW_BYTES = 2 ** 20;

export class Webm {
  /** The time of the latest picture. */
  filmedMs = 0;
  #file = new Blob();
  #nextElement = 0;
  #track = 0;
  #videoTrack = 0;
  #clusterMs = 0;
  /** @type {[start: number, end: number] | undefined} */
  #duration;

  /** @param {Blob[]} pieces */
  async add(pieces) {
    this.#file = new Blob([this.#file, ...pieces], { type: "video/webm" });
    while (this.#nextElement + HEAD_BYTES <= this.#file.size) {
      const start = this.#nextElement;
      const bytes = await this.#file.slice(start, start + WINDOW_BYTES).arrayBuffer();
      while (this.#nextElement + HEAD_BYTES <= start + bytes.byteLength) {
        this.#readElement(new DataView(bytes, this.#nextElement - start));
      }
    }
  }

  /** A recorder cannot go back to fill in the duration of a file whose start it has handed over. */
  finished() {
    const file = this.#file;
    if (!this.#duration) return file;
    const [start, end] = this.#duration;
    const duration = new DataView(new ArrayBuffer(end - start));
    if (duration.byteLength === 4) duration.setFloat32(0, this.filmedMs);
    else duration.setFloat64(0, this.filmedMs);
    return new Blob([file.slice(0, start), duration, file.slice(end)], { type: file.type });
  }

  /** @param {DataView} head */
  #readElement(head) {
    const idEnd = widthAt(head, 0);
    const start = idEnd + widthAt(head, idEnd);
    const id = integer(head, 0, idEnd);
    this.#nextElement += start;
    if (PARENTS.includes(id)) return; // whose length may not be known yet
    const length = markedInteger(head, idEnd);
    if (id === DURATION) this.#duration = [this.#nextElement, this.#nextElement + length];
    if (id === TRACK_NUMBER) this.#track = integer(head, start, start + length);
    if (id === VIDEO) this.#videoTrack = this.#track;
    if (id === TIMESTAMP) this.#clusterMs = integer(head, start, start + length);
    if ((id === SIMPLE_BLOCK || id === BLOCK) && markedInteger(head, start) === this.#videoTrack) {
      this.filmedMs = this.#clusterMs + head.getInt16(start + widthAt(head, start));
    }
    this.#nextElement += length;
  }
}

/** A number's first set bit marks how many bytes it has. @param {DataView} bytes @param {number} at */
const widthAt = (bytes, at) => Math.clz32(bytes.getUint8(at)) - 23;

/** @param {DataView} bytes @param {number} start @param {number} end */
function integer(bytes, start, end, leading = 0) {
  let value = leading;
  for (let at = start; at < end; at++) value = value * 256 + bytes.getUint8(at);
  return value;
}

/** @param {DataView} bytes @param {number} at */
function markedInteger(bytes, at) {
  const width = widthAt(bytes, at);
  return integer(bytes, at + 1, at + width, bytes.getUint8(at) & (0xff >> width));
}
