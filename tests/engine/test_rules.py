"""What own materials do in a world."""

import random

import numpy as np
import pytest

from inventions import EXAMPLES, SLIME, Monkey, blob, places, world_with
from lab import box, state
from particle_playground import World
from particle_playground.grid.cell import Cell
from particle_playground.rules.mistakes import RuleError
from saved_worlds import everything


def one(body, settings="", **options):
    """A single cell at (8, 8)."""
    world = world_with(blob(body, settings), **options)
    world.fill("blob", 8, 8, 1, 1)
    return world


def counter(world, x=8, y=8):
    return Cell(int(world.matter.cells[y, x])).counter


def test_slime_sinks_in_water_and_turns_to_gas_by_fire():
    world = World(6, 12)
    assert world.define(SLIME) == ["slime"]
    world.fill("water", 0, 8, 6, 4)
    world.fill("Slime", 0, 6, 6, 2)
    world.step(300)
    assert world.mask("slime")[10:].all()
    world.fill("fire", 0, 0, 6, 10)
    world.step(3)
    assert world.count("gas") > 0
    assert world.count("slime") < 12


def test_it_is_drawn_in_its_colour_and_a_new_definition_changes_painted_cells():
    world = one("pass", 'color="#00ff00"')
    assert world.render()[8, 8, :3].argmax() == 1
    world.step(10)
    assert world.active_cells == 0
    world.define(blob("cell.move(UP)", 'color="#0000FF"'))
    assert world.render()[8, 8, :3].argmax() == 2
    world.step(3)
    assert places(world, "blob") == {(8, 5)}


def test_a_falling_powder_that_is_made_solid_holds_things_up_and_sleeps():
    world = world_with(blob("pass", 'phase="powder", flammability=1'), 1, 60)
    world.fill("blob", 0, 1, 1, 1)
    world.fill("sand", 0, 0, 1, 1)
    world.heat(0, 1, radius=0, degrees=400)
    world.step(5)
    world.define(blob("pass"))
    (where,) = places(world, "blob")
    world.step(3000)
    assert (places(world, "blob"), world.active_cells) == ({where}, 0)


def test_a_failed_definition_changes_nothing():
    world = one("cell.move(UP)")
    before = world.save()
    with pytest.raises(RuleError):
        world.define(blob("cell.move(DOWN)") + blob("cell.fly()", name="bird"))
    assert world.save() == before
    world.step()
    assert places(world, "blob") == {(8, 7)}


def test_what_a_source_pours_cannot_be_made_solid():
    world = world_with(SLIME)
    world.place("source", 8, 2, material="slime", rate=60)
    with pytest.raises(RuleError, match="Erase the source"):
        world.define(SLIME.replace("liquid", "solid"))
    world.step(10)
    assert world.count("slime") > 0


def test_there_is_room_for_64_each_with_its_own_rule():
    chain = "".join(blob(f"cell.become(M{(n + 1) % 64})", name=f"m{n}") for n in range(64))
    world = world_with(chain, 64, 1)
    for n in range(64):
        world.fill(f"m{n}", n, 0, 1, 1)
    world.step(5)
    assert [places(world, f"m{(n + 5) % 64}") for n in range(64)] == [{(n, 0)} for n in range(64)]
    with pytest.raises(RuleError, match="room for 64"):
        world.define(SLIME)
    assert world.define(blob("pass", name="m3")) == ["m3"]


@pytest.mark.parametrize("phase", ["solid", "powder", "liquid", "gas"])
def test_no_cell_has_two_turns_in_a_tick(phase):
    ways = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
    rules = (blob(f"cell.move({way})", f"phase={phase!r}", f"go_{way}") for way in ways)
    world = world_with("".join(rules), 21, 21)
    for way, (dx, dy) in ways.items():
        world.fill(f"go_{way}", 10 + dx, 10 + dy, 1, 1)
    world.step(6)
    for way, (dx, dy) in ways.items():
        assert places(world, f"go_{way}") == {(10 + 7 * dx, 10 + 7 * dy)}


def test_what_is_made_or_pushed_waits_for_the_next_tick():
    world = one("cell.spawn(UP, BLOB)")
    world.step(3)
    assert world.count("blob") == 4
    world = world_with(blob("cell.look(DOWN) == STONE and cell.swap(DOWN)"), 1, 6)
    world.fill("blob", 0, 0, 1, 5)
    world.fill("stone", 0, 5, 1, 1)
    world.step(2)
    assert places(world, "stone") == {(0, 3)}


def test_a_rule_reaches_four_cells_however_it_gets_there():
    world = one("""
        for n in range(20):
            cell.move(RIGHT)
        for n in range(1, 12):
            cell.spawn(n * UP, STONE)
            cell.spawn(n * RIGHT, STONE)
    """)
    world.step()
    assert places(world, "blob") == {(12, 8)}
    assert places(world, "stone") == {(12, y) for y in range(4, 8)}


