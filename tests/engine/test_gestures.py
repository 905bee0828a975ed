"""A gesture does what it looks like, and no more."""

import numpy as np
import pytest

from hand import Hand
from particle_playground.studio.controls import FLAT_ONLY
from particle_playground.studio.tools import TOOLS, throwing


@pytest.fixture
def hand():
    return Hand()


@pytest.fixture
def rig(hand):
    """A meter at x = 40, a valve at 80 and a pump at 120."""
    hand.world.place("pipe", 10, 20, to=(150, 20), radius=2)
    for kind, x in {"meter": 40, "valve": 80, "pump": 120}.items():
        hand.world.place(kind, x, 20)
    return hand


def settings(hand, kind, name):
    return [getattr(each, name) for each in hand.world.plumbing.fixtures if each.kind == kind]


def extent(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max(), rows.max()


@pytest.mark.parametrize("x", [40, 80, 120])
@pytest.mark.parametrize("tool", ["brush", "line"])
def test_a_stroke_from_beside_a_meter_valve_or_pump_draws_and_leaves_it_alone(rig, tool, x):
    rig.choose(tool=tool, material="wood", size=0)
    rig.drag((x, 25), (x, 26), (x, 60))
    assert extent(rig.world.mask("wood")) == (x, 25, x, 60)
    assert settings(rig, "meter", "x") == [40]
    assert settings(rig, "valve", "open") == settings(rig, "pump", "on") == [True]
    rig.act("Undo")
    assert (rig.world.count("wood"), rig.values["can_undo"]) == (0, False)


def test_a_stroke_that_starts_on_a_balloon_still_draws(hand):
    hand.world.emit("balloons", 80, 50, count=1, emitter="point")
    hand.choose(material="wood", size=0)
    hand.drag((80, 50), (120, 50))
    assert hand.world.count("wood") == 41


@pytest.mark.parametrize("tool", ["brush", "meter"])
def test_a_meter_that_is_picked_up_is_still_saved_and_escape_puts_it_back(rig, tool):
    rig.choose(tool=tool)
    before = rig.world.save()
    assert "Escape" in rig.drag((40, 20))["notices"][0]
    assert rig.world.save() == before
    assert rig.overlay["figures"]
    rig.act("Cancel")
    assert (rig.overlay["figures"], rig.values["can_undo"]) == ([], False)
    rig.drag((60, 20))
    assert settings(rig, "meter", "x")[0] == 40


@pytest.mark.parametrize("gesture", [[(40, 70)], [(40, 70), (90, 70)]])
def test_only_the_meter_tool_throws_a_carried_meter_away(rig, gesture):
    rig.drag((40, 20))
    rig.drag(*gesture)
    assert settings(rig, "meter", "x") == [40]
    assert (rig.world.count("sand") > 0) == (len(gesture) > 1)


@pytest.mark.parametrize("tool", ["rectangle", "pipe", "source", "launch", "meter"])
def test_escape_calls_off_a_gesture(rig, tool):
    rig.choose(tool=tool)
    before = rig.world.save()
    rig.drag((60, 60), (60, 20), end=None)
    rig.send(("act", "Cancel"), ("release", 1))
    assert (rig.world.save(), rig.values["can_undo"]) == (before, False)


@pytest.mark.parametrize(
    ("kind", "name", "values"),
    [
        ("source", "material", ["water", "lava"]),
        ("heater", "temperature", [300, 900]),
        ("cooler", "temperature", [-10, -90]),
        ("pump", "head", [50, 400]),
    ],
)
def test_a_setting_chosen_for_the_next_fixture_leaves_the_last_alone(hand, kind, name, values):
    hand.world.place("pipe", 10, 20, to=(150, 20), radius=2)
    hand.choose(tool=kind)
    for x, value in zip((40, 100), values, strict=True):
        hand.choose(**{f"{kind}__{name}": value})
        hand.drag((x, 20))
    assert settings(hand, kind, name) == values


@pytest.mark.parametrize(
    ("how", "spot", "water"),
    [
        ({"tool": "fill"}, (80, 10), 2000),
        ({"tool": "fill"}, (80, 60), 0),
        ({"replace": True, "size": 60}, (80, 60), 0),
    ],
)
def test_erasing_one_material_leaves_fixtures_and_wind(hand, how, spot, water):
    hand.world.fill("water", 40, 50, 80, 25)
    hand.world.place("heater", 70, 60)
    hand.world.place("source", 60, 30)
    hand.world.wind_zone(50, 20, 40, 40)
    hand.choose(material="empty", **how)
    hand.drag(spot)
    assert len(hand.world.plumbing.fixtures) == 2
    assert np.count_nonzero(hand.world.matter.zones.numbers) == 1600
    assert hand.world.count("water") == water


def test_cut_and_paste_moves_emitters_and_labels_and_shows_them_first(hand):
    hand.world.fill("sand", 10, 10, 4, 21)
    hand.world.pin("flame", 20, 15)
    hand.world.label("Here", 25, 25)
    hand.choose(tool="select")
    hand.drag((10, 10), (30, 30))
    hand.act("Cut")
    assert (hand.world.props.emitters, hand.world.props.labels) == ([], [])
    hand.send(("drag", 1, 100, 50))
    figures = {each["kind"]: list(each["points"]) for each in hand.overlay["figures"]}
    assert figures == {"stamp": [(90, 40), (110, 60)], "ring": [(100, 45)]}
    assert hand.overlay["labels"] == [{"text": "Here", "x": 105, "y": 55}]
    hand.drag((100, 50))
    assert extent(hand.world.mask("sand")) == (90, 40, 93, 60)
    assert [(each.x, each.y) for each in hand.world.props.emitters] == [(100, 45)]
    assert [(each.x, each.y) for each in hand.world.props.labels] == [(105, 55)]


@pytest.mark.parametrize(
    ("action", "wood"), [("Mirror", (107, 45, 110, 55)), ("Rotate", (95, 40, 105, 43))]
)
def test_a_stamp_is_mirrored_or_rotated_and_so_is_its_picture(hand, action, wood):
    hand.world.fill("wood", 10, 10, 4, 11)
    hand.choose(tool="select")
    hand.drag((10, 10), (30, 20))
    hand.act("Cut")
    before = hand.values["stamp.picture"]
    hand.act(action)
    hand.drag((100, 50))
    assert extent(hand.world.mask("wood")) == wood
    assert hand.values["stamp.picture"] != before


@pytest.mark.parametrize("action", ["Paste", "Mirror", "Rotate"])
def test_there_must_be_something_to_stamp(hand, action):
    assert hand.act(action)["notices"] == ["Select something and copy it first."]
    assert hand.values["tool"] == "brush"


@pytest.mark.parametrize("how", ["shift", "snap"])
@pytest.mark.parametrize(
    ("tool", "to", "box"),
    [
        ("line", (120, 58), (60, 50, 120, 50)),
        ("line", (55, 10), (60, 10, 60, 50)),
        ("line", (26, 76), (30, 50, 60, 80)),
        ("rectangle", (90, 40), (60, 20, 90, 50)),
        ("ellipse", (50, 90), (20, 50, 60, 90)),
    ],
)
def test_snapping_straightens_lines_and_squares_boxes(hand, how, tool, to, box):
    hand.choose(tool=tool, material="wood", size=0)
    hand.drag((60.5, 50.5), to, end=None)
    hand.choose(**{how: True})
    xs, ys = np.floor(hand.overlay["figures"][0]["points"]).T
    hand.send(("release", 1))
    assert extent(hand.world.mask("wood")) == box == (min(xs), min(ys), max(xs), max(ys))


def test_a_snapped_pipe_is_straight(hand):
    hand.choose(tool="pipe", pipe__size=0, shift=True)
    hand.drag((10, 50), (40, 90), (109, 56))
    assert hand.world.plumbing.pipe == {hand.world.plumbing.index(x, 50) for x in range(10, 110)}


def test_a_pipes_preview_follows_the_hand_and_stays_short(hand):
    hand.choose(tool="pipe")
    hand.drag((10, 10), end=None)
    for x in range(11, 150):
        points = hand.send(("drag", 1, x, 10))["overlay"]["figures"][0]["points"]
        assert points[-1] == (x, 10)
        assert len(points) < 40


def test_a_preset_stops_when_its_panel_is_left(hand):
    hand.choose(tool="emit", preset="fountain")
    hand.choose(tool="pin")
    assert hand.values["preset"] == "fountain"
    hand.choose(tool="brush")
    hand.ask("step", 30)
    assert (hand.values["preset"], len(hand.world.particles)) == ("", 0)


def sky_after(**values):
    hand = Hand()
    hand.choose(tool="launch", space=True)
    hand.choose(**values)
    hand.ask("step", 130)
    hand.send()
    return hand.session.pixels.tobytes()


def test_in_the_sky_a_control_is_disabled_or_else_it_works(hand):
    hand.choose(tool="launch", space=True)
    assert hand.values["disabled"] == FLAT_ONLY
    assert set(throwing.Launch.controls) - set(FLAT_ONLY) == {"shell", "space"}
    assert sky_after(shell="ring") != sky_after(shell="willow")
    hand.choose(space=False)
    assert not hand.values["disabled"]


@pytest.mark.parametrize("tool", sorted(TOOLS.keys() - {"launch"}))
def test_taking_up_a_tool_leaves_the_sky(hand, tool):
    hand.choose(tool="launch", space=True)
    hand.choose(tool=tool)
    assert not hand.values["space"]
