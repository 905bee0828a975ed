"""What a rule knows of its neighbours and of the physics, and that sleeping hides none of it."""

import math

import numpy as np
import pytest

from inventions import blob, counters, places, world_with
from lab import box, crate, state
from particle_playground import World
from particle_playground.grid.cell import Cell

TALLY = blob("cell.counter += 0", name="tally")


def test_a_rule_sets_the_counter_only_of_a_neighbour_that_has_one():
    rule = "for way in SIDES:\n    cell.counter += cell.set_counter(way, 9)"
    world = world_with(blob(rule) + TALLY + blob("cell.counter += 0", "flammability=1", "fuel"))
    for name, x, y in (("blob", 8, 8), ("tally", 7, 8), ("stone", 9, 8), ("fuel", 8, 9)):
        world.fill(name, x, y, 1, 1)
    world.matter.cells[9, 8] = Cell.changed(world.matter.cells[9, 8], is_burning=True, memory=50)
    world.step()
    assert counters(world)[8, 7:10].tolist() == [9, 1, 0]
    assert counters(world)[9, 8] in (49, 50)


def test_any_counter_may_be_given_to_a_cloner():
    world = world_with(blob("cell.set_counter(UP, 250 + cell.tick % 2)"))
    world.fill("blob", 8, 8, 1, 1)
    world.fill("cloner", 8, 7, 1, 1)
    for _ in range(4):
        world.step()
        assert state(World.load(world.save())) == state(world)


def test_a_rule_shades_its_neighbours_but_not_air_or_wall():
    world = world_with(blob("for way in SIDES:\n    cell.set_shade(way, -1)"), 3, 2)
    for name, x in (("stone", 0), ("blob", 1), ("wall", 2)):
        world.fill(name, x, 1, 1, 1)
    before = world.matter.cells.copy()
    world.step(9)
    before[1, 0] = Cell.changed(before[1, 0], grain=7)
    assert (world.matter.cells == before).all()
    assert world.active_cells == 0


@pytest.mark.parametrize("name", ["counter", "shade"])
def test_before_gives_what_a_neighbour_had_as_the_last_tick_ended(name):
    rule = f"cell.{name} = cell.tick if cell.y == 3 else cell.{name}_at(DOWN, before=True)"
    world = world_with(blob(rule), 1, 4)
    world.fill("blob", 0, 0, 1, 4)
    world.step(7)
    field = Cell.counter if name == "counter" else Cell.grain
    assert field.of(world.matter.cells[:, 0]).tolist() == [3, 4, 5, 6]


def test_a_flat_texture_shows_each_shade_as_its_colour_at_any_depth():
    colors = ["#102030", "#ff0000", "#00ff00", "#0000ff"] * 2
    world = world_with(blob("cell.shade = cell.x", f"color={colors}, texture='flat'"), 8, 80)
    world.fill("blob", 0, 0, 8, 80)
    world.step()
    assert (world.render()[..., :3] == [list(bytes.fromhex(each[1:])) for each in colors]).all()


def test_a_rule_reads_the_temperature_of_a_neighbour():
    world = world_with(blob("cell.counter = cell.temperature_at(3 * UP) / 10"))
    world.fill("blob", 8, 8, 2, 1)
    world.fill("blob", 0, 0, 1, 1)
    world.fill("metal", 8, 5, 1, 1)
    world.heat(8, 5, radius=0, degrees=500)
    world.step()
    assert (*counters(world)[8, 8:10], counters(world)[0, 0]) == (52, 2, 2)


def test_warmth_wakes_a_rule_that_reads_it_even_where_no_cell_has_changed():
    world = world_with(blob("if cell.temperature_at(4 * LEFT) > 25: cell.become(GLASS)"), 40, 8)
    world.fill("stone", 12, 4, 1, 1)
    world.fill("blob", 16, 4, 1, 1)
    world.step(9)
    assert world.active_cells == 0
    # As an eddy does, which carries heat to a far cell and wakes nothing.
    world.matter.heat[4, 12] = 2560
    world.matter.warm[1, 2] = world.matter.grid.warm_rows[1] = world.matter.grid.any_warm = 2
    world.step()
    assert world.count("glass") == 1


def test_a_rule_reads_strengths():
    source = blob("cell.counter = min(cell.strength_at(DOWN), 200) + cell.strength", "strength=5")
    under = {"empty": 0, "glass": 2, "stone": 7, "metal": 70, "sand": 0, "wall": 200, "tally": 200}
    world = world_with(source + TALLY, len(under), 2)
    world.fill("blob", 0, 0, len(under), 1)
    for x, name in enumerate(under):
        world.fill(name, x, 1, 1, 1)
    world.step()
    assert counters(world)[0].tolist() == [5 + each for each in under.values()]


