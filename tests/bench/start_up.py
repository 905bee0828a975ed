"""Times a first visit, in turns with its rivals, and weighs what it fetches."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from figures import verdict

from hosting import CHECKOUT, DESKTOP, serving
from particle_playground.site.cache import cached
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
BUILD = """
import pathlib, sys
from particle_playground.site.build import build
build(pathlib.Path(sys.argv[1]))
"""


def site_of(name):
    """A built site's folder, or else a commit, which its own builder builds once."""
    if Path(name, "index.html").exists():
        return Path(name)
    commit = git("rev-parse", "--verify", f"{name}^{{commit}}").decode().strip()

    def build(site):
        with tempfile.TemporaryDirectory() as source:
            subprocess.run(["tar", "-x"], input=git("archive", commit), cwd=source, check=True)
            env = os.environ | {"PYTHONPATH": str(Path(source, "app"))}
            subprocess.run([sys.executable, "-c", BUILD, site], cwd=source, env=env, check=True)

    return cached(f"site-{commit}", build)


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=CHECKOUT)


def measure(browser, site, against=None):
    """The lines of a table. `against` names another site, or a commit."""
    log = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(node_modules() / "pyodide", folder / "pyodide")
        shutil.copy(numpy_wheel(), folder / "numpy.whl")
        shutil.copy(Path(__file__).with_name("stock.mjs"), folder)
        hosts = [(serving(site, log=log), FIRST_LIVE_FRAME), (serving(folder, ()), NUMPY_IMPORTED)]
        if against:
            hosts.append((serving(site_of(against)), FIRST_LIVE_FRAME))
        visits = [(stack.enter_context(host), until) for host, until in hosts]
        rounds = [[first_visit(browser, *visit) for visit in visits] for _ in range(ROUNDS)]
    ours, stock, *other = zip(*rounds, strict=True)
    fetched = {site / (path[1:] or "index.html") for path, status in log if status == 200}
    size = int(subprocess.check_output(["node", "--eval", BROTLI_BYTES, *fetched])) / 1e6
    lines = [
        "| a first visit, from a local server | measured | target |",
        "|---|--:|---|",
        f"| First live frame | {median(ours):.2f} s | |",
        *compared(ours, "Stock Pyodide importing NumPy", stock, TARGET_SHARE),
    ]
    if against:
        lines += compared(ours, f"First live frame at {against}", *other, 1)
    downloaded = f"{size:.2f} MB | {verdict(size, TARGET_MEGABYTES, ' MB')}"
    return [*lines, f"| Downloaded, with Brotli | {downloaded} |", ""]


def compared(ours, rival, theirs, target):
    share = median(mine / its for mine, its in zip(ours, theirs, strict=True))
    return [
        f"| {rival} | {median(theirs):.2f} s | |",
        f"| The first as a share of that | {share:.2f} | {verdict(share, target)} |",
    ]


def first_visit(browser, address, until):
    with browser.new_context(**DESKTOP, service_workers="block") as profile:
        page = profile.new_page()
        page.goto(address)
        return page.evaluate(until)
