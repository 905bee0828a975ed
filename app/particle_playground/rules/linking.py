"""Joins the visitor's rules to the sweep, as one tree for the kernel compiler."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from types import NoneType
from typing import Any

from ..grid.state import Grid
from ..kernel import ir
from ..kernel.codegen import INLINE_SIZE
from ..kernel.statements import read
from .sweep import apply_rule, sweep
from .turn import Turn

STATES = [ir.Local(Grid, "grid"), ir.Local(Turn, "turn")]
# Inlined kernels run faster but are compiled once for each use, and defining must stay quick.
INLINED_IN_ALL, INLINED_IN_A_RULE = 6000, 3000  # expressions


@cache
def shared(kernel: Callable[..., object]) -> ir.Function:
    """A kernel that is compiled once, however often it is called."""
    return replace(read(kernel), size=INLINE_SIZE + 1)


def link(rules: dict[int, ir.Function]) -> ir.Function:
    """The sweep's tree, calling these rules by the number of their material."""
    slot = read(apply_rule)
    assigned = {field for rule in rules.values() for field in rule.assigned_fields}
    switch = replace(slot, body=_switch(sorted(_hastened(rules).items())), source=None)

    def relinked(function: ir.Function) -> ir.Function:
        if slot not in function.calls:
            return switch if function is slot else function
        body, fields = _redirected(function.body, relinked), function.assigned_fields | assigned
        return replace(function, body=body, assigned_fields=fields, source=None)

    return relinked(read(sweep))


def _hastened(rules: dict[int, ir.Function]) -> dict[int, ir.Function]:
    """Inline each rule's first calls, which are its commonest, as far as there is room."""
    share, room = min(INLINED_IN_ALL // len(rules), INLINED_IN_A_RULE), 0

    def inlined(function: ir.Function) -> ir.Function:
        nonlocal room
        original = read(function.source)
        room -= original.size
        return original if room >= 0 else function

    hastened = {}
    for number, rule in rules.items():
        room, body = share, list(rule.body)
        for nth, statement in enumerate(body):
            if room > 0:
                body[nth] = _redirected(statement, inlined)
        hastened[number] = replace(rule, body=body)
    return hastened


def _redirected(node: Any, callee_for: Callable[[ir.Function], ir.Function]) -> Any:
    """A copy of part of a tree, in which calls go elsewhere."""
    if isinstance(node, ir.Function):
        return callee_for(node)
    if isinstance(node, list):
        return [_redirected(item, callee_for) for item in node]
    if isinstance(node, ir.Statement):
        return type(node)(*(_redirected(part, callee_for) for part in vars(node).values()))
    return node


def _switch(rules: list[tuple[int, ir.Function]]) -> list[ir.Statement]:
    if len(rules) == 1:
        return [ir.Call(NoneType, rules[0][1], [*STATES])]
    half = len(rules) // 2
    test = ir.Operation(bool, "lt", [ir.Local(int, "kind"), ir.Constant(int, rules[half][0])])
    return [ir.If(test, _switch(rules[:half]), _switch(rules[half:]))]
