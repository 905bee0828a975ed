"""Fire, smoke and steam, and the embers that start fires."""

import numpy as np
import pytest

from gauges import SECOND, SEEDS, centre, settle, small, ticks_until
from lab import box
from particle_playground.grid.cell import Cell


@pytest.mark.parametrize("fuel", ["wood", "plant", "fuse"])
@pytest.mark.parametrize("flame", [(9, 20), (15, 19), (15, 21), (9, 19), (21, 21)])
def test_one_flame_beside_a_beam_always_lights_it(fuel, flame):
    world = small(30, 12 * 30)
    for top in range(0, world.height, 30):
        world.fill("wall", 0, top, 30, 1)
        world.line(fuel, 10, top + 20, 20, top + 20)
        world.fill("fire", flame[0], top + flame[1], 1, 1)
    ticks_until(world, lambda: world.mask(fuel).sum(axis=1).max() < 11, 6 * SECOND, 30)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_flame_consumes_a_whole_structure_and_leaves_a_little_ash(seed):
    world = small(70, 60, seed)
    world.line("wood", 5, 10, 35, 10)
    world.line("wood", 35, 10, 60, 35)
    world.line("wood", 60, 35, 60, 55)
    world.fill("wood", 45, 50, 15, 8)
    world.fill("fire", 4, 10, 1, 1)
    wood = world.count("wood")
    settle(world, 60 * SECOND)
    assert (world.mask("empty") | world.mask("ash")).all()
    assert 0 < world.count("ash") < wood / 8


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cell_of_wood_burns_for_a_few_seconds(seed):
    world = small(9, 9, seed)
    world.fill("wood", 4, 4, 1, 1)
    world.fill("fire", 4, 5, 1, 1)
    assert ticks_until(world, lambda: not world.count("wood"), 6 * SECOND, 5) > 1.5 * SECOND


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slick_burns_off_water(seed):
    world = small(40, 60, seed)
    world.fill("water", 0, 45, 40, 15)
    world.fill("oil", 0, 42, 40, 3)
    world.fill("fire", 20, 41, 1, 1)
    ticks_until(world, lambda: world.count("oil") < 6, 20 * SECOND, 20)
    assert world.count("water") > 300
    assert world.count("water") + world.count("steam") == 600


