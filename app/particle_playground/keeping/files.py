"""Saving a world as bytes, and loading one from bytes that anybody may have written."""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

import numpy as np

from .. import checks
from ..grid.cell import Cell
from ..particles.styles import TRAILS
from ..world import World
from . import arrays, container, header, light
from .container import FAST, SMALLEST, USUAL
from .snapshot import Snapshot, UnknownMaterialError, build, take
from .values import Record


def save(world: World, fast: bool = False) -> bytes:
    """A fast save holds just the same, in a somewhat larger file."""
    return b"".join(_packing(take(world), FAST if fast else USUAL))


class GradualSave:
    """A fast save of the world as it is now, done a little in each frame so that none is late."""

    def __init__(self, world: World) -> None:
        self._steps = _packing(take(world).detached(), FAST)
        self._file = b""

    def work(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        while not self._file and perf_counter() < deadline:
            self._file = next(self._steps)

    def finish(self) -> bytes:
        self.work(math.inf)
        return self._file


def _packing(snapshot: Snapshot, level: int) -> Iterator[bytes]:
    yield from container.pack(header.write(snapshot), arrays.write(snapshot), level)


def save_light(world: World, loss: light.Loss) -> bytes:
    snapshot, warmth = light.lighten(world, loss)
    written = [*arrays.write(snapshot), ("cell.warmth", warmth)]
    described = header.write(snapshot) | {"light": True, "shaded": loss < light.Loss.SHADING}
    return b"".join(container.pack(described, written, SMALLEST))


def load(data: bytes | bytearray | memoryview, what: str = "scene file") -> World:
    """`what` names the data in messages."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ValueError(f"data must be the bytes of a {what}, not {type(data).__name__}")
    data = bytes(data)
    header_bytes = container.check_preamble(data, what)
    try:
        world = _read(container.Reader(data, header_bytes))
    except MemoryError:
        raise ValueError(f"the {what} is too large for the memory that is free") from None
    except UnknownMaterialError as error:
        raise ValueError(f"the {what} needs a newer release: {error}") from None
    except ValueError as error:
        raise ValueError(f"the {what} is damaged: {error}") from None
    return world


def _read(reader: container.Reader) -> World:
    record = Record("its header", reader.header)
    snapshot, is_light = header.read(record), checks.switch("light", record.get("light", False))
    expected = arrays.expected(snapshot.size, record.whole("particles", 0, snapshot.capacity))
    found = reader.arrays(record.sequence("arrays", len(expected)), expected)
    materials, styles = len(snapshot.materials), [*range(len(TRAILS)), *snapshot.styles]
    world = build(
        replace(
            snapshot,
            planes=arrays.read_planes(found, materials, list(snapshot.pushes)),
            tiles={} if is_light else arrays.read_tiles(found),
            columns=arrays.read_columns(found, materials, styles),
        )
    )
    _put_out_the_unburnable(world)
    if is_light:
        is_shaded = checks.switch("shaded", record.get("shaded", True))
        light.regrow(world.matter, found["cell.warmth"], is_shaded)
    return world


def _put_out_the_unburnable(world: World) -> None:
    """The rules trust that only fuel is alight: a burning wall would pass for the world's edge."""
    flammability = np.asarray(world.matter.grid.flammability)
    for cells in (world.matter.cells, world.system.live("cargo")):
        alight = Cell.is_burning.of(cells) != 0
        burns = np.sign(flammability[Cell.material.of(cells[alight])])
        cells[alight] = Cell.changed(cells[alight], is_burning=burns)
