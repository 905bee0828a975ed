// Pyodide copies buffers wrongly, and silently, once they lie above two gigabytes.

const MAX_BYTES = 2 ** 31;
const PAGE_BYTES = 2 ** 16;

/** Python then raises MemoryError instead of going there. @param {any} pyodide */
export function limitHeap(pyodide) {
  /** @type {WebAssembly.Memory} */
  const memory = pyodide._module.memory;
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE_BYTES > MAX_BYTES) throw new RangeError("full");
    return grow(pages);
  };
}