def test_a_ball_of_flame_rises_and_burns_out_to_its_core():
    world = small(80, 120)
    world.paint("fire", 40, 90, radius=20)
    world.step(SECOND // 3)
    assert np.nonzero(world.mask("fire"))[0].mean() < 80
    world.step(SECOND // 2)
    assert not world.count("fire")


def test_flames_that_fill_the_world_still_burn_out():
    world = small(24, 24)
    world.fill("fire", 0, 0, 24, 24)
    world.step(SECOND * 3 // 4)
    assert not world.count("fire")


def test_smoke_rises_from_a_fire():
    world = small(40, 100)
    world.fill("wood", 10, 95, 20, 5)
    world.fill("fire", 10, 94, 20, 1)
    world.step(2 * SECOND)
    assert world.count("smoke") > 40
    assert centre(world, "smoke")[1] < centre(world, "fire")[1] < 95


@pytest.mark.parametrize("seed", SEEDS)
def test_water_next_to_fire_becomes_steam_and_puts_it_out(seed):
    world = small(2, 1, seed)
    world.fill("water", 0, 0, 1, 1)
    world.fill("fire", 1, 0, 1, 1)
    world.step()
    assert (world.count("fire"), world.count("water"), world.count("steam")) == (0, 0, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flood_saves_a_burning_floor(seed):
    world = small(30, 50, seed)
    world.fill("wood", 0, 44, 30, 6)
    world.fill("fire", 10, 43, 10, 1)
    world.step(40)
    world.fill("water", 0, 25, 30, 15)
    world.step(15 * SECOND)
    assert world.count("wood") > 120
    assert world.count("fire") == 0


def test_steam_rises_and_rains_after_six_seconds():
    world = small(40, 80)
    world.paint("steam", 20, 70, 4)
    amount = world.count("steam")
    world.step(6 * SECOND - 10)
    assert world.count("steam") == amount
    assert centre(world, "steam")[1] < 10
    world.step(20)
    assert world.count("water") == amount


@pytest.mark.parametrize("seed", SEEDS)
def test_water_plus_steam_is_constant_in_a_closed_box(seed):
    world = small(40, 40, seed)
    box(world, "stone", 0, 0, 40, 40)
    world.fill("wood", 5, 30, 30, 4)
    world.fill("fire", 5, 22, 30, 8)
    world.fill("water", 10, 2, 20, 6)
    steamed = 0
    for _ in range(10 * SECOND):
        world.step()
        steamed = max(steamed, world.count("steam"))
        assert world.count("water") + world.count("steam") == 120
    assert steamed > 20


def test_fire_does_not_reach_through_the_corners_of_a_wall():
    world = small(20, 20)
    world.fill("wood", 0, 0, 20, 20)
    world.line("wall", 0, 0, 19, 19)
    world.fill("fire", 15, 3, 1, 1)
    settle(world, 60 * SECOND)
    assert (world.mask("wood") == np.tri(20, k=-1, dtype=bool)).all()


def under_a_burst(ground, seed, power, pattern="ring"):
    world = small(160, 360, seed, capacity=20_000)
    world.fill(ground, 0, 356, 160, 4)
    world.launch(80, 355, height=power * world.simulation.reach(355), pattern=pattern)
    return world


@pytest.mark.parametrize("fuel", ["wood", "oil"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_low_burst_starts_a_fire(fuel, seed):
    world = under_a_burst(fuel, seed, 0.12)
    ticks_until(world, lambda: world.count(fuel) < 600, 10 * SECOND, 30)


@pytest.mark.parametrize("ground", ["sand", "stone", "water"])
def test_embers_burn_nothing_on(ground):
    world = under_a_burst(ground, 0, 0.12)
    for _ in range(30):
        world.step(10)
        assert world.count("fire") == 0
    assert world.count(ground) == 640


@pytest.mark.parametrize("pattern", ["ring", "willow", "crossette", "strobe"])
def test_a_burst_at_full_height_burns_out_on_the_way_down(pattern):
    world = under_a_burst("wood", 0, 1, pattern)
    settle(world, 15 * SECOND)
    assert world.count("wood") == 640


def test_embers_hiss_out_in_water():
    world = under_a_burst("water", 0, 0.05)
    world.fill("wood", 0, 359, 160, 1)
    ticks_until(world, lambda: world.matter.grid.hisses, 4 * SECOND)
    settle(world, 15 * SECOND)
    assert world.count("wood") == 160


def burning_house(seed):
    """Walls 6 thick, as a hand draws them, two seconds after they were lit."""
    world = small(90, 90, seed)
    world.fill("wood", 15, 40, 60, 50)
    world.fill("empty", 21, 46, 48, 44)
    for x, y in ((13, 80), (76, 60), (45, 38)):
        world.paint("fire", x, y, 2)
    world.step(2 * SECOND)
    assert world.matter.grid.flames > 300
    return world


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flooded_house_goes_out_at_once_though_no_water_gets_inside(seed):
    world = burning_house(seed)
    before = world.count("wood")
    for outside in ((0, 0, 90, 40), (0, 40, 15, 50), (75, 40, 15, 50)):
        world.fill("water", *outside)
    world.step(2 * SECOND)
    assert not world.matter.grid.flames
    assert world.count("wood") > 0.95 * before


@pytest.mark.parametrize("seed", SEEDS)
def test_hoses_save_a_house_and_it_stays_out(seed):
    world = burning_house(seed)
    before = world.count("wood")
    world.place("sink", 0, 89, to=(89, 89), radius=0)
    hoses = [world.place("source", x, 25, rate=400) for x in (14, 45, 75)]
    ticks_until(world, lambda: not world.matter.grid.flames, 15 * SECOND, 20)
    for hose in hoses:
        hose.remove()
    saved = world.count("wood")
    world.step(15 * SECOND)
    assert world.count("wood") == saved > 0.5 * before


@pytest.mark.parametrize("seed", SEEDS)
def test_wet_wood_is_slow_to_catch_until_it_has_dried(seed):
    def ticks_to_catch(wetted, dried):
        world = small(30, 30, seed)
        world.fill("wood", 0, 24, 30, 6)
        world.fill("water" if wetted else "empty", 0, 20, 30, 4)
        world.step(SECOND)
        world.fill("empty", 0, 0, 30, 24)
        if dried:
            settle(world, 15 * SECOND)
        for ticks in range(0, 15 * SECOND, 5):
            if Cell.is_burning.of(world.matter.cells).any():
                return ticks
            world.fill("fire", 10, 22, 10, 2)
            world.step(5)
        raise AssertionError("it never caught")

    assert ticks_to_catch(wetted=False, dried=False) < SECOND / 2
    assert ticks_to_catch(wetted=True, dried=False) > 3 * SECOND
    assert ticks_to_catch(wetted=True, dried=True) < SECOND / 2


def test_a_jet_from_a_pipe_does_not_pass_through_damp_wood():
    world = small(30, 30)
    box(world, "wood", 10, 15, 10, 10)
    world.place("pipe", 15, 3, to=(15, 19))
    world.place("source", 15, 3, rate=300)
    world.step(3 * SECOND)
    assert world.mask("water")[16:24, 11:19].sum() > 30
    assert not world.mask("water")[25:].any()


def test_a_post_in_a_pond_sleeps_and_burns_down_to_near_the_water():
    world = small(30, 60)
    world.fill("water", 0, 50, 30, 10)
    world.fill("wood", 12, 10, 6, 50)
    settle(world, SECOND)
    world.fill("fire", 12, 9, 6, 1)
    world.step()
    ticks_until(world, lambda: not world.matter.grid.flames, 30 * SECOND, 30)
    assert not world.mask("wood")[:42].any()
    assert world.mask("wood")[48:, 12:18].all()
