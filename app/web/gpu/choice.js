// Decides whether a playground uses the GPU, by its `gpu` setting: "auto", "on" or "off".
// Python hears the outcome as `gpu.in_use`. The page has two values more: `gpu.note`, which says
// why not, and `gpu.draws`, which is whether the picture on the stage is the GPU's.

/** @import { Playground } from "../playground.js" */
/** @import { Stage } from "../stage/stage.js" */

const LONGEST_FRAME_MS = 8; // half of the screen's
const FAILED = "The GPU could not be used.";
const TOO_SLOW = "The GPU is too slow.";

/** @param {Playground} playground @param {Stage} stage */
export function chooseGpu(playground, stage) {
  for (const name of ["gpu", "gpu.ticks"]) keep(playground, name);
  let setting = "";
  let turn = new AbortController();
  playground.signal.addEventListener("abort", () => turn.abort());
  playground.watch("gpu", (chosen) => {
    if (chosen === setting) return;
    turn.abort();
    const own = new AbortController();
    [setting, turn] = [chosen, own];
    /** @param {Error} error */
    const giveUp = (error) => {
      if (own.signal.aborted) return;
      const isOurs = error.name === "Error"; // the browser's own are not in words for a visitor
      if (!isOurs) console.warn(error);
      playground.mirror("gpu.note", `${isOurs ? error.message : FAILED} The CPU is used instead.`);
      own.abort();
    };
    playground.mirror("gpu.note", "");
    if (chosen !== "off")
      drawOnGpu(playground, stage, chosen === "on", own.signal, giveUp).catch(giveUp);
  });
}

/**
 * @param {Playground} playground
 * @param {Stage} stage
 * @param {boolean} isForced whether any GPU that draws rightly will do, however slow
 * @param {AbortSignal} signal ends the use
 * @param {(error: Error) => void} giveUp
 */
export async function drawOnGpu(playground, stage, isForced, signal, giveUp) {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("This browser offers no GPU.");
  if (adapter.info.isFallbackAdapter && !isForced) throw new Error("The GPU is only software.");
  const { Screen, sharedGpu, timeFrame, visiblePart } = await import("./device.js");
  const { passes, failure } = await sharedGpu(adapter);
  if (!isForced) {
    const { size } = visiblePart(stage, passes.device);
    const ms = await timeFrame(passes, playground.size, size);
    const msToBeat = size[0] * size[1] * (await playground.ask("time_drawing"));
    if (ms > Math.min(msToBeat, LONGEST_FRAME_MS)) throw new Error(TOO_SLOW);
  }
  failure.throwIfAborted();
  signal.throwIfAborted();

  const screen = new Screen(stage, passes, () => isForced || giveUp(new Error(TOO_SLOW)));
  /** @param {() => void} job */
  const safely = (job) => {
    try {
      job();
    } catch (error) {
      giveUp(/** @type {Error} */ (error));
    }
    if (screen.isShown !== playground.values["gpu.draws"])
      playground.mirror("gpu.draws", screen.isShown);
  };
  playground.on("layers", ({ layers, bytes }) => safely(() => screen.show(layers, bytes)), signal);
  playground.on("picture", () => safely(() => screen.hide()), signal);
  stage.addEventListener("layout", () => safely(() => screen.redraw()), { signal });
  failure.addEventListener("abort", () => giveUp(failure.reason), { signal });
  signal.addEventListener("abort", () => {
    safely(() => screen.remove());
    playground.set("gpu.in_use", false);
  });
  playground.set("gpu.in_use", true);
}

/** Carries a setting over from visit to visit. @param {Playground} playground @param {string} name */
function keep(playground, name) {
  const key = `particle-playground/${name}`;
  try {
    let kept = ["on", "off"].find((setting) => setting === localStorage.getItem(key)) ?? "auto";
    if (kept !== "auto" && playground.values[name] === "auto") playground.set(name, kept);
    playground.watch(name, (chosen) => {
      if (chosen !== kept) remember(key, chosen);
      kept = chosen;
    });
  } catch {
    // Storage is denied, so it holds for this visit only.
  }
}

/** @param {string} key @param {string} setting */
function remember(key, setting) {
  try {
    localStorage.setItem(key, setting);
  } catch {
    // Storage is full.
  }
}
