"""One switch fires a whole firework show, through a chain of delays."""

from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=6)
world.edges = "sky"
GROUND, CABLE = 276, 300


def wire(*points: tuple[int, int]) -> None:
    for start, end in pairwise(points):
        world.line("wire", *start, *end, radius=1)


world.fill("wall", 0, GROUND, 640, 84)
world.fill("battery", 16, GROUND - 24, 16, 24)
world.fill("battery", 21, GROUND - 27, 6, 3)
wire((24, 250), (24, 226), (84, 226), (84, CABLE), (600, CABLE))
world.place("switch", 56, 226, radius=11.4)
world.label("Tap the switch", 62, 198)

for n, x in enumerate(range(140, 601, 46)):
    world.place("delay", x - 23, CABLE, seconds=0.4)
    if n % 2:  # a fountain, which plays while its wire is live
        wire((x, CABLE), (x, GROUND - 4))
        world.pin("sparks", x, GROUND - 8, direction=90, spread=16, speed=150, rate=160)
    else:  # a mortar, whose source drops rockets on an igniter
        wire((x, CABLE), (x, GROUND + 4), (x + 8, GROUND + 4), (x + 8, GROUND - 14))
        world.fill("igniter", x - 4, GROUND - 2, 9, 5)
        world.fill("stone", x - 7, GROUND - 18, 3, 18)
        world.fill("rocket", x - 1, GROUND - 3, 2, 1)
        world.place("source", x + 3, GROUND - 13, material="rocket", rate=0.3 + n / 50)
