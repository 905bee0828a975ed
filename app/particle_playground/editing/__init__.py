"""The drawing tools that need more than a brush."""

from .clipboard import Clip, copy, paste
from .figures import ellipse, outline
from .flooding import flood
from .pictures import from_picture
from .resizing import resized

__all__ = ["Clip", "copy", "ellipse", "flood", "from_picture", "outline", "paste", "resized"]
