// What the engine is timed against. The benchmark loads this into the page's own worker.

import { downpour } from "./baseline.mjs";

const BASELINE_TICKS = 50;

/** B: the milliseconds that a tick of the baseline takes just now. */
export function baseline() {
  const { tick } = downpour(640, 360);
  const start = performance.now();
  for (let n = 0; n < BASELINE_TICKS; n++) tick();
  return (performance.now() - start) / BASELINE_TICKS;
}

/** The baseline's own scene, in rows with a wall at each end. @param {number} width @param {number} height */
export function downpourCells(width, height) {
  return downpour(width, height).cells;
}

/**
 * proton-engine's update of particles that fall, fade and bounce off the edges. It draws nothing.
 * @param {number} count
 */
export function protonUpdate(count) {
  const Proton = Reflect.get(globalThis, "Proton");
  const emitter = new Proton.Emitter({ x: 320, y: 120 });
  emitter.rate = new Proton.Rate(count, 1);
  emitter.addInitialize(
    new Proton.Life(1000),
    new Proton.Radius(1),
    new Proton.Velocity(new Proton.Span(0.5, 2), new Proton.Span(0, 360), "polar"),
  );
  emitter.addBehaviour(
    new Proton.Gravity(2),
    new Proton.Alpha(1, 0),
    new Proton.CrossZone(new Proton.RectZone(0, 0, 640, 360), "bound"),
  );
  const engine = new Proton.default();
  engine.addEmitter(emitter);
  emitter.emit("once");
  engine.update();
  if (engine.getCount() !== count) throw new Error(`proton-engine made ${engine.getCount()}`);
  return () => engine.update();
}
