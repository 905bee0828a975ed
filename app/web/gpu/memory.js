// What a picture takes of the GPU's memory: some for the world, and some for the screen.

import { HDR, SPECK_BYTES, SPRITE_BYTES } from "./passes.js";

/** @import { Point } from "../types.js" */

const LIGHT_TEXELS = 64_000; // at most about so many, whatever the world's size
const TALLY_BYTES = 2 * 3 * 4; // for each of those; see `tally_at` in light.wgsl
const TILE_CELLS = 8;
const [STICKER_SIDE, MOST_STICKERS] = [50, 64];
const MOST_BLOOM_SIZES = 8;

/** Textures and buffers that are freed together. */
class Memory {
  /** @type {(GPUTexture | GPUBuffer)[]} */
  #owned = [];

  /** @param {GPUDevice} device @param {Point} size */
  constructor(device, size) {
    this.device = device;
    this.size = size;
  }

  /** @param {Point} size */
  fits(size) {
    return String(size) === String(this.size);
  }

  /** @param {number[]} size @param {GPUTextureFormat} format @param {number} usage */
  texture(size, format = HDR, usage = GPUTextureUsage.RENDER_ATTACHMENT) {
    const use = usage | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.device.createTexture({ size, format, usage: use });
    this.#owned.push(texture);
    return { texture, view: texture.createView() };
  }

  /** @param {number} size @param {number} usage */
  buffer(size, usage) {
    const buffer = this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    this.#owned.push(buffer);
    return buffer;
  }

  free() {
    for (const each of this.#owned) each.destroy();
  }
}

/** A list of particles, in a buffer that grows with it. */
export class Records {
  /** @type {GPUBuffer | undefined} */
  buffer;
  count = 0;

  /** @param {number} recordBytes @param {number} columns which lie end to end */
  constructor(recordBytes, columns) {
    this.recordBytes = recordBytes;
    this.columns = columns;
  }

  /** @param {Memory} memory @param {Uint8ClampedArray} bytes */
  take(memory, bytes) {
    this.count = bytes.length / this.recordBytes;
    if (!this.buffer || this.buffer.size < bytes.length) {
      this.buffer?.destroy();
      this.buffer = memory.buffer(4 * Math.ceil(bytes.length / 3 + 1), GPUBufferUsage.VERTEX);
    }
    memory.device.queue.writeBuffer(this.buffer, 0, bytes);
  }
}

export class WorldMemory extends Memory {
  specks = new Records(SPECK_BYTES, 3);
  sprites = new Records(SPRITE_BYTES, 1);

  /** @param {GPUDevice} device @param {Point} size in cells */
  constructor(device, size) {
    super(device, size);
    const { COPY_DST } = GPUTextureUsage;
    /** Cells for each texel of light. */
    this.step = Math.ceil(Math.sqrt((size[0] * size[1]) / LIGHT_TEXELS));
    this.texels = size.map((cells) => Math.ceil(cells / this.step));
    this.colors = this.texture(size, "rgba8unorm", COPY_DST);
    this.optics = this.texture(size, "rg8unorm", COPY_DST);
    const sheets = [STICKER_SIDE, STICKER_SIDE, MOST_STICKERS];
    this.stickers = this.texture(sheets, "rgba8unorm", COPY_DST);
    this.lakes = this.buffer(4 * Math.ceil(size[0] / TILE_CELLS), GPUBufferUsage.STORAGE);
    this.sparkle = this.texture(this.texels);
    this.sources = this.texture(this.texels);
    this.light = this.texture(this.texels);
    const tallyBytes = TALLY_BYTES * this.texels[0] * this.texels[1];
    this.tallies = this.buffer(tallyBytes, GPUBufferUsage.STORAGE);
  }

  /** @param {import("../types.js").Layers} layers @param {Uint8ClampedArray} bytes */
  take({ spans, top }, bytes) {
    const { queue } = this.device;
    const part = (/** @type {string} */ name) => bytes.subarray(...spans[name]);
    this.specks.take(this, part("specks"));
    this.sprites.take(this, part("sprites"));
    queue.writeBuffer(this.lakes, 0, part("lakes"));
    const [width] = this.size;
    const rows = part("colors").length / (4 * width);
    if (rows) {
      const at = (/** @type {GPUTexture} */ texture) => ({ texture, origin: [0, top] });
      const size = [width, rows];
      queue.writeTexture(at(this.colors.texture), part("colors"), { bytesPerRow: 4 * width }, size);
      queue.writeTexture(at(this.optics.texture), part("optics"), { bytesPerRow: 2 * width }, size);
    }
    const count = part("stickers").length / (4 * STICKER_SIDE ** 2);
    if (count) {
      const layout = { bytesPerRow: 4 * STICKER_SIDE, rowsPerImage: STICKER_SIDE };
      const size = [STICKER_SIDE, STICKER_SIDE, count];
      queue.writeTexture({ texture: this.stickers.texture }, part("stickers"), layout, size);
    }
  }
}

export class ScreenMemory extends Memory {
  /** @param {GPUDevice} device @param {Point} size in pixels */
  constructor(device, size) {
    super(device, size);
    this.particles = this.texture(size);
    /** Each is half the size of the one before. */
    this.blooms = Array.from({ length: MOST_BLOOM_SIZES }, (_, n) =>
      this.texture(size.map((pixels) => Math.ceil(pixels / 2 ** (n + 1)))),
    );
  }
}
