"""Scene files and links: what comes back is what went in."""

import re
from pathlib import Path

import numpy as np
import pytest

from particle_playground import Effect, World, storage
from particle_playground.grid.cell import GRAINS, Cell
from particle_playground.grid.tiles import TILE
from particle_playground.particles.pool import Flag
from particle_playground.storage import MAX_LINK_LETTERS, GradualSave, arrays
from saved_worlds import busy, drawing, everything, opened, sealed

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.playground"


def thrown(world):
    flags = np.asarray(world.system.pool.flags)[world.system.live("style")]
    return world.system.live("cargo")[flags & Flag.CARGO != 0].tolist()


@pytest.mark.parametrize(("ticks", "fast"), [(0, False), (1, True), (40, False), (173, True)])
def test_a_loaded_world_continues_bit_for_bit(ticks, fast):
    world = busy(ticks)
    loaded = World.load(storage.save(world.simulation, fast))
    assert everything(loaded) == everything(world)
    for each in (world, loaded):
        each.paint("sand", 60, 10, radius=4)
        each.step(120)
    assert everything(loaded) == everything(world)


def test_saving_changes_nothing_and_is_repeatable():
    saved, left_alone = busy(), busy()
    assert saved.save() == World.save(World.load(saved.save()))
    saved.step(60)
    left_alone.step(60)
    assert everything(saved) == everything(left_alone)


def test_a_world_that_was_edited_while_running_continues_alike():
    world = busy()
    world.fill("empty", 30, 8, 2, 5)
    world.place("pipe", 8, 10, to=(8, 25), radius=1)
    world.plumbing.fixtures[2].open = False
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(90)
    assert everything(loaded) == everything(world)


def test_a_sleeping_world_loads_asleep():
    world = World(40, 30, capacity=10)
    world.paint("sand", 20, 10, radius=4)
    world.step(200)
    assert World.load(world.save()).active_cells == world.active_cells == 0


@pytest.mark.parametrize("size", [(1, 1), (1, 17), (4096, 1)])
def test_worlds_of_odd_sizes_come_back(size):
    world = World(*size, seed=-3, capacity=1, sleep=False)
    world.fill("lava", 0, 0, 1, 1)
    assert everything(World.load(world.save())) == everything(world)
    assert World.from_link(world.to_link()).count("lava") == 1


def test_particles_that_a_script_spoiled_do_not_spoil_the_file():
    world = World(20, 20, capacity=10)
    world.emit(Effect(count=3), 10, 10)
    world.particles.x[0], world.particles.vy[1] = np.nan, np.inf
    assert np.isfinite(World.load(world.save()).particles.vy).tolist() == [True] * 3


def test_the_format_covers_every_bit_of_a_cell():
    assert sum(part.mask for part, _, _ in arrays.PARTS.values()) + Cell.is_enclosed.mask == -1
    assert TILE == 8  # a file's tiles; another size in memory needs converting


def test_materials_are_known_by_name():
    world = busy()
    header, data = opened(world.save())
    names = header["materials"]
    sand, wood = names.index("sand"), names.index("wood")
    names[sand], names[wood] = "wood", "sand"
    swapped = World.load(sealed(header | {"materials": [*names, "unused"]}, data))
    assert (swapped.mask("wood") == world.mask("sand")).all()
    assert thrown(world)
    assert [Cell(each).material == wood for each in thrown(swapped)] == [
        Cell(each).material == sand for each in thrown(world)
    ]


