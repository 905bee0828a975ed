"""One pool of particles: how they fly, land, look and give their slots back."""

import numpy as np
import pytest

from gauges import SECOND, small, ticks_until
from lab import box
from optics import PROBE, added, embers, flagged, fly_until_burst, vacuum
from particle_playground import World
from particle_playground.particles.pool import Flag
from particle_playground.render.renderer import View


def test_gravity_and_wind_accelerate_a_particle():
    world = vacuum(200, 200)
    world.gravity, world.wind = 120, -60
    world.emit(PROBE, 100, 20)
    world.step(SECOND)
    assert (world.particles.vx[0], world.particles.vy[0]) == pytest.approx((-60, 120), rel=1e-4)
    assert (world.particles.x[0], world.particles.y[0]) == pytest.approx((70, 80), abs=1.1)


def test_a_slider_acts_on_what_is_already_in_flight():
    world = vacuum(100, 100)
    world.emit(PROBE, 50, 50)
    world.step(10)
    world.gravity = -60
    world.step(30)
    assert world.particles.vy[0] == pytest.approx(-30, rel=1e-4)


@pytest.mark.parametrize("floor", ["empty", "stone", "sand"])
def test_it_bounces_lower_each_time_and_then_lies_still(floor):
    world = small(40, 300)
    world.fill(floor, 0, 290, 40, 10)
    world.emit(PROBE, 10, 10, speed=25, direction=0)
    rebounds, before = [], 0
    for _ in range(7 * SECOND):
        world.step()
        speed = float(world.particles.vy[0])
        rebounds += [-speed] * (before > 0 > speed)
        before = speed
    assert 3 <= len(rebounds) <= 7
    assert all(0.3 < ratio <= 0.5 for ratio in np.divide(rebounds[1:], rebounds[:-1]))
    place = world.particles.x[0], world.particles.y[0]
    assert place[1] == pytest.approx(300 if floor == "empty" else 290, abs=1)
    for _ in range(SECOND):
        world.step()
        assert (world.particles.x[0], world.particles.y[0]) == place
        assert world.particles.vx[0] == world.particles.vy[0] == 0


@pytest.mark.parametrize("bounce", [0.2, 0.5, 0.9])
def test_a_crowd_comes_to_rest_on_rough_ground_and_none_is_lost(bounce):
    world = small(80, 40)
    world.bounce = bounce
    for x in range(80):
        world.fill("stone", x, 30 + 7 * np.sin(x / 6), 1, 20)
    world.emit(PROBE, 40, 10, count=300, speed=120, spread=360, variety=0.5)
    live = world.particles
    ticks_until(world, lambda: not (live.vx.any() or live.vy.any()), 20 * SECOND, 30)
    assert len(live) == 300
    assert world.mask("stone")[live.y.astype(int) + 1, live.x.astype(int)].all()


@pytest.mark.parametrize("direction", [0, 90, 180, 270])
@pytest.mark.parametrize("bounce", [0, 0.3, 1])
def test_each_edge_gives_back_the_sliders_share_of_the_speed(direction, bounce):
    world = vacuum(21, 21)
    world.bounce = bounce
    world.emit(PROBE, 10.5, 10.5, speed=100, direction=direction)
    before = np.array([world.particles.vx[0], world.particles.vy[0]])
    world.step(9)
    after = [world.particles.vx[0], world.particles.vy[0]]
    assert after == pytest.approx(-bounce * before, abs=1e-3)


def test_one_that_is_lying_still_falls_when_its_shelf_goes():
    world = small(20, 60)
    world.fill("wood", 0, 20, 20, 1)
    world.emit(PROBE, 10, 19)
    world.step(SECOND)
    world.fill("empty", 0, 20, 20, 1)
    world.step(3 * SECOND)
    assert world.particles.y[0] > 59


