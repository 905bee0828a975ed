"""Loose solids: how they fall, stack, float, and are pushed."""

import math

import numpy as np
import pytest

from gauges import SECOND, settle, small, surface, ticks_until
from lab import ball, crate


def come_to_rest(world, seconds=10):
    ticks_until(world, lambda: all(each.resting for each in world.pieces), seconds * SECOND, 10)


def test_a_solid_hangs_until_it_is_loosened_and_then_falls_freely():
    world = small(40, 200)
    world.fill("stone", 10, 10, 10, 10)
    world.step(10)
    assert world.mask("stone")[10:20, 10:20].all()
    assert world.loosen(12, 12)
    world.step(SECOND)
    (piece,) = world.pieces
    assert (piece.x, piece.y, piece.vy) == pytest.approx((15, 15 + 160 / 2, 160), abs=0.5)
    assert world.count("stone") == piece.cells == 100


@pytest.mark.parametrize("material", ["wall", "fuse", "sand", "empty"])
def test_some_things_cannot_be_loosened(material):
    world = small(20, 20)
    world.fill(material, 5, 5, 5, 5)
    assert not world.loosen(6, 6)
    assert not world.loosen(-3, 400)
    assert not world.pieces


def test_loosening_takes_along_what_only_that_solid_holds():
    world = small(60, 60)
    world.fill("stone", 0, 40, 60, 20)
    world.fill("wood", 10, 30, 30, 10)
    world.fill("glass", 20, 25, 5, 5)
    world.loosen(12, 32)
    assert [piece.cells for piece in world.pieces] == [325]


def test_it_bounces_a_little_gains_no_energy_and_then_costs_nothing():
    world, heights = small(60, 120), []
    ball(world, 30, 20)
    for _ in range(3 * SECOND):
        world.step()
        (piece,) = world.pieces
        heights.append(113 - piece.y + (piece.vx**2 + piece.vy**2) / 320)
    assert max(heights) < heights[0] + 1
    assert 2 < heights[75] < 10
    settle(world, 5 * SECOND)
    assert not world.simulation.pieces.state.any_moving


@pytest.mark.parametrize("way", [1, -1])
def test_a_ball_rolls_down_a_ramp_where_a_crate_stays(way):
    def x(along):
        return 100 + way * (along - 100)

    worlds = [small(200, 80) for _ in range(2)]
    for world in worlds:
        world.line("stone", x(0), 20, x(199), 70)
    ball(worlds[0], x(20), 16)
    crate(worlds[1], x(20) - 6, 16, 12, 6)
    for world in worlds:
        world.step(2 * SECOND)
    (rolled,), (stayed,) = (world.pieces for world in worlds)
    disc = 2 / 3 * 160 * math.sin(math.atan(1 / 4))
    assert way * rolled.vx == pytest.approx(2 * disc, rel=0.25)
    assert math.radians(-rolled.spin) * 7 == pytest.approx(rolled.vx, rel=0.15)
    assert abs(stayed.x - x(20)) < 5


def test_a_crate_slides_down_a_steep_ramp():
    world = small(100, 100)
    world.line("wall", 0, 20, 79, 99)
    crate(world, 8, 10, 14, 5)
    world.step(2 * SECOND)
    assert world.pieces[0].x > 60


def test_ten_dominoes_go_down():
    world = small(200, 40)
    for n in range(10):
        crate(world, 15 + 15 * n, 16, 4, 24)
    come_to_rest(world)
    assert all(abs(each.angle) < 1 for each in world.pieces)
    world.stir(16, 18, 40, 0, radius=3)
    world.step(10)
    come_to_rest(world)
    assert all(each.angle < -60 for each in world.pieces)


@pytest.mark.parametrize("gap", [0, 2])
def test_five_crates_stand_and_fall_when_their_floor_goes(gap):
    world = small(60, 110)
    world.fill("wall", 0, 80, 60, 1)
    for n in range(5):
        crate(world, 20 + n % 2, 68 - (12 + gap) * n)
    come_to_rest(world, 3)
    assert [each.y for each in world.pieces] == pytest.approx([74, 62, 50, 38, 26], abs=0.5)
    settle(world, SECOND)
    world.fill("empty", 0, 80, 60, 1)
    world.step(2 * SECOND)
    assert min(each.y for each in world.pieces) > 50


@pytest.mark.parametrize("slant", [0, 1])
@pytest.mark.parametrize("size", [1, 3, 11])
def test_nothing_passes_a_thin_wall(slant, size):
    world = small(120, 120)
    world.gravity = 1000
    world.line("metal", 0, 100 - 80 * slant, 80 if slant else 119, 100)
    world.line("metal", 80, 100, 119, 100)
    for x in (10, 40, 70, 100):
        crate(world, x, 1, size, size)
        world.stir(x, 1, -500, 5000, radius=size)
    ys, xs = np.indices((120, 120))
    under = ys > np.minimum(20 + xs, 100) if slant else ys > 100
    for _ in range(2 * SECOND):
        world.step()
        assert not world.mask("wood")[under].any()
        assert world.count("wood") == 4 * size * size


