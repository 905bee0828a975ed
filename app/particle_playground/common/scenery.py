"""What lies behind a world."""

from dataclasses import dataclass

from . import checks
from .settings import Setting

NIGHT, DAY, TRANSPARENT = BACKGROUNDS = "night", "day", "transparent"


@dataclass(frozen=True)
class Background(Setting):
    """One of its options, or a plain colour."""

    options: tuple[str, ...] = BACKGROUNDS

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str) and value.startswith("#"):
            return checks.color(name, value)
        if isinstance(value, str) and value.lower() in self.options:
            return value.lower()
        wanted = f'{", ".join(self.options)} or a colour such as "#f4efe6"'
        raise ValueError(f"{name} must be {wanted}, not {value!r:.40}")


BACKGROUND = Background("Background")
