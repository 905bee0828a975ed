"""What cells ask of the particles: debris, spray, sparks, and whatever own rules emit."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..common.colors import mix, packed
from ..grid.cell import EMPTY, Cell
from ..grid.material import MAX_MATERIALS, Phase
from ..grid.matter import Matter
from ..grid.state import MAX_THROWN, Event
from ..kernel import Machine
from ..particles.effect import Effect
from ..particles.pool import Flag
from ..particles.presets import BLAST, DEBRIS, PRESETS, SHOWER, SPRAY, SPUTTER, WISP
from ..particles.system import ParticleSystem
from ..particles.terrain import Surface
from ..rules.outbursts import AS_USUAL, EFFECTS, Emission
from ..rules.own import OwnRules
from .contact import GridTerrain

THROW_SPEED, THROW_LIFT = 170.0, 90.0  # cells/s: away from the blast, and upwards
AIMED_SPREAD = 30  # degrees, at most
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


def landing(matter: Matter, name: str) -> int:
    """An effect may come from another world. What this one lacks lands as nothing."""
    return matter.numbers.get(name, EMPTY)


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


def emit_for_rules(matter: Matter, particles: ParticleSystem, rules: OwnRules) -> None:
    """After the debris, which has been promised room. Those of one style are made together."""
    if not rules.has_emitted:
        return
    rows = rules.emissions
    _, _, effect, _, aim_x, aim_y, _, color, landing = rows.T
    styles = np.stack([effect, (aim_x | aim_y) != 0, color != AS_USUAL, landing], axis=1)
    for style in sorted({*map(tuple, styles.tolist())}):
        number, is_aimed, is_tinted, material = style
        lands_as = "nothing" if material == EMPTY else matter.materials[material].name
        chosen = _emitted(EFFECTS[number], bool(is_aimed), bool(is_tinted), lands_as)
        _emit(particles, chosen, rows[(styles == style).all(axis=1)])


@lru_cache(maxsize=256)
def _emitted(name: str, is_aimed: bool, is_tinted: bool, lands_as: str) -> Effect:
    """A preset as a cell emits it: from one point, and to the right if it is to be aimed."""
    effect = PRESETS[name].but(emitter="point", lands_as=lands_as)
    if is_aimed:
        effect = effect.but(direction=0, spread=min(effect.spread, AIMED_SPREAD))
    return effect.but(colors="#ffffff", palette=()) if is_tinted else effect


def _emit(particles: ParticleSystem, effect: Effect, rows: NDArray[np.int32]) -> None:
    each = rows.repeat(rows[:, Emission._fields.index("particles")], axis=0)[: particles.room]
    if not len(each):
        return
    x, y, _, _, aim_x, aim_y, speed, color, _ = each.T
    first = particles.pool.count
    tint = {} if color[0] == AS_USUAL else {"tint": color}
    particles.emit(effect, 1, x=x + 0.5, y=y + 0.5, **tint)
    # Turn and stretch their velocities, so that no aim or speed needs a style of its own.
    across, down = np.where(aim_x | aim_y, aim_x, 1).astype(float), aim_y.astype(float)
    scale = np.where(speed == AS_USUAL, 1, speed / effect.speed)
    scale /= np.sqrt(across * across + down * down)
    vx, vy = particles.live("vx")[first:], particles.live("vy")[first:]
    vx[:], vy[:] = scale * (vx * across - vy * down), scale * (vx * down + vy * across)


def _tints(matter: Matter, materials: NDArray[np.int32], paleness: float) -> NDArray[np.int32]:
    tints = np.zeros(MAX_MATERIALS, np.int32)
    for number in set(materials.tolist()):
        colors = matter.materials[number].colors
        tints[number] = packed(mix(colors[len(colors) // 2], "#ffffff", paleness))
    return tints[materials]
