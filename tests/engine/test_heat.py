"""Temperature, and the changes that it brings."""

import numpy as np
import pytest

from gauges import SECOND, SEEDS, settle, small, ticks_until
from particle_playground.grid.catalog import MATERIALS


def test_heat_moves_with_its_cell():
    world = small(9, 80)
    world.fill("sand", 4, 0, 1, 1)
    world.heat(4, 0, 0, 500)
    world.step(30)
    assert not world.mask("sand")[:30].any()
    assert world.temperature[world.mask("sand")] > 300
    assert world.temperature[0, 4] < 30


@pytest.mark.parametrize("left", [0, 3, 58, 121, 145])
def test_a_hot_wire_warms_the_same_wherever_it_lies_in_the_tiles(left):
    def warmth(left, width):
        world = small(width, 13)
        world.fill("wall", 0, 0, width, 13)
        world.fill("metal", left, 6, 70, 7)
        for x in range(left, left + 60, 5):
            world.heat(x, 8, 0, 300)
        world.heat(left + 66, 12, 3, 200)
        world.step(4)
        return world.temperature[6:, left : left + 70]

    assert np.ptp(warmth(0, 70)[4, 62:]) > 20
    assert np.array_equal(warmth(left, 215), warmth(0, 70))


def test_metal_conducts_fast_wood_slowly_and_wall_not_at_all():
    def warmth_along(material):
        world = small(40, 5)
        world.fill(material, 0, 0, 40, 5)
        world.fill("metal", 0, 0, 6, 5)
        world.place("heater", 2, 2, temperature=220)
        world.step(5 * SECOND)
        return world.temperature[2, 6:] - 20

    metal, wood, wall = map(warmth_along, ("metal", "wood", "wall"))
    assert metal[8] > 50
    assert wood[0] > 10
    assert wood[8] < 1
    assert not wall.any()


@pytest.mark.parametrize("material", ["empty", "metal", "water", "stone", "honey"])
@pytest.mark.parametrize("degrees", [60, -15])
def test_all_returns_to_the_room_and_sleeps(material, degrees):
    world = small(20, 20)
    world.fill(material, 0, 10, 20, 10)
    world.heat(10, 15, 5, degrees)
    assert world.temperature[15, 10] == 20 + degrees
    settle(world, 90 * SECOND)
    assert (world.temperature == 20).all()


@pytest.mark.parametrize(("kind", "celsius"), [("heater", 300), ("cooler", -50)])
def test_a_fixture_holds_its_temperature(kind, celsius):
    world = small(20, 20)
    world.fill("metal", 0, 0, 20, 20)
    world.place(kind, 10, 10, temperature=celsius)
    world.step(5 * SECOND)
    assert world.temperature[10, 10] == celsius
    assert 0.3 < (world.temperature[10, 15] - 20) / (celsius - 20) < 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cooler_freezes_a_pond_and_the_ice_melts_back(seed):
    world = small(40, 30, seed)
    world.fill("water", 0, 15, 40, 15)
    world.place("cooler", 20, 22)
    ticks_until(world, lambda: world.count("ice") > 80, 10 * SECOND, 30)
    assert world.count("ice") + world.count("water") == 600
    world.fill("empty", 18, 20, 5, 5)
    amount = world.count("ice") + world.count("water")
    ticks_until(world, lambda: world.count("water") == amount, 60 * SECOND, 60)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("heater_y", [50, 51, 52])
def test_a_metal_pot_over_a_heater_boils(seed, heater_y):
    world = small(50, 60, seed)
    world.fill("metal", 10, 30, 30, 20)
    world.fill("empty", 12, 30, 26, 18)
    world.fill("water", 12, 38, 26, 10)
    world.place("heater", 25, heater_y)
    ticks_until(world, lambda: world.count("steam") >= 10, 20 * SECOND, 30)
    assert world.count("water") + world.count("steam") == 260


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("width", "depth", "wall", "hob"), [(26, 10, 2, 0), (68, 35, 6, 30)])
def test_a_pot_warms_through_boils_near_100_and_gives_hot_steam(seed, width, depth, wall, hob):
    world = small(100, 90, seed)
    left, top = 50 - width // 2, 80 - depth
    world.fill("metal", left - wall, top - 10, width + 2 * wall, depth + 10 + wall)
    world.fill("empty", left, top - 10, width, 10)
    world.fill("water", left, top, width, depth)
    world.place("heater", 50 - hob, 80 + wall, to=(50 + hob, 80 + wall))
    ticks_until(
        world, lambda: world.mask("steam")[:top].sum() > width * depth / 10, 20 * SECOND, 10
    )
    water = world.temperature[top:][world.mask("water")[top:]]
    assert np.median(water) > 90
    assert water.min() > 60
    assert world.temperature[world.mask("steam")].min() == 100


