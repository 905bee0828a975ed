"""Storing a world as a file or as a link. See docs/scene-format.md."""

from .files import GradualSave, load, save
from .links import MAX_LINK_LETTERS, from_link, to_link

__all__ = ["MAX_LINK_LETTERS", "GradualSave", "from_link", "load", "save", "to_link"]
