"""Snow falls on a frozen lake, while a hot spring keeps a hole open in its ice."""

import math

from particle_playground import World

world = World(640, 360, seed=10)
world.wind = -8
SURFACE = 262


def land(x: float) -> float:
    slopes = max(190 - x, 0) * 0.46 + max(x - 540, 0) * 0.3
    bed = 84 * math.exp(-(((x - 320) / 125) ** 4))
    return 256 - slopes + bed + 2 * math.sin(x / 17) * (x < 440)


world.fill("water", 150, SURFACE, 340, 98)
world.heat(320, 300, radius=200, degrees=-16)
for x in range(640):
    top = min(land(x), SURFACE)
    world.fill("ice", x, top, 1, min(max(abs(x - 320) - 16, 0) / 3, 16))
    world.fill("stone", x, land(x) + 4 * (top < SURFACE), 1, 360)
    drift = min(max(abs(x - 320) - 70, 0) / 12, 7)
    world.fill("snow", x, top - drift, 1, drift + (drift > 0))

for x, tall in ((28, 62), (72, 84), (112, 66), (146, 92), (580, 96), (618, 128)):
    world.line("wood", x, land(x), x, land(x) - tall / 2, radius=2)
    for row in range(tall - 18):
        half = row * 0.14 + row % 12 * 0.65
        world.fill("plant", x - half, land(x) - tall + row, 2 * half + 1, 1)

world.fill("wood", 484, 220, 58, 38)
world.fill("stone", 524, 186, 8, 28)
for row in range(26):
    world.fill("wood", 513 - row * 1.4, 196 + row, row * 2.8, 1)
world.fill("empty", 492, 229, 15, 13)
world.fill("metal", 518, 230, 13, 22)
world.pin("flame", 499, 240, extent=2, rate=60, size=3.5, speed=6)
world.pin("smoke", 528, 184, rate=14, size=3)

# So deep a frost lasts for a minute or so. Then the thaw comes.
for x in range(0, 640, 8):
    if abs(x - 320) > 40:
        world.heat(x, min(land(x), SURFACE - 3), radius=11, degrees=-80)

world.place("heater", 312, land(320) - 2, to=(328, land(320) - 2), temperature=170)
world.pin("smoke", 320, SURFACE - 4, colors=("#dfefff",), extent=10, opacity=0.1)
world.pin("snow", 320, 0, rate=130, size=0.8)
world.emit("snow", 320, 60, count=700, emitter="disc", extent=330, size=0.8)
