"""Gives each awake cell of an own material its turn, before the built-in rules have theirs.

It is a module of its own, so a new rule never means compiling the grid's rules again.
"""

from dataclasses import fields, is_dataclass, replace
from types import NoneType
from typing import Any

from ..grid.cell import BURNING, KIND
from ..grid.state import NEXT, NOW, TILE, TILE_SHIFT, Grid, cell_at, tile_at, touch
from ..grid.sweep import row_direction
from ..kernel import ir, kernel
from ..kernel.statements import read
from .turn import Turn

STATES = [ir.Local(Grid, "grid"), ir.Local(Turn, "turn")]


@kernel
def apply_rule(grid: Grid, turn: Turn, kind: int) -> None:
    """`link` puts the visitor's rules in this one's place."""


@kernel
def begin(turn: Turn, x: int, y: int) -> None:
    turn.home_x = x
    turn.home_y = y
    turn.x = x
    turn.y = y
    turn.rolls = 0


@kernel
def is_drowsy(grid: Grid, x: int, y: int) -> bool:
    return grid.sleeps != 0 and not grid.awake[tile_at(grid, x, y)] & NEXT


@kernel
def rehearse(grid: Grid, turn: Turn, x: int, y: int, kind: int) -> None:
    """The cell rolled dice and did nothing. It may sleep only if no roll would do anything.

    So a pile of grains that each pick a side sleeps, and a spore that waits on a chance does not.
    """
    turn.rehearsing = 1
    outcomes = 1
    for script in range(turn.rehearsals[kind]):
        turn.script = script
        turn.outcomes = 1
        apply_rule(grid, turn, kind)
        outcomes = max(outcomes, turn.outcomes)
        if outcomes > turn.rehearsals[kind]:
            touch(grid, x, y)
        if script + 1 == outcomes or not is_drowsy(grid, x, y):
            break
    turn.rehearsing = 0


@kernel
def sweep(grid: Grid, turn: Turn) -> None:
    last_tile = (grid.width - 1) & -TILE
    for y in range(grid.height - 1, -1, -1):
        if grid.sleeps and not grid.awake_rows[(y >> TILE_SHIFT) + 1] & NOW:
            continue
        step = row_direction(grid, y)
        for nth in range((last_tile >> TILE_SHIFT) + 1):
            left = nth * TILE if step > 0 else last_tile - nth * TILE
            if grid.sleeps and not grid.awake[tile_at(grid, left, y)] & NOW:
                continue
            width = min(TILE, grid.width - left)
            x = left - 1 if step > 0 else left + width
            for _ in range(width):
                x += step
                cell = cell_at(grid, x, y)
                if turn.rehearsals[cell & KIND] and not cell & (grid.stamp | BURNING):
                    begin(turn, x, y)
                    apply_rule(grid, turn, cell & KIND)
                    if turn.rolls and is_drowsy(grid, x, y):
                        rehearse(grid, turn, x, y, cell & KIND)


def link(rules: dict[int, ir.Function]) -> ir.Function:
    """The sweep's tree, calling these rules by the number of their material."""
    slot = read(apply_rule)
    assigned = {field for rule in rules.values() for field in rule.assigned_fields}
    switch = replace(slot, body=_switch(sorted(rules.items())), source=None)

    def relinked(node: Any) -> Any:
        if isinstance(node, ir.Function):
            if slot not in node.calls:
                return switch if node is slot else node
            fields_set = node.assigned_fields | assigned
            return replace(node, body=relinked(node.body), assigned_fields=fields_set, source=None)
        if isinstance(node, list):
            return [relinked(item) for item in node]
        if is_dataclass(node) and not isinstance(node, type):
            return replace(node, **{f.name: relinked(getattr(node, f.name)) for f in fields(node)})
        return node

    linked: ir.Function = relinked(read(sweep))
    return linked


def _switch(rules: list[tuple[int, ir.Function]]) -> list[ir.Statement]:
    if len(rules) == 1:
        return [ir.Call(NoneType, rules[0][1], [*STATES])]
    half = len(rules) // 2
    test = ir.Operation(bool, "lt", [ir.Local(int, "kind"), ir.Constant(int, rules[half][0])])
    return [ir.If(test, _switch(rules[:half]), _switch(rules[half:]))]
