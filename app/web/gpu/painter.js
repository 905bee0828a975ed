// Draws a world's layers. It keeps them, so that it can draw again when only the view has moved.

import { clamp } from "../dom.js";
import { ScreenMemory, WorldMemory } from "./memory.js";

/** @import { Layers, Point } from "../types.js" */
/** @import { Inputs, Passes } from "./passes.js" */

/** @typedef {{origin: Point, zoom: number}} View its top left in the world, and pixels a cell */

const [DIRECTIONS, RAYS_A_GROUP] = [128, 64]; // as in light.wgsl
const BLOOM_CELLS = 16; // the width of a texel in the smallest of the bloom's sizes
const SCENE_BYTES = 80;

export class Painter {
  #passes;
  #scene;
  /** @type {{layers: Layers, world: WorldMemory} | undefined} */
  #held;
  /** @type {ScreenMemory | undefined} */
  #screen;

  /** @param {Passes} passes */
  constructor(passes) {
    this.#passes = passes;
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#scene = { buffer: passes.device.createBuffer({ size: SCENE_BYTES, usage }) };
  }

  /** @param {Layers} layers @param {Uint8ClampedArray} bytes which may be reused at once */
  take(layers, bytes) {
    let world = this.#held?.world;
    if (!world?.fits(layers.size)) {
      world?.free();
      world = new WorldMemory(this.#passes.device, layers.size);
    }
    world.take(layers, bytes);
    this.#held = { layers, world };
  }

  /** @param {GPUTexture} target @param {View} view */
  draw(target, view) {
    if (!this.#held) return;
    const { device, linear, compose } = this.#passes;
    const { layers, world } = this.#held;
    const screen = this.#screenFor([target.width, target.height]);
    device.queue.writeBuffer(this.#scene.buffer, 0, sceneOf(layers, world, screen, view));
    const encoder = device.createCommandEncoder();
    this.#drawParticles(encoder, world, screen);
    if (layers.isLit) {
      this.#castLight(encoder, world);
      this.#bloom(encoder, world, screen, view.zoom);
    }
    this.#fill(encoder, target.createView(), compose, {
      scene: this.#scene,
      linear,
      colors: world.colors.view,
      optics: world.optics.view,
      lakes: { buffer: world.lakes },
      sparkle: world.sparkle.view,
      light: world.light.view,
      particles: screen.particles.view,
      bloom: screen.blooms[0].view,
    });
    device.queue.submit([encoder.finish()]);
  }

  free() {
    this.#held?.world.free();
    this.#screen?.free();
    this.#scene.buffer.destroy();
  }

  /** @param {Point} size */
  #screenFor(size) {
    if (this.#screen?.fits(size)) return this.#screen;
    this.#screen?.free();
    this.#screen = new ScreenMemory(this.#passes.device, size);
    return this.#screen;
  }

  /** @param {GPUCommandEncoder} encoder @param {WorldMemory} world @param {ScreenMemory} screen */
  #drawParticles(encoder, world, screen) {
    const { sprites, specks, linear } = this.#passes;
    const [scene, pass] = [this.#scene, begin(encoder, screen.particles.view)];
    const stickers = world.stickers.view;
    this.#drawEach(pass, sprites, { scene, linear, stickers }, world.sprites, "quad");
    this.#drawEach(pass, specks, { scene }, world.specks, "quad");
    pass.end();
  }

  /** @param {GPUCommandEncoder} encoder @param {WorldMemory} world */
  #castLight(encoder, world) {
    const { spriteLamps, speckLamps, gather, sweep, settle, bind } = this.#passes;
    const [scene, sources, tallies] = [this.#scene, world.sources.view, { buffer: world.tallies }];
    const lamps = begin(encoder, world.sparkle.view);
    this.#drawEach(lamps, spriteLamps, { scene }, world.sprites, "point");
    this.#drawEach(lamps, speckLamps, { scene }, world.specks, "point");
    lamps.end();
    const cells = { colors: world.colors.view, optics: world.optics.view };
    this.#fill(encoder, sources, gather, { scene, ...cells, sparkle: world.sparkle.view });
    encoder.clearBuffer(world.tallies);
    const rays = encoder.beginComputePass();
    rays.setPipeline(sweep);
    rays.setBindGroup(0, bind(sweep, { scene, sources, tallies }));
    rays.dispatchWorkgroups(Math.ceil(Math.max(...world.texels) / RAYS_A_GROUP), DIRECTIONS);
    rays.end();
    this.#fill(encoder, world.light.view, settle, { scene, sources, sums: tallies });
  }

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {WorldMemory} world
   * @param {ScreenMemory} screen
   * @param {number} zoom
   */
  #bloom(encoder, world, { particles, blooms }, zoom) {
    const { pickOut, shrink, swell, linear } = this.#passes;
    const count = clamp(Math.round(Math.log2(BLOOM_CELLS * zoom)), 1, blooms.length);
    const cells = { colors: world.colors.view, optics: world.optics.view };
    const lights = { scene: this.#scene, linear, ...cells, particles: particles.view };
    this.#fill(encoder, blooms[0].view, pickOut, lights);
    for (let n = 1; n < count; n++) {
      this.#fill(encoder, blooms[n].view, shrink, { linear, bloom: blooms[n - 1].view });
    }
    for (let n = count - 1; n > 0; n--) {
      this.#fill(encoder, blooms[n - 1].view, swell, { linear, bloom: blooms[n].view }, "load");
    }
  }

  /**
   * Run a shader for every pixel of a target.
   * @param {GPUCommandEncoder} encoder
   * @param {GPUTextureView} target
   * @param {GPURenderPipeline} pipeline
   * @param {Inputs} inputs
   * @param {GPULoadOp} [loadOp]
   */
  #fill(encoder, target, pipeline, inputs, loadOp) {
    const pass = begin(encoder, target, loadOp);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#passes.bind(pipeline, inputs));
    pass.draw(3);
    pass.end();
  }

  /**
   * @param {GPURenderPassEncoder} pass
   * @param {GPURenderPipeline} pipeline
   * @param {Inputs} inputs
   * @param {import("./memory.js").Records} records
   * @param {"quad" | "point"} form
   */
  #drawEach(pass, pipeline, inputs, { buffer, count, columns, recordBytes }, form) {
    if (!buffer || !count) return;
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#passes.bind(pipeline, inputs));
    for (let n = 0; n < columns; n++) {
      pass.setVertexBuffer(n, buffer, (n * count * recordBytes) / columns);
    }
    if (form === "quad") pass.draw(4, count);
    else pass.draw(count);
  }
}

/** @param {GPUCommandEncoder} encoder @param {GPUTextureView} view @param {GPULoadOp} loadOp */
function begin(encoder, view, loadOp = "clear") {
  return encoder.beginRenderPass({ colorAttachments: [{ view, loadOp, storeOp: "store" }] });
}

/**
 * The `Scene` of shared.wgsl.
 * @param {Layers} layers @param {WorldMemory} world @param {ScreenMemory} screen @param {View} view
 */
function sceneOf(layers, world, screen, { origin, zoom }) {
  const { flash, glow, flashAt, size, grain, tick, hiding, greying } = layers;
  const switches = [layers.isTransparent, layers.isLit].map(Number);
  const places = [flashAt, size, origin, screen.size].flat();
  const looks = [zoom, grain, world.step, tick, hiding, greying];
  return new Float32Array([...flash, glow, ...places, ...looks, ...switches]);
}
