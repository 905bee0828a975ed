"""Argument checks. Each returns a clean value, or raises a ValueError that names the argument."""

import json
import re
from collections.abc import Iterable

import numpy as np

NUMBERS = (int, float, np.integer, np.floating)
FAR_CELLS = 1e6  # coordinates may lie outside the world, up to here
MAX_JSON_DEPTH, MAX_TITLE_LETTERS = 32, 60
STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def number(name: str, value: object, low: float = -FAR_CELLS, high: float = FAR_CELLS) -> float:
    if isinstance(value, NUMBERS) and not isinstance(value, bool) and low <= value <= high:
        return float(value)
    raise ValueError(f"{name} must be a number from {low:.10g} to {high:.10g}, not {value!r:.40}")


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and low <= value <= high:
        return int(value)
    raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r:.40}")


def switch(name: str, value: object) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise ValueError(f"{name} must be True or False, not {value!r:.40}")


def choice(name: str, value: object, options: Iterable[str]) -> str:
    """Names ignore case."""
    known = list(options)
    if isinstance(value, str) and value.lower() in known:
        return value.lower()
    raise ValueError(f"{name} must be one of {', '.join(known)}, not {value!r:.40}")


def title(name: str, value: object) -> str:
    if isinstance(value, str) and value.strip() and len(value) <= MAX_TITLE_LETTERS:
        return value
    raise ValueError(f"{name} must be 1 to {MAX_TITLE_LETTERS} letters, not {value!r:.40}")


def color(name: str, value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        digits = value[1:].lower()
        return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    raise ValueError(f'{name} must be a colour such as "#ffcc66", not {value!r:.40}')


def point(name: str, value: object) -> tuple[float, float]:
    if isinstance(value, tuple | list) and len(value) == 2:
        return number(name, value[0]), number(name, value[1])
    raise ValueError(f"{name} must be a pair (x, y), not {value!r:.40}")


def shallow(json_text: str) -> str:
    """Pyodide does not survive parsing JSON that nests thousands deep."""
    depth = 0
    for token in STRING_OR_BRACKET.finditer(json_text):
        depth += bool(token[1]) - bool(token[2])
        if depth > MAX_JSON_DEPTH:
            raise json.JSONDecodeError("It nests too deep", json_text, token.start())
    return json_text
