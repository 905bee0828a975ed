"""Writes the WebAssembly for expressions, and flattens records and tuples away.

A value lies in slots, one for each number in it, and a slot is a local or a constant. Building a
record, taking a part of one and passing one on only rearrange slots, and so cost no instruction.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from . import ir
from .arithmetic import operate
from .assembler import Assembler
from .errors import Fault
from .state import TABLE_SIZE, Field, State
from .typesystem import Type, leaves, parts_of
from .wasm import F64, I32

Slot = int | ir.Constant
Slots = list[Slot]

# By array format: log2 of the item size, the load, and the store.
ACCESS = {
    "b": (0, "i32.load8_s", "i32.store8"),
    "B": (0, "i32.load8_u", "i32.store8"),
    "h": (1, "i32.load16_s", "i32.store16"),
    "H": (1, "i32.load16_u", "i32.store16"),
    "i": (2, "i32.load", "i32.store"),
    "f": (2, "f32.load", "f32.store"),
    "d": (3, "f64.load", "f64.store"),
}


@dataclass
class Ready(ir.Expression):
    """A number that has been worked out already."""

    slot: Slot


def kind_of(leaf: type) -> int:
    return F64 if leaf is float else I32


class ValueWriter:
    """For one WebAssembly function. `function` and `names` are of the kernel being inlined."""

    def __init__(
        self, function: ir.Function, assigned: frozenset[Field], in_schedule: bool
    ) -> None:
        self.given = leaves(tuple(function.parameters.values()))
        self.out = Assembler([*map(kind_of, self.given)], [*map(kind_of, leaves(function.result))])
        numbers = iter(range(len(self.given)))
        self.parameters: list[Slots] = [
            [next(numbers) for _ in leaves(kind)] for kind in function.parameters.values()
        ]
        self.function, self.assigned, self.in_schedule = function, assigned, in_schedule
        self.names: dict[str, Slots] = {}
        self.result: Slots = []
        self.hoisted: dict[tuple[int, int, int], int] | None = None  # within a loop
        self.within_tables: set[int] = set()  # locals that need no check as a table's index

    def call(self, node: ir.Call) -> Slots:
        raise NotImplementedError

    def new_slots(self, kind: Type) -> Slots:
        return [self.new_slot(leaf) for leaf in leaves(kind)]

    def new_slot(self, leaf: type) -> int:
        """No kernel can make a state, so where just one was passed in, all of its class are it."""
        if issubclass(leaf, State):
            candidates = [n for n, given in enumerate(self.given) if issubclass(given, leaf)]
            if len(candidates) == 1:
                return candidates[0]
        return self.out.local(kind_of(leaf))

    def variable(self, name: str) -> Slots:
        if name not in self.names:
            self.names[name] = self.new_slots(self.function.variables[name])
        return self.names[name]

    def push(self, slots: Slots) -> None:
        for slot in slots:
            if isinstance(slot, int):
                self.out("local.get", slot)
            elif slot.type is float:
                self.out.number(slot.value)
            else:
                self.out("i32.const", int(slot.value))

    def pop(self, slots: Slots) -> Slots:
        for slot in reversed(slots):
            assert isinstance(slot, int)
            self.out("local.set", slot)
        return slots

    def copy(self, sources: Slots, targets: Slots) -> Slots:
        """All are read before any is written, so that two may trade places."""
        moves = [pair for pair in zip(sources, targets, strict=True) if pair[0] != pair[1]]
        self.push([source for source, _ in moves])
        self.pop([target for _, target in moves])
        return targets

    def assign(self, targets: Slots, value: ir.Expression) -> Slots:
        if isinstance(value, ir.Operation | ir.Member):
            self.number(value)
            return self.pop(targets)
        return self.copy(self.slots(value), targets)

    def slots(self, node: ir.Expression) -> Slots:
        """Work a value out. The slots hold it until the next assignment to a variable."""
        match node:
            case ir.Local(_, name):
                return self.variable(name)
            case ir.Constant():
                return [node]
            case ir.InSchedule():
                return [ir.Constant(bool, self.in_schedule)]
            case Ready(_, slot):
                return [slot]
            case ir.Part(kind, whole, index):
                start = len(leaves(parts_of(whole.type)[:index]))
                return self.slots(whole)[start : start + len(leaves(kind))]
            case ir.Bundle(_, parts):
                return [slot for part in parts for slot in self.slots(part)]
            case ir.Call():
                return self.call(node)
            case ir.Keep(_, name, kept):
                return self.assign(self.variable(name), kept)
            case ir.Choice(kind, test, then, otherwise):
                chosen = self.new_slots(kind)
                self.number(test)
                with self.out.nested("if"):
                    self.assign(chosen, then)
                    self.out("else")
                    self.assign(chosen, otherwise)
                return chosen
            case ir.Operation(_, "and", [_, ir.Constant(_, mask)]) if 0 <= mask < TABLE_SIZE:
                self.within_tables.add(masked := self.out.local(I32))
                return self.assign([masked], node)
        return self.assign(self.new_slots(node.type), node)

    def known(self, node: ir.Expression) -> float | None:
        """A number's value, if it is a constant here; as it is where one was passed in."""
        whole = node
        while isinstance(whole, ir.Part):
            whole = whole.whole
        slot = (
            self.slots(node)[0]
            if isinstance(whole, ir.Local | ir.Constant | ir.InSchedule | Ready)
            else None
        )
        return slot.value if isinstance(slot, ir.Constant) else None

    def number(self, node: ir.Expression) -> None:
        """Leave an int, a float or a bool on the stack."""
        match node:
            case ir.Operation(_, _, operands):
                for operand in operands:
                    self.number(operand)
                operate(self.out, node, self.known(operands[-1]), self.function.name)
            case ir.Member():
                self.load(node)
            case ir.Choice(kind, test, then, otherwise):
                self.number(test)
                with self.out.nested("if", kind_of(kind)):
                    self.number(then)
                    self.out("else")
                    self.number(otherwise)
            case _:
                self.push(self.slots(node))

    @contextmanager
    def hoisting(self) -> Iterator[None]:
        """Around an outermost loop: what is `unchanging` in it is loaded once, ahead of it."""
        place, self.hoisted = len(self.out.code), {}
        yield
        start, hoisted, self.hoisted = len(self.out.code), self.hoisted, None
        for (address, offset, kind), local in hoisted.items():
            self.unchanging([address], offset, kind)
            self.pop([local])
        self.out.move_back(start, place)

    def unchanging(self, state: Slots, offset: int, kind: int = I32) -> None:
        """Push a part of a state that no kernel here writes."""
        out, (address,) = self.out, state
        assert isinstance(address, int)
        if self.hoisted is None or address >= len(self.given):
            out.push(address)
            out("f64.load" if kind == F64 else "i32.load", 0, offset)
            return
        if (key := (address, offset, kind)) not in self.hoisted:
            self.hoisted[key] = out.local(kind)
        out.push(self.hoisted[key])

    def address(self, node: ir.Member) -> int:
        """Push a checked address, and return the offset to add to it."""
        out, field, state = self.out, node.field, self.slots(node.state)
        if node.index is None:
            self.push(state)
            return field.offset
        self.push(index := self.slots(node.index))
        if not (field.is_table and isinstance(index[0], int) and index[0] in self.within_tables):
            self.length(state, field)
            out("i32.ge_u")  # unsigned, so a negative index fails too
            out.fail_if(self.function.name, Fault.INDEX)
            self.push(index)
        return self.locate(state, field)

    def length(self, state: Slots, field: Field) -> None:
        if field.is_table:
            self.out("i32.const", TABLE_SIZE)
        else:
            self.unchanging(state, field.offset + 4)

    def locate(self, state: Slots, field: Field) -> int:
        """Turn the index on the stack into an address, and return the offset to add to it."""
        out = self.out
        out("i32.const", ACCESS[field.format][0])
        out("i32.shl")
        if field.is_table:
            self.push(state)
        else:
            self.unchanging(state, field.offset)
        out("i32.add")
        return field.offset if field.is_table else 0

    def load(self, node: ir.Member) -> None:
        if node.index is None and node.field not in self.assigned:
            self.unchanging(self.slots(node.state), node.field.offset, kind_of(node.type))
            return
        self.fetch(node.field, self.address(node))

    def fetch(self, field: Field, offset: int) -> None:
        self.out(ACCESS[field.format][1], 0, offset)
        if field.format == "f":
            self.out("f64.promote_f32")

    def store(self, target: ir.Member, value: ir.Expression) -> None:
        stored = self.slots(value)  # first, as in Python
        offset = self.address(target)
        self.push(stored)
        if target.field.format == "f":
            self.out("f32.demote_f64")
        self.out(ACCESS[target.field.format][2], 0, offset)
