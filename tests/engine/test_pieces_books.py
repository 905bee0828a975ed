"""Pieces make and lose nothing, and go the same way when saved, undone, asleep or interpreted."""

import random
from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, small, ticks_until
from lab import ball, crate, state
from particle_playground import World
from particle_playground.editing import History
from particle_playground.editing.resizing import resized
from saved_worlds import forged

FIXTURE = Path(__file__).parent / "fixtures" / "version-2-pieces.playground"
FAMILIES = [("stone", "rubble"), ("glass", "shards"), ("metal", "scrap"), ("sand",), ("honey",)]


def meddle(world, dice):
    x, y = dice.randrange(world.width), dice.randrange(world.height)
    match dice.randrange(8):
        case 0:
            world.stir(x, y, dice.uniform(-400, 400), dice.uniform(-400, 400), 20)
        case 1:
            world.blast(x, y, dice.randint(2, 14))
        case 2:
            world.place("hinge", x, y, speed=dice.choice([0, 0, 200]))
        case _:
            world.loosen(x, y)


def junkyard(seed, width=90, height=70, **options):
    world, dice = small(width, height, seed, **options), random.Random(seed)
    world.breakable = seed % 4 != 3
    world.fill(dice.choice(["water", "water", "honey", "sand"]), 0, height * 3 // 4, width, height)
    for _ in range(14):
        x, y, side = dice.randrange(width), dice.randrange(height), width // 5
        material = dice.choice(["stone", "glass", "metal", "wood", "ice", "sand"])
        if dice.random() < 0.3:
            world.line(material, x, y, x + dice.randint(-30, 30), y + side, dice.randint(0, 2))
        else:
            world.fill(material, x, y, dice.randint(1, side), dice.randint(1, side))
        world.loosen(x, y)
    return world, dice


def amounts(world):
    """With what is flying, as a blast's debris."""
    cargo = world.system.live("cargo") & 0xFF
    numbers = [[world.matter.number(name) for name in family] for family in FAMILIES]
    return [
        int(np.isin(world.matter.materials_in(), n).sum() + np.isin(cargo, n).sum())
        for n in numbers
    ]


@pytest.mark.parametrize("seed", range(8))
def test_no_cell_is_made_or_lost_and_all_comes_to_rest(seed):
    world, dice = junkyard(seed)
    before = amounts(world)
    for _ in range(20):
        meddle(world, dice)
        world.step(dice.randint(1, 20))
        assert amounts(world) == before
    for fixture in list(world.plumbing.fixtures):
        fixture.remove()
    ticks_until(world, lambda: all(each.resting for each in world.pieces), 60 * SECOND, 30)


@pytest.mark.parametrize("seed", range(6))
def test_it_goes_on_alike_when_saved_undone_or_kept_awake(seed):
    players = [junkyard(seed, sleep=sleep) for sleep in (True, False, True, True)]
    worlds, history = [world for world, _ in players], History()
    for _ in range(12):
        for world, (_, dice) in zip(worlds, players, strict=True):
            meddle(world, dice)
            ticks = dice.choice([0, 1, 7, 60])
        history.remember(worlds[3])
        worlds[2:] = World.load(worlds[2].save()), history.undo(small(8, 8))
        for world in worlds:
            world.step(ticks)
        assert all(state(each) == state(worlds[0]) for each in worlds)
        assert all(each.pieces == worlds[0].pieces for each in worlds)


def test_it_is_the_same_interpreted():
    twins = [small(24, 20, capacity=50, compiled=compiled) for compiled in (True, False)]
    for world in twins:
        world.breakable = True
        world.fill("water", 0, 17, 8, 3)
        world.fill("glass", 18, 8, 3, 12)
        crate(world, 2, 12, 5, 4)
        ball(world, 11, 15, 3)
        world.blast(16, 17, 3)
        world.step(4)
    assert state(twins[0]) == state(twins[1])
    assert twins[0].pieces == twins[1].pieces


def in_flight():
    world = small(100, 100)
    crate(world, 20, 20, 20, 6)
    world.stir(21, 22, 60, -60, radius=2)
    world.step(10)
    return world


@pytest.mark.parametrize(
    ("carry", "dx", "dy"),
    [(lambda world: World.from_link(world.to_link()), 0, 0),
     (lambda world: resized(world, 120, 110), 10, 10)],
)  # fmt: skip
def test_links_and_resizing_keep_a_piece_in_flight(carry, dx, dy):
    worlds = [in_flight(), carry(in_flight())]
    for world in worlds:
        world.step(10)
    (old,), (new,) = (world.pieces for world in worlds)
    assert abs(old.spin) > 30
    assert (new.x - dx, new.y - dy, new.angle) == pytest.approx((old.x, old.y, old.angle))


def test_a_large_piece_can_be_cropped_to_a_tiny_world():
    world = small(100, 100)
    crate(world, 5, 20, 90, 80)
    world = resized(world, 4, 6)
    world.step(2)
    assert [each.cells for each in world.pieces] == [24]


def test_after_resizing_a_piece_lands_where_it_would_have():
    world = small(100, 100)
    world.fill("wall", 0, 60, 100, 2)
    crate(world, 40, 20)
    world = resized(world, 160, 140)
    world.step(3 * SECOND)
    (piece,) = world.pieces
    assert piece.resting
    assert (piece.x, piece.y) == pytest.approx((46 + 30, 54 + 40), abs=0.3)


@pytest.mark.parametrize(
    ("name", "value"),
    [("piece.vx", 99), ("piece.mass", 0), ("piece.angle", np.nan), ("piece.size", 3),
     ("piece.right", 21), ("cell.home_x", 900), ("cell.piece", 2)],
)  # fmt: skip
def test_a_damaged_piece_is_refused(name, value):
    with pytest.raises(ValueError, match=r"damaged.*piece"):
        World.load(forged(in_flight(), {name: value}))


@pytest.mark.parametrize(
    ("name", "value"),
    [("x", -8000), ("y", 12000), ("pivot_x", 4000), ("reach", 0.5), ("reach", 8000),
     ("inertia", 0.1), ("radius", 4000), ("hinge", 2**31 - 1), ("size", 32768), ("middle_y", 0),
     ("mass", 1)],
)  # fmt: skip
def test_any_piece_that_a_file_can_hold_runs_and_keeps_its_cells(name, value):
    world = World.load(forged(in_flight(), {f"piece.{name}": value}))
    world.step(30)
    assert world.count("wood") == 120


def test_a_version_2_file_opens_with_its_pieces():
    world = World.load(FIXTURE.read_bytes())
    (hinge,) = world.plumbing.fixtures
    assert (world.breakable, hinge.kind, hinge.speed) == (True, "hinge", 60)
    assert [each.cells for each in world.pieces] == [120, 90]
    assert world.pieces[0].x == pytest.approx(in_flight().pieces[0].x, abs=3)
