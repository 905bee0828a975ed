"""A machine owns the memory that its states live in, and runs kernels on them."""

import inspect
import sys
from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar, cast

from numpy.typing import NDArray

from .errors import GpuError, KernelError
from .interpreter import interpret
from .program import program_of
from .source import is_entry, is_schedule
from .state import State

if TYPE_CHECKING:
    from .gpu.device import Gpu
    from .gpu.offloading import Offloader
    from .ir import Function

if sys.platform == "emscripten":
    from .host_pyodide import Host, Trap
else:
    from .host_wasmtime import Host, Trap

P = ParamSpec("P")
R = TypeVar("R")


class _Entry(NamedTuple):
    parameters: list[type]
    result: type
    call: Callable[..., Any]
    last_fault: Callable[[], int]


class Machine:
    def __init__(self, compiled: bool = True) -> None:
        self.compiled = compiled
        self._host = Host()
        self._entries: dict[object, _Entry] = {}
        self.offloader: Offloader | None = None  # runs the schedules, if there is a GPU

    def use_gpu(self, gpu: "Gpu | None") -> None:
        if gpu is None:
            self.offloader = None
            return
        from .gpu.offloading import Offloader
        from .gpu.plan import Dispatches

        self.offloader = Offloader(gpu, self._host.instantiate, Dispatches(self))

    def zeros(self, count: int, item_format: str) -> NDArray[Any]:
        return self._host.zeros(count, item_format)

    def empty(self, count: int, item_format: str) -> NDArray[Any]:
        return self._host.empty(count, item_format)

    def address(self, array: NDArray[Any]) -> int:
        return self._host.address(array)

    def load(self, tree: "Function", *states: State) -> Callable[[], Any]:
        """Compile a tree that no entry stands behind, for calling with these states."""
        from .codegen import compile_program

        on_cpu = self.load_binary(compile_program(tree, shares_locals=False).binary, *states)
        if not is_schedule(tree.source):
            return on_cpu
        return lambda: (self.offloader and self.offloader.run(tree, states)) or on_cpu()

    def load_binary(self, binary: bytes, *states: State) -> Callable[[], Any]:
        """The same, for a tree that has been compiled already."""
        call, _ = self._host.instantiate(binary)
        # It holds the states, and not their addresses, so that their memory outlives it.
        return lambda: call(*(state.address for state in states))

    def run(self, function: Callable[P, R], *arguments: P.args, **_: P.kwargs) -> R:
        """Call an entry, compiling it on first use. Ints must fit in 32 bits."""
        if not is_entry(function):
            raise TypeError(f"{function!r} is not marked with @entry")
        entry = self._entries.get(function) or self._enter(function)
        values: list[Any] = []
        for value, kind in zip(arguments, entry.parameters, strict=True):
            if not isinstance(value, State):
                values.append(kind(value))
            elif isinstance(value, kind) and value.machine is self:
                values.append(value.address if self.compiled else value)
            else:
                raise TypeError(f"{function.__name__} needs a {kind.__name__} of this machine")
        if self.offloader and is_schedule(function) and self.offloader.run(function, arguments):
            return cast(R, None)
        if not self.compiled:
            return cast(R, interpret(function, tuple(values)))
        try:
            result = entry.call(*values)
        except Trap:
            raise KernelError(*program_of(function).faults[entry.last_fault()]) from None
        return cast(R, None if result is None else entry.result(result))

    def _enter(self, function: FunctionType) -> _Entry:
        instance = self._host.instantiate(program_of(function).binary)
        *parameters, result = inspect.get_annotations(function, eval_str=True).values()
        self._entries[function] = _Entry(parameters, result, *instance)
        return self._entries[function]


def find_gpu() -> "Gpu":
    try:
        from .gpu.device import shared_gpu

        return shared_gpu()
    except GpuError as error:
        raise GpuError(f"there is no GPU to use: {error}") from None
