"""What cells ask of the particles: debris, spray, sparks and rockets."""

import numpy as np
from numpy.typing import NDArray

from ..common.colors import mix, packed
from ..grid.cell import Cell
from ..grid.material import MAX_MATERIALS, Phase
from ..grid.matter import Matter
from ..grid.state import MAX_THROWN, Event
from ..kernel import Machine
from ..particles.pool import Flag
from ..particles.presets import BLAST, DEBRIS, SHOWER, SPRAY, SPUTTER, WISP
from ..particles.system import ParticleSystem
from ..particles.terrain import Surface
from .contact import GridTerrain

THROW_SPEED, THROW_LIFT = 170.0, 90.0  # cells/s: away from the blast, and upwards
SURFACES = {
    Phase.AIR: Surface.CLEAR,
    Phase.GAS: Surface.CLEAR,
    Phase.LIQUID: Surface.LIQUID,
    Phase.POWDER: Surface.LOOSE,
    Phase.SOLID: Surface.SOLID,
}
SHOWS = {
    Event.SPLASH: SPRAY,
    Event.SPARK: SPUTTER,
    Event.BLAST: BLAST,
    Event.HISS: WISP,
    Event.SHOWER: SHOWER,
}


def terrain_of(machine: Machine, matter: Matter) -> GridTerrain:
    terrain = GridTerrain(machine, matter.grid)
    refresh_terrain(terrain, matter)
    return terrain


def refresh_terrain(terrain: GridTerrain, matter: Matter) -> None:
    """Call it when the materials or the edges change."""
    terrain.use_edges(matter.edges)
    by_phase = np.array([SURFACES[each] for each in Phase])
    np.asarray(terrain.surface)[:] = by_phase[np.asarray(matter.grid.phase)]


def throw_room(particles: ParticleSystem) -> int:
    """Debris cannot be dropped to make room, so it leaves a quarter of the pool to rockets."""
    return max(min(particles.room - particles.pool.capacity // 4, MAX_THROWN), 0)


def throw_debris(matter: Matter, particles: ParticleSystem) -> None:
    x, y, away_x, away_y, cell, heat = matter.thrown[: matter.grid.thrown_count].T
    distance = np.sqrt(away_x * away_x + away_y * away_y)  # `hypot` varies between machines
    speed = particles.dice.uniform(len(x), 0.5, 1.2) * THROW_SPEED / distance
    particles.emit(
        DEBRIS,
        1,
        Flag.CARGO,
        x=x + 0.5,
        y=y + 0.5,
        vx=away_x * speed,
        vy=-abs(away_y) * speed - THROW_LIFT,  # what is driven down comes back off the ground
        tint=_tints(matter, Cell.material.of(cell), 0),
        cargo=cell,
        cargo_heat=heat,
    )


def show_events(matter: Matter, particles: ParticleSystem, events: NDArray[np.int32]) -> None:
    for kind in sorted(SHOWS.keys() & events[:, 0].tolist()):
        _, x, y, material, size = events[events[:, 0] == kind].T
        origins = {"x": x + 0.5, "y": y + 0.5}
        if kind == Event.SPLASH:  # from just above the cell that fell, in the liquid's colour
            origins |= {"y": y - 0.5, "vy": size * -2.5}
            origins["tint"] = _tints(matter, material, 0.45)
        effect = SHOWS[Event(kind)]
        particles.emit(effect, effect.count, **origins)


def _tints(matter: Matter, materials: NDArray[np.int32], paleness: float) -> NDArray[np.int32]:
    tints = np.zeros(MAX_MATERIALS, np.int32)
    for number in set(materials.tolist()):
        colors = matter.materials[number].colors
        tints[number] = packed(mix(colors[len(colors) // 2], "#ffffff", paleness))
    return tints[materials]
