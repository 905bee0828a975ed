// Runs the engine's tests inside Pyodide, with the NumPy that the site ships.
//
//   node tests/pyodide.mjs [pytest arguments]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import { addAlarm } from "../app/web/runtime/alarm.js";
import { limitHeap } from "../app/web/runtime/heap.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const python = `${root}.venv/${process.platform === "win32" ? "Scripts" : "bin"}/python`;
const where = `
import sysconfig
from particle_playground.site.runtime import numpy_wheel
print(numpy_wheel(), sysconfig.get_path("purelib"), sep="\\n")`;
const [wheel, packages] = execFileSync(python, ["-c", where], { encoding: "utf8" })
  .trim()
  .split(/\r?\n/)
  .slice(-2);

const pyodide = await loadPyodide();
limitHeap(pyodide);
addAlarm(pyodide);
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", {
  extractDir: "/lib/python3.14/site-packages",
});
pyodide.mountNodeFS("/checkout", root);
pyodide.mountNodeFS("/host-packages", packages); // for pytest, which is pure Python
const given = process.argv.slice(2);
pyodide.globals.set("given", pyodide.toPy(given.length ? given : ["tests/engine"]));
process.exitCode = pyodide.runPython(`
import os, sys
sys.dont_write_bytecode = True
sys.path += ["/checkout/app", "/host-packages"]
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
os.chdir("/checkout")
import pytest
int(pytest.main(["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler", *given]))
`);
