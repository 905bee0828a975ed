"""Where wind zones overlap, their pushes add up, whatever is done with them afterwards."""

import math
import random

import numpy as np
import pytest

from hand import Hand
from optics import PROBE, added, vacuum
from particle_playground import World
from particle_playground.common.shapes import rectangle
from particle_playground.editing import copy, mirrored, paste, resized, rotated
from particle_playground.editing.history import History
from particle_playground.grid import zones
from particle_playground.grid.zones import MAX_SUM, Push


def wind(world):
    """The push on each cell as kernels read it: [y, x, axis]."""
    grid, numbers = world.matter.grid, world.matter.zones.numbers
    return np.dstack([np.asarray(table)[numbers] for table in (grid.zone_x, grid.zone_y)])


def criss_crossed(count, width=60, height=40):
    """A world of random zones, and their sum worked out cell by cell."""
    world, dice = World(width, height, capacity=1), random.Random(count)
    total = np.zeros((height, width, 2), int)
    for _ in range(count):
        (left, right), (top, bottom) = (sorted(dice.sample(range(n), 2)) for n in (width, height))
        direction, strength = dice.uniform(-360, 360), dice.uniform(0, 600)
        world.wind_zone(left, top, right - left, bottom - top, direction, strength)
        angle = math.radians(direction)
        push = round(strength * math.cos(angle)), round(-strength * math.sin(angle))
        total[top:bottom, left:right] += push
    return world, total


def whole(world):
    return copy(world, rectangle(world.size, 0, 0, *world.size))


@pytest.mark.parametrize(
    ("pushes", "velocity"),
    [
        ([(0, 100), (180, 100)], (0, 0)),
        ([(0, 100), (0, 20)], (20, 0)),
        ([(0, 60), (90, 120)], (10, -20)),
        ([(0, 1800), (0, 1800)], (600, 0)),
        ([(180, 60), (90, 0)], (-10, 0)),
    ],
)
def test_a_particle_feels_the_sum(pushes, velocity):
    world = vacuum(200, 40)
    for push in pushes:
        world.wind_zone(0, 0, 200, 40, *push)
    world.emit(PROBE, 20, 20, speed=0)
    world.step(11)  # it feels a zone from its second tick
    assert (world.particles.vx[0], world.particles.vy[0]) == pytest.approx(velocity, rel=0.11)


@pytest.mark.parametrize(
    ("pushes", "their_sum"),
    [([(0, 150), (180, 150)], []), ([(0, 60), (0, 80)], [(0, 140)]), ([(30, 303), (210, 303)], [])],
)
def test_smoke_and_streaks_are_those_of_one_zone_with_the_sum(pushes, their_sum):
    pictures = []
    for laid in (pushes, their_sum):
        world = World(60, 40, seed=1, capacity=1)
        for push in laid:
            world.wind_zone(0, 0, 60, 40, *push)
        world.fill("smoke", 10, 25, 8, 8)
        world.step(20)
        pictures.append((world.mask("smoke").tobytes(), world.render().tobytes()))
    assert pictures[0] == pictures[1]


def test_streaks_go_from_where_zones_cancel_and_stay_elsewhere():
    world = vacuum(120, 40)
    world.wind_zone(0, 0, 80, 40, direction=0)
    assert added(world)[:, 40:80].any()
    world.wind_zone(40, 0, 80, 40, direction=180)
    assert [bool(third.any()) for third in np.hsplit(added(world), 3)] == [True, False, True]


def test_a_great_many_add_up_exactly():
    world, total = criss_crossed(255, 120, 80)
    assert (wind(world) == total).all()
    assert len(world.matter.zones.pushes) == len({*map(tuple, total.reshape(-1, 2))} - {(0, 0)})


