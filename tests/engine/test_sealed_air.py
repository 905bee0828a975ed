"""Air that is sealed in: bells, bottles, bubbles, siphons of drawn glass, and boilers."""

from itertools import pairwise

import numpy as np
import pytest

from gauges import SECOND, centre, settle, small, surface, ticks_until
from lab import box, state
from particle_playground import World
from particle_playground.scenes import open_scene

IN_BELL, IN_BOTTLE = np.s_[51:79, 21:59], np.s_[11:50, 31:49]


def bell(**options):
    """Its rim is 60 cells under."""
    world = small(80, 100, **options)
    world.fill("water", 0, 20, 80, 80)
    world.fill("glass", 20, 50, 40, 30)
    world.fill("empty", 21, 51, 38, 29)
    return world


def bottle(**options):
    """Upside down and full, with its mouth 10 cells under."""
    world = small(80, 90, **options)
    world.fill("water", 0, 60, 80, 30)
    world.fill("glass", 30, 10, 20, 60)
    world.fill("water", 31, 11, 18, 59)
    return world


def bottle_in_the_air(**options):
    world = small(60, 90, **options)
    world.fill("glass", 10, 5, 40, 40)
    world.fill("glass", 25, 45, 10, 12)
    world.fill("water", 11, 6, 38, 38)
    world.fill("water", 26, 40, 8, 17)
    return world, world.place("sink", 0, 89, to=(59, 89))


def siphon(outlet=80, is_full=True, **options):
    """A tank with its surface at 30, and a glass tube that dips to 51."""
    world = small(100, 100, **options)
    world.fill("stone", 3, 22, 54, 42)
    world.fill("empty", 5, 22, 50, 40)
    path = [(35, 52), (35, 10), (75, 10), (75, outlet)]
    for material, radius in (("glass", 3.5), ("water" if is_full else "empty", 2)):
        for start, end in pairwise(path):
            world.line(material, *start, *end, radius)
    for x, y, width, height in (
        (5, 30, 27, 32),
        (39, 30, 16, 32),
        (5, 52, 50, 10),
        (33, 30, 5, 22),
    ):
        world.fill("water", x, y, width, height)
    world.fill("empty", 68, outlet, 15, 8)
    return world, world.place("sink", 60, 99, to=(99, 99))


def boiler(**options):
    """With a tube from near its floor up to 20."""
    world = small(80, 110, **options)
    world.fill("metal", 10, 60, 50, 45)
    world.fill("empty", 12, 62, 46, 41)
    world.fill("water", 12, 75, 46, 28)
    world.fill("glass", 53, 20, 6, 78)
    world.fill("empty", 54, 20, 4, 55)
    world.fill("water", 54, 75, 4, 24)
    return world, world.place("heater", 16, 106, to=(40, 106), radius=1)


def test_a_diving_bell_stays_dry_but_for_what_boyles_law_lets_in():
    world = bell()
    water = world.count("water")
    settle(world, 5 * SECOND)
    pressure = world.air.pressure[60, 40]
    depth = surface(world, "water", np.s_[40:41])[0]
    inside = 51 + world.mask("empty")[51:, 40].sum()
    assert pressure == pytest.approx(inside - depth, abs=2)
    assert world.mask("empty")[51:80, 21:59].sum() == pytest.approx(
        38 * 29 * 1000 / (1000 + pressure), rel=0.01
    )
    assert world.count("water") == water
    assert world.air.pressure[5, 40] == 0


@pytest.mark.parametrize(
    ("rig", "inside", "material"), [(bell, IN_BELL, "empty"), (bottle, IN_BOTTLE, "water")]
)
def test_waves_outside_change_neither(rig, inside, material):
    world = rig()
    world.step(SECOND)
    before = world.mask(material)[inside].sum()
    world.stir(8, 70, 150, -100)
    world.step(10)
    assert world.active_cells > 3000
    settle(world, 40 * SECOND)
    assert world.mask(material)[inside].sum() == pytest.approx(before, rel=0.03)


