"""Warns when a misspelt attribute is set, which Python would take for a new one."""

import warnings
from collections.abc import Iterable

LIKENESS = 0.72  # two swapped letters in a name of four come to 0.75


def warn_of_slip(owner: str, name: str, settable: Iterable[str], advice: str = "") -> None:
    """For `__setattr__` to call. Without `advice`, a name like no other is the user's own."""
    from difflib import get_close_matches  # late, to spare the page's start

    if not advice and not name.startswith("_"):
        for meant in get_close_matches(name.lower(), settable, 1, LIKENESS):
            advice = f"Did you mean {meant}?"
    if advice:
        message = f"{name} is not a setting of {owner}, so it does nothing. {advice}"
        warnings.warn(message, stacklevel=3)
