"""Recording a show with the Fireworks tool, and editing it."""

import pytest

from hand import Hand
from optics import fly_until_burst
from particle_playground import World
from particle_playground.studio.journal import replay, tool_state


def launches(world, ticks):
    """The tick and place of each rocket that leaves."""
    seen = []
    for tick in range(ticks):
        world.sounds.clear()
        world.step()
        seen += [(tick, sound.x) for sound in world.sounds if sound.name == "whoosh"]
    return seen


@pytest.fixture
def hand():
    """It has recorded rockets at ticks 10 and 30, in a show of 50."""
    hand = Hand()
    hand.choose(tool="launch")
    hand.send(("cue", "record"))
    for wait, x in ((10, 40), (20, 120)):
        hand.ask("step", wait)
        hand.drag((x, 50))
    hand.ask("step", 19)
    assert [sound.name for sound in hand.world.sounds] == ["whoosh"]  # each left as it was recorded
    hand.send(("cue", "stop"))
    return hand


def test_a_show_plays_as_it_was_recorded_once_or_in_a_loop(hand):
    assert launches(hand.world, 60) == []
    hand.send(("cue", "play"))
    assert launches(hand.world, 120) == [(10, 40), (30, 120)]
    hand.send(("cue", "loop", True), ("cue", "seek", 20), ("cue", "play"))
    shared = World.from_link(hand.ask("link"))
    assert launches(shared, 70) == [(10, 120), (40, 40), (60, 120)]
    assert all(name != "random" for _, name, _ in hand.values["timeline.marks"])


def test_launches_are_moved_and_deleted_and_that_is_undone(hand):
    hand.send(("cue", "move", 0, 999), ("cue", "delete", 1))
    assert [tick for tick, *_ in hand.values["timeline.marks"]] == [49]
    assert hand.send(("cue", "delete", 1))["notices"]
    hand.act("Undo")
    assert [tick for tick, *_ in hand.values["timeline.marks"]] == [49, 30]
    hand.send(("cue", "empty"))
    assert hand.values["timeline.state"]["length"] == 0


def test_recording_over_a_loop_keeps_its_length_and_a_journal_does_the_same(hand):
    hand.send(("cue", "loop", True), ("cue", "record"))
    saved, state = hand.world.save(), tool_state(hand.session.studio)
    hand.ask("step", 55)
    hand.drag((80, 50))
    assert [tick for tick, *_ in hand.values["timeline.marks"]] == [10, 30, 5]
    again = replay(World.load(saved), state, [55, ["press", 1, 80, 50], ["release", 1]])
    assert again.simulation.cues.timeline == hand.world.simulation.cues.timeline


@pytest.mark.parametrize("across", [-50, 0, 70])
def test_a_rocket_bursts_where_it_was_dragged_to(across):
    hand = Hand(240, 160)
    hand.choose(tool="launch", shell="ring")
    hand.drag((100, 150), (100 + across, 70))
    assert abs(fly_until_burst(hand.world) - (100 + across + 70j)) < 1.5


def test_the_effect_editor_makes_shells():
    hand = Hand()
    hand.choose(effect__count=23, effect__ignites=True, tool="launch", shell="your effect")
    hand.drag((80, 90))
    fly_until_burst(hand.world)
    assert (hand.world.system.live("life") > 0.8).sum() == 23
