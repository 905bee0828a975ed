"""No change of state makes or loses salt or water. Two cells of brine hold one of each."""

import random

import pytest

from gauges import SECOND, SEEDS, settle, small, ticks_until
from lab import box, state
from particle_playground import World


def books(world):
    def count(*names):
        return sum(map(world.count, names))

    half_brine = count("brine") / 2
    water = count("water", "steam", "ice", "snow", "mud")
    return {"salt": count("salt") + half_brine, "water": water + half_brine}


def kitchen(seed, size=36, **options):
    world, dice = small(size, size, seed, **options), random.Random(seed)
    larder = ["brine", "brine", "water", "salt", "ice", "snow", "steam", "soil", "mud", "lava"]
    for material in 2 * [*larder, "wood", "oil", "fire", "metal"]:
        world.paint(material, dice.randrange(size), dice.randrange(size), dice.randint(1, 5))
    world.place("pipe", 2, size - 3, to=(size // 2, size // 2), radius=1)
    for kind, celsius in (("heater", [120, 400, 900]), ("cooler", [-10, -60, -200])):
        x, y = dice.randrange(size), dice.randrange(size // 2, size)
        world.place(kind, x, y, radius=4, temperature=dice.choice(celsius))
    return world, dice


@pytest.mark.parametrize("seed", range(12))
def test_the_books_balance_whatever_is_heated_and_chilled(seed):
    world, dice = kitchen(seed)
    before = books(world)
    for _ in range(20):
        world.heat(dice.randrange(36), dice.randrange(36), 12, dice.choice([-300, -80, 150, 600]))
        world.step(dice.randint(1, 40))
        assert books(world) == before


@pytest.mark.parametrize("option", ["sleep", "compiled"])
def test_sleeping_and_interpreting_change_nothing(option):
    twins = [kitchen(1, size=18, **{option: value})[0] for value in (True, False)]
    for world in twins:
        world.step(24)
    assert state(twins[0]) == state(twins[1])


def test_a_saved_kitchen_goes_on_exactly():
    world, _ = kitchen(2)
    world.step(45)
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(2 * SECOND)
    assert state(loaded) == state(world)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("kind", "product"), [("heater", "steam"), ("cooler", "ice")])
def test_brine_parts_into_equal_salt_and_water(seed, kind, product):
    world = small(30, 40, seed)
    world.fill("brine", 0, 34, 30, 6)
    world.place(kind, 15, 20, radius=40)
    world.step(2 * SECOND)
    assert world.count("salt") == world.count(product) >= 85
    assert books(world) == {"salt": 90, "water": 90}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("hot", ["lava", "fire"])
def test_brine_that_meets_something_hot_leaves_its_salt(seed, hot):
    world = small(30, 40, seed)
    world.fill(hot, 0, 34, 30, 6)
    world.fill("brine", 0, 30, 30, 4)
    ticks_until(world, lambda: world.count("salt") > 10, 3 * SECOND, 2)
    assert books(world) == {"salt": 60, "water": 60}


@pytest.mark.parametrize("degrees", [900, -250])
def test_a_lone_drop_of_brine_waits_and_takes_no_partner_through_a_wall(degrees):
    world = small(2, 2)
    world.fill("brine", 0, 0, 2, 2)
    world.line("wall", 0, 0, 1, 1)
    world.heat(1, 1, 3, degrees)
    world.step(SECOND)
    assert world.count("brine") == 2


def test_baked_mud_gives_back_its_water():
    world = small(40, 30)
    world.fill("mud", 0, 26, 40, 4)
    world.place("heater", 20, 15, radius=50, temperature=300)
    world.step(SECOND)
    assert world.count("steam") == world.count("soil") > 120
    assert books(world)["water"] == 160


def test_sealed_mud_waits_until_its_steam_has_room():
    world = small(6, 12)
    box(world, "wall", 0, 6, 6, 6)
    world.fill("mud", 1, 7, 4, 4)
    heater = world.place("heater", 3, 9, radius=4)
    world.step(SECOND)
    assert world.count("mud") == 16
    world.fill("empty", 0, 6, 6, 1)
    ticks_until(world, lambda: world.count("steam") == 16, 3 * SECOND, 10)
    heater.remove()
    settle(world, 180 * SECOND)
    assert books(world)["water"] == 16
