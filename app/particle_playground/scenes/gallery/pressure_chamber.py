"""A sealed boiler over a heater drives its water up a pipe, into a fountain."""

import math
from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=5)

world.fill("wall", 0, 326, 640, 34)
for x, tall in ((22, 150), (62, 112), (618, 170)):  # cypresses
    world.fill("wood", x - 2, 306, 4, 20)
    for row in range(tall):
        half = 16 * math.sin((row / tall) ** 1.4 * 2.8) ** 0.6 + row * row % 5 / 2
        world.fill("plant", x - half, 314 - tall + row, 2 * half + 1, 1)

# The boiler, on a brick furnace.
world.fill("wall", 112, 262, 176, 64)
world.fill("stone", 106, 256, 188, 7)
world.paint("empty", 200, 304, radius=36)
world.fill("wall", 112, 326, 176, 34)
world.paint("metal", 200, 208, radius=76)
world.paint("empty", 200, 208, radius=71)
for y in range(160, 280):
    half = math.isqrt(71**2 - (y - 208) ** 2)
    world.fill("water", 200 - half, y, 2 * half + 1, 1)
for n in range(20):
    turn = n * math.pi / 10
    world.paint("metal", 200 + 76 * math.cos(turn), 208 + 76 * math.sin(turn), radius=2.5)
world.place("heater", 172, 281, to=(228, 281), radius=4, temperature=170)
world.pin("flame", 200, 322, emitter="line", extent=22, rate=300)

# Three bowls, each of which spills into the next.
for y, half, depth in ((132, 30, 14), (198, 62, 20), (284, 120, 38)):
    for dx in range(-half, half + 1):
        sag = depth * math.sqrt(1 - (dx / (half + 0.5)) ** 2)
        world.fill("stone", 470 + dx, y, 1, sag + 5)
        if abs(dx) < half - 3:
            world.fill("water" if y < 280 else "empty", 470 + dx, y, 1, sag - 2)
world.fill("stone", 464, 220, 13, 106)
world.fill("stone", 466, 150, 9, 60)

pipe = [(200, 256), (200, 84), (206, 70), (220, 64), (450, 64), (464, 70), (470, 84), (470, 96)]
for start, end in pairwise(pipe):
    world.place("pipe", *start, to=end, radius=1)
    world.line("water", *start, *end, radius=1)
world.place("meter", 330, 64)

world.label("Sealed, so heat builds pressure", 262, 112)
world.label("Erase a hole in the lid", 150, 122)
