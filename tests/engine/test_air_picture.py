"""How the air shows: wisps of smoke, a blast's front, the air view and fans."""

import numpy as np
import pytest

from lab import box
from optics import rgb
from particle_playground import World
from particle_playground.render.renderer import View

PLAIN, GENTLE, AIR = View(glow=False), View(glow=False, gentle=True), View(air=True)
Y, X = np.indices((64, 64))


def room(width=64, height=64, **options):
    return World(width, height, capacity=50, **options)


def spread(vx, vy):
    """How far the haze of one cell of smoke reaches, across and down."""
    world = room()
    empty = rgb(world)
    world.fill("smoke", 32, 32, 1, 1)
    world.stir(32, 32, vx, vy, radius=60)
    ys, xs = np.nonzero((rgb(world) != empty).any(axis=2))
    return np.ptp(xs), np.ptp(ys)


def front(world):
    return (rgb(world, PLAIN) - rgb(world, GENTLE)).sum(axis=2)


def test_smoke_is_drawn_out_along_the_wind():
    still, sideways, upwards = spread(0, 0), spread(60, 0), spread(0, -60)
    assert still[0] == still[1]
    assert sideways[0] > 1.8 * sideways[1]
    assert upwards[1] > 1.8 * upwards[0]


def test_thin_smoke_in_a_wind_is_a_sheet_and_not_speckle():
    world = room()
    empty = rgb(world)
    for y, x in np.argwhere(np.random.default_rng(1).random((64, 64)) < 0.04).tolist():
        world.fill("smoke", x, y, 1, 1)
    world.stir(32, 32, 60, 0, radius=90)
    haze = (rgb(world) - empty)[12:-12, 12:-12, 0]
    assert (haze > 3).mean() > 0.95
    assert abs(np.diff(haze, axis=1)).mean() < 0.05 * haze.mean()


@pytest.mark.parametrize("side", [X - 31, X - Y, X + Y - 62], ids=["upright", "falling", "rising"])
def test_no_wisp_shows_beyond_a_thin_wall(side):
    world = room()
    for y, x in np.argwhere(side == 0).tolist():
        world.fill("wall", x, y, 1, 1)
    empty = rgb(world)
    for y, x in np.argwhere((side < 0) & ((X + 3 * Y) % 7 == 0)).tolist():
        world.fill("smoke", x, y, 1, 1)
    world.stir(32, 32, 120, 30, radius=90)
    changed = (rgb(world) != empty).any(axis=2)
    assert changed[side < 0].mean() > 0.9
    assert not changed[side > 2].any()


def test_a_blast_is_a_pale_front_that_travels_unless_flashes_are_off():
    world = room(200, 200)
    world.blast(100, 100, 12)
    reaches = []
    for _ in range(3):
        world.step(6)
        row = front(world)[100, 100:]
        assert 30 < row.max() < 250
        reaches.append(row.argmax())
    assert np.diff(reaches) == pytest.approx(24, abs=8)


def test_no_front_shows_inside_a_shut_box():
    world = room(120, 80)
    box(world, "wall", 61, 30, 22, 22)
    world.blast(40, 40, 12)
    seen = np.zeros((80, 120), bool)
    for _ in range(12):
        world.step(2)
        seen |= front(world) != 0
    assert seen[40, 58]
    assert not seen[30:52, 61:83].any()


def test_a_plume_shows_no_front():
    world = room(100, 100)
    world.place("source", 50, 90, material="smoke", rate=100, radius=2)
    world.step(150)
    assert abs(world.air.vy).max() > 20
    assert not front(world).any()


@pytest.mark.parametrize("view", [View(), AIR])
def test_once_the_air_is_still_nothing_is_drawn_and_no_trace_is_left(view):
    world = room()
    before = rgb(world, view)
    world.stir(32, 32, 240, 0, radius=10)
    world.step(3)
    assert (rgb(world, view) != before).any()
    for _ in range(1800):
        if world.simulation.air.is_moving:
            world.step()
    assert (rgb(world, view) == before).all()
    world.step()
    world.draw(view)
    assert not world.picture_changed


