"""Flow that no source drives: gravity, siphons, pumps and heat."""

from itertools import pairwise
from statistics import median

import pytest

from lab import box
from rigs import (
    WIDTHS,
    bench,
    cell_by_cell,
    dragged,
    fill_pipes,
    free_hand,
    in_pipes,
    prime,
    settle,
    tank,
)


def mirror(path, mirrored):
    return [(99 - x, y) if mirrored else (x, y) for x, y in path]


def level(world, x):
    """The y of the water's surface in a column."""
    return int((world.mask("water") & ~in_pipes(world))[:, x].argmax())


def siphon(width, outlet=85, mirrored=False, lay=dragged):
    """A tank with its surface at 30, and a pipe that dips to 50."""
    world = bench()
    tank(world, 55 if mirrored else 5, 22, 40, 40, depth=32)
    path = mirror([(30, 50), (30, 10), (65, 10), (65, outlet)], mirrored)
    lay(world, path, width)
    drain = world.place("sink", 0, 99, to=(99, 99))
    return world, path, drain


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(
    ("lay", "mirrored"), [(dragged, False), (cell_by_cell, True), (free_hand, True)]
)
def test_a_full_siphon_drains_a_tank_until_its_inlet_meets_air(width, lay, mirrored):
    world, _, drain = siphon(width, mirrored=mirrored, lay=lay)
    fill_pipes(world)
    at_first = world.count("water")
    settle(world)
    levels = [level(world, 90 - n if mirrored else 9 + n) for n in range(17)]
    assert 47 <= median(levels) <= 53 + width // 2  # the top row may be part full
    assert at_first == drain.total + world.count("water")


def test_a_siphon_can_be_primed_by_flooding_it():
    world, _, _ = siphon(3)
    world.fill("water", 29, 9, 3, 42)
    world.fill("water", 29, 9, 38, 3)
    world.fill("water", 64, 9, 3, 77)
    settle(world)
    assert level(world, 9) >= 49


@pytest.mark.parametrize("width", WIDTHS)
def test_a_siphon_stops_when_the_levels_match(width):
    world = bench()
    tank(world, 5, 22, 40, 60, depth=52)
    tank(world, 55, 22, 40, 60, depth=20)
    dragged(world, [(30, 72), (30, 10), (70, 10), (70, 72)], width)
    fill_pipes(world)
    settle(world)
    assert level(world, 9) == pytest.approx(46, abs=2)
    assert level(world, 90) == pytest.approx(level(world, 9), abs=2)


@pytest.mark.parametrize("width", WIDTHS)
def test_an_empty_siphon_does_not_start(width):
    world, _, drain = siphon(width)
    settle(world)
    assert drain.total == 0
    assert not world.mask("water")[:27].any()


@pytest.mark.parametrize("width", WIDTHS)
def test_an_outlet_above_the_surface_gives_nothing(width):
    world, _, drain = siphon(width, outlet=20)
    world.fill("empty", 5, 22, 20, 28)  # room for what runs back
    for x in (3, 45):  # that sloshes, and none must get to the drain over the rim
        world.fill("stone", x, 15, 2, 7)
    fill_pipes(world)
    settle(world)
    assert drain.total == 0


@pytest.mark.parametrize("width", WIDTHS)
def test_a_pump_primes_a_siphon(width):
    wide = 30 + 12 * width  # enough to fill the pipe and have some left
    world = bench(wide + 40, 100)
    tank(world, 5, 22, wide, 40, depth=32)
    dragged(world, [(wide - 8, 50), (wide - 8, 10), (wide + 20, 10), (wide + 20, 85)], width)
    drain = world.place("sink", 0, 99, to=(wide + 39, 99))
    pump = world.place("pump", wide - 8, 20)
    while not world.mask("water")[60, wide + 20] and world.tick < 300:
        world.step()
    pump.on = False
    assert level(world, 9) < 42
    settle(world)
    assert level(world, 9) >= 47
    assert drain.total > 15 * wide


def test_a_valve_holds_a_siphon_and_lets_it_go_on():
    world, path, drain = siphon(3)
    prime(world, path, 3)
    valve = world.place("valve", 50, 10, open=False)
    settle(world)
    assert drain.total == 0
    valve.open = True
    settle(world)
    assert level(world, 9) >= 49


@pytest.mark.parametrize("direction", [0, 180])
def test_a_pump_drives_one_way(direction):
    world = bench()
    tank(world, 5, 40, 30, 50, depth=20)
    tank(world, 65, 40, 30, 50, depth=20)
    dragged(world, [(30, 86), (70, 86)], 3)
    world.place("pump", 50, 86, direction=direction, head=20)
    settle(world)
    rise = level(world, 9) - level(world, 90)
    assert rise == pytest.approx(-20 if direction else 20, abs=2)


