"""The foundry, the building site, candles, cold, the cloner, and how powders pile."""

import math

import numpy as np
import pytest

from gauges import SECOND, SEEDS, depths, settle, small, surface, ticks_until
from lab import box, state
from particle_playground import World
from particle_playground.common.shapes import rectangle
from particle_playground.editing import copy, paste
from particle_playground.grid.catalog import MATERIALS, NUMBERS
from particle_playground.plumbing.fixtures import Heater
from saved_worlds import everything


def test_each_powder_piles_at_its_own_angle():
    powders = [MATERIALS[NUMBERS[name]] for name in ("beads", "seed", "sand", "soil", "mud")]
    world = small(161 * len(powders), 48)
    for _ in range(330):
        for n, powder in enumerate(powders):
            world.fill(powder.name, 161 * n + 79, 0, 3, 1)
        world.step()
    settle(world, 5 * SECOND)
    angles = []
    for n, powder in enumerate(powders):
        heights = depths(world, powder.name)[161 * n :][:161]
        flanks = [each[each > 0] for each in (heights[:81], heights[80:][::-1])]
        slope = np.mean([np.polyfit(np.arange(len(each)), each, 1)[0] for each in flanks])
        angles.append(math.degrees(math.atan(slope)))
    assert angles == pytest.approx([powder.repose for powder in powders], abs=4)
    assert min(np.diff(angles)) > 6


def test_a_clinging_powder_still_runs_off_a_chute():
    world = small(40, 60)
    world.line("stone", 0, 10, 25, 35)
    world.fill("mud", 3, 0, 6, 6)
    settle(world, 10 * SECOND)
    assert world.mask("mud")[40:].sum() == 36


# Metal


@pytest.mark.parametrize("heat", ["heater", "lava"])
def test_a_metal_pot_stands_lava_and_a_heater_at_1800(heat):
    world = small(24, 24)
    box(world, "metal", 2, 2, 20, 20)
    before = world.mask("metal")
    if heat == "lava":
        world.fill("lava", 3, 3, 18, 18)
    else:
        world.place("heater", 2, 21, to=(21, 21), temperature=1800)
    world.step(6 * SECOND)
    assert (world.mask("metal") == before).all()


@pytest.mark.parametrize("ore", ["metal", "scrap", "rust"])
def test_a_furnace_melts_metal_which_takes_the_shape_of_its_mould(ore):
    world = small(30, 40)
    world.fill("concrete", 0, 0, 30, 40)
    for hollow in ((9, 0, 12, 12), (13, 12, 4, 20), (8, 22, 14, 4)):
        world.fill("empty", *hollow)
    cross = world.mask("empty") & (np.arange(40) >= 16)[:, None]
    world.fill(ore, 9, 2, 12, 10)
    hottest = Heater.settings["temperature"].high  # that the page offers
    furnace = world.place("heater", 15, 7, radius=8, temperature=hottest)
    world.step(3 * SECOND)
    assert world.count("molten") > 60
    furnace.remove()
    ticks_until(world, lambda: world.count("metal") == 120, 40 * SECOND, 30)
    assert world.mask("metal")[cross].mean() > 0.9


@pytest.mark.parametrize(("liquid", "solid"), [("molten", "metal"), ("paraffin", "wax")])
def test_a_drop_that_is_chilled_as_it_falls_lands_before_it_sets(liquid, solid):
    world = small(20, 60)
    world.fill(liquid, 2, 2, 16, 1)
    world.heat(10, 2, 12, -1000)
    world.step(SECOND)
    assert world.mask(solid)[56:].sum() == 16


@pytest.mark.parametrize("seed", [*SEEDS, 1820, 2123])  # in these, a drop comes to lie on steam
def test_molten_metal_sinks_in_water_and_sets_on_the_bottom(seed):
    world = small(30, 40, seed)
    world.fill("water", 0, 20, 30, 20)
    world.fill("molten", 12, 10, 6, 6)
    ticks_until(world, lambda: world.count("metal") == 36, 8 * SECOND, 10)
    assert world.mask("metal")[33:].sum() == 36
    assert world.count("water") + world.count("steam") == 600


@pytest.mark.parametrize(("liquid", "rusts"), [("brine", True), ("water", False)])
def test_metal_rusts_slowly_in_brine_alone(liquid, rusts):
    world = small(20, 20)
    world.fill(liquid, 0, 4, 20, 16)
    world.fill("metal", 9, 0, 2, 16)
    amount = world.count(liquid)
    world.step(20 * SECOND)
    assert (3 < world.count("rust") < 20) if rusts else not world.active_cells
    assert (world.count("metal") + world.count("rust"), world.count(liquid)) == (32, amount)


