"""What must hold for any network: its books, its sleep, its saves and its cost."""

import gc
import random
import weakref

import pytest

from lab import box, state
from particle_playground import World
from rigs import WIDTHS, bench, dragged, free_hand, settle, spilled, tank


def random_network(seed, **options):
    dice, world = random.Random(seed), bench(64, 64, seed=seed, **options)
    tank(world, 4, 44, 24, 16, depth=10)
    spots = [(dice.randrange(64), dice.randrange(64)) for _ in range(7)] + [(12, 56)]
    for spot in spots:
        lay = dice.choice([dragged, free_hand])
        lay(world, [spot, dice.choice([s for s in spots if s != spot])], dice.choice(WIDTHS[:4]))
    kinds = dice.choices(["source", "sink", "sink", "pump", "valve", "meter"], k=len(spots))
    for kind, spot in zip(kinds, spots, strict=True):
        world.place(kind, *spot, **{"rate": dice.uniform(1, 200)} if kind == "source" else {})
    return world, dice


def meddle(world, dice):
    for fixture in world.plumbing.fixtures:
        if fixture.kind == "valve":
            fixture.open = dice.random() < 0.5
        elif fixture.kind == "pump":
            fixture.direction = dice.uniform(0, 360)
        elif fixture.kind == "source":
            fixture.rate = dice.choice([0, dice.uniform(1, 200)])


def totals(world):
    return [each.total for each in world.plumbing.fixtures if hasattr(each, "total")]


@pytest.mark.parametrize("seed", range(20))
def test_the_books_balance_on_a_random_network(seed):
    world, dice = random_network(seed)
    at_first = world.count("water")
    for _ in range(4):
        world.step(50)
        made, drained = (
            sum(each.total for each in world.plumbing.fixtures if each.kind == kind)
            for kind in ("source", "sink")
        )
        assert at_first + made == drained + world.count("water")
        meddle(world, dice)


@pytest.mark.parametrize("seed", range(6))
def test_a_meter_totals_what_went_by_in_a_random_tree(seed):
    dice, world = random.Random(seed), bench()
    width = dice.choice(WIDTHS)
    dragged(world, [(6, 80), (93, 80)], width)
    world.place("source", 6, 80, rate=dice.uniform(900, 1500))
    world.place("sink", 93, 80)
    branches = []
    for x in (25, 50, 75):
        top = (x + dice.randint(-5, 5), dice.randint(8, 30))
        dragged(world, [(x, 80), (x, 45), top], width)
        branches.append((x, world.place("meter", x, 60), world.place("sink", *top)))
    world.step(200)
    for x, meter, sink in branches:
        beyond = world.mask("water")[:60, x - 12 : x + 13].sum()
        assert meter.total > 0
        assert meter.total == pytest.approx(sink.total + beyond, abs=width * width // 2 + width)


@pytest.mark.parametrize("seed", range(4))
def test_sleeping_changes_nothing(seed):
    ends = []
    for sleep in (True, False):
        world, dice = random_network(seed, sleep=sleep)
        for _ in range(3):
            world.step(80)
            meddle(world, dice)
        ends.append((state(world), totals(world)))
    assert ends[0] == ends[1]


def test_compiled_and_interpreted_agree():
    ends = []
    for compiled in (True, False):
        world = bench(24, 20, compiled=compiled)
        box(world, "metal", 0, 10, 10, 10)
        world.fill("water", 1, 14, 8, 5)
        world.place("heater", 3, 19, temperature=900)
        dragged(world, [(6, 17), (6, 6), (12, 6)])
        dragged(world, [(14, 2), (20, 2), (20, 10)], 2)
        world.place("source", 14, 2, material="oil", rate=100)
        world.place("source", 13, 12, material="sand", rate=100)
        world.place("sink", 13, 19)
        meter = world.place("meter", 6, 8)
        world.step(40)
        ends.append((state(world), meter.total))
    assert ends[0] == ends[1]
    assert meter.total > 0


@pytest.mark.parametrize("seed", range(5))
def test_a_loaded_network_continues_exactly(seed):
    world, dice = random_network(seed)
    world.step(37)
    meddle(world, dice)
    world.step(23)
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(70)
    assert (state(loaded), totals(loaded)) == (state(world), totals(world))


def test_a_circuit_wakes_as_much_of_a_large_world_as_of_a_small_one_and_sleeps_at_rest():
    awake = []
    for size in ((100, 100), (1280, 720)):
        world = bench(*size)
        dragged(world, [(20, 60), (50, 60), (50, 20), (80, 20)], 3)
        source = world.place("source", 20, 60, rate=600)
        world.place("sink", 80, 20)
        world.step(60)
        awake.append(world.active_cells)
        source.rate = 0
        settle(world)
    assert 0 < awake[0] == awake[1]


@pytest.mark.parametrize("side", [40, 160])
def test_a_mesh_of_thousands_of_branches_carries_its_flow_and_can_be_saved(side):
    world = bench(side + 20, side + 20)
    for at in range(10, side + 11, 4):
        dragged(world, [(at, 10), (at, side + 10)])
        dragged(world, [(10, at), (side + 10, at)])
    dragged(world, [(2, 10), (10, 10)])
    dragged(world, [(side + 10, side + 10), (side + 18, side + 10)])
    world.fill("water", 0, 0, side + 20, side + 20)
    world.place("source", 2, 10, rate=600)
    world.place("sink", side + 18, side + 10)
    world.place("meter", side + 14, side + 10)
    world = World.load(world.save())
    world.step(5)
    source, _, meter = world.plumbing.fixtures
    assert source.total == meter.total == 50


def test_fixtures_do_not_keep_their_world_alive():
    gc.disable()
    try:
        world = bench()
        dragged(world, [(10, 50), (90, 50)])
        source, meter = world.place("source", 10, 50, rate=60), world.place("meter", 20, 50)
        world.step(180)
        assert spilled(world) > 0
        plumbing = weakref.ref(world.plumbing)
        del world
        assert plumbing() is None
    finally:
        gc.enable()
    assert (source.total, meter.rate) == (180, 60)
