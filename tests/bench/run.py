"""Builds the site, and times the engine in Chromium's worker. See docs/performance.md."""

import argparse
import fnmatch
import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "browser"))

import figures  # noqa: E402
import on_gpu  # noqa: E402
import start_up  # noqa: E402
import visit  # noqa: E402

from hosting import DESKTOP, chromium, serving  # noqa: E402
from particle_playground.scenes import gallery  # noqa: E402
from particle_playground.site.build import build  # noqa: E402
from particle_playground.site.runtime import node_modules  # noqa: E402

LOAD_RIVALS = """async (folder) => {
  await import(`${folder}proton.min.js`);
  globalThis.rivals = await import(`${folder}rivals.mjs`);
}"""
ADD_MODULE = """
import pathlib, site
pathlib.Path(site.getsitepackages()[0], {name!r}).write_text({source!r})
"""


def open_page(browser, address):
    """Returns a paused page with the cases in its worker."""
    page = browser.new_page(**DESKTOP)
    page.goto(address)
    page.evaluate("playground.ready.then(playground.pause)")
    page.workers[-1].evaluate(LOAD_RIVALS, f"{address}bench/")
    for module in ("timing", "worlds", "screens", "ticks", "frames", "drawing", "cases"):
        name = f"{module}.py"
        visit.run(page, ADD_MODULE.format(name=name, source=(HERE / name).read_text("utf-8")))
    visit.run(page, "import importlib; importlib.invalidate_caches(); import cases")
    return page


def choose(cases, patterns):
    """The names that match, and those of the cases that they are compared with."""
    names = [*(case["name"] for case in cases), "page", "start"]
    chosen = set() if patterns else set(names)
    for pattern in patterns:
        found = fnmatch.filter(names, pattern) + ["soak"] * (pattern == "soak")
        if not found:
            sys.exit(f"no case is named {pattern!r}; choose from {', '.join(names)}, soak")
        chosen.update(found)
    return chosen | {case["versus"] for case in cases if case["name"] in chosen}


def machine(browser):
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    processor = models[0] if models else platform.processor()
    return f"{os.cpu_count()} cores of {processor}, headless Chromium {browser.version}"


def benchmark(browser, site, address, options):
    lines, results, baselines = [], {}, []

    def say(*more):
        lines.extend(more)
        print(*more, sep="\n", flush=True)

    page = open_page(browser, address)
    cases = visit.run(page, "cases.listing()")
    chosen = choose(cases, options.names)
    if "start" in chosen:
        say(*start_up.measure(browser, site, options.against))
    if "page" in chosen:
        say("| the page, at 1440×900 | |", "|---|---|")
        say(*(f"| {what} | {figure} |" for what, figure in visit.measure(page)), "")
    if timed := [case for case in cases if case["name"] in chosen]:
        say(figures.HEADING, figures.RULE)
        for case in timed:
            rounds = visit.run(page, f"cases.measure({case['name']!r})")
            baselines += [each["baseline"] for each in rounds]
            results[case["name"]] = figures.summarize(case, rounds, results)
            say(results[case["name"]].row())
        say("", f"From `python3 dev.py bench` on {machine(browser)}.")
        say(f"B was {median(baselines):.2f} ms.")
    if options.write:
        figures.publish(HERE.parents[1] / "docs", lines, results.values())
    if "soak" in chosen:
        soak(page)


def soak(page):
    readings = []
    for reading in visit.soak(page, list(gallery())):
        readings.append(reading)
        print("{:,} frames: heap {} MB, proxies {} and {}".format(*reading), flush=True)
    if not visit.levels_off(readings):
        sys.exit("Memory is still growing.")
    print("Memory levels off.")


def main():
    parser = argparse.ArgumentParser("python3 dev.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", help="cases or patterns; by default, all but `soak`")
    parser.add_argument("--write", action="store_true", help="put the figures in the docs")
    parser.add_argument("--against", help="a commit or a built site, to take turns with in `start`")
    parser.add_argument(
        "--gpu", nargs="?", const="1920x1080", metavar="SIZE", help="run benchmark.html instead"
    )
    options = parser.parse_args()
    if options.write and options.names:
        parser.error("--write needs every case, so name none")
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary)
        build(site)
        shutil.copytree(HERE, site / "bench")
        shutil.copy(node_modules() / "proton-engine/build/proton.min.js", site / "bench")
        with serving(site) as address, chromium() as browser:
            if options.gpu:
                print(*on_gpu.measure(browser.browser_type, address, options.gpu), sep="\n")
            else:
                benchmark(browser, site, address, options)


if __name__ == "__main__":
    main()
