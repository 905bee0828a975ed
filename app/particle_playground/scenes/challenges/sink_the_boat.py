"""An iron boat lies at anchor under a crag."""

from particle_playground import World
from particle_playground.scenes.challenge import Challenge, Move
from particle_playground.scenes.landscape import hills, woods

world = World(640, 360, seed=4)
world.breakable = True
SEA, BOAT, HALF, DECK = 220, 340, 40, 204

world.fill("water", 230, SEA, 240, 80)
land = hills(
    world,
    (0, 200, 236, 250, 270, 410, 440, 460, 640),
    (150, 120, 124, 270, 290, 292, 270, 210, 180),
)
woods(world, land, 0, 200)
woods(world, land, 480, 640)

# A boulder hangs from the crag by a thin neck.
world.line("stone", 226, 130, 280, 112, radius=9)
world.line("stone", 280, 112, 312, 110, radius=2.5)
world.paint("stone", 330, 118, radius=19)

for along in range(-HALF, HALF + 1):
    keel = DECK + 28 * (1 - (abs(along) / (HALF + 1)) ** 6)
    world.fill("metal", BOAT + along, DECK, 1, keel - DECK + 1)
for along in range(-HALF + 2, HALF - 1):
    floor = DECK + 26 * (1 - (abs(along) / (HALF - 1)) ** 6)
    world.fill("empty", BOAT + along, DECK, 1, floor - DECK + 1)
world.fill("wood", BOAT, DECK - 16, 1, 43)
for row in range(-5, 6):
    world.fill("flower", BOAT + 1, DECK - 11 + row, 16 - 3 * abs(row), 1)
world.loosen(BOAT, DECK + 28)
IRON = world.count("metal")


def sunk(world: World) -> float:
    iron = world.mask("metal") | world.mask("scrap")
    return float(iron[SEA + 42 :].sum() / IRON / 0.4)


challenge = Challenge(
    goal="Sink the boat with one charge. Tap where it should go off.",
    moves=(Move("Charge", 1, "blast", {"blast.size": 18}),),
    zone=((232, 84), (408, 160)),
    gauge="Sunk",
    progress=sunk,
    seconds=6,
    won="Down she goes.",
    lost="The boat is still afloat. What could fall on it?",
)