def pool(width=100):
    world = small(width, 80)
    world.fill("water", 0, 35, width, 45)
    return world


@pytest.mark.parametrize(("material", "share", "seconds"), [("wood", 0.6, 40), ("ice", 0.92, 3)])
def test_it_floats_as_deep_as_archimedes_says(material, share, seconds):
    world = pool()
    world.fill("water", 30, 27, 40, 8)
    crate(world, 30, 22, 40, 16, material)
    world.step(3 * SECOND)
    if seconds > 3:
        settle(world, seconds * SECOND)
    level = np.median(surface(world, "water", ~world.mask(material).any(axis=0)))
    under = world.mask(material)[int(level) :].sum() / world.count(material)
    assert under == pytest.approx(share, abs=0.1)


def test_stone_sinks_with_a_splash_and_loses_no_water():
    world, highest = pool(), 80
    water = world.count("water")
    crate(world, 44, 0, 12, 12, "stone")
    for _ in range(3 * SECOND):
        world.step()
        highest = min(highest, surface(world, "water").min())
        assert (world.count("water"), world.count("stone")) == (water, 144)
    assert highest < 28
    assert world.pieces[0].y > 70
    assert "splash" in [sound.name for sound in world.sounds]


def test_a_metal_hull_floats_until_it_is_holed():
    world = pool(120)
    world.fill("metal", 30, 10, 60, 24)
    world.fill("empty", 32, 10, 56, 22)
    world.loosen(31, 20)
    world.step(8 * SECOND)
    (hull,) = world.pieces
    assert hull.y < 40
    keel = np.flatnonzero(world.mask("metal")[:, int(hull.x)])
    assert not world.mask("water")[: keel.min() - 3, int(hull.x)].any()
    world.paint("water", hull.x, keel.mean(), 4)
    ticks_until(world, lambda: world.pieces[0].y > 65, 30 * SECOND, 20)


def test_a_large_closed_hull_stays_dry_as_it_plunges():
    world = small(260, 150)
    world.fill("water", 0, 60, 260, 90)
    world.fill("stone", 60, 10, 140, 40)
    world.fill("empty", 64, 14, 132, 32)
    world.loosen(61, 11)
    world.step(100)
    stone = world.mask("stone")
    is_between = np.logical_or.accumulate(stone) & np.logical_or.accumulate(stone[::-1])[::-1]
    assert world.pieces[0].y > 45
    assert not world.mask("water")[is_between].any()


def test_a_loose_plant_leaves_no_growth_behind():
    world = pool()
    crate(world, 40, 25, 20, 8, "plant")
    world.step(4 * SECOND)
    assert world.count("plant") + world.count("shoot") == 160


def flooded_float(way, seed):
    """How far a dam break lifts it, and how far it takes it."""
    world, highest, farthest = small(200, 80, seed), 80, -100
    world.fill("water", 0, 65, 200, 15)
    world.fill("water", 80 - 80 * way, 35, 40, 30)
    crate(world, 92 - 30 * way, 59, 16, 10)
    for _ in range(12):
        world.step(15)
        highest = min(highest, world.pieces[0].y)
        farthest = max(farthest, way * (world.pieces[0].x - 100))
    return 64 - highest, farthest + 30


def test_a_float_rides_a_flood_as_far_either_way():
    right, left = (np.mean([flooded_float(way, n) for n in range(4)], axis=0) for way in (1, -1))
    assert min(left[0], right[0]) > 3
    assert min(left[1], right[1]) > 14
    assert left[1] == pytest.approx(right[1], rel=0.35)


