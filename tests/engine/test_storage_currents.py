"""Liquid that is saved, linked or copied in mid-wave."""

import struct
from pathlib import Path

import numpy as np
import pytest

from particle_playground import World, storage
from particle_playground.common.shapes import rectangle
from particle_playground.editing import clipboard
from particle_playground.grid.cell import CARRIED, Cell
from particle_playground.grid.currents import BLOCK, FASTEST, UNIT, Vector
from particle_playground.liquid.blocks import MOST_PRESSURE
from saved_worlds import busy, everything, forged, opened, sealed, sloshing

VERSION_2 = Path(__file__).parent / "fixtures" / "version-2.playground"


def carried(world):
    return Cell.speed.of(world.matter.cells) == CARRIED


@pytest.mark.parametrize(("ticks", "fast"), [(3, False), (30, True), (121, False)])
def test_a_world_saved_in_mid_wave_goes_on_bit_for_bit(ticks, fast):
    world = sloshing(ticks)
    assert carried(world).any()
    data = storage.save(world.simulation, fast)
    assert struct.unpack_from("<H", data, 8) == (2,)
    loaded = World.load(data)
    for _ in range(3):
        assert everything(loaded) == everything(world)
        for each in (world, loaded):
            each.step(100)


def test_a_version_2_file_opens_with_all_that_it_held():
    world = World.load(VERSION_2.read_bytes())
    saved = world.simulation.currents.export()
    velocity, lag = saved.arrays["velocity"], saved.arrays["lag"]
    sums = [int(part.of(plane).sum()) for plane in (velocity, lag) for part in (Vector.x, Vector.y)]
    assert (world.tick, saved.edited_at, world.count("water"), carried(world).sum()) == (
        32,
        1,
        492,
        544,
    )
    assert sums == [1135754, 470091, 1585251, 1383576]
    assert (saved.arrays["astir_until"].max(), saved.arrays["pressure"].sum()) == (76, 46162)
    assert (BLOCK, UNIT, FASTEST) == (4, 4096, 6 * 4096)  # others in memory need converting


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cell.speed", CARRIED + 1),
        ("cell.velocity_x", FASTEST + 1),
        ("cell.velocity_y", -FASTEST - 1),
        ("block.astir_until", -1),
        ("block.astir_until", 10**6),
        ("block.pressure", -MOST_PRESSURE - 1),
        ("block.pressure", MOST_PRESSURE + 1),
    ],
)
def test_a_current_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"damaged: every .*{name.split('.')[1][:5]}"):
        World.load(forged(sloshing(), {name: value}))


def test_an_edit_in_the_future_is_refused():
    described, data = opened(sloshing().save())
    with pytest.raises(ValueError, match="damaged: edited_at"):
        World.load(sealed(described | {"edited_at": described["tick"] + 1}, data))


@pytest.mark.parametrize("way", [-1, 1])
def test_only_loose_cells_open_as_carried_and_the_extremes_run(way):
    extremes = {
        **dict.fromkeys(("cell.speed", "particle.speed"), CARRIED),
        **dict.fromkeys(("cell.velocity_x", "cell.velocity_y"), way * FASTEST),
        **dict.fromkeys(("cell.lag_x", "cell.lag_y"), way * 32767),
        "block.astir_until": 600,
        "block.news": 3,
        "block.pressure": way * MOST_PRESSURE,
    }
    world = World.load(forged(busy(), extremes))
    fixed = world.mask("stone") | world.mask("wood") | world.matter.enclosed_in()
    assert carried(world)[world.mask("sand")].all()
    assert not carried(world)[fixed | world.mask("smoke")].any()
    assert CARRIED not in Cell.speed.of(world.system.live("cargo"))
    world.step(20)
    world.render()
    assert world.mask("stone")[78:].all()


def test_a_link_opens_at_rest_and_flows_again():
    world = sloshing()
    linked = World.from_link(world.to_link())
    assert (linked.mask("water") == world.mask("water")).all()
    assert not carried(linked).any()
    linked.step(20)
    assert carried(linked).any()


def test_moving_water_is_pasted_at_rest():
    source, target = sloshing(), sloshing(50)
    clip = clipboard.mirrored(clipboard.copy(source, rectangle(source.size, 0, 0, *source.size)))
    target.fill("empty", 0, 0, *target.size)
    clipboard.paste(target, clip, 0, 0)
    assert (target.mask("water") == np.fliplr(source.mask("water"))).all()
    assert not carried(target).any()