def test_a_hole_lets_a_bells_air_out():
    world = bell()
    world.step(SECOND)
    world.fill("water", 40, 50, 1, 1)
    ticks_until(world, lambda: world.mask("water")[IN_BELL].mean() > 0.9, 20 * SECOND, 20)


def test_an_upturned_bottle_stays_full():
    world = bottle()
    settle(world, SECOND)
    assert world.mask("water")[IN_BOTTLE].all()


@pytest.mark.parametrize(("x", "y"), [(40, 10), (30, 14), (49, 12)])
def test_a_hole_lets_a_bottles_water_out(x, y):
    world = bottle()
    settle(world, SECOND)
    world.fill("empty", x, y, 1, 1)
    ticks_until(world, lambda: world.mask("water")[IN_BOTTLE].mean() < 0.1, 10 * SECOND, 20)


def test_a_far_hole_in_a_pocket_is_felt_by_water_that_sleeps():
    world = small(200, 60)
    world.fill("water", 0, 30, 40, 30)
    world.fill("stone", 40, 30, 1, 30)
    world.fill("glass", 10, 5, 180, 7)
    world.fill("glass", 10, 5, 12, 45)
    world.fill("empty", 11, 6, 178, 5)
    world.fill("empty", 11, 6, 10, 44)
    settle(world, 10 * SECOND)
    assert surface(world, "water", np.s_[15:16])[0] > 42
    world.fill("empty", 185, 5, 1, 1)
    settle(world, 40 * SECOND)
    assert surface(world, "water", np.s_[15:16])[0] < 38


def test_a_bottle_in_the_air_glugs_empty_more_slowly_than_one_with_a_hole():
    times, bubbles = [], 0
    for has_hole in (True, False):
        world, drain = bottle_in_the_air()
        world.fill("empty" if has_hole else "glass", 28, 5, 4, 1)
        water = world.count("water")
        while drain.total < 0.8 * water and world.tick < 30 * SECOND:
            world.step(10)
            under_water = np.cumsum(world.mask("water")[6:44, 30], axis=0) > 3
            bubbles += not has_hole and (under_water & world.mask("empty")[6:44, 30]).sum() >= 4
        assert drain.total + world.count("water") == water
        times.append(world.tick)
    assert 1.2 * times[0] < times[1] < 30 * SECOND
    assert bubbles >= 5


@pytest.mark.parametrize(("filling", "radius"), [("empty", 3), ("empty", 9), ("gas", 6)])
def test_a_bubble_rises_whole_and_round(filling, radius):
    world = small(60, 100)
    world.fill("water", 0, 0, 60, 100)
    world.paint(filling, 30, 85, radius)
    cells = world.count(filling)
    world.step(SECOND)
    ys, xs = np.nonzero(world.mask(filling))
    assert len(ys) == cells
    assert max(np.ptp(xs), np.ptp(ys)) <= 2.5 * radius + 1
    x, y = centre(world, filling)
    assert x == pytest.approx(30, abs=5)
    assert 85 - y == pytest.approx(0.7 * (160 * radius) ** 0.5, rel=0.35)  # Davies and Taylor


def test_a_full_tube_of_glass_siphons_until_its_inlet_meets_air():
    world, drain = siphon()
    water = world.count("water")
    world.step(SECOND)
    torricelli = 5 * (2 * 160 * 45) ** 0.5
    assert 0.5 < (drain.total + world.mask("water")[80:].sum()) / torricelli < 1
    settle(world, 40 * SECOND)
    inlet, fallen_back = 52, 7  # rows that the rising leg and the top of the tube hold
    assert inlet - fallen_back <= surface(world, "water", np.s_[10:11])[0] <= inlet
    assert drain.total + world.count("water") == water


