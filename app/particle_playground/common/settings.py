"""Settings that can check a value and describe themselves, so that the page can draw them."""

from dataclasses import asdict, dataclass
from typing import Any

from . import checks

MAX_COLORS = 8


@dataclass(frozen=True)
class Setting:
    label: str

    def check(self, name: str, value: object) -> Any:
        raise NotImplementedError

    def describe(self, name: str) -> dict[str, object]:
        return {"name": name, "control": type(self).__name__.lower(), **asdict(self)}


@dataclass(frozen=True)
class Slider(Setting):
    low: float
    high: float
    step: float
    unit: str = ""
    limit: float | None = None  # scripts may go this far beyond the slider's end

    def check(self, name: str, value: object) -> float:
        return checks.number(name, value, self.low, self.limit or self.high)


@dataclass(frozen=True)
class Count(Slider):
    def check(self, name: str, value: object) -> int:
        return checks.whole(name, value, int(self.low), int(self.limit or self.high))


@dataclass(frozen=True)
class Switch(Setting):
    def check(self, name: str, value: object) -> bool:
        return checks.switch(name, value)


@dataclass(frozen=True)
class Options(Setting):
    options: tuple[str, ...]

    def check(self, name: str, value: object) -> str:
        return checks.choice(name, value, self.options)


@dataclass(frozen=True)
class Text(Setting):
    most: int  # letters

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str) and len(value) <= self.most:
            return value
        raise ValueError(f"{name} must be at most {self.most} letters, not {value!r:.40}")


@dataclass(frozen=True)
class Colors(Setting):
    least: int = 1
    most: int = MAX_COLORS

    def check(self, name: str, value: object) -> tuple[str, ...]:
        colors = [value] if isinstance(value, str) else value
        if not isinstance(colors, list | tuple) or not self.least <= len(colors) <= self.most:
            raise ValueError(
                f"{name} must be {self.least} to {self.most} colours, not {value!r:.40}"
            )
        return tuple(checks.color(name, color) for color in colors)
