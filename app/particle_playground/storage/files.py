"""Saving a world as bytes, and loading one from bytes that anybody may have written."""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

import numpy as np

from ..common import checks
from ..grid.cell import CARRIED, Cell
from ..grid.material import Phase
from ..grid.pockets import MOST_POCKETS, Space
from ..grid.saved import UnknownMaterialError, uncarried
from ..particles.styles import TRAILS
from ..pieces.state import MOST_PIECES
from ..simulation.simulation import Simulation
from ..simulation.snapshot import Snapshot, build, take
from . import air, arrays, circuits, compact, container, currents, header, pieces, pockets, poses
from .compact import Loss
from .container import FAST, USUAL
from .values import Record


def save(simulation: Simulation, fast: bool = False) -> bytes:
    """A fast save holds just the same, in a somewhat larger file."""
    return b"".join(_packing(take(simulation), FAST if fast else USUAL))


class GradualSave:
    """A fast save of the world as it is now, done a little in each frame so that none is late."""

    def __init__(self, simulation: Simulation) -> None:
        self._steps = _packing(take(simulation).detached(), FAST)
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


def save_light(simulation: Simulation, loss: Loss, most_bytes: int) -> bytes | None:
    """None if it takes more than so many bytes."""
    snapshot, warmth = compact.lighten(simulation, loss)
    described = header.write(snapshot) | {"light": True, "loss": int(loss)}
    written = [("cell.warmth", warmth)]
    if loss >= Loss.POSES:
        described["emitters"] = compact.rounded(described["emitters"])
        written += poses.write(snapshot.pieces)
        snapshot = replace(snapshot, pieces=replace(snapshot.pieces, arrays={}))
    return container.pack_tightly(described, [*arrays.write(snapshot), *written], most_bytes)


def load(data: bytes | bytearray | memoryview, what: str = "scene file") -> Simulation:
    """`what` names the data in messages."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ValueError(f"data must be the bytes of a {what}, not {type(data).__name__}")
    data = bytes(data)
    header_bytes = container.check_preamble(data, what)
    try:
        simulation = _read(container.Reader(data, header_bytes))
    except MemoryError:
        raise ValueError(f"the {what} is too large for the memory that is free") from None
    except UnknownMaterialError as error:
        raise ValueError(f"the {what} needs a newer release: {error}") from None
    except ValueError as error:
        raise ValueError(f"the {what} is damaged: {error}") from None
    return simulation


def _read(reader: container.Reader) -> Simulation:
    record = Record("its header", reader.header)
    snapshot, is_light = header.read(record), checks.switch("light", record.get("light", False))
    loss = _loss(record) if is_light else Loss.NOISE
    expected = arrays.expected(snapshot.size, record.whole("particles", 0, snapshot.capacity))
    sealed = checks.whole("pockets", record.get("pockets", 0), 0, MOST_POCKETS - Space.FIRST_POCKET)
    expected |= pockets.expected(snapshot.size, sealed)
    loose = checks.whole("pieces", record.get("pieces", 0), 0, MOST_PIECES)
    expected |= pieces.expected(snapshot.size, loose)
    found = reader.arrays(record.sequence("arrays", len(expected)), expected)
    materials, styles = (
        len(snapshot.matter.materials),
        [*range(len(TRAILS)), *snapshot.particles.styles],
    )
    grid = arrays.read_planes(found, materials, list(snapshot.matter.pushes))
    grid |= pockets.read(found)
    grid |= {} if is_light else arrays.read_tiles(found)
    simulation = build(
        replace(
            snapshot,
            matter=replace(snapshot.matter, arrays=grid),
            currents=replace(snapshot.currents, arrays=currents.read(found, snapshot.tick)),
            air=replace(snapshot.air, arrays=air.read(found, snapshot.size)),
            circuits=replace(snapshot.circuits, arrays=circuits.read(found)),
            pieces=replace(snapshot.pieces, arrays=pieces.read(found) if loss < Loss.POSES else {}),
            particles=replace(
                snapshot.particles, arrays=arrays.read_columns(found, materials, styles)
            ),
        )
    )
    _put_out_the_unburnable(simulation)
    _stop_what_cannot_be_carried(simulation)
    if is_light:
        simulation.matter.grid.edited_at = simulation.matter.grid.tick  # it is as if just painted
        compact.regrow(simulation.matter, found["cell.warmth"], loss)
    if loss >= Loss.POSES:
        poses.loosen(simulation, found)
    return simulation


def _loss(record: Record) -> Loss:
    """A link that states none has said only whether it is shaded."""
    implied = Loss.NOISE if checks.switch("shaded", record.get("shaded", True)) else Loss.SHADING
    return Loss(checks.whole("loss", record.get("loss", int(implied)), 0, max(Loss)))


def _put_out_the_unburnable(simulation: Simulation) -> None:
    """The rules trust that only fuel is alight: a burning wall would pass for the world's edge."""
    flammability = np.asarray(simulation.matter.grid.flammability)
    for cells in (simulation.matter.cells, simulation.particles.live("cargo")):
        alight = Cell.is_burning.of(cells) != 0
        burns = np.sign(flammability[Cell.material.of(cells[alight])])
        cells[alight] = Cell.changed(cells[alight], is_burning=burns)


def _stop_what_cannot_be_carried(simulation: Simulation) -> None:
    """The currents trust that only loose liquid and grains are carried, and would move a wall."""
    cells, cargo = simulation.matter.cells, simulation.particles.live("cargo")
    carried = Cell.speed.of(cells) == CARRIED
    phases = np.asarray(simulation.matter.grid.phase)[Cell.kind.of(cells[carried])]
    is_loose = np.isin(phases, (Phase.LIQUID, Phase.POWDER))
    cells[carried] = np.where(is_loose, cells[carried], uncarried(cells[carried]))
    cargo[:] = uncarried(cargo)