@pytest.mark.parametrize("lay", [dragged, cell_by_cell])
@pytest.mark.parametrize("width", WIDTHS)
def test_a_pipe_through_two_walls_levels_two_tanks_and_does_not_leak(width, lay):
    world = bench()
    tank(world, 5, 20, 30, 60, depth=55)
    tank(world, 65, 20, 30, 60)
    lay(world, [(28, 73), (72, 68)], width)
    settle(world)
    assert level(world, 9) == pytest.approx(level(world, 90), abs=2)
    assert not world.mask("water")[82:].any()


@pytest.mark.parametrize("material", ["water", "sand"])
@pytest.mark.parametrize("width", [1, 3, 5])
def test_a_pipe_flush_with_the_floor_drains_a_tank(width, material):
    world = bench(40, 70)
    tank(world, 15, 5, 11, 20, depth=20, liquid=material)
    cell_by_cell(world, [(20, 25 + width // 2), (20, 50)], width)
    drain = world.place("sink", 0, 69, to=(39, 69))
    settle(world)
    assert drain.total >= 180


def honey_flow(viscosity, heated=False):
    world = bench(60, 90)
    world.viscosity = viscosity
    tank(world, 10, 5, 40, 40, depth=38, liquid="honey", material="metal")
    dragged(world, [(30, 43), (30, 70)], 3)
    world.place("sink", 30, 70)
    meter = world.place("meter", 30, 55)
    if heated:
        world.place("heater", 25, 43)
    world.step(300)
    return meter.total


def test_honey_flows_ever_slower_as_its_viscosity_rises():
    flows = [honey_flow(tenths / 10) for tenths in range(11)]
    assert all(thin > thick for thin, thick in pairwise(flows)), flows


@pytest.mark.parametrize("viscosity", [0.5, 0.8])
def test_a_heater_makes_honey_flow_faster(viscosity):
    assert honey_flow(viscosity, heated=True) > 1.3 * honey_flow(viscosity)


def test_hot_liquid_rises():
    world = bench(20, 40)
    world.fill("water", 0, 5, 20, 35)
    world.heat(10, 35, radius=4, degrees=60)
    world.step(120)
    warmth = (world.temperature - 20).sum(axis=1)
    assert (warmth * range(40)).sum() / warmth.sum() < 32


def test_hot_liquid_is_livelier():
    moves = []
    for degrees in (0, 60):
        world = bench(60, 10)
        world.fill("water", 0, 6, 60, 4)
        for x in range(2, 60, 5):
            world.fill("water", x, 5, 1, 1)
        settle(world)
        world.heat(30, 9, radius=40, degrees=degrees)
        moves.append(0)
        for _ in range(60):
            before = world.mask("water")
            world.step()
            moves[-1] += (world.mask("water") != before).sum()
    assert moves[0] == 0
    assert moves[1] > 60


def chamber(material="stone", width=1, depth=20, heater=(35, 88), lid=True):
    world = bench()
    box(world, material, 20, 58, 42, 32)
    if not lid:
        world.fill("empty", 21, 58, 40, 1)
    world.fill("water", 21, 89 - depth, 40, depth)
    dragged(world, [(50, 84), (50, 30), (80, 30)], width)
    world.place("sink", 80, 30)
    return world, world.place("heater", *heater), world.place("meter", 50, 40)


@pytest.mark.parametrize(
    "rig",
    [
        {},
        {"width": 3},
        {"width": 5, "material": "metal"},
        {"material": "wall"},
        {"material": "glass"},
        {"depth": 30},
        {"heater": (35, 90)},
        {"heater": (35, 92)},
        {"heater": (35, 92), "material": "glass"},
        {"heater": (35, 92), "material": "metal"},
        {"heater": (35, 94), "material": "metal"},
    ],
    ids=str,
)
def test_a_heated_chamber_drives_liquid_up_a_pipe_until_the_heater_goes(rig):
    world, heater, meter = chamber(**rig)
    while meter.total < 60 and world.tick < 900:
        world.step(10)
    assert meter.total >= 60
    heater.remove()
    reached = meter.total
    world.step(240)
    assert meter.rate == 0
    assert meter.total <= reached
    assert world.mask("water")[59:89].sum() > 250


def test_a_fire_under_a_chamber_works_as_a_heater_does():
    world, heater, meter = chamber("metal")
    heater.remove()
    world.fill("wood", 25, 93, 20, 7)
    world.fill("fire", 25, 91, 20, 2)
    world.step(240)
    assert meter.total > 20


def test_an_open_pot_builds_no_pressure():
    world, _, meter = chamber(lid=False)
    world.step(300)
    assert meter.total == 0


def test_a_cold_chamber_builds_no_pressure():
    world, heater, meter = chamber()
    heater.remove()
    settle(world)
    assert meter.total == 0
