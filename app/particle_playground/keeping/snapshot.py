"""A world at one moment, as plain data. Files, links, undo and resizing all go through it."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import exchange
from ..forces import Forces
from ..grid.cell import Cell
from ..grid.matter import Matter
from ..grid.tiles import NEXT, WOKEN
from ..grid.zones import Push
from ..particles.emitters import Emitter
from ..particles.styles import TRAILS, Style
from ..plumbing.fixtures import KINDS, Fixture, Pipe
from ..render.renderer import Flash
from ..shapes import Size
from ..world import Label, World

Arrays = dict[str, NDArray[Any]]
Places = NDArray[np.int32]  # a row of x and y for each cell, in reading order

PLACEMENT = {each.name for each in fields(Fixture)}


class UnknownMaterialError(ValueError):
    """The scene is sound, but is made of something that this world does not have."""


@dataclass(frozen=True)
class Fitting:
    """A fixture that belongs to no world."""

    kind: str
    x: int
    y: int
    places: Places
    settings: dict[str, Any]
    counters: dict[str, Any] = field(default_factory=dict)

    def made_for(self, world: World) -> Fixture:
        cells = cells_at(world, self.places)
        counters = {name: copy(value) for name, value in self.counters.items()}
        made = KINDS[self.kind]
        return made(world.plumbing.world_link, self.x, self.y, cells, **self.settings, **counters)


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    size: Size
    seed: int
    capacity: int
    sleep: bool
    tick: int
    forces: Forces
    materials: list[str]  # what the numbers in its cells mean
    sources: tuple[str, ...]  # of its own materials

    planes: Arrays  # cells, heat and zone
    tiles: Arrays  # awake and warm; with neither, every tile is both
    pushes: dict[int, Push]

    pipe: Places
    fittings: list[Fitting]

    columns: Arrays  # of the live particles
    styles: dict[int, Style]
    dice_used: int
    emitters: list[Emitter]

    labels: list[Label]
    show_started: int | None
    flash: Flash | None

    def detached(self) -> "Snapshot":
        """With arrays of its own, so that the world may go on."""
        planes, tiles, columns = (
            {name: array.copy() for name, array in group.items()}
            for group in (self.planes, self.tiles, self.columns)
        )
        return replace(self, planes=planes, tiles=tiles, columns=columns)


def take(world: World) -> Snapshot:
    """Its arrays are views, good until the world next changes."""
    matter, plumbing, system = world.matter, world.plumbing, world.system
    return Snapshot(
        size=world.size,
        seed=world.seed,
        capacity=system.pool.capacity,
        sleep=world.sleep,
        tick=world.tick,
        forces=replace(world.forces),
        materials=[material.name for material in matter.materials],
        sources=world.rules.book.sources if world.rules else (),
        planes={"cells": matter.cells, "heat": matter.heat, "zone": matter.zones.numbers},
        tiles={"awake": matter.awake[1:-1, 1:-1], "warm": matter.warm[1:-1, 1:-1]},
        pushes=dict(matter.zones.pushes),
        pipe=_places_of(world, plumbing.pipe),
        fittings=[_fitting_of(world, fixture) for fixture in plumbing.fixtures],
        columns={name: system.live(name) for name in system.columns},
        styles={n: style for n, style in system.book.styles.items() if n >= len(TRAILS)},
        dice_used=system.dice.used,
        emitters=[replace(emitter) for emitter in world.emitters],
        labels=list(world.labels),
        show_started=world.show_started,
        flash=world.flash,
    )


def build(snapshot: Snapshot, compiled: bool = True) -> World:
    world = World(*snapshot.size, snapshot.seed, snapshot.capacity, snapshot.sleep, compiled)
    adopt_materials(world, snapshot)
    world.ticks_run = snapshot.tick
    world.forces = replace(snapshot.forces)
    world.emitters = [replace(emitter) for emitter in snapshot.emitters]
    world.labels = list(snapshot.labels)
    world.show_started, world.flash = snapshot.show_started, snapshot.flash
    _build_plumbing(world, snapshot)
    _build_grid(world, snapshot)
    _build_particles(world, snapshot)
    return world


def adopt_materials(world: World, snapshot: Snapshot) -> None:
    """Define the snapshot's own materials. Where the world has one of the same name, it stays."""
    if snapshot.sources:
        # Imported late, so that a page without own materials never loads their compiler.
        from ..rules.running import adopt

        adopt(world, snapshot.sources, snapshot.materials)


