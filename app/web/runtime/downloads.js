// Fetches everything that start-up needs, side by side, while the worker is still being made.

import { downloads } from "../../release.js";
import { RELEASE_FOLDER } from "./places.js";

/** The browser may have cached a bad answer for these. @type {Set<string>} */
const failed = new Set();

/**
 * Returns the contents to come, by address.
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal
 */
export function downloadAll(onProgress, signal) {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    loaded += bytes;
    onProgress(loaded / total);
  };
  return new Map(
    Object.entries(downloads).map(([path, size]) => {
      const { href } = new URL(path, RELEASE_FOLDER);
      const contents = download(href, size, count, signal).catch(() => {
        if (!signal.aborted) failed.add(href);
        throw new Error(`${path.split("/").at(-1)} could not be downloaded.`);
      });
      return [href, contents];
    }),
  );
}

/**
 * @param {string} address
 * @param {number} size
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal
 */
async function download(address, size, count, signal) {
  const cache = failed.has(address) ? "reload" : "default";
  const { ok, body } = await fetch(address, { signal, cache });
  if (!ok || !body) throw new Error("refused");
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      received += chunk.length;
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  let stream = body.pipeThrough(counter);
  if (address.endsWith(".pack")) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const contents = await new Response(stream).arrayBuffer();
  // Some hosts answer for a missing file with a page, and Pyodide would hang on that.
  if (address.endsWith(".wasm") && received !== size) throw new Error("not the file");
  return contents;
}