def test_walls_pipes_and_the_edge_look_like_wall_and_are_never_altered():
    rule = """
        cell.counter = cell.count(WALL)
        for way in AROUND:
            if cell.look(way) == WALL:
                cell.convert(way, SAND) or cell.swap(way) or cell.become(cell.look(way))
    """
    world = world_with(blob(rule), 3, 2)
    world.fill("wall", 0, 0, 1, 2)
    world.place("pipe", 2, 1, radius=0)
    world.fill("blob", 1, 1, 1, 1)
    world.step(4)
    assert counter(world, 1, 1) == 6
    assert (places(world, "blob"), world.count("wall"), world.count("sand")) == ({(1, 1)}, 2, 0)


@pytest.mark.parametrize("phase", ["solid", "powder", "liquid", "gas"])
def test_a_counter_goes_with_its_cell_and_stops_at_255(phase):
    world = one("cell.counter += 2", f"phase={phase!r}")
    world.step(50)
    assert counter(world, *places(world, "blob").pop()) == 100
    world.step(100)
    assert counter(world, *places(world, "blob").pop()) == 255


@pytest.mark.parametrize(
    "sum_",
    ["7 / a", "-7 // a", "-7 % a", "7.5 % -a", "int(-7 / a)", "abs(a - 9)", "max(a, 3) + (a < 3)"],
)
def test_arithmetic_is_pythons(sum_):
    world = one(f"a = 2\ncell.counter = 100 + 2 * ({sum_})")
    world.step()
    assert counter(world) == 100 + 2 * eval(sum_, {"a": 2})


def test_dividing_by_zero_gives_zero_and_huge_numbers_do_no_harm():
    world = one("""
        a = cell.count(SAND)
        cell.counter = 9 + 5 / a + 5 // a + 5 % a
        a = 1e9
        for n in range(9):
            a *= a
        cell.heat(int(a))
    """)
    world.step()
    assert counter(world) == 9
    assert 2900 < world.temperature[8, 8] <= 3000


def test_a_rule_reads_and_adds_heat():
    world = one("cell.heat(50)\nif cell.temperature > 200:\n    cell.become(GLASS)")
    world.step(3)
    assert world.temperature[8, 8] == pytest.approx(170, abs=5)
    world.step()
    assert world.count("glass") == 1


def test_chances_are_fair_and_independent():
    rule = """
        if cell.chance(0.5) and cell.chance(0.4):
            cell.become(cell.pick(STONE, WOOD, GLASS, METAL))
        elif cell.roll(4) == 4:
            cell.become(EMPTY)
    """
    world = world_with(blob(rule), 100, 100)
    world.fill("blob", 0, 0, 100, 100)
    world.step()
    for name, share in {"stone": 5, "wood": 5, "glass": 5, "metal": 5, "empty": 20}.items():
        assert world.count(name) == pytest.approx(100 * share, rel=0.15)


def test_a_cell_that_waits_on_chance_stays_awake_unless_nothing_could_come_of_it():
    rule = "if cell.roll(3) == 2 and cell.chance(0.001):\n    cell.convert(cell.pick(SIDES), EMPTY)"
    world = one(rule)
    world.step(5)
    assert world.active_cells == 0
    world.fill("stone", 7, 8, 1, 1)
    world.step(20)
    assert world.count("stone") == 1
    assert world.active_cells > 0


def test_a_reaction_needs_no_rule_and_goes_when_it_is_edited_out():
    sponge = blob("pass")
    world = world_with(
        "@reaction(touching=WATER, becomes=MUD, other_becomes=EMPTY)\n" + sponge, 1, 2
    )
    for expected in ((1, 0), (0, 1)):
        world.fill("blob", 0, 1, 1, 1)
        world.fill("water", 0, 0, 1, 1)
        world.step(2)
        assert (world.count("mud"), world.count("water")) == expected
        world.define(sponge)


@pytest.mark.parametrize(
    ("settings", "beside", "lasts"),
    [
        ("", "fire", True),
        ("flammability=1", "fire", False),
        ("", "acid", False),
        ("acid_proof=True", "acid", True),
        ("lifetime=1", "empty", False),
    ],
)
def test_properties_work_as_they_do_for_built_in_materials(settings, beside, lasts):
    world = world_with(blob("pass", settings), 1, 2)
    world.fill(beside, 0, 0, 1, 1)
    world.fill("blob", 0, 1, 1, 1)
    world.step(240)
    assert world.count("blob") == lasts