@pytest.mark.parametrize("rule", ["pass", "cell.shade = cell.x"])
def test_a_strong_solid_stands_a_blast_that_breaks_a_weak_one(rule):
    left = []
    for strength in (2, 5000):
        world = world_with(blob(rule, f"strength={strength}"), 60, 40, capacity=2000)
        world.breakable = True
        world.fill("blob", 0, 30, 60, 10)
        world.blast(30, 28, 12)
        world.step(5)
        left.append(world.count("blob"))
    assert left[0] < 560
    assert left[1] == 600


def test_a_loose_piece_goes_on_following_its_rule():
    world = world_with(blob("cell.counter += 1", "strength=7"), 30, 60)
    crate(world, 10, 2, 6, 6, "blob")
    world.step(120)
    assert world.mask("blob")[50:].sum() == 36
    assert counters(world)[world.mask("blob")].min() > 100


@pytest.mark.parametrize("friction", [0.35, 0.6, 1, 1.4])
def test_friction_is_the_tangent_of_a_heaps_slope(friction):
    world = world_with(blob("pass", f"phase='powder', friction={friction}"), 200, 70)
    for _ in range(1500):
        world.fill("blob", 100, 0, 1, 1)
        world.step()
    world.step(100)
    heights = world.mask("blob").sum(axis=0)
    slope = heights.sum() / (np.count_nonzero(heights) / 2) ** 2  # of a triangle as wide and large
    assert math.degrees(math.atan(slope)) == pytest.approx(math.degrees(math.atan(friction)), abs=5)


def test_a_cell_is_powered_while_current_flows_next_to_it():
    world = world_with(blob("cell.counter = cell.powered"), 80, 8)
    world.fill("wire", 1, 4, 70, 1)
    world.fill("blob", 71, 3, 2, 3)
    for material, expected in (("empty", 0), ("battery", 1), ("empty", 0)):
        world.fill(material, 0, 4, 1, 1)
        world.step(30)
        assert counters(world)[3:6, 71:73].tolist() == [[expected, 0]] * 3
        assert world.active_cells == 0


@pytest.mark.parametrize(("vx", "vy", "sign"), [(90, 0, (1, 0)), (-60, -60, (-1, -1))])
def test_a_solid_feels_the_wind_beside_it_but_not_inside_a_box(vx, vy, sign):
    rule = """
        cell.counter = cell.wind_speed
        if cell.wind != HERE:
            cell.spawn(4 * cell.wind, GLASS)
    """
    world = world_with(blob(rule), 64, 64)
    box(world, "stone", 21, 21, 5, 5)
    world.fill("blob", 22, 22, 1, 1)
    world.fill("blob", 33, 33, 1, 1)
    world.step(9)
    assert world.active_cells == 0
    world.stir(32, 32, vx, vy, radius=20)
    world.step()
    beside = np.hypot(world.air.vx, world.air.vy)[[32, 34, 33, 33], [33, 33, 32, 34]].max()
    world.step()
    assert 20 < counters(world)[33, 33] == pytest.approx(beside, abs=1)
    assert places(world, "glass") == {(33 + 4 * sign[0], 33 + 4 * sign[1])}
    assert counters(world)[22, 22] == 0


def test_the_worlds_wind_and_zones_are_felt_too():
    world = world_with(blob("cell.counter = 100 + cell.wind_x + 2 * cell.wind_y"), 40, 16)
    world.fill("blob", 4, 8, 1, 1)
    world.fill("blob", 30, 8, 1, 1)
    world.step(9)
    world.wind = -200
    world.wind_zone(24, 0, 16, 16, direction=-90, strength=100)
    world.step()
    assert counters(world)[8, [4, 30]].tolist() == [40, 100]


@pytest.mark.parametrize(
    "reading",
    [
        "cell.wind_x",
        "cell.wind_speed",
        "cell.temperature_at(4 * LEFT) * 9",
        "cell.powered",
        "cell.tick // 50",
    ],
)
def test_sleeping_and_saving_hide_nothing_from_a_watcher(reading):
    def watched(**options):
        world = world_with(blob(f"cell.counter = ({reading}) % 251"), 120, 48, **options)
        world.fill("metal", 0, 30, 120, 1)
        for x in range(3, 120, 13):
            world.fill("blob", x, 27 + x % 3, 1, 1)
        world.step(20)
        world.stir(10, 20, 200, 0)
        world.heat(20, 30, radius=1, degrees=300)
        world.fill("battery", 0, 31, 1, 1)
        return world

    usual, awake, seen = watched(), watched(sleep=False), set()
    for tick in range(150):
        if tick % 50 == 0:
            usual = World.load(usual.save())
        usual.step()
        awake.step()
        assert state(usual) == state(awake)
        seen.add(counters(usual).tobytes())
    assert len(seen) > 2


def test_a_watcher_sleeps_again_once_the_air_is_still():
    world = world_with(blob("cell.counter = cell.wind_speed"), 32, 32)
    world.fill("blob", 16, 16, 1, 1)
    world.stir(16, 16, 40, 0)
    world.step(900)
    assert (counters(world)[16, 16], world.active_cells) == (0, 0)