@pytest.mark.parametrize(("celsius", "surfaces"), [(20, False), (100, True)])
def test_bubbles_collapse_in_cool_water_and_warm_it(celsius, surfaces):
    world = small(20, 40)
    world.fill("water", 0, 20, 20, 20)
    world.heat(10, 30, 30, celsius - 20)
    world.fill("steam", 0, 39, 20, 1)
    world.step(SECOND)
    assert world.count("steam") == 20 * surfaces
    assert world.temperature[world.mask("water")].mean() > 27


@pytest.mark.parametrize(
    ("kind", "celsius", "before", "after", "changes"),
    [
        ("heater", 95, "water", "steam", False), ("heater", 105, "water", "steam", True),
        ("heater", 150, "water", "steam", True), ("heater", 110, "mud", "soil", True),
        ("cooler", 2, "water", "ice", False), ("cooler", -3, "water", "ice", True),
        ("cooler", -20, "water", "ice", True), ("cooler", -35, "brine", "ice", False),
        ("cooler", -45, "brine", "ice", True), ("cooler", 10, "ice", "water", True),
    ],
)  # fmt: skip
def test_a_fixture_changes_what_lies_on_it_just_past_the_stated_temperature(
    kind, celsius, before, after, changes
):
    world = small(8, 16)
    world.fill(before, 0, 10, 8, 6)
    world.place(kind, 4, 14, temperature=celsius)
    seen = 0
    for _ in range(60):
        world.step(5)
        seen += world.count(after)
    assert bool(seen) == changes


@pytest.mark.parametrize(("lid", "rains"), [("ice", True), ("stone", False)])
def test_steam_condenses_early_on_something_cold(lid, rains):
    world = small(30, 20)
    world.fill(lid, 0, 0, 30, 5)
    world.fill("steam", 0, 6, 30, 2)
    world.step(3 * SECOND)
    assert world.count(lid) == 150
    assert (world.count("steam") < 30) == rains


@pytest.mark.parametrize("seed", SEEDS)
def test_lava_sets_to_stone_in_water(seed):
    world = small(40, 50, seed)
    world.fill("water", 0, 30, 40, 20)
    world.paint("lava", 20, 15, 4)
    amount = world.count("lava")
    ticks_until(world, lambda: world.count("stone") == amount, 15 * SECOND, 30)
    assert world.mask("stone")[40:].sum() > 0.85 * amount  # on the bed, and not as a raft
    assert world.count("water") + world.count("steam") == 800


def test_lava_melts_sand_to_glass():
    world = small(30, 30)
    world.fill("sand", 0, 20, 30, 10)
    world.fill("lava", 0, 15, 30, 5)
    ticks_until(world, lambda: world.count("glass") >= 30, 10 * SECOND, 30)
    assert world.count("glass") + world.count("sand") == 300


@pytest.mark.parametrize("fuel", [each for each in MATERIALS if each.fuel], ids=lambda m: m.name)
@pytest.mark.parametrize("excess", [-20, 20])
def test_fuel_catches_at_its_ignition_point(fuel, excess):
    world = small(6, 6)
    world.fill(fuel.name, 0, 0, 6, 6)
    world.heat(3, 3, 9, fuel.fuel.ignition_celsius + excess - 20)
    world.step(2)
    assert bool(world.matter.grid.flames) == (excess > 0)


def test_snow_lies_for_a_while_and_then_thaws():
    world = small(40, 60)
    world.fill("stone", 0, 55, 40, 5)
    world.paint("snow", 20, 10, 6)
    amount = world.count("snow")
    world.step(6 * SECOND)
    assert world.mask("snow")[45:].sum() > 0.9 * amount
    ticks_until(world, lambda: world.count("water") == amount, 60 * SECOND, 60)