@pytest.mark.parametrize("rig", [{"is_full": False}, {"outlet": 20}], ids=str)
def test_an_empty_tube_or_a_high_outlet_siphons_nothing(rig):
    world, _ = siphon(**rig)
    world.step(5 * SECOND)
    assert surface(world, "water", np.s_[10:11])[0] <= 31


def test_a_boiler_drives_water_up_a_tube_and_takes_it_back_as_it_cools():
    world, heater = boiler()
    ticks_until(world, lambda: world.mask("water")[30, 54:58].all(), 10 * SECOND, 4)
    assert world.air.pressure[65, 30] == pytest.approx(55, abs=15)
    heater.remove()
    ticks_until(world, lambda: not world.mask("water")[20:55, 54:58].any(), 20 * SECOND, 10)


def test_a_vented_boiler_drives_nothing():
    world, _ = boiler()
    world.fill("empty", 30, 60, 3, 2)
    world.step(5 * SECOND)
    assert not world.mask("water")[30:55, 54:58].any()


def test_steam_raises_the_pressure_until_it_condenses():
    world = small(40, 40)
    box(world, "wall", 5, 5, 22, 22)
    world.fill("steam", 6, 6, 20, 5)
    world.step(2)
    assert world.air.pressure[20, 15] == pytest.approx(125, rel=0.1)
    settle(world, 120 * SECOND)
    assert not world.air.pressure.any()


@pytest.mark.parametrize("material", ["water", "sand"])
def test_a_source_and_a_brush_fill_a_sealed_box(material):
    world = small(70, 30)
    for x in (2, 40):
        box(world, "glass", x, 5, 12, 20)
    world.place("source", 8, 6, material=material, rate=120)
    for y in range(23, 5, -1):
        world.fill(material, 41, y, 10, 1)
        world.step(10)
    assert world.mask(material)[6:24, 41:51].all()
    assert world.mask(material)[6:24, 3:13].mean() > 0.85
    assert not world.air.pressure.any()


@pytest.mark.parametrize("rig", [bell, bottle, bottle_in_the_air, siphon, boiler])
def test_it_is_the_same_asleep_awake_and_saved(rig):
    twins = [rig(sleep=sleep) for sleep in (True, False, True)]
    twins = [each[0] if isinstance(each, tuple) else each for each in twins]
    for ticks in (0, 1, 5, 21, 60, 93):
        twins[2] = World.load(twins[2].save())
        for world in twins:
            world.step(ticks)
        assert state(twins[0]) == state(twins[1]) == state(twins[2])


def test_it_is_the_same_interpreted():
    twins = [small(24, 24, capacity=50, compiled=compiled) for compiled in (True, False)]
    for world in twins:
        world.fill("water", 0, 10, 24, 14)
        world.paint("empty", 5, 19, 2)
        world.fill("glass", 12, 2, 8, 16)
        world.fill("water", 13, 3, 6, 15)
        world.fill("steam", 13, 3, 6, 2)
        world.place("heater", 16, 12, radius=0)
        world.step(8)
    assert state(twins[0]) == state(twins[1])


@pytest.mark.parametrize("ticks", [10, 11])
def test_a_link_keeps_a_bottle_full(ticks):
    world = bottle()
    world.step(ticks)
    world = World.from_link(world.to_link())
    world.step(SECOND)
    assert world.mask("water")[IN_BOTTLE].all()


def test_the_gallerys_bell_is_dry_and_its_jar_full():
    world = open_scene("diving-bell")
    world.step(3 * SECOND)
    assert not world.mask("water")[210:270, 275:305].any()
    assert world.mask("water")[50:120, 354:362].all()


@pytest.mark.parametrize("radius", [6, 12])
def test_the_gallerys_bell_floods_through_a_hole_though_the_leak_stirs_its_pool(radius):
    world = open_scene("diving-bell")
    world.step(SECOND)
    world.paint("empty", 302, 197, radius)
    ticks_until(world, lambda: world.mask("water")[210:245, 275:305].mean() > 0.9, 15 * SECOND, 20)
