"""Worlds worth keeping, and a way to see everything that one holds."""

import json
import struct
import zlib
from dataclasses import asdict
from itertools import pairwise

import numpy as np

from lab import air_state, box, state
from particle_playground import Effect, World
from particle_playground.simulation.snapshot import take
from particle_playground.storage import arrays, container, header, pieces
from particle_playground.storage.phrases import PHRASES


def busy(ticks=40, **options):
    """Some of everything, caught with pipes flowing, a blast's debris and a rocket in the air."""
    world = World(120, 80, **{"seed": 5, "capacity": 3000} | options)
    world.gravity, world.wind, world.viscosity = 190, 15, 0.2
    world.fill("stone", 0, 76, 120, 4)
    world.fill("sand", 70, 66, 30, 10)
    world.fill("gunpowder", 82, 72, 4, 4)
    world.fill("fuse", 84, 69, 1, 3)
    world.heat(84, 69, radius=0, degrees=600)
    world.fill("wood", 104, 60, 10, 16)
    world.paint("fire", 108, 58, radius=3)
    world.paint("lava", 60, 50, radius=3)
    world.paint("honey", 50, 30, radius=3)
    world.fill("ice", 44, 70, 8, 6)
    world.fill("mud", 30, 74, 10, 2)
    world.fill("seed", 32, 73, 6, 1)
    world.place("pipe", 4, 10, to=(36, 10))
    world.place("pipe", 20, 10, to=(20, 30))
    world.place("source", 4, 10, material="water", rate=77)
    world.place("meter", 12, 10)
    world.place("valve", 28, 10)
    world.place("pump", 20, 20, direction=-90, head=60)
    world.place("sink", 20, 31)
    world.place("source", 100, 5, material="snow", rate=13.7)
    world.place("heater", 10, 73, temperature=300)
    world.place("cooler", 56, 73)
    world.wind_zone(40, 10, 30, 20, direction=135, strength=300)
    world.pin(Effect(rate=41, speed=30, trail=0.2, child=Effect(count=3), lifetime=0.4), 60, 20)
    world.label("Über ✨", 60, 4)
    world.show = True
    world.launch(30, 70, height=5, pattern="crossette")
    world.step(ticks)
    world.launch(64, 60, height=50, pattern="willow")
    return world


def sloshing(ticks=30):
    """A dam break that has just reached a heap of sand, with burning oil afloat."""
    world = World(61, 42, seed=3, capacity=100)
    world.step(2)
    world.fill("water", 0, 14, 18, 28)
    world.fill("oil", 0, 11, 18, 3)
    world.fill("sand", 36, 38, 8, 4)
    world.heat(9, 11, radius=2, degrees=600)
    world.step(ticks)
    return world


def drawing():
    """What a visitor might make in a few minutes, once it has settled."""
    world = World(640, 360, seed=2)
    hills = [(0, 300), (90, 250), (170, 310), (300, 335), (420, 280), (520, 320), (640, 270)]
    for (x0, y0), (x1, y1) in pairwise(hills):
        world.line("stone", x0, y0, x1, y1, radius=7)
    box(world, "glass", 440, 120, 90, 70)
    world.fill("oil", 441, 160, 88, 29)
    for x, y in ((60, 120), (110, 90), (330, 100)):
        world.line("wood", x, y, x + 70, y + 35, radius=3)
    for material, x, y, radius in (
        *(("sand", 120, 40, 32), ("water", 260, 200, 48), ("sand", 360, 50, 24)),
        *(("water", 540, 240, 24), ("soil", 30, 200, 18), ("lava", 610, 100, 9)),
    ):
        world.paint(material, x, y, radius)
    world.fill("seed", 225, 240, 6, 1)
    world.place("pipe", 200, 40, to=(280, 40), radius=1)
    world.place("pipe", 280, 40, to=(280, 150), radius=1)
    world.place("source", 200, 40, rate=20)
    world.place("meter", 240, 40)
    world.place("heater", 300, 322)
    world.wind_zone(380, 20, 100, 60)
    world.pin("sparks", 500, 60)
    world.step(600)
    return world


def everything(world):
    fixtures = [
        {name: value for name, value in vars(fixture).items() if not name.startswith("_")}
        for fixture in world.plumbing.fixtures
    ]
    currents = world.simulation.currents.export()
    return {
        "state": state(world),
        "numbers": (
            world.size,
            world.simulation.seed,
            world.tick,
            world.sleep,
            world.particles.capacity,
        ),
        "currents": (
            {name: array.tobytes() for name, array in currents.arrays.items()},
            currents.edited_at,
        ),
        "air": air_state(world),
        "active": world.active_cells,
        "forces": asdict(world.simulation.forces),
        "zones": (world.matter.zones.numbers.tobytes(), dict(world.matter.zones.pushes)),
        "pipe": sorted(world.plumbing.pipe),
        "fixtures": json.dumps(fixtures, default=sorted, sort_keys=True),
        "emitters": [dict(vars(emitter)) for emitter in world.props.emitters],
        "rest": (
            list(world.props.labels),
            world.props.show_started,
            world.props.flash,
            world.system.dice.used,
        ),
    }


def opened(data):
    """A file's header and the bytes of its arrays, read as docs/scene-format.md says."""
    (header_bytes,) = struct.unpack_from("<I", data, 14)
    payload = zlib.decompressobj(zdict=PHRASES).decompress(data[26:])
    return json.loads(payload[:header_bytes]), payload[header_bytes:]


def forged(world, values):
    """Its file, with some arrays all of one value."""
    snapshot = take(world.simulation)
    expected = arrays.expected(world.size, len(world.particles))
    expected |= pieces.expected(world.size, len(world.pieces))
    written = arrays.write(snapshot)
    changed = {
        name: np.full(expected[name][1], value, container.TYPES[expected[name][0]])
        for name, value in values.items()
    }
    named = (dict(written) | changed).items()
    return b"".join(container.pack(header.write(snapshot), named, container.FAST))


def sealed(header, arrays, version=2):
    """A file with valid checksums round any content."""
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return with_preamble(zlib.compress(text + bytes(arrays), 1), len(text), version)


def with_preamble(stream, header_bytes, version=2):
    numbers = version, len(stream), header_bytes, zlib.crc32(stream)
    preamble = struct.pack("<8sHIII", b"\x89PPS\r\n\x1a\n", *numbers)
    return preamble + struct.pack("<I", zlib.crc32(preamble)) + stream
