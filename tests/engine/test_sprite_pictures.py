"""Particles that are drawn with a picture."""

import sys
from pathlib import Path

import numpy as np
import pytest

from optics import PROBE, vacuum
from particle_playground import Effect, World
from particle_playground.common import pictures
from particle_playground.particles.atlas import MOST_PICTURES
from particle_playground.particles.presets import PRESETS

FLAG = np.zeros((16, 32, 3), np.uint8)
FLAG[:, :16, 0] = FLAG[:, 16:, 2] = 255
STILL = PROBE.but(end_size=1, fade=0, blend="normal")


def shown(sprite, size=10, **changes):
    world = vacuum(40, 40)
    world.background = "transparent"
    world.emit(STILL, 20, 20, sprite=sprite, size=size, **changes)
    return world.render(2).astype(int)


@pytest.mark.parametrize("size", [2, 5, 16])
def test_a_picture_keeps_its_shape_and_colours_at_any_size(size):
    pixels = shown(FLAG, size)
    assert pixels[..., 3].sum() / 255 == pytest.approx(4 * size * 2 * size, rel=0.2)
    assert np.allclose(pixels[40, 40 - size], (255, 0, 0, 255), atol=8)
    assert np.allclose(pixels[40, 39 + size], (0, 0, 255, 255), atol=8)


def test_a_coloured_picture_is_not_muddied_by_a_presets_tints():
    confetti = PRESETS["confetti"]
    assert confetti.but(sprite=FLAG).palette == ()
    assert confetti.but(sprite=np.eye(4, dtype=bool)).palette == confetti.palette
    assert confetti.but(sprite=FLAG, palette="#ff0000").palette == ("#ff0000",)


def test_a_mask_takes_the_effects_colour_and_opacity():
    pixel = shown(np.ones((5, 5), bool), colors="#00ff80", opacity=0.5)[40, 40]
    assert np.allclose(pixel, (0, 255, 128, 127), atol=4)


@pytest.mark.skipif(sys.platform == "emscripten", reason="Node has no canvas")
def test_a_symbol_is_drawn_and_a_misspelt_shape_is_not():
    alpha = shown("♥")[..., 3] > 128
    widths = alpha.sum(axis=1)[alpha.any(axis=1)]
    assert widths[len(widths) // 4] > 3 * widths[-4]
    with pytest.raises(ValueError, match="sprite must be one of"):
        Effect(sprite="hart")


def test_pictures_travel_in_the_effects_file_its_python_and_a_scene():
    noise = (np.arange(300 * 300 * 3) ** 2 // 7 % 251).astype(np.uint8).reshape(300, 300, 3)
    effect = None
    for _ in range(4):
        effect = STILL.but(sprite=noise, pattern=noise, size=9, child=effect)
    assert Effect.from_json(effect.to_json()) == effect == eval(repr(effect))
    world = vacuum(40, 40)
    world.emit(effect, 20, 20)
    assert np.array_equal(World.load(world.save()).render(), world.render())


def test_a_stored_effect_keeps_its_pictures():
    effect = Effect.from_json(
        (Path(__file__).parent / "fixtures/effect-version-2.json").read_bytes()
    )
    assert np.array_equal(pictures.decode(effect.sprite)[..., :3], FLAG)
    assert np.array_equal(pictures.decode(effect.child.pattern)[..., 3] > 0, np.eye(5))
    assert (effect.friction, effect.child.lands_as) == (1.5, "salt")


def test_the_atlas_is_used_again_once_its_particles_are_gone():
    world = vacuum(40, 40)
    for n in range(MOST_PICTURES + 5):
        world.emit(STILL, 20, 20, sprite=np.full((2, 2, 3), n + 1), lifetime=0.05)
    assert len(world.particles) == MOST_PICTURES + 5
    world.step(5)
    world.emit(STILL, 20, 20, sprite=FLAG, size=10)
    assert world.render()[20, 15, 0] > 240 > world.render()[20, 25, 0]


@pytest.mark.parametrize(
    ("sprite", "cause"),
    [
        ("picture:2x2:AAAA", "damaged"),
        ("picture:2x2:" + "A" * 50_000, "damaged"),
        (pictures.encode(np.ones((3, 3, 4), np.uint8)).replace("3x3", "2x2"), "damaged"),
        (pictures.encode(np.ones((3, 49, 4), np.uint8)), "48 pixels"),
        (np.ones((3, 3)), "whole numbers"),
        ([[1, 0], [1]], "mask"),
        (np.full((3, 3, 3), 256), "0 to 255"),
    ],
)
def test_a_bad_picture_is_refused(sprite, cause):
    with pytest.raises(ValueError, match=cause):
        Effect(sprite=sprite)
