"""Dropping, loosening, pinning and throwing pieces, with the page's commands."""

import numpy as np
import pytest

from gauges import ticks_until
from hand import Hand
from lab import box
from particle_playground import World
from test_journal import replayed

READY_MADE = ["ball", "crate", "plank"]


@pytest.fixture
def hand():
    return Hand()


def use(hand, tool, *points, **values):
    """Returns what the page is told."""
    hand.choose(tool=tool, **values)
    return " ".join(hand.drag(*points)["notices"])


def place_of(piece):
    return pytest.approx((piece.x, piece.y), abs=1)


def hinges(hand):
    return [each for each in hand.world.plumbing.fixtures if each.kind == "hinge"]


def test_a_new_world_is_breakable_unless_the_visitor_has_said_not(hand):
    assert not hand.values["breakable"]
    hand.act("Clear")
    assert hand.values["breakable"]
    hand.act("Undo")
    assert not hand.world.breakable
    hand.ask("start", 160, 100)
    hand.ask("resize", 120, 90)
    assert hand.world.breakable
    hand.choose(breakable=False)
    for action in ("Undo", "Clear"):
        hand.act(action)
        assert not hand.world.breakable


def test_an_old_drawing_stays_unbreakable_when_it_is_resized(hand):
    hand.act("Clear")
    hand.ask("load", World(60, 40).save())
    hand.ask("resize", 120, 90)
    assert not hand.world.breakable


@pytest.mark.parametrize("tool", READY_MADE)
def test_a_click_drops_one_piece_of_the_chosen_size_and_material(hand, tool):
    assert not use(hand, tool, (80, 30), **{f"{tool}.size": 12, f"{tool}.material": "metal"})
    [piece] = hand.world.pieces
    assert (piece.x, piece.y) == pytest.approx((80.5, 30.5))
    assert piece.cells == hand.world.count("metal")
    assert hand.world.mask("metal").any(axis=0).sum() == 25
    ticks_until(hand.world, lambda: hand.world.pieces[0].resting, 400, 10)
    assert hand.world.mask("metal")[-1].any()
    assert ("thud", pytest.approx(0.5, abs=0.1)) in [each[:2] for each in hand.send()["sounds"]]


@pytest.mark.parametrize("tool", READY_MADE)
@pytest.mark.parametrize("material", ["stone", "sand", "water"])
def test_one_that_is_put_into_the_ground_lies_on_it(hand, tool, material):
    hand.world.fill(material, 0, 70, 160, 30)
    assert not use(hand, tool, (80, 72 if material == "stone" else 95))
    assert hand.world.count(material) == 160 * 30
    assert hand.world.mask("wood")[69].any()


@pytest.mark.parametrize("tool", READY_MADE)
def test_one_in_a_corner_is_whole(hand, tool):
    use(hand, tool, (80, 50), plank__size=12)
    use(hand, tool, (-9, 99))
    middle, corner = hand.world.pieces
    assert middle.cells == corner.cells


def test_steam_makes_way_but_stays_on_its_side_of_a_wall(hand):
    box(hand.world, "wall", 60, 20, 34, 50)
    hand.world.fill("steam", 61, 21, 32, 24)
    assert not use(hand, "ball", (77, 33))
    assert place_of(hand.world.pieces[0]) == (77.5, 33.5)
    assert hand.world.mask("steam")[21:69, 61:93].sum() == hand.world.count("steam") == 32 * 24


@pytest.mark.parametrize("filling", ["stone", "water", "steam"])
def test_where_there_is_no_room_it_says_so_and_changes_nothing(hand, filling):
    hand.world.fill(filling, 0, 0, 160, 100)
    before = hand.world.save()
    assert "no room for a crate" in use(hand, "crate", (80, 50))
    assert hand.world.save() == before
    assert not hand.values["can_undo"]


def test_an_outline_shows_where_it_will_go(hand):
    hand.world.fill("stone", 0, 50, 160, 50)
    hand.choose(tool="crate", crate__size=5)
    hand.send(("drag", 1, 80, 49))
    [figure] = hand.overlay["figures"]
    assert (figure["kind"], figure["points"][::2]) == ("ghost", [(75, 39), (85, 49)])
    hand.send(("drag", 1, 80, 90))
    assert hand.overlay["figures"][0]["kind"] == "ghost refused"


