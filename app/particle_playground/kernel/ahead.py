"""Compiles a package's entries when the site is built, which spares each visit the wait.

The result goes into the same archive as the sources, so the two cannot fall out of step.
"""

import importlib
import pickle
import re
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType

from .codegen import compile_program
from .program import full_name
from .source import is_entry
from .statements import is_open, read_entry


def compile_ahead(package: Path) -> bytes:
    """What belongs in `program.STORE`."""
    found = {full_name(entry): entry for entry in _entries(package) if not is_open(entry)}
    return pickle.dumps({name: compile_program(read_entry(found[name])) for name in found})


def _entries(package: Path) -> Iterator[FunctionType]:
    """Only modules that use the mark are imported, as some others need a browser."""
    for source in sorted(package.rglob("*.py")):
        if re.search(rb"^@(entry|schedule)\b", source.read_bytes(), re.MULTILINE):
            name = ".".join(source.relative_to(package.parent).with_suffix("").parts)
            yield from filter(is_entry, vars(importlib.import_module(name)).values())
