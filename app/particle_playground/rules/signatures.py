"""Finds a source's own functions, which are those with no decorator, and checks their `def`s."""

import ast
from dataclasses import dataclass

from .expressions import FUNCTIONS, ExpressionReader
from .mistakes import refuse, suggestion
from .values import Names, Value

MAX_PARAMETERS = 8
TAKEN = (*FUNCTIONS, "range", "material", "reaction", "cell")


@dataclass(frozen=True)
class Signature:
    node: ast.FunctionDef
    parameters: tuple[str, ...]
    defaults: dict[str, Value]

    @property
    def example(self) -> str:
        return f"`{self.node.name}({', '.join(self.parameters)})`"

    def bound(self, call: ast.Call) -> dict[str, ast.expr]:
        """A call's arguments, by the names of their parameters."""
        advice = f"Write it like this: {self.example}."
        given = dict(zip(self.parameters, call.args, strict=False))
        for keyword in call.keywords:
            if keyword.arg not in self.parameters or keyword.arg in given:
                hint = suggestion(keyword.arg or "", self.parameters - given.keys(), advice)
                refuse(keyword, f"`{self.node.name}` does not take this.{hint}")
            given[keyword.arg] = keyword.value
        if len(call.args) > len(self.parameters):
            refuse(call, f"This gives `{self.node.name}` too much. {advice}")
        if missing := [each for each in self.parameters if each not in {*given, *self.defaults}]:
            refuse(call, f"`{self.node.name}` needs `{missing[0]}`. {advice}")
        return given


def rules_in(tree: ast.Module) -> list[ast.FunctionDef]:
    return [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.decorator_list]


def functions_in(tree: ast.Module) -> list[ast.FunctionDef]:
    everything = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    return [node for node in everything if not node.decorator_list]


def read_signatures(tree: ast.Module, names: Names) -> dict[str, Signature]:
    signatures: dict[str, Signature] = {}
    taken = {*TAKEN, *names, *(rule.name for rule in rules_in(tree))}
    for node in functions_in(tree):
        if node.name in taken or node.name in signatures:
            refuse(node, f"`{node.name:.40}` is taken. Give this function another name.")
        signatures[node.name] = _signature(node, names)
    return signatures


def _signature(node: ast.FunctionDef, names: Names) -> Signature:
    given = node.args
    if given.posonlyargs or given.vararg or given.kwonlyargs or given.kwarg:
        refuse(node, "A function takes plain names, as in `def push(cell, way=DOWN):`.")
    if len(given.args) > MAX_PARAMETERS:
        refuse(given.args[MAX_PARAMETERS], f"A function may take {MAX_PARAMETERS} things.")
    parameters = tuple(each.arg for each in given.args)
    for nth, each in enumerate(given.args):
        if each.arg in names or each.arg in parameters[:nth]:
            refuse(each, f"`{each.arg:.40}` is taken. Choose another name.")
    values = [ExpressionReader(names).value(default) for default in given.defaults]
    defaults = dict(zip(reversed(parameters), reversed(values), strict=False))
    return Signature(node, parameters, defaults)


def unused_in(tree: ast.Module) -> list[ast.FunctionDef]:
    """The functions that no rule names, even by way of others."""
    unused, pending = {node.name: node for node in functions_in(tree)}, rules_in(tree)
    while pending and unused:
        for part in ast.walk(pending.pop()):
            if isinstance(part, ast.Name) and part.id in unused:
                pending.append(unused.pop(part.id))
    return list(unused.values())
