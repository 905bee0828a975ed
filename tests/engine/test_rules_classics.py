"""The examples that are known automata, each against a plain version of its rule; and the bomb."""

import numpy as np
import pytest

from inventions import counters, places, world_with
from particle_playground.grid.cell import Cell
from particle_playground.rules.examples import example

WIRES = {"#": "copper", "H": "head", "t": "tail"}
# A clock, and two diodes that face opposite ways.
DIODES = """
    ..........##.........
    .......####.#########
    .tH...#...##.........
    #..#..#..............
    #..###...............
    #..#..#..............
    .##...#....##........
    .......####.#########
    ...........##........
"""


def wireworld_step(board):
    heads = np.pad(board == "H", 1).astype(int)
    near = sum(np.roll(heads, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    fires = (board == "#") & np.isin(near[1:-1, 1:-1], (1, 2))
    return np.select([fires, board == "H", board == "t"], ["H", "t", "#"], board)


def heads_over_time(board, ticks):
    """Each tick is checked against the plain version."""
    world, history = world_with(example("wireworld"), *board.shape[::-1]), []
    for letter, material in WIRES.items():
        world.stamp(material, board == letter)
    for _ in range(ticks):
        world.step()
        board = wireworld_step(board)
        assert all((world.mask(WIRES[each]) == (board == each)).all() for each in WIRES)
        history.append(world.mask("head"))
    return np.array(history)


def test_a_wireworld_clock_ticks_through_a_diode_one_way_only():
    heads = heads_over_time(np.array([[*row] for row in DIODES.split()]), 100)
    assert set(np.diff(np.flatnonzero(heads[:, 1, -1]))) == {10}
    assert heads[:, 7, 8].any()
    assert not heads[:, 7, -1].any()


def test_wireworld_is_exact():
    board = np.random.default_rng(1).choice([*".#Ht"], (30, 40), p=[0.5, 0.46, 0.02, 0.02])
    assert heads_over_time(board, 100)[-1].any()


def test_a_battery_sends_pulses_along_copper():
    world = world_with(example("wireworld"), 61, 3)
    world.fill("copper", 1, 1, 60, 1)
    world.step(9)
    assert world.active_cells == 0
    world.fill("battery", 0, 1, 1, 1)
    world.step(100)
    assert np.diff(np.flatnonzero(world.mask("head")[1])).tolist() == [20] * 2


def langton(x, y, dx, dy):
    """Its place and the black cells, after each step."""
    black = set()
    while True:
        dx, dy = (dy, -dx) if (x, y) in black else (-dy, dx)
        black ^= {(x, y)}
        x, y = x + dx, y + dy
        yield (x, y), black


def test_langtons_ant_is_exact_and_builds_its_highway():
    world = world_with(example("langton"), 160, 160)
    world.fill("langton", 80, 80, 1, 1)
    heading = Cell(int(world.matter.cells[80, 80])).grain // 2
    plain, path = langton(80, 80, *[(0, -1), (1, 0), (0, 1), (-1, 0)][heading]), []
    for _ in range(37):
        world.step(52)
        for _ in range(3 * 104):
            place, black = next(plain)
        assert (places(world, "langton"), places(world, "trail")) == ({place}, black - {place})
        path.append(place)
    strides = abs(np.diff(path, axis=0)).tolist()
    assert strides[-4:] == [[6, 6]] * 4  # two cells diagonally in every 104 steps
    assert [6, 6] not in strides[:4]


def test_an_ant_harms_nothing_that_it_meets():
    world = world_with(example("langton"), 12, 12)
    world.fill("stone", 0, 9, 12, 3)
    world.fill("langton", 5, 5, 1, 1)
    world.step(300)
    assert (world.count("langton"), world.count("stone")) == (1, 36)


def toppled(grains):
    """What falls over the edge is lost."""
    while (falls := grains >= 4).any():
        near = np.pad(falls, 1).astype(int)
        grains = (
            grains - 4 * falls + near[2:, 1:-1] + near[:-2, 1:-1] + near[1:-1, 2:] + near[1:-1, :-2]
        )
    return grains


@pytest.mark.parametrize(("x", "y", "kept"), [(32, 32, True), (8, 50, False)])
def test_a_sandpile_settles_into_the_one_pattern_that_any_order_gives(x, y, kept):
    world = world_with(example("sandpile"), 65, 65)
    world.paint("heap", x, y, radius=4)
    grains = 100 * world.mask("heap")
    world.step(1200)
    assert world.active_cells == 0
    assert (counters(world) == toppled(grains)).all()
    assert (counters(world).sum() == grains.sum()) == kept


def crater(material, light):
    """How much sand a lump of it throws, and the tick at which it does."""
    world = world_with(example("bomb"), 200, 160, capacity=20_000)
    world.fill("sand", 0, 100, 200, 60)
    world.fill(material, 96, 92, 8, 8)
    world.step(30)
    assert world.active_cells == 0
    light(world)
    amounts = []
    for _ in range(200):
        world.step()
        amounts.append(world.count("sand"))
    assert world.count(material) == 0
    return 12_000 - min(amounts), np.argmax(np.array(amounts) < 12_000)


@pytest.mark.parametrize(
    "light",
    [
        lambda world: world.fill("fire", 94, 90, 2, 10),
        lambda world: world.fill("battery", 95, 99, 1, 1),
    ],
    ids=["fire", "current"],
)
def test_the_bomb_waits_and_then_digs_more_than_as_much_dynamite(light):
    thrown, tick = crater("bomb", light)
    assert 100 <= tick <= 103
    assert thrown > 2 * crater("dynamite", lambda world: world.heat(100, 96, 4, 600))[0]
