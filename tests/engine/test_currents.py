"""Liquid has momentum, as theory and experiment say that it should."""

import math

import numpy as np
import pytest

from flumes import GRAVITY, MARTIN_AND_MOYCE, dam, disc, front_at, rig, swings, tilted_tank
from gauges import SECOND, centre, depths, settle, small, surface
from lab import state


@pytest.mark.parametrize("seed", range(2))
def test_a_dam_break_keeps_up_with_martin_and_moyce(seed):
    world = dam(seed=seed)
    for scaled_time, front in MARTIN_AND_MOYCE:
        assert front_at(world, scaled_time) == pytest.approx(front, rel=0.2)


def test_an_own_liquid_has_momentum_too():
    world = small(400, 120)
    world.define("""
        @material(color="#f0f0e8", phase="liquid", density=1030)
        def milk(cell):
            pass
    """)
    world.fill("milk", 0, 24, 48, 96)
    assert front_at(world, 3.345, "milk") == pytest.approx(4.134, rel=0.2)


def test_a_dam_break_leaps_clear_over_a_low_block():
    world = dam()
    world.fill("stone", 170, 106, 12, 14)
    world.step(105)
    behind = world.mask("water")[:, 186:206]
    assert behind[:100].sum() > 100
    assert behind[108:].sum() < 10


@pytest.mark.parametrize("seed", range(2))
def test_a_tilted_tank_swings_in_time_and_ever_less(seed):
    turns, peaks = swings(tilted_tank("water", seed), "water", 13)
    k = math.pi / 160
    period = 2 * math.pi / math.sqrt(GRAVITY * k * math.tanh(k * 40))
    assert len(turns) >= 4
    assert 2 * np.diff(turns).mean() == pytest.approx(period, rel=0.2)
    assert peaks == sorted(peaks, reverse=True)


def test_honey_oozes_without_ringing_and_lava_is_between():
    fronts = [front_at(dam(liquid), 3.345, liquid) for liquid in ("honey", "lava", "water")]
    assert 1.2 * fronts[0] < fronts[1] < fronts[2] / 1.2
    assert len(swings(tilted_tank("honey"), "honey", 8)[0]) == 0


def test_a_jet_from_a_hole_has_torricellis_range():
    world = rig(
        300,
        160,
        lambda x, y: {"water": (x < 120) & (y >= 20), "stone": (x == 120) & (abs(y - 79.5) > 3)},
    )
    world.step(90)
    head, reaches = 80 - surface(world, "water")[:120].mean(), []
    for _ in range(20):
        world.step(2)
        reaches += list(np.nonzero(world.mask("water")[134:146, 121:])[1])
    assert np.median(reaches) == pytest.approx(2 * math.sqrt(head * 60), rel=0.2)


def drained_in_a_second(depth):
    world = small(400, 200)
    world.fill("stone", 0, 0, 203, 133)
    world.fill("empty", 0, 0, 200, 130)
    world.fill("empty", 200, 117, 3, 6)
    world.fill("water", 0, 120 - depth, 200, 10 + depth)
    amounts = []
    for _ in range(2):
        world.step(SECOND)
        amounts.append(world.mask("water")[:130, :200].sum())
    return amounts[0] - amounts[1]


@pytest.mark.parametrize("depth", range(24, 28))
def test_a_jet_starts_at_once_wherever_the_surface_lies_in_its_block(depth):
    assert drained_in_a_second(depth) > 0.9 * drained_in_a_second(28) * math.sqrt(depth / 28)


def test_four_times_the_depth_drains_twice_as_fast():
    assert 1.7 < drained_in_a_second(100) / drained_in_a_second(25) < 2.3


@pytest.mark.parametrize("offset", range(4))
def test_a_one_cell_hole_between_pools_lets_a_trickle_through(offset):
    wall, world = 100 + offset, small(200, 120)
    world.fill("water", 0, 90, 200, 30)
    world.fill("water", 0, 20, wall, 70)
    world.fill("stone", wall, 0, 1, 120)
    world.fill("water", wall, 110 - offset, 1, 1)
    world.step(2 * SECOND)
    assert 30 < (wall * 100 - world.mask("water")[:, :wall].sum()) / 2 < 400


@pytest.mark.parametrize("ball", ["sand", "oil"])
def test_a_ball_makes_a_crater_a_crown_and_waves_at_the_shore(ball):
    world = rig(320, 180, lambda x, y: {"water": y >= 120, ball: disc(x, y, (160, 30), 18)})
    amounts = world.count("water"), world.count(ball)
    world.step(85)
    tops = np.minimum(surface(world, "water"), surface(world, ball))
    filled = depths(world, "water") + depths(world, ball)
    assert filled[150:170].mean() < 50
    assert max(tops[100:150].min(), tops[170:220].min()) < 110
    shore = []
    for _ in range(20):
        world.step(6)
        shore.append(depths(world, "water")[[0, -1]])
    assert np.max(shore, axis=0).min() > 66
    assert (world.count("water"), world.count(ball)) == amounts


