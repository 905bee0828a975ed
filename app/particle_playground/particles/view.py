"""The live particles as a script sees them, in `world.particles`. See docs/effects.md."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common.arrays import read_only
from ..common.slips import warn_of_slip
from .effect import Effect
from .presets import DOT, preset
from .system import ParticleSystem

LARGEST = 1e9  # in cells, or cells/s


class _Column:
    """It reads as a view of the pool, good until particles next come or go."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, particles: "Particles", owner: type) -> NDArray[np.float32]:
        return particles._system().live(self._name)

    def __set__(self, particles: "Particles", value: ArrayLike) -> None:
        numbers, count = _numbers(self._name, value), len(particles)
        if numbers.ndim and len(numbers) != count:
            raise ValueError(
                f"{self._name} must be one number, or one for each of the {count} particles, "
                f"not {len(numbers)}"
            )
        particles._system().live(self._name)[:] = numbers


class Particles:
    x, y, vx, vy = _Column(), _Column(), _Column(), _Column()

    def __init__(self, system: Callable[[], ParticleSystem]) -> None:
        """A script may keep this for longer than its world keeps one system."""
        self._system = system

    def __setattr__(self, name: str, value: object) -> None:
        if name != "_system" and name not in vars(Particles):
            advice = "They have the arrays x, y, vx and vy."  # and are made anew for each use
            warn_of_slip("the particles", name, (), advice)
        super().__setattr__(name, value)

    def __len__(self) -> int:
        return self._system().pool.count

    @property
    def capacity(self) -> int:
        return self._system().pool.capacity

    @property
    def id(self) -> NDArray[np.int32]:
        return read_only(self._system().ids().copy())

    def add(
        self,
        x: ArrayLike,
        y: ArrayLike,
        vx: ArrayLike = 0,
        vy: ArrayLike = 0,
        effect: str | Effect = DOT,
        **changes: Any,
    ) -> NDArray[np.int32]:
        """One at each place, as far as there is room. Returns their ids."""
        system, first = self._system(), len(self)
        chosen = preset(effect).but(**changes).but(emitter="point", speed=0)
        origins = _alike({"x": x, "y": y, "vx": vx, "vy": vy})
        walls = system.terrain
        assert walls
        for name, start, end in (("x", walls.left, walls.right), ("y", walls.top, walls.bottom)):
            outside = origins[name][(origins[name] < start) | (origins[name] >= end)]
            if len(outside):
                raise ValueError(
                    f"{name} must be in the world, from {start} to under {end}, not {outside[0]:g}"
                )
        system.emit(chosen, 1, 0, **origins)
        return system.ids()[first:].copy()

    def find(self, ids: ArrayLike) -> NDArray[np.intp]:
        """Where these are in the arrays now, in the order asked. The dead are left out."""
        wanted, alive = np.asarray(ids).ravel(), self._system().ids()
        if wanted.size and wanted.dtype.kind not in "iu":
            raise ValueError(f"ids must be whole numbers, as `add` returns, not {ids!r:.40}")
        if not len(alive):
            return np.zeros(0, np.intp)
        order = np.argsort(alive)
        places = order[np.searchsorted(alive, wanted, sorter=order).clip(max=len(alive) - 1)]
        found: NDArray[np.intp] = places[alive[places] == wanted]
        return found

    def remove(self, which: ArrayLike) -> None:
        """Those that a mask or some indices pick out of the arrays."""
        kept, picked = np.ones(len(self), np.bool_), np.asarray(which)
        try:
            kept[picked if picked.size else []] = False
        except IndexError:
            raise ValueError(
                f"which must be a mask of the {len(self)} particles, or indices among them, "
                f"not {which!r:.40}"
            ) from None
        self._system().keep_only(kept)


def _numbers(name: str, value: ArrayLike) -> NDArray[np.float32]:
    try:
        numbers = np.asarray(value)
    except ValueError:  # its rows differ in length
        numbers = np.asarray(None)
    if numbers.dtype.kind not in "iuf" or numbers.ndim > 1:
        raise ValueError(f"{name} must be a number or a flat array of them, not {value!r:.40}")
    is_sane = abs(numbers) <= LARGEST
    if not is_sane.all():
        raise ValueError(f"{name} must be within ±{LARGEST:g}, not {numbers[~is_sane][0]:g}")
    return numbers.astype(np.float32)


def _alike(values: dict[str, ArrayLike]) -> dict[str, NDArray[np.float32]]:
    """Arrays of one length. A lone number stands for all."""
    arrays = {name: _numbers(name, value) for name, value in values.items()}
    lengths = {name: len(array) for name, array in arrays.items() if array.ndim}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"the arrays must be as long as each other, but {found}")
    count = max(lengths.values(), default=1)
    return {name: np.broadcast_to(array, count) for name, array in arrays.items()}