def test_drag_alone_brings_it_to_rest():
    world = vacuum(200, 20)
    world.drag = 2
    world.emit(PROBE, 10, 10, speed=200, direction=0)
    world.step(5 * SECOND)
    assert world.particles.vx[0] == world.particles.vy[0] == 0
    assert world.particles.x[0] == pytest.approx(10 + 200 / 2, abs=2)


WALLS = {
    "upright": lambda x, y: x - 31,
    "level": lambda x, y: y - 32,
    "falling": lambda x, y: x - y,
    "rising": lambda x, y: x + y - 63,
}


@pytest.mark.parametrize("wall", WALLS)
@pytest.mark.parametrize("side", [-1, 1])
def test_none_passes_a_one_cell_wall_at_any_speed(wall, side):
    world = small(64, 64, capacity=12_000)
    world.bounce, world.wind = 1, -300 * side
    ys, xs = np.mgrid[:64, :64]
    beyond = WALLS[wall](xs, ys) * side
    for y, x in np.argwhere(beyond == 0).tolist():
        world.fill("stone", x, y, 1, 1)
    y, x = np.argwhere(beyond == 9)[20] + 0.5
    for speed in (5, 59.9, 60, 300, 450, 5000, 1e6, 1e9):
        world.emit(PROBE, x, y, count=120, pattern="even", spread=360, speed=speed)
        world.emit(PROBE, x, y, count=9, pattern="even", spread=360, speed=speed, trail=0.1)
        for direction in range(45, 360, 90):
            world.emit(PROBE, x, y, direction=direction, speed=speed)
    for _ in range(SECOND):
        world.step()
        assert (beyond[world.particles.y.astype(int), world.particles.x.astype(int)] >= 0).all()
    assert len(flagged(world, Flag.SHINES)[0]) == 8 * (120 + 9 + 4)


def test_a_wall_drawn_across_open_air_stops_them_at_once():
    world = vacuum(64, 32)
    world.emit(PROBE, 18, 16, speed=180, direction=0)
    world.step()
    world.fill("glass", 23, 0, 1, 32)
    world.step(3)
    assert world.particles.x[0] < 23


@pytest.mark.parametrize("sprite", ["disc", "glow"])
def test_it_is_drawn_round_and_between_cells(sprite):
    world = vacuum(41, 41)
    world.emit(PROBE, 20.3, 20.7, size=6, sprite=sprite)
    light = added(world, View(scale=2, glow=False)).sum(axis=2)
    ys, xs = np.nonzero(light > 250)
    middle = [np.average(places + 0.5, weights=light[ys, xs]) / 2 for places in (xs, ys)]
    assert middle == pytest.approx([20.3, 20.7], abs=0.1)
    radius = np.hypot(xs + 0.5 - 40.6, ys + 0.5 - 41.4).max()
    assert len(xs) == pytest.approx(np.pi * radius**2, rel=0.08)


def test_a_disc_has_its_size_its_colour_and_a_smooth_edge():
    world = vacuum(41, 41)
    world.emit(PROBE, 20, 20, size=8, colors="#ff0000", blend="normal")
    red = world.render()[..., 0]
    assert tuple(world.render()[20, 20]) == pytest.approx((255, 0, 0, 255), abs=1)
    assert (red > 128).sum() == pytest.approx(np.pi * 64, rel=0.06)
    assert ((red > 60) & (red < 200)).sum() > 10


def test_it_fades_and_shrinks_with_age():
    world = vacuum(41, 41)
    world.emit(PROBE, 20, 20, size=8, lifetime=1)
    areas, peaks = [], []
    for _ in range(4):
        world.step(14)
        light = added(world)[..., 0]
        areas.append((light > light.max() / 2).sum())
        peaks.append(light.max())
    assert (np.diff(areas) < 0).all()
    assert (np.diff(peaks) < 0).all()


