"""The light form of a scene, which drops the noise that makes up most of a file."""

import json
from dataclasses import replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..air.saved import SavedAir
from ..common.shapes import Shape
from ..grid.catalog import MATERIALS, NUMBERS
from ..grid.cell import EMPTY, Cell
from ..grid.material import COLDEST_CELSIUS, HOTTEST_CELSIUS, Phase, Trait
from ..grid.matter import Matter
from ..grid.naming import RESERVED
from ..grid.properties import DEGREE, NEVER, heat_of
from ..grid.saved import CLONER, numbers_in, renumbered, uncarried
from ..liquid.saved import SavedCurrents
from ..particles.pool import Flag
from ..simulation.simulation import Simulation
from ..simulation.snapshot import Snapshot, take
from .spray import gathered

WARMTH_STEP, TERSE_STEPS = 25 * DEGREE, 4


class Loss(IntEnum):
    """How much a light scene gives up to be short. Each includes those before it.

    A link states its loss by these numbers.
    """

    NOISE = 0
    VAPOUR = 1  # smoke and steam go, and heat is rounded further
    SHADING = 2  # painted plants are shaded anew, and lose their sap
    POSES = 3  # pieces are made anew, painted flowers get new colours, and emitters are rounded
    SPRAY = 4  # moving liquid is gathered together


def lighten(simulation: Simulation, loss: Loss) -> tuple[Snapshot, NDArray[np.int8]]:
    """A light snapshot, and each cell's warmth: whole steps of heat above a new cell's."""
    snapshot, matter = take(simulation), simulation.matter
    materials, is_terse = matter.materials_in(), loss >= Loss.VAPOUR
    whole = Cell.changed(uncarried(matter.cells), stamp=0)
    cells = np.where(_is_plain(matter, loss), materials, whole)
    if is_terse:
        fleeting = [each.texture == "vapour" and bool(each.life) for each in matter.materials]
        cells *= ~np.array(fleeting)[materials]
    # Rounded towards a new cell's heat, so that rounding never melts or lights anything.
    warmth = np.trunc((matter.heat - _birth_heat(matter)) / WARMTH_STEP).clip(-127, 127)
    if is_terse:
        warmth = np.trunc(warmth / TERSE_STEPS) * TERSE_STEPS
    warmth *= np.asarray(matter.grid.phase)[materials] > Phase.GAS
    if loss >= Loss.SPRAY:
        cells, before = gathered(matter, cells), cells
        warmth *= cells == before
    particles, plumbing = snapshot.particles, snapshot.plumbing
    styles = {n: style for n, style in particles.styles.items() if style[1] == Flag.CARGO}
    thrown = (
        np.asarray(simulation.particles.pool.flags)[particles.arrays["style"]] & Flag.CARGO != 0
    )
    planes = {"cells": cells, "heat": np.zeros_like(cells), "zone": snapshot.matter.arrays["zone"]}
    fixtures = [
        replace(each, counters=each.counters | {"ticks": [], "before": []})
        if each.kind == "meter"
        else each
        for each in plumbing.fixtures
    ]
    light = replace(
        snapshot,
        matter=replace(snapshot.matter, arrays=planes),
        currents=SavedCurrents(edited_at=0),
        air=SavedAir(),
        circuits=snapshot.circuits.without_pulses(),
        plumbing=replace(plumbing, fixtures=fixtures),
        particles=replace(particles.only(thrown), styles=styles if thrown.any() else {}),
        props=replace(snapshot.props, flash=None),
    )
    return _naming_only_what_it_uses(light), warmth.astype(np.int8)


def _naming_only_what_it_uses(scene: Snapshot) -> Snapshot:
    """Of the later built-in materials, as each name makes a link longer."""
    names, arrays = scene.matter.materials, scene.arrays
    holders = "matter.cells", "particles.cargo"
    used = set().union(*(numbers_in(arrays[each]) for each in holders))
    later = range(len(RESERVED), len(MATERIALS))
    kept = [name for number, name in enumerate(names) if number in used or number not in later]
    numbers = {name: number for number, name in enumerate(kept)}
    cloner = numbers.get(names[CLONER], -1)
    scene = scene.with_arrays(
        arrays | {each: renumbered(arrays[each], names, numbers, cloner) for each in holders}
    )
    return replace(scene, matter=replace(scene.matter, materials=kept))


def rounded(data: object) -> object:
    """Part of a header, with each fraction cut to a few digits. None of them becomes zero."""

    def shorter(text: str) -> float:
        number = float(text)
        return round(number, 1 if abs(number) >= 10 else 2) or number

    return json.loads(json.dumps(data), parse_float=shorter)


def regrow(matter: Matter, warmth: NDArray[np.int8], loss: Loss) -> None:
    """Give the cells of a light scene their grain, lifetime and heat."""
    materials = matter.materials_in() * _is_plain(matter, loss)
    for material in np.flatnonzero(np.bincount(materials.reshape(-1))).tolist():
        if material != EMPTY:
            shape = Shape(0, 0, materials == material)
            matter.replace_cells(shape, matter.fresh(material, *shape.cells()))
    heat = _birth_heat(matter) + warmth.astype(np.int32) * WARMTH_STEP
    matter.heat[:] = heat.clip(heat_of(COLDEST_CELSIUS), heat_of(HOTTEST_CELSIUS))


def _is_plain(matter: Matter, loss: Loss) -> NDArray[np.bool_]:
    """The cells whose grain and memory are only noise."""
    telling = {Trait.GROWS, Trait.COUNTS, *[Trait.SHADED] * (loss < Loss.SHADING)}
    is_plain = np.array([telling.isdisjoint(each.traits) for each in matter.materials])
    materials, cells = matter.materials_in(), matter.cells
    is_plain = is_plain[materials]
    is_sown = Cell.is_sown.of(cells) != 0  # it lives on its sap
    is_plain &= ~is_sown | (materials != NUMBERS["plant"])
    if loss >= Loss.POSES:
        is_plain |= (materials == NUMBERS["flower"]) & (Cell.memory.of(cells) == 0)
    return np.asarray(is_plain & (Cell.is_burning.of(cells) == 0))


def _birth_heat(matter: Matter) -> NDArray[np.int32]:
    heats = np.asarray(matter.grid.birth_heat)
    return np.asarray(np.where(heats == NEVER, 0, heats)[matter.materials_in()])
