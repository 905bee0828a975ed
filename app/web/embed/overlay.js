// An embed that lies over its host's page has a world as large as the window.

const MOST_CELLS = 400_000;
const LEAST_CELL_PIXELS = 1.3;
const RESIZING_MS = 200;

/** @param {HTMLElement} host */
export function overlaySize(host) {
  const sides = [host.clientWidth || innerWidth, host.clientHeight || innerHeight];
  const cellPixels = Math.max(Math.sqrt((sides[0] * sides[1]) / MOST_CELLS), LEAST_CELL_PIXELS);
  return sides.map((side) => Math.max(Math.round(side / cellPixels), 1));
}

/** @param {import("../playground.js").Playground} playground @param {HTMLElement} host */
export function followWindow(playground, host) {
  let timer = 0;
  const fit = () => {
    const size = overlaySize(host);
    if (!playground.isLive || String(size) === String(playground.size)) return;
    playground.attempt(async () => {
      await playground.change("resize", size);
      await playground.ask("forget"); // no one can undo it
    });
  };
  const watcher = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = window.setTimeout(fit, RESIZING_MS);
  });
  watcher.observe(host);
  playground.ready.then(fit);
  playground.signal.addEventListener("abort", () => watcher.disconnect());
}
