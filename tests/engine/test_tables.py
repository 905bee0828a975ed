"""The tables of materials: what they have room for, and that they refuse what they cannot hold."""

from dataclasses import replace

import pytest

from inventions import blob
from particle_playground import World
from particle_playground.grid.catalog import MATERIALS, NUMBERS
from particle_playground.grid.material import (
    MAX_MATERIALS,
    Change,
    Fuel,
    Life,
    Reaction,
)
from particle_playground.grid.sweep import find_rule

STONE = MATERIALS[NUMBERS["stone"]]


def with_materials(*more):
    world = World(12, 8, capacity=10)
    world.matter.use([*MATERIALS, *more])
    return world


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: replace(STONE, conductivity=0.25), "stone's conductivity must be .* to 0.249"),
        (lambda: replace(STONE, conductivity=0.0001), "stone's conductivity"),
        (lambda: replace(STONE, heat_capacity=1 / 32), "stone's conductivity"),
        (lambda: replace(STONE, heat_capacity=40), "stone's heat_capacity"),
        (lambda: replace(STONE, cooling_seconds=0.1), "stone's cooling_seconds"),
        (lambda: replace(STONE, density=2_000_000), "stone's density"),
        (lambda: Life(20), "a life's seconds must be .* to 12.75"),
        (lambda: Fuel(300, 0.1, seconds=20), "a fuel's seconds"),
        (lambda: Fuel(300, 0.1, 1, blast_cells=65), "a fuel's blast_cells"),
        (lambda: replace(STONE, repose=80), "stone's repose"),
        (lambda: Change(9000, "lava"), "a change's celsius"),
        (lambda: Reaction("sand", "water", "mud", "mud", 5), "a reaction's chance"),
        (lambda: with_materials(STONE), "two materials are named 'stone'"),
        (lambda: with_materials(replace(STONE, name="tar", dries_to="pitch")), "of 'pitch'"),
        (lambda: find_rule("plants.wither"), "names the rule 'plants.wither'"),
    ],
)
def test_what_a_table_cannot_hold_is_refused_by_name(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_the_best_conductor_that_is_allowed_conducts():
    world = with_materials(replace(STONE, name="copper", conductivity=0.249))
    world.fill("copper", 0, 4, 12, 1)
    world.heat(0, 4, radius=0, degrees=900)
    world.step(10)
    assert world.temperature[4, 3] > 60


def test_there_is_room_for_192_materials_that_each_react_in_their_own_ways():
    names = [f"m{n}" for n in range(len(MATERIALS), MAX_MATERIALS)]
    rows = [
        replace(
            STONE,
            name=name,
            reactions=tuple(Reaction(name, other, "ice", name, 1) for other in ("wood", "metal"))
            + tuple(Reaction(name, other, name, other, 0.5) for other in names[:3]),
        )
        for name in names
    ]
    world = with_materials(*rows)
    world.fill("m191", 3, 3, 1, 1)
    world.fill("wood", 4, 3, 1, 1)
    world.step()
    assert (world.mask("ice")[3, 3], world.mask("m191")[3, 4]) == (True, True)
    assert world.render().shape == (8, 12, 4)
    with pytest.raises(ValueError, match="hold 192 materials, not 193"):
        with_materials(*rows, replace(STONE, name="straw"))


def test_every_own_material_may_have_all_its_reactions():
    others = "SAND", "SALT", "SOIL", "OIL", "WOOD", "METAL", "GLASS", "STONE"
    world = World(8, 8, capacity=10)
    for group in range(4):
        sheets = "".join(f"@reaction(touching={other}, becomes=ICE)\n" for other in others)
        world.define("".join(sheets + blob("pass", name=f"m{group}_{n}") for n in range(16)))
    world.fill("m3_15", 3, 3, 1, 1)
    world.fill("stone", 4, 3, 1, 1)
    world.step()
    assert world.mask("ice")[3, 3]
