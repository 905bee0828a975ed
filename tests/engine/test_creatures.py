"""The creatures do what their cards say, and are what their texts say."""

import gc
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from gauges import SECOND, SEEDS, small, ticks_until
from hand import Hand
from inventions import blob, places, world_with
from lab import box, state
from particle_playground import World
from particle_playground.common.shapes import rectangle
from particle_playground.editing import copy, paste
from particle_playground.grid.cell import Cell
from particle_playground.grid.creatures import CREATURES, NOTICE
from particle_playground.render.renderer import View
from particle_playground.rules.creatures import NAMES, source
from particle_playground.rules.creatures.reading import definitions
from particle_playground.rules.turn import Turn


def put(world, creature, *spots):
    for x, y in spots:
        world.fill(creature, x, y, 1, 1)


def field_of(world, creature, field):
    return field.of(world.matter.cells[world.mask(creature)])


def zoo(width=48, **options):
    world = small(width, 24, 3, **options)
    world.fill("mud", 0, 21, width // 2, 3)
    world.fill("sand", 0, 18, 5, 3)
    world.fill("wall", width // 2, 16, 1, 8)
    world.fill("water", width // 2 + 1, 17, width // 2 - 1, 7)
    put(world, "seed", (8, 20))
    put(world, "fish", (width - 3, 20), (width - 5, 19))
    for n, name in enumerate(NAMES):
        put(world, name, (1 + 2 * n, 14), (1 + 2 * n, 17))
    return world


def test_the_catalog_s_rows_are_what_the_texts_declare():
    assert list(CREATURES) == [
        replace(
            each.material,
            group="Life" * (each.material.name in NAMES),
            rule=NOTICE * bool(each.rule.tree.body),
        )
        for each in definitions()
    ]
    assert not any(each.rule.uses.looks_back or each.rule.uses.pitfall for each in definitions())


@pytest.mark.parametrize("earth", ["sand", "soil"])
def test_ants_dig_tunnels_that_stay_open(earth):
    world = small(60, 60)
    world.fill(earth, 0, 25, 60, 35)
    put(world, "ant", *((x, 24) for x in range(5, 60, 7)))
    world.step(30 * SECOND)
    for x, y in places(world, "ant"):
        put(world, "empty", (x, y))
    ticks_until(world, lambda: not world.active_cells, SECOND)
    assert 100 < world.mask("empty")[30:].sum() < 60 * 30 / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_fish_school(seed):
    world = small(120, 50, seed)
    world.fill("water", 0, 5, 120, 45)
    put(world, "fish", *((x, y) for x in range(10, 120, 25) for y in (12, 27, 42)))
    world.step(30 * SECOND)
    fish = np.argwhere(world.mask("fish"))
    nearest = np.sort(np.abs(fish[:, None] - fish).max(axis=2))[:, 1]
    assert len(fish) == 15
    assert np.median(nearest) <= 6  # they began 15 apart
    assert world.count("water") == 120 * 45 - 15


def test_a_fish_in_the_air_flops_and_dies():
    world, visited = small(30, 20), set()
    put(world, "fish", (15, 19))
    for _ in range(5 * SECOND):
        world.step()
        visited |= places(world, "fish")
    assert len(visited) > 5
    ticks_until(world, lambda: world.count("fishbone"), 4 * SECOND, 10)
    ticks_until(world, lambda: not world.active_cells, 15 * SECOND, 10)


def test_a_bird_flies_and_then_perches():
    world, path = small(100, 60), []
    world.fill("soil", 0, 58, 100, 2)
    put(world, "bird", (50, 30))
    for _ in range(40):
        world.step(SECOND)
        path += places(world, "bird")
    xs, ys = np.transpose(path)
    assert np.ptp(xs) > 50
    assert 3 < (ys == 57).sum() < 25


def test_fireflies_fall_into_step():
    def unison():
        phases = field_of(world, "firefly", Cell.counter) / 220
        return abs(np.exp(2j * np.pi * phases).mean())

    world = small(60, 40)
    put(world, "firefly", *((x, y) for x in range(5, 60, 10) for y in (10, 20, 30)))
    world.step(2)
    assert unison() < 0.5
    ticks_until(world, lambda: unison() > 0.95, 60 * SECOND, SECOND)


def test_rabbits_breed_while_there_is_food_and_then_starve():
    world = small(40, 20)
    world.fill("flower", 0, 17, 40, 3)
    put(world, "rabbit", (20, 10))
    ticks_until(world, lambda: world.count("rabbit") > 1, 60 * SECOND, SECOND)
    assert world.count("flower") < 100
    for x, y in places(world, "flower"):
        world.fill("empty", x, y, 1, 1)
    ticks_until(world, lambda: not world.count("rabbit"), 900 * SECOND, 10 * SECOND)
    assert world.count("soil")


@pytest.mark.parametrize("name", NAMES)
def test_a_wall_one_cell_thick_keeps_a_creature_in_and_acid_kills_it(name):
    world = small(30, 30)
    for corners in ((15, 3, 27, 15), (27, 15, 15, 27), (15, 27, 3, 15), (3, 15, 15, 3)):
        world.line("glass", *corners)
    world.paint("water" if name == "fish" else "empty", 15, 15, 7)
    put(world, name, (13, 17), (17, 17))
    world.step(10 * SECOND)
    assert [abs(x - 15) + abs(y - 15) < 12 for x, y in places(world, name)] == [True, True]
    for x, y in places(world, "empty") | places(world, "water"):
        world.fill("acid", x, y, 1, 1)
    ticks_until(world, lambda: not world.count(name), 5 * SECOND, 10)


@pytest.mark.parametrize(("option", "width", "ticks"), [("compiled", 22, 50), ("sleep", 96, 900)])
def test_sleeping_and_interpreting_change_no_bit(option, width, ticks):
    twins = [zoo(width, **{option: value}) for value in (True, False)]
    for world in twins:
        world.step(ticks)
    assert state(twins[0]) == state(twins[1])


def test_a_saved_zoo_goes_on_exactly_and_a_link_keeps_what_they_remember():
    world = zoo()
    world.step(201)
    loaded, linked = World.load(world.save()), World.from_link(world.to_link())
    for name in NAMES:
        assert (field_of(linked, name, Cell.counter) == field_of(world, name, Cell.counter)).all()
    for each in (world, loaded):
        each.step(400)
    assert state(loaded) == state(world)


def test_other_work_between_ticks_leaves_the_creatures_memory_alone():
    alone, disturbed = zoo(), zoo()
    alone.step(20)
    disturbed.step(1)
    gc.collect()
    in_the_way = [np.full(Turn.record_bytes, 1, np.uint8) for _ in range(200)]
    disturbed.step(19)
    assert all((each == 1).all() for each in in_the_way)
    assert state(disturbed) == state(alone)


@pytest.mark.skipif(sys.platform == "emscripten", reason="it starts a process")
def test_a_world_without_creatures_loads_nothing_for_them():
    script = """if True:
        import sys, particle_playground
        world = particle_playground.World(8, 8, compiled=False)
        world.paint("sand", 3, 3, 2); world.step(); world.render()
        print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "grid.creatures" in loaded
    assert not any(name in loaded for name in ("rules.creatures", "rulebook", "render.figures"))


def test_a_changed_copy_takes_over_the_creatures_in_the_world_until_undo():
    hand = Hand(40, 30)
    hand.world.fill("water", 0, 10, 40, 20)
    put(hand.world, "fish", (10, 20), (30, 20))
    offered = {each["title"]: each["text"] for each in hand.ask("primer")["creatures"]}
    hand.ask("define", offered["Fish"].replace("WET = [WATER, BRINE]", "WET = [BRINE]"))
    assert (hand.world.count("fish"), hand.world.count("built-in fish")) == (2, 0)
    ticks_until(hand.world, lambda: hand.world.count("fishbone") == 2, 10 * SECOND, 10)
    hand.act("Undo")
    assert hand.world.count("fish") == 2
    assert not hand.world.simulation.rules.sources


def test_a_copy_of_another_nature_starts_afresh():
    world = small(20, 20)
    put(world, "firefly", (10, 10))
    world.step(5)
    world.define(blob("pass", "lifetime=2", name="firefly"))
    assert ticks_until(world, lambda: not world.count("firefly"), 3 * SECOND) > 110


def test_pasting_an_own_material_of_a_creature_s_name_takes_over_nothing():
    theirs, world = world_with(blob("pass", name="ant")), small(16, 16)
    put(theirs, "ant", (1, 1))
    put(world, "ant", (8, 15))
    paste(world, copy(theirs, rectangle(theirs.size, 0, 0, 4, 4)), 0, 0)
    assert (world.count("ant"), world.count("built-in ant")) == (1, 1)


def test_every_creature_s_text_is_accepted_from_a_visitor():
    world = zoo()
    before = [world.count(name) for name in NAMES]
    for name in NAMES:
        assert world.define(source(name))[0] == name
    world.step(30)
    assert [world.count(name) for name in NAMES] == before


@pytest.mark.parametrize(
    ("tool", "points", "fewest", "most"),
    [
        ("brush", [(80, 50)], 1, 4),
        ("brush", [(20, 50), (60, 50), (140, 50)], 12, 36),
        ("rectangle", [(20, 20), (60, 60)], 8, 36),
        ("fill", [(80, 50)], 60, 60),
    ],
)
def test_a_tool_lets_go_a_few_and_spares_solids(tool, points, fewest, most):
    hand = Hand()
    box(hand.world, "stone", 10, 10, 140, 45 if tool != "fill" else 80)
    stone = hand.world.count("stone")
    hand.choose(tool=tool, material="firefly")
    hand.drag(*points)
    assert fewest <= hand.world.count("firefly") <= most
    assert hand.world.count("stone") == stone


def test_every_click_gives_a_creature_even_in_a_crowd_or_in_sand():
    hand = Hand()
    hand.world.fill("sand", 0, 50, 160, 50)
    hand.choose(material="ant", size=2)
    for _ in range(3):
        hand.drag((80, 80))
    assert hand.world.count("ant") == 3


def test_a_sprite_faces_the_way_of_its_shade_and_leaves_no_trail():
    def red(world):
        return {(x - 8, y - 8) for y, x in np.argwhere(world.render()[..., 0] == 255).tolist()}

    arrow = 'color=["#0000ff", "#ff0000"], sprite="@.2"'
    world = world_with(blob("cell.shade = 2 * cell.tick", arrow))
    put(world, "blob", (8, 8))
    for tip in ((0, -2), (2, 0), (0, 2), (-2, 0)):
        world.step()
        assert red(world) == {tip}


def test_a_glow_lights_its_surroundings_and_a_still_one_is_not_drawn_again():
    def around(glow):
        world = world_with(blob("pass", f'color="#00ff00", glow={glow}'), 32, 32)
        world.paint("blob", 16, 16, 3)
        world.step(5)
        first = world.draw(View()).copy()
        assert (world.draw(View()) == first).all()
        assert not world.picture_changed
        return int(first[16, 23, 1])

    assert around(1) > around(0.3) > around(0) + 3


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("sprite=3", "in quotes"),
        ('sprite="111"', "one `@`"),
        ('sprite="1@2"', "has '2' in it"),
        ('sprite="1@\\n111"', "as wide as the first"),
        ('sprite="@ @ @ @ @"', "4 pictures"),
        ('sprite="@11111111111"', "11 cells"),
        ('phase="gas", glow=1', "no sprite or glow"),
        ("glow=2", "from 0 to 1"),
    ],
)
def test_a_bad_look_is_refused_with_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        world_with(blob("pass", settings))


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    ("number", "value"),
    [
        ("cell.x * 10 + cell.y", 35),
        ("cell.tick", 2),
        ("[10, 20, 30][cell.x + 1]", 20),
        ("[10, 20, 30][-1]", 30),
        ("[10, 20, 30][cell.x / 2]", 20),
        ("cell.counter_at(RIGHT) + cell.counter_at(UP)", 7),
        ("cell.shade_at(RIGHT) + cell.shade_at(UP)", 6),
    ],
)
def test_what_a_rule_can_read(number, value, compiled):
    other = blob("cell.counter = 7\ncell.shade = -2", name="other")
    world = world_with(other + blob(f"cell.counter = {number}"), 6, 6, compiled=compiled)
    put(world, "blob", (3, 5))
    put(world, "other", (4, 5))
    world.step(3)
    assert field_of(world, "blob", Cell.counter).tolist() == [value]


def test_the_new_words_are_still_free_for_a_rule_s_own_use():
    body = "x = 1\nshade = 2\ntick = glow\nsprite = ANT\ncell.counter = x + shade + tick + sprite"
    world = world_with("glow = 3\nANT = 4\n" + blob(body, name="root"))
    put(world, "root", (1, 1))
    world.step()
    assert field_of(world, "root", Cell.counter).tolist() == [10]
