"""What the page lays over the picture: labels, meters, hints, pins and outlines."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..editing import Clip
from ..plumbing.fixtures import Meter, Pump
from ..world import World
from .hints import Hint, Hints
from .tools import TOOLS, piping, selecting, throwing
from .tools.base import Figure

if TYPE_CHECKING:
    from .studio import Studio

PLOT_TICKS = 15  # a meter's card changes once in this many
BLOCK_CELLS = 4  # how finely the pipework is outlined


class Overlay:
    def __init__(self) -> None:
        self._meters: list[dict[str, Any]] = []
        self._meters_key: object = None
        self._hints = Hints()
        self._has_notes = False
        self._pipework: list[list[int]] = []
        self._pipework_key: object = None

    def describe(self, studio: "Studio") -> dict[str, Any]:
        world = studio.world
        if studio.sky:
            return {"labels": [], "meters": [], "hints": [], "figures": []}
        meters = [each for each in world.plumbing.fixtures if isinstance(each, Meter)]
        key = meters, world.tick // (PLOT_TICKS if studio.is_running else 1)
        if key != self._meters_key:
            self._meters_key = key
            self._meters = [
                {"x": m.x, "y": m.y, "rate": m.rate, "total": m.total, "history": m.history}
                for m in meters
            ]
        hints = self._hints.about(world)
        notes = {
            "labels": [vars(label) for label in world.props.labels] + _stamped_labels(studio),
            "meters": self._meters,
            "hints": [vars(hint) for hint in hints + _handles(studio, hints)],
        }
        self._has_notes = any(notes.values())
        return notes | {"figures": _figures(studio)}

    def pipework(self, world: World) -> list[list[int]]:
        """What the notes last described must keep clear of."""
        key = world.plumbing.world_link.plumbing, world.plumbing.edition
        if self._has_notes and key != self._pipework_key:
            self._pipework_key, self._pipework = key, _pipework(world)
        return self._pipework


def _pipework(world: World) -> list[list[int]]:
    """Boxes that cover every pipe and fixture, each as its left, top, right and bottom."""
    world.plumbing.draw()
    marks = world.plumbing.marks.reshape(world.height + 2, -1)[1:-1, 1:-1]
    ys, xs = np.nonzero(marks)
    blocks = np.zeros((world.height // BLOCK_CELLS + 1, world.width // BLOCK_CELLS + 3), np.int8)
    blocks[ys // BLOCK_CELLS, xs // BLOCK_CELLS + 1] = 1
    rows, edges = (BLOCK_CELLS * each for each in np.nonzero(np.diff(blocks)))
    boxes: dict[tuple[int, int, int], list[int]] = {}  # by left, right and bottom
    for top, (left, right) in zip(rows[::2].tolist(), edges.reshape(-1, 2).tolist(), strict=True):
        above = boxes.pop((left, right, top), None)
        bottom = top + BLOCK_CELLS
        boxes[left, right, bottom] = [left, above[1] if above else top, right, bottom]
    return list(boxes.values())


def _handles(studio: "Studio", hints: list[Hint]) -> list[Hint]:
    """With the Pump tool in hand, each pump has a button that turns it.

    In a challenge it would be taken for advice, so there only a pump that is wrong has one.
    """
    if studio.values["tool"] != piping.Pump.name() or studio.world.live.attempt:
        return []
    hinted = {(hint.x, hint.y) for hint in hints if hint.action}
    pumps = (each for each in studio.world.plumbing.fixtures if isinstance(each, Pump))
    return [Hint(p.x, p.y, "", piping.TURN_PUMP) for p in pumps if (p.x, p.y) not in hinted]


def _figures(studio: "Studio") -> list[Figure]:
    gestures, chosen = list(studio.gestures.values()), TOOLS[studio.values["tool"]]
    if chosen.previews_on_hover and studio.hover and not gestures:
        gestures = [chosen(studio, studio.hover)]
    figures = [figure for tool in gestures if (figure := tool.preview())]

    def add(kind: str, *points: tuple[float, float], radius: float = 0) -> None:
        figures.append({"kind": kind, "points": points, "radius": radius})

    if studio.values["tool"] in (throwing.Pin.name(), throwing.Emit.name()):
        for emitter in studio.world.props.emitters:
            add(
                "chosen" if emitter is studio.effects.selected else "ring",
                (emitter.x, emitter.y),
                radius=throwing.RING_CELLS,
            )
    if studio.selected in studio.world.plumbing.fixtures and studio.selected:
        add("chosen", (studio.selected.x, studio.selected.y), radius=7)
    if zone := studio.referee.zone():
        add("rectangle", *zone)
    if studio.selection:
        rows, columns = studio.selection.window
        add("rectangle", (columns.start, rows.start), (columns.stop - 1, rows.stop - 1))
    if studio.carried:
        add("ring", (studio.carried.x, studio.carried.y), radius=8)
        add("chosen", studio.hover or (studio.carried.x, studio.carried.y), radius=6)
    if stamp := _stamp(studio):
        clip, left, top = stamp
        add("stamp", (left, top), (left + clip.width - 1, top + clip.height - 1))
        for emitter in clip.content.props.emitters:
            add("ring", (left + emitter.x, top + emitter.y), radius=throwing.RING_CELLS)
    return figures


def _stamp(studio: "Studio") -> tuple[Clip, int, int] | None:
    """What a click would stamp, and where its top left would go."""
    clip = studio.clipboard.clip
    if not (clip and studio.hover and studio.values["tool"] == selecting.Stamp.name()):
        return None
    return clip, *selecting.Stamp.corner(clip, studio.cell_at(studio.hover))


def _stamped_labels(studio: "Studio") -> list[dict[str, Any]]:
    if not (stamp := _stamp(studio)):
        return []
    clip, left, top = stamp
    return [{"text": a.text, "x": left + a.x, "y": top + a.y} for a in clip.content.props.labels]
