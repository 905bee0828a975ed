"""The chapters, in order, and the playing of them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..common import checks
from ..common.units import TICK_SECONDS
from . import ball, crowd, ember, grains, speed, waves
from .stage import Action, Stage


@dataclass(frozen=True)
class Chapter:
    name: str  # in its address
    title: str
    seconds: float  # not counting waits for the reader
    play: Callable[[Stage], Action]
    scenery: Callable[[Stage], None] | None = None
    follows_on: bool = False  # it needs its scenery only if the reader has jumped to it


CHAPTERS = (
    Chapter("ball", "One ball", 11.9, ball.one_ball),
    Chapter("forces", "Forces", 7.2, ball.forces),
    Chapter("thousands", "Thousands", 13.8, crowd.thousands),
    Chapter("grain", "One grain", 9.0, grains.one_grain, grains.valley_with_grains),
    Chapter("pile", "A pile", 5.5, grains.pile, grains.valley_with_grains, follows_on=True),
    Chapter("water", "Water", 13.5, waves.water, grains.valley_with_pile, follows_on=True),
    Chapter("sleep", "Why it is quick", 13.0, speed.speed, grains.valley_with_pool),
    Chapter("ember", "An ember", 16.1, ember.ember, ember.bonfire),
)
NAMES = [chapter.name for chapter in CHAPTERS]


class Film:
    def __init__(self, stage: Stage, chapter: str = NAMES[0]) -> None:
        self.stage = stage
        self.go(chapter)

    def go(self, chapter: str) -> None:
        self._begin(
            NAMES.index(checks.choice("the lesson's chapter", chapter, NAMES)), is_jump=True
        )

    def skip(self, by: int) -> None:
        """Beyond the last chapter lies the playground."""
        self._begin(
            max(CHAPTERS.index(self.chapter) + checks.whole("by", by, -1, 1), 0), is_jump=True
        )

    def _begin(self, number: int, is_jump: bool) -> None:
        self.has_ended = number == len(CHAPTERS)
        if self.has_ended:
            return
        self.chapter, self.seconds = CHAPTERS[number], 0.0
        if is_jump or not self.chapter.follows_on:
            self.stage.cut()
            if self.chapter.scenery:
                self.chapter.scenery(self.stage)
        self._action = self.chapter.play(self.stage)
        self.tick()  # so that even a paused film has its first picture

    def tick(self) -> None:
        try:
            next(self._action)
        except StopIteration:
            self._begin(CHAPTERS.index(self.chapter) + 1, is_jump=False)
        else:
            self.seconds += 0 if self.stage.is_waiting else TICK_SECONDS

    def act(self) -> None:
        """Do what the reader has been asked to. Out of turn, it is ignored."""
        if self.stage.turn:
            self.stage.presses += 1

    def aim(self, across: float, down: float) -> None:
        """Point the ball's arrow at a place, given in shares of the picture."""
        if self.stage.aim:
            x, y = ball.tee(self.stage)
            right = checks.number("across", across) * self.stage.world.width - x
            up = y - checks.number("down", down) * self.stage.world.height
            speed = math.hypot(right, up) / ball.VELOCITY_SECONDS
            self._throw(math.degrees(math.atan2(up, right)), speed)

    def tilt(self, degrees: float) -> None:
        if self.stage.aim:
            right, up = self.stage.aim
            angle = math.degrees(math.atan2(up, right)) + checks.number("degrees", degrees)
            self._throw(angle, math.hypot(right, up))

    def _throw(self, degrees: float, speed: float) -> None:
        self.stage.aim = ball.throw_at(degrees, speed)
        if not self.stage.presses:
            self.tick()  # it is only waiting, so this just redraws the arrow, even if paused
