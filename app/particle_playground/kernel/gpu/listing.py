"""Writes the CPU's share of a schedule: WebAssembly that lists its loops, and runs none."""

from dataclasses import replace
from typing import NamedTuple

from .. import ir, wasm
from ..codegen import StatementWriter
from ..state import State
from ..typesystem import leaves
from ..values import Ready, Slot, Slots
from .layout import Unfit
from .plan import CAPTURED, DISPATCH_INTS, LOOP, THREADS, Dispatches

ONE = ir.Constant(int, 1)


class Loop(NamedTuple):
    node: ir.Independent
    function: ir.Function
    captured: list[str]  # the variables from around it that it reads


def listing_of(schedule: ir.Function) -> tuple[bytes, list[Loop]]:
    parameters = schedule.parameters | {"#dispatches": Dispatches}
    function = replace(schedule, parameters=parameters)
    writer = _Lister(function)
    writer.inline(function, writer.parameters)
    return wasm.module([writer.out.finish([function], [])]), writer.loops


class _Lister(StatementWriter):
    def __init__(self, function: ir.Function) -> None:
        super().__init__(function, frozenset(), in_schedule=True)
        self.loops: list[Loop] = []
        self.written = function.assigned_fields
        self.is_stale = False  # something has been read that the GPU may have changed by then

    def call(self, node: ir.Call) -> Slots:
        return super().call(replace(node, is_inlined=True))

    def load(self, node: ir.Member) -> None:
        """In bounds, what an earlier loop may have changed counts as 1, as a flag would."""
        if node.field in self.written:
            self.is_stale = True
            self.out("i32.const", 1)
        else:
            super().load(node)

    def store(self, target: ir.Member, value: ir.Expression) -> None:
        raise Unfit(f"`{target.field.name}` is written outside its loops")

    def block(self, statements: list[ir.Statement]) -> None:
        for statement in statements:
            if isinstance(statement, ir.Independent):
                self.list_loop(statement)
            else:
                super().block([statement])
            self.check_fresh()

    def check_fresh(self) -> None:
        if self.is_stale:
            raise Unfit(f"outside its loops, `{self.function.name}` reads what they write")

    def list_loop(self, node: ir.Independent) -> None:
        self.check_fresh()
        if node.reductions:
            raise Unfit(f"an outermost loop gathers into the variable `{min(node.reductions)}`")
        read = {each.name for each in ir.walk(node) if isinstance(each, ir.Local)}
        kept = {each.name for each in ir.walk(node) if isinstance(each, ir.Keep)}
        loop = Loop(node, self.function, sorted(read - kept - {*ir.assigned_names(node)}))
        number = next((n for n, x in enumerate(self.loops) if x.node is node), len(self.loops))
        self.loops[number : number + 1] = [loop]
        threads = ir.Operation(int, "sub", [node.stop, node.start])
        (count,) = self.slots(threads)
        if self.is_stale:  # it is a guess, and too few threads only take more turns each
            (count,) = self.slots(ir.Operation(int, "max", [Ready(int, count), ONE]))
            self.is_stale = False
        row = {LOOP: ir.Constant(int, number), THREADS: count}
        values = [
            self.as_int(leaf, slot)
            for name in loop.captured
            for leaf, slot in zip(
                leaves(self.function.variables[name]), self.variable(name), strict=True
            )
        ]
        self.add_row(row | dict(enumerate(values, CAPTURED)))

    def as_int(self, leaf: type, slot: Slot) -> Slot:
        """To a shader, a state is its place among the schedule's states."""
        if leaf is float:
            raise Unfit("a float is handed to a loop")
        if not issubclass(leaf, State):
            return slot
        place: ir.Expression = ir.Constant(int, 0)
        states = [local for local, kind in enumerate(self.given) if issubclass(kind, State)]
        for n, local in enumerate(states):
            is_it = ir.Operation(bool, "eq", [Ready(int, slot), Ready(int, local)])
            place = ir.Choice(int, is_it, ir.Constant(int, n), place)
        return self.slots(place)[0]

    def add_row(self, row: dict[int, Slot]) -> None:
        state, fields = Ready(Dispatches, len(self.given) - 1), Dispatches.fields
        count = ir.Member(int, state, fields["count"], None)
        self.assigned |= {count.field}
        for column, slot in row.items():
            first = ir.Operation(int, "mul", [count, ir.Constant(int, DISPATCH_INTS)])
            at = ir.Operation(int, "add", [first, ir.Constant(int, column)])
            super().store(ir.Member(int, state, fields["rows"], at), Ready(int, slot))
        super().store(count, ir.Operation(int, "add", [count, ONE]))
