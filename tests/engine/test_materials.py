"""What each material is for."""

import sys
from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, SEEDS, centre, settle, small, ticks_until
from particle_playground.grid.catalog import MATERIALS
from particle_playground.grid.manual import manual

DOCS = Path(__file__).parents[2] / "docs"


def test_the_palette_has_24_materials_each_with_its_own_look_and_description():
    offered = [material for material in MATERIALS if material.group]
    assert len(offered) >= 24
    assert len({material.colors for material in MATERIALS}) == len(MATERIALS)
    assert len({material.description for material in MATERIALS}) == len(MATERIALS)


@pytest.mark.skipif(sys.platform == "emscripten" and not DOCS.exists(), reason="docs not mounted")
def test_the_materials_page_is_up_to_date():
    assert (DOCS / "materials.md").read_text(encoding="utf-8") == manual()


def test_nothing_alters_wall():
    world = small(40, 30)
    world.fill("wall", 0, 20, 40, 2)
    for x, material in enumerate(["acid", "lava", "gunpowder", "fire"]):
        world.fill(material, 10 * x, 12, 10, 8)
    world.heat(20, 20, 30, 5000)
    world.step(3 * SECOND)
    assert world.mask("wall")[20:22].all()
    assert (world.temperature[20:] == 20)[:2].all()


@pytest.mark.parametrize("food", ["stone", "wood", "metal", "sand", "plant"])
def test_acid_dissolves_its_own_amount_and_is_used_up(food):
    world = small(10, 30)
    world.fill(food, 0, 15, 10, 15)
    world.fill("acid", 0, 10, 10, 4)
    settle(world, 30 * SECOND)
    assert (world.count("acid"), world.count(food)) == (0, 110)


@pytest.mark.parametrize("vessel", ["glass", "wall"])
def test_acid_keeps_in(vessel):
    world = small(10, 10)
    world.fill(vessel, 0, 8, 10, 1)
    world.fill("acid", 0, 2, 10, 4)
    settle(world, 5 * SECOND)
    assert (world.count("acid"), world.count(vessel)) == (40, 10)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ground", ["soil", "stone"])
def test_a_seed_falls_sprouts_only_when_watered_flowers_and_burns(seed, ground):
    world = small(41, 110, seed)
    world.fill(ground, 0, 105, 41, 5)
    world.fill("seed", 20, 80, 1, 1)
    settle(world, 5 * SECOND)
    assert centre(world, "seed") == (20, 104)
    world.fill("water", 0, 98, 41, 3)
    ticks_until(world, lambda: world.count("flower") > 4, 20 * SECOND, 30)
    assert world.count("water") + world.count("mud") < 123
    ys, xs = np.nonzero(world.mask("plant"))
    assert np.ptp(ys) > 12
    assert len(ys) < 0.5 * np.ptp(ys) * np.ptp(xs)  # stems and leaves, not a blob
    world.heat(20, 60, 42, 400)
    ticks_until(world, lambda: world.count("plant") < len(ys) / 2, 5 * SECOND, 30)


def test_a_painted_plant_drinks_and_grows():
    world = small(30, 60)
    world.fill("water", 0, 55, 30, 5)
    world.fill("plant", 14, 52, 2, 8)
    world.step(20 * SECOND)
    assert world.count("water") < 140
    assert world.count("plant") > 30


def test_soil_that_touches_water_soaks_it_up_cell_for_cell():
    world = small(10, 20)
    world.fill("soil", 0, 15, 10, 5)
    world.fill("water", 0, 13, 10, 1)
    settle(world, 10 * SECOND)
    mud = world.count("mud")
    assert mud > 5
    assert (world.count("water"), world.count("soil")) == (10 - mud, 50 - mud)


def test_salt_dissolves_in_water():
    world = small(30, 30)
    world.fill("water", 0, 10, 30, 20)
    world.paint("salt", 15, 4, 3)
    amount = world.count("salt")
    ticks_until(world, lambda: world.count("brine") == 2 * amount, 15 * SECOND, 30)
    assert world.count("salt") == 0


@pytest.mark.parametrize(("powder", "melts"), [("salt", True), ("sand", False)])
def test_salt_melts_ice(powder, melts):
    world = small(20, 20)
    world.fill("ice", 0, 10, 20, 10)
    world.fill(powder, 0, 9, 20, 1)
    world.step(3 * SECOND)
    assert (world.count("ice") < 190) == melts


def test_gas_collects_under_a_ceiling_and_goes_up_at_a_spark():
    world = small(30, 30)
    world.paint("gas", 15, 22, 5)
    settle(world, 30 * SECOND)
    assert centre(world, "gas")[1] < 3
    world.fill("fire", 15, 6, 3, 1)
    ticks_until(world, lambda: not world.count("gas"), 2 * SECOND, 10)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("end", [(95, 50), (5, 50), (50, 5), (50, 95), (95, 95), (5, 5)])
def test_a_fuse_burns_15_cells_a_second_whichever_way_it_runs(seed, end):
    world = small(100, 100, seed)
    world.line("fuse", 50, 50, *end)
    world.fill("fire", 50, 50, 1, 1)
    world.step(SECOND // 2)
    for _ in range(2):
        before = world.count("fuse")
        world.step(SECOND)
        assert before - world.count("fuse") == 15


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fuse_lights_rocket_powder_which_launches_a_firework(seed):
    world = small(100, 160, seed, capacity=20_000)
    world.line("fuse", 30, 159, 50, 159)
    world.fill("rocket", 50, 157, 3, 3)
    world.fill("fire", 29, 159, 1, 1)
    ticks_until(world, lambda: (world.particles.y < 80).sum() > 30, 6 * SECOND, 5)
    assert world.count("rocket") == 0
