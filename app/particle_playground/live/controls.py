"""The sliders and buttons that a script offers."""

import math
from numbers import Integral

from ..common import checks
from .hooks import Function, checked

MAX_CONTROLS = 16
FARTHEST = 1e12


def _step_for(span: float, start: float) -> float:
    """A power of ten; a finer one if that puts the start and the end on notches."""
    usual = math.floor(math.log10(span) - 1.5)
    for step in (10.0**power for power in range(usual, usual - 4, -1)):
        if all(abs(math.remainder(each, step)) < step / 1e4 for each in (span, start)):
            return step
    return 10.0**usual


class Slider:
    __slots__ = ("_on_change", "_value", "high", "low", "name", "step")

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        value: float | None,
        step: float | None,
        on_change: Function | None,
    ) -> None:
        self.name = checks.title("name", name)
        self.low = checks.number("low", low, -FARTHEST, FARTHEST)
        self.high = checks.number("high", high, -FARTHEST, FARTHEST)
        span = self.high - self.low
        if not span > 1 / FARTHEST:
            raise ValueError(f"high must be more than low, which is {low}, not {high}")
        if step is None:
            is_whole = span > 1 and all(isinstance(n, Integral) for n in (low, high, value or 0))
            start = self.low if value is None else checks.number("value", value, low, high)
            step = 1 if is_whole else _step_for(span, start - self.low)
        self.step = checks.number("step", step, span / 1e9, span)
        self._on_change: Function | None = None
        self._value = self.low
        self.value = low if value is None else value
        self._on_change = None if on_change is None else checked("on_change", on_change)

    def __repr__(self) -> str:
        return f"<slider {self.name!r} at {self.value}>"

    @property
    def value(self) -> float:
        """An int if every notch is a whole number, so that it can count or index."""
        is_whole = self.step.is_integer() and self._value.is_integer() and self.low.is_integer()
        return int(self._value) if is_whole else self._value

    @value.setter
    def value(self, value: float) -> None:
        before, self._value = self._value, checks.number("value", value, self.low, self.high)
        if self._on_change and self._value != before:
            self._on_change()

    def describe(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("name", "low", "high", "step", "value")}


class Button:
    def __init__(self, name: str, function: Function) -> None:
        self.name, self._function = checks.title("name", name), checked("function", function)

    def __repr__(self) -> str:
        return f"<button {self.name!r}>"

    def press(self) -> None:
        self._function()

    __call__ = press  # a decorator gives it its function's name

    def describe(self) -> dict[str, object]:
        return {"name": self.name}


class Controls(dict[str, Slider | Button]):
    def offer(self, control: Slider | Button) -> None:
        """It takes the place of one with the same name."""
        if len(self) >= MAX_CONTROLS and control.name not in self:
            raise ValueError(f"a world has at most {MAX_CONTROLS} sliders and buttons")
        self[control.name] = control

    def work(self, name: str, value: float | None) -> None:
        """As a hand does. The control may have gone since it was shown."""
        control = self.get(name)
        if isinstance(control, Button):
            control.press()
        elif control and value is not None:
            control.value = min(max(value, control.low), control.high)
