"""An hourglass runs out in the desert, under the stars."""

import math

from particle_playground import World

world = World(640, 360, seed=1)
MIDDLE, WAIST, BULB = 320, 190, 132  # the neck's place, and the height of each half


def bore(y: int) -> float:
    """Half the width inside the glass: a cone from the neck, rounded off towards each end."""
    along = abs(y - WAIST) / BULB
    return 1.5 + 76 * math.pow(math.sin(along**1.25 * 2.25), 1.2)


for peak, tall in ((606, 70), (530, 104)):  # pyramids
    for step in range(0, tall + 12, 4):
        world.fill("wall", peak - step - 2, 336 - tall + step, 2 * step + 4, 4)
for x in range(640):
    dune = 6 * math.sin(x / 31 - 1) + min(abs(x - MIDDLE) / 9, 26)
    world.fill("sand", x, 348 - dune, 1, 60)

for foot, x, y in ((70, 52, 196), (104, 136, 228)):  # palms
    for n in range(30):
        world.paint("wood", x + (foot - x) * math.sin(n / 19), y + (330 - y) * n / 29, radius=3)
    for reach, lift in ((-46, 6), (-40, 30), (-22, 46), (18, 48), (40, 28), (46, 4)):
        for along in (n / 24 for n in range(25)):
            droop = (34 * along - lift) * along
            world.paint("plant", x + reach * along, y + droop, radius=3.4 - 2 * along)

for y in range(WAIST - BULB, WAIST + BULB + 1):
    half = round(bore(y))
    world.fill("glass", MIDDLE - half - 3, y, 2 * half + 6, 1)
    layer = ("sand", "sand", "salt", "sand", "sand", "soil")[y // 9 % 6]
    world.fill(layer if 80 < y < WAIST else "empty", MIDDLE - half, y, 2 * half, 1)

for side in (-1, 1):
    post, end = MIDDLE + side * 94, WAIST + side * (BULB + 5)
    for y in range(WAIST - BULB, WAIST + BULB):
        half = round(2.4 + 2.6 * math.cos((y - WAIST) / BULB * 3 * math.pi) ** 8)
        world.fill("wood", post - half, y, 2 * half, 1)
    world.line("wood", MIDDLE - 104, end, MIDDLE + 104, end, radius=5)
    world.line("metal", MIDDLE - 84, end + side * 7, MIDDLE + 84, end + side * 7, radius=2)
world.fill("stone", MIDDLE - 112, 332, 224, 28)

for x in (110, 530):
    world.pin("stars", x, 130, extent=110, rate=14, size=2.2)
