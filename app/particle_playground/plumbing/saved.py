"""Pipes and fixtures as plain data."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_indices, bordered_places
from ..common.parts import Saved
from ..common.reframing import Mirror, Places, Reframing
from .fixtures import KINDS, Fixture, WorldLink

PLACEMENT = {each.name for each in fields(Fixture)}


@dataclass(frozen=True)
class SavedFixture:
    kind: str
    x: int
    y: int
    places: Places
    settings: dict[str, Any]
    counters: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(fixture: Fixture, stride: int) -> "SavedFixture":
        names = [each.name for each in fields(fixture) if each.init and each.name not in PLACEMENT]
        counters = {name: copy(getattr(fixture, name)) for name in names}
        settings = {name: counters.pop(name) for name in fixture.settings}
        places = places_of(np.fromiter(fixture.cells, np.intp), stride)
        return SavedFixture(fixture.kind, fixture.x, fixture.y, places, settings, counters)

    def made_for(self, link: WorldLink) -> Fixture:
        cells = cells_at(self.places, link.matter.grid.stride)
        counters = {name: copy(value) for name, value in self.counters.items()}
        return KINDS[self.kind](link, self.x, self.y, cells, **self.settings, **counters)

    def reframed(self, frame: Reframing) -> Self:
        x, y = frame.cells(np.array([[self.x, self.y]], np.int32))[0].tolist()
        settings = dict(self.settings)
        if "direction" in settings:
            settings["direction"] = frame.degrees(settings["direction"])
        if self.kind == "hinge" and isinstance(frame, Mirror):
            settings["speed"] = 0.0 - settings["speed"]
        if "swirl" in settings and isinstance(frame, Mirror):
            settings["swirl"] = 0.0 - settings["swirl"]
        return replace(self, x=x, y=y, places=frame.kept_cells(self.places), settings=settings)


@dataclass(frozen=True, kw_only=True)
class SavedPlumbing(Saved):
    pipe: Places
    fixtures: list[SavedFixture]

    def reframed(self, frame: Reframing) -> Self:
        moved = (each.reframed(frame) for each in self.fixtures)
        kept = [each for each in moved if len(each.places)]
        return replace(self, pipe=frame.kept_cells(self.pipe), fixtures=kept)

    def for_copying(self) -> Self:
        return replace(self, fixtures=[replace(each, counters={}) for each in self.fixtures])


def cells_at(places: Places, stride: int) -> set[int]:
    return set(bordered_indices(places[:, 0], places[:, 1], stride).tolist())


def places_of(cells: NDArray[np.intp], stride: int) -> Places:
    indices = np.sort(cells.astype(np.int32), kind="stable")  # which is quick on ordered runs
    return np.stack(bordered_places(indices, stride), axis=1)
