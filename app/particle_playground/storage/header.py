"""A file's header: everything about a world that is not an array."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ..air.saved import SavedAir
from ..circuits.saved import SavedCircuits
from ..common import checks
from ..common.edges import Edges
from ..common.forces import FORCES, Forces
from ..common.reframing import Places
from ..common.scenery import BACKGROUND, NIGHT
from ..common.shapes import Size
from ..common.units import TICKS_PER_SECOND
from ..grid.cell import MATERIAL_NUMBERS
from ..grid.saved import SavedGrid
from ..grid.zones import MAX_SUM, MAX_ZONES, Push
from ..liquid.saved import SavedCurrents
from ..particles.effect import from_fields, to_fields
from ..particles.emitters import LONGEST_SECONDS, MAX_EMITTERS, Emitter
from ..particles.pool import WHITE, Flag
from ..particles.saved import SavedParticles
from ..particles.styles import MAX_STYLES, TRAILS, Style
from ..particles.system import HIGHEST_ID
from ..pieces.saved import SavedPieces
from ..plumbing.components import LONGEST_DELAY_SECONDS, Automatic
from ..plumbing.fixtures import KINDS, InlineFixture, Meter, Sink, Source
from ..plumbing.saved import SavedFixture, SavedPlumbing
from ..plumbing.system import MAX_FIXTURE_CELLS, MAX_FIXTURES
from ..rules.own import SavedRules
from ..simulation.props import MAX_LABEL_LETTERS, MAX_LABELS, Flash, Label, SavedProps
from ..simulation.simulation import MAX_CAPACITY, MAX_CELLS, MAX_SIDE
from ..simulation.snapshot import Snapshot
from . import cues, pieces, pockets
from .currents import LAST_TICK
from .values import LARGEST_COUNT, Record, text

ROLES = {"plain": 0, "rocket": Flag.ROCKET, "thrown": Flag.CARGO}
ROLE_NAMES = {role: name for name, role in ROLES.items()}
FIXTURE_KINDS = [kind for kind in KINDS if kind != "pipe"]
MAX_NAME_LETTERS, MAX_READINGS = 64, 100_000
FAR = int(checks.FAR_CELLS) + MAX_SIDE  # resizing may move a point that was already far out


def write(snapshot: Snapshot) -> dict[str, Any]:
    width, height = snapshot.size
    return {
        "width": width,
        "height": height,
        "seed": snapshot.seed,
        "capacity": snapshot.capacity,
        "sleep": snapshot.sleep,
        "tick": snapshot.tick,
        **({"edited_at": edited_at} if (edited_at := snapshot.currents.edited_at) else {}),
        "forces": asdict(snapshot.forces),
        "materials": snapshot.matter.materials,
        "materials_source": list(snapshot.rules.sources),
        "zones": [
            {"number": n, "direction": push.direction, "strength": push.strength}
            for n, push in snapshot.matter.pushes.items()
        ],
        "pipe": _gaps(snapshot.plumbing.pipe, width),
        "fixtures": [
            {"kind": each.kind, "x": each.x, "y": each.y, "cells": _gaps(each.places, width)}
            | each.settings
            | each.counters
            for each in snapshot.plumbing.fixtures
        ],
        **({"pockets": count} if (count := pockets.count(snapshot.matter.arrays)) else {}),
        **({"pieces": count} if (count := pieces.count(snapshot.pieces.arrays)) else {}),
        **({"breakable": True} if snapshot.pieces.is_breakable else {}),
        **({"edges": edges.word} if (edges := snapshot.matter.edges) != Edges.WALLS else {}),
        "particles": len(snapshot.particles.arrays["x"]),
        "styles": [
            {"number": n, "role": ROLE_NAMES[role], "effect": to_fields(effect)}
            for n, (effect, role) in snapshot.particles.styles.items()
        ],
        "dice": snapshot.particles.dice_used,
        **({"last_id": last_id} if (last_id := snapshot.particles.last_id) else {}),
        "emitters": [
            {name: getattr(each, name) for name in ("x", "y", "owed", "ticks", "came_from")}
            | {"effect": to_fields(each.effect)}
            | ({"ticks_left": each.ticks_left} if each.ticks_left else {})
            for each in snapshot.props.emitters
        ],
        "labels": [asdict(label) for label in snapshot.props.labels],
        "show_started": snapshot.props.show_started,
        "flash": snapshot.props.flash and asdict(snapshot.props.flash),
        **({"background": behind} if (behind := snapshot.props.background) != NIGHT else {}),
        **cues.write(snapshot.cues),
    }


def read(header: Record) -> Snapshot:
    """A snapshot that has yet to be given its arrays."""
    size = header.whole("width", 1, MAX_SIDE), header.whole("height", 1, MAX_SIDE)
    checks.whole("width × height", size[0] * size[1], 1, MAX_CELLS)
    tick, forces = header.whole("tick"), header.record("forces")
    pipe, materials = _places(header, "pipe", size), _materials(header)
    edges = Edges.named(header.get("edges", Edges.WALLS.word))
    return Snapshot(
        size=size,
        seed=header.whole("seed", 0, 2**31 - 1),
        capacity=header.whole("capacity", 1, MAX_CAPACITY),
        sleep=checks.switch("sleep", header["sleep"]),
        tick=tick,
        forces=Forces(**{name: FORCES[name].check(name, forces[name]) for name in FORCES}),
        rules=SavedRules(sources=_sources(header), order=tuple(materials)),
        plumbing=SavedPlumbing(pipe=pipe, fixtures=_fixtures(header, size, pipe, tick)),
        matter=SavedGrid(
            materials=materials,
            pushes=dict(map(_zone, header.records("zones", MAX_ZONES))),
            edges=edges,
        ),
        currents=SavedCurrents(
            edited_at=checks.whole("edited_at", header.get("edited_at", 0), 0, min(tick, LAST_TICK))
        ),
        air=SavedAir(),
        circuits=SavedCircuits(),
        pieces=SavedPieces(is_breakable=checks.switch("breakable", header.get("breakable", False))),
        particles=SavedParticles(
            styles=dict(map(_style, header.records("styles", MAX_STYLES))),
            dice_used=header.whole("dice", 0, 2**31 - 1),
            last_id=checks.whole("last_id", header.get("last_id", 0), 0, HIGHEST_ID),
            edges=edges,
        ),
        props=_props(header, size, tick),
        cues=cues.read(header, size, tick),
    )


def _props(header: Record, size: Size, tick: int) -> SavedProps:
    has_show = header["show_started"] is not None
    return SavedProps(
        emitters=[_emitter(each) for each in header.records("emitters", MAX_EMITTERS)],
        labels=[_label(each, size) for each in header.records("labels", MAX_LABELS)],
        show_started=header.whole("show_started", 0, tick) if has_show else None,
        flash=None if header["flash"] is None else _flash(header.record("flash"), tick),
        background=BACKGROUND.check("background", header.get("background", NIGHT)),
    )


def _materials(header: Record) -> list[str]:
    listed = header.sequence("materials", MATERIAL_NUMBERS)
    names = [text("a material's name", name, MAX_NAME_LETTERS) for name in listed]
    if names[:1] != ["empty"] or len(set(names)) < len(names):
        raise ValueError('materials must begin with "empty", and name none twice')
    return names


def _sources(header: Record) -> tuple[str, ...]:
    listed = header.sequence("materials_source", MATERIAL_NUMBERS)
    if not all(isinstance(source, str) for source in listed):
        raise ValueError("materials_source must hold only text")
    return tuple(listed)


def _gaps(places: Places, width: int) -> list[int]:
    """Each cell's distance from the last, in reading order. Pipes repeat, so this deflates well."""
    return list(np.diff(places[:, 1] * width + places[:, 0], prepend=-1).tolist())


