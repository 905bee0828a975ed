"""Reads a `sprite` setting: pictures side by side, drawn in digits."""

import ast

from ..grid.sprites import CENTRE, CLEAR, MAX_PICTURES, MAX_SIDE, Sprite, pictures
from .mistakes import refuse


def read_sprite(node: ast.expr, colors: int) -> Sprite:
    text = node.value if isinstance(node, ast.Constant) else None
    if not isinstance(text, str) or not text.strip():
        refuse(node, 'Draw a sprite in quotes, with a digit for each colour, as in "11@11".')
    lines = [line.split() for line in text.strip().split("\n")]
    if len({tuple(map(len, line)) for line in lines}) > 1:
        refuse(node, f"Make each line of a sprite as wide as the first. Fill gaps with `{CLEAR}`.")
    sprite = pictures(text)
    if len(sprite) > MAX_PICTURES:
        refuse(node, f"A sprite may have {MAX_PICTURES} pictures.")
    if max(len(lines), *map(len, lines[0])) > MAX_SIDE:
        refuse(node, f"A sprite's pictures may be {MAX_SIDE} cells wide and high.")
    known = {CLEAR, CENTRE, *map(str, range(1, colors + 1))}
    for marks in map("".join, sprite):
        if odd := [mark for mark in marks if mark not in known]:
            advice = f"Use `{CLEAR}`, `{CENTRE}`, and a digit for each colour, up to {colors}."
            refuse(node, f"This sprite has {odd[0]!r} in it. {advice}")
        if marks.count(CENTRE) != 1:
            refuse(node, f"Mark where the cell is with one `{CENTRE}` in each picture.")
    return sprite
