"""Turns a kernel and those it calls into one WebAssembly module.

A state argument is the address of its record, so a module serves any world of any size.
"""

from functools import lru_cache
from types import NoneType

from . import ir, wasm
from .arithmetic import operate
from .assembler import Assembler
from .errors import Fault
from .program import Program
from .state import TABLE_SIZE, Field, State
from .wasm import F64, I32, I64

INLINE_SIZE = 1300  # expressions; larger kernels stay functions of their own

# By array format: log2 of the item size, the load, and the store.
ACCESS = {
    "B": (0, "i32.load8_u", "i32.store8"),
    "h": (1, "i32.load16_s", "i32.store16"),
    "H": (1, "i32.load16_u", "i32.store16"),
    "i": (2, "i32.load", "i32.store"),
    "f": (2, "f32.load", "f32.store"),
    "d": (3, "f64.load", "f64.store"),
}


@lru_cache(maxsize=128)  # every edit of a visitor's rule makes another
def compile_program(entry: ir.Function) -> Program:
    needed, compiled = [entry], []
    faults: list[tuple[str, Fault]] = []
    for function in needed:  # grows as calls are met
        writer = _Writer(function, needed, entry.assigned_fields)
        compiled.append(writer.out.finish(faults))
    return Program(wasm.module(compiled), faults)


def _kind(python_type: type) -> int:
    return wasm.VOID if python_type is NoneType else F64 if python_type is float else I32


