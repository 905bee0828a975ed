"""Clouds, rain and lightning."""

import numpy as np
import pytest

from gauges import SECOND, SEEDS, centre, settle, small, ticks_until


def test_a_thin_cloud_hangs_and_rains_cell_for_cell_with_no_lightning():
    world = small(60, 50)
    world.fill("cloud", 10, 5, 40, 8)
    while world.count("cloud") > 100:
        world.step(10)
        assert world.count("cloud") + world.count("water") == 320
        assert centre(world, "cloud")[1] < 13
        assert world.count("lightning") == 0
    settle(world, 90 * SECOND)
    assert world.count("water") == 320


@pytest.mark.parametrize("way", [-1, 1])
def test_a_cloud_sails_on_the_wind_in_one_piece(way):
    world = small(161, 60)
    world.wind = 100 * way
    world.paint("cloud", 80, 15, 10)
    world.step(2 * SECOND)
    xs = np.nonzero(world.mask("cloud"))[1]
    assert (xs.mean() - 80) * way == pytest.approx(30, abs=4)
    assert xs.std() < 7


def test_a_cold_cloud_snows_and_steam_feeds_a_cloud():
    world = small(40, 40)
    world.fill("cloud", 0, 0, 40, 4)
    world.fill("steam", 0, 6, 40, 2)
    world.step(SECOND)
    assert world.count("cloud") > 200
    world.heat(20, 2, 6, -150)
    world.step(5)
    assert world.count("snow") > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_a_thick_cloud_strikes_the_ground(seed):
    world = small(100, 80, seed)
    world.fill("cloud", 0, 0, 100, 45)
    ticks_until(world, lambda: world.count("lightning"), 15 * SECOND, 5)
    assert world.mask("lightning")[48:70].any(axis=1).sum() >= 20  # a raindrop leaves a gap


def struck(world, x):
    world.paint("lightning", x, 5, 3)
    world.step()
    return world.mask("lightning")


@pytest.mark.parametrize("seed", SEEDS)
def test_painted_lightning_is_one_bolt_which_fuses_sand_and_fades(seed):
    world = small(80, 80, seed)
    world.fill("sand", 0, 65, 80, 15)
    assert struck(world, 40)[10:65].any(axis=1).all()
    world.step(SECOND)
    assert world.count("lightning") == 0
    assert 3 <= world.count("glass") <= 20


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("has_rod", [False, True])
def test_lightning_burns_a_hut_unless_a_rod_draws_it_off(seed, has_rod):
    world = small(80, 90, seed)
    world.fill("wood", 25, 70, 30, 20)
    world.fill("metal" if has_rod else "empty", 58, 45, 2, 45)
    struck(world, 40)
    world.step(SECOND)
    assert bool(world.matter.grid.flames) != has_rod


def test_a_rod_on_a_roof_takes_every_bolt_from_far_to_either_side():
    world = small(240, 200)
    world.fill("wood", 80, 160, 80, 40)
    world.fill("metal", 119, 115, 3, 45)
    for x in range(40, 201, 20):
        assert struck(world, x)[110:130, 117:124].any()
        world.step(29)
    assert world.count("wood") == 3200
    assert not world.matter.grid.flames


def test_lightning_does_not_pass_a_wall():
    world = small(60, 60)
    world.line("wall", 0, 20, 59, 59)
    world.fill("gunpowder", 0, 55, 20, 5)
    for x in range(5, 60, 10):
        assert not (struck(world, x) & (np.cumsum(world.mask("wall"), axis=0) > 0)).any()
        world.step(14)
    assert world.count("gunpowder") == 100
