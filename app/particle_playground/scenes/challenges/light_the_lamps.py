"""A battery, three street lamps, and a yard full of old iron."""

from particle_playground import World
from particle_playground.scenes.challenge import Challenge, Move
from particle_playground.scenes.landscape import hills, vessel, woods

world = World(640, 360, seed=6)
GROUND = 244
LAMPS = (262, 130), (322, 112), (398, 150)

land = hills(world, (0, 200, 440, 640), (200, GROUND, GROUND, 204))
woods(world, land, 0, 200)
woods(world, land, 440, 640)
world.fill("battery", 232, GROUND - 20, 14, 20)

# Iron posts conduct, and the last lamp's wooden one does not.
for (x, y), post in zip(LAMPS, ("metal", "metal", "wood"), strict=True):
    world.line(post, x, y, x, GROUND, radius=1.5)
    world.paint("lamp", x, y, radius=6)
world.line("metal", 262, 160, 284, 148, radius=1)
world.line("metal", 322, 176, 300, 164, radius=1)

# So does brine, and the last lamp's chain hangs in it.
vessel(world, "glass", 344, GROUND - 30, 44, 27)
world.fill("brine", 344, GROUND - 27, 44, 24)
world.line("wire", 394, 153, 380, 160, radius=1)
world.line("wire", 380, 160, 380, GROUND - 14, radius=1)

challenge = Challenge(
    goal="Light all three lamps from the battery. Drag to lay three short wires.",
    moves=(
        Move("Wire", 3, "line", {"material": "wire", "size": 1}, longest_cells=32, must_drag=True),
    ),
    gauge="Lamps",
    progress=lambda world: sum(world.powered[y, x] for x, y in LAMPS) / len(LAMPS),
    seconds=2,
    won="The street is lit.",
    lost="A lamp is still dark. Iron conducts, and so does salt water.",
)
