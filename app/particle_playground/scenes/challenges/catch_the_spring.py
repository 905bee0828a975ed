"""A spring runs to waste in a gorge, while a barrel stands dry on the far side."""

from particle_playground import World
from particle_playground.scenes.challenge import Challenge, Move
from particle_playground.scenes.landscape import hills, vessel, woods

world = World(640, 360, seed=2)
LEFT, TOP, WIDTH, HEIGHT = 366, 222, 36, 24
BARREL = slice(TOP, TOP + HEIGHT), slice(LEFT, LEFT + WIDTH)

land = hills(
    world,
    (0, 200, 236, 240, 250, 340, 356, 440, 640),
    (128, 112, 116, 300, 340, 344, 250, 248, 200),
)
woods(world, land, 0, 210)
woods(world, land, 440, 640)
vessel(world, "wood", LEFT, TOP, WIDTH, HEIGHT)
world.fill("stone", 230, 108, 26, 6)
world.place("source", 252, 118, radius=2, material="water", rate=360)
world.place("sink", 246, 336, to=(342, 338), radius=3)

challenge = Challenge(
    goal="Lead the spring into the barrel. Drag to draw three short gutters.",
    moves=(
        Move(
            "Gutter", 3, "line", {"material": "wood", "size": 2}, longest_cells=52, must_drag=True
        ),
    ),
    zone=((236, 124), (406, 214)),
    gauge="Barrel",
    progress=lambda world: world.mask("water")[BARREL].mean() / 0.75,
    seconds=15,
    won="The barrel is full.",
    lost="The barrel did not fill. Let each gutter slope down, and start under the last.",
)
