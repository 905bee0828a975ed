"""Measures the real page, as a visitor meets it, and soaks its worker."""

import time
from itertools import cycle
from statistics import median

from particle_playground.rules.examples import TITLES, example
from particle_playground.studio.tools import TOOLS

SECONDS = 4
STROKES = 9
SOAK_FRAMES, SOAK_LOADS, SOAK_REPORTS = 100_000, 200, 10

# Counts the frames that begin between a press and the one that shows its paint.
WATCH_PIXEL = """([x, y]) => {
  const canvas = document.querySelector("canvas[aria-label=Playground]");
  const box = canvas.getBoundingClientRect();
  const at = [x - box.left, y - box.top].map((length) => length * canvas.width / box.width);
  const red = () => canvas.getContext("2d").getImageData(...at, 1, 1).data[0];
  const before = red();
  window.framesToPixel = new Promise((resolve) => addEventListener("pointerdown", async () => {
    let frames = 0;
    do await new Promise(requestAnimationFrame); while (++frames < 100 && red() === before);
    resolve(frames);
  }, { once: true, capture: true }));
}"""

# Opens a scene in a world of its own, and asks for frames as the page does, but back to back.
SOAK_SCENE = """async ([scene, frames, tool, source, script]) => {
  const { src } = document.querySelector("script[src$='early.js']");
  const runtime = (await import(new URL("runtime.js", src))).sharedRuntime();
  const send = (name, details, more) =>
    runtime.send({ world: -1, commands: [], name, details, ...more });
  await send("scene", [scene]);
  const stroke = (tool, x) => [
    ["set", "tool", tool], ["press", 1, x, 140], ["drag", 1, x + 60, 200], ["release", 1],
  ];
  let [pixels, commands] = [undefined, []];
  for (let n = 0; n < frames; n++) {
    if (n === 10) commands = stroke(tool, 260);
    if (n === frames / 2) {
      await send("load", [], { data: (await send("save", [])).result });
      const [material] = (await send("define", [source])).result.names;
      const { traceback } = (await send("script", [script])).result;
      if (traceback) throw new Error(traceback);
      commands = [["set", "material", material], ...stroke("brush", 100)];
    }
    const due = n % 10 ? [] : commands.splice(0, 1);
    ({ pixels } = await send("frame", [1 / 60], { pixels, commands: due }));
  }
}"""
SOAK_SCRIPT = """
level = world.slider("Level", 0, 10)
world.every_tick(lambda: world.plot("Active cells", world.active_cells + level.value))
"""
TRACE_PROXIES = "import pyodide_js; pyodide_js._module.enable_pyproxy_allocation_tracing()"
MEMORY = """
module = pyodide_js._module
module.memory.buffer.byteLength >> 20, module.pyproxy_alloc_map.size, module._hiwire_num_refs()
"""


def run(page, python):
    return page.evaluate("python => playground.run(python)", python)


def _processor_share(page):
    """Of one core, over all of the browser's processes."""
    system = page.context.browser.new_browser_cdp_session()

    def used():
        return sum(
            each["cpuTime"] for each in system.send("SystemInfo.getProcessInfo")["processInfo"]
        )

    page.wait_for_timeout(4000)  # for the autosave, and for the world to come to rest
    before, start = used(), time.perf_counter()
    page.wait_for_timeout(1000 * SECONDS)
    return f"{(used() - before) / (time.perf_counter() - start):.1%} of a core"


def _frames_to_pixel(page):
    counts = []
    for stroke in range(STROKES):
        place = 400 + 70 * stroke, 300
        page.mouse.move(*place)
        page.evaluate(WATCH_PIXEL, place)
        page.mouse.down()
        counts.append(page.evaluate("framesToPixel"))
        page.mouse.up()
    return f"median {median(counts)}, most {max(counts)} (target: at most 2)"


def measure(page):
    """Yields what was measured, and its figure."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.evaluate("playground.play()")
    page.wait_for_timeout(2000)
    before, rates = busy_seconds(), []
    for _ in range(SECONDS):
        page.wait_for_timeout(1000)
        rates.append(page.evaluate("playground.stats.fps"))
    frame_ms = 1000 * (busy_seconds() - before) / sum(rates)
    yield "Frames a second, opening scene", f"{median(rates):.0f}"
    yield "Main-thread time a frame", f"{frame_ms:.1f} ms"
    page.evaluate("playground.pause()")
    yield "Processor, paused", _processor_share(page)
    run(page, "world.clear(); world.fill('sand', 0, world.height - 40, world.width, 40)")
    page.evaluate("playground.play()")
    yield "Processor, playing a settled world", _processor_share(page)
    yield "Frames from pointer to pixel", _frames_to_pixel(page)
    page.evaluate("playground.pause()")


def soak(page, scenes):
    """Yields frames so far, heap megabytes, live Python proxies and live JavaScript ones."""
    run(page, TRACE_PROXIES)
    frames = SOAK_FRAMES // SOAK_LOADS
    turns = cycle(scenes), cycle(TOOLS), cycle(map(example, TITLES))
    for load, scene, tool, source in zip(range(1, SOAK_LOADS + 1), *turns, strict=False):
        page.evaluate(SOAK_SCENE, [scene, frames, tool, source, SOAK_SCRIPT])
        if load % (SOAK_LOADS // SOAK_REPORTS) == 0:
            # A world holds a proxy for each kernel that it has run, so all are read in one.
            # The script runs too, or its names would keep the last world alive.
            page.evaluate(SOAK_SCENE, [scenes[0], 2, "brush", example("slime"), SOAK_SCRIPT])
            yield load * frames, *run(page, MEMORY)


def levels_off(readings):
    """Undo's history fills up in the first half. After that, nothing may keep growing."""
    half = len(readings) // 2 + 1
    early, late = (list(zip(*part, strict=True))[1:] for part in (readings[:half], readings[half:]))
    return all(max(now) <= 1.05 * max(then) + 2 for then, now in zip(early, late, strict=True))
