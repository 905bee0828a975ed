"""How a material's sprite is written. `rules` checks sprites, and `render` draws them."""

Sprite = tuple[tuple[str, ...], ...]  # pictures, each as its rows

CLEAR = "."
CENTRE = "@"  # the cell itself, in the first colour; digits are the colours, from 1
MAX_PICTURES, MAX_SIDE = 4, 11


def pictures(text: str) -> Sprite:
    """They are written side by side, with spaces between."""
    return tuple(zip(*map(str.split, text.strip().split("\n")), strict=True))