def test_a_blast_throws_waves():
    world = rig(300, 120, lambda x, y: {"water": y >= 80})
    world.fill("wall", 140, 79, 20, 1)
    world.fill("gunpowder", 142, 69, 16, 10)
    world.heat(150, 72, 1, 400)
    heights = []
    for _ in range(40):
        world.step(6)
        heights.append(depths(world, "water")[20:50].mean())
    assert np.ptp(heights) > 2


def test_a_current_carries_heat_and_grains():
    world = dam()
    world.fill("sand", 36, 80, 8, 8)
    world.heat(24, 80, 12, 60)
    world.step(90)
    assert centre(world, "sand")[0] > 80
    warmth = (world.temperature - 20).clip(0) * world.mask("water")
    assert np.average(np.arange(400), weights=warmth.sum(axis=0)) > 60


def test_light_grains_rise_from_under_a_denser_liquid():
    world = small(20, 40)
    world.fill("seed", 5, 38, 10, 2)
    world.fill("honey", 0, 10, 20, 20)
    settle(world, 40 * SECOND)
    assert np.nonzero(world.mask("seed"))[0].max() <= surface(world, "honey").max()


def test_water_does_not_heap_up_on_a_roof():
    world = rig(200, 200, lambda x, y: {"stone": (abs(y - 70 - abs(x - 100) / 2) < 3) & (y < 100)})
    deepest = 0
    for _ in range(3 * SECOND):
        world.paint("water", 100, 20, radius=3)
        world.step()
        deepest = max(deepest, world.mask("water")[:100, np.r_[60:90, 110:140]].sum(axis=0).max())
    assert 0 < deepest < 16
    world.step(4 * SECOND)
    assert world.mask("water")[:100].sum() < 10


@pytest.mark.parametrize("gravity", [0, -100])
@pytest.mark.parametrize("material", ["sand", "water"])
def test_without_gravity_cells_float_until_it_is_back(material, gravity):
    world = small(40, 100)
    world.gravity = gravity
    world.paint(material, 20, 30, radius=5)
    start = world.mask(material).copy()
    settle(world, SECOND)
    assert (world.mask(material) == start).all()
    world.gravity = GRAVITY
    world.step(2 * SECOND)
    assert centre(world, material)[1] > 90


@pytest.mark.parametrize("slope", [-1, 0, 1])
def test_a_thin_wall_holds_a_crashing_wave(slope):
    world = dam()
    world.line("stone", 200 - 60 * slope, 0, 200 + 59 * slope, 119)
    beyond = np.cumsum(world.mask("stone"), axis=1) > 0
    for _ in range(20):
        world.step(10)
        assert not world.mask("water")[beyond].any()
        assert world.count("water") == 48 * 96


def test_a_splash_favours_neither_side():
    drifts = []
    for seed in range(4):
        world = rig(160, 100, lambda x, y: {"water": disc(x, y, (79.5, 40), 24)}, seed)
        world.step(80)
        drifts.append(centre(world, "water")[0] - 79.5)
    assert abs(np.mean(drifts)) < 1


def test_sleep_makes_no_difference_to_a_wave():
    twins = [dam(sleep=sleep) for sleep in (True, False)]
    for world in twins:
        world.fill("sand", 150, 100, 20, 20)
        world.fill("oil", 250, 110, 150, 10)
        world.step(5 * SECOND)
    assert state(twins[0]) == state(twins[1])


def cocktail(**options):
    """Of every sort of cell that a current carries, in a world that ends within a block."""
    world = small(43, 30, **options)
    world.fill("water", 0, 4, 25, 26)
    world.stamp("oil", np.indices((12, 25)).sum(axis=0) % 3 == 0, y=18)
    for n, material in enumerate(("sand", "honey", "lava", "acid")):
        world.fill(material, 6 * n, 0, 4, 4)
    world.fill("brine", 36, 20, 7, 10)
    world.stir(20, 20, 90, -30, radius=25)
    return world


def test_cells_that_ride_four_at_a_time_do_as_they_would_singly():
    together, singly = cocktail(), cocktail()
    for _ in range(3 * SECOND):
        singly.matter.grid.has_currents = 0
        together.step()
        singly.step()
    assert together.matter.grid.has_currents
    assert state(together) == state(singly)


def test_a_current_is_the_same_interpreted():
    twins = [cocktail(compiled=compiled) for compiled in (True, False)]
    for world in twins:
        world.step(12)
    assert state(twins[0]) == state(twins[1])
