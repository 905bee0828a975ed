"""The types of the kernel language, and the numbers that each is flattened into.

| type                     | is written as          | is made of                     |
| int, float, bool, None   | that class             | itself; None of nothing        |
| a state                  | its class              | its address                    |
| a record, a packed one   | its class              | its fields; its bits           |
| a tuple                  | a tuple of types       | its items                      |
| a kernel                 | that very kernel       | nothing: its type says it all  |
"""

import inspect
from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

from .packed import Packed
from .state import State

Type = Any
SCALARS = (int, float, bool)
OPEN = object()  # declared for a parameter that takes the type of each argument that it is given


def is_a(kind: Type, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


def is_record(kind: Type) -> bool:
    return is_a(kind, Packed) or (is_a(kind, tuple) and hasattr(kind, "_fields"))


def declared(hint: object) -> Type:
    """The type that an annotation names, or None if the language has no such type."""
    if hint is None or hint is NoneType:
        return NoneType
    if isinstance(hint, TypeVar) or get_origin(hint) is Callable:
        return OPEN
    if get_origin(hint) is tuple:
        items = tuple(map(declared, get_args(hint)))
        return None if None in items else OPEN if OPEN in items else items
    if is_a(hint, IntEnum):
        return int
    return hint if hint in SCALARS or is_a(hint, State) or is_record(hint) else None


@cache
def fields_of(record: type) -> dict[str, Type]:
    if issubclass(record, Packed):
        return {"bits": int}
    hints = inspect.get_annotations(record, eval_str=True)
    fields = {name: declared(hint) for name, hint in hints.items()}
    for name, kind in fields.items():
        if kind in (None, OPEN, NoneType):
            raise TypeError(f"{record.__name__}.{name} has a type that no record can hold")
    return fields


def parts_of(kind: Type) -> tuple[Type, ...]:
    """What a tuple or a record holds directly."""
    return kind if isinstance(kind, tuple) else tuple(fields_of(kind).values())


@lru_cache(maxsize=512)
def leaves(kind: Type) -> tuple[type, ...]:
    if isinstance(kind, tuple) or is_record(kind):
        return tuple(leaf for part in parts_of(kind) for leaf in leaves(part))
    return (kind,) if kind in SCALARS or is_a(kind, State) else ()


def fits(kind: Type, wanted: Type) -> bool:
    if isinstance(kind, tuple) and isinstance(wanted, tuple):
        return len(kind) == len(wanted) and all(map(fits, kind, wanted))
    return kind is wanted or wanted is OPEN or (is_a(wanted, State) and is_a(kind, wanted))


def name_of(kind: Type) -> str:
    if isinstance(kind, tuple):
        return f"({', '.join(map(name_of, kind))})"
    return kind.__name__ if isinstance(kind, type) else "a kernel"
