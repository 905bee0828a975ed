"""A world with no ceiling, and one with no edges at all."""

import sys

import numpy as np
import pytest

from gauges import depths, settle
from hand import Hand
from lab import ball, crate, state
from particle_playground import Effect, World
from particle_playground.editing.resizing import resized
from particle_playground.scenes.greeting import Greeting

LOOSE = "sand", "water", "oil", "smoke", "gas", "argon"


def world_with(edges, width=120, height=80, **options):
    world = World(width, height, **{"capacity": 4000} | options)
    world.edges = edges
    return world


def test_edges_are_walls_until_they_are_set_and_a_bad_name_changes_nothing():
    world = World(20, 20)
    assert world.edges == "walls"
    assert World.load(world.save()).edges == "walls"
    world.edges = "SKY"
    with pytest.raises(ValueError, match=r"edges must be .*walls.*sky.*open"):
        world.edges = "round"
    assert world.edges == World.load(world.save()).edges == "sky"
    assert World.from_link(world.to_link()).edges == "sky"


@pytest.mark.parametrize("edges", ["sky", "open"])
def test_a_particle_thrown_over_the_top_flies_as_it_would_in_a_taller_world(edges):
    low, tall = world_with(edges), world_with("walls", height=680)
    low.particles.add(20, 70, vx=10, vy=-400)
    tall.particles.add(20, 670, vx=10, vy=-400)
    highest = 0
    for _ in range(270):
        low.step(), tall.step()
        assert low.particles.y[0] == pytest.approx(tall.particles.y[0] - 600, abs=0.02)
        highest = min(highest, low.particles.y[0])
    assert highest < -300
    assert low.particles.y[0] > 0


def test_a_rocket_climbs_past_the_top_and_its_burst_is_round():
    world = world_with("sky", 300, 100)
    world.launch(150, 99, height=130, pattern=Effect(count=60, pattern="even", speed=60))
    while not any(sound.name == "boom" for sound in world.sounds):
        world.step()
    world.step(40)
    stars = world.system.live("life") > 1
    x, y = world.particles.x[stars], world.particles.y[stars]
    radii = np.hypot(x - x.mean(), y - y.mean())
    assert len(x) == 60
    assert y.min() < -30
    assert y.max() > 0
    assert radii.min() > 0.99 * radii.max()


def test_the_walls_of_a_sky_go_on_upwards():
    world = world_with("sky")
    world.particles.add(100, 10, vx=200, vy=-200, friction=0)
    world.step(30)
    assert world.particles.y[0] < -40
    assert world.particles.vx[0] < 0 < world.particles.x[0] < 120


def test_balloons_float_off_and_are_dropped_without_a_pop():
    world = world_with("sky")
    world.emit("balloons", 60, 40, count=5)
    world.step(150)
    assert len(world.particles) == 5
    assert world.particles.y.max() < 0
    world.step(450)
    assert not len(world.particles)
    assert not world.sounds


@pytest.mark.parametrize("gravity", [160, 10, 0])
def test_thrown_cells_come_back_from_the_sky(gravity):
    world = world_with("sky", height=40)
    world.gravity = gravity
    world.fill("sand", 0, 25, 120, 15)
    world.fill("wall", 70, 0, 50, 1)  # some land on this, above the top
    world.blast(60, 26, 14)
    world.step(40)
    assert world.particles.y.min() < -20
    world.step(600)
    assert world.count("sand") == 120 * 15
    assert not len(world.particles)


def test_what_is_above_the_top_outlasts_saving_and_resizing():
    world = world_with("sky")
    world.particles.add([60, 60], [-50, 10])
    assert state(World.load(world.save())) == state(world)
    assert resized(world, 120, 40).particles.y.tolist() == [-90, -30]
    with pytest.raises(ValueError, match="x must be in the world, from 0 to under 120"):
        world.particles.add(-5, 10)
    world.edges = "walls"
    world.step()
    assert len(world.particles) == 1


def test_rising_gas_leaves_by_the_sky_but_not_through_a_roof_and_a_cloud_stays():
    world = world_with("sky")
    world.fill("gas", 5, 40, 20, 20)
    world.fill("wall", 40, 0, 22, 30)
    world.fill("hydrogen", 41, 1, 20, 28)
    world.fill("argon", 5, 70, 20, 10)
    world.fill("cloud", 70, 0, 40, 12)
    world.step(10)
    assert world.mask("cloud")[0].sum() > 30
    world.step(590)
    assert [world.count(name) for name in ("gas", "hydrogen", "argon")] == [0, 560, 200]


def test_everything_loose_leaves_an_open_world_which_then_sleeps():
    world = world_with("open")
    world.fill("stone", 0, 76, 6, 4)
    for n, material in enumerate(LOOSE):
        world.fill(material, 14 + 17 * n, 30, 14, 20)
    crate(world, 30, 5)
    ball(world, 80, 10)
    world.emit("confetti", 60, 40, spread=360)
    world.step(1500)
    assert np.count_nonzero(world.cells) == world.count("stone") == 24
    assert (len(world.particles), world.pieces, world.active_cells) == (0, [], 0)


