"""A thermostat turns a heater on and off, and so keeps a bath warm."""

from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=4)


def wire(*points: tuple[int, int]) -> None:
    for start, end in pairwise(points):
        world.line("wire", *start, *end, radius=1)


world.fill("stone", 0, 300, 640, 60)
for x, tall in ((30, 150), (78, 104), (566, 120), (612, 168)):  # firs
    world.fill("wood", x - 2, 284, 5, 16)
    for row in range(tall):
        half = 1 + row * 0.13 + row % 18 * 0.45
        world.fill("plant", x - half, 288 - tall + row, 2 * half + 1, 1)

world.fill("wood", 264, 226, 112, 52)
world.fill("empty", 270, 226, 100, 46)
world.fill("water", 270, 236, 100, 36)
for x in (272, 360):
    world.fill("wood", x, 278, 8, 22)
world.place("heater", 276, 269, to=(364, 269), temperature=70)

# The thermostat conducts when it is too hot, and the inverter then cuts the heater off.
world.fill("battery", 172, 276, 16, 24)
world.fill("battery", 177, 273, 6, 3)
wire((180, 274), (180, 244), (262, 244), (262, 130), (450, 130), (450, 274), (360, 274))
world.place("thermostat", 266, 244, radius=8.4, temperature=40)
world.place("inverter", 330, 130)
wire((450, 170), (492, 170))
world.paint("lamp", 500, 170, radius=9.5)

world.label("Conducts above 40 °C", 196, 222)
world.label("On while the bath is too cool", 400, 108)
world.label("Draw ice in it, or try the thermal view", 330, 190)
