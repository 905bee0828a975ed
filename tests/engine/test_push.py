"""The Push tool, and `world.stir`."""

import math

import numpy as np
import pytest

from hand import Hand
from lab import state
from particle_playground import Effect, World
from particle_playground.grid.currents import UNIT, Vector
from rigs import settle
from test_journal import replayed

STILL = Effect(count=1, speed=0, lifetime=9)


def lake(material="water"):
    hand = Hand()
    hand.world.fill(material, 0, 70, 160, 30)
    settle(hand.world)
    hand.choose(tool="push")
    return hand


def stroke(start, end, frames):
    """A frame's commands at a time."""
    moves = [[("drag", 1, *point)] for point in np.linspace(start, end, frames + 1)[1:].tolist()]
    return [[("press", 1, *start)], *moves, [("release", 1)]]


def play(hand, frames, seconds=1 / 60):
    for commands in frames:
        hand.send(*commands, seconds=seconds)


def crest(world, material, ticks):
    """How far above the lake it gets, on the left and on the right."""
    reached = world.mask(material)
    for _ in range(ticks):
        world.step()
        reached |= world.mask(material)
    return [70 - int(half.any(axis=1).argmax()) for half in np.hsplit(reached, 2)]


def speeds(world):
    """Rightwards, in cells a second."""
    return Vector.x.of(world.simulation.currents.export().arrays["velocity"]) * 60 / UNIT


@pytest.mark.parametrize("material", ["water", "sand"])
def test_stirring_is_full_in_the_middle_and_fades_to_the_rim(material):
    world = World(60, 40, capacity=10)
    world.fill(material, 0, 0, 60, 40)
    world.fill("stone", 30, 18, 1, 1)
    for x in (30, 38, 45):
        world.emit(STILL, x, 20)
    world.stir(30, 20, 90, 0, radius=10)
    middle, rim, outside = speeds(world)[20, [30, 38, 45]]
    assert (middle, outside, speeds(world)[18, 30]) == (90, 0, 0)
    assert 20 < rim < 70
    assert world.particles.vx.tolist() == pytest.approx([middle, rim, outside], abs=1)


@pytest.mark.parametrize(
    ("named", "value"), [("vx", math.nan), ("vy", 1e9), ("radius", -1), ("x", "left")]
)
def test_a_bad_stir_is_refused_by_name(named, value):
    world = lake().world
    before = state(world)
    with pytest.raises(ValueError, match=named):
        world.stir(**{"x": 80, "y": 80, "vx": 50, "vy": 0, named: value})
    assert state(world) == before


@pytest.mark.parametrize("way", [-1, 1])
def test_a_drag_sends_a_wave_its_way_and_undo_takes_it_back(way):
    hand = lake()
    calm = hand.world.mask("water")
    play(hand, stroke((80 - 25 * way, 78), (80 + 5 * way, 78), 15))
    behind, ahead = crest(hand.world, "water", 20)[::way]
    assert ahead > max(behind, 5)
    assert hand.world.count("water") == calm.sum()
    hand.act("Undo")
    assert (hand.world.mask("water") == calm).all()


@pytest.mark.parametrize("frame_ticks", [1, 3])
@pytest.mark.parametrize("speed", [40, 150])
def test_it_pushes_at_the_speed_of_the_pointer_at_any_frame_rate(speed, frame_ticks):
    hand = Hand()
    hand.world.gravity = 0
    hand.choose(tool="push")
    frames = stroke((20, 50), (20 + speed / 2, 50), 30 // frame_ticks)
    play(hand, frames[:-2], frame_ticks / 60)
    hand.world.emit(STILL, 20 + speed / 2 - 4, 50)
    play(hand, frames[-2:-1], frame_ticks / 60)
    assert hand.world.particles.vx[0] == pytest.approx(speed, rel=0.5 if frame_ticks > 1 else 0.05)


def test_a_flick_within_one_frame_throws_sand():
    hand = lake("sand")
    hand.drag((60, 80), (75, 55))
    assert max(crest(hand.world, "sand", 40)) > 30
    settle(hand.world)
    assert hand.world.count("sand") == 160 * 30


def test_a_click_splashes_but_a_hand_at_rest_does_nothing():
    hand = lake()
    play(hand, [[("press", 1, 80, 72)], [], [("drag", 1, 81, 72)], []])
    assert hand.world.active_cells == 0
    hand.send(("release", 1))
    assert min(crest(hand.world, "water", 30)) >= 3


def test_a_push_is_done_again_exactly_from_the_journal():
    hand = lake()
    hand.choose(push__size=9)
    world = replayed(hand, *stroke((40, 80), (90, 60), 12), [], [])
    assert world.save() == hand.world.save()
    assert world.mask("water")[:68].any()
