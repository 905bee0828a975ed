"""An hourglass runs out under the stars."""

import math

from particle_playground import World

world = World(640, 360, seed=1)
MIDDLE, WAIST, BULB = 320, 190, 132  # the neck's place, and the height of each half


def bore(y: int) -> float:
    """Half the width inside the glass: a cone from the neck, rounded off towards each end."""
    along = abs(y - WAIST) / BULB
    return 1.5 + 76 * math.sin(along**1.25 * 2.25) ** 1.2


for x in range(640):
    dune = 9 * math.sin(x / 47) + 5 * math.sin(x / 23 + 2) + (abs(x - MIDDLE) / 320) ** 2 * 70
    world.fill("sand", x, 352 - dune, 1, 100)
    world.fill("stone", x, 362 - dune * 0.55, 1, 100)

for y in range(WAIST - BULB, WAIST + BULB + 1):
    half = round(bore(y))
    world.fill("glass", MIDDLE - half - 3, y, 2 * half + 6, 1)
    layer = "salt" if y // 6 % 4 == 0 else "sand"  # stripes show how the grains flow
    world.fill(layer if 92 < y < WAIST else "empty", MIDDLE - half, y, 2 * half, 1)

for side in (-1, 1):
    post, end = MIDDLE + side * 94, WAIST + side * (BULB + 5)
    for y in range(WAIST - BULB, WAIST + BULB):
        half = round(2.4 + 2.6 * math.cos((y - WAIST) / BULB * 3 * math.pi) ** 8)
        world.fill("wood", post - half, y, 2 * half, 1)
    world.line("wood", MIDDLE - 104, end, MIDDLE + 104, end, radius=5)
    world.line("metal", MIDDLE - 84, end + side * 7, MIDDLE + 84, end + side * 7, radius=2)
world.fill("stone", MIDDLE - 120, 336, 240, 24)

for x in (110, 530):
    world.pin("stars", x, 130, extent=110, rate=14, size=2.2)