def _build_plumbing(world: World, snapshot: Snapshot) -> None:
    plumbing = world.plumbing
    plumbing.world_link.tick = snapshot.tick
    lay_pipe(world, snapshot.pipe)
    for fitting in snapshot.fittings:
        plumbing.add(fitting.made_for(world))
    plumbing.refresh()


def _build_grid(world: World, snapshot: Snapshot) -> None:
    matter, planes = world.matter, snapshot.planes
    matter.feel(world.forces)
    if snapshot.tick:  # the last tick's salt gives its grain to whatever is painted next
        matter.begin_tick(snapshot.tick - 1, world.gravity, 0)
    cells = renumbered(planes["cells"], snapshot.materials, matter)
    # The plumbing has just said which cells are enclosed.
    matter.cells[:] = Cell.changed(cells, is_enclosed=Cell.is_enclosed.of(matter.cells))
    matter.heat[:] = planes["heat"]

    for number, push in snapshot.pushes.items():
        matter.zones.set_push(number, push)
    if snapshot.pushes:
        matter.zones.numbers[:] = planes["zone"]
        matter.zones.find_tiles()
        exchange.refresh_terrain(world.terrain, matter)

    matter.awake.fill(0)
    matter.awake[1:-1, 1:-1] = snapshot.tiles.get("awake", WOKEN)
    matter.warm[1:-1, 1:-1] = snapshot.tiles.get("warm", NEXT)
    matter.awake_rows[:] = np.bitwise_or.reduce(matter.awake, axis=1)
    matter.grid.any_awake, matter.grid.any_warm = int(matter.awake.any()), int(matter.warm.any())


def _build_particles(world: World, snapshot: Snapshot) -> None:
    system, pool = world.system, world.system.pool
    system.dice.used = snapshot.dice_used
    for number, style in snapshot.styles.items():
        system.book.enter(number, style)
    pool.count = len(snapshot.columns["x"])
    for name, column in snapshot.columns.items():
        system.live(name)[:] = column
    system.live("cargo")[:] = renumbered(system.live("cargo"), snapshot.materials, world.matter)
    pool.present = int(np.bitwise_or.reduce(np.asarray(pool.flags)[system.live("style")]))


def renumbered(cells: NDArray[np.int32], names: Sequence[str], matter: Matter) -> NDArray[np.int32]:
    """Cells whose materials are numbered as in `names`, numbered as `matter` does."""
    numbers = [matter.numbers.get(name, -1) for name in names]
    if numbers == list(range(len(names))):
        return cells
    old = Cell.material.of(cells)
    new = np.array(numbers, np.int32)[old]
    if (new < 0).any():
        raise UnknownMaterialError(f"there is no material named {names[old[new < 0][0]]!r:.40}")
    return Cell.changed(cells, material=new)


def lay_pipe(world: World, places: Places) -> None:
    world.plumbing.add(Pipe(world.plumbing.world_link, 0, 0, cells_at(world, places)))


def cells_at(world: World, places: Places) -> set[int]:
    return set(((places[:, 1] + 1) * world.matter.grid.stride + places[:, 0] + 1).tolist())


def _places_of(world: World, cells: Collection[int]) -> Places:
    indices = np.sort(np.fromiter(cells, np.int32, len(cells)))
    rows, columns = np.divmod(indices, world.matter.grid.stride)
    return np.stack([columns - 1, rows - 1], axis=1)


def _fitting_of(world: World, fixture: Fixture) -> Fitting:
    names = [each.name for each in fields(fixture) if each.init and each.name not in PLACEMENT]
    counters = {name: copy(getattr(fixture, name)) for name in names}
    settings = {name: counters.pop(name) for name in fixture.settings}
    places = _places_of(world, fixture.cells)
    return Fitting(fixture.kind, fixture.x, fixture.y, places, settings, counters)
