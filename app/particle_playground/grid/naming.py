"""What built-in materials are called in a world whose own materials have taken their names.

A scene or script may be older than a built-in material, and use its name for one of its own. There
the name goes on meaning the own material, and the built-in one is "built-in NAME".
"""

from collections.abc import Collection
from dataclasses import replace

from .catalog import MATERIALS
from .material import Material

# No own material has ever had these names. The number must never grow.
RESERVED = frozenset(each.name for each in MATERIALS[:29])


def built_ins_beside(own: Collection[str]) -> list[Material]:
    """Those that give way leave the palette. No own name has a space, so the new name is free."""
    return [
        replace(each, name=f"built-in {each.name}", group="") if each.name in own else each
        for each in MATERIALS
    ]