def test_a_boat_that_is_rocked_rights_itself_and_the_pool_sleeps():
    world = pool(140)
    for row in range(10):
        world.fill("wood", 50 + row * row // 12, 31 + row, 40 - 2 * (row * row // 12), 1)
    world.loosen(70, 35)
    world.stir(54, 33, 0, 60, radius=6)
    settle(world, 40 * SECOND)
    assert abs(world.pieces[0].angle) < 6


def test_a_level_landing_favours_no_side():
    for height in range(60, 66):
        world = small(40, height)
        crate(world, 10, 0, 20, 20, "stone")
        come_to_rest(world)
        assert world.pieces[0].x == pytest.approx(20, abs=0.1)


def test_sand_bears_a_piece_and_is_dented_by_one_that_drops():
    world = small(100, 100)
    world.fill("sand", 0, 75, 100, 25)
    crate(world, 15, 63, material="stone")
    crate(world, 65, 0, material="stone")
    settle(world, 10 * SECOND)
    laid, dropped = world.pieces
    assert laid.y == pytest.approx(69, abs=0.6)
    assert 71 < dropped.y < 85
    assert world.count("sand") == 2500


def test_a_ball_over_gunpowder_is_a_cannon():
    world = small(60, 300)
    world.fill("wall", 20, 240, 19, 60)
    world.fill("empty", 23, 240, 13, 57)
    world.fill("gunpowder", 23, 285, 13, 12)
    ball(world, 29, 277, 6)
    come_to_rest(world)
    world.heat(29, 294, 2, 600)
    ticks_until(world, lambda: world.pieces[0].y < 120, 2 * SECOND, 5)


def test_a_plug_over_a_boiler_is_a_piston():
    world = small(60, 120)
    world.fill("wall", 5, 90, 50, 30)
    world.fill("wall", 22, 10, 16, 80)
    world.fill("empty", 7, 92, 46, 26)
    world.fill("empty", 24, 10, 12, 82)
    world.fill("water", 7, 104, 46, 14)
    world.fill("wall", 24, 90, 2, 2)
    crate(world, 24, 78, material="stone")
    come_to_rest(world)
    heater = world.place("heater", 15, 117)
    ticks_until(world, lambda: world.pieces[0].y < 60, 10 * SECOND, 10)
    heater.remove()
    ticks_until(world, lambda: world.pieces[0].y > 80, 40 * SECOND, 10)


def test_a_piece_burns_and_splits_as_it_moves():
    world = small(100, 40)
    world.gravity = 0
    crate(world, 10, 18, 40, 3)
    world.stir(30, 19, 6, 0, radius=30)
    world.heat(30, 19, 2, 600)
    ticks_until(world, lambda: len(world.pieces) == 2, 8 * SECOND, 5)
    assert all(each.vx > 2 for each in world.pieces)
    ticks_until(world, lambda: not world.pieces, 40 * SECOND, 30)


def test_its_heat_and_its_texture_go_with_it():
    world = small(40, 100)
    crate(world, 10, 10, 20, 20, "stone")
    before = world.render()[14:26, 14:26, :3].astype(int).sum(axis=2)
    come_to_rest(world)
    after = world.render()[84:96, 14:26, :3].astype(int).sum(axis=2)
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.95
    crate(world, 10, 10, 20, 20, "metal")
    world.heat(20, 20, 8, 300)
    world.step(30)
    assert world.temperature[world.mask("metal")].max() > 150


def test_a_hand_drags_a_piece_and_throws_it():
    world = small(300, 100)
    crate(world, 10, 88)
    pieces = world.simulation.pieces
    assert not pieces.take_hold(100, 50)
    assert pieces.take_hold(16, 94)
    for n in range(30):
        pieces.drag_to(16 + 2 * n, 94 - 2 * n)
        world.step()
    pieces.let_go()
    assert (world.pieces[0].vx, world.pieces[0].vy) == pytest.approx((120, -120), rel=0.2)


def test_a_see_saw_tips_to_its_heavier_end():
    world = small(100, 60)
    world.fill("wood", 10, 44, 81, 3)
    world.place("hinge", 50, 45)
    crate(world, 14, 36, 8, 8)
    crate(world, 78, 36, 8, 8, "stone")
    world.step(SECOND)
    plank = world.pieces[0]
    assert plank.angle < -10
    assert (plank.x, plank.y) == pytest.approx((50.5, 45.5), abs=0.1)


def wheel(speed=0):
    world = small(100, 100)
    for n in range(4):
        dx, dy = 26 * math.cos(n * math.pi / 4), 26 * math.sin(n * math.pi / 4)
        world.line("wood", 50 - dx, 55 - dy, 50 + dx, 55 + dy, radius=1.5)
    return world, world.place("hinge", 50, 55, speed=speed)


@pytest.mark.parametrize("side", [1, -1])
def test_a_stream_turns_a_wheel(side):
    world, _ = wheel()
    world.place("source", 50 + 18 * side, 8, rate=600, radius=3)
    world.place("sink", 0, 99, to=(99, 99))
    world.step(5 * SECOND)
    assert world.pieces[0].spin * side < -20


def test_a_motor_keeps_its_speed_and_its_wheel_falls_when_it_goes():
    world, hinge = wheel(speed=90)
    world.step(SECOND)
    assert (world.pieces[0].angle, world.pieces[0].spin) == pytest.approx((90, 90), rel=0.03)
    hinge.speed = -45
    world.step(20)
    assert world.pieces[0].spin == pytest.approx(-45, rel=0.03)
    hinge.remove()
    world.step(SECOND)
    assert world.pieces[0].y > 70
