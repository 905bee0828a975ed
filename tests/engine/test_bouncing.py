"""Particles on slopes: they glance off, slide by Coulomb's law, and keep their energy."""

import math

import numpy as np
import pytest

from gauges import SECOND
from lab import state
from optics import PROBE, vacuum
from particle_playground import World

GRAVITY = 160


def terrain(size, is_stone, gravity=GRAVITY, bounce=0.5, **options):
    world = vacuum(size, size, **options)
    world.gravity, world.bounce = gravity, bounce
    y, x = np.mgrid[:size, :size] + 0.5
    world.stamp("stone", is_stone(x, y))
    return world


def ramp(degrees, **options):
    """It falls to the right. Also returns its height at any x."""

    def height(x):
        return 20 + x * math.tan(math.radians(degrees))

    return terrain(200, lambda x, y: y > height(x), **options), height


def heights_by_energy(world):
    """How high each could climb. A velocity is half a tick behind its position."""
    live = world.particles
    squared = live.vx**2 + (live.vy + world.gravity / SECOND / 2) ** 2
    return world.height - live.y + squared / (2 * world.gravity)


def test_with_full_bounce_a_drop_of_100_cells_is_still_100_after_40_seconds():
    world = vacuum(8, 120)
    world.gravity, world.bounce = GRAVITY, 1
    world.emit(PROBE, 4, 20)
    world.step(40 * SECOND)
    heights = []
    for _ in range(150):
        world.step()
        heights.append(120 - world.particles.y[0])
    assert max(heights) == pytest.approx(100, abs=0.1)


ARENAS = {
    "box": lambda x, y: y < 0,
    "bowl": lambda x, y: (np.hypot(x - 60, y - 60) > 58) & (y > 60),
    "funnel": lambda x, y: y > 118 - abs(x - 60),
    "pegs": lambda x, y: (np.hypot(x % 16 - 8, y % 16 - 8) < 4) & (y > 48),
}


@pytest.mark.parametrize("arena", ARENAS)
def test_with_full_bounce_and_no_friction_energy_is_kept_on_any_ground(arena):
    world = terrain(120, ARENAS[arena], bounce=1)
    world.particles.add(np.linspace(10, 110, 50), 30, vx=np.linspace(-30, 50, 50), friction=0)
    before = heights_by_energy(world)
    world.step(20 * SECOND)
    assert heights_by_energy(world) == pytest.approx(before, rel=0.02)


@pytest.mark.parametrize("degrees", [10, 20, 30, 45, 60, 70])
def test_it_glances_off_a_slope_as_light_does_off_a_mirror(degrees):
    world, height = ramp(degrees, gravity=0, bounce=1)
    live, x = world.particles, np.linspace(20, 40, 50)
    live.add(x, height(x) - 12, vy=100, friction=0)
    world.step(12)
    assert np.degrees(np.arctan2(-live.vy, live.vx)).mean() == pytest.approx(
        90 - 2 * degrees, abs=4
    )
    assert np.hypot(live.vx, live.vy) == pytest.approx(100, rel=1e-4)


@pytest.mark.parametrize(
    ("degrees", "friction"), [(15, 0), (30, 0), (30, 0.2), (45, 0.5), (60, 0.5), (70, 1)]
)
def test_it_gathers_speed_down_a_slope_as_coulombs_law_says(degrees, friction):
    world, height = ramp(degrees)
    live, x = world.particles, np.arange(5, 15) + 0.5
    live.add(x, height(x) - 1, friction=friction)
    world.step(15)
    before = np.hypot(live.vx, live.vy)
    world.step(SECOND)
    angle = math.radians(degrees)
    wanted = GRAVITY * (math.sin(angle) - friction * math.cos(angle))
    assert (np.hypot(live.vx, live.vy) - before).mean() == pytest.approx(wanted, rel=0.1)


@pytest.mark.parametrize(("degrees", "friction"), [(15, 0.5), (30, 0.8), (45, 2)])
def test_friction_holds_it_on_a_gentler_slope(degrees, friction):
    world, height = ramp(degrees, bounce=0)
    live, x = world.particles, np.arange(20, 30) + 0.5
    live.add(x, height(x) - 1, friction=friction)
    world.step(SECOND)
    assert live.x == pytest.approx(x, abs=0.1)
    assert not np.hypot(live.vx, live.vy).any()