@pytest.mark.parametrize("cover", ["empty", "water", "argon"])
@pytest.mark.parametrize(("plate", "is_cut"), [("metal", True), ("concrete", False)])
def test_thermite_cuts_through_metal_whatever_covers_it(cover, plate, is_cut):
    world = small(40, 50)
    world.fill(cover, 0, 16, 40, 14)
    world.fill(plate, 0, 30, 40, 6)
    world.fill("thermite", 12, 22, 16, 8)
    world.heat(20, 26, 2, 1200)
    ticks_until(world, lambda: not world.count("thermite"), 10 * SECOND, 20)
    assert world.mask("molten")[40:].any() == is_cut


# Concrete and dynamite


def test_cement_levels_and_then_sets_in_the_shape_of_its_form():
    world = small(30, 40)
    world.fill("cement", 10, 0, 10, 15)
    world.step(3 * SECOND)
    assert world.count("cement") == 150
    settle(world, 20 * SECOND)
    assert world.count("concrete") == 150
    assert np.ptp(depths(world, "concrete")) <= 2


def test_cement_keeps_in_a_pipe():
    world = small(30, 10)
    world.place("pipe", 4, 8, to=(25, 8), radius=1)
    world.fill("cement", 8, 8, 4, 1)
    world.step(10 * SECOND)
    assert world.mask("cement")[world.matter.enclosed_in()].sum() == 4
    assert not world.active_cells


