"""A greeting: a lake, and a composed show that ends with some words in the sky."""

from dataclasses import dataclass, replace

import numpy as np

from ..common import checks
from ..common.colors import channels
from ..common.settings import Colors
from ..common.shapes import Shape
from ..common.units import TICKS_PER_SECOND
from ..particles.effect import Effect
from ..particles.flight import flight
from ..particles.presets import PRESETS
from ..simulation import launching
from ..simulation.cues import Cue, Shot
from ..world import World

Pattern = str | Effect
PARTS = "show", "words", "still"
LAKE_CELLS, WORDS_HEIGHT = 34, 0.3  # the second is a share of the world's, from the top
RIM_CELLS = 3  # of rock at each end, at least, which keep the lake in
DIMMEST = 220  # of 256, for a colour's strongest channel
SETTLING_SECONDS = 1.2  # for the stars to reach their places
CONFETTI = PRESETS["confetti"].but(count=130, spread=360, speed=190, lifetime=4.5)


@dataclass(frozen=True)
class Mood:
    colors: tuple[str, str]
    opener: Pattern
    pair: Pattern
    fan: Pattern
    chase: Pattern
    finale: tuple[Pattern, ...]
    weather: Effect | None = None  # it goes on all through


# fmt: off
MOODS = {
    "celebration": Mood(
        ("#ffc247", "#ff55c0"), "chrysanthemum", "palm", "crossette", "ring",
        ("peony", "crackle", "chrysanthemum", "strobe"),
    ),
    "birthday": Mood(
        ("#3fe9ff", "#ffc247"), "peony", CONFETTI, "ring", "peony",
        ("ghost", CONFETTI, "chrysanthemum", "crackle"),
        PRESETS["balloons"].but(emitter="line", rate=0.9, lifetime=7, fade=0.2, child=None),
    ),
    "love": Mood(
        ("#ff3b4e", "#ff8fd0"), "heart", "heart", "falling leaves", "heart",
        ("peony", "heart", "chrysanthemum"),
    ),
    "calm": Mood(
        ("#ffc247", "#ffe9b0"), "willow", "horsetail", "falling leaves", "horsetail", ("willow",),
    ),
    "winter": Mood(
        ("#bfe6ff", "#3d9bff"), "chrysanthemum", "strobe", "crossette", "ring",
        ("peony", "strobe", "willow"), PRESETS["snow"].but(rate=45),
    ),
}
# fmt: on
FLASHING = {"strobe": "peony", "crackle": "chrysanthemum"}  # and what stands in for each


def _burning(color: str) -> str:
    """A dark colour would be no light at all, so it keeps only its hue."""
    levels = [level + 1 for level in channels(color)]
    gain = max(DIMMEST / max(levels), 1)
    return "#" + bytes(round(level * gain) - 1 for level in levels).hex()


class Greeting:
    """`part` is the whole show, only its words, or a still of how it ends."""

    def __init__(
        self, size: tuple[int, int], text: str, mood: str, colors: object, part: str, gentle: bool
    ) -> None:
        self._mood, part = (
            MOODS[checks.choice("mood", mood, MOODS)],
            checks.choice("part", part, PARTS),
        )
        first, second = Colors("", least=2, most=2).check("colors", colors)
        self._colors, self._is_gentle = (_burning(first), _burning(second)), gentle
        self.world = world = World(*size, seed=19)
        world.edges = "open"  # or a burst would bounce off the sides of a narrow window
        self._shore = world.height - LAKE_CELLS - 1.0
        self._lay_out()
        if part == "show":
            self._compose()
        self.last_tick = self._write(text, 13.2 if part == "show" else 0)
        if part != "show":  # no one need watch the rocket climb
            skipped = 0 if part == "still" else SETTLING_SECONDS + 0.25
            world.step(max(self.last_tick - round(skipped * TICKS_PER_SECOND), 0))
            world.sounds.clear()

    def _lay_out(self) -> None:
        world = self.world
        ys, xs = np.ogrid[: world.height, : world.width]
        u, rise = xs / world.width, min(world.width / 640 + 0.25, 1)
        banks = 62 / (1 + np.exp((u - 0.07) * 45)) + 48 / (1 + np.exp((0.92 - u) * 40))
        rough = (2.5 * np.sin(u * 53) + 1.5 * np.sin(u * 131 + 1)) * (banks / 40).clip(0.3, 1)
        rock = ys > world.height - 4 - (banks + rough) * (0.5 + 0.5 * rise)
        rock |= (ys > self._shore - 2) & (np.minimum(xs, world.width - 1 - xs) < RIM_CELLS)
        for material, mask in (("water", (ys > self._shore) & ~rock), ("stone", rock)):
            world.simulation.write(world.matter.number(material), Shape(0, 0, mask))
        if weather := self._mood.weather:
            world.pin(weather, world.width / 2, self._shore - 3, extent=0.4 * world.width)

    def _compose(self) -> None:
        mood, fire = self._mood, self._fire
        fire(0.3, mood.opener, 0.5, 0.3)
        for n, across in enumerate((0.27, 0.73)):
            fire(2.1, mood.pair, across, 0.34, color=n)
        for n, across in enumerate((0.16, 0.33, 0.5, 0.67, 0.84)):
            fire(4, mood.fan, across, 0.27 + 0.9 * (across - 0.5) ** 2, start=0.5, color=n % 2)
        for n in range(5):
            fire(6.1 + 0.4 * n, mood.chase, 0.18 + 0.16 * n, 0.5 - 0.06 * n, color=n % 2)
        volley = 5 if self._is_gentle or len(mood.finale) == 1 else 11
        for n in range(volley):
            across, down = 0.15 + 0.7 * (n * 0.618 % 1), 0.2 + 0.3 * (n * 0.414 % 1)
            pattern = mood.finale[n % len(mood.finale)]
            fire(8.8 + 1.8 * n / volley, pattern, across, down, color=(0, 1, None)[n % 3])

    def _fire(
        self,
        seconds: float,
        pattern: Pattern,
        across: float,
        down: float,
        start: float | None = None,
        color: int | None = None,
    ) -> None:
        """Places are shares of the world. With no `color`, it has both."""
        world = self.world
        if self._is_gentle and isinstance(pattern, str):
            pattern = FLASHING.get(pattern, pattern)
        x, climb = (start or across) * world.width, max(self._shore - down * world.height, 10)
        angle = launching.angle_to(world.simulation, across * world.width - x, climb)
        colors = self._colors if color is None else self._colors[color]
        world.launch(x, self._shore, climb, pattern, colors, angle=angle, delay=seconds)

    def _write(self, text: str, seconds: float) -> int:
        """Words that stay. Returns the tick by which they can be read."""
        world, simulation = self.world, self.world.simulation
        climb = max(self._shore - WORDS_HEIGHT * world.height, 10)
        aim = Shot(*world.within(world.width / 2, self._shore), climb)
        shot = launching.shot(simulation, aim, "", self._colors, text)
        assert isinstance(shot.pattern, Effect)
        lasting = shot.pattern.but(lifetime=1e5, gravity=0, flicker=0.3, child=None)
        tick = round(seconds * TICKS_PER_SECOND)
        simulation.cues.delay(Cue(tick, replace(shot, pattern=lasting)))
        rising = flight(climb, 90, simulation.forces).ticks
        return tick + rising + round(SETTLING_SECONDS * TICKS_PER_SECOND)
