"""The drawing tools that need more than a brush, and undo."""

from .clipboard import Clip, copy, mirrored, paste, picture_of, rotated
from .erasing import erase
from .figures import ellipse, outline
from .flooding import flood
from .history import History
from .pictures import from_picture
from .resizing import resized

__all__ = [
    "Clip",
    "History",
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
