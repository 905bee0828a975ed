"""Writes an independent loop that takes four turns at once, each in a lane of SIMD.

Where turns take different ways, every way is taken, under a mask of the lanes that go there, and
they meet again at a `Join`. A way that touches memory or can fail is skipped when no lane takes it.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NoReturn

from . import ir
from .counting import counting
from .errors import CompileError
from .independence import GATHERINGS, gathering
from .lane_arithmetic import can_fail
from .lane_memory import LaneMemory
from .lane_values import LANES, Lanes, Near, Wide, is_uniform, ready
from .state import State
from .typesystem import Type, leaves, parts_of
from .values import Ready, ValueWriter
from .wasm import I32, V128

Names = dict[str, list[Lanes]]
RESULT = "return"  # no variable has this name
SHORT = 24  # operations, which cost less than a branch that is hard to predict
NEVER = 1000


@dataclass
class Join:
    """Where lanes meet, with the variables that they may have changed on their ways."""

    types: dict[str, Type]
    expected: int | None  # the mask of the lanes that set out, if no others' values matter
    arrived: int  # the mask of those that have
    merged: Names = field(default_factory=dict)
    unchanged: Names = field(default_factory=dict)  # values that `merged` holds already


def cost(tree: Any) -> int:
    """Of running it for no lane at all, which must not be done if it touches memory or can fail."""
    total = 0
    for node in ir.walk(tree):
        match node:
            case ir.Operation(_, name, operands):
                total += NEVER if can_fail(name, operands[-1]) else 1
            case ir.Member(index=ir.Expression()) | ir.Assign(ir.Member()) | ir.For():
                total += NEVER
            case ir.Call(_, function):
                total += _cost_of_call(function)
    return total


@lru_cache(maxsize=512)
def _cost_of_call(function: ir.Function) -> int:
    return cost(function.body)


class LaneWriter(LaneMemory):
    def __init__(self, scalar: ValueWriter) -> None:
        super().__init__(scalar)
        self.names: Names = {name: [*slots] for name, slots in scalar.names.items()}
        self.joins: dict[str, Join] = {}  # by the kind of jump that leads there
        self.is_short = False  # the way that is being written needs no lane at work
        self.place = "", 0

    def refuse(self, reason: str) -> NoReturn:
        raise CompileError(*self.place, f"in SIMD, in `{self.scalar.function.name}`: {reason}")

    def run(self, loop: ir.Independent) -> None:
        out, scalar, self.place = self.out, self.scalar, loop.place
        first, stop = (scalar.assign(scalar.new_slots(int), x)[0] for x in (loop.start, loop.stop))
        assert isinstance(first, int)
        assert isinstance(stop, int)
        for name in ir.assigned_names(loop):
            self.names.pop(name, None)
        for name, how in loop.reductions.items():
            self.names[name] = [Wide((self.ints(GATHERINGS[how]),))]
        out.push(first, stop)
        out("i32.lt")
        with out.nested("if"), self.hoister.loop():
            carried = replace(self.join(list(loop.reductions)), expected=None)
            if scalar.known(loop.start) == 0 and scalar.known(loop.stop) == LANES:
                self.mask = carried.expected = self.ints(-1)
                self.turn(loop, Near(ir.Constant(int, 0)), carried)
            else:
                self.take_turns(loop, first, stop, carried)
            for name, how in loop.reductions.items():
                self.reduce(name, how, carried.merged[name][0])

    def take_turns(self, loop: ir.Independent, first: int, stop: int, carried: Join) -> None:
        out = self.out
        out.push(first, stop, first)
        out("i32.sub")
        left, start = out.pop(I32), out.pop(I32)
        with out.nested("loop", label="again"):
            working = self.do("i32x4.min_u", *self.wide(left), self.ints(LANES))
            self.mask = self.do("i32x4.lt", self.ints(*range(LANES)), working)
            self.turn(loop, Near(start), carried)
            out.push(left)
            out("i32.const", LANES)
            out("i32.gt_u")
            for local, step in ((start, LANES), (left, -LANES)):
                out.push(local)
                out("i32.const", step)
                out("i32.add")
                out("local.set", local)
            out.jump("br_if", "again")

    def reduce(self, name: str, how: str, value: Lanes) -> None:
        kind = self.scalar.function.variables[name]
        (vector,) = self.wide(value, kind)
        instruction = f"v128.{how}" if how in ("or", "and", "xor") else f"i32x4.{how}"
        for order in ((2, 3, 0, 1), (1, 0, 3, 2)):
            vector = self.do(instruction, vector, self.pick(vector, vector, *order))
        self.lane((self.do("i32x4.neg", vector) if kind is bool else vector,), 0)
        both = [ir.Local(kind, name), Ready(kind, self.out.pop(I32))]
        self.scalar.assign(self.scalar.variable(name), ir.Operation(kind, how, both))

    # Parting and meeting

    def join(self, names: list[str], **more: Type) -> Join:
        types = {name: self.scalar.function.variables[name] for name in names} | more
        made = Join(types, self.mask, self.copied(self.ints(0)))
        for name, kind in types.items():
            made.unchanged[name] = values = self.names.get(name, [])
            made.merged[name] = [
                self.room_for(leaf, values[n] if values else None)
                for n, leaf in enumerate(leaves(kind))
            ]
        return made

    def copied(self, vector: int) -> int:
        self.out.push(vector)
        return self.out.pop(V128)

    def room_for(self, leaf: type, value: Lanes | None) -> Lanes:
        if issubclass(leaf, State):
            return Wide(()) if value is None else value  # known when a lane arrives
        first = ir.Constant(leaf, 0) if value is None else value
        return Wide(tuple(map(self.copied, self.wide(first, leaf))))

    def arrive(self, join: Join) -> None:
        """All are read before any is written, as one variable may stand for another's room."""
        moves = [(self.do("v128.or", join.arrived, self.mask), join.arrived)]
        for name, kind in join.types.items():
            rooms, old = join.merged[name], join.unchanged[name]
            for n, (leaf, value) in enumerate(
                zip(leaves(kind), self.names.get(name, ()), strict=False)
            ):
                if issubclass(leaf, State):
                    if rooms[n] not in (value, Wide(())):
                        self.refuse("turns cannot choose between states")
                    rooms[n] = value
                elif not (old and old[n] is value):
                    if self.mask != join.expected:
                        value = self.select(self.mask, value, rooms[n], leaf)
                    moves += zip(self.wide(value, leaf), self.wide(rooms[n]), strict=True)
        self.out.push(*(source for source, _ in moves))
        for _, target in reversed(moves):
            self.out("local.set", target)

    def way(self, mask: int, body: list[ir.Statement], end: Join, is_taken: bool = False) -> None:
        outer = self.mask, self.names, self.is_short, self.addresses
        self.addresses = dict(self.addresses)
        self.mask, self.names, self.is_short = mask, dict(self.names), cost(body) <= SHORT
        is_skipped = not (is_taken or self.is_short)
        with self.out.nested("block", label="way"), self.hoister.held(is_skipped):
            if not is_taken:
                self.skip_if_idle()
            if self.block(body):
                self.arrive(end)
        self.mask, self.names, self.is_short, self.addresses = outer

    def skip_if_idle(self) -> None:
        if not self.is_short:
            self.push_any(self.mask)
            self.out("i32.eqz")
            self.out.jump("br_if", "way")

    def go_on(self, join: Join, has_lost_lanes: bool) -> None:
        self.names = self.names | {name: [*values] for name, values in join.merged.items()}
        if has_lost_lanes:
            self.mask = join.arrived
            self.skip_if_idle()

    # Statements

    def block(self, statements: list[ir.Statement]) -> bool:
        """Returns whether any lane can come out at its end."""
        return all(map(self.statement, statements))

    def statement(self, node: ir.Statement) -> bool:
        match node:
            case ir.Assign(ir.Local(_, name), value):
                self.names[name] = self.values(value)
            case ir.Assign(ir.Member() as target):
                self.store(target, node)
            case ir.If():
                return self.branch(node)
            case ir.For():
                with self.hoister.loop():
                    self.count(node)
            case ir.Unrolled(turns):
                return self.unrolled(node, turns)
            case ir.While():
                self.refuse("there is no `while`")
            case ir.Jump(kind, result):
                if result:
                    self.names[RESULT] = self.values(result)
                self.arrive(self.joins[kind])
                return False
            case ir.Expression():
                self.values(node)
        return True

    def store(self, target: ir.Member, node: ir.Assign) -> None:
        how, more = gathering(node) or (None, node.value)
        if how:
            state, index = self.place_of(target)
            (value,) = self.values(more)
        else:
            (value,) = self.values(more)  # first, as in Python
            state, index = self.place_of(target)
        if not (isinstance(index, Near) and index.steps is None):
            self.store_apart(target, state, index, value, how)
            return
        if how:
            assert isinstance(node.value, ir.Operation)
            value = self.operate(node.value, [self.load(target, state, index), value])
        self.store_near(target.field, state, index, value)

    def branch(self, node: ir.If) -> bool:
        (test,) = self.values(node.test)
        if isinstance(test, ir.Constant):
            return self.block(node.then if test.value else node.otherwise)
        end = self.join(ir.assigned_names(node))
        self.fork(test, node.then, node.otherwise, end)
        self.go_on(end, bool(ir.jumps_out([node])))
        return not (is_dead_end(node.then) and is_dead_end(node.otherwise))

    def fork(
        self, test: Lanes, then: list[ir.Statement], otherwise: list[ir.Statement], end: Join
    ) -> None:
        if is_uniform(test):
            self.scalar.number(ready(bool, test))
            with self.out.nested("if"):
                self.way(self.mask, then, end, is_taken=True)
                self.out("else")
                self.way(self.mask, otherwise, end, is_taken=True)
            return
        (truths,) = self.wide(test, bool)
        masks = self.do("v128.and", self.mask, truths), self.do("v128.andnot", self.mask, truths)
        self.way(masks[0], then, end)
        self.way(masks[1], otherwise, end)

    def turn(self, loop: ir.For, count: Lanes, carried: Join) -> None:
        """`carried` holds the variables from one turn to the next."""
        outer = self.names, self.joins
        carried.unchanged = {name: [*values] for name, values in carried.merged.items()}
        self.names = self.names | carried.unchanged | {loop.counter: [count]}
        self.joins = self.joins | {"continue": carried}
        self.way(self.mask, loop.body, carried, is_taken=True)
        self.names, self.joins = outer

    def count(self, node: ir.For) -> None:
        bounds = [self.values(each)[0] for each in (node.start, node.stop, node.step)]
        if not all(map(is_uniform, bounds)):
            self.refuse("a loop must have the same bounds in every turn")
        start, stop, step = (ready(int, each) for each in bounds)
        changed = [name for name in ir.assigned_names(node) if name in self.names]
        mask, joins, end = self.mask, self.joins, self.join(changed)
        self.joins, self.mask = joins | {"break": end}, self.copied(mask)
        carried = self.join(changed)
        with counting(self.scalar, replace(node, start=start, stop=stop, step=step)) as counter:
            self.out.push(self.ints(0))
            self.out("local.set", carried.arrived)
            self.turn(node, counter, carried)
            if ir.jumps_out(node.body) - {"continue"}:
                self.out.push(carried.arrived)
                self.out("local.set", self.mask)
                self.push_any(self.mask)
                self.out("i32.eqz")
                self.out.jump("br_if", "break")
        self.go_on(carried, has_lost_lanes=False)
        self.arrive(end)
        self.mask, self.joins = mask, joins
        self.go_on(end, bool(ir.jumps_out([node])))

    def unrolled(self, node: ir.Unrolled, turns: list[list[ir.Statement]]) -> bool:
        body = [each for turn in turns for each in turn]
        if not ir.jumps_out(body) - {"return"}:
            return self.block(body)
        changed = [name for name in ir.assigned_names(node) if name in self.names]
        mask, joins, names, end = self.mask, self.joins, self.names, self.join(changed)
        for turn in turns:
            next_turn = self.join(changed)
            self.joins = joins | {"break": end, "continue": next_turn}
            self.way(self.mask, turn, next_turn)
            self.go_on(next_turn, has_lost_lanes=False)
            self.mask = next_turn.arrived
        self.arrive(end)
        self.mask, self.joins, self.names = mask, joins, names
        self.go_on(end, bool(ir.jumps_out([node])))
        return True

    # Expressions

    def place_of(self, node: ir.Member) -> tuple[Any, Lanes | None]:
        return self.values(node.state)[0], self.values(node.index)[0] if node.index else None

    def values(self, node: ir.Expression) -> list[Lanes]:
        match node:
            case ir.Local(_, name):
                return self.names[name]
            case ir.Constant() | ir.InSchedule():
                return [*self.scalar.slots(node)]
            case ir.Part(kind, whole, index):
                start = len(leaves(parts_of(whole.type)[:index]))
                return self.values(whole)[start : start + len(leaves(kind))]
            case ir.Bundle(_, parts):
                return [value for part in parts for value in self.values(part)]
            case ir.Keep(_, name, kept):
                self.names[name] = self.values(kept)
                return self.names[name]
            case ir.Member():
                return [self.load(node, *self.place_of(node))]
            case ir.Operation(_, _, operands):
                return [self.operate(node, [self.values(each)[0] for each in operands])]
            case ir.Choice():
                return self.choose(node)
        assert isinstance(node, ir.Call)
        arguments = [self.values(each) for each in node.arguments]
        with self.hoister.held(node.is_inlined is False):
            return self.inline(node.function, arguments)

    def choose(self, node: ir.Choice) -> list[Lanes]:
        (test,), arms, kinds = (
            self.values(node.test),
            [node.then, node.otherwise],
            leaves(node.type),
        )
        if isinstance(test, ir.Constant):
            return self.values(node.then if test.value else node.otherwise)
        if cost(arms) <= SHORT:
            thens, otherwises = map(self.values, arms)
            return [*map(self.either, [test] * len(kinds), thens, otherwises, kinds)]
        self.names.pop(RESULT, None)
        end, result = self.join([], **{RESULT: node.type}), ir.Local(node.type, RESULT)
        self.fork(test, [ir.Assign(result, node.then)], [ir.Assign(result, node.otherwise)], end)
        return end.merged[RESULT]

    def either(self, test: Lanes, then: Lanes, otherwise: Lanes, kind: type) -> Lanes:
        if issubclass(kind, State) and then == otherwise:
            return then
        if all(map(is_uniform, (test, then, otherwise))):
            arms = ready(kind, then), ready(kind, otherwise)
            return self.scalar.slots(ir.Choice(kind, ready(bool, test), *arms))[0]
        if issubclass(kind, State):
            self.refuse("turns cannot choose between states")
        (truths,) = self.wide(test, bool)
        if otherwise == ir.Constant(bool, False):
            return Wide((self.do("v128.and", truths, *self.wide(then, bool)),))
        if then == ir.Constant(bool, True):
            return Wide((self.do("v128.or", truths, *self.wide(otherwise, bool)),))
        return self.select(truths, then, otherwise, kind)

    def inline(self, function: ir.Function, arguments: list[list[Lanes]]) -> list[Lanes]:
        outer = self.scalar.function, self.names, self.joins
        self.scalar.function = function
        self.names = dict(zip(function.parameters, arguments, strict=True))
        *body, last = function.body or [ir.Jump("return")]
        if ir.jumps_out(body) or not isinstance(last, ir.Jump):
            end = self.join([], **{RESULT: function.result})
            self.joins = {"return": end}
            self.way(self.mask, function.body, end, is_taken=True)
            result = end.merged[RESULT]
        else:
            self.block(body)
            result = self.values(last.value) if last.value else []
        self.scalar.function, self.names, self.joins = outer
        return result


def is_dead_end(body: list[ir.Statement]) -> bool:
    match body:
        case [*_, ir.If(_, then, otherwise)]:
            return is_dead_end(then) and is_dead_end(otherwise)
    return bool(body) and isinstance(body[-1], ir.Jump)
