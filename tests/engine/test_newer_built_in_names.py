"""An own material keeps its name when a release adds a built-in one of that name."""

from pathlib import Path

import numpy as np
import pytest

from hand import Hand
from optics import PROBE
from particle_playground import World
from particle_playground.common.shapes import rectangle
from particle_playground.editing import copy, paste, resized
from particle_playground.editing.history import History
from particle_playground.grid import naming
from particle_playground.grid.catalog import NUMBERS
from particle_playground.rules.rulebook import rulebook_of
from saved_worlds import everything, opened, sealed

NEWER = {"mud", "salt", "snow", "stone"}  # these stand in for materials that a release has added


@pytest.fixture(autouse=True)
def newer_built_ins(monkeypatch):
    monkeypatch.setattr(naming, "RESERVED", naming.RESERVED - NEWER)
    yield
    rulebook_of.cache_clear()


def own(name, body="pass", phase="solid"):
    return f'@material(color="#ff00ff", phase="{phase}")\ndef {name}(cell):\n    {body}\n'


def world_with(*sources):
    world = World(24, 16, capacity=50)
    for source in sources:
        world.define(source)
    return world


def counts(world, name):
    """Of the own material and of the built-in one."""
    return world.count(name), world.count(f"built-in {name}")


def whole(world):
    return copy(world, rectangle(world.size, 0, 0, *world.size))


def undone(world):
    history = History()
    history.remember(world)
    return history.undo(World(4, 4, capacity=1))


def test_only_the_names_of_the_first_release_are_reserved():
    header, _ = opened((Path(__file__).parent / "fixtures/version-1.playground").read_bytes())
    assert {*header["materials"]} == naming.RESERVED | NEWER
    with pytest.raises(ValueError, match="`water` is built in"):
        world_with(own("water"))


def test_own_materials_may_have_all_the_names_that_came_later():
    names = [name for name in NUMBERS if name not in naming.RESERVED | NEWER]
    world = World(2 * len(names), 8, capacity=50)
    for some in range(0, len(names), 16):
        world.define("".join(own(name) for name in names[some : some + 16]))
    for n, name in enumerate(names):
        world.fill(name, 2 * n, 3, 1, 1)
    world.fill("fire", 0, 4, world.width, 1)
    world.fill("water", 0, 0, world.width, 2)
    world = World.load(world.save())
    world.step(60)
    for n, name in enumerate(names):
        assert np.argwhere(world.mask(name)).tolist() == [[3, 2 * n]], name
        assert world.count(f"built-in {name}") == 0, name


def test_the_name_means_the_own_material():
    world = world_with(own("mud"))
    world.fill("mud", 2, 2, 3, 1)
    world.step(30)
    assert world.mask("mud")[2].sum() == 3  # the built-in one would have fallen
    assert counts(world, "mud") == (3, 0)


def test_the_palette_and_the_brush_offer_only_the_own_one():
    hand = Hand()
    hand.choose(material="salt")
    hand.world.define(own("salt"))
    palette = hand.send()["description"]["materials"]
    assert [each["group"] for each in palette if "salt" in each["name"]] == ["Yours"]
    hand.drag((50, 50))
    assert hand.world.count("salt") > hand.world.count("built-in salt") == 0


def test_built_in_reactions_and_changes_of_state_make_the_built_in_one():
    world = world_with(own("mud") + own("stone"))
    world.fill("soil", 0, 15, 8, 1)
    world.fill("water", 0, 14, 8, 1)
    world.fill("wall", 8, 0, 2, 16)
    world.fill("lava", 20, 15, 1, 1)
    world.heat(20, 15, radius=1, degrees=-1200)
    world.step(200)
    assert world.count("built-in mud") > world.count("mud") == 0
    assert counts(world, "stone") == (0, 1)


def test_the_own_one_has_none_of_the_built_in_ones_reactions():
    world = world_with(own("salt"))
    world.fill("water", 0, 10, 24, 6)
    world.fill("salt", 4, 12, 2, 2)
    world.fill("built-in salt", 16, 12, 2, 2)
    world.step(300)
    assert counts(world, "salt") == (4, 0)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "maker",
    [own("maker", "cell.become(MUD)"), "@reaction(touching=EMPTY, becomes=MUD)\n" + own("maker")],
    ids=["rule", "reaction"],
)
def test_own_rules_mean_the_own_one_whichever_was_defined_first(maker, order):
    world = world_with(*[own("mud"), maker][::order])
    world.fill("maker", 5, 5, 1, 1)
    world.step(20)
    assert counts(world, "mud") == (1, 0)


