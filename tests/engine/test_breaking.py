"""What comes loose in a breakable world, and what stays."""

import numpy as np
import pytest

from gauges import SECOND, small, ticks_until
from lab import ball, box, crate
from particle_playground import World
from particle_playground.pieces.state import MOST_PIECES

CRUMBS = {"glass": "shards", "stone": "rubble", "metal": "scrap", "ice": "snow", "wall": "wall"}


def breakable(width=100, height=80, **options):
    world = small(width, height, **options)
    world.breakable = True
    return world


def fixed(world, material):
    return int((world.mask(material) & (world.matter.piece == 0)).sum())


def bridge(world):
    world.fill("wall", 0, 30, 20, 50)
    world.fill("wall", 80, 30, 20, 50)
    world.fill("wood", 15, 27, 70, 3)
    world.fill("stone", 45, 17, 10, 10)
    world.fill("fire", 25, 25, 4, 2)
    world.fill("fire", 71, 25, 4, 2)
    return world


def test_a_burnt_bridge_drops_its_load():
    world = bridge(breakable())
    ticks_until(world, lambda: world.mask("stone")[65:].sum() == 100, 15 * SECOND, 10)


def test_nothing_breaks_or_falls_unless_the_world_is_breakable():
    world = bridge(small(100, 80))
    world.fill("glass", 30, 60, 10, 10)
    world.blast(35, 55, 20)
    ticks_until(world, lambda: not world.count("wood"), 30 * SECOND, 30)
    assert world.mask("stone")[17:27, 45:55].all()
    assert world.mask("glass")[60:70, 30:40].all()


def test_painting_and_erasing_free_nothing():
    world = breakable()
    world.fill("stone", 10, 10, 30, 5)
    world.fill("wood", 60, 20, 5, 60)
    world.fill("empty", 55, 50, 15, 5)
    world.step(SECOND)
    assert not world.pieces


@pytest.mark.parametrize("cutter", ["acid", "heat", "blast"])
@pytest.mark.parametrize(("post_bottom", "falls"), [(80, "top"), (60, "bottom")])
def test_the_held_part_stays_or_else_the_largest(cutter, post_bottom, falls):
    world = breakable()
    world.gravity = 0
    world.fill("metal", 40, 10, 9, 30)
    world.fill("ice", 43, 40, 3, 8)
    world.fill("stone" if cutter != "blast" else "metal", 43, 48, 3, post_bottom - 48)
    if cutter == "acid":
        while not world.pieces and world.tick < 10 * SECOND:  # it is used up, so it is renewed
            for x in np.flatnonzero(~world.mask("ice")[43, 42:47]):
                world.fill("acid", 42 + x, 43, 1, 1)
            world.step(1)
    elif cutter == "heat":
        world.heat(44, 44, 2, 300)
    else:
        world.blast(40, 44, 4)
    ticks_until(world, lambda: any(each.cells > 30 for each in world.pieces), 30 * SECOND, 5)
    (piece,) = [each for each in world.pieces if each.cells > 30]
    assert (piece.y < 40) == (falls == "top")


def test_gunpowder_shatters_a_glass_box_and_loses_none_of_it():
    world = breakable()
    world.fill("glass", 28, 36, 44, 44)
    world.fill("gunpowder", 30, 38, 40, 40)
    glass = world.count("glass")
    world.heat(50, 60, 3, 600)
    world.step(40)
    assert fixed(world, "glass") < glass / 10
    assert len(world.pieces) > 5
    assert "shatter" in [sound.name for sound in world.sounds]
    ticks_until(world, lambda: world.count("glass") + world.count("shards") == glass, 600, 20)


