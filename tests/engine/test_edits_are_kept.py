"""Every change counts as an edit, and none is discarded by the way."""

import pytest

from hand import Hand
from particle_playground import Effect
from particle_playground.particles.presets import PRESETS
from particle_playground.studio import studio


@pytest.fixture
def hand():
    return Hand()


@pytest.fixture
def pinned(hand):
    hand.choose(tool="pin", preset="fountain")
    hand.drag((40, 40))
    return hand


def edits(hand):
    return hand.send()["edits"]


def test_changing_a_pinned_effect_is_an_edit(pinned):
    before = edits(pinned)
    for size in (3, 4):
        pinned.choose(effect__size=size)
        assert edits(pinned) > before
        before = edits(pinned)


def test_a_new_command_is_an_edit_without_saying_so(hand, monkeypatch):
    monkeypatch.setattr(studio, "COMMANDS", ("flip",))
    monkeypatch.setattr(studio.Studio, "flip", lambda _: None, raising=False)
    before = edits(hand)
    assert hand.send(("flip",))["edits"] > before


def test_python_is_an_edit_only_if_it_changes_the_world(hand):
    hand.ask("run", "world.pin('sparks', 5, 5); world.place('heater', 9, 9); world.step(3)")
    before = edits(hand)
    hand.ask("run", "world.count('sand'), world.render()")
    assert edits(hand) == before
    for source in ("world.paint('sand', 9, 9)", "world.wind = 5", "world.props.emitters[0].x = 7"):
        hand.ask("run", source)
        assert edits(hand) > before
        before = edits(hand)


def test_choosing_and_looking_are_not_edits(hand):
    before = edits(hand)
    hand.choose(material="oil", size=3, view__thermal=True, tool="emit", preset="rain")
    hand.choose(effect__size=3, tool="select")
    hand.drag((5, 5), (50, 50))
    for action in ("Copy", "Mirror", "Undo", "Cancel"):
        hand.act(action)
    hand.send(("drag", 1, 9, 9), ("leave",))
    assert edits(hand) == before


def test_undo_and_redo_leave_the_worlds_sliders_where_they_were_moved(hand):
    hand.drag((40, 40))
    hand.choose(gravity=50, show=True)
    hand.act("Undo")
    assert (hand.world.count("sand"), hand.values["gravity"], hand.values["show"]) == (0, 50, True)
    hand.choose(wind=20)
    hand.act("Redo")
    assert hand.world.count("sand") > 0
    assert (hand.world.gravity, hand.world.wind) == (50, 20)


def test_undo_still_takes_back_the_forces_that_a_step_itself_set(hand):
    hand.drag((40, 40))
    hand.choose(gravity=50)
    hand.ask("script", "world.gravity = 0")
    seen = []
    for action in ("Undo", "Undo", "Redo", "Redo"):
        hand.act(action)
        seen.append(hand.world.gravity)
    assert seen == [50, 50, 50, 0]


def test_a_run_of_changes_to_an_emitter_is_a_step_of_its_own(pinned):
    for size in (3, 4, 5):
        pinned.choose(effect__size=size)
    pinned.act("Undo")
    assert [each.effect for each in pinned.world.props.emitters] == [PRESETS["fountain"]]
    assert pinned.values["effect.size"] == PRESETS["fountain"].size
    pinned.act("Redo")
    assert pinned.world.props.emitters[0].effect.size == pinned.values["effect.size"] == 5


def test_so_is_a_run_of_changes_to_a_fixture_but_choosing_it_is_not(hand):
    hand.choose(tool="source", source__rate=10)
    hand.drag((40, 20))
    hand.drag((40, 20))
    for rate in (20, 30):
        hand.choose(source__rate=rate)
    hand.act("Undo")
    assert hand.world.plumbing.fixtures[0].rate == hand.values["source.rate"] == 10
    hand.act("Undo")
    assert (hand.world.plumbing.fixtures, hand.values["can_undo"]) == ([], False)


def test_an_import_replaces_nothing_and_says_where_it_went(pinned):
    pinned.choose(effect__size=3)
    for speed in (11, 22):
        pinned.ask("import_effect", Effect(speed=speed).to_json().encode())
    assert "Imported 2" in pinned.send()["notices"][-1]
    assert pinned.values["effect.speed"] == 22
    assert pinned.world.props.emitters[0].effect == PRESETS["fountain"].but(size=3)
    pinned.choose(preset="imported")
    assert pinned.values["effect.speed"] == 11


def test_a_preset_keeps_its_edits_until_it_is_reset_and_that_can_be_undone(hand):
    hand.choose(tool="emit", preset="fountain", effect__size=3)
    for name in ("fountain", "fountain", "smoke", "fountain"):
        hand.choose(preset=name)
    assert (hand.values["effect.size"], hand.values["presets"]["edited"]) == (3, ["fountain"])
    hand.act("Reset effect")
    assert hand.values["effect.size"] == PRESETS["fountain"].size
    hand.act("Reset effect")
    assert hand.values["effect.size"] == 3


def test_clicking_a_pin_shows_its_effect_and_keeps_the_one_being_edited(pinned):
    pinned.choose(preset="smoke", effect__size=3)
    pinned.drag((41, 42))
    assert pinned.values["effect.size"] == PRESETS["fountain"].size
    pinned.choose(effect__size=7)
    pinned.choose(preset="smoke")
    assert (pinned.values["effect.size"], pinned.world.props.emitters[0].effect.size) == (3, 7)


def test_a_click_outside_a_pins_ring_pins_another(pinned):
    pinned.drag((47, 40))
    assert len(pinned.world.props.emitters) == 2


def test_edits_to_the_effect_of_a_pin_that_was_let_go_become_a_preset(pinned):
    pinned.act("Cancel")
    pinned.drag((40, 40))
    pinned.choose(tool="emit", effect__size=7)
    pinned.choose(preset="smoke")
    pinned.choose(preset="custom")
    assert pinned.values["effect.size"] == 7
    assert pinned.world.props.emitters[0].effect == PRESETS["fountain"]


def test_a_child_that_is_switched_off_and_on_keeps_its_edits(hand):
    hand.choose(preset="fountain", effect__has_child=True, child__count=77)
    hand.choose(effect__has_child=False)
    hand.choose(preset="smoke", effect__has_child=True, child__count=5)
    hand.choose(preset="fountain", effect__has_child=True)
    assert hand.session.studio.effects.effect.child.count == 77


def test_a_refused_picture_is_no_edit_and_no_step(hand):
    hand.drag((40, 40))
    hand.act("Undo")
    before = edits(hand)
    with pytest.raises(ValueError, match="makes no cells"):
        hand.ask("picture", 2, 2, bytes(16))
    assert edits(hand) == before
    assert (hand.values["can_undo"], hand.values["can_redo"]) == (False, True)


@pytest.mark.parametrize(("has_worked", "steps"), [(True, 2), (False, 1)])
def test_a_trial_is_one_step_or_none(hand, has_worked, steps):
    hand.drag((40, 40))
    hand.ask("begin_trial")
    hand.ask("run", "world = World(30, 30)")
    hand.ask("resize", 20, 20)
    hand.ask("script", "world.fill('ice', 0, 0, 2, 2)")
    hand.ask("end_trial", has_worked)
    assert hand.world.count("ice") == 4 * has_worked
    for _ in range(steps - 1):
        hand.act("Undo")
    assert hand.world.count("sand")
    hand.act("Undo")
    assert not hand.values["can_undo"]
