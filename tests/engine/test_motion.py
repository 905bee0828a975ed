"""How powders, liquids and gases move, and what holds them."""

import math

import numpy as np
import pytest

from gauges import LOOSE, SECOND, SEEDS, centre, depths, settle, small, surface
from lab import box, lines, picture, scene


def test_a_grain_falls_straight_and_gathers_speed():
    world = small(3, 300)
    world.fill("sand", 1, 0, 1, 1)
    places = []
    for _ in range(5):
        places.append(centre(world, "sand"))
        world.step(20)
    xs, ys = np.transpose(places)
    assert (xs == 1).all()
    assert (np.diff(ys, 2) > 0).all()


@pytest.mark.parametrize("material", ["sand", "water", "honey"])
def test_a_falling_block_stays_together(material):
    world = small(40, 250)
    world.fill(material, 10, 0, 20, 20)
    for _ in range(70):
        world.step()
        ys, xs = np.nonzero(world.mask(material))
        assert (np.ptp(xs), np.ptp(ys), len(xs)) == (19, 19, 400)
    assert ys.min() > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_poured_sand_makes_a_triangle_of_30_to_45_degrees(seed):
    world = small(161, 80, seed)
    for _ in range(700):
        world.fill("sand", 79, 0, 3, 1)
        world.step()
    settle(world, 5 * SECOND)
    heights = depths(world, "sand")
    peak = int(np.median(np.flatnonzero(heights == heights.max())))
    assert abs(peak - 80) <= 4  # unequal flanks put it a little to one side
    for flank in (heights[: peak + 1], heights[peak:][::-1]):
        flank = flank[flank > 0]
        line = np.polyfit(np.arange(len(flank)), flank, 1)
        assert 30 <= math.degrees(math.atan(line[0])) <= 45
        assert abs(np.polyval(line, np.arange(len(flank))) - flank).max() < 3


@pytest.mark.parametrize("seed", SEEDS)
def test_a_column_of_sand_slumps_evenly_in_three_seconds(seed):
    world = small(160, 70, seed)
    world.fill("sand", 60, 10, 40, 60)
    settle(world, 3 * SECOND)
    assert abs(np.diff(depths(world, "sand"))).max() <= 1
    assert centre(world, "sand")[0] == pytest.approx(79.5, abs=1.5)


@pytest.mark.parametrize("seed", SEEDS)
def test_sand_that_drains_through_a_neck_sinks_in_the_middle(seed):
    world = small(121, 140, seed)
    for y in range(80):
        half = min(82 - y, 60)
        world.fill("stone", 0, y, 121, 1)
        world.fill("sand" if y > 10 else "empty", 60 - half, y, 2 * half + 1, 1)
    world.step(3 * SECOND)
    tops = surface(world, "sand")
    assert tops[60] > max(tops[15], tops[105]) + 8


@pytest.mark.parametrize("liquid", ["water", "oil", "honey"])
def test_sand_sinks_through(liquid):
    world = small(10, 30)
    world.fill(liquid, 0, 10, 10, 20)
    world.fill("sand", 0, 6, 10, 4)
    settle(world, 10 * SECOND)
    assert world.mask("sand")[-2:].all()
    assert centre(world, "sand")[1] > 27
    assert world.count(liquid) == 200


def test_sinking_sand_leaves_no_tower_of_water():
    world = small(100, 100)
    world.fill("water", 0, 50, 100, 50)
    world.paint("sand", 50, 30, 12)
    world.step(80)
    assert surface(world, "water").min() > 36


def test_oil_rises_through_water():
    world = scene("""
        #www#
        #ooo#
        #####
    """)
    world.step(120)
    assert picture(world) == lines("""
        #ooo#
        #www#
        #####
    """)


@pytest.mark.parametrize("solid", ["stone", "wood", "metal", "glass", "wall"])
def test_solids_never_move(solid):
    world = small(30, 30)
    world.wind = 300
    world.paint(solid, 15, 15, 3)
    before = world.mask(solid)
    world.fill("sand", 0, 0, 30, 4)
    world.fill("water", 0, 4, 30, 4)
    world.step(2 * SECOND)
    assert (world.mask(solid) == before).all()


