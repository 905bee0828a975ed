"""Numbers that differ between four turns of a loop, and the vectors that hold them.

An int fills one vector, and so does a bool, as all ones or all zeros. A float fills two.
"""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from . import ir
from .errors import Fault
from .hoisting import Hoister
from .values import Ready, Slot, ValueWriter
from .wasm import V128

LANES = 4


class Wide(NamedTuple):
    vectors: tuple[int, ...]


class Steps(NamedTuple):
    """From 0 to 3 for each lane: as a vector, and as the swizzle that picks those lanes."""

    ints: int
    picks: int


class Near(NamedTuple):
    """Ints from `origin` to three more, as neighbouring indices are, which one load can serve."""

    origin: Slot
    steps: Steps | None = None  # what each lane adds; or else 0, 1, 2 and 3


Lanes = Slot | Wide | Near  # a plain slot is the same in every lane


def is_uniform(value: Lanes) -> bool:
    return not isinstance(value, Wide | Near)


def ready(kind: type, value: Lanes) -> Ready:
    assert not isinstance(value, Wide | Near)
    return Ready(kind, value)


class LaneValues:
    """`scalar` writes whatever is uniform. `mask` is the vector of the lanes that are at work."""

    def __init__(self, scalar: ValueWriter) -> None:
        self.scalar, self.out, self.mask = scalar, scalar.out, 0
        self.hoister = Hoister(scalar.out)
        self.opposites: dict[int, int] = {}  # what some masks are the negations of
        self.table_indices: set[int] = set()  # vectors that a mask has made small enough

    def ints(self, *values: int) -> int:
        return self.out.vector(struct.pack("<4i", *(values * LANES)[:LANES]))

    def do(self, name: str, *vectors: int, immediates: Iterable[int] = ()) -> int:
        name, vectors = self.without_not(name, vectors)
        with self.hoister.early(*vectors):
            self.out.push(*vectors)
            self.out(name, *immediates)
            return self.out.pop(V128)

    def negated(self, truths: int) -> int:
        if truths in self.opposites:
            return self.opposites[truths]
        made = self.do("v128.not", truths)
        self.opposites[made] = truths
        return made

    def without_not(self, name: str, vectors: tuple[int, ...]) -> tuple[str, tuple[int, ...]]:
        """x86 takes two instructions to negate a mask, and none to use its opposite."""
        if name not in ("v128.and", "v128.andnot", "v128.bitselect"):
            return name, vectors
        first, second, last = vectors[0], vectors[1], vectors[-1]
        if last in self.opposites and name == "v128.bitselect":
            return name, (second, first, self.opposites[last])
        if last in self.opposites:
            other = "v128.andnot" if name == "v128.and" else "v128.and"
            return other, (first, self.opposites[last])
        if first in self.opposites and name == "v128.and":
            return "v128.andnot", (last, self.opposites[first])
        return name, vectors

    def push_any(self, truths: int) -> None:
        self.out.push(truths)
        self.out("i32x4.bitmask")

    def pick(self, first: int, second: int, *lanes: int) -> int:
        """Four ints out of the eight in two vectors."""
        picked = (4 * lane + byte for lane in lanes for byte in range(4))
        return self.do("i8x16.shuffle", first, second, immediates=picked)

    def shifted(self, name: str, vector: int, count: int) -> int:
        with self.hoister.early(vector):
            self.out.push(vector)
            self.out("i32.const", count)
            self.out(f"i32x4.{name}")
            return self.out.pop(V128)

    def wide(self, value: Lanes, kind: type = int) -> tuple[int, ...]:
        match value:
            case Wide(vectors):
                return vectors
            case Near(origin, steps):
                more = self.ints(*range(LANES)) if steps is None else steps.ints
                return (self.do("i32x4.add", *self.wide(origin), more),)
            case ir.Constant(_, number) if kind is float:
                return (self.out.vector(struct.pack("<2d", number, number)),) * 2
            case ir.Constant(_, number):
                return (self.ints(-int(number) if kind is bool else int(number)),)
        if kind is float:
            return (self.do("f64x2.splat", value),) * 2
        spread = self.do("i32x4.splat", value)
        return (self.do("i32x4.neg", spread) if kind is bool else spread,)

    def masks(self, mask: int, kind: type) -> tuple[int, ...]:
        if kind is float:
            return self.pick(mask, mask, 0, 0, 1, 1), self.pick(mask, mask, 2, 2, 3, 3)
        return (mask,)

    def select(self, mask: int, then: Lanes, otherwise: Lanes, kind: type) -> Wide:
        vectors = self.wide(then, kind), self.wide(otherwise, kind), self.masks(mask, kind)
        return Wide(tuple(self.do("v128.bitselect", *each) for each in zip(*vectors, strict=True)))

    def fail_where(self, vector: int, fault: Fault) -> None:
        self.push_any(self.do("v128.and", vector, self.mask))
        self.out.fail_if(self.scalar.function.name, fault)

    def lane(self, vectors: tuple[int, ...], n: int) -> None:
        """Push one lane's number."""
        if len(vectors) == 2:
            self.out.push(vectors[n // 2])
            self.out("f64x2.extract_lane", n % 2)
        else:
            self.out.push(*vectors)
            self.out("i32x4.extract_lane", n)
