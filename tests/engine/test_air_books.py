"""Moving air comes to rest, and goes the same way when it is saved, undone or asleep."""

import random
from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, settle, small, ticks_until
from lab import air_state, state
from particle_playground import World
from particle_playground.air.state import FASTEST_WIND, MOST_WAVE
from particle_playground.editing import History
from saved_worlds import everything, forged

FIXTURE = Path(__file__).parent / "fixtures" / "version-2-air.playground"
DISTURBANCES = {
    "stir": lambda world: world.stir(50, 12, 200, -90, radius=9),
    "halt": lambda world: world.stir(40, 30, 0, 0, radius=30),
    "blast": lambda world: world.blast(60, 48, 9),
    "clear": lambda world: (world.clear(), world.paint("fire", 10, 10, 3)),
    "nothing": lambda world: None,
}


def breezy(ticks=20, **options):
    world = small(90, 53, **options)
    world.fill("gas", 40, 0, 30, 2)
    world.fill("sand", 20, 49, 30, 4)
    world.line("stone", 30, 20, 45, 35)
    world.blast(8, 50, 7)
    world.step(ticks)
    return world


def assert_comes_to_rest(world):
    ticks_until(world, lambda: not world.simulation.air.state.any_worked, 30 * SECOND, 20)
    assert not any(map(np.any, (world.air.vx, world.air.vy, world.air.pressure)))


@pytest.mark.parametrize("seed", range(8))
def test_the_wildest_air_is_at_rest_within_30_seconds(seed):
    dice = random.Random(seed)
    world = small(*(dice.choice([3, 37, 90, 161]) for _ in range(2)), seed)

    def place():
        return dice.randrange(world.width), dice.randrange(world.height)

    world.fill("wall", 0, 0, world.width, seed % 2)
    for _ in range(seed * 2):
        world.line("wall", *place(), *place(), radius=0)
    fans = [world.place("fan", *place(), direction=dice.randrange(360), speed=240) for _ in "abc"]
    world.step(2 * SECOND)
    for fan in fans:
        fan.remove()
    world.stir(*place(), dice.choice([-1e4, 1e4]), dice.choice([-1e4, 1e4]), radius=60)
    world.blast(*place(), 200)
    assert_comes_to_rest(world)
    settle(world, SECOND)


@pytest.mark.parametrize("ticks", [0, 20, 600])
@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_it_goes_on_alike_when_saved_undone_or_kept_awake(disturbance, ticks):
    world, awake, history = breezy(ticks), breezy(ticks, sleep=False), History()
    for each in (world, awake):
        DISTURBANCES[disturbance](each)
    loaded = World.load(world.save())
    history.remember(world)
    undone = history.undo(small(8, 8))
    for _ in range(2):
        assert everything(loaded) == everything(undone) == everything(world)
        assert (state(awake), air_state(awake)) == (state(world), air_state(world))
        for each in (world, awake, loaded, undone):
            each.step(25)


@pytest.mark.parametrize(
    ("name", "value"),
    [("wind_x", FASTEST_WIND + 1), ("wind_y", -FASTEST_WIND - 1), ("wave", MOST_WAVE + 1)],
)
def test_air_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"damaged: every block.{name}"):
        World.load(forged(breezy(), {f"block.{name}": value}))


@pytest.mark.parametrize("pattern", ["even", "checkered", "random"])
def test_any_air_that_a_file_can_hold_runs_and_comes_to_rest(pattern):
    ys, xs = np.indices((14, 23))
    dice = random.Random(1)

    def signs():
        noise = np.reshape([dice.choice([-1, 1]) for _ in range(xs.size)], xs.shape)
        return {"even": 1, "checkered": (xs + ys) % 2 * 2 - 1, "random": noise}[pattern]

    values = {
        "block.wind_x": signs() * FASTEST_WIND,
        "block.wind_y": signs() * FASTEST_WIND,
        "block.wave": signs() * MOST_WAVE,
        "block.air": 0xFFFF if pattern == "even" else 0xA5A5,
        "block.fumes": 255,
    }
    world = World.load(forged(breezy(), values))
    stone = world.mask("stone")
    assert_comes_to_rest(world)
    assert (world.mask("stone") == stone).all()


def test_a_version_2_file_opens_with_its_air():
    world = World.load(FIXTURE.read_bytes())
    arrays = world.simulation.air.export().arrays
    (fan,) = world.plumbing.fixtures
    assert (fan.kind, fan.direction, fan.speed) == ("fan", 30, 150)
    sums = {name: int(array.sum()) for name, array in arrays.items()}
    assert sums == {
        "across": 289191,
        "down": -285929,
        "wave": 113181,
        "airy": 12405240,
        "fumes": 20,
    }
    assert (FASTEST_WIND, MOST_WAVE) == (4 * 4096, 64 * 4096)  # others in memory need converting
