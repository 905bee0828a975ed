"""Explosions, debris and splashes: where the grid and the particles feed each other."""

import numpy as np
import pytest

from gauges import SECOND, SEEDS, settle, small, ticks_until
from lab import box
from particle_playground.particles.pool import Flag


def mine(cover, seed, **options):
    world = small(80, 80, seed, **options)
    world.fill(cover, 0, 60, 80, 20)
    world.fill("gunpowder", 34, 66, 12, 6)
    world.heat(40, 68, 1, 400)
    return world


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("cover", ["sand", "salt", "honey"])
def test_a_blast_throws_cells_which_land_as_themselves(seed, cover):
    world = mine(cover, seed)
    amount = world.count(cover)
    ticks_until(world, lambda: world.count(cover) < amount - 100, SECOND)
    world.step(10)
    assert (world.particles.y < 55).sum() > 50
    ticks_until(world, lambda: not len(world.particles), 15 * SECOND, 20)
    assert world.count(cover) == amount
    assert world.count("gunpowder") == 0


@pytest.mark.parametrize("capacity", [1, 8, 60, 400])
def test_no_debris_is_lost_when_the_pool_is_full(capacity):
    world = mine("sand", 0, capacity=capacity)
    amount = world.count("sand")
    for _ in range(40):
        world.step()
        world.emit("sparks", 40, 10, count=capacity)
        world.launch(5, 30, height=10)
    ticks_until(world, lambda: not len(world.particles), 20 * SECOND, 20)
    assert world.count("sand") == amount


@pytest.mark.parametrize("filler", ["water", "stone", "soil"])
def test_no_debris_is_lost_when_its_landing_place_is_taken(filler):
    world = mine("sand", 0)
    ticks_until(world, lambda: world.count("sand") < 1400, SECOND)
    world.step(15)
    assert world.system.pool.present & Flag.CARGO
    flying = 80 * 20 - 72 - world.count("sand")
    world.fill(filler, 0, 30, 80, 50)
    world.step(20 * SECOND)
    assert world.count("sand") == flying


@pytest.mark.parametrize("seed", SEEDS)
def test_a_blast_chains_through_gunpowder_and_lights_what_it_reaches(seed):
    world = small(120, 30, seed)
    for x in range(5, 100, 10):
        world.fill("gunpowder", x, 29, 6, 1)
    world.fill("wood", 103, 20, 2, 10)
    world.fill("fire", 4, 29, 1, 1)
    ticks_until(world, lambda: not world.count("gunpowder"), 4 * SECOND, 10)
    ticks_until(world, lambda: not world.count("wood"), 15 * SECOND, 30)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("outline", ["square", "diamond"])
def test_a_blast_does_nothing_outside_a_sealed_wall_box(seed, outline):
    world = small(61, 61, seed)
    world.fill("gunpowder", 0, 30, 61, 31)
    world.fill("wood", 0, 25, 61, 5)
    ys, xs = abs(np.mgrid[-30:31, -30:31])
    distance = xs + ys if outline == "diamond" else np.maximum(xs, ys)
    for y, x in np.argwhere(distance <= 14).tolist():
        inner = "empty" if y < 26 else "sand" if y < 32 else "gunpowder"
        world.fill("wall" if distance[y, x] == 14 else inner, x, y, 1, 1)
    outside, sand = distance >= 14, world.count("sand")
    before = world.matter.materials_in()[outside]
    world.heat(30, 36, 1, 400)
    for _ in range(100):
        world.step(4)
        assert (world.matter.materials_in()[outside] == before).all()
        assert (world.temperature[outside] == 20).all()
        assert not outside[world.particles.y.astype(int), world.particles.x.astype(int)].any()
    assert not world.mask("gunpowder")[~outside].any()
    assert world.count("sand") + world.count("glass") == sand


def test_debris_finds_room_in_a_packed_box():
    world = small(30, 30)
    box(world, "wall", 5, 5, 20, 20)
    world.fill("salt", 6, 6, 18, 18)
    world.fill("gunpowder", 14, 14, 2, 2)
    world.heat(14, 14, 1, 400)
    world.step(20 * SECOND)
    assert world.mask("salt")[6:24, 6:24].sum() == 18 * 18 - 4


@pytest.mark.parametrize("material", ["sand", "water"])
@pytest.mark.parametrize(("y", "splashes"), [(0, True), (93, False)])
@pytest.mark.parametrize("seed", range(3))
def test_only_a_hard_fall_splashes_and_no_liquid_is_lost(material, y, splashes, seed):
    world = small(60, 120, seed)
    world.fill("water", 0, 100, 60, 20)
    world.paint(material, 30, y + 3, 3)
    amount, spray = world.count("water"), 0
    for _ in range(2 * SECOND):
        world.step()
        spray = max(spray, len(world.particles))
        assert world.count("water") == amount
    assert (spray > 0) == splashes
    settle(world, 10 * SECOND)
