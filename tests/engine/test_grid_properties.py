"""What must hold for any world: random ones, every pair of materials, odd sizes, bad arguments."""

import math
import random

import numpy as np
import pytest

from gauges import FAMILIES, LOOSE, NAMES, SECOND, settle, small
from lab import air_state, state
from particle_playground import World
from particle_playground.grid.catalog import MATERIALS, NUMBERS, REACTIONS
from particle_playground.grid.cell import Cell
from particle_playground.kernel import Machine
from particle_playground.particles.pool import Flag
from particle_playground.rules import creatures


def edit(world, dice):
    """One random thing that a visitor might do."""
    x, y = dice.randrange(world.width), dice.randrange(world.height)
    reach = max(min(world.size) // 6, 1)
    match dice.randrange(19):
        case 0 | 1:
            world.heat(x, y, reach, dice.choice([-200, -40, 90, 400, 2000]))
        case 2:
            world.wind = dice.choice([0, 0, -150, 40, 500])
        case 3:
            world.wind_zone(x, y, 3 * reach, 3 * reach, dice.randrange(360), dice.randrange(500))
        case 4:
            world.viscosity, world.gravity = dice.random(), dice.choice([0, 160, 900, -100])
        case 5:
            world.line(dice.choice(NAMES), x, y, dice.randrange(world.width), y + reach)
        case 6:
            world.paint(dice.choice(["empty", "water", "oil"]), x, y, reach)
        case 7:
            world.place(dice.choice(["heater", "cooler"]), x, y)
        case 8:
            world.blast(x, y, dice.randint(1, reach))
        case 9:
            world.place("fan", x, y, direction=dice.randrange(360), speed=dice.randrange(241))
        case 10:
            world.stir(x, y, dice.choice([0, -300, 50]), dice.choice([0, -80, 900]), reach)
        case _:
            world.paint(dice.choice(NAMES), x, y, dice.randint(0, reach))


def assert_twins(twins, seed, first_edits, rounds, most_ticks):
    players = [(world, random.Random(seed)) for world in twins]
    for round_number in range(rounds):
        for world, dice in players:
            for _ in range(1 if round_number else first_edits):
                edit(world, dice)
            world.step(dice.randint(1, most_ticks))
        assert state(twins[0]) == state(twins[1]), f"they differ at tick {twins[0].tick}"
        assert air_state(twins[0]) == air_state(twins[1])


@pytest.mark.parametrize("seed", range(4))
def test_compiled_and_interpreted_worlds_agree(seed):
    twins = [small(19, 18, seed, capacity=200, compiled=compiled) for compiled in (True, False)]
    assert_twins(twins, seed, first_edits=30, rounds=10, most_ticks=5)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_reads_memory_that_was_only_reserved(seed, monkeypatch):
    def littered(litter):
        def empty(machine, count, item_format):
            (array := machine.zeros(count, item_format)).view("B")[:] = litter
            return array

        monkeypatch.setattr(Machine, "empty", empty)
        return small(75, 53, seed)

    assert_twins([littered(0), littered(0x7B)], seed, first_edits=30, rounds=12, most_ticks=40)


@pytest.mark.parametrize("seed", range(16))
def test_sleeping_and_waking_worlds_agree(seed):
    """Few edits and long waits, so that much of the world does fall asleep."""
    twins = [small(75, 53, seed, sleep=sleep) for sleep in (True, False)]
    assert_twins(twins, seed, first_edits=seed % 4 * 6, rounds=12, most_ticks=60)


@pytest.mark.parametrize("seed", range(8))
def test_sleeping_and_waking_worlds_agree_without_heat_to_keep_them_awake(seed):
    cold = ["water", "water", "oil", "honey", "sand", "salt", "soil", "gas", "stone", "empty"]
    twins = [small(120, 70, seed, sleep=sleep) for sleep in (True, False)]
    for world in twins:
        dice = random.Random(seed)
        for _ in range(10):
            x, y = dice.randrange(120), dice.randrange(70)
            world.line("stone", x, y, x + dice.randint(-30, 30), y + dice.randint(-30, 30))
            world.paint(dice.choice(cold), dice.randrange(120), dice.randrange(70), 10)
            world.step(dice.randint(1, 120))
    assert state(twins[0]) == state(twins[1])


@pytest.mark.parametrize("seed", range(2))
def test_everything_goes_back_to_sleep(seed):
    world, dice = small(40, 32, seed), random.Random(seed)
    for material in dice.sample(NAMES, len(NAMES)):
        world.paint(material, dice.randrange(40), dice.randrange(32), 3)
    world.step(SECOND)
    for restless in ("cloner", "seed", "root", *creatures.NAMES):  # these may go on for ever
        for y, x in np.argwhere(world.mask(restless)).tolist():
            world.fill("empty", x, y, 1, 1)
    settle(world, 300 * SECOND)
    assert (world.temperature == 20).all()
    before = state(world)
    world.sleep = False
    world.step(SECOND)
    assert state(world) == before


def test_only_the_parts_that_move_are_awake():
    world = small(320, 160)
    world.fill("water", 0, 100, 320, 60)
    settle(world, SECOND)
    world.fill("sand", 100, 0, 1, 1)
    world.step(10)
    assert 0 < world.active_cells < 2000


BOX_WIDTH, BOX_HEIGHT, PAIR_WORLDS = 6, 8, 4  # a box's size includes one of each two walls


def census_by_box(world):
    """[row, column, material], with the cells that are in flight."""
    system = world.system
    thrown = np.asarray(system.pool.flags)[system.live("style")] & Flag.CARGO > 0
    ys, xs = np.indices(world.matter.cells.shape).reshape(2, -1)
    ys, xs = (
        np.r_[at, system.live(name)[thrown].astype(int)] for at, name in ((ys, "y"), (xs, "x"))
    )
    cells = np.r_[world.matter.cells.ravel(), system.live("cargo")[thrown]]
    counts = np.zeros((world.height // BOX_HEIGHT, len(NAMES), len(NAMES)), int)
    np.add.at(counts, (ys // BOX_HEIGHT, xs // BOX_WIDTH, Cell.material.of(cells)), 1)
    return counts


def temperatures_of(names):
    """The lowest and the highest that these materials start at or burn at."""
    rows = [MATERIALS[NUMBERS[name]] for name in names]
    born = [each.celsius for each in rows if each.celsius is not None]
    burning = [each.fuel.celsius for each in rows if each.fuel]
    return min([-25, *born]), max([1400, *born, *burning])


@pytest.mark.parametrize("share", range(PAIR_WORLDS))
def test_every_pair_of_materials_in_a_box(share):
    """A row of boxes for each upper material, and a column for each lower one."""
    uppers = NAMES[share::PAIR_WORLDS]
    world = small(BOX_WIDTH * len(NAMES), BOX_HEIGHT * len(uppers), share, capacity=20_000)
    for column, lower in enumerate(NAMES):
        world.fill(lower, BOX_WIDTH * column, 0, BOX_WIDTH, world.height)
    for row, upper in enumerate(uppers):
        for material, down, rows in (("wall", 0, 1), ("empty", 1, 1), (upper, 2, 3)):
            world.fill(material, 0, BOX_HEIGHT * row + down, world.width, rows)
    for column in range(len(NAMES)):
        world.fill("wall", BOX_WIDTH * column, 0, 1, world.height)
    walls, before = world.mask("wall"), census_by_box(world)
    limits = np.array([[temperatures_of((upper, lower)) for lower in NAMES] for upper in uppers])
    for _ in range(6):
        world.step(40)
        assert (world.mask("wall") == walls).all()
        boxes = world.temperature.reshape(len(uppers), BOX_HEIGHT, len(NAMES), BOX_WIDTH)
        assert (boxes.min(axis=(1, 3)) >= limits[..., 0]).all()
        assert (boxes.max(axis=(1, 3)) <= limits[..., 1]).all()
    change = census_by_box(world) - before
    for family, takers in FAMILIES:
        gained = change[..., [NUMBERS[name] for name in family]].sum(axis=2)
        for row, column in np.argwhere(gained):
            pair = {uppers[row], NAMES[column]}
            assert pair & {"acid", *takers}, f"{family} changed with {pair}"


def test_the_tables_name_only_known_materials():
    named = {name for each in REACTIONS for name in (each.agent_becomes, each.other_becomes)}
    assert named <= set(NAMES)
    assert len(set(NAMES)) == len(MATERIALS)


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (7, 17), (4096, 1), (1, 4096)])
def test_odd_sizes(size):
    world = small(*size)
    for material in NAMES:
        world.paint(material, 0, 0, 3)
        world.paint(material, *size, 2)
        world.paint("fire", 1, 1, 0)
        world.step(6)
    world.clear()
    world.fill("sand", 0, 0, 1, 1)
    settle(world, 20 * SECOND)
    assert world.mask("sand").shape == world.temperature.shape == size[::-1]
    assert world.mask("sand")[-1, 0]


@pytest.mark.parametrize("material", LOOSE)
def test_shapes_are_clipped_and_names_ignore_case(material):
    world = small(10, 10)
    world.paint(material.upper(), -50, -50, 5)
    world.heat(500, 5)
    world.wind_zone(20, 20, 5, 5)
    assert world.count(material) == 0
    world.fill(material.title(), -5, -5, 8, 100)
    assert world.count(material) == 30


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"width": 0}, "width"), ({"width": 4097}, "width"), ({"width": 2.5}, "width"),
        ({"height": -1}, "height"), ({"height": math.nan}, "height"), ({"height": "9"}, "height"),
        ({"width": 4096, "height": 4096}, "at most"), ({"seed": None}, "seed"),
        ({"capacity": 0}, "capacity"), ({"sleep": "no"}, "sleep"), ({"compiled": 1}, "compiled"),
    ],
)  # fmt: skip
def test_a_bad_world_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        World(**arguments)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("fill", ("cheese", 0, 0, 5, 5), "material"), ("fill", (None, 0, 0, 5, 5), "material"),
        ("fill", ("empty", 0, 0, -1, 5), "width"), ("fill", ("sand", 0, 0, 5, math.inf), "height"),
        ("paint", ("sand", math.nan, 0), "x"), ("paint", ("sand", 0, "1"), "y"),
        ("paint", ("sand", 5, 5, -1), "radius"), ("line", ("wood", 0, 0, math.nan, 5), "x1"),
        ("line", ("wood", 0, 0, 5, 5, 1e9), "radius"), ("heat", (5, 5, 3, math.nan), "degrees"),
        ("heat", (5, 5, -3), "radius"), ("wind_zone", (0, 0, 5, 5, math.nan), "direction"),
        ("wind_zone", (0, 0, 5, 5, 0, -1), "strength"), ("wind_zone", (0, 0, None, 5), "width"),
        ("step", (-1,), "ticks"), ("step", (1.5,), "ticks"), ("mask", ("cheese",), "material"),
        ("count", (3,), "material"), ("__setattr__", ("wind", math.nan), "wind"),
        ("__setattr__", ("viscosity", 2), "viscosity"), ("blast", (5, 5, 201), "radius"),
        ("blast", (math.nan, 5), "x"),
    ],
)  # fmt: skip
def test_a_bad_argument_is_named_and_changes_nothing(method, arguments, cause):
    world = small(10, 10)
    world.paint("water", 5, 5, 3)
    before = state(world)
    with pytest.raises(ValueError, match=f"^{cause} must"):
        getattr(world, method)(*arguments)
    assert state(world) == before
    assert not world.matter.zones.pushes


@pytest.mark.parametrize("ticks", range(4))
def test_a_save_keeps_how_long_each_tile_stays_awake(ticks):
    world = small(40, 40)
    world.fill("stone", 20, 20, 1, 1)
    world.step(ticks)
    inner = np.s_[1:-1, 1:-1]
    assert world.matter.awake.max() == 0b111 >> ticks
    assert (World.load(world.save()).matter.awake[inner] == world.matter.awake[inner]).all()
