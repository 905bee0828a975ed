"""An own material keeps its name when a release adds a built-in one of that name."""

from pathlib import Path

import pytest

from hand import Hand
from particle_playground import World
from particle_playground.editing import resized
from particle_playground.editing.history import History
from particle_playground.grid import naming
from particle_playground.grid.catalog import NUMBERS
from particle_playground.rules.rulebook import rulebook_of
from saved_worlds import opened, sealed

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


def undone(world):
    history = History()
    history.remember(world)
    return history.undo(World(4, 4, capacity=1))


def test_only_the_names_of_the_first_release_are_reserved():
    header, _ = opened((Path(__file__).parent / "fixtures/version-1.playground").read_bytes())
    assert {*header["materials"]} == naming.RESERVED | NEWER
    with pytest.raises(ValueError, match="`water` is built in"):
        world_with(own("water"))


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
