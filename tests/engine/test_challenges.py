"""Each challenge is played with the page's tools, to win and to lose."""

from weakref import ref

import pytest

from gauges import SECOND
from hand import Hand
from particle_playground import World
from particle_playground.scenes import CHALLENGES, GALLERY, gallery, script_of
from particle_playground.scenes.catalog import GROUPS

PIPE = (270, 270), (270, 100), (378, 100), (378, 116)
GUTTERS = ((244, 132), (294, 146)), ((284, 158), (334, 172)), ((324, 184), (374, 198))
WIRES = ((242, 230), (262, 230)), ((283, 148), (301, 165)), ((322, 218), (352, 222))
GRASS_CUT, LINE_CUT = ((340, 234), (354, 234)), ((352, 197),)
WINS = {
    "sink-the-boat": [[(300, 110)]],
    "save-the-cabin": [GRASS_CUT, LINE_CUT],
    "hole-in-one": [[(256, 130)]],
    "catch-the-spring": GUTTERS,
    "fill-the-tank": [PIPE, [(270, 200), (270, 170)]],
    "light-the-lamps": WIRES,
}
LOSSES = {
    "sink-the-boat": [[(390, 158)]],  # as near to the boat as is allowed
    "save-the-cabin": [],
    "hole-in-one": [[(298, 205)], [(284, 200)], [(270, 185)]],
    "catch-the-spring": [[(x, 140), (x, 190)] for x in (300, 330, 360)],
    "fill-the-tank": [[(270, 200), *PIPE[1:]], [(270, 160), (270, 130)]],
    "light-the-lamps": [*WIRES[:2], [(322, 130), (398, 150)]],  # which is too far for one wire
}


def begin(name):
    hand = Hand()
    hand.ask("scene", name)
    hand.send()
    return hand


def play(hand, moves):
    for points in moves:
        assert not hand.drag(*points)["notices"]


def outcome(hand, seconds=25):
    for _ in range(seconds):
        hand.ask("step", SECOND)
        hand.send()
        if hand.values["challenge"]["outcome"]:
            break
    return hand.values["challenge"]["outcome"]


def moves_left(hand):
    return [move["left"] for move in hand.values["challenge"]["moves"]]


def test_every_script_is_in_one_group_and_has_a_line_on_what_to_try():
    assert {*map(script_of, gallery())} == {*GALLERY.glob("*.py"), *CHALLENGES.glob("*.py")}
    ideas = [entry.idea for group in GROUPS.values() for entry in group.values()]
    assert len(ideas) == len(gallery())
    assert all(10 < len(idea) < 50 for idea in ideas)


@pytest.mark.parametrize("name", GROUPS["Challenges"])
def test_good_moves_win(name):
    hand = begin(name)
    play(hand, WINS[name])
    assert outcome(hand) == "won"
    assert hand.values["challenge"]["percent"] == 100


@pytest.mark.parametrize("name", GROUPS["Challenges"])
def test_waiting_gains_nothing_and_bad_moves_lose(name):
    hand = begin(name)
    start = hand.values["challenge"]["percent"]
    assert (outcome(hand, 2), hand.values["challenge"]["percent"]) == ("", start)
    play(hand, LOSSES[name])
    assert outcome(hand) == "lost"


@pytest.mark.parametrize(
    "cheat",
    [
        ("set", "tool", "brush"),
        ("set", "material", "metal"),
        ("set", "size", 40),
        ("set", "replace", True),
        ("set", "gravity", -100),
        ("set", "preset", "rain"),
        ("act", "Cut"),
        ("cue", "play"),
    ],
    ids=str,
)
def test_only_the_moves_on_offer_can_be_made(cheat):
    hand = begin("light-the-lamps")
    before = dict(hand.values)
    assert "gives you only the wire" in hand.send(cheat)["notices"][0]
    assert hand.values == before


def test_only_a_pump_that_points_the_wrong_way_asks_to_be_turned():
    for way, asks in ((-30, False), (30, True)):
        hand = begin("fill-the-tank")
        play(hand, [PIPE, [(270, 200), (270, 200 + way)]])
        outcome(hand, 2)
        assert any(hint["action"] for hint in hand.overlay["hints"]) == asks


def test_the_eyedropper_is_no_way_round_that():
    hand = begin("fill-the-tank")
    hand.choose(tool="eyedropper")
    hand.drag((270, 270))
    assert hand.drag((378, 150))["notices"]
    assert not hand.world.mask("water")[:200].any()