@pytest.mark.parametrize("direction", [0, 135, 283])
def test_one_place_over_and_over_grows_only_to_the_strongest_sum(direction):
    world = vacuum(40, 40)
    for _ in range(300):
        world.wind_zone(0, 0, 40, 40, direction, 2000)
    world = World.load(world.save())
    (push,) = world.matter.zones.pushes.values()
    assert push.strength == pytest.approx(MAX_SUM, abs=2)
    assert push.direction % 360 == pytest.approx(direction, abs=0.1)
    world.fill("smoke", 20, 20, 1, 1)
    world.step(5)
    ((y, x),) = np.argwhere(world.mask("smoke"))
    assert x - 20 == 5 * np.sign(push.x)
    assert np.sign(y - 20) == (np.sign(push.y) or -1)
    assert added(world).max() > 20


def test_past_the_limit_sums_are_rounded_and_none_is_refused(monkeypatch):
    monkeypatch.setattr(zones, "MAX_ZONES", 255)
    world, total = criss_crossed(45)
    assert len({*map(tuple, total.reshape(-1, 2))}) > 300
    assert 100 < len(world.matter.zones.pushes) <= 255
    assert set(world.matter.zones.pushes) == set(world.matter.zones.numbers.flat) - {0}
    assert abs(wind(world) - total).mean() < abs(total).mean() / 8


def undone(world):
    history = History()
    history.remember(world)
    world.wind_zone(5, 5, 30, 30)
    return history.undo(world)


@pytest.mark.parametrize(
    "reopened",
    [
        lambda world: World.load(world.save()),
        lambda world: World.from_link(world.to_link()),
        undone,
    ],
    ids=["file", "link", "undo"],
)
def test_sums_are_kept_and_can_be_added_to(reopened):
    world, total = criss_crossed(50)
    assert len(world.matter.zones.pushes) > 255
    world = reopened(world)
    assert (wind(world) == total).all()
    world.wind_zone(0, 0, 60, 40, direction=90, strength=7)
    assert (wind(world) == np.add(total, (0, -7))).all()


def test_any_sum_survives_being_written_as_a_direction_and_a_strength():
    dice = random.Random(1)
    for reach in (3, 300, int(MAX_SUM / math.sqrt(2))) * 300:
        push = Push(dice.randint(-reach, reach), dice.randint(-reach, reach))
        assert Push.towards(push.direction, push.strength) == push


def test_erasing_takes_all_the_wind_from_a_place_and_none_from_the_rest():
    world, total = criss_crossed(20)
    world.fill("empty", 20, 10, 15, 15)
    total[10:25, 20:35] = 0
    assert (wind(world) == total).all()


def test_sums_turn_with_a_copy_and_move_with_a_resize():
    world, total = criss_crossed(50)
    for clip, expected in (
        (mirrored(whole(world)), np.fliplr(total) * (-1, 1)),
        (rotated(whole(world)), np.rot90(total, -1)[..., ::-1] * (-1, 1)),
    ):
        paste(target := World(clip.width, clip.height, capacity=1), clip, 0, 0)
        assert (wind(target) == expected).all()
    assert (wind(resized(world, 40, 30)) == total[10:, 10:50]).all()


def test_a_pasted_zone_adds_to_those_under_it():
    (world, total), (other, theirs) = criss_crossed(20), criss_crossed(9, 30, 20)
    paste(world, whole(other), 40, 5)
    total[5:25, 40:] += theirs[:, :20]
    assert (wind(world) == total).all()


def test_dragging_again_strengthens_a_wind_and_dragging_back_cancels_it():
    hand = Hand()
    hand.choose(tool="blow", zone__strength=100)
    hand.drag((40, 50), (120, 50))
    hand.drag((40, 50), (120, 50))
    assert list(hand.world.matter.zones.pushes.values()) == [(200, 0)]
    hand.choose(snap=True, zone__strength=200)
    hand.drag((120, 50), (40, 57))
    assert not hand.world.matter.zones.pushes
    hand.act("Undo")
    hand.drag((80, 90), (80, 10))
    assert wind(hand.world)[50, 80].tolist() == [200, -200]