def test_the_air_view_is_red_where_pressure_is_high_and_blue_where_it_is_low():
    world = room(200, 200)
    world.blast(100, 100, 14)
    world.step(14)
    picture, pressure = rgb(world, AIR), world.air.pressure
    redness = picture[..., 0] - picture[..., 2]
    assert np.median(redness[pressure > 4]) > 15
    assert np.median(redness[pressure < -4]) < -40


def test_the_air_view_shows_the_pressure_in_a_diving_bell_until_it_is_holed():
    world = room(40, 100)
    world.fill("water", 0, 10, 40, 90)
    box(world, "wall", 10, 70, 20, 20)
    world.fill("empty", 11, 71, 18, 19)
    world.step(120)
    assert world.air.pressure[75, 20] > 50
    picture = rgb(world, AIR)
    assert picture[75, 20, 0] > picture[75, 20, 2] + 100
    assert picture[3, 20].max() < 50
    world.fill("empty", 15, 70, 10, 1)
    world.step(240)
    assert rgb(world, AIR)[75, 20, 0] < 100


@pytest.mark.parametrize("axis", [0, 1])
def test_streamlines_lie_along_the_wind_and_hold_still_for_reduced_motion(axis):
    world = room()
    calm = rgb(world, AIR)
    world.stir(32, 32, 90 * axis, 90 - 90 * axis, radius=90)
    world.step()
    lines = (rgb(world, AIR) - calm)[12:-12, 12:-12, 1]
    assert abs(np.diff(lines, axis=1 - axis)).sum() > 3 * abs(np.diff(lines, axis=axis)).sum() > 0
    views = AIR, View(air=True, gentle=True)
    before = [rgb(world, view) for view in views]
    world.simulation.set_clock(world.tick + 10)
    assert [(rgb(world, v) == b).all() for v, b in zip(views, before, strict=True)] == [False, True]


def gale(width, height, **options):
    world = room(width, height, **options)
    world.place("fan", 6, height / 2, radius=4)
    world.place("source", 12, height / 2, material="smoke", rate=90)
    world.fill("stone", width / 2, height / 2 - 3, 1, 9)
    world.blast(width * 0.7, height - 4, 5)
    return world


@pytest.mark.parametrize("view", [PLAIN, View(scale=2, air=True)])
def test_drawing_only_what_the_air_changed_gives_the_same_as_drawing_afresh(view):
    world = gale(93, 77)
    for frame in range(40):
        world.draw(view)
        if frame == 20:
            world.fill("wall", 30, 20, 1, 40)
        elif frame % 7 == 0:
            world.stir(40, 40, 0, -150)
        else:
            world.step(1 + frame % 3)
        assert (world.draw(view) == World.load(world.save()).draw(view)).all(), frame


def test_the_air_view_is_the_same_compiled_and_interpreted():
    worlds = [gale(26, 18, compiled=compiled) for compiled in (True, False)]
    for world in worlds:
        world.step(2)
    assert (worlds[0].draw(AIR) == worlds[1].draw(AIR)).all()


@pytest.mark.parametrize("radius", [0, 3, 8, 20])
def test_a_fan_shows_which_way_it_blows_and_whether_it_runs(radius):
    world = room(65, 65)
    empty = rgb(world)
    fan = world.place("fan", 32, 32, radius=radius)
    rightwards = rgb(world)
    rim = np.flatnonzero((rightwards != empty).any(axis=2)[32])
    assert rightwards[32, rim[-1]].sum() > rightwards[32, rim[0]].sum() + 100
    fan.direction = 180
    assert abs(rgb(world) - rightwards[:, ::-1])[32, rim].max() < 10
    fan.on = False
    assert rightwards[32, rim].max() > 230 > 140 > rgb(world)[32, rim].max()
