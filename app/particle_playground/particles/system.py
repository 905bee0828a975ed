"""The particle system: births, the update rule, and deaths."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.chance import Dice
from ..common.edges import Edges
from ..common.forces import Forces
from ..common.parts import Part
from ..common.pictures import is_picture
from ..common.portable_math import exp, sin
from ..common.shapes import Point
from ..common.units import TICK_SECONDS
from ..kernel import Machine, entry
from . import birth
from .attraction import Pull, Pulls, attract
from .deaths import make_room, pick_bursting, remove_dead
from .effect import Effect
from .flight import Flight
from .pool import COLUMN_COUNT, FLOAT_COLUMNS, INT_COLUMNS, WHITE, Flag, Pool
from .saved import SavedParticles
from .styles import TRAILS, StyleBook
from .terrain import Terrain, lie_in_bounds
from .trails import shed_trails

SWAY_RADIANS_PER_SECOND = 3.0
CHILD_SPEED_SHARE = 0.3  # of its parent's velocity, which a child effect carries on with
HIGHEST_ID = 2**31 - 1


@entry
def sway(pool: Pool) -> None:
    for i in range(pool.count):
        if pool.sway[i] > 0.0:
            seconds = pool.age[i] + 100.0 * pool.phase[i]
            pool.ax[i] += pool.sway[i] * sin(SWAY_RADIANS_PER_SECOND * seconds)


@dataclass(frozen=True)
class Burst:
    """A particle's death that others may want to hear of."""

    effect: Effect
    is_rocket: bool
    x: float
    y: float

    @property
    def sound(self) -> str:
        return "boom" if self.is_rocket else "pop" if self.effect.sprite == "balloon" else "snap"

    @property
    def color(self) -> str:
        colors = self.effect.child and (self.effect.child.palette or self.effect.child.colors)
        return colors[len(colors) // 3] if colors else "#ffffff"


class ParticleSystem(Part[SavedParticles]):
    """With no terrain, particles move freely in three dimensions."""

    def __init__(
        self,
        machine: Machine,
        capacity: int,
        seed: int,
        terrain: Terrain | None,
        material_number: Callable[[str], int],
    ) -> None:
        self.run, self.terrain, self.dice = machine.run, terrain, Dice(seed)
        self.pool = pool = Pool(machine)
        pool.capacity = capacity
        self.block = pool.allocate("block", COLUMN_COUNT, capacity)
        self.columns: dict[str, NDArray[Any]] = {}
        for name, row in zip(FLOAT_COLUMNS + INT_COLUMNS, self.block, strict=True):
            self.columns[name] = row.view(pool.fields[name].format)
            pool.attach(name, self.columns[name].data)
        self._picked = pool.allocate("picked", capacity)
        self._scratch = np.zeros(capacity, np.float32)
        self.book = StyleBook(pool, material_number)
        self._pulls = Pulls(machine)
        self._last_id = 0

    @property
    def room(self) -> int:
        return self.pool.capacity - self.pool.count

    def live(self, name: str) -> NDArray[Any]:
        return self.columns[name][: self.pool.count]

    def ids(self) -> NDArray[np.int32]:
        """They are given out only when asked for, so that most worlds need never store any."""
        ids = self.live("id")
        new = np.flatnonzero(ids == 0)
        if len(new):
            ids[new] = (np.arange(len(new), dtype=np.int64) + self._last_id) % HIGHEST_ID + 1
            self._last_id = int(ids[new[-1]])
        return ids

    def emit(self, effect: Effect, each: int, role: int = 0, **origins: Any) -> None:
        """Burst `each` particles from every origin, as far as there is room.

        An origin's position and velocity add to the effect's own; other columns replace them.
        """
        count = min(each * np.size(origins["x"]), self.room)
        if not count:
            return
        style = self.book.number(effect, role)
        born = {"tint": WHITE, "style": style} | birth.columns(effect, count, each, self.dice)
        for name, value in origins.items():
            spread_out = value[np.arange(count) // each] if np.ndim(value) else value
            adds = name in ("x", "y", "z", "vx", "vy", "vz")
            born[name] = born[name] + spread_out if adds else spread_out
        if self.terrain:
            born["z"] = born["vz"] = 0
            if effect.emitter == "top":
                born["x"], born["y"] = self.dice.uniform(count, 0, self.terrain.width), 0.5
        new = slice(self.pool.count, self.pool.count + count)
        self.block[:, new] = 0
        for name, value in born.items():
            self.columns[name][new] = value
        self.pool.count += self._clip(new) if self.terrain else count
        self.pool.present |= self.pool.flags[style]

    def _clip(self, new: slice) -> int:
        """Drop the newborn that lie beyond a wall. Returns how many are left."""
        assert self.terrain
        x, y = self.columns["x"][new], self.columns["y"][new]
        inside = lie_in_bounds(x, y, (self.terrain.width, self.terrain.height), self.terrain.edges)
        kept = int(np.count_nonzero(inside))
        if kept < len(inside):
            self.block[:, new.start : new.start + kept] = self.block[:, new][:, inside]
        return kept

    def launch(self, rocket: Effect, flight: Flight, **origin: float) -> None:
        life = (flight.ticks - 0.5) * TICK_SECONDS
        self.run(make_room, self.pool, 1, True)
        self.emit(rocket, 1, Flag.ROCKET, vx=flight.vx, vy=flight.vy, life=life, **origin)

    def fly(self, forces: Forces, is_windy: bool = False, pulls: Sequence[Pull] = ()) -> None:
        """The update rule, in place and on every live particle at once."""
        vx, vy, ax, ay, age = map(self.live, ("vx", "vy", "ax", "ay", "age"))
        scratch = self._scratch[: len(age)]

        ax.fill(forces.wind)
        np.multiply(self.live("weight"), forces.gravity, out=ay)
        if self.pool.present & Flag.SWAYS:
            self.run(sway, self.pool)
        if self.terrain and is_windy:
            self.terrain.blow(self.pool)
        if pulls:
            self._pulls.use(pulls)
            self.run(attract, self.pool, self._pulls)

        if forces.wind or is_windy or pulls or self.pool.present & Flag.SWAYS:
            vx += np.multiply(ax, TICK_SECONDS, out=scratch)
        vy += np.multiply(ay, TICK_SECONDS, out=scratch)

        np.multiply(self.live("damping"), exp(-forces.drag * TICK_SECONDS), out=scratch)
        vx *= scratch
        vy *= scratch

        if self.terrain:
            self.terrain.forget_regions()
            self.terrain.move(self.pool, forces.bounce)
        else:
            vz = self.live("vz")
            vz *= scratch
            for position, velocity in zip(map(self.live, "xyz"), (vx, vy, vz), strict=True):
                position += np.multiply(velocity, TICK_SECONDS, out=scratch)
        age += TICK_SECONDS

    def recycle_and_spawn(self) -> list[Burst]:
        """Free the slots of the dead, burst their children, and shed trails."""
        pool = self.pool
        dying = self._picked[: self.run(pick_bursting, pool) if pool.present & Flag.BURSTS else 0]
        parents = {name: self.columns[name][dying] for name in self.columns} if len(dying) else {}
        numbers = sorted(set(parents["style"].tolist())) if parents else []
        styles = [self.book.styles[number] for number in numbers]
        self.run(remove_dead, pool)
        if pool.present & Flag.TRAILS:
            self.run(shed_trails, pool, self.dice.below(2**31))
        bursts = []
        for number, (effect, role) in zip(numbers, styles, strict=True):
            chosen = parents["style"] == number
            group = {name: column[chosen] for name, column in parents.items()}
            self._burst(effect, role, group)
            bursts.append(Burst(effect, bool(role), float(group["x"][0]), float(group["y"][0])))
        return bursts

    def _burst(self, parent: Effect, role: int, parents: dict[str, NDArray[Any]]) -> None:
        child = parent.child
        assert child
        origins = {name: parents[name] for name in "xyz"}
        if not is_picture(child.pattern):  # which stays where it bursts, to be read
            origins |= {name: parents[name] * CHILD_SPEED_SHARE for name in ("vx", "vy", "vz")}
        if parent.has_tints and not child.has_tints:
            origins["tint"] = parents["tint"]
        wanted = min(child.count * len(parents["x"]), self.pool.capacity)
        if wanted > self.room and (role == Flag.ROCKET or child.ignites):
            self.run(make_room, self.pool, wanted, role == Flag.ROCKET)
        self.emit(child, child.count, 0, **origins)

    def stir(self, centre: Point, radius: float, velocity: Point) -> None:
        """Those in the middle of a disc take a velocity; towards its rim, less of it."""
        dx, dy = self.live("x") - centre[0], self.live("y") - centre[1]
        share = (2 - 2 * np.sqrt(dx * dx + dy * dy) / (radius + 0.5)).clip(0, 1)
        for column, wanted in zip(map(self.live, ("vx", "vy")), velocity, strict=True):
            column += (wanted - column) * share

    def keep_only(self, kept: NDArray[np.bool_]) -> None:
        """The others go at once, and their children do not burst."""
        if not kept.all():
            columns = self.block[:, : self.pool.count][:, kept]
            self.pool.count = columns.shape[1]
            self.block[:, : self.pool.count] = columns

    def clear(self) -> None:
        self.pool.count = self.pool.present = 0

    def export(self) -> SavedParticles:
        return SavedParticles(
            arrays={name: self.live(name) for name in self.columns},
            styles={n: style for n, style in self.book.styles.items() if n >= len(TRAILS)},
            dice_used=self.dice.used,
            last_id=self._last_id,
            edges=self.terrain.edges if self.terrain else Edges.OPEN,
        )

    def restore(self, saved: SavedParticles) -> None:
        pool, self.dice.used, self._last_id = self.pool, saved.dice_used, saved.last_id
        for number, style in saved.styles.items():
            self.book.enter(number, style)
        pool.count = len(saved.arrays["x"])
        for name, column in saved.arrays.items():
            self.live(name)[:] = column
        pool.present = int(np.bitwise_or.reduce(np.asarray(pool.flags)[self.live("style")]))
