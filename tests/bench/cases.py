"""The table of what is timed, with its targets. This runs in the page's worker.

A case is a generator. Each item is one round: the milliseconds that each of its steps took.
"""

import gc
from dataclasses import dataclass
from functools import partial
from itertools import islice

import drawing
import frames
import js
import screens
import ticks
import worlds
from timing import from_the_start, ticking

from particle_playground.scenes import gallery
from particle_playground.studio import benchmark
from particle_playground.studio.tools import TOOLS

ROUNDS = 7


@dataclass
class Case:
    name: str
    title: str
    rounds: object
    target: float | None = None  # in B, or else in times the case that it is compared with
    versus: str | None = None
    ceiling: float | None = None  # in B, for the slowest step
    size: int = 1  # in cells or particles, where the comparison is for each one


def _tool(name, tool, material="stone"):
    title = f"Whole frame while dragging {name.capitalize()}"
    return Case(f"tool-{name}", title, partial(frames.dragging, tool, material), ceiling=10)


def _downpour(name, width, height, count=ticks.DOWNPOUR_TICKS, **details):
    rounds = partial(from_the_start, partial(worlds.downpour, width, height), count)
    title = f"Tick of downpour, {width}×{height}, over its first {count}"
    return Case(name, title, rounds, size=width * height, **details)


def _particles(name, count, steps, **details):
    title = f"Tick of {count:,} particles over terrain"
    return Case(name, title, partial(ticks.particles, count, steps), size=count, **details)


def _circuit(name, width, height, **details):
    rounds = partial(ticking, partial(worlds.circuit, width, height))
    return Case(name, f"Tick of one pipe circuit, {width}×{height}", rounds, **details)


def _candle(name, width, height, **details):
    rounds = partial(ticking, partial(worlds.candle, width, height))
    return Case(name, f"Tick of a candle, {width}×{height}", rounds, **details)


def _screen(name, make, count):
    title = f"Tick of a full screen of {name.replace('-', ' ')}, over its first {count}"
    return Case(name, title, partial(ticks.full_screen, make, count), 4)


CASES = [
    _downpour("downpour-small", 320, 180),
    _downpour("downpour", 640, 360, target=0.9),
    _downpour("downpour-large", 1920, 1080, target=1.25, versus="downpour"),
    Case(
        "dearest-downpour", "Tick of downpour, 640×360, over its dearest 50", ticks.dearest_downpour
    ),
    Case("sleepless", "Tick of downpour once settled, sleeping off", ticks.sleepless),
    Case("settled", "Tick of downpour once settled", ticks.settled, 0.05, "sleepless"),
    Case("settled-large", "Tick and drawing of a settled 1920×1080", frames.settled_large, 0.5),
    Case(
        "dam-break", "Tick of a dam break of 57,600 cells, over its first 300", ticks.dam_break, 1.8
    ),
    Case("trickle", "Tick of a trickle into a lake of 100,000 cells", ticks.trickle, 1),
    Case("calm-lake", "Tick of that lake, calm", ticks.calm_lake),
    Case("air", "Tick of 640×360, with all its air stirred", ticks.stirred, 0.5),
    _candle("candle", 320, 180),
    _candle("candle-large", 1920, 1080, target=1.5, versus="candle"),
    Case(
        "pieces", "Tick of 200 tumbling pieces of 100 cells, over its first 150", ticks.tumbling, 2
    ),
    Case("felling", "Tick and drawing of a burning forest that falls", frames.felling, ceiling=8),
    Case("loosening", "Finding what has come loose in that forest", ticks.loosening),
    Case("sand", "Tick of downpour's sand alone", partial(ticks.sandfall, False)),
    Case(
        "own-sand", "The same, written as an own material", partial(ticks.sandfall, True), 2, "sand"
    ),
    Case(
        "define", "Defining an own material, in a world that has all the examples", ticks.defining
    ),
    Case("forest", "Tick of a burning forest", partial(ticking, worlds.burning_forest, 20)),
    _screen("fire", screens.fire, 20),
    _screen("dying-fire", screens.dying_fire, 30),
    _screen("burning-wood", screens.burning_wood, 50),
    _screen("life", screens.life, 50),
    _screen("foam", screens.foam, 100),
    Case("lake", "Tick of a boiling lake", partial(ticking, worlds.boiling_lake, 20)),
    _particles("particles-few", 10_000, 50),
    _particles("particles", 100_000, 30, target=2.5),
    _particles("particles-million", 1_000_000, 8, target=1.25, versus="particles"),
    Case("finale", "Whole frame of a finale, 50,000 particles", frames.finale, 6),
    Case(
        "phone-opening",
        "Tick and drawing of the opening scene on a phone",
        frames.phone_opening,
        2.5,
    ),
    *(Case(*each) for each in drawing.CASES),
    *(
        Case(
            f"serial-{name.lower().replace(' ', '-')}",
            f"What a GPU leaves to the CPU of a tick of 1920×1080: {name}",
            partial(ticks.left_to_the_cpu, name),
        )
        for name in benchmark.CASES
    ),
    Case("proton", "proton-engine 7.1.5: update alone, 50,000 particles", ticks.proton),
    _circuit("circuit", 200, 100),
    _circuit("circuit-large", 1920, 1080, versus="circuit"),
    Case(
        "live-brine",
        "Tracing current through a dam break of 57,600 cells of brine",
        ticks.live_brine,
    ),
    Case("steady-lamps", "Tick of 18 lit lamps on 33,000 cells of wire", ticks.steady_lamps),
    Case("levelling", "Levelling a lake of 134,000 cells", ticks.levelling),
    Case("autosave", "Autosave in a finale: what it adds to a frame", frames.autosave),
    Case("undo", "Remembering a step for undo", frames.remember),
    *(_tool(name, name) for name in TOOLS),
    _tool("eraser", "brush", "empty"),
    *(
        Case(f"gallery-{name}", f"Tick and drawing of {name}", partial(frames.busiest, name), 5)
        for name in gallery()
    ),
]


def listing():
    return [vars(case) | {"rounds": None} for case in CASES]


def measure(name):
    """Each round's times, with the baseline's just before and after it."""
    rounds = next(case for case in CASES if case.name == name).rounds()
    next(rounds)  # lets the browser finish optimising
    results, before = [], js.rivals.baseline()
    for times in islice(rounds, ROUNDS):
        gc.collect()
        after = js.rivals.baseline()
        results.append({"times": times, "baseline": (before + after) / 2})
        before = after
    return results
