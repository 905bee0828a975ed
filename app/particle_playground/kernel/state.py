"""State objects: the arrays and numbers that kernels work on, laid out for both back ends."""

import inspect
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .machine import Machine

TABLE_SIZE = 512

I8: TypeAlias = Annotated["memoryview[int]", "b"]
U8: TypeAlias = Annotated["memoryview[int]", "B"]
I16: TypeAlias = Annotated["memoryview[int]", "h"]
U16: TypeAlias = Annotated["memoryview[int]", "H"]
I32: TypeAlias = Annotated["memoryview[int]", "i"]
F32: TypeAlias = Annotated["memoryview[float]", "f"]
F64: TypeAlias = Annotated["memoryview[float]", "d"]
# A table is stored in the state's own record, so a look-up loads no address and no length.
Table: TypeAlias = Annotated["memoryview[int]", "i", TABLE_SIZE]
# An int that a turn of an independent loop sets before it reads it. Each thread has its own.
Scratch: TypeAlias = Annotated[int, "scratch"]

SLOT_BYTES = 8


@dataclass(frozen=True)
class Field:
    """One slot of a state's record: a number, an array's address and length, or a whole table."""

    name: str
    offset: int
    format: str
    is_array: bool
    is_table: bool = False
    is_scratch: bool = False

    @property
    def type(self) -> type:
        return float if self.format in "fd" else int


class _Number:
    """Keeps a number in the record, where compiled code reads and writes it too."""

    def __init__(self, field: Field) -> None:
        self.format, self.slot = field.format, field.offset // np.dtype(field.format).itemsize

    def __get__(self, state: "State", owner: type) -> Any:
        return state.views[self.format][self.slot]

    def __set__(self, state: "State", value: Any) -> None:
        state.views[self.format][self.slot] = value


class State:
    """Subclass it and annotate the fields. A subclass's record begins with its base's."""

    fields: ClassVar[dict[str, Field]] = {}
    record_bytes: ClassVar[int] = 0

    def __init_subclass__(cls) -> None:
        cls.fields = dict(cls.fields)
        for name, hint in inspect.get_annotations(cls, eval_str=True).items():
            if hint in (int, float, Scratch):
                item = "d" if hint is float else "i"
                field = Field(name, cls.record_bytes, item, False, is_scratch=hint is Scratch)
                setattr(cls, name, _Number(field))
            else:
                item, *fixed_size = hint.__metadata__
                field = Field(name, cls.record_bytes, item, True, is_table=bool(fixed_size))
            cls.fields[name] = field
            cls.record_bytes += 4 * TABLE_SIZE if field.is_table else SLOT_BYTES

    def __init__(self, machine: "Machine") -> None:
        """Numbers and tables start at zero, and arrays empty."""
        self.machine = machine
        record = machine.zeros(self.record_bytes, "B")
        self.address = machine.address(record)
        self.views: dict[str, Any] = {kind: record.view(kind).data for kind in "iId"}
        for field in self.fields.values():
            if field.is_table:
                start = field.offset // 4
                setattr(self, field.name, self.views["i"][start : start + TABLE_SIZE])
            elif field.is_array:
                setattr(self, field.name, np.zeros(0, field.format).data)

    def allocate(self, name: str, *shape: int) -> NDArray[Any]:
        """Give an array field new, zeroed memory. Kernels see it flat; NumPy gets the shape."""
        array = self.machine.zeros(int(math.prod(shape)), self.fields[name].format)
        self.attach(name, array.data)
        return array.reshape(shape)

    def reserve(self, name: str, count: int) -> None:
        """The same for a list whose items are written before they are read, so is not zeroed."""
        self.attach(name, self.machine.empty(count, self.fields[name].format).data)

    def attach(self, name: str, items: "memoryview[Any]") -> None:
        """Point an array field at memory of the same machine, such as another state's array."""
        field, array = self.fields[name], np.asarray(items)
        if array.dtype != field.format or array.ndim != 1 or not items.contiguous:
            raise TypeError(f"{name} needs a flat array of {np.dtype(field.format)}")
        slot = field.offset // 4
        self.views["I"][slot] = self.machine.address(array)
        self.views["I"][slot + 1] = array.size
        setattr(self, name, items)
