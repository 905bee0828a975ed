"""Runs compiled kernels under CPython. Arrays are NumPy views on wasmtime's memory."""

import ctypes
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, cast

import numpy as np
import wasmtime
from numpy.typing import NDArray

PAGE_BYTES = 65536
ALIGNMENT_BYTES = 64

Trap = wasmtime.Trap


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.memory_may_move = False  # so that growing it leaves existing views valid
    config.parallel_compilation = False  # a forked child would wait for threads that it lacks
    return wasmtime.Engine(config)


@lru_cache(maxsize=128)  # every edit of a visitor's rule makes another
def _module(binary: bytes) -> wasmtime.Module:
    return wasmtime.Module(_engine(), binary)


class Host:
    """Hands out memory in order, and frees it all when the last array is gone."""

    def __init__(self) -> None:
        self._store = wasmtime.Store(_engine())
        self._memory = wasmtime.Memory(self._store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        self._base = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        self._used = 0

    def zeros(self, count: int, item_format: str) -> NDArray[Any]:
        size, start = count * np.dtype(item_format).itemsize, self._used
        end = start + size + -size % ALIGNMENT_BYTES
        missing = end - self._memory.data_len(self._store)
        if missing > 0:
            self._memory.grow(self._store, -(-missing // PAGE_BYTES))
        self._used = end
        block = (ctypes.c_ubyte * size).from_address(self._base + start)
        vars(block)["owner"] = self._store
        return np.frombuffer(memoryview(block), item_format)

    def address(self, array: NDArray[Any]) -> int:
        offset = int(array.__array_interface__["data"][0]) - self._base
        if not 0 <= offset <= self._used - array.nbytes:
            raise ValueError("this array was not allocated by this machine")
        return offset

    def instantiate(self, binary: bytes) -> tuple[Callable[..., Any], Callable[[], int]]:
        store = self._store
        exports = wasmtime.Instance(store, _module(binary), [self._memory]).exports(store)
        run, fault = cast(wasmtime.Func, exports["run"]), cast(wasmtime.Global, exports["fault"])
        return partial(run, store), partial(fault.value, store)
