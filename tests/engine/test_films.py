"""A film of liquid one cell deep runs off where it can, and otherwise comes to rest."""

import pytest

from gauges import SECOND, SEEDS, settle, small
from lab import state
from particle_playground import World


def shelf(seed=0, **options):
    """Its top is row 20, from x = 20 to 139."""
    world = small(160, 50, seed, **options)
    world.fill("stone", 20, 20, 120, 2)
    return world


@pytest.mark.parametrize("liquid", ["water", "oil", "honey"])
@pytest.mark.parametrize(("sink_x", "sink_y"), [(0, 9), (61, 9), (30, 10)])
def test_a_film_drains_into_a_sink_at_either_end_or_under_it(liquid, sink_x, sink_y):
    world = small(62, 12)
    world.fill("stone", 0, 10, 62, 2)
    world.fill(liquid, 1, 9, 60, 1)
    settle(world, SECOND)
    sink = world.place("sink", sink_x, sink_y)
    settle(world, 60 * SECOND)
    assert (world.count(liquid), sink.total) == (0, 60)


def test_a_film_as_long_as_the_world_drains_with_every_cell_counted():
    world = small(640, 10)
    world.fill("water", 0, 9, 639, 1)
    sink = world.place("sink", 639, 9)
    for _ in range(25):
        world.step(SECOND)
        assert world.count("water") + sink.total == 639
    assert (world.count("water"), world.active_cells) == (0, 0)


@pytest.mark.parametrize(("x", "width"), [(20, 120), (20, 70), (70, 70)])
def test_a_film_runs_off_a_ledge(x, width):
    world = shelf()
    world.fill("water", x, 19, width, 1)
    settle(world, 10 * SECOND)
    assert world.mask("water")[22:].sum() == world.count("water") == width


@pytest.mark.parametrize("hole", [1, 4])
def test_a_film_runs_down_a_hole(hole):
    world = small(100, 40)
    world.fill("stone", 0, 20, 100, 2)
    world.fill("water", 0, 19, 100, 1)
    settle(world, SECOND)
    world.fill("empty", 40, 20, hole, 2)
    settle(world, 10 * SECOND)
    assert world.mask("water")[22:].sum() == world.count("water") == 100


def test_a_film_fills_a_pit_and_then_rests():
    world = small(60, 20)
    world.fill("stone", 0, 15, 60, 5)
    world.fill("empty", 30, 15, 3, 3)
    world.fill("water", 0, 14, 30, 1)
    settle(world, 5 * SECOND)
    assert world.mask("water")[15:].sum() == 9
    assert world.count("water") == 30


def test_a_film_that_reaches_no_edge_stays_where_it_lies():
    world = shelf()
    world.fill("water", 40, 19, 80, 1)
    world.place("sink", 129, 19)
    world.place("sink", 120, 19).remove()
    settle(world, SECOND)
    assert world.mask("water")[19, 40:120].all()


def test_a_wall_keeps_a_film_from_a_sink():
    world = small(40, 10)
    world.fill("water", 0, 9, 30, 1)
    world.fill("glass", 30, 9, 1, 1)
    world.place("sink", 32, 9)
    settle(world, SECOND)
    assert world.count("water") == 30


@pytest.mark.parametrize("seed", [0, 1])
def test_a_dab_of_water_drains_into_a_dab_of_sink_but_for_drops_that_leap_it(seed):
    world = World(640, 360, seed=seed, capacity=3000)
    world.paint("water", 200, 300, radius=24)
    amount, sink = world.count("water"), world.place("sink", 320, 357, radius=4)
    settle(world, 60 * SECOND)
    assert not world.mask("water")[:, :330].any()
    assert world.count("water") == amount - sink.total < 0.015 * amount


def test_water_poured_on_a_drawn_shelf_leaves_it_dry():
    world = World(640, 360, seed=0, capacity=3000)
    world.line("stone", 200, 200, 420, 203, radius=4)
    world.paint("water", 280, 150, radius=20)
    amount = world.count("water")
    settle(world, 60 * SECOND)
    assert world.mask("water")[210:].sum() == world.count("water") == amount


@pytest.mark.parametrize("seed", SEEDS)
def test_sleep_makes_no_difference_to_films(seed):
    twins = [shelf(seed, sleep=sleep) for sleep in (True, False)]
    for world in twins:
        world.fill("honey", 30, 19, 30, 1)
        for x in range(70, 130, 6):
            world.fill("water", x, 19, 1, 1)
        world.fill("oil", 70, 49, 30, 1)
        world.step(SECOND)
        world.fill("empty", 27, 20, 2, 2)
        world.place("sink", 130, 19)
        world.place("sink", 104, 49)
        world.step(4 * SECOND)
    assert state(twins[0]) == state(twins[1])
    assert twins[0].count("water") == twins[0].count("oil") == 0
