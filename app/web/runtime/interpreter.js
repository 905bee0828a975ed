// PyScript loads this in the worker in place of Pyodide's own module. Every work-around for the
// worker's start-up is here.

import * as pyodide from "../../runtime/pyodide/pyodide.mjs";

const RUNTIME = new URL("../../runtime/", import.meta.url);

export const version = pyodide.version;

/** Left alone, a failure in here reaches the console only. @param {unknown} cause */
function reportFailure(cause) {
  postMessage({ failure: cause instanceof Error ? cause.message : String(cause) });
}
Object.assign(globalThis, { reportFailure });
addEventListener("unhandledrejection", (event) => reportFailure(event.reason));

/**
 * Pyodide and PyScript would fetch their files one after another. The page has been downloading
 * them all along, so it is asked for them.
 * @param {RequestInfo | URL} address
 * @returns {Promise<Response>}
 */
function fetchFromPage(address) {
  const { port1, port2 } = new MessageChannel();
  postMessage({ wants: String(address) }, { transfer: [port2] });
  const headers = { "Content-Type": "application/wasm" }; // only that file's type is looked at
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(new Response(data, { headers }));
  });
}

const { fetch, WebAssembly } = globalThis;
const { instantiateStreaming } = WebAssembly;
globalThis.fetch = fetchFromPage;
Object.assign(globalThis, { restoreFetch: () => Object.assign(globalThis, { fetch }) });

// Where a browser's WebAssembly is too old, Pyodide warns and then waits for ever.
WebAssembly.instantiateStreaming = (response, imports) =>
  instantiateStreaming(response, imports).catch((error) => {
    reportFailure(`This browser cannot run Python's WebAssembly. ${error.message}`);
    throw error;
  });

/** @param {Parameters<typeof pyodide.loadPyodide>[0]} options */
export function loadPyodide(options) {
  return pyodide.loadPyodide({
    ...options,
    indexURL: new URL("pyodide/", RUNTIME).href,
    stdLibURL: new URL("python_stdlib.pack", RUNTIME).href,
  });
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
