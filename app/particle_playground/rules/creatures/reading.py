"""Reads the creatures' texts, with the compiler that reads a visitor's."""

from functools import cache

from ...grid.catalog import NUMBERS
from ...kernel import ir
from ...kernel.codegen import compile_program
from ..declarations import Definition, declared, read_definitions
from ..linking import joined_rules, sweep_with
from ..parsing import parse
from . import NAMES, source


@cache
def definitions() -> list[Definition]:
    """Names mean the built-in materials here, whatever a world's own are called."""
    trees = {text: parse(text) for text in map(source, NAMES)}
    new = [name for tree in trees.values() for name in declared(tree) if name not in NUMBERS]
    return [
        definition
        for text, tree in trees.items()
        for definition in read_definitions(tree, text, [*NUMBERS, *new])
    ]


@cache
def joined() -> ir.Function:
    moving = (each for each in definitions() if each.rule.tree.body)
    return joined_rules({NUMBERS[each.material.name]: each.rule.tree for each in moving})


@cache
def compiled() -> bytes:
    return compile_program(sweep_with(joined())).binary