class _Writer:
    def __init__(
        self, function: ir.Function, needed: list[ir.Function], assigned: set[Field]
    ) -> None:
        results = [] if function.result is NoneType else [_kind(function.result)]
        self.out = Assembler([_kind(kind) for kind in function.parameters.values()], results)
        self.needed, self.assigned = needed, assigned
        self.hoisted: dict[tuple[int, int], int] = {}
        self.function = function
        self.names: dict[str, int] = {}
        self.body(function, {name: n for n, name in enumerate(function.parameters)})

    def body(self, function: ir.Function, parameters: dict[str, int]) -> None:
        outer = self.function, self.names
        self.function, self.names = function, parameters
        for name, kind in function.variables.items():
            if name not in parameters:
                self.names[name] = self.out.local(_kind(kind))
        with self.out.nested("block", _kind(function.result), "return"):
            self.block(function.body)
            if function.result is not NoneType:
                self.out("unreachable")
        self.function, self.names = outer

    def block(self, statements: list[ir.Statement]) -> None:
        out = self.out
        for statement in statements:
            match statement:
                case ir.Assign(ir.Local(_, name), value):
                    self.expression(value)
                    out("local.set", self.names[name])
                case ir.Assign(ir.Member() as target, value):
                    self.store(target, value)
                case ir.If(test, then, otherwise):
                    self.expression(test)
                    with out.nested("if"):
                        self.block(then)
                        if otherwise:
                            out("else")
                            self.block(otherwise)
                case ir.For():
                    self.loop(statement)
                case ir.Jump(kind, result):
                    if result:
                        self.expression(result)
                    out.jump("br", kind)
                case ir.Expression(result_type):
                    self.expression(statement)
                    if result_type is not NoneType:
                        out("drop")

    def loop(self, node: ir.For) -> None:
        out = self.out
        unit = node.step.value if isinstance(node.step, ir.Constant) else 0
        # A longer stride could carry a 32-bit counter past the end and round again.
        kind, prefix = (I32, "i32.") if abs(unit) == 1 else (I64, "i64.")
        bounds = []
        for bound in (node.start, node.stop, node.step):
            self.expression(bound)
            if kind == I64:
                out("i64.extend_i32")
            bounds.append(out.pop(kind))
        counter, stop, step = bounds
        if kind == I64:
            out.push(step)
            out("i64.eqz")
            out.fail_if(self.function.name, Fault.DOMAIN)
        with out.nested("block", label="break"), out.nested("loop", label="again"):
            out.push(counter, stop)
            out(prefix + ("le" if unit < 0 else "ge"))
            if not unit:
                out.push(counter, stop)
                out("i64.le")
                out.push(step)
                out("i64.const", 0)
                out("i64.gt")
                out("select")
            out.jump("br_if", "break")
            out.push(counter)
            if kind == I64:
                out("i32.wrap_i64")
            out("local.set", self.names[node.counter])
            with out.nested("block", label="continue"):
                self.block(node.body)
            out.push(counter, step)
            out(prefix + "add")
            out("local.set", counter)
            out.jump("br", "again")

    def expression(self, node: ir.Expression) -> None:
        out = self.out
        match node:
            case ir.Local(_, name):
                out.push(self.names[name])
            case ir.Constant(kind, value):
                if kind is float:
                    out.number(value)
                else:
                    out("i32.const", int(value))
            case ir.Operation(_, _, operands):
                for operand in operands:
                    self.expression(operand)
                operate(out, node, self.function.name)
            case ir.Member():
                self.load(node)
            case ir.Keep(_, name, kept):
                self.expression(kept)
                out("local.tee", self.names[name])
            case ir.Choice(kind, test, then, otherwise):
                self.expression(test)
                with out.nested("if", _kind(kind)):
                    self.expression(then)
                    out("else")
                    self.expression(otherwise)
            case ir.Call():
                self.call(node)

    def call(self, node: ir.Call) -> None:
        callee = node.function
        if callee.size > INLINE_SIZE:
            for argument in node.arguments:
                self.expression(argument)
            if callee not in self.needed:
                self.needed.append(callee)
            self.out("call", self.needed.index(callee))
            return
        parameters = {}
        for name, argument in zip(callee.parameters, node.arguments, strict=True):
            if isinstance(argument, ir.Local) and issubclass(argument.type, State):
                parameters[name] = self.names[argument.name]  # so that hoisted loads are shared
            else:
                self.expression(argument)
                parameters[name] = self.out.pop(_kind(argument.type))
        self.body(callee, parameters)

    def unchanging(self, state: str, offset: int, kind: int = I32) -> None:
        """Push a slot of a record that no kernel here writes. A loop's are loaded on entry."""
        out, key = self.out, (self.names[state], offset)

        def load() -> None:
            out.push(self.names[state])
            out("f64.load" if kind == F64 else "i32.load", 0, offset)

        if key not in self.hoisted and "again" in out.labels:
            with out.on_entry():
                load()
                self.hoisted[key] = out.pop(kind)
        if key in self.hoisted:
            out.push(self.hoisted[key])
        else:
            load()

    def address(self, node: ir.Member) -> int:
        """Push a checked address, and return the offset to add to it."""
        out, field = self.out, node.field
        if node.index is None:
            out.push(self.names[node.state])
            return field.offset
        self.expression(node.index)
        out("local.tee", index := out.local(I32))
        if field.is_table:
            out("i32.const", TABLE_SIZE)
        else:
            self.unchanging(node.state, field.offset + 4)
        out("i32.ge_u")  # unsigned, so a negative index fails too
        out.fail_if(self.function.name, Fault.INDEX)
        out.push(index)
        out("i32.const", ACCESS[field.format][0])
        out("i32.shl")
        if field.is_table:
            out.push(self.names[node.state])
        else:
            self.unchanging(node.state, field.offset)
        out("i32.add")
        return field.offset if field.is_table else 0

    def load(self, node: ir.Member) -> None:
        if node.index is None and node.field not in self.assigned:
            self.unchanging(node.state, node.field.offset, _kind(node.type))
            return
        offset = self.address(node)
        self.out(ACCESS[node.field.format][1], 0, offset)
        if node.field.format == "f":
            self.out("f64.promote_f32")

    def store(self, target: ir.Member, value: ir.Expression) -> None:
        self.expression(value)  # first, as in Python
        stored = self.out.pop(_kind(value.type))
        offset = self.address(target)
        self.out.push(stored)
        if target.field.format == "f":
            self.out("f32.demote_f64")
        self.out(ACCESS[target.field.format][2], 0, offset)
