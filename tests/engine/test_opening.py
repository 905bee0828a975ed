"""The opening scene: alive at any size, harmless if left alone, and quick to go off if asked."""

import pytest

from gauges import SECOND
from hand import Hand
from particle_playground.scenes.opening import Plan, opening

DESKTOP, PHONE, TURNED_PHONE = (686, 336), (279, 523), (603, 230)


@pytest.mark.parametrize("size", [DESKTOP, PHONE, TURNED_PHONE], ids=str)
def test_left_alone_it_keeps_going_and_neither_burns_nor_floods(size):
    world, plan = opening(*size), Plan.of(*size)
    solids = {name: world.count(name) for name in ("wood", "plant", "flower", "dynamite")}
    world.step(2 * SECOND)
    set_sail = world.pieces[1].x
    lake = world.count("water")
    assert len(world.particles) > 150
    world.step(11 * SECOND)
    assert {name: world.count(name) for name in solids} == solids
    assert world.count("water") == pytest.approx(lake, rel=0.15)
    assert world.count("smoke") > 30
    wheel, boat = world.pieces
    assert wheel.spin < -30
    assert set_sail > plan.cliff + 85 * plan.unit  # clear of the wheel
    assert abs(boat.angle) < 15
    assert boat.y == pytest.approx(plan.lake, abs=10 * plan.unit)
    assert set_sail + 25 * plan.unit < boat.x < plan.jetty


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=str)
def test_a_newcomers_click_on_the_button_topples_the_tower_into_the_lake(size):
    hand, plan = Hand(), Plan.of(*size)
    hand.ask("start", *size)
    world = hand.world
    fixtures = {each.kind: each for each in world.plumbing.fixtures}
    assert set(fixtures) == {"hinge", "switch"}  # so no plumbing shows
    hand.drag((fixtures["switch"].x - 6, fixtures["switch"].y + 5))
    world.step(2 * SECOND + 30)
    tower = max(world.pieces, key=lambda piece: piece.cells)
    assert world.count("dynamite") == world.count("sand") == 0
    assert tower.angle > 30
    assert tower.x < plan.shore - 30 * plan.unit


@pytest.mark.parametrize("size", [(1, 1), (30, 2), (3, 200), (114, 86), (2000, 90)], ids=str)
def test_it_opens_in_a_world_of_any_shape(size):
    world = opening(*size)
    world.step()
    assert world.size == size
