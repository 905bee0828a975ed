"""Records that fit in one int, with a name for each run of bits."""

from typing import Any, Generic, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

Word = TypeVar("Word", int, NDArray[np.int32])
Value = TypeVar("Value", int, bool)


def wrapped(value: int) -> int:
    """As a signed int of 32 bits."""
    return (value + 2**31) % 2**32 - 2**31


class BitField(Generic[Value]):
    """On its class, a field also reads and writes whole NumPy arrays of such ints."""

    type: type[Value]

    def __init__(self, first: int, width: int, signed: bool) -> None:
        if not 0 <= first < first + width <= 32:
            raise ValueError(f"bits {first} to {first + width - 1} do not fit in an int")
        self.first, self.width, self.signed = first, width, signed
        self.mask = wrapped((1 << width) - 1 << first)
        self.lowest = -(1 << width - 1) if signed else 0
        self.highest = self.lowest + (1 << width) - 1

    @overload
    def __get__(self, record: None, owner: Any) -> Self: ...
    @overload
    def __get__(self, record: "Packed", owner: Any) -> Value: ...
    def __get__(self, record: "Packed | None", owner: Any) -> Any:
        return self if record is None else self.type(self.of(record.bits))

    def of(self, bits: Word) -> Word:
        if self.signed:
            return ((bits >> self.first) - self.lowest & (1 << self.width) - 1) + self.lowest
        return (bits >> self.first if self.first else bits) & self.highest

    def into(self, bits: Word, value: Any) -> Word:
        """Like a store into a narrow array, it keeps the value's low bits."""
        placed = value << self.first & self.mask
        changed: Word = bits & ~self.mask | (wrapped(placed) if type(placed) is int else placed)
        return changed


class Bits(BitField[int]):
    type = int

    def __init__(self, first: int, width: int, signed: bool = False) -> None:
        super().__init__(first, width, signed)


class Flag(BitField[bool]):
    type = bool

    def __init__(self, bit: int) -> None:
        super().__init__(bit, 1, signed=False)


class Packed:
    """Subclass it with `Bits` and `Flag` fields. It never changes: `but` makes another."""

    __slots__ = ("bits",)

    def __init__(self, bits: int = 0) -> None:
        self.bits = bits

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Packed) and self.bits == other.bits

    def __hash__(self) -> int:
        return self.bits

    def __repr__(self) -> str:
        names = (name for name in dir(self) if isinstance(getattr(type(self), name), BitField))
        parts = (f"{name}={value}" for name in names if (value := getattr(self, name)))
        return f"{type(self).__name__}({', '.join(parts)})"

    @classmethod
    def changed(cls, records: NDArray[np.int32], **changes: Any) -> NDArray[np.int32]:
        """`but`, for an array of their bits. A change is an int, or an array of ints."""
        for name, value in changes.items():
            records = getattr(cls, name).into(records, value)
        return records

    def but(self, **changes: int) -> Self:
        bits, kind = self.bits, type(self)
        for name, value in changes.items():
            bits = getattr(kind, name).into(bits, value)
        return kind(bits)
