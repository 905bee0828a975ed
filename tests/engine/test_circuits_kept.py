"""Circuits under the page's tools, and through saving, copying and sleeping."""

from pathlib import Path

import numpy as np
import pytest

from hand import Hand
from lab import box, state
from particle_playground import World
from particle_playground.common.shapes import rectangle
from particle_playground.editing import copy, mirrored, paste, rotated

FIXTURES = Path(__file__).parent / "fixtures"


def contraption(**options):
    """A clock that drives a lamp, a source of brine, a heater and an emitter, with two sensors."""
    world = World(72, 56, seed=3, capacity=300, **options)
    box(world, "wire", 8, 8, 41, 20)
    world.place("inverter", 18, 8)
    world.place("delay", 37, 8, seconds=0.15)
    world.fill("lamp", 3, 20, 5, 5)
    world.line("wire", 48, 27, 62, 27)
    world.place("source", 62, 30, material="brine", rate=200)
    world.place("heater", 30, 30, temperature=90)
    world.pin("sparks", 56, 24, rate=30)
    world.line("wire", 2, 49, 70, 49)
    world.fill("battery", 0, 48, 2, 2)
    world.place("thermostat", 20, 49, temperature=15)
    world.place("sensor", 58, 49, percent=2)
    return world


def test_sleeping_and_saving_change_nothing():
    world, wakeful, saved = contraption(), contraption(sleep=False), contraption()
    for ticks in (0, 1, 7, 13, 20, 31):
        saved = World.load(saved.save())
        for each in (world, wakeful, saved):
            each.step(ticks)
        assert state(wakeful) == state(world) == state(saved)
        assert np.array_equal(wakeful.powered, world.powered)
        assert np.array_equal(saved.powered, world.powered)
    assert world.count("brine") > 30
    assert world.powered[49, 70]


def test_interpreting_changes_nothing():
    world, interpreted = contraption(), contraption(compiled=False)
    for each in (world, interpreted):
        each.step(16)
    assert state(world) == state(interpreted)
    assert np.array_equal(world.powered, interpreted.powered)


def test_a_stored_circuit_opens_and_runs_on():
    world = World.load((FIXTURES / "version-2-circuits.playground").read_bytes())
    assert world.powered[49, :50].sum() == 50 - 13
    kinds = [each.kind for each in world.plumbing.fixtures]
    assert kinds == ["inverter", "delay", "source", "heater", "thermostat", "sensor"]
    seen = set()
    for _ in range(10):
        world.step(4)
        seen.add(bool(world.powered[22, 5]))
    assert seen == {False, True}


@pytest.mark.parametrize("side", [10, 70])
def test_a_latch_remembers_through_a_link_and_through_copying(side):
    world = World(81, 81)
    box(world, "wire", 10, 10, 61, 61)
    world.place("inverter", 40, 10, direction=0)
    world.place("inverter", 40, 70, direction=180)
    world.paint("battery", side, 40, 0)
    world.step(30)
    world.paint("wire", side, 40, 0)
    world.step(30)
    clip = copy(world, rectangle(world.size, 0, 0, 81, 81))
    others = {World.from_link(world.to_link()): world.powered}
    for changed, expected in ((clip, world.powered), (mirrored(clip), world.powered[:, ::-1])):
        others[blank := World(81, 81)] = expected
        paste(blank, changed, 0, 0)
    for other, expected in others.items():
        other.step(30)
        assert np.array_equal(other.powered, expected)
    paste(turned := World(81, 81), rotated(clip), 0, 0)
    turned.step(30)
    assert any(np.array_equal(turned.powered, np.rot90(world.powered, n)) for n in (1, 3))


def test_an_own_material_called_wire_is_not_electric():
    world = World(40, 10)
    world.define("@material(color='#ff0000', phase='solid')\ndef wire(cell):\n    pass")
    world.line("wire", 1, 5, 39, 5)
    world.fill("battery", 0, 5, 1, 1)
    source = world.place("source", 20, 7)
    world.step(20)
    assert world.powered.sum() == 1
    assert source.total


def use(hand, tool, *points):
    hand.choose(tool=tool)
    notices = hand.drag(*points)["notices"]
    hand.world.step(20)
    return notices


def test_a_child_wires_up_a_lamp_and_clicks_its_switch_with_any_tool():
    hand = Hand()
    use(hand, "battery", (15, 60))
    use(hand, "lamp", (140, 30))
    lamp = hand.world.count("lamp")
    use(hand, "wire", (15, 60), (40, 33), (90, 28), (140, 30))
    assert hand.world.powered[30, 140]
    assert hand.world.count("lamp") == lamp
    use(hand, "switch", (70, 34))  # a little off the wire
    assert not hand.world.powered[30, 140]
    use(hand, "brush", (70, 31))
    assert hand.world.powered[30, 140]
    assert hand.world.count("sand") == 0
    hand.act("Undo")
    assert not hand.world.powered[30, 140]
    assert "too near the switch" in use(hand, "delay", (80, 29))[0]


@pytest.mark.parametrize("size", [0, 6, 12])
@pytest.mark.parametrize("leftwards", [False, True])
def test_a_clicked_gate_fits_a_brushed_wire_and_points_downstream(size, leftwards):
    hand, ends = Hand(), [(20, 30), (140, 70)][:: -1 if leftwards else 1]
    hand.choose(material="wire", size=size)
    use(hand, "brush", *ends)
    use(hand, "battery", ends[0])
    use(hand, "inverter", (80, 48))
    far = ends[1][::-1]
    assert not hand.world.powered[far]
    hand.choose(material="wire", size=14)
    use(hand, "brush", ends[0])
    assert hand.world.powered[far]


def test_the_wire_tool_does_not_jam_a_motor_or_plug_a_pipe():
    hand = Hand()
    world = hand.world
    world.paint("wood", 110, 50, 14)
    world.place("hinge", 110, 50, speed=180)
    world.place("pipe", 60, 10, to=(60, 90), radius=2)
    wood = world.count("wood")
    use(hand, "wire", (10, 50), (110, 50))
    assert (world.count("wood"), world.mask("wire")[50, 60]) == (wood, False)
    assert abs(world.pieces[0].spin) < 1
    use(hand, "battery", (10, 50))
    world.step(20)
    assert world.pieces[0].spin == pytest.approx(180, abs=5)