def _places(record: Record, key: str, size: Size) -> Places:
    width, cells = size[0], size[0] * size[1]
    gaps = record.wholes(key, MAX_FIXTURE_CELLS, 1, cells)
    if sum(gaps) > cells:
        raise ValueError(f"{key} must lie inside the world")
    rows, columns = np.divmod(np.cumsum(np.array(gaps, np.int32), dtype=np.int32) - 1, width)
    return np.stack([columns, rows], axis=1)


def _fixtures(header: Record, size: Size, pipe: Places, tick: int) -> list[SavedFixture]:
    fixtures = []
    for record in header.records("fixtures", MAX_FIXTURES):
        made = KINDS[checks.choice("kind", record["kind"], FIXTURE_KINDS)]
        x, y = record.whole("x", -FAR, FAR), record.whole("y", -FAR, FAR)
        places = _places(record, "cells", size)
        if issubclass(made, InlineFixture) and not (
            places.tolist() == [[x, y]] and (pipe == places).all(axis=1).any()
        ):
            raise ValueError(f"a {made.kind} must sit on one cell of a pipe")
        settings = {name: record[name] for name in made.settings}  # the fixture checks these
        fixtures.append(
            SavedFixture(made.kind, x, y, places, settings, _counters(made, record, tick))
        )
    return fixtures


def _counters(made: type, record: Record, tick: int) -> dict[str, Any]:
    if made is Source:
        return {"total": record.whole("total"), "owed": record.number("owed", -1, 1)}
    if made is Sink:
        return {"total": record.whole("total")}
    if issubclass(made, Automatic):
        return {
            "tripped": checks.switch("tripped", record["tripped"]),
            "ticks_left": record.whole("ticks_left", 0, LONGEST_DELAY_SECONDS * TICKS_PER_SECOND),
        }
    if made is Meter:
        ticks = record.wholes("ticks", MAX_READINGS, 0, tick)
        before = record.wholes("before", MAX_READINGS, -LARGEST_COUNT, LARGEST_COUNT)
        if len(ticks) != len(before) or ticks != sorted(ticks):
            raise ValueError("a meter's ticks must be in order, with a count before each")
        return {"net": record.whole("net", -LARGEST_COUNT), "ticks": ticks, "before": before}
    return {}


def _zone(record: Record) -> tuple[int, Push]:
    direction, strength = (
        record.number("direction", -360, 360),
        record.number("strength", 0, MAX_SUM),
    )
    return record.whole("number", 1, MAX_ZONES), Push.towards(direction, strength)


def _style(record: Record) -> tuple[int, Style]:
    style = from_fields(record["effect"]), ROLES[checks.choice("role", record["role"], ROLES)]
    return record.whole("number", len(TRAILS), MAX_STYLES - 1), style


def _emitter(record: Record) -> Emitter:
    x, y = record.number("x", -FAR, FAR), record.number("y", -FAR, FAR)
    came_from, longest = record["came_from"], LONGEST_SECONDS * TICKS_PER_SECOND
    return Emitter(
        from_fields(record["effect"]),
        x,
        y,
        record.number("owed", 0, 1),
        record.whole("ticks"),
        None if came_from is None else checks.point("came_from", came_from),
        record.whole("ticks_left", 1, longest) if "ticks_left" in record else None,
    )


def _label(record: Record, size: Size) -> Label:
    words = text("text", record["text"], MAX_LABEL_LETTERS)
    return Label(words, record.number("x", 0, size[0]), record.number("y", 0, size[1]))


def _flash(record: Record, tick: int) -> Flash:
    x, y = record.number("x", -FAR, FAR), record.number("y", -FAR, FAR)
    return Flash(record.whole("tick", 0, tick), x, y, record.whole("color", 0, WHITE))