@pytest.mark.parametrize("material", ["sand", "water"])
def test_a_falling_block_goes_through_an_open_bottom_without_piling_up(material):
    world = world_with("open", 60, 300)
    world.fill(material, 20, 0, 20, 60)
    for _ in range(150):
        world.step()
        assert not world.mask(material)[:, :18].any()
        assert not world.mask(material)[:, 42:].any()
    assert world.count(material) == 0


@pytest.mark.parametrize(("width", "way"), [(120, -1), (120, 1), (121, 1), (122, 1), (123, 1)])
def test_a_flood_runs_off_an_open_side_as_it_would_run_on_in_a_wider_world(width, way):
    def flood(edges, beyond):
        world = world_with(edges, width + beyond)
        valley = np.zeros((80, world.width), int)
        valley[16:, :44] = 1
        valley[76:] = valley[:, :4] = 2
        world.stamp(["empty", "water", "wall"], valley[:, ::way])
        world.step(120)
        return depths(world, "water")[::way][:width]

    cut, whole = flood("open", 0), flood("walls", 300)
    assert cut.sum() == pytest.approx(whole.sum(), rel=0.1)
    assert cut.max() <= whole.max() + 2


def test_a_deep_pool_falls_through_an_open_bottom():
    world = world_with("open", 60, 100)
    world.fill("wall", 0, 0, 60, 100)
    world.fill("empty", 1, 0, 58, 100)
    world.fill("water", 1, 20, 58, 80)
    world.stir(30, 30, 60, 0)
    world.step(75)  # a free fall of 80 cells takes 60
    assert world.count("water") == 0


@pytest.mark.parametrize("brim", range(40, 44))
def test_a_thin_tank_on_the_open_edges_keeps_its_stirred_water_which_comes_to_rest(brim):
    world = world_with("open", 62, 62)
    world.fill("wall", 0, brim, 62, 62)
    world.fill("empty", 1, brim, 60, 61 - brim)
    world.fill("water", 1, brim + 2, 60, 59 - brim)
    water = world.count("water")
    world.stir(30, 55, 15, 0)
    settle(world, 1200)
    assert world.count("water") == water


def test_opening_the_edges_drops_a_sleeping_pool_and_the_crate_in_it():
    world = world_with("walls", 60, 60)
    world.fill("water", 0, 40, 60, 20)
    crate(world, 20, 20, material="stone")
    while world.active_cells:
        world.step(60)
    world.edges = "open"
    world.step(180)
    assert not world.cells.any()
    assert not world.pieces


def test_a_particle_passes_an_open_side_and_the_wind_brings_it_back():
    world = world_with("open")
    world.gravity, world.drag, world.wind = 0, 0, 100
    world.particles.add(10, 40, vx=-200)
    world.step(120)
    assert world.particles.x[0] == pytest.approx(10 - 400 + 200, abs=2)
    world.step(120)
    assert world.particles.x[0] == pytest.approx(10, abs=4)


@pytest.mark.parametrize("sprite", ["disc", "glow", "puff", "square", "streak"])
def test_a_sprite_whose_centre_is_just_outside_still_shows(sprite):
    world = world_with("open")
    world.gravity, bare = 0, world.render()
    world.particles.add(60, 1, vy=-60, sprite=sprite, size=6)
    world.step(2)
    assert world.particles.y[0] < 0
    assert (world.render() != bare).any()
    world.step(40)
    assert (world.render() == bare).all()


@pytest.mark.parametrize("edges", ["sky", "open"])
def test_sleeping_saving_and_interpreting_change_nothing(edges):
    def busy(**options):
        world = world_with(edges, 32, 24, capacity=300, **options)
        world.fill("stone", 0, 20, 14, 4)
        for n, material in enumerate(LOOSE[:4]):
            world.fill(material, 8 * n, 4, 5, 12)
        crate(world, 22, 17, 4, 4)
        world.blast(3, 8, 4)
        world.place("attractor", 16, 6, radius=2)
        world.emit("sparks", 16, 2, count=20, speed=200, ignites=True)
        world.step(8)
        return world

    worlds = [busy(), busy(sleep=False), busy(compiled=False), World.load(busy().save())]
    assert worlds[0].particles.y.min() < 0
    for world in worlds:
        world.step(22)
    assert all(state(world) == state(worlds[0]) for world in worlds)


def test_the_pages_new_worlds_have_a_sky_until_the_visitor_chooses():
    hand = Hand()
    hand.ask("start", 200, 120)
    assert hand.world.edges == "open"  # for its lake to run off
    hand.act("Clear")
    assert hand.values["edges"] == "sky"
    hand.choose(edges="open")
    hand.act("Undo")
    hand.act("Clear")
    assert hand.world.edges == "open"


@pytest.mark.skipif(sys.platform == "emscripten", reason="Node has no canvas to letter on")
@pytest.mark.parametrize("size", [(120, 300), (208, 450), (640, 360)])
def test_a_greeting_has_open_edges_and_keeps_its_lake(size):
    world = Greeting(size, "Hi", "love", ("#ff0000", "#00ff00"), "show", False).world
    lake = world.count("water")
    world.step(120)
    assert world.edges == "open"
    assert world.count("water") == lake > 1000
