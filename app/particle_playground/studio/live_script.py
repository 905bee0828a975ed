"""Keeps a script running in a studio: its hooks, its controls, and what the page hears of them."""

import signal
import time
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..common.shapes import Point
from ..live.controls import Button, Slider
from .scripting import Console

if TYPE_CHECKING:
    from .studio import Studio

PATIENCE_SECONDS = 5  # the page gives a whole frame 8
NEWS_SECONDS = 0.15  # between one sending of charts and output and the next
NEWS_SHARE = 0.1  # of the time, at most, goes on long charts

# Like `signal.alarm`, which Pyodide lacks: SIGALRM comes after so many seconds, or never after 0.
Alarm = Callable[[float], object]


class Stopped(BaseException):
    """No `except Exception` in the script holds it back."""

    __module__ = "builtins"  # so that a traceback gives only its name


class LiveScript:
    def __init__(self, studio: "Studio", alarm: Alarm | None) -> None:
        self._studio, self._alarm = studio, alarm
        self.console = Console()
        self._click: Point | None = None  # a press that no hook has seen yet
        self._next_news = 0.0
        self._told_controls: dict[str, dict[str, object]] = {}
        self._told_charts: dict[str, int] | None = None

    def start(self, source: str) -> dict[str, object]:
        """It takes the last script's place. One that fails leaves nothing running."""
        studio, self._click = self._studio, None
        studio.world.live.stop()
        self.move_pointer()
        transcript, world = self.console.transcribe(source, studio.world)
        if "traceback" in transcript:
            world.live.stop()
        elif world.plots.has_news:
            world.plots.drop_left_over()
        if world is not studio.world:
            studio.effects.stop()
            studio.adopt(world)
        return transcript

    def note_press(self, point: Point) -> None:
        self._click = point

    def move_pointer(self) -> None:
        """A click that falls between two ticks is down for the next."""
        studio, pointer = self._studio, self._studio.world.pointer
        pointer.down = bool(studio.gestures or self._click)
        if point := self._click or studio.hover:
            pointer.x, pointer.y = studio.world.within(*point)

    def after_tick(self) -> None:
        live = self._studio.world.live
        if live.hooks:
            self.move_pointer()
            self._call(live.hooks.after_tick)
            live.plots.drop_left_over()
        else:
            live.hooks.after_tick()
        self._click = None

    def work(self, name: str, value: float | None) -> None:
        """A button's press is a step to undo. A slider, like the world's own, is not."""
        controls = self._studio.world.live.controls
        if isinstance(controls.get(name), Button):
            self._studio.remember()
        elif name in self._told_controls:  # an echo would pull the slider back from the hand
            self._told_controls[name]["value"] = value
        self.move_pointer()
        self._call(partial(controls.work, name, value))

    def _call(self, function: Callable[[], object]) -> None:
        _, world = self.console.call(partial(self._in_time, function), self._studio.world)
        if world is not self._studio.world:
            self._studio.replace(world)

    def _in_time(self, function: Callable[[], object]) -> None:
        if not self._alarm:
            function()
            return
        signal.signal(signal.SIGALRM, self._give_up)
        self._alarm(PATIENCE_SECONDS)
        try:
            function()
        finally:
            self._alarm(0)

    def _give_up(self, _: int, frame: FrameType | None) -> None:
        if frame and frame.f_code is self._in_time.__code__:
            return  # it has just returned, and nothing must stop the alarm from being called off
        self._studio.world.live.stop()
        raise Stopped(f"this had not returned after {PATIENCE_SECONDS} seconds")

    def news(self) -> dict[str, Any]:
        """What has changed since the page last heard. A chart that has not is sent as None."""
        live, now, news = self._studio.world.live, time.perf_counter(), dict[str, Any]()
        controls = {name: control.describe() for name, control in live.controls.items()}
        if list(controls.items()) != list(self._told_controls.items()) or not self._next_news:
            news["controls"], self._told_controls = list(controls.values()), controls
        is_urgent = self.console.transcript.has_failed or not self._studio.is_running
        if now < self._next_news and not is_urgent:
            return news
        told = self._told_charts
        self._told_charts = {name: chart.version for name, chart in live.plots.charts.items()}
        if self._told_charts != told:
            news["charts"] = [
                (name, None if told and told.get(name) == chart.version else chart.describe())
                for name, chart in live.plots.charts.items()
            ]
        if any((said := self.console.transcript.take()).values()):
            news["said"] = said
        self._next_news = now + max(NEWS_SECONDS, (time.perf_counter() - now) / NEWS_SHARE)
        return news


def without_passed_values(commands: list[list[Any]], studio: "Studio") -> list[list[Any]]:
    """A slider's function may be slow, so it hears only where the hand has got to."""
    controls = studio.world.live.controls
    return [
        command
        for command, following in zip(commands, [*commands[1:], []], strict=False)
        if not (command[0] == "work" and command[:2] == following[:2])
        or not isinstance(controls.get(command[1]), Slider)
    ]