def test_light_adds_up_and_paint_covers():
    for blend, wanted in (("add", (255, 255, 0)), ("normal", (0, 255, 0))):
        world = vacuum(9, 9)
        for color in ("#ff0000", "#00ff00"):
            world.emit(PROBE, 4.5, 4.5, size=3, colors=color, blend=blend)
        assert tuple(world.draw(View(glow=False))[4, 4, :2]) == pytest.approx(wanted[:2], abs=2)


def test_the_dead_give_their_slots_back_and_the_living_keep_their_places():
    world = vacuum(50, 50, capacity=100)
    for n in range(50):
        world.emit(PROBE, n, 5, lifetime=0.1)
        world.emit(PROBE, n, 30)
    world.step(7)
    assert sorted(world.particles.x) == list(range(50))
    assert (world.particles.y == 30).all()
    world.emit(PROBE, 1, 1, count=50)
    assert len(world.particles) == 100


@pytest.mark.parametrize("capacity", [1, 40, 500])
@pytest.mark.parametrize("ignites", [False, True])
def test_a_full_pool_never_grows_and_a_rocket_still_flies_and_bursts(capacity, ignites):
    world = World(200, 200, capacity=capacity)
    world.pin(PROBE, 5, 199, count=capacity + 9, rate=3000, ignites=ignites)
    world.step()
    assert len(world.particles) == world.particles.capacity == capacity
    world.launch(100, 199, height=100)
    ticks_until(world, lambda: not len(flagged(world, Flag.ROCKET)[0]), 2 * SECOND)
    assert len(world.particles) == capacity
    assert (abs(embers(world) - (100 + 99j)) < 2).sum() == min(capacity, 72)


def test_a_crossette_still_splits_in_a_full_pool():
    world = World(200, 200, capacity=500)
    world.pin(PROBE, 5, 199, count=500, rate=30_000)
    world.launch(100, 199, height=100, pattern="crossette")
    fly_until_burst(world)
    stars = len(embers(world))
    world.step(SECOND)
    assert len(embers(world)) == 4 * stars


@pytest.mark.parametrize("value", [np.nan, np.inf, -1e30])
@pytest.mark.parametrize("column", ["x", "y", "vx", "vy"])
def test_one_that_a_script_has_broken_is_dropped(column, value):
    world = vacuum(20, 20)
    world.emit(PROBE, 10, 10, count=2, sprite="streak")
    getattr(world.particles, column)[0] = value
    for view in (View(), View(exposure=True)):
        world.draw(view)
    world.step()
    assert (world.particles.x.tolist(), world.particles.y.tolist()) == ([10], [10])


def test_more_effects_than_the_table_holds_can_come_and_go():
    world = vacuum(20, 20)
    world.emit(PROBE, 10, 10, size=3, colors="#00ff00")
    for n in range(2100):
        world.emit(PROBE, 2, 2, speed=n, lifetime=0.01)
        world.step(int(n % 100 == 0))
    world.step()
    world.emit(PROBE, 3, 3, size=2, colors="#ff0000")
    light = added(world)
    assert (light[10, 10].argmax(), light[3, 3].argmax()) == (1, 0)


@pytest.mark.parametrize("zoned", [False, True])
def test_wind_pushes_embers_and_a_zone_only_while_they_are_in_it(zoned):
    world = vacuum(100, 100)
    if zoned:
        world.wind_zone(0, 20, 100, 30, direction=0, strength=40)
    else:
        world.wind = 40
    world.emit(PROBE, 10, 5, speed=60, direction=-90, ignites=True)
    world.step(75)
    assert world.particles.vx[0] == pytest.approx(20 if zoned else 50, abs=1)


def test_sparks_stay_in_a_sealed_box():
    world = small(40, 40)
    box(world, "glass", 10, 10, 20, 20)
    world.pin("sparks", 20, 20, speed=600, trail=0.3)
    world.step(SECOND)
    assert abs(np.array([world.particles.x, world.particles.y]) - 20).max() <= 10
