"""Jets and fountains, and mouths in liquid that is astir."""

import cmath
import math

import numpy as np
import pytest

from particle_playground import World
from rigs import bench, dragged, fill_pipes, spilled, tank
from saved_worlds import everything


def loose(world, material="water"):
    """The cells outside the pipes, as x + yj."""
    ys, xs = (world.mask(material) & ~world.matter.enclosed_in()).nonzero()
    return xs + 1j * ys


def fountain(radius, head=100):
    """Its nozzle is at a height of 100, and 10 over the pool that it draws from."""
    world = bench(160, 135)
    world.fill("water", 0, 110, 160, 25)
    world.place("pipe", 80, 130 - radius, to=(80, 100 + radius), radius=radius)
    world.place("pump", 80, 116, direction=90, head=head)
    return world


@pytest.mark.parametrize("radius", [0, 1, 2, 4])
def test_a_pump_with_100_of_head_keeps_a_fountain_50_high(radius):
    world, heights = fountain(radius), []
    water = world.count("water")
    world.step(45)
    for _ in range(16):
        world.step(15)
        heights.append(100 - np.sort(loose(world).imag)[3])
    assert 50 <= np.mean(heights) <= 100, heights
    assert world.count("water") == water


@pytest.mark.parametrize("material", ["water", "sand"])
@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("degrees", [0, 20, 45, 90, 120, 180, 225, 270, 300])
def test_a_jet_leaves_along_the_pipe_at_its_speed(degrees, radius, material):
    world, way = bench(140, 140), cmath.rect(1, -math.radians(degrees))
    world.gravity = 0
    end = 70.5 + 70.5j
    start = end - 40 * way
    world.place("pipe", start.real, start.imag, to=(70, 70), radius=radius)
    world.plumbing.refresh()
    bore = world.plumbing.network.graph.bore[0]
    world.place("source", start.real, start.imag, material=material, rate=120 * bore)
    while not spilled(world, material):
        world.step()
    world.step(20)
    jet = (loose(world, material) - (70 + 70j) - radius * way) / way
    assert jet.real.max() == pytest.approx(120 * 20 / 60, rel=0.2)
    assert abs(math.degrees(cmath.phase(jet.mean()))) < 10
    assert np.mean(abs(jet.imag) <= bore + 0.15 * jet.real) > 0.95


def test_a_slow_pipe_dribbles():
    world = bench()
    dragged(world, [(10, 20), (50, 20)], 5)
    fill_pipes(world)
    world.place("source", 10, 20, rate=60)
    world.step(30)
    assert 50 < loose(world).real.max() < 62


@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("gap", [1, 4])
def test_a_jet_does_not_pass_a_thin_diagonal_wall(radius, gap):
    world = bench()
    dragged(world, [(10, 50), (50, 50)], 2 * radius + 1)
    corner = 101 + 2 * radius + gap
    for x in range(corner - 99, 100):
        world.fill("wall", x, corner - x, 1, 1)
    world.place("source", 10, 50, rate=300 * (2 * radius + 1))
    world.step(60)
    water = loose(world)
    assert len(water) > 100
    assert (water.real + water.imag).max() < corner


@pytest.mark.parametrize("liquid", ["water", "oil"], ids=["bare", "under oil"])
@pytest.mark.parametrize("width", [1, 5])
def test_a_pump_draws_as_much_from_a_pool_that_is_astir(width, liquid):
    totals = []
    for speed in (0, 70):
        world = bench(160, 100)
        tank(world, 2, 10, 130, 85, depth=55)
        world.fill(liquid, 2, 36, 130, 4)
        dragged(world, [(70, 85), (70, 5), (150, 5)], width)
        fill_pipes(world)
        world.place("pump", 70, 20, direction=90, head=60)
        sink = world.place("sink", 150, 5)
        for tick in range(120):
            if speed and tick % 60 < 8:
                world.stir(35, 55, speed, 0, radius=20)
            world.step()
            assert world.mask("water")[world.matter.enclosed_in()].sum() >= len(world.plumbing.pipe)
        totals.append(sink.total)
    assert totals[1] == pytest.approx(totals[0], rel=0.15)


def test_a_world_saved_in_mid_fountain_goes_on_bit_for_bit():
    world = fountain(2)
    world.fill("water", 0, 85, 160, 25)  # so that the jet is starting a current in each tick
    world.step(25)
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(60)
    assert everything(loaded) == everything(world)
