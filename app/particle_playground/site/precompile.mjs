// Runs precompile.py in Pyodide: only that can write the bytecode that the page's Python reads.
//
//   node precompile.mjs FOLDER STANDARD_LIBRARY JOB [DETAILS…]

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder, stdLibURL, job, ...details] = process.argv.slice(2);
const env = {
  PYTHONHASHSEED: "0", // the same sources then give the same bytes in every build
  PYTHONNODEBUGRANGES: "1", // leave out the columns that tracebacks underline
};
const pyodide = await loadPyodide({ env, stdLibURL });
pyodide.mountNodeFS("/work", folder);
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
  pyodide.globals.get(job)(...details);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
