"""A tank stands high over a lake, and water does not run uphill."""

from particle_playground import World
from particle_playground.scenes.challenge import Challenge, Move
from particle_playground.scenes.landscape import hills, trestle, vessel, woods

world = World(640, 360, seed=1)
LEFT, TOP, WIDTH, HEIGHT, MARK = 356, 120, 44, 52, 132
TANK = slice(MARK, TOP + HEIGHT), slice(LEFT, LEFT + WIDTH)

world.fill("water", 150, 240, 190, 70)
trestle(world, LEFT, TOP + HEIGHT + 3, WIDTH, 240)
land = hills(world, (0, 150, 190, 300, 336, 440, 640), (190, 232, 286, 290, 232, 230, 196))
woods(world, land, 0, 136)
woods(world, land, 430, 640)
vessel(world, "glass", LEFT, TOP, WIDTH, HEIGHT)
for x in (LEFT - 7, LEFT + WIDTH + 3):
    world.fill("metal", x, MARK - 1, 4, 2)

challenge = Challenge(
    goal="Fill the high tank to its mark. Drag a pipe from the lake, then a pump along it.",
    moves=(
        Move("Pipe", 1, "pipe", {"pipe.size": 1}, must_drag=True),
        Move("Pump", 1, "pump", {"pump.head": 200}),
    ),
    gauge="Tank",
    progress=lambda world: world.mask("water")[TANK].mean() / 0.9,
    seconds=15,
    won="The tank is full.",
    lost="The tank did not fill. The pipe must run from under the lake to over the tank.",
)
