"""`emit` and `launch` as a page's JavaScript asks for them, with effects as plain data."""

import json
from typing import Any

from ..common.shapes import Point
from ..particles.effect import Effect, from_fields
from ..particles.presets import preset
from ..world import World

LAUNCH_OPTIONS = ("height", "pattern", "color", "text", "angle", "delay")


def emit(world: World, effect: object, at: Point, changes: object) -> None:
    fields = _options("changes", changes)
    if fields.get("child") is not None:
        fields["child"] = _effect(fields["child"])
    chosen = _effect(effect).but(**fields)
    world.emit(chosen, *at, **({"count": chosen.count} if "count" in fields else {}))


def launch(world: World, at: Point, options: object) -> None:
    given: dict[str, Any] = {"pattern": "random", "color": "random"} | _options("options", options)
    for name in given.keys() - LAUNCH_OPTIONS:
        raise ValueError(
            f"{name!r:.40} is not an option of launch: use {', '.join(LAUNCH_OPTIONS)}"
        )
    if isinstance(given["pattern"], dict):
        given["pattern"] = _effect(given["pattern"])
    world.launch(*at, **given)


def _options(name: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} must be an object, not {value!r:.40}")
    return value


def _effect(value: object) -> Effect:
    """A preset's name, some fields, or the contents of an effect file."""
    if not isinstance(value, dict):
        return preset(value)
    return Effect.from_json(json.dumps(value)) if "format" in value else from_fields(value)