def test_one_that_slides_up_a_steep_slope_comes_down_again():
    world, height = ramp(45, bounce=0)
    speeds = np.linspace(10, 60, 100)
    world.particles.add(60.5, height(60.5) - 1, vx=-speeds, vy=-speeds)
    world.step(2 * SECOND)
    assert (world.particles.x > 65).all()


@pytest.mark.parametrize("way", [-1, 1])
def test_a_ball_dropped_on_a_thin_ramp_rolls_off_its_end(way):
    world = World(100, 100, capacity=10)
    world.line("stone", 50 - 20 * way, 30, 50 + 20 * way, 70)
    world.emit(PROBE, 50 - 10 * way, 20)
    world.step(5 * SECOND)
    assert (world.particles.x[0] - 50) * way > 20
    assert world.particles.y[0] > 99


@pytest.mark.parametrize("radius", [1, 2, 2.5, 3, 3.5, 4, 4.3, 5, 6, 7.5, 10, 14])
def test_with_no_friction_none_stays_on_a_round_peg(radius):
    world = World(60, 60, capacity=200)
    world.bounce = 0
    world.paint("stone", 30, 25, radius)
    world.particles.add(np.linspace(15, 46, 200), 9, friction=0)
    world.step(3 * SECOND)
    assert (world.particles.y > 59).sum() == 200


def test_a_peak_sheds_to_both_sides_and_a_tables_edge_to_neither():
    world = terrain(60, lambda x, y: (y > 30 + abs(x - 15.5)) | ((x > 45) & (y > 30)))
    world.particles.add([15.3, 15.7, 45.2], 25)
    world.step(SECOND)
    left, right, on_the_edge = world.particles.x
    assert left < 13 < 18 < right
    assert (on_the_edge, world.particles.y[2]) == pytest.approx((45.2, 30), abs=0.01)


@pytest.mark.parametrize("friction", [0, 0.1, 0.3])
@pytest.mark.parametrize("heading", [1 + 1j, 1j - 1, -1 - 1j, 1 - 1j])
def test_floors_walls_and_ceilings_take_the_same_sideways_speed(heading, friction):
    """The velocity is 100 towards an edge and 100 along it."""
    world = vacuum(101, 101)
    start, velocity = 50.5 + 50.5j + 45 * heading / (1 + 1j), 100 * heading
    world.particles.add(start.real, start.imag, velocity.real, velocity.imag, friction=friction)
    world.step(6)
    after = complex(world.particles.vx[0], world.particles.vy[0]) * (1 + 1j) / heading
    assert after == pytest.approx(-50 + (100 - 150 * friction) * 1j, abs=1e-3)


@pytest.mark.parametrize("friction", [0.25, 1])
def test_a_slide_along_the_floor_is_as_long_as_friction_allows(friction):
    world = terrain(200, lambda x, y: y > 50)
    world.particles.add(10, 49.99, vx=100, friction=friction)
    world.step(3 * SECOND)
    assert world.particles.x[0] - 10 == pytest.approx(100**2 / (2 * friction * GRAVITY), rel=0.03)


def test_one_at_rest_is_moved_by_a_wind_that_is_stronger_than_its_friction():
    world = terrain(200, lambda x, y: y > 50)
    world.particles.add(10, 49)
    world.step(SECOND)
    world.wind = 120
    world.step(SECOND)
    assert world.particles.vx[0] == pytest.approx(120 - 0.5 * GRAVITY, rel=0.02)


def test_bounces_are_the_same_compiled_interpreted_and_reloaded():
    worlds = [terrain(120, ARENAS["pegs"], capacity=20, compiled=each) for each in (True, False)]
    for world in worlds:
        world.particles.add(np.linspace(10, 110, 20), 45, vx=np.arange(20), vy=60)
        world.step(10)
    worlds.append(World.load(worlds[0].save()))
    for world in worlds:
        world.step(30)
    assert state(worlds[0]) == state(worlds[1]) == state(worlds[2])
    assert len(set(worlds[0].particles.vx.tolist())) > 10
