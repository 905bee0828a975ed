"""What the page lays over the picture: labels, meters, pins and outlines."""

from typing import TYPE_CHECKING, Any

from ..plumbing.fixtures import Meter
from .tools import selecting, throwing
from .tools.base import Figure

if TYPE_CHECKING:
    from .studio import Studio

PLOT_TICKS = 15  # a meter's card changes once in this many


class Overlay:
    def __init__(self) -> None:
        self._meters: list[dict[str, Any]] = []
        self._meters_key: object = None

    def describe(self, studio: "Studio") -> dict[str, Any]:
        world = studio.world
        if studio.sky:
            return {"labels": [], "meters": [], "figures": []}
        meters = [each for each in world.plumbing.fixtures if isinstance(each, Meter)]
        key = meters, world.tick // (PLOT_TICKS if studio.is_running else 1)
        if key != self._meters_key:
            self._meters_key = key
            self._meters = [
                {"x": m.x, "y": m.y, "rate": m.rate, "total": m.total, "history": m.history}
                for m in meters
            ]
        return {
            "labels": [vars(label) for label in world.labels],
            "meters": self._meters,
            "figures": _figures(studio),
        }


def _figures(studio: "Studio") -> list[Figure]:
    figures = [figure for tool in studio.gestures.values() if (figure := tool.preview())]

    def add(kind: str, *points: tuple[float, float], radius: float = 0) -> None:
        figures.append({"kind": kind, "points": points, "radius": radius})

    tool, hover = studio.values["tool"], studio.hover
    if tool in (throwing.Pin.name(), throwing.Emit.name()):
        for emitter in studio.world.emitters:
            add(
                "chosen" if emitter is studio.effects.selected else "ring",
                (emitter.x, emitter.y),
                radius=5,
            )
    if studio.selected in studio.world.plumbing.fixtures and studio.selected:
        add("chosen", (studio.selected.x, studio.selected.y), radius=7)
    if studio.selection:
        rows, columns = studio.selection.window
        add("rectangle", (columns.start, rows.start), (columns.stop - 1, rows.stop - 1))
    if hover and studio.carries_meter:
        add("chosen", hover, radius=6)
    if hover and studio.clip and tool == selecting.Stamp.name():
        left, top = hover[0] - studio.clip.width // 2, hover[1] - studio.clip.height // 2
        add("rectangle", (left, top), (left + studio.clip.width - 1, top + studio.clip.height - 1))
    return figures
