"""The same script gives the same world, to the last bit, in the page's worker and under CPython."""

import json

import pytest

from particle_playground import World
from particle_playground.particles.presets import PRESETS
from particle_playground.particles.shells import SHELLS

FIREWORKS = f"""
trial.fill("plant", 0, 100, 200, 20)
for n, pattern in enumerate({list(SHELLS)}):
    trial.launch(15 + 15 * n, 99, 15 + 3 * n, pattern, "random")
"""
DEBRIS = """
trial.fill("sand", 0, 80, 200, 40)
trial.fill("gunpowder", 80, 84, 40, 12)
trial.fill("water", 10, 20, 30, 20)
trial.heat(100, 90, 4, 900)
"""
EFFECTS = f"""
trial.wind, trial.drag = 35, 0.7
trial.wind_zone(40, 20, 90, 50, direction=150, strength=301)
for n, name in enumerate({list(PRESETS)}):
    trial.pin(name, 10 + 13 * n, 60)
for emitter in ("line", "disc", "ring"):
    trial.emit("sparks", 100, 40, emitter=emitter, direction=33, sway=120)
"""
PLUMBING = """
trial.place("pipe", 20, 30, to=(90, 55), radius=2)
trial.place("pipe", 90, 55, to=(150, 25), radius=1)
trial.place("source", 20, 30, material="water", rate=600)
trial.place("pump", 55, 42)
trial.place("heater", 120, 116, to=(199, 116), temperature=900)
"""
SLOPES = """
trial.bounce = 0.8
trial.line("stone", 0, 60, 120, 105)
for n in range(12):
    trial.paint("stone", 10 + 16 * n, 40 + n % 2 * 9, 1 + n / 2)
trial.pin("sparks", 90, 10, duration=2, lifetime=20, friction=0.2)
"""
# Each with something that must have come of it, so that no scene passes by standing still.
SCENES = {
    "fireworks": (FIREWORKS, lambda world: world.count("plant") < 200 * 20),
    "debris": (DEBRIS, lambda world: not world.count("gunpowder")),
    "effects": (EFFECTS, lambda world: len(world.particles) > 500),
    "slopes": (SLOPES, lambda world: (world.particles.y > 105).sum() > 100),
    "plumbing": (PLUMBING, lambda world: world.count("steam") > 0),
}
SCRIPT = """
import json, zlib

trial = World(200, 120, seed=7)
{scene}
moments = []
for _ in range(6):
    trial.step(50)
    parts = {{name: getattr(trial.particles, name) for name in ("x", "y", "vx", "vy")}}
    parts |= {{name: trial.mask(name) for name in ("empty", "sand", "water", "plant", "fire")}}
    parts |= {{"temperature": trial.temperature, "picture": trial.render(2)}}
    moments.append({{name: zlib.crc32(part.tobytes()) for name, part in parts.items()}})
"""


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_plays_the_same_in_the_page_as_under_cpython(visitor, name):
    scene, has_played = SCENES[name]
    script, names = SCRIPT.format(scene=scene), {"World": World}
    exec(script, names)
    assert has_played(names["trial"])
    assert json.loads(visitor.run(f"{script}json.dumps(moments)")) == names["moments"]
