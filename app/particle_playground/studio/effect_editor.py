"""The effect that the page's sliders edit, and the emitters that show it at work."""

import math
from dataclasses import fields
from typing import Any

from ..common import checks
from ..common.forces import Forces
from ..common.settings import Switch
from ..common.shapes import Point
from ..common.units import TICK_SECONDS
from ..particles.effect import SETTINGS, Effect
from ..particles.emitters import Emitter
from ..particles.presets import EMBER, PRESETS
from ..particles.system import SWAY_RADIANS_PER_SECOND
from ..world import World

NEW_CHILD = Effect(count=8, speed=50, lifetime=0.6, size=0.8, colors=EMBER)
FLYING_PRESET = "spell"  # it is a trail, so its emitter is a projectile
STAGE_HEIGHTS = {"fountain": 0.75, "flame": 0.6, "smoke": 0.6, "confetti": 0.6, "balloons": 0.7}
RISE_SHARE = (
    0.18  # of the world's height: those rise, and most of them is this far above the emitter
)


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
    """The sliders show a preset or a pinned emitter, and each keeps its own edits."""

    def __init__(self) -> None:
        self.shown = "sparks"  # the preset that the sliders change, if any
        self.selected: Emitter | None = None  # and the emitter
        self.effect = PRESETS[self.shown]
        self.playing = ""  # the preset that is running by itself
        self._originals = dict(PRESETS)  # and then the visitor's own
        self._drafts = dict(PRESETS)
        self._last_children: dict[str | Emitter | None, Effect] = {}
        self._before_reset: Effect | None = None
        self._stage: Emitter | None = None

    def values(self, forces: Forces) -> dict[str, Any]:
        edited = [name for name, draft in self._drafts.items() if draft != self._originals[name]]
        return {
            **{f"effect.{name}": getattr(self.effect, name) for name in SETTINGS},
            **{f"child.{name}": getattr(self._child, name) for name in SETTINGS},
            "effect.has_child": self.effect.child is not None,
            "effect.rule": update_rule(self.effect, forces),
            "preset": self.playing,
            "presets": {
                "names": list(self._drafts),
                "edited": edited,
                "shown": self.shown,
                "isReset": self._before_reset is not None,
                "isPinned": self.selected is not None,
            },
        }

    @property
    def _child(self) -> Effect:
        """One that has been switched off is remembered."""
        return self.effect.child or self._last_children.get(self.shown or self.selected, NEW_CHILD)

    def changed(self, name: str, value: object) -> Effect:
        """The effect as it would be with one control moved."""
        owner, field = name.split(".")
        if field == "has_child":
            return self.effect.but(child=self._child if checks.switch(name, value) else None)
        if owner == "child":
            return self.effect.but(child=self._child.but(**{field: value}))
        return self.effect.but(**{field: value})

    def use(self, effect: Effect) -> None:
        """Change the preset or the emitter that the sliders show."""
        if not self.shown and not self.selected:  # its emitter has been let go
            self.shown = self._add("custom", self.effect)
        if self.effect.child:
            self._last_children[self.shown or self.selected] = self.effect.child
        self.effect, self._before_reset = effect, None
        if self.shown:
            self._drafts[self.shown] = effect
        for emitter in (self.selected, self._stage):
            if emitter:
                emitter.change(effect)

    def reset(self) -> None:
        """Back to the preset as it came. A second call brings the edits back."""
        edited, undone = self.effect, self._before_reset
        self.use(undone or self._originals.get(self.shown, edited))
        self._before_reset = None if undone else edited

    def bring_in(self, effect: Effect) -> None:
        """Show it as a preset of its own, so that it replaces nothing."""
        self._show(self._add("imported", effect), effect, None)

    def _add(self, stem: str, effect: Effect) -> str:
        count = sum(name.startswith(stem) for name in self._drafts)
        name = f"{stem} {count + 1}" if count else stem
        self._originals[name] = self._drafts[name] = effect
        return name

    def _show(self, name: str, effect: Effect, emitter: Emitter | None) -> None:
        self.stop()
        self.shown, self.effect, self.selected, self._before_reset = name, effect, emitter, None

    def pin(self, world: World, point: Point) -> Emitter:
        """The sliders go on changing the preset, and now the new emitter with it."""
        emitter = world.pin(self.effect, *point)
        self._show(self.shown, self.effect, emitter)
        return emitter

    def select(self, emitter: Emitter) -> None:
        if emitter is not self.selected:
            self._show("", emitter.effect, emitter)

    def toggle(self, world: World, preset: object) -> tuple[float, float] | None:
        """Returns the middle of what has begun to play, in shares of the world's size."""
        name = checks.choice("preset", preset, self._drafts)
        if name == self.playing:
            self.stop()
            return None
        self._show(name, self._drafts[name], None)
        height = STAGE_HEIGHTS.get(name, 0.4) * world.height
        self.playing = name
        self._stage = Emitter(
            self.effect, world.width / 2, min(height, world.simulation.ground(world.width / 2))
        )
        return 0.5, self._stage.y / world.height - (RISE_SHARE if name in STAGE_HEIGHTS else 0)

    def stop(self) -> None:
        self.playing, self._stage = "", None

    def step(self, world: World) -> None:
        if self.selected and self.selected.is_over:
            self.selected = None
        if not self._stage:
            return
        if self.playing == FLYING_PRESET:
            seconds = self._stage.ticks * TICK_SECONDS
            self._stage.x = world.width * (0.5 + 0.3 * math.sin(1.1 * seconds))
            self._stage.y = world.height * (0.35 + 0.17 * math.sin(2.2 * seconds))
        self._stage.step(world.system)
