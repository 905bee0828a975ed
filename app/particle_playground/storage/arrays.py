"""A file's arrays. Each has a name and one meaning, whatever the bits and columns in memory."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.parts import Arrays
from ..common.shapes import Size
from ..grid.cell import CARRIED, EMPTY, HELD, MAX_DRIFT, Cell
from ..grid.properties import heat_of
from ..grid.tiles import NEXT, TILE, WOKEN
from ..kernel.packed import BitField
from ..particles.particle import Impact
from ..particles.pool import WHITE
from ..particles.system import HIGHEST_ID
from ..simulation.snapshot import Snapshot
from . import air, circuits, currents, pieces, pockets
from .container import TYPES, Expected, Named
from .values import among, within

# The parts of a cell, by their names in a file: each one's field, and its range.
PARTS: dict[str, tuple[BitField[Any], int, int]] = {
    "material": (Cell.material, 0, Cell.material.highest),
    "stamp": (Cell.stamp, 0, HELD),
    "burning": (Cell.is_burning, 0, 1),
    "grain": (Cell.grain, 0, Cell.grain.highest),
    "timer": (Cell.memory, 0, Cell.memory.highest),
    "speed": (Cell.speed, 0, CARRIED),
    "drift": (Cell.sideways, -MAX_DRIFT, MAX_DRIFT),
}
PART_TYPES = {name: "i8" if low < 0 else "u8" for name, (_, low, _) in PARTS.items()}
HEATS = heat_of(-1000), heat_of(4000)  # wider than any temperature, as heat may be latent
FAR, FAST = 1e8, 1e12
MOTION = {
    **dict.fromkeys(("x", "y", "z"), (-FAR, FAR)),
    **dict.fromkeys(("vx", "vy", "vz"), (-FAST, FAST)),
    **dict.fromkeys(("ax", "ay"), (-1e6, 1e6)),
    "age": (0, 1e6),
    "life": (2**-30, 1e6),
    "size": (0, 128),
    "weight": (-8, 8),
    "damping": (0, 1),
    "sway": (0, 1000),
    "phase": (0, 1),
}
PARTICLE_TYPES = {
    **dict.fromkeys(MOTION, "f32"),
    **dict.fromkeys(("style", "struck_column", "struck_row"), "u16"),
    **dict.fromkeys(("tint", "heat", "id"), "i32"),
    **PART_TYPES,
}


def expected(size: Size, particles: int) -> Expected:
    plane = size[1], size[0]
    tiles = math.ceil(plane[0] / TILE), math.ceil(plane[1] / TILE)
    planes = PART_TYPES | {"heat": "i32", "warmth": "i8", "zone": "u8", "zone_high": "u8"}
    return {
        **{f"cell.{name}": (kind, plane) for name, kind in planes.items()},
        **currents.expected(size),
        **air.expected(size),
        **circuits.expected(size),
        **{f"tile.{name}": ("u8", tiles) for name in ("awake", "warm")},
        **{f"particle.{name}": (kind, (particles,)) for name, kind in PARTICLE_TYPES.items()},
    }


def write(snapshot: Snapshot) -> Named:
    planes, columns = snapshot.matter.arrays, snapshot.particles.arrays
    yield from _split("cell", planes["cells"])
    yield "cell.heat", planes["heat"].clip(*HEATS)
    yield "cell.zone", planes["zone"].astype(np.uint8)
    yield "cell.zone_high", (planes["zone"] >> 8).astype(np.uint8)
    if "awake" in planes:  # in memory, `awake` has a bit for each tick to come
        yield "tile.awake", np.bitwise_count(planes["awake"])
        yield "tile.warm", planes["warm"].clip(0, 1)
    yield from pieces.write(snapshot.pieces.arrays)
    yield from pockets.write(planes)
    yield from currents.write(snapshot.currents.arrays, snapshot.tick)
    yield from air.write(snapshot.air.arrays)
    yield from circuits.write(snapshot.circuits.arrays)
    # A script can write anything into a particle, and its world must still open again.
    # A NaN becomes a value so large that it, too, is dropped in the next tick.
    for name, ends in MOTION.items():
        yield f"particle.{name}", np.nan_to_num(columns[name], nan=ends[1]).clip(*ends)
    yield from _split("particle", columns["cargo"])
    yield "particle.heat", columns["cargo_heat"].clip(*HEATS)
    yield "particle.tint", columns["tint"] & WHITE
    yield "particle.id", columns["id"]
    yield "particle.style", columns["style"].astype(np.uint16)
    yield "particle.struck_column", Impact.column.of(columns["struck"]).astype(np.uint16)
    yield "particle.struck_row", Impact.row.of(columns["struck"]).astype(np.uint16)


def read_planes(arrays: Arrays, materials: int, zones: list[int]) -> Arrays:
    cells = _group(arrays, "cell")
    return {
        "cells": _join(cells, materials),
        "heat": within("heat", cells["heat"], *HEATS),
        "zone": among(
            "zone", cells["zone_high"].astype(np.uint16) << 8 | cells["zone"], [0, *zones]
        ),
    }


def read_tiles(arrays: Arrays) -> Arrays:
    ticks = within("tile's waking time", arrays["tile.awake"], 0, 7)
    return {
        "awake": (1 << ticks) - 1 & WOKEN,
        "warm": within("tile's warm flag", arrays["tile.warm"], 0, 1) * NEXT,
    }


def read_columns(arrays: Arrays, materials: int, styles: list[int]) -> Arrays:
    particles = _group(arrays, "particle")
    column, row = (
        within(name, particles[name], 0, Impact.row.highest).astype(np.int32)
        for name in ("struck_column", "struck_row")
    )
    return {
        **{name: within(f"particle's {name}", particles[name], *MOTION[name]) for name in MOTION},
        "style": among("style", particles["style"], styles),
        "tint": within("tint", particles["tint"], 0, WHITE),
        "id": within("particle's id", particles["id"], 0, HIGHEST_ID),
        "cargo": _join(particles, materials),
        "cargo_heat": within("heat", particles["heat"], *HEATS),
        "struck": Impact.changed(np.zeros_like(row), column=column, row=row),
    }


def _group(arrays: Arrays, group: str) -> Arrays:
    prefix = f"{group}."
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}


def _split(group: str, cells: NDArray[np.int32]) -> Named:
    """The parts that any of these cells has."""
    present = int(np.bitwise_or.reduce(cells, axis=None))
    for name, (field, _, _) in PARTS.items():
        if field.of(present):
            yield f"{group}.{name}", field.of(cells).astype(TYPES[PART_TYPES[name]])


def _join(parts: Arrays, materials: int) -> NDArray[np.int32]:
    within("material", parts["material"], 0, materials - 1)
    cells = np.zeros(parts["material"].shape, np.int32)
    for name, (field, low, high) in PARTS.items():
        if parts[name].any():
            cells = field.into(cells, within(name, parts[name], low, high).astype(np.int32))
    cells *= parts["material"] != EMPTY  # the rules know air by its being all zeros
    return cells