def test_a_version_1_file_opens_with_all_that_it_held():
    world = World.load(VERSION_1.read_bytes())
    assert (world.size, world.simulation.seed, world.tick) == ((120, 80), 5, 40)
    assert (world.gravity, world.wind, world.viscosity, world.show) == (190, 15, 0.2, True)
    assert world.mask("stone")[76:].all()
    assert {name: world.count(name) for name in ("sand", "wood", "water")} == {
        "sand": 116,
        "wood": 154,
        "water": 51,
    }
    assert world.temperature[73, 10] == pytest.approx(300)
    source, meter, valve, pump, *rest = world.plumbing.fixtures
    assert (source.material, source.rate, source.total, meter.total) == ("water", 77, 51, 42)
    assert (valve.open, pump.direction, pump.head) == (True, -90, 60)
    assert [each.kind for each in rest] == ["sink", "source", "heater", "cooler"]
    assert len(world.plumbing.pipe) == 53
    assert np.count_nonzero(world.matter.zones.numbers) == 600
    assert (len(world.particles), len(thrown(world))) == (652, 165)
    assert (world.particles.x[-1], world.particles.y[-1]) == (64, 60)
    assert world.props.emitters[0].effect.child.count == 3
    assert world.props.labels[0].text == "Über ✨"


def test_a_version_1_link_opens():
    world = World.from_link(VERSION_1.with_suffix(".link").read_text())
    original = World.load(VERSION_1.read_bytes())
    assert (world.matter.materials_in() == original.matter.materials_in()).all()
    assert len(world.plumbing.fixtures) == 8


def test_a_typical_drawing_fits_in_a_short_link():
    world = drawing()
    text = world.to_link()
    assert re.fullmatch(r"[A-Za-z0-9_-]{1,1940}", text)
    linked = World.from_link(text)
    kept = ~(world.mask("steam") | world.mask("smoke") | world.mask("mist"))
    for liquid in ("water", "oil", "lava", "mud"):  # what moves may be gathered into the air nearby
        is_spray = world.mask(liquid) & (Cell.speed.of(world.matter.cells) > 0)
        kept &= ~is_spray & ~(world.mask("empty") & linked.mask(liquid))
        assert linked.count(liquid) == world.count(liquid)
    assert (linked.matter.materials_in() == world.matter.materials_in())[kept].all()
    assert len(set(Cell.grain.of(linked.matter.cells[linked.mask("sand")]).tolist())) == GRAINS
    for name in ("plant", "flower"):
        at = world.mask(name)
        assert at.any()
        assert (linked.matter.cells[at] == Cell.changed(world.matter.cells[at], stamp=0)).all()


def test_a_link_keeps_fixtures_thrown_cells_and_coarse_heat():
    world = busy()
    linked = World.from_link(world.to_link())
    assert (linked.matter.materials_in() == world.matter.materials_in()).all()
    assert thrown(linked) == thrown(world) != []
    assert len(linked.particles) == len(thrown(world))
    for name in ("numbers", "forces", "zones", "pipe", "emitters"):
        assert everything(linked)[name] == everything(world)[name]
    assert linked.plumbing.fixtures[1].total == world.plumbing.fixtures[1].total > 0
    dense = world.mask("lava") | world.mask("stone") | world.mask("wood") | world.mask("ice")
    assert abs(linked.temperature - world.temperature)[dense].max() < 25


def test_a_wrapped_link_opens():
    text = busy().to_link()
    wrapped = " " + "\r\n".join(re.findall(".{1,72}", text)) + "==\n"
    assert everything(World.from_link(wrapped)) == everything(World.from_link(text))


def test_a_scene_too_large_for_a_link_is_sent_to_the_file():
    world = World(400, 300, capacity=1)
    world.matter.cells[:] = np.random.default_rng(1).integers(0, 8, (300, 400))
    with pytest.raises(ValueError, match="as a file"):
        world.to_link()
    with pytest.raises(ValueError, match="too long"):
        World.from_link("A" * (MAX_LINK_LETTERS + 1))


def test_a_gradual_save_is_of_the_moment_when_it_began():
    world = busy()
    expected, saving = storage.save(world.simulation, fast=True), GradualSave(world.simulation)
    for _ in range(5):
        world.step()
        saving.work(0.0005)
    world.clear()
    assert saving.finish() == expected
