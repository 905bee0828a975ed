"""The Fan and Blast tools, Push in smoke, and what the page is told of the air."""

import numpy as np
import pytest

from hand import Hand
from particle_playground import World
from particle_playground.studio.journal import replay, tool_state


@pytest.fixture
def hand():
    return Hand()


def fans(hand):
    return [(f.x, f.y, f.direction, f.speed, f.on) for f in hand.world.plumbing.fixtures]


def test_a_fan_blows_the_way_it_was_dragged_and_the_pointer_reads_its_wind(hand):
    hand.choose(tool="fan", fan__speed=90)
    still = hand.drag((80, 80), (80, 60))["probe"]["air"]
    assert still == {"speed": 0, "direction": 0, "pressure": 0}
    assert fans(hand) == [(80, 80, 90, 90, True)]
    hand.world.step(60)
    air, read = hand.world.air, hand.send()["probe"]["air"]
    assert read["speed"] == round(np.hypot(air.vx, air.vy)[60, 80]) > 30
    assert read["direction"] == pytest.approx(90, abs=20)
    assert read["pressure"] == round(air.pressure[60, 80], 1)


def test_a_placed_fan_is_turned_switched_and_changed_and_each_is_a_step_to_undo(hand):
    hand.choose(tool="fan", fan__direction=45)
    steps = [fans(hand)]
    for change in (
        lambda: hand.drag((80, 50)),
        lambda: hand.drag((83, 50), (60, 50)),
        lambda: hand.choose(fan__size=20, fan__speed=30),
        lambda: hand.choose(tool="brush") or hand.drag((78, 52)),
    ):
        change()
        steps.append(fans(hand))
    assert [step[0][2:] for step in steps[1:]] == [
        *((45, 120, True), (180, 120, True), (180, 30, True), (180, 30, False))
    ]
    assert hand.world.count("sand") == 0
    for step in reversed(steps[:-1]):
        hand.act("Undo")
        assert fans(hand) == step


def test_a_blast_is_as_large_as_was_set_and_is_heard_and_undone(hand):
    hand.world.fill("sand", 0, 80, 160, 20)
    hand.choose(tool="blast")
    left = []
    for size in (6, 24):
        hand.choose(blast__size=size)
        assert hand.drag((40, 78))["sounds"] == [("boom", 0.25)]
        assert hand.world.air.pressure.max() > 10
        left.append(hand.world.count("sand"))
        hand.act("Undo")
        assert not hand.world.air.pressure.any()
    assert hand.world.count("sand") == 3200 > left[0] > left[1] + 200


@pytest.mark.parametrize(
    ("tool", "end"), [("fan", "cancel"), ("blast", "cancel"), ("blast", "release")]
)
def test_a_gesture_that_is_called_off_or_leaves_the_world_does_nothing(hand, tool, end):
    hand.choose(tool=tool)
    hand.drag((40, 40), (-20, 40), end=end)
    assert (fans(hand), hand.world.count("fire"), hand.values["can_undo"]) == ([], 0, False)


def test_a_journal_replays_fans_and_blasts(hand):
    saved, tools = hand.world.save(), tool_state(hand.session.studio)
    entries = [
        *(["set", "tool", "fan"], ["press", 1, 20, 50], ["drag", 1, 50, 40], ["release", 1], 9),
        *(["set", "tool", "blast"], ["press", 1, 90, 50], ["release", 1], 9),
    ]
    for entry in entries:
        if isinstance(entry, list):
            hand.send(entry)
        else:
            hand.ask("step", entry)
    again = replay(World.load(saved), tools, entries)
    assert hand.world.air.vx.max() > 30
    assert (again.air.vx == hand.world.air.vx).all()
    assert (again.mask("fire") == hand.world.mask("fire")).all()


@pytest.mark.parametrize("way", [-1, 1])
def test_push_carries_smoke_along_with_the_pointer(hand, way):
    hand.world.paint("smoke", 80, 70, 8)
    hand.choose(tool="push")
    hand.send(("press", 1, 80 - 20 * way, 68))
    for step in range(-20, 40, 3):
        hand.send(("drag", 1, 80 + step * way, 68))
        hand.ask("step", 1)
    assert (np.nonzero(hand.world.mask("smoke"))[1].mean() - 80) * way > 15


def test_the_air_view_and_the_thermal_view_take_each_others_place(hand):
    for chosen, other in (("air", "thermal"), ("thermal", "air"), ("air", "thermal")):
        hand.send(("set", f"view.{chosen}", True))
        assert (hand.values[f"view.{chosen}"], hand.values[f"view.{other}"]) == (True, False)
