"""What is timed. This runs in the page's worker.

A case is a generator. Each item is one round: the milliseconds that each of its steps took.
"""

import gc
import math
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from time import perf_counter
from types import SimpleNamespace

import drawing
import js
import numpy as np
import screens
import worlds

from particle_playground import World, storage
from particle_playground.editing import History
from particle_playground.render.renderer import View
from particle_playground.rules.examples import TITLES, example
from particle_playground.scenes import gallery, open_scene
from particle_playground.scenes.opening import opening
from particle_playground.studio import benchmark
from particle_playground.studio.session import SAVING_SECONDS, Session
from particle_playground.studio.tools import FAMILIES, TOOLS

ROUNDS = 7
DOWNPOUR_TICKS = 400  # at 640×360 it lands within 100, and then spreads and settles
SURVEY_SECONDS = 36  # long enough for a show's finale
EVENTS_PER_SECOND = 125  # as a mouse sends them
PHONE_CELLS = 279, 523  # the world on a screen of 390×844
FINE = View(scale=2)  # as the page draws a world of the usual size


@dataclass
class Case:
    name: str
    title: str
    rounds: object
    target: float | None = None  # in B, or else in times the case that it is compared with
    versus: str | None = None
    ceiling: float | None = None  # in B, for the slowest step
    size: int = 1  # in cells or particles, where the comparison is for each one


def timed(step, count, before=lambda: None):
    times = []
    for _ in range(count):
        before()
        start = perf_counter()
        step()
        times.append(1000 * (perf_counter() - start))
    return times


def timed_within(world, ticks, part, method):
    """Times only the calls to one part's method, while the world ticks."""
    work, times = getattr(part, method), []
    setattr(part, method, lambda: times.extend(timed(work, 1)))
    world.step(ticks)
    return times


def ticking(make, count=50):
    world = make()
    while True:
        yield timed(world.step, count)


def from_the_start(make, count=50):
    while True:
        yield timed(make().step, count)


def in_batches(step, batch=50):
    """For steps that are shorter than the browser's clock can tell."""
    while True:
        yield [ms / batch for ms in timed(lambda: timed(step, batch), 10)]


def tick_and_draw(world, view):
    world.step()
    world.draw(view)


def dearest_downpour(count=50):
    """Finds the run of ticks that costs most, and then replays it."""
    surveys = [timed(worlds.downpour().step, DOWNPOUR_TICKS) for _ in range(2)]
    costs = [*map(min, *surveys)]
    world = worlds.downpour()
    world.step(max(range(DOWNPOUR_TICKS - count), key=lambda at: sum(costs[at : at + count])))
    yield from from_the_start(partial(World.load, world.save()), count)


def settled():
    yield from in_batches(worlds.settled(worlds.downpour()).step)


def sleepless():
    world = worlds.settled(worlds.downpour())
    world.sleep = False
    yield from ticking(lambda: world, 20)


def settled_large():
    yield from in_batches(partial(tick_and_draw, worlds.landscape(1920, 1080), View()), 10)


def dam_break():
    yield from from_the_start(worlds.dam_break, 300)


def trickle():
    world = worlds.lake()
    source = world.place("source", 320, 100, radius=1, material="water", rate=60)
    world.step(120)
    assert source.total > 100, "it is dry"
    yield from ticking(lambda: world, 100)


def calm_lake():
    yield from in_batches(worlds.lake().step)


def stirred():
    while True:
        world = worlds.stirred()
        yield timed(world.step, 50)
        assert np.hypot(world.air.vx, world.air.vy).astype(bool).mean() > 0.99, "it is calm"


def tumbling():
    """The world has nothing else in it, so all that a tick costs is the pieces'."""
    while True:
        world = worlds.tumbling()
        yield timed(world.step, 150)
        assert sum(not each.resting for each in world.pieces) > 190, "they have come to rest"


def felling():
    """Whole frames, in which the crowns burn through and fall."""
    while True:
        world, most = worlds.breakable_forest(), 0
        world.draw(FINE)
        times = []
        for _ in range(20):
            times += timed(partial(tick_and_draw, world, FINE), 15)
            most = max(most, len(world.pieces))
        yield times
        assert most > 10, "nothing has fallen"


def full_screen(make, count):
    while True:
        world, is_busy = make()
        yield timed(world.step, count)
        assert is_busy(), "it has died down"


def left_to_the_cpu(case):
    """A stand-in for the GPU runs each schedule on the CPU, and its time is taken off."""
    while True:
        world, spared = benchmark.busy_world(case, 1920, 1080), []
        machine = world.simulation.machine

        def run(schedule, states, machine=machine, spared=spared):
            stand_in, machine.offloader = machine.offloader, None
            work = partial(machine.run, schedule, *states)
            spared += timed(work if callable(schedule) else machine.load(schedule, *states), 1)
            machine.offloader = stand_in
            return True

        world.matter.checker(True)
        machine.offloader = SimpleNamespace(run=run)
        yield [(sum(timed(world.step, 4)) - sum(spared)) / 4]


