"""Falling sand, plumbing and fireworks. The public names are these; see docs/python.md."""

from .particles.effect import Effect
from .world import World

__all__ = ["Effect", "World"]
