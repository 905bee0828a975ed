"""Times a first visit, in turns with stock Pyodide importing NumPy, and weighs what it fetches."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from figures import verdict

from hosting import DESKTOP, serving
from particle_playground.site.runtime import node_modules, numpy_wheel

ROUNDS = 9
TARGET_SHARE, TARGET_MEGABYTES = 0.7, 8.5

FIRST_LIVE_FRAME = """async () => {
  await playground.ready;
  while (!playground.stats.tick) await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""
NUMPY_IMPORTED = """() => new Promise((resolve, reject) => {
  const worker = new Worker("stock.mjs", { type: "module" });
  worker.onmessage = () => resolve(performance.now() / 1000);
  worker.onerror = ({ message }) => reject(new Error(message));
})"""
BROTLI_BYTES = """
const sizes = process.argv.slice(1).map((path) => zlib.brotliCompressSync(fs.readFileSync(path)));
console.log(sizes.reduce((sum, { length }) => sum + length, 0));
"""


def measure(browser, site):
    """The lines of a table."""
    log, ours, stock = [], [], []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shutil.copytree(node_modules() / "pyodide", folder / "pyodide")
        shutil.copy(numpy_wheel(), folder / "numpy.whl")
        shutil.copy(Path(__file__).with_name("stock.mjs"), folder)
        with serving(site, log=log) as address, serving(folder, rules=()) as other:
            for _ in range(ROUNDS):
                ours.append(first_visit(browser, address, FIRST_LIVE_FRAME))
                stock.append(first_visit(browser, other, NUMPY_IMPORTED))
    share = median(mine / theirs for mine, theirs in zip(ours, stock, strict=True))
    fetched = {site / (path[1:] or "index.html") for path, status in log if status == 200}
    size = int(subprocess.check_output(["node", "--eval", BROTLI_BYTES, *fetched])) / 1e6
    return [
        "| a first visit, from a local server | measured | target |",
        "|---|--:|---|",
        f"| First live frame | {median(ours):.2f} s | |",
        f"| Stock Pyodide importing NumPy | {median(stock):.2f} s | |",
        f"| The one as a share of the other | {share:.2f} | {verdict(share, TARGET_SHARE)} |",
        f"| Downloaded, with Brotli | {size:.2f} MB | {verdict(size, TARGET_MEGABYTES, ' MB')} |",
        "",
    ]


def first_visit(browser, address, until):
    with browser.new_context(**DESKTOP, service_workers="block") as profile:
        page = profile.new_page()
        page.goto(address)
        return page.evaluate(until)
