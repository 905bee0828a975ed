"""Collects one WebAssembly function's instructions, locals, labels and run-time checks."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache

from . import ir, wasm
from .errors import Fault

_encode = cache(wasm.instruction)


class Assembler:
    def __init__(self, parameters: list[int], results: list[int]) -> None:
        self.parameters, self.results = parameters, results
        self.locals: list[int] = []
        self.prologue = bytearray()
        self.code = bytearray()
        self.labels: list[str] = []
        self.faults: list[tuple[str, Fault]] = []
        self.vectors: dict[bytes, int] = {}
        self.calls: dict[int, ir.Function] = {}  # by their places in the code
        self.unlikely: list[int] = []  # the places of branches that are seldom taken

    def __call__(self, name: str, *immediates: int) -> None:
        self.code += _encode(name, *immediates)

    def number(self, value: float) -> None:
        # Not cached, because 0.0 and -0.0 would share a key.
        self.code += wasm.instruction("f64.const", value)

    def vector(self, sixteen: bytes) -> int:
        """The local that holds a constant. Making one takes several instructions, so it is kept."""
        if sixteen not in self.vectors:
            with self.on_entry():
                self("v128.const", *sixteen)
                self.vectors[sixteen] = self.pop(wasm.V128)
        return self.vectors[sixteen]

    def local(self, kind: int) -> int:
        self.locals.append(kind)
        return len(self.parameters) + len(self.locals) - 1

    def pop(self, kind: int) -> int:
        """Move the top of the stack into a new local."""
        self("local.set", local := self.local(kind))
        return local

    def push(self, *locals_: int) -> None:
        for local in locals_:
            self("local.get", local)

    @contextmanager
    def nested(self, opcode: str, result: int = wasm.VOID, label: str = "") -> Iterator[None]:
        self(opcode, result)
        self.labels.append(label)
        yield
        self.labels.pop()
        self("end")

    def rarely(self) -> AbstractContextManager[None]:
        """An `if` that the browser is told to move out of the way."""
        self.unlikely.append(len(self.code))
        return self.nested("if")

    @contextmanager
    def on_entry(self) -> Iterator[None]:
        """Write to the start of the function for a while."""
        code, self.code = self.code, self.prologue
        yield
        self.code = code

    def move_back(self, start: int, place: int) -> int:
        """Move the code from `start` on to an earlier place, and return its size.

        It holds no jump, hint or call.
        """
        moved = self.code[start:]
        del self.code[start:]
        self.code[place:place] = moved
        self.unlikely = [at + len(moved) * (at >= place) for at in self.unlikely]
        self.calls = {at + len(moved) * (at > place): to for at, to in self.calls.items()}
        return len(moved)

    def jump(self, opcode: str, label: str) -> None:
        self(opcode, self.labels[::-1].index(label))

    def fail_if(self, kernel: str, fault: Fault) -> None:
        """Each fault has a block around the whole body, so that a check is a single branch."""
        if (kernel, fault) not in self.faults:
            self.faults.append((kernel, fault))
        self("br_if", len(self.labels) + self.faults.index((kernel, fault)))

    def call(self, callee: ir.Function) -> None:
        """Its number depends on the module, so two bytes are left for `finish` to fill in."""
        self("call")
        self.calls[len(self.code)] = callee
        self.code += bytes(2)

    def finish(self, needed: list[ir.Function], faults: list[tuple[str, Fault]]) -> wasm.Function:
        """The function for one module, to whose lists it adds those that it calls, and its faults.

        A failed check leaves its place in `faults` in the fault global, and traps.
        """
        code = self.code + _encode("return")
        for at, callee in self.calls.items():
            if callee not in needed:
                needed.append(callee)
            high, low = divmod(needed.index(callee), 128)
            code[at : at + 2] = low | 128, high
        for fault in self.faults:
            code += _encode("end") + _encode("i32.const", len(faults))
            code += _encode("global.set", 0) + _encode("unreachable")
            faults.append(fault)
        start = self.prologue + _encode("block", wasm.VOID) * len(self.faults)
        unlikely = [len(start) + at for at in self.unlikely]
        return wasm.Function(
            self.parameters, self.results, self.locals, bytes(start + code), unlikely
        )
