"""Connected liquid finds one level."""

import math

import numpy as np
import pytest

from flumes import GRAVITY
from gauges import SECOND, SEEDS, depths, settle, small, surface, ticks_until
from lab import box, state

LEFT, MIDDLE, RIGHT = slice(5, 15), slice(60, 70), slice(115, 125)
REST = 40 * SECOND  # within which a disturbed pool is level and asleep


def vessels(seed, *arms):
    world = small(130, 130, seed)
    world.fill("stone", 0, 0, 130, 130)
    for arm in arms:
        world.fill("empty", arm.start, 0, 10, 125)
    world.fill("water", 5, 115, 120, 10)
    return world


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("side", "width"), [(60, 200), (100, 640)])
def test_a_block_of_water_goes_flat_and_rests(seed, side, width):
    world = small(width, 120, seed)
    world.fill("water", seed * (width - side) // 2, 10, side, side)
    settle(world, REST)
    assert np.ptp(surface(world, "water")) <= 1
    assert world.count("water") == side * side


def test_a_dam_breaks_at_a_run():
    world = small(400, 100)
    world.fill("water", 0, 0, 100, 100)
    world.step(2 * SECOND)
    assert depths(world, "water")[250] > 5
    world.step(10)
    assert depths(world, "water")[:300].max() < 50


@pytest.mark.parametrize("seed", SEEDS)
def test_a_u_tube_overshoots_and_then_levels(seed):
    world = vessels(seed, LEFT, RIGHT)
    world.fill("water", 5, 35, 10, 80)
    amount, gaps = world.count("water"), []
    for _ in range(5 * SECOND):
        left, right = (depths(world, "water")[arm].mean() for arm in (LEFT, RIGHT))
        gaps.append(left - right)
        world.step()
        assert world.count("water") == amount
    assert gaps[0] == 80
    assert abs(np.diff(gaps)).max() <= 5
    assert gaps[SECOND // 2] > 20
    assert min(gaps) < -20
    settle(world, REST - world.tick)
    assert np.ptp(surface(world, "water", np.r_[LEFT, RIGHT])) <= 1


@pytest.mark.parametrize("seed", SEEDS)
def test_three_vessels_level(seed):
    world = vessels(seed, LEFT, MIDDLE, RIGHT)
    world.fill("water", 5, 25, 10, 90)
    world.fill("water", 115, 85, 10, 30)
    settle(world, REST)
    assert np.ptp(surface(world, "water", np.r_[LEFT, MIDDLE, RIGHT])) <= 1


@pytest.mark.parametrize("hole", [1, 2, 6])
@pytest.mark.parametrize("width", [40, 100])
def test_a_tank_levels_through_a_hole_under_its_divider(hole, width):
    world = small(2 * width + 2, 90, hole)
    world.fill("stone", width, 0, 2, 90 - hole)
    world.fill("water", 0, 10, width, 80)
    torricellis_seconds = width / hole * math.sqrt(80 / (2 * GRAVITY))
    settle(world, round(torricellis_seconds * SECOND) + REST)
    assert np.ptp(np.delete(surface(world, "water"), [width, width + 1])) <= 1


@pytest.mark.parametrize("liquid", ["oil", "honey", "brine"])
def test_every_liquid_levels(liquid):
    world = small(80, 40)
    world.fill(liquid, 0, 10, 30, 30)
    settle(world, REST)
    assert np.ptp(surface(world, liquid)) <= 1


@pytest.mark.parametrize("seed", SEEDS)
def test_oil_on_one_arm_stands_higher_by_its_lightness(seed):
    world = vessels(seed, LEFT, RIGHT)
    for arm in (LEFT, RIGHT):
        world.fill("water", arm.start, 75, 10, 40)
    world.fill("oil", 5, 35, 10, 40)
    settle(world, REST)
    rise = surface(world, "water", RIGHT).mean() - surface(world, "oil", LEFT).mean()
    assert rise == pytest.approx(40 * (1 - 0.8), abs=1.5)


@pytest.mark.parametrize("slant", [0, 40])
def test_pools_that_a_thin_wall_parts_keep_their_own_levels(slant):
    world = small(80, 41)
    world.line("stone", 20, 0, 20 + slant, 40)
    world.fill("water", 0, 0, 20, 30)
    world.fill("water", 70, 35, 10, 6)
    right = np.cumsum(world.mask("stone"), axis=1) > 0
    settle(world, REST)
    assert world.mask("water")[right].sum() == 60
    assert world.mask("water")[~right].sum() == 600


def test_a_sealed_box_under_water_stays_dry():
    world = small(60, 60)
    world.fill("water", 0, 10, 40, 50)
    box(world, "glass", 10, 45, 12, 12)
    settle(world, REST)
    assert world.mask("empty")[46:56, 11:21].all()


@pytest.mark.parametrize("delay", [0, 1])
def test_levelling_starts_whichever_tick_a_plug_is_pulled_on(delay):
    world = vessels(0, LEFT, RIGHT)
    world.fill("water", 5, 35, 10, 80)
    world.fill("stone", 60, 115, 1, 10)
    settle(world, SECOND)
    world.step(delay)
    world.fill("water", 60, 115, 1, 10)
    ticks_until(world, lambda: surface(world, "water", RIGHT).max() <= 76, 10 * SECOND, 20)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tall_block_of_water_leaves_no_spikes_standing(seed):
    world = small(240, 160, seed)
    world.fill("water", 90, 20, 60, 140)
    world.step(100)
    between_the_walls_waves = depths(world, "water")[30:-30]
    assert abs(np.diff(between_the_walls_waves)).max() <= 6


def test_levelling_lifts_what_floats_only_once_in_a_tick():
    world = small(30, 130)
    world.fill("stone", 20, 0, 9, 128)
    world.fill("water", 0, 0, 20, 130)
    world.fill("water", 20, 128, 10, 2)
    world.fill("oil", 29, 127, 1, 1)
    world.matter.grid.edited_at = -1  # as if a current had just failed here, so that none starts
    heights = []
    for _ in range(SECOND):
        heights.append(surface(world, "oil")[29])
        world.step()
    assert set(np.diff(heights)) == {0, -1}


def test_sleep_makes_no_difference_with_more_drops_than_levelling_can_track():
    twins = [small(700, 380, sleep=sleep) for sleep in (True, False)]
    for world in twins:
        world.fill("stone", 0, 40, 700, 1)
        world.fill("water", 0, 1, 60, 39)
        for x in range(0, 700, 2):
            world.fill("water", x, 64, 1, 316)
        for y in range(64, 380, 3):
            world.fill("stone", 0, y, 700, 1)
            world.fill("empty", 0, y + 1, 700, 1)
        world.step(80)
    assert state(twins[0]) == state(twins[1])
    assert surface(twins[1], "water")[:30].mean() > 5


@pytest.mark.parametrize(("lid", "difference"), [(0, 0), (10, 105)])
def test_a_full_arm_levels_under_the_sky_but_is_a_barometer_under_a_lid(lid, difference):
    world = vessels(0, LEFT, RIGHT)
    world.fill("water", 5, 0, 10, 115)
    world.fill("stone", 5, 0, 10, lid)
    settle(world, REST)
    assert 0 <= np.ptp(surface(world, "water", np.r_[LEFT, RIGHT])) - difference <= 1
