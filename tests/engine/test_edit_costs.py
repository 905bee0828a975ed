"""An edit costs what it covers. Work is counted, not timed."""

import sys

import numpy as np
import pytest

from hand import Hand
from particle_playground import World
from particle_playground.common import shapes
from particle_playground.grid.tiles import TILE
from particle_playground.plumbing.slicing import Slicer


def ladder(length):
    """Four joined pipes."""
    world = World(length + 40, 200, capacity=1)
    for y in (20, 70, 120, 170):
        world.place("pipe", 20, y, to=(20 + length, y), radius=2)
    world.place("pipe", 20, 20, to=(20, 170), radius=2)
    world.place("source", 100, 70)
    world.place("meter", 100, 120)
    world.step()
    return world


def lines_run(action):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return count


def test_many_erasures_are_surveyed_once(monkeypatch):
    world, surveys, networks = ladder(200), [], Slicer.networks
    monkeypatch.setattr(Slicer, "networks", lambda *given: surveys.append(1) or networks(*given))
    for x in range(60, 100, 2):
        world.paint("empty", x, 20, 6)
    assert not surveys
    world.step(4)
    world.render()
    assert len(surveys) == 1
    assert not world.plumbing.pipe_near(80, 20)


def test_a_longer_pipe_takes_no_more_python_to_cut_and_survey():
    def work(length):
        world = ladder(length)
        return lines_run(lambda: (world.paint("empty", 60, 20, 6), world.plumbing.draw()))

    assert work(2000) < 1.1 * work(200)


def test_what_has_not_been_drawn_yet_can_be_erased():
    world = World(60, 40, capacity=1)
    world.place("pipe", 5, 10, to=(50, 10), radius=1)
    world.place("heater", 20, 30)
    world.fill("empty", 0, 0, 60, 40)
    assert not world.plumbing.pipe
    assert not world.plumbing.fixtures


def test_a_wire_wakes_only_the_box_round_it():
    hand = Hand(320, 200)
    hand.world.step(5)
    hand.choose(tool="wire")
    hand.drag((100, 100), (130, 110))
    assert hand.world.count("wire") > 30
    assert 0 < hand.world.active_cells < 320 * 200 / 10


def test_a_trimmed_shape_has_the_same_cells():
    mask = np.zeros((9, 12), np.bool_)
    assert not shapes.Shape(5, 7, mask).trimmed().mask.size
    mask[2, 8] = mask[6, 3] = True
    trimmed = shapes.Shape(5, 7, mask).trimmed()
    assert trimmed.mask.shape == (5, 6)
    assert np.array(trimmed.cells()).tolist() == [[13, 8], [9, 13]]


def test_a_long_slanting_stroke_looks_only_near_its_line(monkeypatch):
    looked, is_near = [], shapes._is_near
    monkeypatch.setattr(
        shapes,
        "_is_near",
        lambda x, y, *rest: looked.append(x.size * y.size) or is_near(x, y, *rest),
    )
    shapes.stroke((1000, 1000), (0, 0), (999, 999), 3)
    assert sum(looked) < 1000 * 1000 / 10


def test_a_stroke_is_the_same_as_if_every_cell_were_tried():
    ys, xs = np.ogrid[:150.0, :120.0]
    for n in range(300):
        x0, y0, x1, y1 = (n * prime % 211 - 30 for prime in (37, 59, 83, 131))
        radius = (0, 0.5, 1, 2.7, 9, 40)[n % 6]
        shape, found = shapes.stroke((120, 150), (x0, y0), (x1, y1), radius), np.zeros((150, 120))
        found[shape.window] = shape.mask
        assert (found == shapes._is_near(xs - x0, ys - y0, x1 - x0, y1 - y0, radius)).all()


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_wind_zone_keeps_count_of_its_cells_as_it_is_rubbed_out(is_reloaded):
    world = World(8 * TILE, 4 * TILE, capacity=1)
    world.wind_zone(3, 3, 4 * TILE, 2 * TILE)
    world.wind_zone(2 * TILE, TILE, 5 * TILE, 2 * TILE)
    world = World.load(world.save()) if is_reloaded else world
    zones = world.matter.zones
    for x in range(0, world.width, 5):
        world.fill("empty", x, 0, 5, world.height)
        assert set(zones.pushes) == set(zones.numbers.flat) - {0}
        assert (zones.tiles == zones.numbers.reshape(4, TILE, 8, TILE).any(axis=(1, 3))).all()
    assert not zones.pushes
