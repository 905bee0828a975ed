"""Joins the visitor's rules to the sweep, as one tree for the kernel compiler."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from types import NoneType
from typing import Any

from ..grid.state import Grid
from ..kernel import ir
from ..kernel.statements import read
from .sweep import sweep
from .turn import Turn

STATES = [ir.Local(Grid, "grid"), ir.Local(Turn, "turn")]
# Inlined kernels run faster but are compiled once for each use, and defining must stay quick.
INLINED_IN_ALL, INLINED_IN_A_RULE = 2400, 1200  # operations


def call(kernel: Callable[..., object], arguments: list[ir.Expression]) -> ir.Call:
    """The kernel is compiled once, however often it is called so."""
    function = read(kernel)
    return ir.Call(function.result, function, arguments, is_inlined=False)


def joined_rules(rules: dict[int, ir.Function]) -> ir.Function:
    """One function, which follows the rule for the kind of cell that it is given."""
    parameters = {state.name: state.type for state in STATES} | {"kind": int}
    room = min(INLINED_IN_ALL // len(rules), INLINED_IN_A_RULE)
    return ir.Function(
        "rules",
        parameters,
        NoneType,
        body=_switch([(number, _hastened(rules[number], room)) for number in sorted(rules)]),
        variables=parameters,
        assigned_fields={field for rule in rules.values() for field in rule.assigned_fields},
    )


@lru_cache(maxsize=16)  # undo asks for the same one again and again
def sweep_with(rules: ir.Function, sweeping: Callable[..., None] = sweep) -> ir.Function:
    return read(sweeping, Grid, Turn, rules)


@lru_cache(maxsize=128)  # the compiler knows a tree that it has met before
def _hastened(rule: ir.Function, room: int) -> ir.Function:
    """Inline a rule's first calls, which are its commonest, as far as there is room."""

    def inlined(node: Any) -> Any:
        nonlocal room
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if room <= 0 or not isinstance(node, ir.Statement):
            return node
        node = type(node)(*map(inlined, vars(node).values()))
        if isinstance(node, ir.Call):
            room -= node.function.size
            node.is_inlined = room >= 0
            if node.is_inlined and not node.function.source:  # one of the visitor's own
                node.function = replace(node.function, body=inlined(node.function.body))
        return node

    return replace(rule, body=inlined(rule.body))


def _switch(rules: list[tuple[int, ir.Function]]) -> list[ir.Statement]:
    if len(rules) == 1:  # it is called from two places, and should be compiled once
        return [ir.Call(NoneType, rules[0][1], [*STATES], is_inlined=False)]
    half = len(rules) // 2
    test = ir.Operation(bool, "lt", [ir.Local(int, "kind"), ir.Constant(int, rules[half][0])])
    return [ir.If(test, _switch(rules[:half]), _switch(rules[half:]))]
