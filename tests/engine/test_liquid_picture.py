"""How liquid is drawn: without its gaps and teeth, and with foam where it is fast."""

import numpy as np
import pytest

from gauges import SECOND, small
from optics import UNLIT, added, rgb
from particle_playground import World
from particle_playground.common.shapes import Shape
from particle_playground.grid.cell import CARRIED, Cell
from particle_playground.grid.currents import UNIT, Vector
from particle_playground.render.renderer import View

Y, X = np.indices((64, 64))
POOL = Y >= 16
GAPS = (Y >= 24) & ((3 * X + 5 * Y) % 8 == 0)  # one cell in eight


def posed(speed=None, **masks):
    """A world whose loose cells have a speed to the right, in cells a tick, or else are at rest."""
    world = small(64, 64)
    for name, mask in masks.items():
        world.simulation.write(world.matter.number(name), Shape(0, 0, mask))
    if speed is not None:
        loose = ~world.mask("empty") & ~world.mask("stone") & ~world.mask("steam")
        cells = world.matter.cells
        cells[loose] = Cell.changed(cells[loose], speed=CARRIED)
        np.asarray(world.matter.grid.velocity)[:] = Vector().but(x=int(speed * UNIT)).bits
    return world


def whiteness(world):
    return rgb(world).min(axis=2)


@pytest.mark.parametrize("liquid", ["water", "oil", "honey", "acid", "lava"])
def test_gaps_in_a_current_neither_show_nor_let_light_down(liquid):
    whole, holed = (rgb(posed(0.1, **{liquid: mask})) for mask in (POOL, POOL & ~GAPS))
    assert (whole == holed)[~GAPS].all()
    assert abs(whole - holed)[GAPS].mean() < (20 if liquid == "lava" else 4)  # but for their grain


def test_gaps_among_suspended_grains_are_drawn_as_liquid():
    sand = (Y >= 24) & (X % 2 == 0) & ~GAPS
    picture = rgb(posed(0.1, water=POOL & ~GAPS, sand=sand))
    assert abs(picture - rgb(posed(0.1, water=POOL)))[GAPS].max() < 12


def test_a_hole_in_resting_liquid_shows_and_so_does_a_large_one_in_a_current():
    assert not added(posed(water=POOL & ~GAPS))[GAPS].any()
    assert not added(posed(0.1, water=POOL & (np.hypot(X - 32, Y - 40) > 6)))[38:43, 30:35].any()


def test_steam_in_a_current_is_a_pale_bubble():
    bubble = (X == 30) & (Y == 50)
    lighter = whiteness(posed(0.1, water=POOL, steam=bubble)) - whiteness(posed(0.1, water=POOL))
    assert lighter[bubble] > 30
    assert not lighter[~bubble].any()


@pytest.mark.parametrize("wall", [X == 30, X == Y, Y == 30], ids=["upright", "slanting", "level"])
def test_liquid_never_shows_beyond_a_thin_wall(wall):
    beyond = np.maximum.accumulate(wall, axis=0) & ~wall | (X > 30) & wall[:, 30].all()
    assert not added(posed(2, water=~beyond, stone=wall))[beyond].any()


@pytest.mark.parametrize("speed", [None, 0.1], ids=["resting", "moving"])
def test_a_part_filled_row_is_no_comb(speed):
    teeth = (Y == 15) & (X * X % 7 < 2)
    row = added(posed(speed, water=POOL | teeth))[15, :, 2]
    assert row.min() > 30
    assert abs(np.diff(row)).max() < (15 if speed is None else 45)  # a tooth would be 200


def test_the_edge_of_a_current_is_lit_on_every_side():
    light = whiteness(posed(0.1, water=np.hypot(X - 32, Y - 32) < 16))
    for rim in (light[15:20, 32], light[45:50, 32], light[32, 15:20], light[32, 45:50]):
        assert rim.max() > light[36, 32] + 15


def test_foam_grows_with_speed_lies_on_top_and_needs_a_thin_liquid():
    calm, brisk, wild = (whiteness(posed(speed, water=POOL)) for speed in (0.1, 0.7, 2))
    assert (np.diff([each[17:22].mean() for each in (calm, brisk, wild)]) > 15).all()
    assert (wild[40:] == calm[40:]).all()
    slow, fast = (whiteness(posed(speed, honey=POOL)) for speed in (0.1, 2))
    assert abs(fast - slow).max() < 5


def test_a_drop_is_bright_and_has_a_trail_behind_it():
    behind, drop, ahead = added(posed(2, water=(X == 30) & (Y == 30)))[30, 29:32, 2]
    assert drop > 200 > behind > 50 > ahead


@pytest.mark.parametrize("stream", [X == 30, Y == 30, X == Y, abs(X - 30.5) < 1])
def test_a_thin_stream_is_not_smoothed_away(stream):
    assert added(posed(0.1, water=stream))[stream][:, 2].min() > 100


@pytest.mark.parametrize("view", [View(scale=2), View(thermal=True)])
def test_a_splash_drawn_as_it_goes_is_the_same_as_one_drawn_afresh(view):
    world = small(93, 61)
    world.fill("water", 0, 10, 30, 51)
    world.fill("stone", 60, 50, 5, 11)
    for x, name in ((40, "oil"), (55, "sand"), (80, "lava")):
        world.paint(name, x, 8, 5)
    for frame in range(80):
        world.step(1 + frame // 8)
        picture = world.draw(view)
        if frame % 8 == 0:
            assert (picture == World.load(world.save()).draw(view)).all(), frame


def test_foam_is_gone_when_the_pool_is_calm_and_then_nothing_is_drawn():
    world = small(64, 64)
    world.fill("water", 0, 4, 20, 60)
    world.step(45)
    assert (whiteness(world) > 180).sum() > 10
    world.step(40 * SECOND)
    assert whiteness(world).max() < 150
    world.step()
    world.draw(UNLIT)
    assert not world.picture_changed
