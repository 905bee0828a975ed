"""A clock drives four flip-flops of inverters and delays, which count in binary."""

from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=1)
ROW, PITCH = 196, 142


def wire(*points: tuple[int, int]) -> None:
    for start, end in pairwise(points):
        world.line("wire", *start, *end, radius=1)


def flip_flop(right: int, is_last: bool) -> None:
    """Each gap in the current at its top right turns it over, and every second one goes on."""

    def at(across: int, down: int) -> tuple[int, int]:
        return right - across, ROW + down

    wire(at(14, -60), at(14, 40))
    for row in (-40, 40):
        # The first inverter answers a gap only if the latch was the other way round.
        wire(at(14, row), at(86, row))
        wire(at(32, row), at(32, row // 2), at(72, row // 2), at(72, row))
        world.place("inverter", *at(32, row), direction=180)
        world.place("delay", *at(52, row // 2), direction=0, seconds=0.45)
        world.place("inverter", *at(72, row), direction=180)
    # The latch: each of the second two inverters holds the other off.
    wire(at(86, 40), at(88, 40), at(88, -20), at(72, -20))
    wire(at(86, -40), at(106, -40), at(106, 0), at(72, 0), at(72, 20))
    world.place("crossing", *at(88, 0))
    wire(at(106, -40), at(106, -72))
    world.paint("lamp", *at(106, -82), radius=11.5)
    if not is_last:
        wire(at(52, -40), at(52, -60), at(PITCH + 14, -60))
        world.place("inverter", *at(86, -60), direction=180)
        world.place("crossing", *at(106, -60))


world.fill("wall", 0, 326, 640, 34)
for bit in range(4):
    flip_flop(590 - PITCH * bit, is_last=bit == 3)
    world.label(str(2**bit), 524 - PITCH * bit, 114)

# The clock is a ring of an inverter and two delays. It makes a gap while both delays are off.
wire((520, 304), (580, 304), (580, 268), (520, 268), (520, 304))
world.place("inverter", 520, 286, direction=-90)
world.place("delay", 550, 304, seconds=0.2)
world.place("delay", 560, 268, direction=180, seconds=0.25)
wire((538, 268), (538, 252), (604, 252), (604, 304), (580, 304))
wire((604, 278), (626, 278), (626, 136), (576, 136))
world.place("inverter", 604, 278)
world.place("inverter", 626, 176, direction=90)
world.place("switch", 626, 216, on=True)
world.label("The clock", 480, 286)
world.step(110)  # a latch wakes either way round, and by now these have all come to 0
