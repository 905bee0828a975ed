"""Each ready-made scene does what its first line says."""

import ast
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, surface, ticks_until
from particle_playground.scenes import GALLERY, gallery, open_scene


def after(name, seconds):
    world = open_scene(name)
    world.step(seconds * SECOND)
    return world


def meters(world):
    return [each for each in world.plumbing.fixtures if each.kind == "meter"]


@pytest.mark.parametrize("script", sorted(GALLERY.glob("*.py")), ids=lambda path: path.stem)
def test_a_script_uses_only_the_public_api(script):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    for node in ast.walk(ast.parse(script.read_bytes())):
        match node:
            case ast.Attribute(ast.Name("world"), name):
                assert f"| `{name}" in manual
            case ast.ImportFrom(module):
                assert "." not in module


def test_scenes_open_by_name_in_any_case():
    assert len(gallery()) >= 10
    assert all(gallery().values())
    assert open_scene("Volcano").count("lava")
    with pytest.raises(ValueError, match=r"scene must be one of .*volcano"):
        open_scene("../opening")


@pytest.mark.parametrize(
    "name", ["waterfall", "siphon", "pressure-chamber", "viscosity-race"], ids=str
)
def test_a_plumbing_scene_runs_at_once_and_explains_itself(name):
    world = after(name, 2)
    assert world.props.labels
    assert min(meter.rate for meter in meters(world)) > 30


def test_warm_honey_wins_the_race():
    cold, warm = meters(after("viscosity-race", 4))
    assert warm.total > 2 * cold.total


def test_the_vessels_share_one_level():
    world = after("u-tube", 15)
    for fixture in list(world.plumbing.fixtures):  # while it flows, the far vessel lags behind
        fixture.remove()
    world.step(20 * SECOND)  # they swing at first
    levels = surface(world, "water", [170, 340])
    assert np.ptp(levels) <= 2
    assert levels.max() < 270


def test_the_flood_leaps_the_rock_and_climbs_the_cliff():
    world = open_scene("dam-break")
    assert ticks_until(world, lambda: world.mask("water")[:315, 430].sum() > 8, 3 * SECOND, 5)
    assert world.mask("empty")[312:326, 400:420].mean() > 0.8  # the air under it
    assert ticks_until(world, lambda: world.mask("water")[:190, 540:].sum() > 100, 3 * SECOND, 5)


def test_the_fountain_keeps_playing_and_keeps_its_water():
    world = open_scene("fountain")
    before = world.count("water")
    world.step(10 * SECOND)
    water = world.mask("water")
    for jet in (np.s_[:150, 290:350], np.s_[:200, 80:240], np.s_[:200, 400:560]):
        assert water[jet].sum() > 100
    assert water[:, 62:579].sum() > 0.99 * before


def test_the_hourglass_runs_and_spills_nothing():
    world = open_scene("hourglass")
    bulbs = np.s_[58:323, 238:402]
    before = world.mask("sand")[bulbs].sum()
    world.step(4 * SECOND)
    assert world.mask("sand")[bulbs].sum() == before
    assert world.mask("sand")[290:323, 260:380].sum() > 300


def test_lava_runs_down_the_volcano():
    lava = after("volcano", 5).mask("lava")
    assert lava[:280, :245].any()
    assert lava[:280, 315:].any()


@pytest.mark.parametrize(
    ("name", "material", "change"), [("forest-fire", "plant", -1000), ("garden", "flower", 100)]
)
def test_things_burn_or_grow(name, material, change):
    world = open_scene(name)
    before = world.count(material)
    assert ticks_until(world, lambda: (world.count(material) - before) / change > 1, 900, 30)


def test_the_lake_stays_frozen_but_for_its_hole():
    ice = after("frozen-lake", 5).mask("ice").any(axis=0)
    assert ice[200:280].all()
    assert not ice[320]


def test_the_hearth_takes_the_smoke_and_spares_the_cottage():
    world = open_scene("chimney")
    wood = world.count("wood")
    world.step(6 * SECOND)
    smoke = world.mask("smoke")
    assert smoke[284:312, 325:360].sum() > 10 * smoke[232:280, 200:348].sum()
    assert smoke[:130].sum() > 100
    assert world.count("wood") == wood


def test_the_wind_tunnel_sheds_eddies():
    world, swings = after("wind-tunnel", 4), []
    for _ in range(15):
        world.step(10)
        swings.append(world.air.vy[170, 275])
    assert min(swings) < -15 < 15 < max(swings)
    assert world.mask("smoke")[108:228, 350:].sum() > 200


