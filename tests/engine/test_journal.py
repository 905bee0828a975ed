"""A saved world and the journal of what came after make the world that the visitor had."""

import json

import pytest

from hand import Hand
from saved_worlds import everything


def replayed(hand, *frames):
    """Saves, and plays the frames. Returns the world that another session makes of the journal."""
    state, data = hand.ask("begin_save")["toolState"], hand.ask("finish_save")
    journal = []
    for commands in frames:
        journal += [*commands, hand.send(*commands, seconds=1 / 60)["ticks"]]
    other = Hand()
    other.ask("replay", *json.loads(json.dumps([state, journal])), data)
    return other.world


@pytest.mark.parametrize("tool", ["brush", "line", "launch", "emit", "pin", "pipe", "heater"])
def test_a_gesture_over_a_running_world_is_done_again_exactly(tool):
    hand = Hand()
    hand.choose(tool=tool, material="water", size=9, effect__count=7)
    press, drag, release = [("press", 1, 40, 20)], [("drag", 1, 90, 30)], [("release", 1)]
    world = replayed(hand, [], press, [], [], drag, [], release, [])
    assert world.save() == hand.world.save()
    assert everything(world) != everything(Hand().world)


def test_a_slider_still_reaches_what_was_selected_before_the_save():
    hand = Hand()
    hand.choose(tool="pin")
    hand.drag((80, 20))
    assert replayed(hand, [("set", "effect.size", 3)]).props.emitters[0].effect.size == 3
    hand.choose(tool="source")
    for _ in ("place", "select"):
        hand.drag((20, 20))
    assert replayed(hand, [("set", "source.rate", 20)]).plumbing.fixtures[0].rate == 20


def test_a_refused_command_is_passed_over():
    stroke = [("set", "material", "cheese"), ("press", 1, 40, 20), ("release", 1)]
    assert replayed(Hand(), stroke).count("sand")


def test_a_journal_cannot_hold_a_script():
    hand = Hand()
    state, data = hand.ask("begin_save")["toolState"], hand.ask("finish_save")
    script = "world.fill('wood', 0, 0, 5, 5)"
    hand.ask("replay", state, [["run", script], ["script", script]], data)
    assert hand.world.count("wood") == 0


def test_the_undo_history_goes_over_to_another_session():
    hand, other = Hand(), Hand()
    hand.choose(material="wood")
    hand.drag((20, 20))
    hand.choose(tool="pin")
    hand.drag((80, 20))
    hand.act("Undo")
    other.ask("load", hand.ask("save"))
    other.ask("import_undo", hand.ask("export_undo"))
    for action in ("Redo", "Undo", "Undo", "Redo"):
        hand.act(action)
        other.act(action)
        assert everything(other.world) == everything(hand.world)
    assert other.world.count("wood")
