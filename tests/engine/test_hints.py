"""Rigs that are drawn by hand say why they do not work, and healthy ones say nothing."""

import numpy as np
import pytest

from gauges import SECOND
from hand import Hand
from particle_playground.scenes import open_scene
from particle_playground.scenes.opening import opening
from particle_playground.studio.checksum import checksum
from particle_playground.studio.hints import LOOK_TICKS

ARCH = (80, 105), (80, 40), (150, 40), (150, 160)


def hints(hand, seconds=0):
    """Everything that was said in that time, the latest last; or with no time, what is said now."""
    said = []
    for _ in range(seconds * SECOND // LOOK_TICKS or 1):
        hand.ask("step", LOOK_TICKS if seconds else 0)
        hand.send()
        said += [hint["text"] for hint in hand.overlay["hints"] if hint["text"]]
    return said


def use(hand, tool, *points, **values):
    hand.choose(tool=tool, **values)
    assert not hand.drag(*points)["notices"]


def turn(hand):
    (hint,) = hand.overlay["hints"]
    hand.send(("act", hint["action"], hint["x"], hint["y"]))


@pytest.fixture
def hand():
    """A metal pot of water from (40, 60) to (120, 120), over a stone floor at 134."""
    hand = Hand(320, 180)
    use(hand, "rectangle", (20, 134), (130, 179), material="stone")
    use(hand, "brush", (40, 60), (40, 120), (120, 120), (120, 60), material="metal", size=2)
    use(hand, "rectangle", (43, 75), (117, 117), material="water")
    return hand


@pytest.mark.parametrize(("y", "words"), [(128, "not touching"), (133, "does not touch the pot")])
def test_a_heater_under_a_pot_says_that_it_must_touch_it(hand, y, words):
    use(hand, "heater", (60, y), (100, y))
    assert hints(hand) == []
    (hint,) = hints(hand, 1)  # and so not at the first look
    assert words in hint
    use(hand, "brush", (60, 124), (100, 124), material="metal", size=8)
    assert hints(hand, 1) == []


@pytest.mark.parametrize("ends", [((60, 122), (100, 122)), ((60, 100),), ((250, 60), (280, 60))])
def test_a_heater_on_a_pot_or_in_it_or_far_from_anything_says_nothing(hand, ends):
    use(hand, "heater", *ends, heater__temperature=90)
    assert hints(hand, 2) == []


def test_a_heater_that_has_melted_its_ice_says_nothing(hand):
    use(hand, "brush", (140, 100), material="ice", size=2)
    use(hand, "heater", (140, 100))
    assert hints(hand, 3) == []
    assert not hand.world.count("ice")


def test_a_heater_in_wall_says_that_no_heat_gets_through(hand):
    use(hand, "rectangle", (200, 100), (260, 120), material="wall")
    use(hand, "heater", (210, 110), (250, 110))
    assert "wall" in hints(hand, 2)[-1]


def test_an_empty_siphon_says_so_until_a_pump_starts_it(hand):
    use(hand, "pipe", *ARCH)
    assert "siphon must be full" in hints(hand, 3)[-1]
    use(hand, "pump", (100, 40), (130, 40))
    assert hints(hand) == []
    hints(hand, 2)
    hand.drag((100, 40))  # which stops it
    assert hints(hand, 2) == []
    assert hand.world.mask("water")[:, 135:].sum() > 500


def test_a_pipe_that_ends_above_the_water_is_no_siphon(hand):
    use(hand, "pipe", *ARCH[:3], (150, 60))
    assert hints(hand, 3) == []


def test_a_backward_pump_is_turned_by_one_tap_which_is_one_step_to_undo(hand):
    use(hand, "pipe", *ARCH[:3])
    use(hand, "pump", (120, 40), (90, 40))
    hand.choose(tool="brush")
    assert "wrong way" in hints(hand, 2)[-1]
    turn(hand)
    assert hand.overlay["hints"] == []
    assert hints(hand, 2) == []
    assert hand.world.mask("water")[:, 150:].sum() > 100
    hand.act("Undo")
    assert [each.direction for each in hand.world.plumbing.fixtures] == [180]


def test_the_pump_tool_turns_a_pump_by_its_button_or_by_a_drag(hand):
    use(hand, "pipe", (200, 40), (300, 40))
    use(hand, "pump", (250, 40), (250, 10))  # square to the pipe
    (pump,), ways = hand.world.plumbing.fixtures, []
    for _ in range(3):
        ways.append(hand.world.plumbing.network.seats[pump].way(pump.direction))
        turn(hand)
    assert ways[0] == -ways[1] == ways[2]
    hand.drag((250, 40), (280, 10))
    assert (hand.world.plumbing.fixtures, pump.direction, pump.on) == ([pump], 45, True)
    assert hand.send(("act", "Turn the pump", 5, 5))["notices"] == ["There is no pump there."]


def test_a_pump_that_has_emptied_its_tank_is_not_called_wrong(hand):
    use(hand, "brush", (185, 150), (185, 179), (220, 179), (220, 150), material="stone", size=1)
    use(hand, "rectangle", (187, 160), (218, 177), material="water")
    use(hand, "pipe", (200, 172), (200, 40), (80, 40), (80, 105))
    use(hand, "pump", (200, 100), (200, 70), pump__head=300)
    assert not [text for text in hints(hand, 5) if "wrong" in text]
    assert not hand.world.mask("water")[160:171, 187:219].any()


def test_a_weak_pump_says_what_it_needs(hand):
    use(hand, "pipe", *ARCH[:3])
    use(hand, "pump", (100, 40), (130, 40), pump__head=20)
    assert "too weak" in hints(hand, 5)[-1]


def test_a_long_pipe_tells_how_full_it_is_until_it_delivers(hand):
    use(hand, "pipe", (180, 30), (290, 30))
    use(hand, "source", (180, 30), source__rate=120)
    shares = [int(text.split()[-1][:-1]) for text in hints(hand, 6)]
    assert len(shares) > 3
    assert shares == sorted(set(shares))
    assert hints(hand) == []
    assert hand.world.mask("water")[40:, 280:].any()


def test_looking_changes_nothing():
    watched, alone = Hand(), open_scene("siphon")
    watched.ask("scene", "siphon")
    hints(watched, 1)
    alone.step(SECOND)
    assert checksum(watched.world) == checksum(alone)


def test_the_pipework_covers_every_pipe_and_little_else(hand):
    use(hand, "pipe", *ARCH, (300, 100))
    use(hand, "meter", (120, 40))
    covered = np.zeros((180, 320), bool)
    for left, top, right, bottom in hand.values["pipework"]:
        covered[top:bottom, left:right] = True
    pipes = hand.world.matter.enclosed_in()
    assert covered[pipes].all()
    assert covered.sum() < 3 * pipes.sum()


RIGGED = "fountain frozen-lake pressure-chamber siphon thermostat viscosity-race water-tower"


@pytest.mark.parametrize("name", [*RIGGED.split(), "volcano", "water-mill", "waterfall", "opening"])
def test_a_ready_made_rig_needs_no_hint(name):
    hand = Hand()
    hand.session.studio.adopt(opening(278, 480) if name == "opening" else open_scene(name))
    assert hints(hand, 2) == []