@pytest.mark.parametrize("thickness", [2, 5])
@pytest.mark.parametrize("end", [(40, 21), (101, 60), (10, 30)])
def test_a_plank_is_dragged_from_end_to_end(hand, end, thickness):
    use(hand, "plank", (40, 60), end, plank__thickness=thickness)
    [plank], wood = hand.world.pieces, hand.world.mask("wood")
    assert wood[60, 40]
    assert wood[end[::-1]]
    length = np.hypot(end[0] - 40, end[1] - 60) + 1
    assert plank.cells == pytest.approx(length * thickness, rel=0.1)


def test_loosen_frees_all_that_a_drag_crosses(hand):
    for x in (30, 50, 70):
        hand.world.fill("wood", x, 20, 4, 20)
    use(hand, "loosen", (20, 30), (60, 30))
    assert [piece.cells for piece in hand.world.pieces] == [80, 80]
    assert hand.send(("drag", 1, 31, 30))["probe"]["material"] == "loose wood"
    assert "loose already" in use(hand, "loosen", (31, 30))
    hand.act("Undo")
    assert not hand.world.pieces


@pytest.mark.parametrize(
    ("tool", "material", "reason"),
    [
        ("loosen", "empty", "Only a solid"),
        ("loosen", "sand", "Only a solid"),
        ("loosen", "wall", "Wall never comes loose"),
        ("loosen", "stone", "stone is too large"),
        ("hinge", "wall", "Wall never comes loose"),
        ("hinge", "stone", "stone is too large"),
    ],
)
def test_it_says_why_something_cannot_come_loose(tool, material, reason):
    hand = Hand(200, 200)
    hand.world.fill(material, 0, 0, 200, 200)
    assert reason in use(hand, tool, (80, 50))
    assert (hand.values["can_undo"], hand.world.pieces, hinges(hand)) == (False, [], [])


def test_a_hinge_finds_a_wheels_middle_and_its_slider_drives_it(hand):
    use(hand, "ball", (80, 40), ball__size=15)
    use(hand, "hinge", (82, 41))
    use(hand, "hinge", (77, 38))
    hand.choose(hinge__speed=90)
    hand.ask("step", 60)
    [hinge], [wheel] = hinges(hand), hand.world.pieces
    assert (hinge.x, hinge.y, wheel.spin) == (80, 40, pytest.approx(90, rel=0.05))
    assert "has a hinge already" in use(hand, "hinge", (92, 40))
    hand.drag((80, 40))
    hand.act("Remove hinge")
    ticks_until(hand.world, lambda: hand.world.pieces[0].y > 60, 100)
    hand.act("Undo")
    assert hinges(hand)[0].speed == 90


def test_a_hinge_shows_which_way_it_turns_and_can_be_erased(hand):
    pictures = [hand.world.render().tobytes()]
    assert "will catch" in use(hand, "hinge", (80, 40))
    hand.drag((80, 40))
    for speed in (0, 90, -90):
        hand.choose(hinge__speed=speed)
        pictures.append(hand.world.render().tobytes())
    assert len(set(pictures)) == 4
    use(hand, "brush", (80, 40), material="empty")
    assert hand.world.render().tobytes() == pictures[0]


def lift_a_ball(hand):
    use(hand, "ball", (30, 95), ball__size=6)
    hand.choose(tool="push")
    hand.drag((30, 93), (30, 40), end=None)
    hand.ask("step", 50)
    assert place_of(hand.world.pieces[0]) == (30, 40)


def test_push_lifts_a_piece_and_throws_it(hand):
    lift_a_ball(hand)
    for x in range(32, 60, 2):
        hand.send(("drag", 1, x, 40))
        hand.ask("step", 1)
    hand.send(("release", 1))
    hand.ask("step", 20)
    assert hand.world.pieces[0].vx == pytest.approx(120, rel=0.1)
    hand.act("Undo")
    assert place_of(hand.world.pieces[0]) == (30.5, 93.5)


