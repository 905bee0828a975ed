"""Sources, sinks, pipes and meters."""

import math
import random

import pytest

from lab import box, state
from rigs import (
    TURNS,
    WIDTHS,
    bench,
    cell_by_cell,
    dragged,
    free_hand,
    in_pipes,
    settle,
    spilled,
    tank,
    turned,
)

ZIGZAG = [(10, 80), (40, 80), (60, 50), (60, 20), (88, 12)]


def run_through(world, seconds=1):
    """Long enough for a source at 600 cells a second to fill the pipes, and then some."""
    world.step(len(world.plumbing.pipe) // 6 + 60 * seconds)


@pytest.mark.parametrize("rate", [0.5, 2.5, 30, 59, 300])
def test_a_source_keeps_its_rate(rate):
    world = bench(30, 12)
    source = world.place("source", 15, 1, material="water", rate=rate)
    sink = world.place("sink", 0, 11, to=(29, 11))
    world.step(3600)
    assert source.total == pytest.approx(60 * rate, abs=1)
    assert source.total == sink.total + world.count("water")


def test_a_blocked_source_stores_up_no_burst():
    world = bench(20, 60)
    source = world.place("source", 10, 2, material="sand", rate=10, radius=2)
    world.fill("stone", 8, 0, 5, 5)
    world.step(300)
    assert source.total == world.count("sand") == 0
    world.fill("smoke", 8, 0, 5, 5)
    world.step(360)
    assert 0 < source.total <= 60


def test_a_walled_in_source_stops():
    world = bench(20, 20)
    box(world, "stone", 8, 8, 5, 3)
    world.place("source", 10, 9, rate=300)
    settle(world)
    assert world.count("water") == 3


def test_a_placed_source_can_be_changed():
    world = bench(20, 60)
    source = world.place("source", 10, 2, material="water", rate=0)
    settle(world)
    source.material, source.rate = "Sand", 12
    world.step(60)
    assert (world.count("sand"), world.count("water")) == (12, 0)


@pytest.mark.parametrize("material", ["water", "sand", "honey", "gas"])
def test_a_sink_removes_loose_matter_and_leaves_solids(material):
    world = bench(3, 9)
    world.fill("stone", 0, 0, 3, 9)
    world.fill(material, 1, 5 if material == "gas" else 0, 1, 4)
    sink = world.place("sink", 1, 4)
    world.step(600)
    assert (world.count(material), sink.total, world.count("stone")) == (0, 4, 22)


def assert_carries(world, inlet, middle, outlet):
    source = world.place("source", *inlet, rate=600)
    sink, meter = world.place("sink", *outlet), world.place("meter", *middle)
    run_through(world)
    drained, metered = sink.total, meter.total
    world.step(30)
    assert sink.total - drained == meter.total - metered == 300
    assert source.total == 10 * world.tick == sink.total + world.count("water")
    assert sink.total < meter.total < source.total
    assert spilled(world) == 0


@pytest.mark.parametrize("lay", [dragged, cell_by_cell, free_hand])
@pytest.mark.parametrize("width", WIDTHS)
def test_a_pipe_carries_a_source_to_a_sink_however_it_is_turned(lay, width):
    for turn in TURNS:
        world = bench()
        path = turned(ZIGZAG, turn)
        lay(world, path, width)
        assert_carries(world, path[0], path[2], path[-1])


@pytest.mark.parametrize("width", [1, 3, 9])
def test_a_pipe_works_at_any_angle(width):
    for degrees in range(5, 360, 37):
        world = bench()
        dx, dy = (round(25 * part(math.radians(degrees))) for part in (math.cos, math.sin))
        path = [(50 - dx, 50 - dy), (50, 50), (50 + dx, 50 + dy)]
        dragged(world, path, width)
        assert_carries(world, *path)


@pytest.mark.parametrize("width", [1, 2, 5])
def test_a_pipe_works_along_the_edge_of_the_world(width):
    world = bench(40, 40)
    path = [(0, 0), (0, 39), (39, 39), (39, 0)]
    dragged(world, path, width)
    assert_carries(world, path[0], (20, 39), path[-1])


@pytest.mark.parametrize("step", [(1, 0), (0, -1), (1, 1), (-1, 1)])
@pytest.mark.parametrize("width", [1, 3, 5])
def test_a_source_and_sink_just_beyond_the_ends_are_connected(step, width):
    world = bench()

    def at(n):
        return 50 + n * step[0], 50 + n * step[1]

    cell_by_cell(world, [at(-20), at(20)], width)
    assert_carries(world, at(-21 - width // 2), at(0), at(21 + width // 2))


@pytest.mark.parametrize("width", WIDTHS)
def test_a_source_in_mid_pipe_feeds_both_ways(width):
    world = bench()
    dragged(world, [(10, 50), (90, 50)], width)
    world.place("source", 50, 50, rate=600)
    sinks = [world.place("sink", x, 50) for x in (10, 90)]
    run_through(world, 2)
    assert sinks[0].total == pytest.approx(sinks[1].total, rel=0.15)
    assert sinks[0].total > 500
    assert spilled(world) == 0


@pytest.mark.parametrize("width", WIDTHS)
def test_a_sink_in_mid_pipe_takes_everything(width):
    world = bench()
    dragged(world, [(10, 50), (90, 50)], width)
    assert_carries(world, (10, 50), (30, 50), (50, 50))
    assert not world.mask("water")[:, 60:].any()


def test_a_sink_beside_a_pipe_takes_nothing_from_it():
    world = bench()
    dragged(world, [(10, 50), (90, 50)])
    beside = world.place("sink", 40, 51)
    assert_carries(world, (10, 50), (60, 50), (90, 50))
    assert beside.total == 0


def test_one_sink_serves_two_ends():
    world = bench()
    dragged(world, [(50, 10), (50, 30), (30, 30), (30, 60)])
    dragged(world, [(50, 30), (70, 30), (70, 60)])
    world.place("source", 50, 10, rate=600)
    world.place("sink", 20, 61, to=(80, 61))
    meters = [world.place("meter", x, 50) for x in (30, 70)]
    world.step(240)
    assert [meter.rate for meter in meters] == pytest.approx([300, 300], rel=0.05)


JUNCTIONS = {
    "T": [(15, 50), (85, 50)],
    "Y": [(25, 20), (75, 20)],
    "X": [(15, 50), (50, 15), (85, 50)],
}


@pytest.mark.parametrize("shape", JUNCTIONS)
@pytest.mark.parametrize("width", WIDTHS)
def test_a_junction_shares_the_flow(shape, width):
    for turn, lay in zip((0, 3, 5, 6), (dragged, cell_by_cell, free_hand, dragged), strict=True):
        world = bench()
        inlet, centre, *outlets = turned([(50, 85), (50, 50), *JUNCTIONS[shape]], turn)
        for end in (inlet, *outlets):
            lay(world, [centre, end], width)
        world.place("source", *inlet, rate=600)
        sinks = [world.place("sink", *end) for end in outlets]
        run_through(world)
        before = [sink.total for sink in sinks]
        world.step(30)
        shares = [sink.total - total for sink, total in zip(sinks, before, strict=True)]
        assert sum(shares) == 300
        assert shares == pytest.approx([300 / len(sinks)] * len(sinks), rel=0.25)
        assert spilled(world) == 0


@pytest.mark.parametrize("width", WIDTHS)
def test_both_sides_of_a_loop_carry_flow_and_a_valve_diverts_it(width):
    world = bench()
    dragged(world, [(6, 50), (30, 50), (30, 25), (70, 25), (70, 50), (93, 50)], width)
    dragged(world, [(30, 50), (30, 75), (70, 75), (70, 50)], width)
    world.place("source", 6, 50, rate=600)
    world.place("sink", 93, 50)
    upper, lower = (world.place("meter", 50, y) for y in (25, 75))
    valve = world.place("valve", 40, 25)
    run_through(world, 2)
    assert [upper.rate, lower.rate] == pytest.approx([300, 300], rel=0.1)
    valve.open = False
    world.step(120)
    assert (upper.rate, lower.rate) == (0, 600)


def test_two_sources_join():
    world = bench()
    dragged(world, [(20, 20), (50, 50), (80, 20)], 3)
    dragged(world, [(50, 50), (50, 80)], 3)
    world.place("source", 20, 20, material="water", rate=120)
    world.place("source", 80, 20, material="oil", rate=60)
    world.place("sink", 50, 80)
    meter = world.place("meter", 50, 70)
    world.step(360)
    assert meter.rate == 180


@pytest.mark.parametrize("width", [1, 5])
def test_matter_enters_by_open_ends_only(width):
    world = bench(60, 40)
    world.fill("water", 0, 20, 60, 20)
    world.fill("empty", 10, 20, 40, 20)
    dragged(world, [(20, 8), (20, 32), (40, 32), (40, 8)], width)
    settle(world)
    assert world.mask("water")[36].all()
    assert not (world.mask("water") & in_pipes(world)).any()


@pytest.mark.parametrize("material", ["water", "sand"])
@pytest.mark.parametrize("width", [1, 5])
def test_what_drips_on_an_open_end_goes_down_the_pipe(material, width):
    world = bench(60, 80)
    dragged(world, [(20, 15), (20, 40), (45, 65)], width)
    source = world.place("source", 20, 6, material=material, rate=10)
    sink = world.place("sink", 45, 65)
    world.step(1200)
    assert spilled(world, material) < 0.1 * source.total
    assert sink.total > 0.5 * source.total


@pytest.mark.parametrize("width", WIDTHS)
def test_erasing_a_piece_spills_there(width):
    world = bench()
    dragged(world, [(10, 30), (90, 30)], width)
    world.place("source", 10, 30, rate=120)
    sink = world.place("sink", 90, 30)
    world.step(480)
    world.fill("empty", 46, 20, 8, 20)
    drained = sink.total
    world.step(10)
    xs = (world.mask("water") & ~in_pipes(world)).nonzero()[1]
    assert len(xs) == 20
    assert 40 <= xs.min() <= 48
    assert sink.total - drained <= 10


def test_a_shut_valve_stops_a_source_with_no_burst_afterwards():
    world = bench()
    dragged(world, [(10, 50), (90, 50)], 3)
    source = world.place("source", 10, 50, rate=30)
    world.place("sink", 90, 50)
    valve = world.place("valve", 50, 50, open=False)
    settle(world)
    world.step(300)
    valve.open = True
    world.step(60)
    assert source.total == 30


def test_a_meter_reads_rate_total_and_history():
    world = bench(40, 10)
    dragged(world, [(2, 5), (37, 5)])
    source = world.place("source", 2, 5, rate=20)
    world.place("sink", 37, 5)
    meter = world.place("meter", 12, 6)
    world.step(600)
    assert (meter.rate, meter.total) == (20, 200 - 11)  # up to and in its own cell
    source.rate = 0
    world.step(600)
    assert meter.rate == 0
    assert meter.history[:20] == [0] * 20
    assert meter.history[30:40] == [20] * 10
    meter.remove()
    assert world.place("meter", 12, 5).total == 0


def test_sloshing_is_not_flow():
    world = bench()
    dragged(world, [(20, 20), (60, 20), (60, 60), (20, 60), (20, 20)])
    world.line("water", 20, 20, 60, 20)
    world.line("water", 20, 60, 60, 60)
    world.line("water", 20, 20, 20, 60)
    world.line("water", 60, 20, 60, 60)
    pump, meter = world.place("pump", 40, 20), world.place("meter", 40, 60)
    swings = []
    for direction in [0, 180] * 12:
        pump.direction = direction
        world.step(10)
        swings.append(meter.total)
    assert swings[0] > 15
    assert meter.total <= 1
    assert meter.rate <= 1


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


@pytest.mark.parametrize("seed", range(8))
def test_a_meter_totals_what_went_by_in_a_random_tree(seed):
    dice, world = random.Random(seed), bench()
    width = dice.choice(WIDTHS)
    dragged(world, [(6, 80), (93, 80)], width)
    world.place("source", 6, 80, rate=dice.uniform(200, 500))
    world.place("sink", 93, 80)
    branches = []
    for x in (25, 50, 75):
        top = (x + dice.randint(-5, 5), dice.randint(8, 30))
        dragged(world, [(x, 80), (x, 45), top], width)
        branches.append((x, world.place("meter", x, 60), world.place("sink", *top)))
    world.step(700)
    for x, meter, sink in branches:
        beyond = world.mask("water")[:60, x - 12 : x + 13].sum()
        assert meter.total > 0
        assert meter.total == pytest.approx(sink.total + beyond, abs=width * width // 2 + width)


@pytest.mark.parametrize("seed", range(6))
def test_sleeping_changes_nothing(seed):
    ends = []
    for sleep in (True, False):
        world, dice = random_network(seed, sleep=sleep)
        for _ in range(3):
            world.step(80)
            meddle(world, dice)
        ends.append((state(world), world.plumbing.credits()))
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


def test_credits_can_be_restored_and_nonsense_is_refused():
    world, _ = random_network(1)
    world.step(45)
    credits = world.plumbing.credits()
    world.plumbing.restore_credits([])
    assert world.plumbing.credits() == [] != credits
    world.plumbing.restore_credits(credits)
    for nonsense in (None, [1], [[0.5, 99, 0, 1, 0, 1]], [[math.nan, 0, 0, 1, 0, 1]], [["x"] * 6]):
        with pytest.raises(ValueError, match="credit"):
            world.plumbing.restore_credits(nonsense)
    assert world.plumbing.credits() == credits


@pytest.mark.parametrize(
    ("kind", "arguments", "named"),
    [
        ("tap", {}, "kind"),
        ("source", {"rate": -1}, "rate"),
        ("source", {"rate": math.nan}, "rate"),
        ("source", {"material": "stone"}, "material"),
        ("sink", {"rate": 3}, "rate"),
        ("pipe", {"to": (1,)}, "to"),
        ("pipe", {"radius": -1}, "radius"),
        ("pipe", {"radius": 200}, "at most"),
        ("heater", {"temperature": "hot"}, "temperature"),
        ("meter", {}, "on a pipe"),
    ],
)
def test_a_bad_argument_changes_nothing(kind, arguments, named):
    world = bench(260, 260)
    dragged(world, [(10, 10), (30, 10)])
    settle(world)
    before = state(world)
    with pytest.raises(ValueError, match=named):
        world.place(kind, 130, 130, **arguments)
    assert (state(world), world.plumbing.fixtures, world.active_cells) == (before, [], 0)
    assert len(world.plumbing.pipe) == 21


def test_a_bad_setting_changes_nothing():
    source = bench().place("source", 5, 5, rate=3)
    with pytest.raises(ValueError, match="rate"):
        source.rate = -1
    assert source.rate == 3
