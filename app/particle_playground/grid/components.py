"""The materials that circuits are built of."""

from .material import Material

COMPONENTS: tuple[Material, ...] = ()
