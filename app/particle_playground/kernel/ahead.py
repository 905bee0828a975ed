"""Compiles a package's entries when the site is built, which spares each visit the wait.

The result goes into the same archive as the sources, so the two cannot fall out of step.
"""

import importlib
import pickle
import re
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType

from . import ir
from .codegen import compile_program
from .gpu.shaders import plan_schedule
from .program import full_name
from .source import is_entry, is_schedule
from .statements import is_open, read_entry


def compile_ahead(package: Path) -> bytes:
    """What belongs in `program.STORE`."""
    return pickle.dumps({name: compile_program(tree) for name, tree in _trees(package).items()})


def plan_ahead(package: Path) -> bytes:
    """What belongs in `gpu.plan.PLANS`."""
    schedules = {name: tree for name, tree in _trees(package).items() if is_schedule(tree.source)}
    return pickle.dumps({name: plan_schedule(tree) for name, tree in schedules.items()})


def _trees(package: Path) -> dict[str, ir.Function]:
    return {full_name(each): read_entry(each) for each in _entries(package) if not is_open(each)}


def _entries(package: Path) -> Iterator[FunctionType]:
    """Only modules that use the mark are imported, as some others need a browser."""
    for source in sorted(package.rglob("*.py")):
        if re.search(rb"^@(entry|schedule)\b", source.read_bytes(), re.MULTILINE):
            name = ".".join(source.relative_to(package.parent).with_suffix("").parts)
            yield from filter(is_entry, vars(importlib.import_module(name)).values())
