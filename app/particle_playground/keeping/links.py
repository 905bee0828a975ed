"""A scene as text that can stand in a URL's fragment."""

import base64
import re

from ..world import World
from .files import load, save_light

MAX_LINK_LETTERS = 32_000
SHORT_LINK_LETTERS = 8_000  # which any server or chat program passes on


def to_link(world: World) -> str:
    """A link that would be long goes without smoke and steam, and rounds heat further."""
    for is_terse in (False, True):
        text = base64.urlsafe_b64encode(save_light(world, is_terse)).decode().rstrip("=")
        if len(text) <= SHORT_LINK_LETTERS:
            break
    if len(text) > MAX_LINK_LETTERS:
        raise ValueError(
            f"this scene needs {len(text):,} characters and a link holds {MAX_LINK_LETTERS:,}: "
            "share it as a file instead"
        )
    return text


def from_link(text: str) -> World:
    """White space is ignored, as mail programs wrap long lines."""
    if not isinstance(text, str):
        raise ValueError(f"text must be the text of a link, not {type(text).__name__}")
    letters = "".join(text[: 2 * MAX_LINK_LETTERS].split()).rstrip("=")
    if len(letters) > MAX_LINK_LETTERS or len(text) > 2 * MAX_LINK_LETTERS:
        raise ValueError(f"the link is too long: one holds {MAX_LINK_LETTERS:,} characters")
    # `load` names the cause: a stray letter fails a checksum, and a lone last one adds no byte.
    letters = re.sub(r"[^A-Za-z0-9_-]", "A", letters)
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    return load(base64.urlsafe_b64decode(whole + "=="), "link")
