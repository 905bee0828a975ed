"""Own materials go wherever their cells go."""

from pathlib import Path

import pytest

from inventions import EXAMPLES, SLIME, blob, places, world_with
from particle_playground import World
from particle_playground.common import shapes
from particle_playground.editing import History, copy, paste, resized
from particle_playground.studio.session import Session
from saved_worlds import everything, opened, sealed

RISING, SINKING = blob("cell.move(UP)"), blob("cell.move(DOWN)")


def menagerie():
    world = world_with(EXAMPLES, 90, 40)
    for n, name in enumerate(world.simulation.rules.book.definitions):
        world.paint(name, 8 + 12 * n, 12, radius=3)
    world.place("source", 4, 2, material="slime", rate=30)
    world.fill("life", 80, 30, 3, 1)
    world.step(25)
    return world


def with_blob(source):
    world = world_with(source)
    world.fill("blob", 8, 8, 1, 1)
    return world


def test_a_loaded_world_continues_bit_for_bit():
    world = menagerie()
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(60)
    assert everything(loaded) == everything(world)


def test_a_link_keeps_rules_and_counters():
    world = with_blob(blob("cell.counter += 1\nif cell.counter == 30:\n    cell.become(GLASS)"))
    world.step(20)
    linked = World.from_link(world.to_link())
    linked.step(10)
    assert places(linked, "glass") == {(8, 8)}


def test_only_the_latest_sources_are_saved_and_they_may_name_each_other():
    world = with_blob(RISING)
    friend = blob("WALKER = 1\ncell.become(BLOB)", name="friend")
    latest = blob("cell.become(FRIEND)") + blob("pass", name="walker")
    for source in (friend, SINKING, latest):
        world.define(source)
    assert opened(world.save())[0]["materials_source"] == [friend, latest]
    loaded = World.load(world.save())
    assert loaded.matter.numbers == world.matter.numbers
    loaded.step(3)
    assert places(loaded, "friend") == {(8, 8)}


def test_undo_brings_back_the_rule_as_it_was():
    world, history = with_blob(RISING), History()
    history.remember(world)
    world.define(SINKING + SLIME)
    world = history.undo(world)
    world.step()
    assert places(world, "blob") == {(8, 7)}
    assert "slime" not in world.matter.numbers
    assert "slime" in history.redo(world).matter.numbers


def test_resizing_keeps_them():
    world = resized(with_blob(RISING), 20, 16)
    world.step()
    assert places(world, "blob") == {(10, 7)}


@pytest.mark.parametrize(("known", "lands"), [(SLIME, (2, 4)), (SINKING, (2, 6))])
def test_a_clip_brings_its_material_unless_the_world_has_one_of_that_name(known, lands):
    source, target = with_blob(RISING), world_with(known)
    paste(target, copy(source, shapes.rectangle(source.size, 8, 8, 1, 1)), 2, 5)
    target = World.load(target.save())
    target.step()
    assert places(target, "blob") == {lands}


def test_a_clip_without_own_cells_brings_none():
    source, target = with_blob(RISING), World(8, 8)
    paste(target, copy(source, shapes.rectangle(source.size, 0, 0, 4, 4)), 0, 0)
    assert target.simulation.rules.book is None


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        (["import os"], "damaged.*needs no imports"),
        ([7], "damaged.*only text"),
        (["#" * 19_000] * 100, "damaged.*60,000"),
        ([SLIME], "no material named 'blob'"),
    ],
)
def test_a_file_with_bad_source_is_refused(sources, cause):
    header, arrays = opened(with_blob(RISING).save())
    with pytest.raises(ValueError, match=cause):
        World.load(sealed(header | {"materials_source": sources}, arrays))


def test_a_version_1_file_with_own_materials_opens_and_runs():
    world = World.load((Path(__file__).parent / "fixtures/version-1-own.playground").read_bytes())
    own = ["slime", "my_sand", "my_water", "virus", "ant", "crystal", "life"]
    assert [name for name in own if world.count(name)] == own
    crystals = world.count("crystal")
    world.step(100)
    assert world.count("crystal") > crystals
    assert world.count("virus") == 0


def test_the_page_is_told_of_a_mistake_or_of_the_new_material():
    session = Session()
    answer = session.handle([], "define", [blob("cell.move(UPP)")])
    assert [answer["mistake"][key] for key in ("line", "column", "endColumn")] == [3, 15, 18]
    assert not session.studio.history.can_undo
    assert session.handle([], "define", [SLIME]) == {"names": ["slime"]}
    frame = session.handle([], "frame", [None])
    assert frame["description"]["materials"][-1]["label"] == "Slime"
    assert (frame["values"]["sources"], frame["values"]["can_undo"]) == ((SLIME,), True)


def test_a_script_gives_its_output_and_then_its_value_or_its_traceback():
    def run(source):
        return session.handle([], "script", [source])

    session = Session()
    assert run("import sys\nprint(1)\nprint(2, file=sys.stderr)\n'x'") == {
        "printed": "1\n2\n",
        "value": "'x'",
    }
    failed = run("print('so far')\ndef f():\n    world.fill('cheese', 0, 0, 1, 1)\nf()")
    assert (failed["printed"], failed["line"]) == ("so far\n", 3)
    assert "ValueError: material must be one of" in failed["traceback"]
    assert "particle_playground" not in failed["traceback"]
    assert run("1\n2 +")["line"] == 2
    flood = run("for n in range(50_000): print(n)")["printed"]
    assert (len(flood), flood[-6:]) == (20_001, "49999\n")
    run("world = World(5, 5)")
    session.handle([["act", "Undo"]], "stats", [])
    assert session.studio.world.size == (8, 8)
