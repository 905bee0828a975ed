"""What can be told from its tree about whether a loop's turns are independent."""

from collections import Counter

from . import ir

# The ways to gather a result from turns in any order, and what each starts from.
GATHERINGS = {"add": 0, "or": 0, "xor": 0, "and": -1, "min": 2**31 - 1, "max": -(2**31)}


class Dependence(Exception):
    """Why one turn depends on another."""


def gathering(node: ir.Assign) -> tuple[str, ir.Expression] | None:
    """How and what, if this is such as `total += more` or `most = max(most, more)`."""
    match node.value:
        case ir.Operation(kind, name, [first, more]) if kind is not float and name in GATHERINGS:
            return (name, more) if first == node.target else None
    return None


def reductions(loop: ir.For, outer: set[str]) -> dict[str, str]:
    """The variables from before a loop that it changes, each with its way of gathering."""
    if ir.jumps_out(loop.body) - {"continue"}:
        raise Dependence("an independent loop cannot be left by `break` or `return`")
    changed = outer & set(ir.assigned_names(loop))
    found: dict[str, str] = {}
    mentions: Counter[str] = Counter()
    for node in ir.walk(loop.body):
        match node:
            case ir.Local(_, name):
                mentions[name] += 1
            case ir.Assign(ir.Local(_, name)) if name in changed and (how := gathering(node)):
                if found.setdefault(name, how[0]) == how[0]:
                    mentions[name] -= 2
    for name in sorted(changed):
        if mentions[name] or name not in found or name == loop.counter:
            raise Dependence(
                f"`{name}` is carried from turn to turn: an independent loop may only gather "
                "into an int or a bool, with one of +=, |=, &=, ^=, min and max, and not read it"
            )
    return found
