"""Runs compiled kernels under CPython. Arrays are NumPy views on wasmtime's memory."""

import ctypes
import struct
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, cast

import numpy as np
import wasmtime
from numpy.typing import NDArray

PAGE_BYTES = 65536
ALIGNMENT_BYTES = 64
SLOT_BYTES = 8
MAILBOX_BYTES = 64 * SLOT_BYTES
FORMATS = {"i32": "q", "f64": "d"}  # of a slot; an int is its low half

Trap = wasmtime.Trap


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.memory_may_move = False  # so that growing it leaves existing views valid
    config.parallel_compilation = False  # a forked child would wait for threads that it lacks
    return wasmtime.Engine(config)


class _Caller(NamedTuple):
    """A module that calls a kernel with the numbers in the mailbox, and leaves its result there.

    The mailbox is the start of memory. wasmtime's binding takes longer over each argument than
    most kernels take to run, so it is only ever asked to call functions that have none.
    """

    module: wasmtime.Module
    arguments: struct.Struct
    result: struct.Struct | None


@cache
def _caller(parameters: tuple[str, ...], result: str) -> _Caller:
    loads = (f"({kind}.load (i32.const {n * SLOT_BYTES}))" for n, kind in enumerate(parameters))
    call = f"(call $run {' '.join(loads)})"
    text = f"""(module
        (import "host" "memory" (memory 0))
        (import "kernel" "run" (func $run (param {" ".join(parameters)}) (result {result})))
        (func (export "call") {f"({result}.store (i32.const 0) {call})" if result else call}))"""
    return _Caller(
        wasmtime.Module(_engine(), text),
        struct.Struct("<" + "".join(FORMATS[kind] for kind in parameters)),
        struct.Struct("<i" if result == "i32" else "<d") if result else None,
    )


@lru_cache(maxsize=128)  # every edit of a visitor's rule makes another
def _modules(binary: bytes) -> tuple[wasmtime.Module, _Caller]:
    module = wasmtime.Module(_engine(), binary)
    run = next(each.type for each in module.exports if each.name == "run")
    signature = cast(wasmtime.FuncType, run)
    return module, _caller(tuple(map(str, signature.params)), "".join(map(str, signature.results)))


class Host:
    """Hands out memory in order, and frees it all when the last array is gone."""

    def __init__(self) -> None:
        self._store = wasmtime.Store(_engine())
        self._memory = wasmtime.Memory(self._store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        self._base = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        self._used = 0
        self._mailbox = self.zeros(MAILBOX_BYTES, "B").data

    def zeros(self, count: int, item_format: str) -> NDArray[Any]:
        size, start = count * np.dtype(item_format).itemsize, self._used
        end = start + size + -size % ALIGNMENT_BYTES
        # SIMD may reach a little past the last array.
        missing = end + ALIGNMENT_BYTES - self._memory.data_len(self._store)
        if missing > 0:
            self._memory.grow(self._store, -(-missing // PAGE_BYTES))
        self._used = end
        block = (ctypes.c_ubyte * size).from_address(self._base + start)
        vars(block)["owner"] = self._store
        return np.frombuffer(memoryview(block), item_format)

    empty = zeros  # its memory is never used twice, so zeros cost nothing

    def address(self, array: NDArray[Any]) -> int:
        offset = int(array.__array_interface__["data"][0]) - self._base
        if not 0 <= offset <= self._used - array.nbytes:
            raise ValueError("this array was not allocated by this machine")
        return offset

    def instantiate(self, binary: bytes) -> tuple[Callable[..., Any], Callable[[], int]]:
        store, mailbox = self._store, self._mailbox
        module, (caller, arguments, result) = _modules(binary)
        exports = wasmtime.Instance(store, module, [self._memory]).exports(store)
        calling = wasmtime.Instance(store, caller, [self._memory, exports["run"]])
        call = cast(wasmtime.Func, calling.exports(store)["call"])

        def run(*values: float) -> Any:
            arguments.pack_into(mailbox, 0, *values)
            call(store)
            return result.unpack_from(mailbox)[0] if result else None

        return run, partial(cast(wasmtime.Global, exports["fault"]).value, store)