@pytest.mark.parametrize(
    ("material", "charge", "holds"), [("stone", 4, True), ("stone", 24, False), ("metal", 24, True)]
)
def test_a_large_charge_wrecks_a_thick_vault_unless_it_is_metal(material, charge, holds):
    world, left = breakable(), 41 - charge // 2
    world.fill(material, left, 62 - charge, charge + 18, charge + 18)
    world.fill("gunpowder", left + 9, 71 - charge, charge, charge)
    world.heat(50, 71 - charge // 2, 2, 600)
    world.step(30)
    assert world.mask(material)[62 - charge, left : left + charge + 18].all() == holds


@pytest.mark.parametrize(
    ("pane", "thrown", "is_backed", "breaks"),
    [("glass", "metal", False, True), ("ice", "metal", False, True),
     ("glass", "wood", False, False), ("glass", "metal", True, False),
     ("stone", "metal", False, False)],
)  # fmt: skip
def test_a_heavy_piece_smashes_through_a_pane(pane, thrown, is_backed, breaks):
    world = breakable(60, 100)
    world.fill("sand" if is_backed else "empty", 0, 66, 60, 34)
    world.fill(pane, 0, 60, 60, 6)
    ball(world, 30, 12, 7, thrown)
    world.step(2 * SECOND)
    assert world.mask(thrown)[66:].any() == breaks
    assert (fixed(world, pane) < 300) == breaks


def test_what_a_smash_cuts_off_falls_even_if_the_world_is_saved_in_that_tick():
    world = breakable(100, 120)
    world.fill("glass", 0, 60, 90, 3)
    ball(world, 30, 10)
    ticks_until(world, lambda: fixed(world, "glass") < 270, 2 * SECOND)
    saved = World.load(world.save())
    for each in (world, saved):
        each.step(10)
        assert not each.mask("glass")[60, 60:].any()


def test_a_blast_breaks_solids_by_their_strength():
    broken = {}
    for material in CRUMBS:
        world = breakable()
        world.fill(material, 50, 0, 50, 80)
        world.blast(47, 40, 12)
        broken[material] = 4000 - fixed(world, material)
        assert material == "wall" or world.count(material) + world.count(CRUMBS[material]) == 4000
    assert broken["glass"] > 2 * broken["stone"] > 100
    assert broken["ice"] > 2 * broken["stone"]
    assert broken["metal"] == broken["wall"] == 0


def test_wood_splinters_along_its_grain():
    world = breakable()
    world.fill("wood", 0, 50, 100, 30)
    world.blast(50, 47, 20)
    spans = [(world.matter.piece == n).any(axis=0).sum() for n in range(1, 6)]
    assert sum(spans) > 1.5 * sum((world.matter.piece == n).any(axis=1).sum() for n in range(1, 6))
    assert world.count("splinters") > 20


@pytest.mark.parametrize(
    ("material", "fall", "breaks"),
    [("glass", 15, False), ("glass", 60, True), ("stone", 60, False), ("stone", 200, True),
     ("wood", 200, False), ("metal", 200, False)],
)  # fmt: skip
def test_a_landing_breaks_a_piece_by_its_strength(material, fall, breaks):
    world = breakable(80, 220)
    crate(world, 32, 204 - fall, 16, 16, material)
    world.step(2 * SECOND)
    assert (max(each.cells for each in world.pieces) < 256) == breaks
    assert "thud" in [sound.name for sound in world.sounds]


def test_a_long_beam_snaps_in_a_fall_that_a_block_survives():
    world = breakable(200, 80)
    crate(world, 5, 10, 160, 10, "stone")
    crate(world, 175, 10, 10, 10, "stone")
    world.step(SECOND + 10)
    assert sum(each.cells > 300 for each in world.pieces) == 3
    assert [each.cells for each in world.pieces if each.x > 172] == [100]


@pytest.mark.parametrize(
    ("material", "bursts"), [("glass", True), ("metal", True), ("wall", False)]
)
def test_enough_pressure_bursts_a_boiler(material, bursts):
    world = breakable()
    box(world, material, 30, 50, 40, 30)
    world.fill("water", 31, 65, 38, 14)
    world.place("heater", 40, 77, to=(60, 77), radius=0)
    whole = fixed(world, material)
    while fixed(world, material) == whole and world.tick < 10 * SECOND:
        world.step(20)
    assert (fixed(world, material) < whole) == bursts


def test_past_the_limit_the_smallest_become_rubble():
    world = breakable(200, 60)
    for n in range(MOST_PIECES):
        crate(world, n % 50 * 4, n // 50 * 4, 2 if n == 77 else 3, 3, "stone")
    crate(world, 100, 50, 5, 5, "stone")
    assert len(world.pieces) == MOST_PIECES
    assert world.count("rubble") == 6


def test_an_own_solid_with_no_rule_comes_loose():
    world = breakable()
    world.define('@material(color="#aa5544")\ndef brick(cell):\n    pass\n')
    world.fill("brick", 10, 10, 8, 8)
    assert world.loosen(12, 12)
