"""Compiles a package's kernels when the site is built, which spares each visit the wait.

The result goes into the same archive as the sources, so the two cannot fall out of step.
"""

import ast
import importlib
import pickle
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType

from .codegen import compile_program
from .program import full_name
from .source import is_kernel
from .statements import read


def compile_ahead(package: Path) -> bytes:
    """What belongs in `program.STORE`."""
    sources = sorted(package.rglob("*.py"))
    entries = [entry for source in sources for entry in _entries(package, source)]
    return pickle.dumps({full_name(entry): compile_program(read(entry)) for entry in entries})


def _entries(package: Path, source: Path) -> Iterator[FunctionType]:
    """The kernels that a module hands to a machine's `run`."""
    module = ".".join(source.relative_to(package.parent).with_suffix("").parts)
    nodes = list(ast.walk(ast.parse(source.read_bytes())))
    known = {node.name for node in nodes if isinstance(node, ast.alias | ast.FunctionDef)}
    for node in nodes:
        match node:
            case ast.Call(ast.Name("run") | ast.Attribute(attr="run" | "_run"), [first, *_]):
                names = {part.id for part in ast.walk(first) if isinstance(part, ast.Name)}
                for name in sorted(names & known):
                    if is_kernel(value := getattr(importlib.import_module(module), name, None)):
                        yield value