def test_a_flick_between_two_frames_throws_it_too(hand):
    use(hand, "ball", (30, 50))
    use(hand, "push", (30, 50), (60, 50))
    assert hand.world.pieces[0].vx > 100


@pytest.mark.parametrize(
    "loss", [("cancel", 1), ("act", "Cancel"), ("press", 1, 140, 10)], ids=lambda each: each[0]
)
def test_a_lost_pointer_lets_go(hand, loss):
    lift_a_ball(hand)
    hand.send(loss)
    ticks_until(hand.world, lambda: hand.world.pieces[0].y > 80, 100)


def test_another_finger_elsewhere_does_not_make_it_let_go(hand):
    lift_a_ball(hand)
    hand.send(("press", 2, 140, 10), ("drag", 2, 150, 10), ("release", 2))
    hand.ask("step", 40)
    assert place_of(hand.world.pieces[0]) == (30, 40)


def test_a_journal_drops_pins_and_throws_exactly_as_the_visitor_did(hand):
    def click(tool, x, y):
        return [("set", "tool", tool), ("press", 1, x, y), ("release", 1)]

    throw = [[("set", "tool", "push"), ("press", 1, 30, 50)]]
    throw += [[("drag", 1, 30 + 3 * n, 50 - n)] for n in range(12)] + [[("release", 1)], [], []]
    making = click("crate", 30, 50) + click("plank", 110, 80) + click("hinge", 100, 80)
    world = replayed(hand, [("act", "Clear"), *making], *throw)
    assert world.pieces[0].vx > 100
    assert world.save() == hand.world.save()


@pytest.fixture
def flying(hand):
    """A crate that is tumbling up and to the right, and selected."""
    use(hand, "crate", (40, 60), crate__size=7)
    hand.world.stir(40, 54, 90, -70, radius=1)
    hand.ask("step", 6)
    use(hand, "select", (20, 30), (70, 80))
    [piece] = hand.world.pieces
    assert min(piece.vx, -piece.vy, abs(piece.spin)) > 10
    return piece


@pytest.mark.parametrize("taking", ["Copy", "Cut"])
@pytest.mark.parametrize("turning", ["Paste", "Mirror", "Rotate"])
def test_a_stamped_piece_is_still_in_flight(hand, flying, taking, turning):
    hand.act(taking)
    hand.act(turning)
    hand.drag((115, 45))
    vx, vy, spin = flying.vx, flying.vy, flying.spin
    wanted = {"Paste": (vx, vy, spin), "Mirror": (-vx, vy, -spin), "Rotate": (-vy, vx, spin)}
    stamped = hand.world.pieces[-1]
    assert (stamped.vx, stamped.vy, stamped.spin) == pytest.approx(wanted[turning])
    hand.ask("step", 10)
    cells = [piece.cells for piece in hand.world.pieces]
    assert cells == [flying.cells] * (2 if taking == "Copy" else 1)
    assert hand.world.count("wood") == sum(cells)
    assert hand.world.pieces[-1].x == pytest.approx(stamped.x + stamped.vx / 6, abs=0.5)


def test_undo_and_resizing_keep_a_piece_in_flight(hand, flying):
    hand.act("Clear")
    hand.act("Undo")
    assert hand.world.pieces == [flying]
    hand.ask("resize", 200, 130)
    [moved] = hand.world.pieces
    assert place_of(moved) == (flying.x + 20, flying.y + 30)
    assert (moved.vx, moved.vy, moved.spin) == (flying.vx, flying.vy, flying.spin)


def test_a_mirrored_motor_turns_the_other_way(hand):
    use(hand, "ball", (30, 40))
    use(hand, "hinge", (30, 40), hinge__speed=120)
    hand.ask("step", 20)
    use(hand, "select", (10, 20), (50, 60))
    hand.act("Copy")
    hand.act("Mirror")
    hand.drag((110, 40))
    hand.ask("step", 40)
    assert [each.spin for each in hand.world.pieces] == pytest.approx([120, -120], rel=0.05)
    assert place_of(hand.world.pieces[1]) == (110.5, 40.5)
