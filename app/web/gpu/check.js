// The quick check that a GPU must pass: does it draw a known scene rightly, and is it fast?

import { Painter } from "./painter.js";
import { SPRITE_BYTES } from "./passes.js";

/** @import { Layers, Point } from "../types.js" */
/** @import { Passes } from "./passes.js" */

const [SKY, STONE, FLAME] = [0x302010, 0x707880, 0x20a0ff]; // blue, green, red
const PAINT = 0x40c020;
const [WALL, BURNING] = [3, 63 << 2]; // as `Optics` in render/layers.py
const [DISC, SHINING_GLOW] = [0, 1 | (1 << 8) | (4000 << 16)]; // as `Manner` in render/instances.py
const SIZE = /** @type {Point} */ ([64, 16]);
const TOLERANCE = 3; // levels, of 255
const [TIMED_SPARKS, TIMED_FRAMES] = [20_000, 4];
const HOPELESS_MS = 250; // for the first frame, which also makes the textures

/**
 * A fire at the left of a wall.
 * @param {Point} size
 * @param {number[][]} sprites each has x, y, a radius, a colour and a manner
 * @returns {[Layers, Uint8ClampedArray]}
 */
function trialScene([width, height], sprites) {
  const lengths = {
    specks: 0,
    sprites: SPRITE_BYTES * sprites.length,
    lakes: 0,
    stickers: 0,
    colors: 4 * width * height,
    optics: 2 * width * height,
  };
  /** @type {Layers["spans"]} */
  const spans = {};
  let end = 0;
  for (const [name, length] of Object.entries(lengths)) {
    spans[name] = [end, end + length];
    end += length;
  }
  const buffer = new ArrayBuffer(end);
  const colors = new Uint32Array(buffer, spans.colors[0], width * height).fill(SKY);
  const optics = new Uint16Array(buffer, spans.optics[0], width * height);
  for (let row = 0; row < width * height; row += width) {
    [colors[row + 2], optics[row + 2]] = [FLAME, BURNING];
    [colors[row + (width >> 1)], optics[row + (width >> 1)]] = [STONE, WALL];
  }
  const numbers = new Float32Array(buffer, 0, lengths.sprites / 4);
  const words = new Uint32Array(buffer, 0, lengths.sprites / 4);
  sprites.forEach(([x, y, radius, color, manner], n) => {
    numbers.set([x, y, radius], (n * SPRITE_BYTES) / 4);
    words.set([color | 0xff000000, manner], (n * SPRITE_BYTES) / 4 + 5);
  });
  const light = { isLit: true, glow: 1, flash: [0, 0, 0], flashAt: [0, 0] };
  const look = { isTransparent: false, hiding: 0, greying: 0, grain: 0.5, tick: 0 };
  const layers = { ...light, ...look, size: [width, height], top: 0, spans };
  return [/** @type {Layers} */ (layers), new Uint8ClampedArray(buffer)];
}

/**
 * @template T
 * @param {Passes} passes
 * @param {Point} size in pixels
 * @param {(painter: Painter, target: GPUTexture) => Promise<T>} job
 */
async function offScreen(passes, size, job) {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = passes.device.createTexture({ size, format: passes.screenFormat, usage });
  const painter = new Painter(passes);
  try {
    return await job(painter, target);
  } finally {
    painter.free();
    target.destroy();
  }
}

/** The fire must light its own side, and leave a disc and the sky beyond the wall as they are. */
export async function drawsRightly(/** @type {Passes} */ passes) {
  const [{ device }, [width, height]] = [passes, SIZE];
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ size: 4 * width * height, usage });
  await offScreen(passes, SIZE, async (painter, texture) => {
    painter.take(...trialScene(SIZE, [[48, 8, 4, PAINT, DISC]]));
    painter.draw(texture, { origin: [0, 0], zoom: 1 });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, SIZE);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
  });
  const middleRow = new Uint8Array(buffer.getMappedRange(2 * width * height, 4 * width)).slice();
  buffer.destroy();
  const channels = passes.screenFormat === "bgra8unorm" ? [2, 1, 0] : [0, 1, 2];
  /** How much brighter than a colour each channel is. @param {number} x @param {number} color */
  const gain = (x, color) =>
    channels.map((at, n) => middleRow[4 * x + at] - ((color >> (8 * n)) & 255));
  const isUnchanged = [...gain(48, PAINT), ...gain(60, SKY)].every((n) => Math.abs(n) <= TOLERANCE);
  return isUnchanged && gain(28, SKY)[0] > 2 * TOLERANCE;
}

/**
 * The milliseconds that a busy frame takes.
 * @param {Passes} passes @param {Point} cells @param {Point} pixels
 */
export function timeFrame(passes, cells, pixels) {
  const sparks = Array.from({ length: TIMED_SPARKS }, (_, n) => {
    const [x, y] = [(n * 0.754878) % 1, (n * 0.56984) % 1];
    return [x * cells[0], y * cells[1], cells[0] / 800, FLAME, SHINING_GLOW];
  });
  return offScreen(passes, pixels, async (painter, target) => {
    const scene = trialScene(cells, sparks);
    const time = async (/** @type {number} */ frames) => {
      const started = performance.now();
      for (let n = 0; n < frames; n++) {
        painter.take(...scene);
        painter.draw(target, { origin: [0, 0], zoom: pixels[0] / cells[0] });
      }
      await passes.device.queue.onSubmittedWorkDone();
      return (performance.now() - started) / frames;
    };
    const first = await time(1);
    if (first > HOPELESS_MS) return first;
    return Math.min(await time(TIMED_FRAMES), await time(TIMED_FRAMES));
  });
}
