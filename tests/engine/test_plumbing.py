"""Sources, sinks, pipes and meters."""

import math

import pytest

from lab import box, state
from particle_playground import World
from rigs import (
    TURNS,
    WIDTHS,
    bench,
    cell_by_cell,
    dragged,
    fill_pipes,
    free_hand,
    in_pipes,
    settle,
    spilled,
    turned,
)

ZIGZAG = [(10, 80), (40, 80), (60, 50), (60, 20), (88, 12)]


def run_through(world, source):
    """Flush the air out of the pipes in a hurry, and go back to 600 cells a second."""
    source.rate = 6000
    world.step(len(world.plumbing.pipe) // 40 + 5)
    source.rate = 600


@pytest.mark.parametrize("rate", [0.5, 2.5, 59, 300])
def test_a_source_keeps_its_rate(rate):
    world = bench(30, 12)
    source = world.place("source", 15, 1, material="water", rate=rate)
    sink = world.place("sink", 0, 11, to=(29, 11))
    seconds = 60 if rate < 10 else 10
    world.step(60 * seconds)
    assert source.total == pytest.approx(seconds * rate, abs=1)
    assert source.total == sink.total + world.count("water")


@pytest.mark.parametrize("material", ["gas", "smoke", "steam", "snow", "sand", "honey"])
def test_a_source_is_not_blocked_by_what_it_has_just_made(material):
    world = bench(80, 160)
    source = world.place("source", 40, 80, material=material, rate=30)
    world.step(300)
    assert source.total == 150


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
    run_through(world, source)
    drained, metered = sink.total, meter.total
    world.step(10)
    assert sink.total - drained == meter.total - metered == 100
    assert source.total == 100 * (world.tick - 9) == sink.total + world.count("water")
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


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("opening", [22, 32, 42])
def test_a_sharp_bend_does_not_leak(width, opening):
    world = bench()
    path = [(50 - opening, 10), (50, 85), (50 + opening, 10)]
    dragged(world, path, width)
    assert_carries(world, path[0], (50 + opening // 2, 47), path[-1])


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
    world.place("source", 50, 50, rate=1200)
    sinks = [world.place("sink", x, 50) for x in (10, 90)]
    world.step(120)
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
        source = world.place("source", *inlet)
        sinks = [world.place("sink", *end) for end in outlets]
        run_through(world, source)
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
    source = world.place("source", 6, 50)
    world.place("sink", 93, 50)
    upper, lower = (world.place("meter", 50, y) for y in (25, 75))
    valve = world.place("valve", 40, 25)
    run_through(world, source)
    world.step(120)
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
    world.step(900)
    assert spilled(world, material) < 0.1 * source.total
    assert sink.total > 0.5 * source.total


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("outlet", [(80, 40), (50, 70), (50, 10)], ids=["side", "down", "up"])
def test_an_open_end_lets_out_all_that_a_source_sends(width, outlet):
    world = bench()
    dragged(world, [(20, 40), (50, 40), outlet], width)
    source = world.place("source", 20, 40, rate=240)
    world.step(210)
    assert source.total == world.count("water") == 840
    assert spilled(world) == 840 - len(world.plumbing.pipe)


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
    dragged(world, [(10, 20), (90, 20), (90, 60), (10, 60), (10, 20)])
    fill_pipes(world)
    world.fill("oil", 50, 60, 1, 1)
    pump, meter = world.place("pump", 40, 20), world.place("meter", 40, 60)
    totals = []
    for direction in [0, 180] * 12:
        pump.direction = direction
        world.step(10)
        (marker,) = world.mask("oil")[60].nonzero()[0]
        assert meter.total == abs(marker - 50)
        totals.append(meter.total)
    one_way = totals[0] * 6  # cells a second
    assert one_way > 90
    assert meter.rate < one_way / 20


def test_you_see_the_contents_of_a_full_pipe_move():
    world = bench(60, 12)
    dragged(world, [(2, 5), (57, 5)])
    world.place("source", 2, 5, rate=60)
    world.place("sink", 57, 5)
    world.step(90)
    before = world.render()[5, 10:45].astype(int)
    world.step(3)
    after = world.render()[5].astype(int)
    assert abs(after[13:48] - before).max() < 8
    assert abs(after[10:45] - before).max() > 60


@pytest.mark.parametrize("kind", ["source", "sink", "heater", "cooler", "meter", "pump", "valve"])
def test_a_fixture_shows_and_leaves_no_trace(kind):
    world = bench(40, 40)
    dragged(world, [(2, 20), (37, 20)])
    bare = world.render()
    fixture = world.place(kind, 20, 20)
    assert (world.render() != bare).any(axis=2).sum() > 15
    fixture.remove()
    assert (world.render() == bare).all()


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


def test_a_mouth_may_lie_in_a_gap_of_a_current_at_the_top_of_the_world():
    world = World(64, 32)
    world.fill("water", 0, 1, 64, 31)
    world.place("pipe", 20, 0, to=(50, 20), radius=0)
    for tick in range(120):
        world.stir(20, 2, 200 * (-1) ** (tick // 20), -200, 8)
        world.fill("empty", 19, 0, 1, 1)
        water = world.count("water")
        world.step()
        assert world.count("water") == water
