"""Follows a rule's tree step by step, for worlds that are not compiled.

The kernel interpreter hands source to CPython, which a visitor's must never reach. It still runs
the kernels that a rule calls, as those are ours.
"""

import operator
from collections.abc import Callable
from typing import Any

from ..kernel import ir
from ..kernel.interpreter import interpreted
from ..kernel.packed import wrapped

OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs")},
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    "min": min,
    "max": max,
    "float": float,
}

Names = dict[str, Any]
RESULT = "return"  # where a function leaves what it gives; no variable has this name


def walk(function: ir.Function, *arguments: object) -> Any:
    if function.source:
        return interpreted(function.source)(*arguments)
    names = dict(zip(function.parameters, arguments, strict=True))
    _block(function.body, names)
    return names.get(RESULT)


def _block(statements: list[ir.Statement], names: Names) -> str | None:
    """Returns the kind of jump that left the block, if one did."""
    for statement in statements:
        jump = None
        match statement:
            case ir.If(test, then, otherwise):
                jump = _block(then if evaluate(test, names) else otherwise, names)
            case ir.Assign(ir.Local(_, name), value):
                names[name] = evaluate(value, names)
            case ir.For():
                jump = _loop(statement, names)
            case ir.Jump(kind, result):
                jump, names[RESULT] = kind, result and evaluate(result, names)
            case ir.Expression():
                evaluate(statement, names)
        if jump:
            return jump
    return None


def _loop(loop: ir.For, names: Names) -> str | None:
    for number in range(*(evaluate(end, names) for end in (loop.start, loop.stop, loop.step))):
        names[loop.counter] = number
        jump = _block(loop.body, names)
        if jump in ("break", "return"):
            return None if jump == "break" else jump
    return None


def evaluate(node: ir.Expression, names: Names) -> Any:
    match node:
        case ir.Local(_, name):
            return names[name]
        case ir.Constant(_, value):
            return value
        case ir.Operation(kind, name, operands):
            result = OPERATIONS[name](*[evaluate(operand, names) for operand in operands])
            return wrapped(result) if kind is int else result
        case ir.Call(_, function, arguments):
            return walk(function, *[evaluate(argument, names) for argument in arguments])
        case ir.Choice(_, test, then, otherwise):
            return evaluate(then if evaluate(test, names) else otherwise, names)
        case ir.Keep(_, name, kept):
            names[name] = evaluate(kept, names)
            return names[name]
    raise TypeError(f"a rule's tree cannot hold {node}")
