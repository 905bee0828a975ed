"""Answers a view's requests. Each is some commands, and asks for what the view does not have yet.

It runs only when asked. A widget may be shown many times, so each request says who it is from.
"""

import io
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import asdict
from typing import Any

from ..common import checks
from ..export.tracebacks import report
from ..grid.material import Material
from ..studio.clock import TICKING_SECONDS
from ..studio.description import describe
from ..studio.studio import Studio
from ..studio.tools.base import Tool
from ..studio.tools.painting import Brush
from ..studio.tools.poking import poke_or
from ..world import World
from .picture import Picture
from .playback import Playback

COMMANDS = ("play", "step", "press", "move", "release", "work")
MAX_SHOWN_LETTERS = 10_000
Reply = tuple[dict[str, Any], list[bytes]]


class Player:
    def __init__(self, world: World, is_playing: bool, scale: int | None) -> None:
        self.world, self._picture = world, Picture(world, scale)
        self._playback = Playback.of(world)
        self._studio = Studio(world)  # for its brush alone, so that no steps to undo pile up
        self._gesture: Tool | None = None
        self._is_pressed = self._is_press_unseen = False
        self._materials: list[Material] = []
        self._palette_version = 0
        self._errors: list[str] = []
        self._heard: dict[str, int] = {}  # how many commands each asker has had carried out
        self.play(is_playing)

    def answer(self, request: dict[str, Any]) -> Reply:
        """The reply, and the picture if there is a new one."""
        printed = io.StringIO()  # it belongs to no cell, so a notebook would lose it
        # A served marimo app has a thread for each visitor, and they share one stdout.
        has_stdout = threading.current_thread() is threading.main_thread()
        try:
            with redirect_stdout(printed) if has_stdout else nullcontext():
                self._run(self._unheard(request))
            return self._reply(request, printed.getvalue())
        except KeyboardInterrupt as interrupt:
            self.play(False)
            self._errors.append(report(interrupt))
            return self._reply(request, printed.getvalue())

    def _unheard(self, request: dict[str, Any]) -> list[list[Any]]:
        """Requests may be lost or overtake each other, so commands are sent until answered."""
        heard, first = self._heard.get(request["asker"], 0), request["first"]
        commands: list[list[Any]] = request["commands"][max(heard - first, 0) :]
        self._heard[request["asker"]] = max(heard, first + len(request["commands"]))
        return commands

    def _run(self, commands: list[list[Any]]) -> None:
        for name, *details in commands:
            with self._reporting():
                getattr(self, checks.choice("command", name, COMMANDS))(*details)
        deadline = time.monotonic() + TICKING_SECONDS
        for _ in range(self._playback.due_ticks()):
            self.step()
            if time.monotonic() > deadline:
                break

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a script's `exit()` must not end the kernel
            self._errors.append(report(error)[-MAX_SHOWN_LETTERS:])

    # Commands

    def play(self, is_playing: bool) -> None:
        self._playback.play(is_playing)
        self.world.pointer.down, self._is_press_unseen = self._is_pressed, False

    def step(self) -> None:
        with self._reporting():
            if self._gesture:
                self._gesture.hold()
            self.world.step()
        if self._is_press_unseen:
            self.world.pointer.down, self._is_press_unseen = self._is_pressed, False

    def press(self, x: float, y: float, material: str | None, radius: float) -> None:
        self.release()
        self.move(x, y)
        self.world.pointer.down = self._is_pressed = True
        self._is_press_unseen = self._playback.is_playing  # hooks see even the quickest click
        if material is not None:
            self._studio.set("material", material)
            self._studio.set("size", radius)
            gesture = poke_or(Brush(self._studio, (x, y)))
            gesture.press()
            self._gesture = gesture

    def move(self, x: float, y: float) -> None:
        self.world.pointer.x, self.world.pointer.y = self.world.within(x, y)
        if self._gesture:
            self._gesture.drag((x, y))

    def release(self) -> None:
        gesture, self._gesture, self._is_pressed = self._gesture, None, False
        self.world.pointer.down = self._is_press_unseen
        if gesture:
            gesture.release()

    def work(self, name: str, value: float | None) -> None:
        self.world.live.controls.work(name, value)

    # The reply

    def _reply(self, request: dict[str, Any], printed: str) -> Reply:
        world, picture, has = self.world, self._picture, request["has"]
        is_playing = self._playback.is_playing
        picture.refresh(may_move=is_playing or self._is_pressed)
        files = [] if has["picture"] == picture.version else [picture.file()]
        reply = {
            "asker": request["asker"],
            "number": request["number"],
            "heard": self._heard.get(request["asker"], 0),
            "tick": world.tick,
            "isPlaying": is_playing,
            "isResting": not is_playing or (picture.is_still and not world.live.hooks),
            "picture": picture.version,
            "palette": self._palette(has["palette"]),
            "labels": [asdict(label) for label in world.props.labels],
            "controls": [control.describe() for control in world.live.controls.values()],
            "charts": None if has["charts"] is None else self._charts(has["charts"]),
            "printed": printed[-MAX_SHOWN_LETTERS:],
            "errors": self._errors,
        }
        self._errors = []
        return reply, files

    def _palette(self, known_version: int) -> dict[str, object] | None:
        materials = list(self.world.matter.materials)
        if materials != self._materials:
            self._materials = materials
            self._palette_version += 1
        if known_version == self._palette_version:
            return None
        return {"version": self._palette_version, "materials": describe(materials)["materials"]}

    def _charts(self, known_versions: list[int]) -> list[dict[str, object]]:
        return [
            {
                "name": name,
                "version": chart.version,
                "data": None if chart.version in known_versions else chart.describe(),
            }
            for name, chart in self.world.plots.charts.items()
        ]
