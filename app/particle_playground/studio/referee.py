"""Runs a challenge: it holds the visitor to the moves on offer, and says who has won."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..common.shapes import Point
from ..common.units import TICKS_PER_SECOND
from ..live.attempt import Attempt
from ..scenes import read_scene
from ..scenes.catalog import ENTRIES
from ..scenes.challenge import Challenge
from .tools import TOOLS, piping
from .tools.base import Tool
from .tools.poking import Poke

if TYPE_CHECKING:
    from .studio import Studio

TRY_AGAIN, LEAVE = "Try again", "Leave the challenge"
ALLOWED_ACTIONS = ("Undo", "Redo", "Clear", piping.TURN_PUMP, TRY_AGAIN, LEAVE)
JUDGING_TICKS = 15  # the goal is checked once in this many


class Referee:
    def __init__(self, studio: "Studio") -> None:
        self._studio = studio
        self._read: dict[str, Challenge] = {}  # the latest, by its name
        self._put_aside: dict[str, Any] = {}  # the visitor's own tool and settings

    def open(self, name: str) -> None:
        """Open a gallery scene, and begin its challenge if it has one."""
        world, challenge = read_scene(name)
        self._studio.replace(world)
        self._studio.focus = ENTRIES[name].focus
        if challenge:
            self._read = {name: challenge}
            counts = tuple(move.count for move in challenge.moves)
            deadline = self._deadline(challenge) if challenge.is_defence else None
            world.live.attempt = Attempt(name, counts, float(challenge.is_defence), deadline)
            self.equip()

    def obey(self, action: str) -> None:
        live = self._studio.world.live
        if action == TRY_AGAIN and live.attempt:
            self.open(live.attempt.name)
        else:
            live.attempt = None
            self._give_back()

    @property
    def _playing(self) -> Attempt | None:
        """Once it is decided, every tool is free again."""
        attempt = self._studio.world.live.attempt
        return attempt if attempt and not attempt.outcome else None

    def _challenge(self, attempt: Attempt) -> Challenge:
        if attempt.name not in self._read:  # Undo has gone back to an earlier one
            _, challenge = read_scene(attempt.name)
            assert challenge
            self._read = {attempt.name: challenge}
        return self._read[attempt.name]

    def _deadline(self, challenge: Challenge) -> int:
        return self._studio.world.tick + challenge.seconds * TICKS_PER_SECOND

    def _fixed_values(self, attempt: Attempt) -> dict[str, Any]:
        moves = self._challenge(attempt).moves
        return {"replace": False} | {k: v for move in moves for k, v in move.settings.items()}

    def equip(self) -> None:
        """Put the first move that is left in the visitor's hand."""
        if attempt := self._playing:
            moves = self._challenge(attempt).moves
            left = [move for move, count in zip(moves, attempt.moves_left, strict=True) if count]
            values, fixed = self._studio.values, self._fixed_values(attempt)
            self._put_aside = {name: values[name] for name in ("tool", *fixed)} | self._put_aside
            self._studio.set("tool", (left or moves)[0].tool)
            values |= fixed
        else:
            self._give_back()

    def _give_back(self) -> None:
        """Not in mid-stroke, which would end in another material."""
        studio = self._studio
        if self._put_aside and not self._playing and not studio.gestures:
            studio.set("tool", self._put_aside["tool"])
            studio.values |= self._put_aside
            studio.drop_unknown_materials()
            self._put_aside = {}

    def check_command(self, is_edit: bool, *command: Any) -> None:
        if not (attempt := self._playing):
            return
        moves, fixed = self._challenge(attempt).moves, self._fixed_values(attempt)
        match command:
            case ("set", "tool", tool) if tool in TOOLS:
                is_fair = not TOOLS[tool].edits or any(move.tool == tool for move in moves)
            case ("set", name, value) if name in fixed:
                is_fair = value == fixed[name]
            case ("set", name, _):
                is_fair = not is_edit and name != "preset"
            case ("press", *_):
                self._studio.values |= fixed
                is_fair = not is_edit or any(m.tool == self._studio.values["tool"] for m in moves)
            case ("act", action, *_):
                is_fair = not is_edit or action in ALLOWED_ACTIONS
            case _:
                is_fair = command[0] != "cue"
        if not is_fair:
            offered = " and ".join(f"the {move.label.lower()}" for move in moves)
            raise ValueError(f"This challenge gives you only {offered}. Leave it to use the rest.")

    def _move_of(self, gesture: Tool) -> tuple[Attempt, int] | None:
        """Which of the moves a gesture is. A click that works a fixture is none."""
        if not (attempt := self._playing):
            return None
        if isinstance(gesture, Poke) and gesture.is_stroke:
            gesture = gesture.tool
        tools = [move.tool for move in self._challenge(attempt).moves]
        return (attempt, tools.index(gesture.name())) if gesture.name() in tools else None

    def check_move(self, gesture: Tool) -> None:
        if found := self._move_of(gesture):
            attempt, nth = found
            challenge = self._challenge(attempt)
            if not attempt.moves_left[nth]:
                label = challenge.moves[nth].label.lower()
                raise ValueError(f"You have no {label} left. Undo takes one back.")
            if challenge.within_zone(gesture.start) != gesture.start:
                raise ValueError("Start inside the dashed box.")

    def within_reach(self, gesture: Tool, point: Point) -> Point:
        """As near to the pointer as a move may be dragged."""
        if not (found := self._move_of(gesture)):
            return point
        attempt, nth = found
        challenge, (x, y) = self._challenge(attempt), gesture.start
        to_x, to_y = point = challenge.within_zone(point)
        share = min(challenge.moves[nth].longest_cells / (math.dist((x, y), point) or 1), 1)
        return x + share * (to_x - x), y + share * (to_y - y)

    @contextmanager
    def counting(self, gesture: Tool) -> Iterator[None]:
        """For a gesture's release, which is when every move acts. One that fails is not spent."""
        self.check_move(gesture)  # again, as another finger may have had the last one
        found = self._move_of(gesture)
        gesture = gesture.tool if isinstance(gesture, Poke) else gesture
        if found and gesture.is_click and self._challenge(found[0]).moves[found[1]].must_drag:
            raise ValueError("Drag from one end to the other.")
        yield
        if found:
            attempt, nth = found
            left = tuple(count - (n == nth) for n, count in enumerate(attempt.moves_left))
            deadline = None if any(left) else self._deadline(self._challenge(attempt))
            attempt = replace(attempt, moves_left=left, deadline=attempt.deadline or deadline)
            self._studio.world.live.attempt = attempt
            if not left[nth] and any(left):
                self.equip()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """For a script or a picture, which may do anything. An edit ends the challenge."""
        studio = self._studio
        live, edits = studio.world.live, studio.edits
        try:
            yield
        finally:
            if studio.edits != edits and live is studio.world.live and self._playing:
                live.attempt = None
                studio.notices.append("That was not one of its moves, so the challenge is over.")
            self._give_back()

    def judge(self) -> None:
        world, attempt = self._studio.world, self._playing
        if not attempt or world.tick % JUDGING_TICKS:
            return
        challenge = self._challenge(attempt)
        attempt = replace(attempt, progress=min(max(float(challenge.progress(world)), 0), 1))
        if attempt.progress == (0 if challenge.is_defence else 1):
            attempt = replace(attempt, outcome="lost" if challenge.is_defence else "won")
        elif attempt.deadline and world.tick >= attempt.deadline:
            attempt = replace(attempt, outcome="won" if challenge.is_defence else "lost")
        if attempt.outcome == "won":
            world.emit("confetti", world.width / 2, world.height / 3, count=300)
        world.live.attempt = attempt
        self._give_back()

    @property
    def is_timing(self) -> bool:
        return bool((attempt := self._playing) and attempt.deadline)

    def zone(self) -> tuple[Point, Point] | None:
        attempt = self._playing
        return self._challenge(attempt).zone if attempt and any(attempt.moves_left) else None

    def describe(self) -> dict[str, object] | None:
        world = self._studio.world
        if not (attempt := world.live.attempt):
            return None
        challenge = self._challenge(attempt)
        ticks = max((attempt.deadline or self._deadline(challenge)) - world.tick, 0)
        return {
            "name": attempt.name,
            "text": {"won": challenge.won, "lost": challenge.lost, "": challenge.goal}[
                attempt.outcome
            ],
            "outcome": attempt.outcome,
            "gauge": challenge.gauge,
            "percent": math.floor(100 * attempt.progress),
            "seconds": math.ceil(ticks / TICKS_PER_SECOND),
            "isTiming": self.is_timing,
            "moves": [
                {"label": move.label, "tool": move.tool, "left": left}
                for move, left in zip(challenge.moves, attempt.moves_left, strict=True)
            ],
        }
