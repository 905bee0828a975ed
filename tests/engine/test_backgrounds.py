"""Day, plain colours and transparency."""

import numpy as np
import pytest

from optics import vacuum
from particle_playground import World
from particle_playground.grid.catalog import MATERIALS
from particle_playground.render.renderer import View

BACKGROUNDS = ["night", "day", "#ffffff", "#000000", "transparent"]


def over(level, pixels):
    alpha = pixels[..., 3:] / 255
    return pixels[..., :3] * alpha + level * (1 - alpha)


def busy(background):
    world = World(96, 64, capacity=3000)
    world.background = background
    world.fill("wood", 8, 56, 20, 8)
    world.paint("fire", 18, 53, 4)
    world.paint("water", 60, 20, 9)
    world.emit("confetti", 80, 20, count=20)
    world.launch(40, 60, height=25, pattern="peony")
    return world


@pytest.mark.parametrize("background", BACKGROUNDS[1:])
@pytest.mark.parametrize("page", [0, 255], ids=["on black", "on white"])
def test_every_material_can_be_seen(background, page):
    shown = [each.name for each in MATERIALS if each.group]
    world = World(16 * len(shown), 16, capacity=1)
    world.background = background
    bare = over(page, world.render())
    for n, name in enumerate(shown):
        world.fill(name, 16 * n + 4, 4, 8, 8)
    contrast = abs(over(page, world.render()) - bare).max(axis=2)[4:12]
    faint = [name for n, name in enumerate(shown) if contrast[:, 16 * n + 4 :][:, :8].mean() < 15]
    assert faint == []


@pytest.mark.parametrize("color", ["#ffffff", "#ffcc66", "#3d9bff"])
@pytest.mark.parametrize("blend", ["add", "normal"])
def test_a_particle_of_any_colour_shows_on_white_and_on_black(color, blend):
    world = vacuum(24, 24)
    world.background = "transparent"
    world.emit("sparks", 12, 12, count=1, speed=0, size=3, colors=color, blend=blend, sprite="glow")
    pixels = world.render(2)
    assert abs(over(255, pixels) - 255).max() > 45
    assert over(0, pixels).max() > 190
    assert not pixels[:6].any()


def test_transparent_is_clear_where_there_is_nothing_and_solid_where_there_is_something():
    world = busy("transparent")
    alpha = world.render()[..., 3]
    assert (alpha[world.mask("wood") | world.mask("water")] == 255).all()
    assert not alpha[:8].any()
    world.clear()
    assert not world.render().any()
    assert (world.draw(View(thermal=True))[..., 3] == 255).all()


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_picture_kept_up_to_date_is_the_one_drawn_afresh(background):
    world = busy("day" if background == "night" else "night")
    world.render(2)
    world.background = background.upper()
    for _ in range(20):
        world.step(5)
        kept = world.render(2)
    assert np.array_equal(kept, World.load(world.save()).render(2))
    assert background == "transparent" or (kept[..., 3] == 255).all()


def test_a_plain_colour_is_exact_and_a_bad_one_is_refused():
    world = World(40, 40, capacity=1)
    world.background = "#F80"
    assert (world.render() == (255, 136, 0, 255)).all()
    for bad in ("dusk", "#12", None):
        with pytest.raises(ValueError, match="background"):
            world.background = bad
    assert World.from_link(world.to_link()).background == "#ff8800"
