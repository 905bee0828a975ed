"""The ball's three lines, run on whole arrays."""

from collections.abc import Iterable

from ..particles.effect import Effect
from ..particles.presets import PRESETS
from .ball import BALL, LINES, UPDATE
from .stage import GRAVITY, Action, Stage

CODE = UPDATE.format("gravity + wind + drag")
TINTS = ("#fff1d0", "#ffe08a", "#ffc46b", "#ff9d6b", "#ff7a9c", "#c98bff", "#7f9dff", "#5ad0ff")
SPLIT_SECONDS, SPLIT_DRAG = 0.5, 5


def thousands(stage: Stage) -> Action:
    yield from _multiply(stage)

    stage.cut()
    snow = PRESETS["snow"].but(rate=stage.world.width / 4, size=0.7)
    stage.world.pin(snow, 0, 0)
    dice, flakes = stage.world.system.dice, int(snow.rate * 8)  # it has been snowing for a while
    xs, ys = dice.uniform(flakes, 0, stage.world.width), dice.uniform(flakes, 0, stage.ground)
    stage.world.system.emit(snow.but(emitter="point"), 1, x=xs, y=ys)
    yield from _show(stage, "Same loop, other numbers. Light and slow: snow.", snow, 2.6)

    stage.cut()
    fountain = PRESETS["fountain"].but(
        speed=175, spread=24, rate=1500, lifetime=5, fade=0.3, size=0.8
    )
    stage.world.pin(fountain, stage.middle, stage.ground - 1)
    stage.world.step(60)
    yield from _show(stage, "Heavy, and thrown straight up: a fountain.", fountain, 2.2)

    stage.cut()
    confetti = PRESETS["confetti"].but(count=420, spread=50, speed=380, size=2.1)
    for across, direction in ((0.08, 66), (0.92, 114)):
        stage.world.emit(confetti, *stage.at(across, 0.01), direction=direction)
    yield from _show(stage, "Fast, then caught by the air: confetti.", confetti, 2.2)


def _multiply(stage: Stage) -> Action:
    """Every ball splits in three, again and again, until gravity comes back."""
    world, system = stage.world, stage.world.system
    world.gravity = 0
    world.emit(BALL, *stage.at(0.5, 0.52))
    stage.say("Those lines don’t care how many balls there are.", CODE)
    yield from _count(stage, stage.run(0.8))
    for generation, tint in enumerate(TINTS):
        if generation == len(TINTS) - 3:
            stage.say("On NumPy arrays, they move thousands at once.")
        x, y = world.particles.x.copy(), world.particles.y.copy()
        system.pool.count = 0
        child = BALL.but(
            pattern="even",
            spread=359.9,  # a full circle would be turned by chance
            direction=90 + 20 * generation,
            speed=250 * 0.66**generation,
            drag=SPLIT_DRAG,
            size=BALL.size * 0.78 ** (generation + 1),
            colors=(tint,),
        )
        system.emit(child, 3, x=x, y=y)
        yield from _count(stage, stage.run(SPLIT_SECONDS))
    system.live("damping").fill(1)
    world.gravity, world.bounce = 1.6 * GRAVITY, 0.6
    yield from _count(stage, stage.run(2))


def _show(stage: Stage, caption: str, effect: Effect, seconds: float) -> Action:
    stage.say(caption, CODE)
    stage.facts = {
        "speed": f"{effect.speed:g}",
        "weight": f"{effect.gravity:g}",
        "drag": f"{effect.drag:g}",
    }
    yield from _count(stage, stage.run(seconds))


def _count(stage: Stage, action: Iterable[None]) -> Action:
    stage.lit = LINES
    for _ in action:
        stage.notes = dict.fromkeys(LINES, f"× {len(stage.world.particles):,}")
        yield
