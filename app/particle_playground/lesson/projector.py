"""Answers the page for the lesson's world, as `studio.session` does for a playground's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common import checks
from ..render.renderer import View
from ..studio.clock import Clock
from .film import CHAPTERS, Film
from .stage import Layout, Stage

COMMANDS = ("go", "skip", "act", "aim", "tilt")


class Projector:
    """Its first request is "lesson", which is made again whenever the window changes shape."""

    film: Film

    def __init__(self) -> None:
        self._clock = Clock()
        self._sent: dict[str, object] = {}
        self.pixels: NDArray[np.uint8] | None = None

    def handle(self, commands: list[list[Any]], request: str, arguments: list[Any]) -> object:
        self.pixels = None
        for name, *details in commands:
            getattr(self.film, checks.choice("command", name, COMMANDS))(*details)
        return getattr(self, f"on_{request}")(*arguments)

    def on_lesson(self, layout: dict[str, float], gentle: bool, chapter: str | None) -> str:
        """None keeps the chapter. A wrong name plays the first, and what was wrong is returned."""
        chapter = self.film.chapter.name if chapter is None else chapter
        self.film = Film(Stage(Layout(**layout), gentle))
        self._sent.clear()
        try:
            self.film.go(chapter or CHAPTERS[0].name)
        except ValueError as error:
            return str(error)
        return ""

    def on_frame(self, elapsed_seconds: float | None) -> dict[str, object]:
        stage = self.film.stage
        for _ in range(self._clock.ticks(elapsed_seconds or 0)):
            self.film.tick()
        world = stage.world
        pixels = world.draw(View(scale=2, awake=stage.shows_awake, gentle=stage.gentle))
        if world.picture_changed:
            self.pixels = pixels
        shown = self.shown()
        news = {name: value for name, value in shown.items() if self._sent.get(name) != value}
        self._sent = shown
        return {
            "values": news,
            "resting": stage.is_waiting and not news,
            "stats": {"tick": world.tick},
            "notices": [],
        }

    def shown(self) -> dict[str, object]:
        """Everything that the page puts over the picture."""
        film, stage = self.film, self.film.stage
        return {
            "chapters": [{"name": each.name, "title": each.title} for each in CHAPTERS],
            "chapter": film.chapter.name,
            "progress": round(film.seconds / film.chapter.seconds, 2),
            "cuts": stage.cuts,
            "camera": {
                "size": list(stage.world.size),
                "pivot": [stage.middle + 0.5, stage.ground],
                "zoom": stage.zoom,
            },
            "caption": stage.caption,
            "code": stage.code,
            "lit": stage.lit,
            "notes": [stage.notes.get(line, "") for line in range(len(stage.code))],
            "facts": [list(fact) for fact in stage.facts.items()],
            "marks": stage.marks,
            "trails": stage.trails,
            "turn": stage.turn,
            "aims": stage.aim is not None,
            "ended": film.has_ended,
        }
