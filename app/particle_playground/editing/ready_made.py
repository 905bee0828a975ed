"""Balls, crates and planks: the cells that each has, with its middle on the world's origin."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.shapes import Point, Shape
from ..grid.cell import GRAINS

SMALLEST_BRACED = 5  # a crate of a smaller radius is a plain block


@dataclass(frozen=True)
class Model:
    hull: Shape  # the room that it needs, which has one run of cells in each row
    body: NDArray[np.bool_]  # the cells of the hull that are solid
    lightness: NDArray[np.floating[Any]]  # from 0 to 1; dark edges tell those in a stack apart
    corners: list[Point]  # none for a ball

    @property
    def grains(self) -> NDArray[np.int32]:
        return (self.lightness[self.body] * GRAINS).clip(0, GRAINS - 1).astype(np.int32)


def _places(across: int, down: int) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """The xs and ys of a box that reaches so far from the origin."""
    ys, xs = np.mgrid[-down : down + 1, -across : across + 1]
    return xs, ys


def ball(radius: int) -> Model:
    xs, ys = _places(radius, radius)
    disc = xs * xs + ys * ys <= radius * (radius + 0.8)  # or it would have a pimple on each side
    return Model(
        Shape(-radius, -radius, disc), disc, 1.5 - 1.5 * (xs * xs + ys * ys) / radius**2, []
    )


def crate(radius: int) -> Model:
    """A frame, with a brace from each corner to the opposite one."""
    xs, ys = _places(radius, radius)
    board = max(round(radius / 3), 2)
    inset = radius - np.maximum(abs(xs), abs(ys))
    is_frame = inset < board
    body = is_frame | (abs(abs(xs) - abs(ys)) <= board * 0.6) | (radius < SMALLEST_BRACED)
    corners: list[Point] = [
        (x * radius, y * radius) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return Model(
        Shape(-radius, -radius, np.ones_like(body)), body, (is_frame & (inset > 0)) * 1.0, corners
    )


def plank(across: int, down: int, thickness: int) -> Model:
    """From end to end is so many cells across and down, which may not both be 0."""
    length = math.sqrt(across * across + down * down)
    way, side = complex(across, down) / length, (thickness - 1) / 2
    middle = complex(across % 2, down % 2) / 2 + 1j * way * (side % 1)  # so its edges lie on cells
    ends = (-length / 2, -side), (length / 2, -side), (length / 2, side), (-length / 2, side)
    corners = [middle + way * complex(*end) for end in ends]
    right = math.ceil(max(abs(each.real) for each in corners) + 0.5)
    bottom = math.ceil(max(abs(each.imag) for each in corners) + 0.5)
    xs, ys = _places(right, bottom)
    turned = (xs + 1j * ys - middle) / way
    along, aside = abs(turned.real).round(6), abs(turned.imag).round(6)
    body = (along < length / 2 + 0.5) & (aside < side + 0.5)
    is_face = (along < length / 2 - 0.5) & (aside < max(side - 0.5, 0.6))
    rows, columns = np.nonzero(body)
    tight = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    hull = Shape(int(columns.min()) - right, int(rows.min()) - bottom, body[tight])
    return Model(hull, hull.mask, is_face[tight] * 1.0, [(c.real, c.imag) for c in corners])
