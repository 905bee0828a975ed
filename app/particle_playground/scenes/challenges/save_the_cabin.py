"""A fire spreads through the pines, towards a cabin."""

from particle_playground import World
from particle_playground.scenes.challenge import Challenge, Move
from particle_playground.scenes.landscape import grass, hills, pine, woods

world = World(640, 360, seed=5)
world.edges = "sky"
LEFT, GROUND = 368, 236
CABIN = slice(GROUND - 50, GROUND), slice(LEFT - 6, LEFT + 46)

land = hills(world, (0, 200, 350, 420, 640), (200, 240, GROUND, GROUND, 190))
woods(world, land, 0, 150)
woods(world, land, 480, 640)
grass(world, land, 226, LEFT)
for x, tall in ((238, 64), (258, 78), (278, 66), (298, 72)):
    pine(world, x, land(x), tall)

world.fill("wood", LEFT, GROUND - 26, 40, 27)
world.fill("empty", LEFT + 3, GROUND - 23, 34, 22)
for row in range(18):
    world.fill("wood", LEFT + 19 - row * 1.45, GROUND - 43 + row, row * 2.9 + 2, 1)
world.fill("glass", LEFT + 8, GROUND - 19, 10, 9)
world.fill("wood", LEFT + 24, GROUND - 18, 9, 17)

# The fire has two ways to the cabin: the grass, and the washing line.
world.line("fuse", 300, 184, 346, 196, radius=1)
world.line("fuse", 346, 196, LEFT + 14, 198, radius=1)
for x in (320, 336):
    world.fill("flower", x, 190 + (x - 320) / 4, 9, 11)
TIMBER = world.mask("wood")[CABIN].sum()

world.heat(228, land(228) - 2, radius=4, degrees=600)

challenge = Challenge(
    goal="Save the cabin. Tap or drag to cut away what would lead the fire to it.",
    moves=(Move("Cut", 2, "line", {"material": "empty", "size": 11}, longest_cells=14),),
    zone=((290, 150), (364, 250)),
    gauge="Cabin",
    progress=lambda world: 5 * world.mask("wood")[CABIN].sum() / TIMBER - 4,
    is_defence=True,
    seconds=20,
    won="The cabin is safe.",
    lost="The cabin has caught fire. Cut both ways to it, well clear of the flames.",
)
