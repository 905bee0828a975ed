"""The drawing tools that need more than a brush."""

from .clipboard import Clip, copy, paste, picture_of
from .erasing import erase
from .figures import ellipse, outline
from .flooding import flood
from .pictures import from_picture
from .resizing import resized
from .turning import mirrored, rotated

__all__ = [
    "Clip",
    "copy",
    "ellipse",
    "erase",
    "flood",
    "from_picture",
    "mirrored",
    "outline",
    "paste",
    "picture_of",
    "resized",
    "rotated",
]
