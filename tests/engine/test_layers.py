"""What the worker hands to a page that draws with a GPU."""

import numpy as np
import pytest

from particle_playground import Effect, World
from particle_playground.render.instances import BLOCK, SPECK_STEPS, WHOLE, Halves, Manner
from particle_playground.render.layers import Medium, Optics
from particle_playground.render.renderer import View
from particle_playground.render.sprites import MOST_HALOS
from particle_playground.studio.session import Session

STILL = {"speed": 0, "gravity": 0, "lifetime": 5, "fade": 0}


def arrays_of(world):
    return world.draw_layers(View(2)).arrays


def session_of(world):
    session = Session()
    session.studio.adopt(world)
    session.handle([["set", "gpu.in_use", True]], "frame", [None])
    return session


def test_the_colours_are_those_of_the_picture_without_its_light():
    world = World(64, 48)
    world.paint("sand", 20, 30, radius=6)
    world.paint("lava", 40, 30, radius=6)
    colors = arrays_of(world)["colors"].view(np.uint8).reshape(48, 64, 4).copy()
    assert np.array_equal(colors[..., :3], world.draw(View(glow=False))[..., :3])


@pytest.mark.parametrize(
    ("material", "medium", "glows"),
    [
        ("stone", Medium.WALL, False),
        ("sand", Medium.WALL, False),
        ("wire", Medium.CLEAR, False),
        ("glass", Medium.CLEAR, False),
        ("water", Medium.MIRROR, False),
        ("smoke", Medium.AIR, False),
        ("fire", Medium.AIR, True),
        ("lava", Medium.CLEAR, True),
    ],
)
def test_each_cell_says_what_it_does_to_light(material, medium, glows):
    world = World(32, 32)
    world.paint(material, 16, 16, radius=8)
    optics = arrays_of(world)["optics"].astype(int)
    own = optics[12:20, 12:20][world.mask(material)[12:20, 12:20]]
    assert set(Optics.medium.of(own)) == {medium}
    assert set(Optics.glow.of(own) > 0) == {glows}
    assert optics[0, 0] == 0


def test_a_speck_has_its_place_and_its_look_at_its_age():
    world = World(100, 50)
    spark = Effect(count=1, colors="#ff8000", size=2, end_size=0.5, opacity=0.5, **STILL)
    world.emit(spark, 25, 40)
    pool = world.system.pool
    pool.age[0] = pool.life[0] / 2
    place, color, rest = arrays_of(world)["specks"]
    x, y, size = world.particles.x[0], world.particles.y[0], pool.size[0]
    assert Halves.low.of(place) / WHOLE * 100 == pytest.approx(x, abs=0.01)
    assert Halves.high.of(place) / WHOLE * 50 == pytest.approx(y, abs=0.01)
    assert color == 0x7F0080FF
    assert Halves.low.of(rest) / SPECK_STEPS == pytest.approx(0.75 * size, abs=0.001)


def test_specks_and_sprites_in_one_pool_are_each_listed_once():
    world = World(64, 64)
    for sprite in ("disc", "glow", "disc", "star", "disc"):
        world.emit(Effect(count=3, sprite=sprite, **STILL), 32, 32)
    arrays = arrays_of(world)
    _, _, sizes = arrays["specks"].reshape(3, -1)
    assert (sizes != 0).tolist() == [is_speck for is_speck in (1, 0, 1, 0, 1) for _ in range(3)]
    assert len(arrays["sprites"]) == 6


def test_every_halo_is_handed_over():
    world = World(64, 64)
    world.emit(Effect(count=2 * MOST_HALOS, sprite="glow", **STILL), 32, 32)
    manners = arrays_of(world)["sprites"][:, 6]
    assert len(manners) == 2 * MOST_HALOS
    assert len(set(Manner.shape.of(manners))) == 1


def test_a_particle_that_a_script_has_spoilt_is_left_out():
    world = World(64, 64)
    world.emit(Effect(count=4, sprite="glow", **STILL), 32, 32)
    world.particles.x[0] = world.particles.vy[1] = world.system.pool.size[2] = np.nan
    assert len(arrays_of(world)["sprites"]) == 1


def test_a_creature_is_a_block_for_each_square_of_its_figure():
    world = World(32, 32)
    world.paint("bird", 16, 16, radius=0)
    shapes = Manner.shape.of(arrays_of(world)["sprites"][:, 6])
    bird = next(each for each in world.matter.materials if each.name == "bird")
    assert set(shapes) == {BLOCK}
    assert len(shapes) in [sum(mark != "." for mark in "".join(rows)) for rows in bird.sprite]


def test_only_the_rows_that_have_changed_are_handed_over():
    world = World(64, 64)
    assert len(arrays_of(world)["colors"]) == 64
    assert world.draw_layers(View(2)) is None
    world.paint("stone", 30, 44, radius=0)
    layers = world.draw_layers(View(2))
    assert layers.facts["top"] <= 44 < layers.facts["top"] + len(layers.arrays["colors"]) <= 56
    assert layers.facts["top"] >= 32


def test_neither_way_of_drawing_misses_what_the_other_has_drawn():
    world = World(64, 64)
    session = session_of(world)
    session.handle([], "thumbnail", [])
    session.handle([], "frame", [None])
    world.paint("stone", 30, 44, radius=4)
    session.handle([], "frame", [None])
    session.handle([["set", "gpu.in_use", False]], "frame", [None])
    assert np.array_equal(session.pixels, World.load(world.save()).render(2))
    session.handle([["set", "gpu.in_use", True]], "frame", [None])
    assert session.pixels is None
    assert len(session.layers.arrays["colors"]) == 64


@pytest.mark.parametrize("name", ["view.air", "view.awake", "view.exposure", "space", "filming"])
def test_videos_and_the_rarer_views_come_as_whole_pictures(name):
    session = session_of(World(64, 64))
    assert session.layers
    frame = session.handle([["set", name, True]], "frame", [None])
    assert frame["layers"] is None
    assert session.pixels.shape == (128, 128, 4)
    session.handle([["set", name, False]], "frame", [None])
    assert len(session.layers.arrays["colors"]) == 64
