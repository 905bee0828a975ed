"""Draws words in white, and emoji in their colours, with the browser's fonts or the system's."""

import math
import re
import sys
import unicodedata

import numpy as np

from ..pictures import Pixels, trimmed
from .signs import JOINER

if sys.platform == "emscripten":
    from .in_browser import line_of
else:
    from .in_pillow import line_of

MAX_TEXT_LETTERS, MAX_LINES = 80, 6
EMOJI_PIXELS = 44
LEADING = 0.3  # between lines, of the font's size
LINE_WIDTHS = 2.0  # a line's height, in the widths of narrow letters


def cleaned(name: str, text: object) -> str:
    """With single spaces, plain line ends, and no control characters."""
    if isinstance(text, str) and len(text) <= 4 * MAX_TEXT_LETTERS:
        lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
        clean = re.sub(
            "[\0-\t\v-\x1f\x7f-\x9f\ufeff\ud800-\udfff]", "", "\n".join(filter(None, lines))
        )
        if clean.strip() and len(clean) <= MAX_TEXT_LETTERS and clean.count("\n") < MAX_LINES:
            return clean
    raise ValueError(
        f"{name} must be 1 to {MAX_TEXT_LETTERS} letters in at most {MAX_LINES} lines, "
        f"not {text!r:.40}"
    )


def width_of(text: str) -> int:
    """About, in narrow letters."""
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in spacing)


def wrapped(text: str, aspect: float) -> str:
    """Broken into the lines that can be drawn largest in a box so many times as wide as high."""

    def smallness(lines: list[str]) -> float:
        needed = max(max(map(width_of, lines)) / aspect, LINE_WIDTHS * len(lines), 9 / aspect)
        return math.inf if len(lines) > MAX_LINES else needed

    ways = (_broken(text, room) for room in range(max(width_of(text), 1), 0, -1))
    return "\n".join(min(ways, key=smallness))


def _broken(text: str, room: int) -> list[str]:
    """At spaces, and before emoji and the letters of scripts that have none."""
    lines = []
    for paragraph in text.split("\n"):
        starts = [
            n for n in range(len(paragraph)) if not n or _may_break(*paragraph[n - 1 : n + 1])
        ]
        lines.append("")
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            word = paragraph[start:end]
            if lines[-1].strip() and width_of(lines[-1] + word) > room:
                lines.append("")
            lines[-1] = (lines[-1] + word).lstrip()
    return lines


def _may_break(before: str, letter: str) -> bool:
    """Thai has no spaces either, but a syllable begins at each vowel that is written first."""
    name = unicodedata.name(letter, "")
    is_emoji = unicodedata.category(letter) == "So" and not name.startswith("REGIONAL")  # a flag
    is_whole = (
        name.startswith(("CJK", "HIRAGANA LETTER", "KATAKANA LETTER")) and "SMALL" not in name
    )
    return before != JOINER and (is_emoji or is_whole or letter in " เแโใไ")


def lettered(name: str, text: str, size: int) -> Pixels:
    """Centred lines, in a font of so many pixels."""
    lines = [trimmed(line_of(line, size)) for line in cleaned(name, text).split("\n")]
    width = max(line.shape[1] for line in lines)
    if not width:
        raise ValueError(f"{name} has nothing that can be seen: {text!r:.40}")
    rows = []
    for line in lines:
        left = (width - line.shape[1]) // 2
        margins = (0, round(LEADING * size)), (left, width - line.shape[1] - left), (0, 0)
        rows.append(np.pad(line, margins))
    return trimmed(np.concatenate(rows))
