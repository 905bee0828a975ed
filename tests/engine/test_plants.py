"""Plants that grew from seed live on water, and painted ones stay."""

from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, SEEDS, settle, small, ticks_until
from lab import box, state
from particle_playground import World
from particle_playground.grid.cell import Cell

MINUTE = 60 * SECOND


def flowerpot(seed, **options):
    """A plant in flower, in the open."""
    world = small(41, 70, seed, **options)
    world.fill("mud", 0, 64, 41, 6)
    world.fill("seed", 20, 63, 1, 1)
    ticks_until(world, lambda: world.count("flower") > 4, 20 * SECOND, 30)
    return world


def living(world):
    return sum(map(world.count, ("plant", "shoot", "flower", "root")))


def water(world):
    return sum(map(world.count, ("water", "mud", "mist")))


@pytest.mark.parametrize("seed", SEEDS)
def test_without_water_a_sown_plant_withers_and_rots_to_soil_and_a_painted_one_stays(seed):
    world = flowerpot(seed)
    world.fill("stone", 0, 64, 41, 6)
    world.fill("plant", 0, 0, 2, 3)
    ticks_until(world, lambda: world.count("straw") > 10, 70 * SECOND, 10)
    settle(world, 2 * MINUTE)
    assert living(world) == world.mask("plant")[:3, :2].sum() == 6
    assert world.count("soil") > world.count("straw") == 0


def test_with_water_it_lives_on_and_seeds_itself():
    world = flowerpot(0)
    first = world.mask("plant")
    world.step(2 * MINUTE)
    assert world.mask("plant")[first].all()
    assert world.count("root") > 1


def test_what_is_cut_off_withers_and_the_stump_grows_again():
    world = flowerpot(1)

    def has_withered():
        world.fill("empty", 0, 56, 41, 3)  # again and again, or a young shoot may bridge the cut
        return not world.count("flower")

    ticks_until(world, has_withered, 10 * SECOND, 5)
    ticks_until(world, lambda: world.count("flower"), MINUTE, 30)


def test_rain_drips_through_a_sown_plant():
    world = flowerpot(2)
    world.fill("water", 0, 0, 41, 2)
    world.step(5 * SECOND)
    assert not world.mask("water")[:58].any()


def test_the_plants_of_a_version_1_scene_count_as_painted():
    world = World.load((Path(__file__).parent / "fixtures/version-1.playground").read_bytes())
    cells = world.matter.cells[world.mask("plant") | world.mask("shoot") | world.mask("flower")]
    assert len(cells)
    assert not Cell.is_sown.of(cells).any()


@pytest.mark.parametrize("powder", ["ash", "sand"])
def test_ash_feeds_a_plant(powder):
    world = small(30, 50)
    world.fill("plant", 0, 48, 30, 2)
    world.fill(powder, 0, 47, 30, 1)
    world.step(10 * SECOND)
    assert (world.count("plant") > 100, world.count(powder) == 0) == (powder == "ash",) * 2


def test_a_root_finds_ash_in_the_ground():
    world = flowerpot(0)
    world.fill("ash", 14, 66, 13, 1)
    ticks_until(world, lambda: world.count("ash") < 10, 10 * SECOND, 10)


def test_a_plant_that_grows_up_through_a_puddle_uses_none_of_it_up():
    world = small(20, 60)
    box(world, "glass", 0, 0, 20, 60)
    world.fill("water", 1, 54, 18, 5)
    world.fill("seed", 10, 58, 1, 1)
    ticks_until(world, lambda: world.count("flower"), 20 * SECOND, 30)
    assert water(world) == 18 * 5 - 1


def jar(seed, **options):
    world = small(72, 64, seed, **options)
    box(world, "glass", 0, 0, 72, 64)
    world.fill("mud", 1, 58, 70, 5)
    for x in range(6, 70, 10):
        world.fill("seed", x, 57, 1, 1)
    return world


def test_a_small_terrarium_keeps_its_water_and_goes_on_changing():
    world = jar(0)
    world.step(10 * SECOND)
    for x in (10, 30, 50):
        world.fill("rabbit", x, 55, 1, 1)
    for _ in range(2):
        before = world.mask("plant")
        world.step(90 * SECOND)
        assert water(world) == 70 * 5
    assert min(np.sum(before > world.mask("plant")), np.sum(before < world.mask("plant"))) > 10
    assert world.count("rabbit")
    assert 100 < living(world) < 72 * 64 / 4


def test_sleeping_changes_no_bit_of_a_plant_s_life():
    twins = [jar(1, sleep=sleep) for sleep in (True, False)]
    for world in twins:
        world.step(15 * SECOND)
        world.fill("stone", 1, 58, 40, 5)
        world.fill("glass", 1, 56, 20, 2)  # these lose their roots,
        world.fill("glass", 21, 1, 1, 57)  # and cannot live on their neighbours' sap
        world.fill("ash", 50, 10, 8, 1)
        world.step(10 * SECOND)
        assert world.count("straw")
        world.step(40 * SECOND)
    assert state(twins[0]) == state(twins[1])


@pytest.mark.parametrize("cover", ["flower", "stone"])
def test_a_shoot_does_not_use_up_a_drop_that_it_cannot_push_aside(cover):
    world = small(9, 30)
    world.fill("wall", 0, 20, 9, 10)
    world.fill("empty", 4, 20, 1, 2)
    world.fill(cover, 0, 8, 9, 12)
    world.fill("water", 4, 20, 1, 1)
    world.fill("seed", 4, 21, 1, 1)
    ticks_until(world, lambda: world.count("root"), 5 * SECOND, 1)
    world.step(SECOND)
    assert water(world) == 1
