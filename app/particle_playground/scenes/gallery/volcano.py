"""A volcano erupts, and its lava runs down through the trees to the sea."""

import math

from particle_playground import World

world = World(640, 360, seed=2)
VENT, SEA = 300, 305


def land(x: float) -> float:
    cone = 250 * math.exp(-max(abs(x - VENT), 24) / 135)
    crater = max(24 - abs(x - VENT), 0) * 0.6
    shelf = max(VENT - x, 0) * 0.1 - max(x - 470, 0) * 0.1
    return 350 - cone - shelf + crater + 2 * math.sin(x / 9) + math.sin(x / 4.3)


world.fill("water", VENT, SEA, 640, 60)
for x in range(640):
    world.fill("stone", x, land(x), 1, 360)

# A magma chamber and its throat, lined so that they cool slowly.
for material, lining in (("wall", 2), ("lava", 0)):
    for x, y, radius in ((272, 318, 17), (300, 314, 24), (330, 320, 16)):
        world.paint(material, x, y, radius + lining)
    for y in range(160, 300):
        world.paint(material, VENT + 5 * math.sin(y / 17), y, 3 + lining)
world.paint("lava", VENT, 150, radius=10)
world.place("source", VENT, 134, radius=3, material="lava", rate=240)

for x, tall in ((22, 44), (52, 56), (84, 40), (116, 48), (150, 34)):
    foot = land(x)
    world.line("wood", x, foot, x, foot - tall / 2, radius=1)
    for row in range(tall - 8):
        half = row * 0.16 + row % 9 * 0.6
        world.fill("plant", x - half, foot - tall + row, 2 * half + 1, 1)

world.pin("sparks", VENT, 128, spread=42, speed=170, rate=260, lifetime=3, bounce=0.4)
world.pin("flame", VENT, 134, extent=12, speed=60, size=9)
world.pin("smoke", VENT, 110, extent=10, speed=40, size=11, lifetime=6)
