"""Pictures and films of a world, under CPython. Only `record` is public; see docs/notebooks.md."""

from .recording import record

__all__ = ["record"]
