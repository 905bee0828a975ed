"""The effect that the page's sliders edit, and the emitters that show it at work."""

import math
from dataclasses import fields
from typing import Any

from .. import checks
from ..forces import Forces
from ..particles.effect import SETTINGS, Effect
from ..particles.emitters import Emitter
from ..particles.presets import EMBER, PRESETS
from ..particles.system import SWAY_RADIANS_PER_SECOND
from ..settings import Switch
from ..units import TICK_SECONDS
from ..world import World

NEW_CHILD = Effect(count=8, speed=50, lifetime=0.6, size=0.8, colors=EMBER)
FLYING_PRESET = "spell"  # it is a trail, so its emitter is a projectile
STAGE_HEIGHTS = {"fountain": 0.75, "flame": 0.6, "smoke": 0.6, "confetti": 0.6, "balloons": 0.7}


def describe_fields() -> list[dict[str, object]]:
    sections = {each.name: each.metadata.get("section") for each in fields(Effect)}
    described = [Switch("Child effect").describe("effect.has_child") | {"section": "End"}]
    for name, setting in SETTINGS.items():
        described.insert(-1, setting.describe(f"effect.{name}") | {"section": sections[name]})
    return described + [
        setting.describe(f"child.{name}")
        | {"section": "Child", "label": f"Child's {setting.label.lower()}"}
        for name, setting in SETTINGS.items()
    ]


def update_rule(effect: Effect, forces: Forces) -> str:
    """What `ParticleSystem.fly` does to one of this effect's particles in a tick."""
    sway = f" + {effect.sway:g}·sin({SWAY_RADIANS_PER_SECOND:g}·t + φ)" if effect.sway else ""
    pull = forces.gravity * effect.gravity + 0  # which turns -0 into 0
    spread = f" ± {abs(pull) * effect.gravity_variety:g}" if pull * effect.gravity_variety else ""
    keeps = math.exp(-(forces.drag + effect.drag) * TICK_SECONDS)
    return f"v += ({forces.wind:g}{sway}, {pull:g}{spread})·dt\nv *= {keeps:.5f}\np += v·dt"


class EffectEditor:
    def __init__(self) -> None:
        self.effect = PRESETS["sparks"]
        self.playing = ""  # the preset that is running by itself
        self.selected: Emitter | None = None
        self._stage: Emitter | None = None

    def values(self, forces: Forces) -> dict[str, Any]:
        child = self.effect.child or NEW_CHILD
        return {
            **{f"effect.{name}": getattr(self.effect, name) for name in SETTINGS},
            **{f"child.{name}": getattr(child, name) for name in SETTINGS},
            "effect.has_child": self.effect.child is not None,
            "effect.rule": update_rule(self.effect, forces),
            "preset": self.playing,
        }

    def set(self, name: str, value: object) -> None:
        owner, field = name.split(".")
        if field == "has_child":
            child = self.effect.child or NEW_CHILD
            self.use(self.effect.but(child=child if checks.switch(name, value) else None))
        elif owner == "child":
            self.use(self.effect.but(child=(self.effect.child or NEW_CHILD).but(**{field: value})))
        else:
            self.use(self.effect.but(**{field: value}))

    def use(self, effect: Effect) -> None:
        self.effect = effect
        for emitter in (self.selected, self._stage):
            if emitter:
                emitter.change(effect)

    def select(self, emitter: Emitter) -> None:
        self.stop()
        self.selected, self.effect = emitter, emitter.effect

    def toggle(self, world: World, preset: object) -> None:
        name = checks.choice("preset", preset, PRESETS)
        if name == self.playing:
            self.stop()
            return
        self.playing, self.selected, self.effect = name, None, PRESETS[name]
        height = STAGE_HEIGHTS.get(name, 0.4) * world.height
        self._stage = Emitter(
            self.effect, world.width / 2, min(height, world.ground(world.width / 2))
        )

    def stop(self) -> None:
        self.playing, self._stage = "", None

    def step(self, world: World) -> None:
        if not self._stage:
            return
        if self.playing == FLYING_PRESET:
            seconds = self._stage.ticks * TICK_SECONDS
            self._stage.x = world.width * (0.5 + 0.3 * math.sin(1.1 * seconds))
            self._stage.y = world.height * (0.35 + 0.17 * math.sin(2.2 * seconds))
        self._stage.step(world.system)