def test_a_move_that_is_refused_is_not_spent_and_leaves_nothing_to_undo():
    hand = begin("catch-the-spring")
    hand.ask("forget")
    assert hand.drag((100, 100), (140, 100))["notices"] == ["Start inside the dashed box."]
    assert hand.drag((300, 150))["notices"] == ["Drag from one end to the other."]
    hand.drag((300, 150), (340, 150), end="cancel")
    assert (moves_left(hand), hand.values["can_undo"]) == ([3], False)


def test_two_fingers_cannot_share_one_charge():
    hand = begin("sink-the-boat")
    frame = hand.send(
        ("press", 1, 390, 100), ("press", 2, 300, 110), ("release", 1), ("release", 2)
    )
    assert frame["notices"] == ["You have no charge left. Undo takes one back."]


def test_undo_gives_a_move_back_even_after_a_loss_and_try_again_gives_them_all():
    hand = begin("light-the-lamps")
    play(hand, LOSSES["light-the-lamps"])
    assert outcome(hand) == "lost"
    hand.choose(tool="brush", material="sand", size=20)  # all is allowed once it is decided
    hand.act("Undo")
    assert (moves_left(hand), hand.values["challenge"]["isTiming"]) == ([1], False)
    play(hand, WIRES[2:])
    assert outcome(hand) == "won"
    hand.act("Try again")
    assert (moves_left(hand), outcome(hand, 1)) == ([3], "")


@pytest.mark.parametrize(
    "leave",
    [
        lambda hand: hand.ask("scene", "hourglass"),
        lambda hand: hand.ask("scene", "hole-in-one", False),  # as an embed does
        lambda hand: hand.ask("load", hand.world.save()),
        lambda hand: hand.ask("script", "world.fill('wire', 0, 0, 640, 360)"),
        lambda hand: hand.act("Clear"),
    ],
)
def test_leaving_frees_the_tools_and_undo_returns_to_the_challenge(leave):
    hand = begin("light-the-lamps")
    play(hand, WIRES[:1])
    leave(hand)
    hand.send(("set", "tool", "brush"))
    assert (hand.values["challenge"], hand.values["tool"]) == (None, "brush")
    hand.act("Undo")
    assert (moves_left(hand), hand.values["tool"]) == ([2], "line")


@pytest.mark.parametrize(
    "end",
    [
        lambda hand: hand.act("Leave the challenge"),
        lambda hand: hand.act("Clear"),
        lambda hand: hand.act("Undo"),
        lambda hand: hand.ask("scene", "hourglass"),
        lambda hand: (hand.ask("scene", "hole-in-one"), hand.act("Leave the challenge")),
        lambda hand: (play(hand, WIRES), outcome(hand)),
    ],
)
def test_the_visitor_gets_their_own_tool_back_when_it_ends(end):
    hand, own = Hand(), {"tool": "ellipse", "material": "oil", "size": 9, "replace": True}
    hand.choose(**own, ball__size=20)
    hand.ask("scene", "light-the-lamps")
    hand.send()
    assert not own.items() & hand.values.items()
    end(hand)
    hand.send()
    assert (own | {"ball.size": 20}).items() <= hand.values.items()


def test_a_stroke_that_outlasts_the_challenge_keeps_its_material():
    hand = begin("save-the-cabin")
    hand.drag(*GRASS_CUT, end=None)
    hand.world.fill("empty", 360, 180, 60, 56)  # the cabin, without waiting for the fire
    assert outcome(hand) == "lost"
    hand.send(("release", 1))
    hand.send()
    assert (hand.world.count("sand"), hand.values["material"]) == (0, "sand")


def test_reading_the_world_from_python_is_fair_and_changing_it_is_not():
    hand = begin("fill-the-tank")
    hand.ask("run", "world.count('water')")
    assert not hand.send()["notices"]
    hand.ask("run", "world.fill('water', 356, 120, 44, 52)")
    assert "challenge is over" in hand.send()["notices"][0]
    assert hand.values["challenge"] is None


def test_a_link_holds_only_the_scenery():
    assert World.from_link(begin("hole-in-one").ask("link")).live.attempt is None


def test_a_world_is_freed_as_soon_as_it_is_left():
    hand = begin("light-the-lamps")
    play(hand, WIRES[:1])
    hand.send(("set", "tool", "brush"))
    first = ref(hand.world.simulation)
    hand.act("Try again")
    assert first() is None
    second = ref(hand.world.simulation)
    del hand
    assert second() is None
