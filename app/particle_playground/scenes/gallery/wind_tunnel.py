"""A fan blows streaks of smoke past a ball, which sheds a street of eddies."""

import math

from particle_playground import World

world = World(640, 360, seed=3)
ROOF, FLOOR, INLET, OUTLET = 108, 228, 72, 568
MIDDLE = (ROOF + FLOOR) / 2

# The air comes back over the tunnel and under it, so that it enters evenly.
world.fill("stone", 0, 336, 640, 24)
for x in range(INLET - 24, OUTLET):
    flare = 20 - 20 * math.sqrt(1 - (max(INLET - x, 0) / 24) ** 2)  # a bell mouth
    material = "glass" if x > 130 and (x - 130) % 110 > 8 else "metal"
    world.fill(material, x, ROOF - 6 - flare, 1, 6)
    world.fill(material, x, FLOOR + flare, 1, 6)

world.place("fan", 88, ROOF + 4, to=(88, FLOOR - 5), radius=5, speed=140)
world.paint("metal", 216, MIDDLE + 2, radius=18)
for rise in (-42, -14, 0, 14, 42):
    world.place("source", 132, MIDDLE + rise + 8, material="smoke", radius=1, rate=170)

world.label("Draw a shape of your own in the wind", 330, ROOF - 24)
