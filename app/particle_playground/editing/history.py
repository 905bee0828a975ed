"""Undo and redo.

Remembering must not hold up a stroke, so it only copies. Arrays are cut into blocks, a block
that has not changed is shared with the step before, and the rest are compressed later.
"""

import zlib
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from ..live.attempt import Attempt
from ..simulation.snapshot import Snapshot, build, take
from ..storage.container import shuffled, unshuffled
from ..world import World

MAX_STEPS = 100
MAX_BYTES = 256 << 20  # past this, the oldest steps go
MAX_BACKLOG_BYTES = 40 << 20  # past this, `remember` does the compressing that `tidy` has not
BLOCK_BYTES = 64 << 10


class _Block:
    def __init__(self, data: bytes, dtype: np.dtype[Any]) -> None:
        self.data, self.dtype, self.is_packed = data, dtype, False

    def pack(self) -> None:
        deflater = zlib.compressobj(1, strategy=zlib.Z_RLE)
        self.data = deflater.compress(shuffled(self.items())) + deflater.flush()
        self.is_packed = True

    def items(self) -> NDArray[Any]:
        if self.is_packed:
            return unshuffled(zlib.decompress(self.data), self.dtype)
        return np.frombuffer(self.data, self.dtype)


@dataclass(frozen=True)
class _Stored:
    """An array, as blocks of whole rows."""

    shape: tuple[int, ...]
    blocks: list[_Block]

    def array(self) -> NDArray[Any]:
        return np.concatenate([block.items() for block in self.blocks]).reshape(self.shape)


@dataclass(frozen=True)
class _Step:
    rest: Snapshot  # without its arrays
    arrays: dict[str, _Stored]
    run: int  # of the script that the world had
    attempt: Attempt | None
    later: dict[str, Any] = field(default_factory=dict)  # the world's attributes, as amended since

    def snapshot(self) -> Snapshot:
        return self.rest.with_arrays({name: each.array() for name, each in self.arrays.items()})


class History:
    """It holds no world, so one that has been replaced can be freed."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = max_bytes
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._last_future: list[_Step] = []  # what the newest step cut off
        self._latest: dict[str, list[_Block]] = {}  # by array; kept plain, to be compared with
        self._blocks: WeakSet[_Block] = WeakSet()
        self._backlog: WeakSet[_Block] = WeakSet()

    def __getstate__(self) -> dict[str, Any]:
        """It is pickled to outlast a restart of Python, and weak sets cannot be."""
        return vars(self) | {"_blocks": list(self._blocks), "_backlog": list(self._backlog)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._blocks, self._backlog = WeakSet(state["_blocks"]), WeakSet(state["_backlog"])

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def bytes_used(self) -> int:
        return sum(len(block.data) for block in self._blocks)

    def remember(self, world: World) -> None:
        """Call it before a gesture changes the world, or before another world takes its place."""
        self._last_future, self._future = self._future, []
        self._past.append(self._store(world))
        del self._past[:-MAX_STEPS]
        self._make_room()

    def retract(self) -> None:
        """Take back the last `remember`, whose gesture changed nothing after all."""
        del self._past[-1:]
        self._future, self._last_future = self._last_future, []

    def amend(self, name: str, value: object) -> None:
        """Name an attribute of the world that undo and redo are to leave as it now is."""
        for step in (*self._past, *self._future):
            step.later[name] = value

    def undo(self, world: World) -> World | None:
        """A new world to replace this one, or None if there is nothing to undo."""
        return self._travel(world, self._past, self._future)

    def redo(self, world: World) -> World | None:
        return self._travel(world, self._future, self._past)

    def tidy(self) -> bool:
        """Compress one block, if any is waiting. Call it between frames."""
        if not self._backlog:
            return False
        self._backlog.pop().pack()
        return True

    def _travel(self, world: World, source: list[_Step], target: list[_Step]) -> World | None:
        if not source:
            return None
        restored = World.around(build(source[-1].snapshot(), world.simulation))
        restored.live.run, restored.live.attempt = source[-1].run, source[-1].attempt
        for name, value in source[-1].later.items():
            setattr(restored, name, value)
        target.append(self._store(world))
        source.pop()
        self._make_room()
        return restored

    def _store(self, world: World) -> _Step:
        snapshot = take(world.simulation)
        stored = {name: self._cut(name, array) for name, array in snapshot.arrays.items()}
        return _Step(snapshot.with_arrays({}), stored, world.live.run, world.live.attempt)

    def _cut(self, name: str, array: NDArray[Any]) -> _Stored:
        rows = max(BLOCK_BYTES // max(array[:1].nbytes, 1), 1)
        before = self._latest.get(name, [])
        blocks: list[_Block] = []
        for nth, start in enumerate(range(0, max(len(array), 1), rows)):
            data = array[start : start + rows].tobytes()
            likely = before[nth : nth + 1] + blocks[-1:]  # as it was, or like the rows above
            same = next((block for block in likely if block.data == data), None)
            blocks.append(same or _Block(data, array.dtype))
        self._blocks.update(blocks)
        self._backlog.update(set(before) - set(blocks))
        self._latest[name] = blocks
        return _Stored(array.shape, blocks)

    def _make_room(self) -> None:
        waiting = sum(len(block.data) for block in self._backlog)
        for _ in range((waiting - min(MAX_BACKLOG_BYTES, self._max_bytes // 4)) // BLOCK_BYTES):
            self.tidy()
        if self.bytes_used > self._max_bytes:
            self._last_future = []
        while self.bytes_used > self._max_bytes and len(self._past) + len(self._future) > 1:
            del max(self._past, self._future, key=len)[0]
