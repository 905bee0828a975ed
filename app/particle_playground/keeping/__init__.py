"""Keeping a world: as a file, as a link, and in an undo history. See docs/scene-format.md."""

from .files import GradualSave, load, save
from .history import History
from .links import MAX_LINK_LETTERS, from_link, to_link

__all__ = ["MAX_LINK_LETTERS", "GradualSave", "History", "from_link", "load", "save", "to_link"]