@pytest.mark.parametrize(
    "source",
    ["MUD = 7\n" + own("clock", "cell.counter = MUD"), own("clock", "MUD = 7; cell.counter = MUD")],
    ids=["constant", "variable"],
)
def test_a_value_may_have_the_name_too(source):
    world = world_with(source + "    if cell.counter == 7:\n        cell.become(GLASS)\n")
    world.fill("clock", 5, 5, 1, 1)
    world.step(5)
    assert world.count("glass") == 1


@pytest.mark.parametrize(
    "reopened",
    [
        lambda world: World.load(world.save()),
        lambda world: World.from_link(world.to_link()),
        lambda world: resized(world, 30, 20),
        undone,
    ],
    ids=["file", "link", "resize", "undo"],
)
def test_both_are_kept(reopened):
    world = world_with(own("first"), own("stone"))
    world.fill("stone", 0, 0, 3, 1)
    world.fill("built-in stone", 0, 5, 5, 1)
    after = reopened(world)
    assert counts(after, "stone") == (3, 5)
    assert after.matter.numbers == world.matter.numbers


def test_a_file_from_before_the_built_in_one_opens_with_its_own():
    world = world_with(own("mud", "cell.spawn(RIGHT, MUD)"))
    world.fill("mud", 20, 2, 1, 1)
    header, arrays = opened(world.save())
    header["materials"][NUMBERS["mud"]] = "unused"  # so that it knows no built-in mud
    world = World.load(sealed(header, arrays, version=1))
    world.step(20)
    assert counts(world, "mud") == (4, 0)


def test_what_was_built_in_stays_so_when_the_name_is_taken():
    world = world_with()
    world.fill("salt", 0, 15, 3, 1)
    tap = world.place("source", 12, 2, material="salt", rate=60)
    world.define(own("salt"))
    reloaded = World.load(world.save())
    for each in (world, reloaded):
        each.step(10)
    assert tap.total > 0
    assert counts(world, "salt") == (0, 3 + tap.total)
    assert everything(reloaded) == everything(world)


def test_a_new_source_pours_the_own_one():
    world = world_with(own("salt", phase="powder"))
    tap = world.place("source", 12, 2, material="salt", rate=60)
    world.step(10)
    assert counts(world, "salt") == (tap.total, 0) != (0, 0)
    with pytest.raises(ValueError, match="A source is pouring salt"):
        world.define(own("salt"))


def test_particles_land_as_the_own_one_even_if_they_were_thrown_before():
    world = world_with()
    world.fill("wall", 0, 15, 24, 1)
    world.emit(PROBE, 12, 5, speed=60, direction=-90, lands_as="snow")
    world.define(own("snow"))
    world.step(30)
    assert counts(world, "snow") == (1, 0)


def test_pasting_brings_the_own_one_and_leaves_the_built_in_one_as_it_is():
    theirs, world = world_with(own("stone")), world_with(own("first"))
    theirs.fill("stone", 0, 0, 3, 1)
    theirs.fill("built-in stone", 0, 1, 1, 1)
    world.fill("stone", 0, 5, 5, 1)
    world.fill("first", 0, 6, 7, 1)
    paste(world, whole(theirs), 0, 0)
    assert (*counts(world, "stone"), world.count("first")) == (3, 6, 7)


@pytest.mark.parametrize("their_sources", [[], [own("other")]], ids=["plain", "with rules"])
def test_pasted_built_in_cells_and_sources_stay_built_in(their_sources):
    theirs, world = world_with(*their_sources), world_with(own("salt"))
    theirs.fill("salt", 0, 15, 3, 1)
    theirs.place("source", 12, 2, material="salt")
    paste(world, whole(theirs), 0, 0)
    assert counts(world, "salt") == (0, 3)
    assert world.plumbing.fixtures[0].material == "built-in salt"

    paste(plain := world_with(), whole(world), 0, 0)
    assert plain.count("salt") == 3
    assert plain.plumbing.fixtures[0].material == "salt"
    assert not plain.simulation.rules.sources
