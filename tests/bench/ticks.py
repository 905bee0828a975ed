"""Rounds that time a world's ticks, or one part of them. This runs in the page's worker."""

from functools import partial
from time import perf_counter
from types import SimpleNamespace

import js
import numpy as np
import worlds
from timing import from_the_start, in_batches, ticking, timed, timed_within

from particle_playground import World
from particle_playground.rules.examples import TITLES, example
from particle_playground.studio import benchmark

DOWNPOUR_TICKS = 400  # at 640×360 it lands within 100, and then spreads and settles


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


def proton(count=50_000):
    update = js.rivals.protonUpdate(count)
    while True:
        yield timed(update, 10)


def levelling():
    """Only the levelling, while a lake that is as wide as the world spreads out."""
    while True:
        world = World(640, 360)
        world.fill("water", 0, 200, 640, 160)
        world.fill("water", 0, 40, 200, 160)
        times = timed_within(world, 60, world.matter, "level_liquids")
        yield [times[tick] for tick in range(1, 60, 2)]  # it runs on odd ticks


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
