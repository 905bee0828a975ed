"""A scene as text that can stand in a URL's fragment."""

import base64
import re
from functools import cache
from itertools import product
from urllib.parse import unquote

from ..simulation.simulation import Simulation
from .compact import Loss
from .container import without_tail
from .files import load, save_light

MAX_LINK_LETTERS = 32_000
# What a Discord message and a Telegram one hold beside the site's address, and what servers pass.
SHORT_LINK_LETTERS = 1_940, 4_036, 8_000
# Mail wraps and quotes lines, Markdown escapes, and pages add invisible places to break a word.
PADDING = re.compile(r"[\s=>\\\u00ad\u200b]")


def to_link(simulation: Simulation) -> str:
    """It gives up the least that brings it under the lowest limit that it can meet."""

    @cache
    def text(loss: Loss) -> str:
        data = save_light(simulation, loss, MAX_LINK_LETTERS * 3 // 4) or b""
        letters = base64.urlsafe_b64encode(data).decode().rstrip("=")
        return letters + "A" * letters.endswith(("-", "_"))  # which chat would leave off

    for most, loss in product((*SHORT_LINK_LETTERS, MAX_LINK_LETTERS), Loss):
        if 0 < len(text(loss)) <= most:
            return text(loss)
    raise ValueError(
        f"this scene needs more than the {MAX_LINK_LETTERS:,} characters that a link holds: "
        "share it as a file instead"
    )


def from_link(text: str) -> Simulation:
    """A link states its own length, so whatever has been stuck to its end is ignored."""
    if not isinstance(text, str):
        raise ValueError(f"text must be the text of a link, not {type(text).__name__}")
    longest = 2 * MAX_LINK_LETTERS
    unescaped = unquote(unquote(text[:longest]))  # a redirect may have escaped the escapes
    letters = PADDING.sub("", re.split(r"[?&#]", unescaped, maxsplit=1)[0])
    if len(letters) > MAX_LINK_LETTERS or len(text) > longest:
        raise ValueError(f"the link is too long: one holds {MAX_LINK_LETTERS:,} characters")
    # `load` names the cause: a stray letter fails a checksum, and a lone last one adds no byte.
    letters = re.sub(r"[^A-Za-z0-9_-]", "A", letters)
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    return load(without_tail(base64.urlsafe_b64decode(whole + "==")), "link")
