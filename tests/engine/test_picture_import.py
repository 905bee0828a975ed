"""Which parts of a dropped picture are its background."""

import numpy as np
import pytest

from particle_playground import World
from particle_playground.editing import from_picture

INKS = {".": (0, 0, 0, 0), "k": (0, 0, 0, 255), "r": (220, 40, 40, 255)}


def cells_from(text):
    pixels = np.array([[INKS[ink] for ink in row] for row in text.split()], np.uint8)
    world = World(*pixels.shape[1::-1], capacity=1)
    from_picture(world, pixels)
    return " ".join("".join(row) for row in np.where(world.mask("empty"), ".", "#"))


@pytest.mark.parametrize(
    ("picture", "cells"),
    [
        (".... .kk. ....", ".... .##. ...."),
        (".... .kr. ....", ".... .##. ...."),
        ("kkkk k..k kkkk", "#### #..# ####"),
        ("kkkk kkrk kkkk", ".... ..#. ...."),
        (".kk. kkrk kkkk", ".... ..#. ...."),
    ],
    ids=["black logo", "black and red logo", "tightly cropped", "on black", "rounded, on black"],
)
def test_black_is_drawn_unless_it_is_the_background(picture, cells):
    assert cells_from(picture) == cells


@pytest.mark.parametrize(("picture", "cause"), [(".. ..", "transparent"), ("kk kk", "black")])
def test_a_picture_that_would_make_nothing_is_refused(picture, cause):
    with pytest.raises(ValueError, match=f"makes no cells: it is all {cause}"):
        cells_from(picture)


def test_a_picture_over_a_piece_takes_its_place():
    world = World(20, 40, capacity=1)
    world.fill("wood", 5, 22, 10, 6)
    world.loosen(5, 22)
    from_picture(world, np.full((1, 1, 4), (60, 170, 70, 255), np.uint8))
    world.step()
    assert world.count("plant") == 400
    assert world.pieces == []
