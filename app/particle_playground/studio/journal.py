"""Does again what the visitor did after the last autosave, from the page's journal of commands.

A journal holds only a studio's commands and counts of ticks, so it cannot hold a script.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..particles.effect import Effect
from ..world import World
from .studio import Studio

LONGEST_IDLE_TICKS = 120  # between gestures; a longer wait is cut short
TICKING_SECONDS = 5  # after this long, the remaining commands are done with no ticks between


def tool_state(studio: Studio) -> dict[str, Any]:
    """What a command's outcome depends on besides the world, as plain data."""
    world = studio.world
    return {
        "values": dict(studio.values),
        "effect": studio.effects.effect.to_json(),
        "emitter": _place_of(studio.effects.selected, world.props.emitters),
        "fixture": _place_of(studio.selected, world.plumbing.fixtures),
        "carried": _place_of(studio.carried, world.plumbing.fixtures),
    }


def replay(world: World, state: dict[str, Any], entries: list[int | list[Any]]) -> World:
    """`state` is the `tool_state` of when the world was saved. A number is ticks that passed."""
    studio = _studio_in(world, state)
    deadline = time.perf_counter() + TICKING_SECONDS
    for entry in entries:
        if isinstance(entry, list):
            with suppress(ValueError):  # it was refused the first time too
                studio.obey(*entry)
            continue
        for _ in range(entry if studio.gestures else min(entry, LONGEST_IDLE_TICKS)):
            if time.perf_counter() > deadline:
                break
            studio.step()
    return studio.world


def _studio_in(world: World, state: dict[str, Any]) -> Studio:
    studio = Studio(world)
    for name in studio.values.keys() & state["values"].keys():  # it may be another release's
        studio.values[name] = state["values"][name]
    studio.effects.effect = Effect.from_json(state["effect"])
    if (emitter := state.get("emitter")) is not None:
        studio.effects.select(world.props.emitters[emitter])
    if (fixture := state.get("fixture")) is not None:
        studio.select(world.plumbing.fixtures[fixture])
    if (carried := state.get("carried")) is not None:
        studio.carried = world.plumbing.fixtures[carried]
    return studio


def _place_of(wanted: object, among: Sequence[object]) -> int | None:
    return next((nth for nth, each in enumerate(among) if each is wanted), None)
