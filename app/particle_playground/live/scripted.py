"""The part of a `World` through which a script goes on running. See docs/live-scripts.md."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, overload

from numpy.typing import ArrayLike

from ..common import checks
from ..common.shapes import Size
from ..common.units import TICKS_PER_SECOND
from . import Live, Pointer
from .controls import Button, Slider
from .hooks import Function, Hook
from .plots import Plots, Style, Values

LATER: Any = object()  # no function was given, so the call is a decorator


class Scripted(ABC):
    @property
    @abstractmethod
    def size(self) -> Size: ...

    @cached_property
    def live(self) -> Live:
        return Live(Pointer(self.size[0] / 2, self.size[1] / 2))

    @property
    def pointer(self) -> Pointer:
        return self.live.pointer

    @property
    def plots(self) -> Plots:
        return self.live.plots

    def every_tick(self, function: Function) -> Hook:
        return self.live.hooks.add(function)

    @overload
    def after(self, seconds: float) -> Callable[[Function], Hook]: ...
    @overload
    def after(self, seconds: float, function: Function) -> Hook: ...
    def after(self, seconds: float, function: Function = LATER) -> object:
        ticks = max(round(checks.number("seconds", seconds, 0) * TICKS_PER_SECOND), 1)
        if function is LATER:
            return partial(self.after, seconds)
        return self.live.hooks.add(function, ticks)

    def plot(
        self,
        name: str,
        value: Values,
        x: ArrayLike | None = None,
        style: Style = "line",
        xlabel: str = "",
    ) -> None:
        now = self.live.hooks.ticks / TICKS_PER_SECOND
        self.plots.add(name, value, x, now, style, xlabel)

    def slider(
        self,
        name: str,
        low: float = 0,
        high: float = 1,
        value: float | None = None,
        step: float | None = None,
        on_change: Function | None = None,
    ) -> Slider:
        slider = Slider(name, low, high, value, step, on_change)
        self.live.controls.offer(slider)
        return slider

    @overload
    def button(self, name: str) -> Callable[[Function], Button]: ...
    @overload
    def button(self, name: str, function: Function) -> Button: ...
    def button(self, name: str, function: Function = LATER) -> object:
        if function is LATER:
            return partial(self.button, checks.title("name", name))
        button = Button(name, function)
        self.live.controls.offer(button)
        return button
