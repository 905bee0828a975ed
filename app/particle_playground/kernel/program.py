"""A kernel's WebAssembly. A built site has it ready, and so starts without loading the compiler."""

import pickle
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from .errors import Fault

STORE = Path(__file__).with_name("programs.pickle")  # only a built site has it


class Program(NamedTuple):
    binary: bytes
    faults: list[tuple[str, Fault]]  # the fault global is an index into these


def program_of(function: FunctionType) -> Program:
    if stored := _stored().get(full_name(function)):
        return stored
    from .codegen import compile_program
    from .statements import read_entry

    return compile_program(read_entry(function))


def full_name(function: FunctionType) -> str:
    return f"{function.__module__}.{function.__qualname__}"


@cache
def _stored() -> dict[str, Program]:
    return pickle.loads(STORE.read_bytes()) if STORE.exists() else {}
