"""An effect: how particles are born, how they move, and how they look."""

import json
import math
import re
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ..common import checks
from ..common.pictures import Pictured, has_colors, is_picture
from ..common.settings import Colors, Count, Options, Setting, Slider, Switch

MAX_GENERATIONS = 4
MAX_FILE_BYTES = 256 << 10
SPRITE_PIXELS, PATTERN_PIXELS = 48, 512  # the longest side of a picture
USUAL_LETTERS = 1200  # about what an effect with no picture takes in a file
FORMAT, VERSION = "particle-playground effect", 2

EMITTERS = ("point", "line", "disc", "ring", "top")
PATTERNS = ("spray", "even", "sphere", "heart")
SPRITES = ("disc", "glow", "streak", "puff", "square", "shard", "star", "leaf", "balloon")
LANDINGS = ("nothing", "water", "snow", "sand", "seed", "fire")


class Landing(Options):
    """Any material. Only a world knows which there are, as it may have its own."""

    def check(self, name: str, value: object) -> str:
        word = value.lower() if isinstance(value, str) else ""
        if word == "wall" or not re.fullmatch(r"(built-in )?[a-z][a-z0-9_ ]{,23}", word):
            raise ValueError(
                f'{name} must be "nothing" or any material but wall, not {value!r:.40}'
            )
        return word

    def describe(self, name: str) -> dict[str, object]:
        return Options(self.label, self.options).describe(name)


def _field(default: object, section: str, setting: Setting) -> Any:
    return field(default=default, metadata={"section": section, "setting": setting})


@dataclass(frozen=True, kw_only=True)
class Effect:
    """Every field is described in docs/effects.md."""

    emitter: str = _field("point", "Birth", Options("Emitter", EMITTERS))
    extent: float = _field(10.0, "Birth", Slider("Extent", 0, 200, 1, "cells", limit=4096))
    count: int = _field(50, "Birth", Count("Burst", 0, 1000, 1, limit=4_000_000))
    rate: float = _field(0.0, "Birth", Slider("Rate", 0, 3000, 1, "/s", limit=1e6))
    pattern: str = _field("spray", "Birth", Pictured("Pattern", PATTERNS, PATTERN_PIXELS))
    direction: float = _field(90.0, "Birth", Slider("Direction", -360, 360, 5, "°"))
    spread: float = _field(360.0, "Birth", Slider("Spread", 0, 360, 1, "°"))
    speed: float = _field(100.0, "Birth", Slider("Speed", 0, 600, 5, "cells/s", limit=1e9))
    lifetime: float = _field(2.0, "Birth", Slider("Lifetime", 0.01, 15, 0.01, "s", limit=1e5))
    variety: float = _field(0.4, "Birth", Slider("Variety", 0, 0.95, 0.05))

    gravity: float = _field(1.0, "Motion", Slider("Weight", -2, 3, 0.01, "× gravity"))
    gravity_variety: float = _field(0.0, "Motion", Slider("Weight variety", 0, 1, 0.05))
    drag: float = _field(0.0, "Motion", Slider("Own drag", 0, 20, 0.1, "/s", limit=600))
    sway: float = _field(0.0, "Motion", Slider("Sway", 0, 400, 5, "cells/s²"))
    spin: float = _field(0.0, "Motion", Slider("Spin", 0, 6, 0.1, "turns/s"))
    bounce: float = _field(1.0, "Motion", Slider("Own bounce", 0, 2, 0.05, "× bounce"))
    friction: float = _field(0.5, "Motion", Slider("Friction", 0, 2, 0.05))

    sprite: str = _field("disc", "Look", Pictured("Shape", SPRITES, SPRITE_PIXELS))
    size: float = _field(1.2, "Look", Slider("Size", 0.1, 16, 0.1, "cells"))
    end_size: float = _field(0.2, "Look", Slider("End size", 0, 4, 0.05, "× size"))
    colors: tuple[str, ...] = _field(("#ffffff",), "Look", Colors("Colour over life"))
    palette: tuple[str, ...] = _field((), "Look", Colors("Random tints", least=0))
    opacity: float = _field(1.0, "Look", Slider("Opacity", 0, 1, 0.01))
    fade: float = _field(0.6, "Look", Slider("Fade", 0, 1, 0.05, "of life"))
    flicker: float = _field(0.0, "Look", Slider("Flicker", 0, 1, 0.05))
    trail: float = _field(0.0, "Look", Slider("Trail", 0, 3, 0.05, "s"))
    blend: str = _field("add", "Look", Options("Blending", ("add", "normal")))

    ignites: bool = _field(False, "End", Switch("Lights fuel"))
    lands_as: str = _field("nothing", "End", Landing("Lands as", LANDINGS))
    child: "Effect | None" = None  # bursts from each particle as it dies

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            object.__setattr__(self, name, setting.check(name, getattr(self, name)))
        if not isinstance(self.child, Effect | None):
            raise ValueError(f"child must be an Effect or None, not {self.child!r:.40}")
        if self.generations > MAX_GENERATIONS:
            raise ValueError(f"child effects may be at most {MAX_GENERATIONS - 1} deep")

    @property
    def generations(self) -> int:
        return 1 + (self.child.generations if self.child else 0)

    @property
    def bulk(self) -> int:
        """How many plain effects would take as much room in a file."""
        own = 1 + (len(self.sprite) + len(self.pattern)) // USUAL_LETTERS
        return own + (self.child.bulk if self.child else 0)

    @property
    def burst(self) -> int:
        """Its `count`, or one second of its `rate` if it has none."""
        return self.count or math.ceil(self.rate)

    @property
    def has_tints(self) -> bool:
        return bool(self.palette) or is_picture(self.pattern)

    @property
    def landings(self) -> list[str]:
        """The materials that it and its children land as."""
        own = [self.lands_as] * (self.lands_as != "nothing")
        return own + (self.child.landings if self.child else [])

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        _refuse_unknown(changes)
        changed = replace(self, **changes) if changes else self
        is_recolored = changes.keys() & {"colors", "palette"}
        if changed.sprite != self.sprite and not is_recolored and has_colors(changed.sprite):
            return replace(changed, colors=("#ffffff",), palette=())  # a tint would muddy it
        return changed

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **to_fields(self)}, indent=2)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Effect":
        if len(text) > MAX_FILE_BYTES:
            raise ValueError(f"an effect file is at most {MAX_FILE_BYTES // 1024} KB")
        try:
            raw = text.encode() if isinstance(text, str) else text  # as bytes, it may have a BOM
            clean = checks.shallow(raw.decode(json.detect_encoding(raw)))
            if not clean.strip():
                raise ValueError("the effect file is empty")
            data = json.loads(clean, object_pairs_hook=_lowered, parse_float=_number)
        except (json.JSONDecodeError, UnicodeError) as error:
            raise ValueError(f"the effect file is not valid JSON: {error}") from None
        if not isinstance(data, dict) or str(data.pop("format", "")).lower() != FORMAT:
            raise ValueError(f'this is not an effect file: it lacks "format": "{FORMAT}"')
        if (version := data.pop("version", None)) not in (1, VERSION) or version is True:
            raise ValueError(
                f"the effect file has version {version!r:.20}; this release reads 1 and {VERSION}"
            )
        return from_fields(data)

    def __repr__(self) -> str:
        """Python that makes this effect, naming only the fields that differ from the defaults."""
        changed = [each.name for each in fields(self) if getattr(self, each.name) != each.default]
        lines = [f"{name}={getattr(self, name)!r},".replace("'", '"') for name in changed]
        return "\n".join(["Effect(", *lines]).replace("\n", "\n    ") + ("\n)" if lines else ")")