@pytest.mark.parametrize("material", LOOSE)
@pytest.mark.parametrize("outline", ["square", "diamond"])
@pytest.mark.parametrize("within", [True, False])
def test_a_one_cell_wall_holds(material, outline, within):
    world = small(33, 60)
    ys, xs = abs(np.mgrid[-40:20, -16:17])
    distance = xs + ys if outline == "diamond" else np.maximum(xs, ys)
    if outline == "square":
        box(world, "wall", 4, 28, 25, 25)
    else:
        for x, y in ((4, 28), (4, 52), (28, 28), (28, 52)):
            world.line("wall", x, 40, 16, y)
    assert (world.mask("wall") == (distance == 12)).all()
    if within:
        world.paint(material, 16, 40, 7)
    else:
        world.fill(material, 0, 0, 33, 14)
        world.fill(material, 0, 55, 33, 5)
    beyond = distance > 12 if within else distance < 12
    for wind in (0, 0, 0, 400, -400):
        world.wind = wind
        for _ in range(3):
            world.step(10)
            assert world.mask("empty")[beyond].all()


@pytest.mark.parametrize("seed", SEEDS)
def test_no_cell_is_updated_twice_in_a_tick(seed):
    """Both ways that a sweep could meet a cell again: it rises, or it moves along its row."""
    world = small(60, 60, seed)
    world.wind = 500 if seed % 2 else -500
    world.fill("steam", 30, 59, 1, 1)
    for _ in range(25):
        before = centre(world, "steam")
        world.step()
        assert abs(np.subtract(centre(world, "steam"), before)).max() == 1


@pytest.mark.parametrize("bubble", ["oil", "gas"])
def test_a_bubble_is_displaced_only_once_in_a_tick(bubble):
    world = small(1, 40)
    world.fill("water", 0, 0, 1, 39)
    world.fill(bubble, 0, 39, 1, 1)
    heights = []
    for _ in range(100):
        heights.append(centre(world, bubble)[1])
        world.step()
    assert set(np.diff(heights)) == {0, -1}
    assert heights[-1] == 0


@pytest.mark.parametrize("material", LOOSE)
def test_nothing_drifts(material):
    """Pours side by side, each with chances of its own, and at every place in a current's block."""
    world = small(24 * 83, 40)
    for left in range(0, world.width, 83):
        world.fill("wall", left + 81, 0, 2, 40)
    if material == "mist":  # nearly all of it would leave by the top
        world.fill("wall", 0, 0, world.width, 1)
    for _ in range(20):
        for left in range(0, world.width, 83):
            world.paint(material, left + 40, 20, 2)
        world.step(4)
    world.step(10 if material in ("fire", "flamelet", "lightning") else SECOND)
    assert abs((np.nonzero(world.mask(material))[1] % 83).mean() - 40) < 1


def test_honey_follows_the_viscosity_slider_and_runs_faster_hot():
    def spread(viscosity, degrees=0):
        world = small(200, 30)
        world.viscosity = viscosity
        world.fill("honey", 90, 10, 20, 20)
        world.heat(100, 20, 20, degrees)
        world.step(SECOND)
        return np.count_nonzero(depths(world, "honey"))

    assert spread(0) > spread(0.5) > spread(1)
    assert spread(0.8, degrees=70) > 1.2 * spread(0.8)


def test_rain_falls_through_smoke():
    world = small(20, 120)
    world.fill("smoke", 0, 10, 20, 110)
    world.fill("water", 8, 0, 4, 4)
    world.step(80)
    assert centre(world, "water")[1] > 115


@pytest.mark.parametrize("material", ["smoke", "steam", "fire", "snow"])
@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("zoned", [False, True])
def test_wind_carries(material, side, zoned):
    world = small(101, 100)
    if zoned:
        world.wind_zone(0, 0, 101, 100, direction=90 - 90 * side)
    else:
        world.wind = 200 * side
    world.paint(material, 50, 50, 4)
    world.step(18)
    assert (centre(world, material)[0] - 50) * side > 8


def test_a_zone_pushes_only_what_is_in_it_and_can_be_erased():
    world = small(100, 100)
    world.wind_zone(0, 0, 100, 30)
    world.paint("smoke", 50, 80, 4)
    world.step(30)
    assert centre(world, "smoke")[0] == pytest.approx(50, abs=2)
    world.fill("empty", 0, 0, 100, 100)
    world.paint("smoke", 50, 20, 4)
    world.step(30)
    assert centre(world, "smoke")[0] == pytest.approx(50, abs=2)


def test_a_zone_pushes_particles():
    world = small(200, 200)
    world.wind_zone(0, 0, 200, 200, direction=180, strength=400)
    world.emit("sparks", 100, 100, count=200)
    world.step(25)
    assert world.particles.x.mean() < 90


def test_an_updraught_lifts_snow():
    world = small(30, 80)
    world.fill("snow", 5, 78, 20, 2)
    world.wind_zone(0, 0, 30, 80, direction=90, strength=300)
    world.step(SECOND)
    assert centre(world, "snow")[1] < 50
