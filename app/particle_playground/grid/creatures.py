"""The materials that are alive, and move."""

from .material import Material

CREATURES: tuple[Material, ...] = ()
