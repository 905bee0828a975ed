"""The header's keys for launches that are still to come."""

from typing import Any

from ..common import checks
from ..common.settings import Colors
from ..common.shapes import Size
from ..particles.effect import Effect, from_fields, to_fields
from ..particles.shells import PATTERNS, as_shell
from ..simulation.cues import (
    LONGEST_TICKS,
    MAX_CUES,
    Cue,
    SavedCues,
    Shot,
    Timeline,
    effects_of,
)
from ..simulation.launching import FLATTEST
from .values import Record

SHOT_COLORS = Colors("", least=0, most=2)


def write(saved: SavedCues) -> dict[str, Any]:
    """An effect is written once, however many cues fire it."""
    timeline = saved.timeline
    effects = {each: n for n, each in enumerate(effects_of((*saved.waiting, *timeline.cues)))}

    def listed(cues: tuple[Cue, ...]) -> list[dict[str, Any]]:
        rows = [{"tick": cue.tick, **vars(cue.shot)} for cue in cues]
        return [row | {"pattern": effects.get(row["pattern"], row["pattern"])} for row in rows]

    keys = {
        "shells": [to_fields(effect) for effect in effects],
        "cues": listed(saved.waiting),
        "timeline": timeline != Timeline() and vars(timeline) | {"cues": listed(timeline.cues)},
    }
    return {key: value for key, value in keys.items() if value}


def read(header: Record, size: Size, tick: int) -> SavedCues:
    given = Record("the header", {"shells": [], "cues": []} | header)
    shells = [as_shell(from_fields(each)) for each in given.records("shells", 2 * MAX_CUES)]

    def cues(holder: Record, first: int, last: int) -> tuple[Cue, ...]:
        records = holder.records("cues", MAX_CUES)
        return tuple(Cue(r.whole("tick", first, last), _shot(r, size, shells)) for r in records)

    timeline = Timeline()
    if "timeline" in given:
        record = given.record("timeline")
        length = record.whole("length", 0, LONGEST_TICKS)
        timeline = Timeline(
            cues(record, 0, length - 1),
            length,
            record.whole("position", 0, length),
            checks.switch("is_playing", record["is_playing"]),
            checks.switch("loops", record["loops"]),
        )
    return SavedCues(waiting=cues(given, 0, tick + LONGEST_TICKS), timeline=timeline)


def _shot(record: Record, size: Size, shells: list[Effect]) -> Shot:
    is_named = isinstance(record["pattern"], str)
    return Shot(
        record.number("x", 0, size[0]),
        record.number("y", 0, size[1]),
        record.number("height", 0, checks.FAR_CELLS),
        checks.choice("pattern", record["pattern"], PATTERNS)
        if is_named
        else shells[record.whole("pattern", 0, len(shells) - 1)],
        SHOT_COLORS.check("colors", record["colors"]),
        record.number("angle", FLATTEST, 180 - FLATTEST),
    )
