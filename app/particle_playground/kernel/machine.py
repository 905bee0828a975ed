"""A machine owns the memory that its states live in, and runs kernels on them."""

import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from numpy.typing import NDArray

from .codegen import compile_program
from .errors import KernelError
from .interpreter import interpret
from .ir import Function
from .state import State
from .statements import read

if sys.platform == "emscripten":
    from .host_pyodide import Host, Trap
else:
    from .host_wasmtime import Host, Trap

P = ParamSpec("P")
R = TypeVar("R")


class Machine:
    def __init__(self, compiled: bool = True) -> None:
        self.compiled = compiled
        self._host = Host()
        self._entries: dict[object, tuple[Callable[..., Any], Callable[[], int]]] = {}

    def zeros(self, count: int, item_format: str) -> NDArray[Any]:
        return self._host.zeros(count, item_format)

    def address(self, array: NDArray[Any]) -> int:
        return self._host.address(array)

    def load(self, tree: Function) -> Callable[..., Any]:
        """Compile a tree that no kernel stands behind. It takes states by their addresses."""
        return self._host.instantiate(compile_program(tree).binary)[0]

    def run(self, function: Callable[P, R], *arguments: P.args, **_: P.kwargs) -> R:
        """Call a kernel, compiling it on first use. Ints must fit in 32 bits."""
        entry = read(function)
        values: list[Any] = []
        for value, kind in zip(arguments, entry.parameters.values(), strict=True):
            if not isinstance(value, State):
                values.append(kind(value))
            elif isinstance(value, kind) and value.machine is self:
                values.append(value.address if self.compiled else value)
            else:
                raise TypeError(f"{entry.name} needs a {kind.__name__} of this machine")
        if not self.compiled:
            return cast(R, interpret(cast(Any, function), tuple(values)))
        if function not in self._entries:
            self._entries[function] = self._host.instantiate(compile_program(entry).binary)
        call, last_fault = self._entries[function]
        try:
            result = call(*values)
        except Trap:
            raise KernelError(*compile_program(entry).faults[last_fault()]) from None
        return cast(R, None if result is None else entry.result(result))
