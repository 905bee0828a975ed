// Fetches everything that start-up needs, side by side, while the worker is still being made.

import { downloads } from "../../release.js";
import { RELEASE_FOLDER } from "./places.js";

/** The browser may have cached a bad answer for these. @type {Set<string>} */
const failed = new Set();

/**
 * Returns the contents to come, by address.
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal
 * @param {Promise<unknown>} isBooting packages are not inflated before it, which they would delay
 */
export function downloadAll(onProgress, signal, isBooting) {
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
      const isDue = path.includes("stdlib") ? Promise.resolve() : isBooting;
      const unpack = (/** @type {ArrayBuffer} */ file) =>
        path.endsWith(".pack") ? isDue.then(() => inflate(file)) : file;
      const contents = download(href, size, count, signal)
        .then(unpack)
        .catch(() => {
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
  const reader = body.getReader();
  const chunks = [];
  let received = 0;
  for (let { value } = await reader.read(); value; { value } = await reader.read()) {
    chunks.push({ at: received, value });
    received += value.length;
    count(value.length);
  }
  // Some hosts answer for a missing file with a page, and Pyodide would hang on that.
  if (/\.(wasm|zst)$/.test(address) && received !== size) throw new Error("not the file");
  const file = new Uint8Array(received);
  for (const { at, value } of chunks) file.set(value, at);
  return file.buffer;
}

/** @param {ArrayBuffer} pack */
function inflate(pack) {
  const stream = new Response(pack).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
