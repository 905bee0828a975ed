"""The order in which a GPU takes the cells' turns, here on the CPU."""

import numpy as np
import pytest

from gauges import SECOND, small, ticks_until
from particle_playground.rules.examples import example
from test_grid_properties import assert_twins


def checkered(*arguments, **options):
    world = small(*arguments, **options)
    world.matter.checker(True)
    return world


@pytest.mark.parametrize("material", ["sand", "water", "own"])
def test_a_block_falls_whole_and_as_it_does_row_by_row(material):
    twins = [make(70, 200) for make in (small, checkered)]
    for world in twins:
        name = world.define(example("sand"))[0] if material == "own" else material
        world.fill(name, 5, 3, 60, 90)
        world.step(20)
    assert twins[1].mask(name).any(axis=1).sum() == 90
    assert np.array_equal(twins[0].mask(name), twins[1].mask(name))


def test_poured_sand_stands_in_no_pillar():
    world, tallest = checkered(161, 80), 0
    for _ in range(500):
        world.fill("sand", 79, 0, 3, 1)
        world.step()
        heights = world.mask("sand")[::-1].argmin(axis=0)
        tallest = max(tallest, heights[80] - max(heights[77], heights[83]))
    assert 0 < tallest < 18


@pytest.mark.parametrize("material", ["smoke", "fire", "sand"])
def test_what_moves_is_no_likelier_to_be_at_a_seam(material):
    world, seen = checkered(128, 128), np.zeros((128, 128))
    world.fill("water" if material == "sand" else "empty", 0, 0, 128, 128)
    for tick in range(2 * SECOND):
        if tick % 10 == 0:
            world.stamp(material, np.random.default_rng(tick).random((128, 128)) < 0.08)
        world.step()
        seen += world.mask(material)
    inner = seen[16:-16, 16:-16]
    for sums in (inner.sum(axis=0), inner.sum(axis=1)):
        places = np.arange(len(sums))
        smooth = np.polyval(np.polyfit(places, sums, 3), places)
        shares = (sums / smooth).reshape(-1, 8).mean(axis=0)
        assert abs(shares - 1).max() < 0.04


@pytest.mark.parametrize("seed", range(2))
def test_the_squares_of_a_colour_can_be_taken_in_any_order(seed):
    """The interpreter takes them backwards."""
    twins = [checkered(50, 40, seed, capacity=200, compiled=each) for each in (True, False)]
    assert_twins(twins, seed, first_edits=40, rounds=3, most_ticks=3)


@pytest.mark.parametrize("seed", range(4))
def test_sleeping_changes_no_bit(seed):
    twins = [checkered(75, 53, seed, sleep=sleep) for sleep in (True, False)]
    assert_twins(twins, seed, first_edits=seed * 6, rounds=8, most_ticks=60)


def test_what_reaches_far_has_its_turn_afterwards():
    world = checkered(120, 80)
    world.fill("dynamite", 56, 70, 8, 8)
    world.heat(60, 74, 3, 900)
    ticks_until(world, lambda: not world.count("dynamite"), SECOND)
    assert np.ptp(np.nonzero(world.mask("fire"))[1]) > 32


def test_a_post_that_burns_through_is_found_to_be_cut():
    world = checkered(40, 60)
    world.breakable = True
    world.fill("metal", 10, 10, 20, 20)
    world.fill("wood", 18, 30, 3, 30)
    world.heat(19, 45, 4, 600)
    ticks_until(world, lambda: world.pieces, 20 * SECOND, 5)


def test_a_spark_that_is_reported_in_a_square_is_shown():
    world = checkered(60, 20)
    world.line("fuse", 5, 18, 55, 18, radius=0)
    world.heat(5, 18, 2, 600)
    ticks_until(world, lambda: len(world.particles), 2 * SECOND)