SETTINGS: dict[str, Setting] = {
    each.name: each.metadata["setting"] for each in fields(Effect) if each.metadata
}


def to_fields(effect: Effect) -> dict[str, Any]:
    """The usual friction is left out: links' dictionary and the first release know of none."""
    values = vars(effect) | {"child": to_fields(effect.child) if effect.child else None}
    if effect.friction == Effect.friction:
        del values["friction"]
    return values


def from_fields(data: object, generation: int = 1) -> Effect:
    if not isinstance(data, dict):
        raise ValueError(f"an effect must be an object of fields, not {data!r:.40}")
    if generation > MAX_GENERATIONS:
        raise ValueError(f"child effects may be at most {MAX_GENERATIONS - 1} deep")
    _refuse_unknown(data)
    child = None if data.get("child") is None else from_fields(data["child"], generation + 1)
    values: dict[str, Any] = data | {"child": child}
    return Effect(**values)


def _lowered(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, value in pairs:
        if name.lower() in values:
            raise ValueError(f"the effect file gives {name.lower()!r:.40} twice")
        values[name.lower()] = value
    return values


def _number(digits: str) -> float:
    """JSON has one kind of number, so 20.0 is as good a count as 20."""
    value = float(digits)
    return int(value) if value.is_integer() else value


def _refuse_unknown(values: dict[str, object]) -> None:
    for name in values.keys() - SETTINGS.keys() - {"child"}:
        raise ValueError(
            f"{name!r:.40} is not a field of an effect: use {', '.join(SETTINGS)} or child"
        )