def life_step(board):
    padded = np.pad(board, 1).astype(int)
    near = sum(np.roll(padded, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return (near[1:-1, 1:-1] == 3) | (board & (near[1:-1, 1:-1] == 4))


def test_a_glider_glides():
    world, glider = world_with(EXAMPLES, 40, 40), {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    for x, y in glider:
        world.fill("life", x, y, 1, 1)
    world.step(4 * 30)
    assert places(world, "life") == {(x + 30, y + 30) for x, y in glider}


def test_life_is_exact():
    world, dice = world_with(EXAMPLES, 50, 37), random.Random(1)
    for _ in range(700):
        world.fill("life", dice.randrange(50), dice.randrange(37), 1, 1)
    board = world.mask("life")
    for _ in range(300):
        world.step()
        board = life_step(board)
        assert (world.mask("life") == board).all()
    assert board.any()


def test_sand_from_scratch_sinks_piles_up_and_sleeps():
    world = world_with(EXAMPLES, 60, 40)
    world.fill("water", 0, 37, 60, 3)
    world.fill("my_sand", 27, 0, 6, 30)
    world.step(400)
    heights = world.mask("my_sand").sum(axis=0)
    assert (heights.sum(), world.count("water"), world.active_cells) == (180, 180, 0)
    assert heights.max() > 10
    assert abs(np.diff(heights)).max() == 1


def test_water_from_scratch_levels():
    world = world_with(EXAMPLES, 40, 30)
    world.fill("my_water", 0, 0, 8, 30)
    world.step(600)
    assert world.mask("my_water")[24:].all()


def test_the_virus_eats_wood_spares_what_is_under_glass_and_dies_out():
    world = world_with(EXAMPLES, 24, 24)
    world.fill("wood", 0, 0, 24, 24)
    box(world, "glass", 2, 2, 6, 6)
    world.fill("wood", 3, 3, 4, 4)
    world.fill("virus", 20, 20, 1, 1)
    world.step(900)
    assert (world.count("virus"), world.count("glass")) == (0, 20)
    assert 16 <= world.count("wood") < 25
    assert world.mask("wood")[3:7, 3:7].all()


def test_termites_wander_and_eat():
    world = world_with(EXAMPLES, 60, 10)
    world.fill("wood", 40, 0, 20, 10)
    world.fill("termite", 10, 0, 5, 1)
    world.step(1500)
    assert world.count("termite") == 5
    assert world.count("wood") < 180


def test_a_crystal_branches_stops_and_sleeps():
    world = world_with(EXAMPLES, 160, 160)
    world.fill("crystal", 80, 80, 1, 1)
    world.step(3000)
    reach = max(max(abs(x - 80), abs(y - 80)) for x, y in places(world, "crystal"))
    assert 30 < reach <= 60
    assert 0.1 < world.count("crystal") / (2 * reach) ** 2 < 0.5
    assert world.active_cells == 0


def scattered(source, dice, size, **options):
    world = World(size, size, capacity=200, seed=7, **options)
    for name in [*world.define(source), "wall", "water", "sand"] * 2:
        world.fill(name, dice.randrange(size), dice.randrange(size), 3, 2)
    world.fill("battery", dice.randrange(size), dice.randrange(size), 3, 2)
    world.stir(dice.randrange(size), dice.randrange(size), 90, -40)
    world.breakable = dice.random() < 0.5
    return world


def senseless(seed):
    """A monkey sometimes writes a rule that is too long, and then has another go."""
    monkey = Monkey(random.Random(seed))
    while True:
        source = monkey.source()
        try:
            World(1, 1, capacity=1).define(source)
        except RuleError as error:
            if "steps" not in error.reason and "counter stops" not in error.reason:
                raise
        else:
            return source


@pytest.mark.parametrize("seed", range(16))
def test_any_rule_does_the_same_asleep_awake_and_uncompiled(seed):
    source = senseless(seed) if seed else EXAMPLES
    for size, ticks, other in ((56, 200, {"sleep": False}), (11, 6, {"compiled": False})):
        usual, unusual = (scattered(source, random.Random(seed), size, **o) for o in ({}, other))
        walls = usual.mask("wall")
        for _ in range(2):
            usual.step(ticks // 2)
            unusual.step(ticks // 2)
            assert state(usual) == state(unusual), source
        assert (usual.mask("wall") == walls).all()


@pytest.mark.parametrize("seed", range(6))
def test_any_rule_does_the_same_after_a_save(seed):
    source = senseless(seed) if seed else EXAMPLES
    world = scattered(source, random.Random(seed), 40)
    for ticks in (3, 40):
        world.step(ticks)
        loaded = World.load(world.save())
        world.step(20)
        loaded.step(20)
        assert everything(loaded) == everything(world), source