def test_the_bridge_holds_until_it_burns_through_and_drops_the_train():
    world = after("burning-bridge", 1)
    train = world.count("metal")
    assert world.mask("metal")[:130].sum() == train
    assert ticks_until(world, lambda: world.mask("metal")[200:].sum() > train / 2, 5 * SECOND, 10)


def test_the_house_and_the_chimney_stand_and_then_fall():
    world = after("demolition", 1)
    roof, top, tank = np.s_[:185, 200:300], np.s_[:170, 370:415], np.s_[215:290, 490:]
    assert world.mask("wood")[roof].sum() > 500
    assert world.mask("stone")[top].sum() > 1000
    assert ticks_until(world, lambda: world.mask("stone")[tank].sum() > 500, 6 * SECOND, 10)
    assert not world.mask("wood")[roof].any()
    assert not world.mask("stone")[top].any()


def test_the_boats_rise_and_fall_and_stay_upright():
    world, heights = open_scene("boats"), []
    for _ in range(10):
        heights.append([boat.y for boat in world.pieces])
        world.step(20)
    assert len(world.pieces) == 3
    assert np.ptp(heights, axis=0).min() > 12
    assert all(boat.y < 270 and abs(boat.angle) < 75 for boat in world.pieces)


def test_the_stream_turns_the_mill_wheel():
    world = after("water-mill", 3)
    (before,) = world.pieces
    world.step(SECOND)
    (wheel,) = world.pieces
    assert wheel.angle < before.angle - 4 < -15


def test_the_foundry_fills_its_sword_and_cuts_its_girder():
    world = after("foundry", 8)
    assert world.mask("molten")[200:235, 152:161].mean() > 0.9
    assert not world.mask("metal")[168:176, 392].any()


def test_the_storm_fires_the_pine_and_spares_the_cottage():
    world, cottage = open_scene("thunderstorm"), np.s_[:, 300:]
    wood, leaves = world.mask("wood")[cottage].sum(), world.count("plant")
    assert ticks_until(world, lambda: world.mask("lightning")[140:150, 369:376].any(), 400, 10)
    assert ticks_until(world, lambda: world.count("plant") < leaves - 50, 10 * SECOND, 30)
    assert world.mask("wood")[cottage].sum() == wood


def test_the_fuse_launches_rockets():
    world = open_scene("fuse-show")
    assert ticks_until(world, lambda: len(world.particles) > 2000, 6 * SECOND, 20)


def test_the_counter_counts_to_fifteen_and_starts_again():
    world, shown = open_scene("counter"), []
    lamps = 114, [484 - 142 * bit for bit in range(4)]
    assert world.mask("lamp")[lamps].all()
    for _ in range(17):  # the lamps are read as the clock's next gap begins, when all is settled
        ticks_until(world, lambda: world.powered[136, 600], 2 * SECOND, 2)
        ticks_until(world, lambda: not world.powered[136, 600], 2 * SECOND, 1)
        shown.append(sum(int(lit) << bit for bit, lit in enumerate(world.powered[lamps])))
    assert shown == [*range(16), 0]


def test_the_thermostat_holds_the_bath_near_its_setting():
    world, heating = after("thermostat", 4), []
    for _ in range(14):
        world.step(45)
        heating.append(world.powered[170, 500])
        assert 36 < world.temperature[238:270, 272:368].mean() < 48
    assert 0 < sum(heating) < 5


def test_the_tank_refills_itself_and_never_overflows():
    world = open_scene("water-tower")
    for is_pumping in (True, False, True, False):
        assert ticks_until(world, lambda p=is_pumping: world.powered[90, 590] == p, 8 * SECOND, 10)
        assert 1500 < world.mask("water")[84:165, 255:315].sum() < 3600


def test_one_switch_fires_the_show_from_left_to_right():
    world = after("firing-line", 1)
    assert len(world.particles) == 0
    world.plumbing.fixtures[0].on = True
    world.step(SECOND + 20)
    assert 100 < world.particles.x.min() < world.particles.x.max() < 330
    assert ticks_until(world, lambda: (world.particles.y < 150).sum() > 3000, 4 * SECOND, 20)
    assert ticks_until(world, lambda: world.particles.x.max() > 560, 3 * SECOND, 20)


def test_the_ant_farm_gets_tunnels():
    assert after("ant-farm", 10).mask("empty")[60:168, 22:298].sum() > 100


def test_the_terrarium_flowers_and_keeps_its_water_and_its_creatures():
    world = open_scene("terrarium")
    kept = partial(map, world.count, ("ant", "fish", "bird", "firefly"))
    water = partial(map, world.count, ("water", "mud", "mist"))
    before = list(kept()), sum(water())
    world.step(7 * SECOND)
    assert (list(kept()), sum(water())) == before
    assert world.mask("flower")[:, :300].sum() > 100
