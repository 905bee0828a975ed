// A worker that does the least that any NumPy page must: it starts stock Pyodide and imports NumPy.

const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "zip", { extractDir: "/lib/python3.14/site-packages" });
pyodide.runPython("import numpy");
postMessage("imported");

export {};