def loosening():
    """Only the search for what has come loose, in those frames."""
    while True:
        world = worlds.breakable_forest()
        yield timed_within(world, 300, world.simulation.pieces, "break_up")


def live_brine():
    """Only the tracing of the current."""
    while True:
        world = worlds.live_brine()
        yield timed_within(world, 150, world.simulation.wiring, "step")
        assert world.powered.sum() > 50_000, "it is dead"


def steady_lamps():
    yield from in_batches(worlds.steady_lamps().step)


def particles(count, steps):
    world = worlds.particles(count)
    while True:
        yield timed(world.step, steps)
        assert len(world.particles) > 0.99 * count, "they have died"
        assert (abs(world.particles.vy) > 1).mean() > 0.9, "they have come to rest"


def finale(count=50_000):
    """Through a session, and as far as the buffer that goes back to the page."""
    session = Session()
    session._pace.record = lambda _: None  # or a slow machine would leave out the light
    world = session.studio.world = worlds.finale()
    canvas = js.Uint8ClampedArray.new(world.width * world.height * FINE.scale**2 * 4)

    def frame():
        session.handle([], "frame", [1 / 60])
        canvas.assign(session.pixels.reshape(-1))

    while True:
        yield timed(frame, 20, before=partial(worlds.keep_bursting, world, count))


def phone_opening():
    frame = partial(tick_and_draw, opening(*PHONE_CELLS), FINE)
    while True:
        yield timed(frame, 270)  # as long as two rockets take


def proton(count=50_000):
    update = js.rivals.protonUpdate(count)
    while True:
        yield timed(update, 10)


