"""Turns a kernel and those it calls into one WebAssembly module.

A state argument is the address of its record, so a module serves any world of any size.
"""

from functools import lru_cache

from . import errors, ir, wasm
from .assembler import Assembler
from .counting import counting
from .errors import Fault
from .lanes import LaneWriter
from .program import Program
from .sharing import shared
from .source import is_schedule
from .state import Field
from .values import Slots, ValueWriter
from .wasm import I32

INLINE_SIZE = 500  # operations; larger kernels stay functions of their own


@lru_cache(maxsize=128)  # every edit of a visitor's rule makes another
def compile_program(entry: ir.Function, shares_locals: bool = True) -> Program:
    """Sharing takes a while, and is not for a rule that is compiled as a visitor types."""
    needed, compiled = [entry], []
    faults: list[tuple[str, Fault]] = []
    assigned, in_schedule = frozenset(entry.assigned_fields), is_schedule(entry.source)
    for function in needed:  # grows as calls are met
        compiled.append(_assemble(function, assigned, in_schedule).finish(needed, faults))
    return Program(wasm.module([*map(shared, compiled)] if shares_locals else compiled), faults)


@lru_cache(maxsize=256)  # so that an edit of one rule leaves the others as they are
def _assemble(function: ir.Function, assigned: frozenset[Field], in_schedule: bool) -> Assembler:
    writer = StatementWriter(function, assigned, in_schedule)
    writer.push(writer.inline(function, writer.parameters))
    return writer.out


class StatementWriter(ValueWriter):
    def call(self, node: ir.Call) -> Slots:
        callee = node.function
        arguments = [self.slots(argument) for argument in node.arguments]
        if callee.size <= INLINE_SIZE if node.is_inlined is None else node.is_inlined:
            return self.inline(callee, arguments)
        self.push([slot for argument in arguments for slot in argument])
        self.out.call(callee)
        return self.pop(self.new_slots(callee.result))

    def inline(self, function: ir.Function, arguments: list[Slots]) -> Slots:
        """A parameter is its argument's own slots, unless the kernel assigns to it."""
        outer = self.function, self.names, self.result
        self.function, self.names = function, dict(zip(function.parameters, arguments, strict=True))
        for name in sorted(function.assigned_names & self.names.keys()):  # the same in every build
            self.names[name] = self.copy(self.names[name], self.new_slots(function.variables[name]))
        match function.body:
            case [ir.Jump("return", ir.Expression() as value)]:
                result = self.slots(value)
            case body:
                result = self.result = self.new_slots(function.result)
                with self.out.nested("block", label="return"):
                    self.block(body)
        self.function, self.names, self.result = outer
        return result

    def block(self, statements: list[ir.Statement]) -> None:
        out = self.out
        for statement in statements:
            match statement:
                case ir.Assign(ir.Local(_, name), value):
                    self.assign(self.variable(name), value)
                case ir.Assign(ir.Member() as target, value):
                    self.store(target, value)
                case ir.If(test, then, otherwise) if (known := self.known(test)) is not None:
                    self.block(then if known else otherwise)
                case ir.If(test, then, otherwise):
                    self.number(test)
                    with out.nested("if"):
                        self.block(then)
                        if otherwise:
                            out("else")
                            self.block(otherwise)
                case ir.For() | ir.While() if self.hoisted is None:
                    with self.hoisting():
                        self.block([statement])
                case ir.Independent(is_simd=True):
                    LaneWriter(self).run(statement)
                case ir.For():
                    with counting(self, statement) as counter:
                        self.copy([counter], self.variable(statement.counter))
                        self.turn(statement.body)
                case ir.While():
                    self.repeat(statement)
                case ir.Unrolled(turns):
                    with out.nested("block", label="break"):
                        for turn in turns:
                            self.turn(turn)
                case ir.Jump(kind, result):
                    if result:
                        self.assign(self.result, result)
                    out.jump("br", kind)
                case ir.Expression():
                    self.slots(statement)

    def turn(self, body: list[ir.Statement]) -> None:
        with self.out.nested("block", label="continue"):
            self.block(body)

    def repeat(self, node: ir.While) -> None:
        out = self.out
        out("i32.const", errors.MAX_WHILE_TURNS)
        turns_left = out.pop(I32)
        with out.nested("block", label="break"), out.nested("loop", label="again"):
            out.push(turns_left)
            out("i32.eqz")
            out.fail_if(self.function.name, Fault.ENDLESS)
            self.number(node.test)
            out("i32.eqz")
            out.jump("br_if", "break")
            self.turn(node.body)
            out.push(turns_left)
            out("i32.const", 1)
            out("i32.sub")
            out("local.set", turns_left)
            out.jump("br", "again")
