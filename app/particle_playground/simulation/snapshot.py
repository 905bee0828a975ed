"""A world at one moment, as plain data. Files, links, undo, resizing and copying go through it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..air.saved import SavedAir
from ..circuits.saved import SavedCircuits
from ..common.forces import Forces
from ..common.parts import Arrays, Saved
from ..common.reframing import Reframing, Shift
from ..common.shapes import Shape, Size, rectangle
from ..grid.saved import SavedGrid, numbers_in, renumbered
from ..liquid.saved import SavedCurrents
from ..particles.saved import SavedParticles
from ..pieces.saved import SavedPieces
from ..plumbing.saved import SavedPlumbing
from ..rules.own import SavedRules
from .cues import SavedCues
from .props import SavedProps
from .simulation import Simulation


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    size: Size
    seed: int
    capacity: int
    sleep: bool
    tick: int
    forces: Forces

    # One for each of `Simulation.parts`, by the same name.
    rules: SavedRules
    plumbing: SavedPlumbing
    matter: SavedGrid
    currents: SavedCurrents
    air: SavedAir
    pieces: SavedPieces
    circuits: SavedCircuits
    particles: SavedParticles
    props: SavedProps
    cues: SavedCues

    @property
    def parts(self) -> dict[str, Saved]:
        return {name: part for name, part in vars(self).items() if isinstance(part, Saved)}

    @property
    def arrays(self) -> Arrays:
        """Those of every part, by names such as "matter.heat"."""
        parts = self.parts
        return {f"{name}.{key}": a for name in parts for key, a in parts[name].arrays.items()}

    def with_arrays(self, arrays: Arrays) -> Self:
        """With no others than these."""
        grouped: dict[str, Arrays] = {name: {} for name in self.parts}
        for full_name, array in arrays.items():
            name, key = full_name.split(".")
            grouped[name][key] = array
        return self._changed(lambda name, part: replace(part, arrays=grouped[name]))

    def detached(self) -> Self:
        """With arrays of its own, so that the world may go on."""
        return self.with_arrays({name: array.copy() for name, array in self.arrays.items()})

    def reframed(self, frame: Reframing) -> Self:
        return replace(self._changed(lambda _, part: part.reframed(frame)), size=frame.size)

    def copy_of(self, shape: Shape) -> Self:
        still = self._changed(lambda _, part: part.for_copying())
        return still.reframed(Shift(shape.mask, -shape.left, -shape.top))

    def _changed(self, change: Callable[[str, Saved], Saved]) -> Self:
        parts: dict[str, Any] = {name: change(name, part) for name, part in self.parts.items()}
        return replace(self, **parts)


def take(simulation: Simulation) -> Snapshot:
    """Its arrays are views, good until the world next changes."""
    parts: dict[str, Any] = {name: part.export() for name, part in simulation.parts.items()}
    return Snapshot(
        size=simulation.size,
        seed=simulation.seed,
        capacity=simulation.particles.pool.capacity,
        sleep=simulation.matter.sleeps,
        tick=simulation.tick,
        forces=replace(simulation.forces),
        **parts,
    )


def build(snapshot: Snapshot, like: Simulation | None = None) -> Simulation:
    """It is compiled, or interpreted, or uses a GPU, if `like` does."""
    compiled = not like or like.machine.compiled
    simulation = Simulation(snapshot.size, snapshot.seed, snapshot.capacity, compiled)
    simulation.gpu = like.gpu if like else None
    simulation.matter.sleeps, simulation.forces = snapshot.sleep, replace(snapshot.forces)
    simulation.set_clock(snapshot.tick)
    simulation.couple()  # now as well, as a change of wind would wake the tiles that were asleep
    for name, part in simulation.parts.items():
        part.restore(snapshot.parts[name])
    cargo = simulation.particles.live("cargo")
    cargo[:] = renumbered(cargo, snapshot.matter.materials, simulation.matter.numbers)
    simulation.couple()
    simulation.wiring.catch_up()
    return simulation


def paste(simulation: Simulation, clip: Snapshot, left: int, top: int) -> None:
    """Its air leaves what is there. It is cropped first, so a small clip costs little."""
    box = rectangle(simulation.size, left, top, *clip.size)
    content = clip.reframed(Shift(box.mask, left - box.left, top - box.top))
    for name, part in simulation.parts.items():
        part.check_room(content.parts[name], box)
    if content.rules.sources:
        arrays = content.arrays | {"matter.cells": _with_own_materials(simulation, content)}
        content = content.with_arrays(arrays)
    content = _renamed(content, simulation.rules.names_for(content.rules))
    for name, part in simulation.parts.items():
        part.paste(content.parts[name], box)


def _renamed(content: Snapshot, names: list[str]) -> Snapshot:
    """With other names for its materials, in the order of their numbers."""
    new = dict(zip(content.matter.materials, names, strict=True))
    fixtures = [
        replace(each, settings=each.settings | {"material": new[each.settings["material"]]})
        if each.kind == "source"
        else each
        for each in content.plumbing.fixtures
    ]
    return replace(
        content,
        matter=replace(content.matter, materials=names),
        plumbing=replace(content.plumbing, fixtures=fixtures),
    )


def _with_own_materials(simulation: Simulation, content: Snapshot) -> NDArray[np.int32]:
    """Its cells, fit for this world. Own materials that it lacks come along if they are needed."""
    cells, names = content.matter.arrays["cells"], content.matter.materials
    used = {names[number] for number in numbers_in(cells) if number < len(names)}
    used |= {f.settings["material"] for f in content.plumbing.fixtures if f.kind == "source"}
    used |= {name for each in content.props.emitters for name in each.effect.landings}
    if simulation.rules.lacks_any(used, content.rules):
        simulation.use_rules(simulation.rules.joined_with(content.rules))
    return simulation.rules.conformed(cells, content.rules)
