"""The worlds of benchmark.html, and the timing of their ticks on the CPU and on the GPU."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..common.chance import Dice
from ..particles.effect import Effect
from ..rules.examples import example
from ..world import World

TICKS = 8
SPARK = Effect(emitter="line", speed=150, lifetime=10_000, bounce=2, size=0.5, colors=("#ff9040",))


def luck(world: World) -> NDArray[np.float64]:
    return Dice(1).uniform(world.width * world.height).reshape(world.height, world.width)


def downpour(world: World) -> None:
    rolls = luck(world)[: world.height * 2 // 3]
    world.stamp("sand", rolls < 0.25)
    world.stamp("water", rolls > 0.75)


def dam_break(world: World) -> None:
    world.fill("water", 0, world.height // 3, world.width * 3 // 8, world.height)
    world.step(10)


def fire(world: World) -> None:
    world.fill("fire", 0, 0, world.width, world.height)


def life(world: World) -> None:
    (name,) = world.define(example("life"))
    world.stamp(name, luck(world) < 0.5)


CASES: dict[str, Callable[[World], None]] = {
    "Downpour": downpour,
    "Dam break": dam_break,
    "Fire": fire,
    "Life": life,
}


def busy_world(case: str, width: int, height: int, gpu: bool = False) -> World:
    world = World(width, height, capacity=1000, gpu=gpu)
    CASES[case](world)
    world.step()
    return world


def sparks(count: int, width: int, height: int) -> World:
    """They leave the walls as fast as they met them, so none dies or comes to rest."""
    world = World(width, height, capacity=count)
    world.drag = 0
    world.emit(SPARK.but(extent=min(width / 2, 300)), width / 2, height / 2, count=count)
    return world


def is_compiled(case: str) -> bool:
    """Has the browser compile a case's shaders, which it does between calls."""
    world = busy_world(case, 64, 48, gpu=True)
    world.step(2)
    assert world.simulation.gpu
    return not world.simulation.gpu.is_compiling


def _tick_ms(world: World) -> float:
    started = time.perf_counter()
    world.step(TICKS)
    return 1000 * (time.perf_counter() - started) / TICKS


def compare(case: str, width: int, height: int) -> dict[str, object]:
    """The milliseconds of a tick each way, and of what stays on the CPU in any case."""
    on_cpu = _tick_ms(busy_world(case, width, height))
    world = busy_world(case, width, height, gpu=True)
    oracle, offloader = World.load(world.save()), world.simulation.machine.offloader
    assert offloader
    offloader.seconds = 0
    on_gpu = _tick_ms(world)
    oracle.matter.checker(True)
    oracle.step(TICKS)
    return {
        "cpu": on_cpu,
        "gpu": on_gpu,
        "serial": on_gpu - 1000 * offloader.seconds / TICKS,
        "isRight": world.gpu and not offloader.left and world.save() == oracle.save(),
        "adapter": offloader.gpu.name,
    }
