"""A sensor starts a pump whenever the tank runs low, so it refills itself."""

from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=8)


def wire(*points: tuple[int, int]) -> None:
    for start, end in pairwise(points):
        world.line("wire", *start, *end, radius=1)


def pipe(*points: tuple[int, int], radius: int) -> None:
    for start, end in pairwise(points):
        world.place("pipe", *start, to=end, radius=radius)
        world.line("water", *start, *end, radius=radius)


world.fill("stone", 0, 280, 640, 80)
world.fill("empty", 350, 280, 220, 40)
world.fill("water", 350, 288, 220, 32)

world.fill("glass", 250, 84, 70, 86)
world.fill("empty", 255, 84, 60, 81)
world.fill("water", 255, 128, 60, 37)
world.fill("wood", 244, 170, 82, 5)
for x in (250, 315):
    world.fill("wood", x, 175, 5, 105)
for y in (175, 210, 245):
    world.line("wood", 252, y, 317, y + 34, radius=1)
    world.line("wood", 317, y, 252, y + 34, radius=1)

pipe((306, 161), (370, 161), (384, 166), (392, 180), radius=1)
pipe((540, 312), (540, 76), (526, 62), (312, 62), (298, 76), (298, 90), radius=2)
world.place("pump", 540, 150, direction=90, head=300)
world.place("valve", 540, 200)  # or the pipe would drain whenever the pump stopped

# The sensor conducts while the tank is full, and the inverter then cuts the pump off.
world.fill("battery", 152, 256, 16, 24)
world.fill("battery", 157, 253, 6, 3)
wire((160, 254), (160, 116), (246, 116), (246, 30), (590, 30), (590, 150), (546, 150))
wire((590, 150), (590, 200), (546, 200))
world.place("sensor", 255, 116, radius=12.4, percent=50)
world.place("inverter", 330, 30)
world.paint("lamp", 590, 90, radius=8.5)

world.label("Conducts while it is under water", 150, 96)
world.label("Runs while the tank is low", 462, 130)
