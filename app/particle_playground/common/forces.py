"""The settings that act on a whole world."""

from dataclasses import dataclass, field, fields
from typing import Any

from .settings import Setting, Slider


def _setting(default: float, setting: Setting) -> Any:
    return field(default=default, metadata={"setting": setting})


@dataclass
class Forces:
    gravity: float = _setting(160.0, Slider("Gravity", -1000, 1000, 10, "cells/s²"))
    wind: float = _setting(0.0, Slider("Wind", -500, 500, 5, "cells/s²"))
    drag: float = _setting(0.1, Slider("Drag", 0, 5, 0.05, "/s", limit=60))
    bounce: float = _setting(0.5, Slider("Bounce", 0, 1, 0.05))
    viscosity: float = _setting(0.5, Slider("Honey's viscosity", 0, 1, 0.05))


FORCES: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Forces)}