def charge_on(slab, explosive, side):
    """What is left of a slab, in its place, just after a charge on it is lit."""
    world = small(120, 90, capacity=8000)
    world.breakable = True
    world.fill(slab, 0, 60, 120, 30)
    world.fill(explosive, 60 - side // 2, 60 - side, side, side)
    world.heat(60, 59, 1, 400)
    world.step(SECOND // 3)
    assert world.count(explosive) == 0
    return (world.mask(slab) & (world.matter.piece == 0))[60:].sum()


def test_dynamite_outdoes_gunpowder_by_the_size_of_its_charge():
    large, little = charge_on("stone", "dynamite", 14), charge_on("stone", "dynamite", 3)
    assert large < min(little, charge_on("stone", "gunpowder", 14)) - 100
    assert charge_on("concrete", "dynamite", 14) > large + 100


def test_dynamite_goes_off_under_water_but_not_through_a_wall():
    world = small(60, 40, capacity=8000)
    world.fill("water", 0, 20, 30, 20)
    world.fill("dynamite", 22, 30, 18, 10)
    world.fill("wall", 30, 0, 1, 40)
    world.heat(22, 30, 0, 600)
    world.step(SECOND)
    assert world.count("dynamite") == world.mask("dynamite")[:, 31:].sum() == 90


def test_a_chain_of_dynamite_all_goes_up():
    world = small(140, 40, capacity=8000)
    world.line("dynamite", 5, 5, 135, 35, radius=2)
    world.fill("fire", 2, 5, 1, 1)
    ticks_until(world, lambda: not world.count("dynamite"), 2 * SECOND, 5)


# Candles


def candle(width, wick_radius, seed=0, **options):
    world = small(40, 50, seed, **options)
    world.fill("wax", 20 - width // 2, 26, width, 24)
    world.line("wick", 20, 23, 20, 49, radius=wick_radius)
    world.fill("fire", 20, 22 - wick_radius, 1, 1)
    return world


@pytest.mark.parametrize(("width", "wick_radius"), [(8, 0), (16, 1), (26, 2)])
def test_a_candle_burns_down_from_its_top_with_a_steady_clean_flame(width, wick_radius):
    world = candle(width, wick_radius, seed=width)
    amount, tops = world.count("wax"), []
    for _ in range(3):
        world.step(5 * SECOND)
        assert world.count("flamelet") > 3
        assert world.count("smoke") == 0
        tops.append(surface(world, "wax")[20 - width // 2 + 1])
    assert 26 < tops[0] < tops[1] < tops[2] < 48
    ticks_until(world, lambda: not world.matter.grid.flames, 60 * SECOND, 60)
    assert world.count("wax") < amount / 3


@pytest.mark.parametrize("snuffer", ["water", "argon"])
def test_a_candle_can_be_put_out(snuffer):
    world = candle(10, 1)
    world.step(2 * SECOND)
    world.fill(snuffer, 0, 0, 40, 20)
    world.fill(snuffer, 0, 20, 14, 30)
    world.fill(snuffer, 26, 20, 14, 30)
    ticks_until(world, lambda: not world.matter.grid.flames, 4 * SECOND, 10)


def test_a_lamp_draws_oil_up_through_its_lid():
    world = small(30, 40)
    box(world, "glass", 5, 20, 20, 20)
    world.fill("glass", 5, 19, 20, 3)
    world.fill("oil", 6, 28, 18, 11)
    world.line("wick", 15, 15, 15, 38)
    world.fill("fire", 15, 14, 1, 1)
    amount = world.count("oil")
    world.step(10 * SECOND)
    assert world.count("flamelet") > 3
    assert amount - 80 < world.count("oil") < amount - 15


def test_a_dry_wick_burns_away():
    world = small(30, 10)
    world.line("wick", 5, 5, 25, 5)
    world.fill("fire", 4, 5, 1, 1)
    ticks_until(world, lambda: not world.count("wick"), 10 * SECOND, 20)


def test_wax_melts_runs_and_sets_again():
    world = small(40, 30)
    world.fill("wax", 15, 15, 10, 15)
    world.heat(20, 22, 12, 160)
    settle(world, 120 * SECOND)
    assert world.count("wax") == 150
    assert surface(world, "wax").min() > 21


# Cold and gases


def test_nitrogen_freezes_a_pond_and_boils_away():
    world = small(30, 40)
    world.fill("water", 0, 28, 30, 12)
    world.fill("nitrogen", 0, 22, 30, 5)
    world.step(3 * SECOND)
    assert world.count("ice") > 60
    assert world.count("fog") > 20
    ticks_until(world, lambda: not world.count("nitrogen"), 60 * SECOND, 30)
    assert world.count("ice") + world.count("water") == 360


@pytest.mark.parametrize("seed", SEEDS)
def test_argon_sinks_smothers_a_fire_and_is_not_used_up(seed):
    world = small(40, 60, seed)
    world.fill("wood", 10, 52, 20, 8)
    world.fill("fire", 10, 51, 20, 1)
    world.step(SECOND)
    world.fill("argon", 0, 20, 40, 25)
    settle(world, 60 * SECOND)
    assert world.count("wood") > 100
    assert world.mask("argon")[30:].sum() == 1000


def test_a_fuse_burns_through_argon():
    world = small(30, 10)
    world.fill("argon", 0, 0, 30, 10)
    world.line("fuse", 2, 5, 27, 5)
    world.heat(2, 5, 0, 400)
    ticks_until(world, lambda: not world.count("fuse"), 3 * SECOND, 10)


def test_hydrogen_outclimbs_gas_and_burns_cell_for_cell_to_water():
    world = small(20, 40)
    world.fill("gas", 0, 20, 20, 4)
    world.fill("hydrogen", 0, 30, 20, 4)
    settle(world, 30 * SECOND)
    assert world.mask("hydrogen")[:4].all()
    world.heat(10, 2, 1, 900)
    ticks_until(world, lambda: world.count("water") == 80, 20 * SECOND, 30)


# The cloner

GOO = '@material(color="#ff00ff", phase="liquid")\ndef {}(cell):\n    pass\n'


def taught(sample, *own):
    world = small(24, 24)
    for name in own:
        world.define(GOO.format(name))
    world.fill("cloner", 8, 8, 8, 4)
    world.fill(sample, 12, 7, 1, 1)
    world.step(20)
    return world


def test_a_cloner_makes_the_first_loose_thing_that_it_meets_until_there_is_no_room():
    world = taught("sand")
    world.fill("salt", 8, 12, 8, 1)
    settle(world, 30 * SECOND)
    assert world.count("sand") > 200
    assert world.count("salt") == 8


def test_a_cloner_sleeps_beside_solids():
    world = taught("stone")
    assert (world.count("stone"), world.active_cells) == (1, 0)


def pasted(world):
    other = small(24, 24)
    other.define(GOO.format("first"))
    paste(other, copy(world, rectangle(world.size, 0, 0, 24, 24)), 0, 0)
    return other


@pytest.mark.parametrize(
    "reopened", [lambda w: World.load(w.save()), lambda w: World.from_link(w.to_link()), pasted]
)
def test_a_cloner_remembers_its_material_by_name(reopened):
    world = reopened(taught("goo", "goo"))
    before = world.count("goo")
    world.step(20)
    assert world.count("goo") > before + 10


def test_a_link_keeps_a_material_that_only_a_cloner_or_a_source_names():
    world = taught("beads")
    for y, x in np.argwhere(world.mask("beads")).tolist():
        world.fill("empty", x, y, 1, 1)
    world.place("source", 2, 2, material="argon")
    world = World.from_link(world.to_link())
    world.step(20)
    assert world.count("beads") > 10
    assert world.count("argon") > 5


# All together


def workshop(**options):
    world = candle(8, 0, capacity=400, **options)
    rows = ("cloud", "lightning", "thermite", "dynamite"), ("nitrogen", "cement", "molten", "beads")
    for y, row in zip((0, 36), rows, strict=True):
        for x, material in zip((1, 8, 27, 34), row, strict=True):
            world.fill(material, x, y, 4, 4)
    world.fill("cloner", 1, 4, 2, 1)
    world.heat(32, 2, 3, 1000)
    return world


@pytest.mark.parametrize(("option", "ticks"), [("sleep", 400), ("compiled", 4)])
def test_sleeping_and_interpreting_change_nothing(option, ticks):
    twins = [workshop(**{option: value}) for value in (True, False)]
    for world in twins:
        world.step(ticks)
    assert state(twins[0]) == state(twins[1])


def test_a_saved_workshop_goes_on_exactly():
    world = workshop()
    world.step(17)
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(2 * SECOND)
    assert everything(loaded) == everything(world)
