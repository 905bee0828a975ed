// PyScript loads this in the worker in place of Pyodide's own module. Every work-around for the
// worker's start-up is here.

import * as pyodide from "../../runtime/pyodide/pyodide.mjs";

const RUNTIME = new URL("../../runtime/", import.meta.url);
const fetchAfresh = fetch.bind(globalThis);

export const version = pyodide.version;

/** Left alone, a failure in here reaches the console only. @param {unknown} cause */
function reportFailure(cause) {
  postMessage({ failure: cause instanceof Error ? cause.message : String(cause) });
}
Object.assign(globalThis, { reportFailure });
addEventListener("unhandledrejection", (event) => reportFailure(event.reason));

/** @param {string} name */
async function get(name) {
  const response = await fetchAfresh(new URL(name, RUNTIME)).catch(() => null);
  if (!response?.ok || !response.body) throw new Error(`${name} could not be downloaded.`);
  return /** @type {Response & {body: ReadableStream<Uint8Array>}} */ (response);
}

/**
 * Start all the large downloads side by side, counting their bytes, and hand each one over when
 * it is asked for. PyScript would fetch its files only after the interpreter had booted.
 */
async function download() {
  /** @type {Record<string, number>} */
  const sizes = await (await get("downloads.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  /** @type {Map<string, Promise<Response>>} */
  const started = new Map();
  for (const name of Object.keys(sizes)) {
    const counter = new TransformStream(
      {
        transform(chunk, out) {
          loaded += chunk.length;
          postMessage({ progress: loaded / total });
          out.enqueue(chunk);
        },
      },
      {},
      { highWaterMark: Number.POSITIVE_INFINITY },
    );
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/zip";
    const response = get(name).then(({ body }) => {
      body.pipeTo(counter.writable).catch(() => reportFailure(`${name} was cut off.`));
      return new Response(counter.readable, { headers: { "Content-Type": type } });
    });
    response.catch(reportFailure);
    started.set(new URL(name, RUNTIME).href, response);
  }
  globalThis.fetch = (input, options) => {
    const early = started.get(String(input));
    started.delete(String(input));
    return early ?? fetchAfresh(input, options);
  };
}

/** @param {Parameters<typeof pyodide.loadPyodide>[0]} options */
export async function loadPyodide(options) {
  await download();
  return pyodide.loadPyodide({ ...options, indexURL: new URL("pyodide/", RUNTIME).href });
}

/** An IndexedDB request that succeeds. @param {unknown} result */
function answer(result) {
  const request = { onsuccess: (/** @type {unknown} */ _event) => {} };
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

// PyScript reads IndexedDB for a cache that this site does not use, and dies where that is denied.
// So it gets a database in which every question finds nothing.
const store = new Proxy({}, { get: () => () => answer([]) });
const database = { transaction: () => ({ objectStore: () => store }), close() {} };
Object.defineProperty(globalThis, "indexedDB", { value: { open: () => answer(database) } });
