// PyScript loads this in the worker in place of Pyodide's own module. Every work-around for the
// worker's start-up is here.

import "./webkit.js"; // first: Pyodide compiles a module as it is imported
import * as pyodide from "../../runtime/pyodide/pyodide.mjs";
import { addAlarm } from "./alarm.js";
import { limitHeap } from "./heap.js";
import { addInTurn } from "./in-turn.js";

const RUNTIME = new URL("../../runtime/", import.meta.url);
const ZIP_ENTRY = 0x04034b50;

export const version = pyodide.version;

/** Left alone, a failure in here reaches the console only. @param {unknown} cause */
function reportFailure(cause) {
  postMessage({ failure: cause instanceof Error ? cause.message : String(cause) });
}
Object.assign(globalThis, { reportFailure });
addEventListener("unhandledrejection", (event) => reportFailure(event.reason));

/** Python can answer nothing after this, not even the request that it was on. @param {Error} cause */
function reportDeath({ message }) {
  const isTooDeep = /stack|recursion/i.test(message);
  reportFailure(`Python crashed: ${isTooDeep ? "its calls were nested too deeply." : message}`);
  close();
}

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

// Where a browser's WebAssembly is too old, Pyodide warns and then waits for ever.
WebAssembly.instantiateStreaming = (response, imports) =>
  instantiateStreaming(response, imports).catch((error) => {
    reportFailure(`This browser cannot run Python's WebAssembly. ${error.message}`);
    throw error;
  });

/** @param {Parameters<typeof pyodide.loadPyodide>[0]} options */
export async function loadPyodide(options) {
  const python = await pyodide.loadPyodide({
    ...options,
    indexURL: new URL("pyodide/", RUNTIME).href,
    stdLibURL: new URL("python_stdlib.pack", RUNTIME).href,
  });
  limitHeap(python);
  addAlarm(python);
  postponePyScript(python);
  addInTurn(python);
  Object.assign(/** @type {any} */ (python)._api, { on_fatal: reportDeath });
  /** start.py calls this, by when the page has handed everything over. @param {string} folder */
  const unzipIn = (folder) => {
    globalThis.fetch = fetch;
    unzip(python.FS, folder);
  };
  Object.assign(globalThis, { unzipIn, extrasAddress: new URL("extras.pack", RUNTIME).href });
  return python;
}

/**
 * PyScript imports its Python package ahead of start.py, and so compiles it from source.
 * The playground needs none of it, and a script that does can still import it.
 * @param {Awaited<ReturnType<typeof pyodide.loadPyodide>>} python
 */
function postponePyScript(python) {
  const { runPython } = python;
  python.runPython = (code, options) => {
    python.runPython = runPython;
    return runPython(code.replace("import pyscript as _pyscript", "_pyscript = 0"), options);
  };
}

/**
 * Unzips a folder's `packed.zip`, whose files are stored uncompressed, each after a short header.
 * Python's `zipfile` takes a tenth of the whole start-up over it.
 * @param {any} files Emscripten's file system
 * @param {string} folder
 */
function unzip(files, folder) {
  const bytes = files.readFile(`${folder}/packed.zip`);
  files.unlink(`${folder}/packed.zip`);
  const header = new DataView(bytes.buffer);
  const decoder = new TextDecoder();
  let made = "";
  for (let at = 0; header.getUint32(at, true) === ZIP_ENTRY; ) {
    const size = header.getUint32(at + 22, true);
    const start = at + 30 + header.getUint16(at + 26, true);
    const path = `${folder}/${decoder.decode(bytes.subarray(at + 30, start))}`;
    at = start + size;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) files.mkdirTree(parent);
    made = parent;
    files.writeFile(path, bytes.subarray(start, at), { canOwn: true });
  }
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