def busiest(name):
    """Looks at a few frames in each second, and then replays the slowest second's start."""
    world, slowest, saved = open_scene(name), 0, None
    for _ in range(SURVEY_SECONDS // 2):
        cost = min(timed(partial(tick_and_draw, world, FINE), 4))
        if cost > slowest:
            slowest, saved = cost, storage.save(world.simulation, fast=True)
        world.step(116)
    while True:
        frame = partial(tick_and_draw, World.load(saved), FINE)
        frame()  # the first drawing of a world is of all its cells
        yield timed(frame, 20)


def levelling():
    """Only the levelling, while a lake that is as wide as the world spreads out."""
    while True:
        world = World(640, 360)
        world.fill("water", 0, 200, 640, 160)
        world.fill("water", 0, 40, 200, 160)
        times = timed_within(world, 60, world.matter, "level_liquids")
        yield [times[tick] for tick in range(1, 60, 2)]  # it runs on odd ticks


def autosave():
    """What it adds to each frame of the half second that the page gives it."""
    session = Session()
    world = session.studio.world = worlds.finale()
    while True:
        world.step(30)
        session.on_frame(None)
        times = timed(lambda: (session.on_thumbnail(), session.on_begin_save()), 1)
        times += timed(partial(session._saving.work, SAVING_SECONDS), 30)
        yield times + timed(session.on_finish_save, 1)


def sandfall(own):
    yield from from_the_start(partial(worlds.sandfall, own))


def defining():
    world = worlds.downpour()
    for name in TITLES:
        world.define(example(name))
    while True:  # a rule that differs each time, so that nothing is found ready-made
        yield timed(
            lambda: world.define(example("slime").replace("0.2", f"{perf_counter() % 1}")), 3
        )


def remember():
    """The page tidies its history once a frame, and these strokes are a second apart."""
    world, history = worlds.finale(), History()

    def play():
        for _ in range(60):
            world.step()
            history.tidy()

    while True:
        yield timed(partial(history.remember, world), 4, before=play)


@cache
def saved_workshop():
    return storage.save(worlds.workshop().simulation, fast=True)


def dragging(tool, material):
    """Whole frames of a drag of one second along the pipes, from the press to the release."""
    path = [
        (90 + 460 * n / EVENTS_PER_SECOND, worlds.PIPE_HEIGHTS[0] + 100 * math.sin(n / 250) ** 2)
        for n in range(EVENTS_PER_SECOND + 1)
    ]
    path[-1] = path[-1][0], worlds.PIPE_HEIGHTS[1]
    is_of_pieces = TOOLS[tool] in FAMILIES["Motion"] and tool != "push"
    if is_of_pieces:  # a plank cannot cross the pipes
        path = [(x, 30 + (y - worlds.PIPE_HEIGHTS[0]) / 10) for x, y in path]
    frames = [[] for _ in range(61)]
    for n, point in enumerate(path):
        frames[n * 60 // EVENTS_PER_SECOND].append(["drag" if n else "press", 1, *point])
    frames += [[["release", 1]], [], []]
    copying = [["set", "tool", "select"], ["press", 1, 40, 30], ["drag", 1, 160, 110]]
    choices = [["set", "tool", tool], ["set", "material", material]]
    while True:
        session = Session()
        session._pace.record = lambda _: None
        session.studio.world = World.load(saved_workshop())
        if tool == "loosen":
            for x in range(100, 540, 40):
                session.studio.world.fill("wood", x, 20, 6, 30)
        session.handle([*copying, ["release", 1], ["act", "Copy"], *choices], "frame", [None])
        times = []
        for commands in frames:
            times += timed(partial(session.handle, commands, "frame", [1 / 60]), 1)
        assert session.studio.history.can_undo == TOOLS[tool].edits, "it was refused"
        yield times


def _tool(name, tool, material="stone"):
    title = f"Whole frame while dragging {name.capitalize()}"
    return Case(f"tool-{name}", title, partial(dragging, tool, material), ceiling=10)


def _downpour(name, width, height, count=DOWNPOUR_TICKS, **details):
    rounds = partial(from_the_start, partial(worlds.downpour, width, height), count)
    title = f"Tick of downpour, {width}×{height}, over its first {count}"
    return Case(name, title, rounds, size=width * height, **details)


def _particles(name, count, steps, **details):
    title = f"Tick of {count:,} particles over terrain"
    return Case(name, title, partial(particles, count, steps), size=count, **details)


def _circuit(name, width, height, **details):
    rounds = partial(ticking, partial(worlds.circuit, width, height))
    return Case(name, f"Tick of one pipe circuit, {width}×{height}", rounds, **details)


def _candle(name, width, height, **details):
    rounds = partial(ticking, partial(worlds.candle, width, height))
    return Case(name, f"Tick of a candle, {width}×{height}", rounds, **details)


def _screen(name, make, count):
    title = f"Tick of a full screen of {name.replace('-', ' ')}, over its first {count}"
    return Case(name, title, partial(full_screen, make, count), 4)


CASES = [
    _downpour("downpour-small", 320, 180),
    _downpour("downpour", 640, 360, target=0.9),
    _downpour("downpour-large", 1920, 1080, target=1.25, versus="downpour"),
    Case("dearest-downpour", "Tick of downpour, 640×360, over its dearest 50", dearest_downpour),
    Case("sleepless", "Tick of downpour once settled, sleeping off", sleepless),
    Case("settled", "Tick of downpour once settled", settled, 0.05, "sleepless"),
    Case("settled-large", "Tick and drawing of a settled 1920×1080", settled_large, 0.5),
    Case("dam-break", "Tick of a dam break of 57,600 cells, over its first 300", dam_break, 1.8),
    Case("trickle", "Tick of a trickle into a lake of 100,000 cells", trickle, 1),
    Case("calm-lake", "Tick of that lake, calm", calm_lake),
    Case("air", "Tick of 640×360, with all its air stirred", stirred, 0.5),
    _candle("candle", 320, 180),
    _candle("candle-large", 1920, 1080, target=1.5, versus="candle"),
    Case("pieces", "Tick of 200 tumbling pieces of 100 cells, over its first 150", tumbling, 2),
    Case("felling", "Tick and drawing of a burning forest that falls", felling, ceiling=8),
    Case("loosening", "Finding what has come loose in that forest", loosening),
    Case("sand", "Tick of downpour's sand alone", partial(sandfall, False)),
    Case("own-sand", "The same, written as an own material", partial(sandfall, True), 2, "sand"),
    Case("define", "Defining an own material, in a world that has all the examples", defining),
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
    Case("finale", "Whole frame of a finale, 50,000 particles", finale, 6),
    Case("phone-opening", "Tick and drawing of the opening scene on a phone", phone_opening, 2.5),
    *(Case(*each) for each in drawing.CASES),
    *(
        Case(
            f"serial-{name.lower().replace(' ', '-')}",
            f"What a GPU leaves to the CPU of a tick of 1920×1080: {name}",
            partial(left_to_the_cpu, name),
        )
        for name in benchmark.CASES
    ),
    Case("proton", "proton-engine 7.1.5: update alone, 50,000 particles", proton),
    _circuit("circuit", 200, 100),
    _circuit("circuit-large", 1920, 1080, versus="circuit"),
    Case("live-brine", "Tracing current through a dam break of 57,600 cells of brine", live_brine),
    Case("steady-lamps", "Tick of 18 lit lamps on 33,000 cells of wire", steady_lamps),
    Case("levelling", "Levelling a lake of 134,000 cells", levelling),
    Case("autosave", "Autosave in a finale: what it adds to a frame", autosave),
    Case("undo", "Remembering a step for undo", remember),
    *(_tool(name, name) for name in TOOLS),
    _tool("eraser", "brush", "empty"),
    *(
        Case(f"gallery-{name}", f"Tick and drawing of {name}", partial(busiest, name), 5)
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
