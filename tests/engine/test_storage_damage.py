"""A bad file or link is refused with its cause; one that opens must run."""

import base64
import copy
import random
import string
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from particle_playground import World, storage
from particle_playground.render.png import png
from particle_playground.storage.arrays import HEATS, MOTION, PART_TYPES, PARTS
from saved_worlds import busy, opened, sealed

ODDITIES = (
    *(None, True, "", "sand", "meter", "thrown", [], {}, [[]], [1], [0, 0], [5, 10**9]),
    *(0, 1, -1, 2, 255, 2047, 0.5, -1e-300, 10**6, 2**31, 2**53, 10**400, 1e308, float("nan")),
)


@pytest.fixture(scope="module")
def data():
    return busy().save()


@pytest.fixture(scope="module")
def link():
    return busy().to_link()


def runs_if_it_opens(data):
    try:
        world = World.load(data)
    except ValueError as error:
        assert str(error).startswith("the scene file")  # noqa: PT017
        return False
    world.render()
    world.step(3)
    world.render()
    assert World.load(storage.save(world.simulation, fast=True)).tick == world.tick
    return True


def test_every_cut_is_called_truncated(data, link):
    for length in [*range(1, 40), *range(40, len(data), 997), len(data) - 1]:
        with pytest.raises(ValueError, match="scene file is truncated"):
            World.load(data[:length])
    for length in [*range(2, 40), *range(len(link) - 8, len(link))]:
        with pytest.raises(ValueError, match="link is truncated"):
            World.from_link(link[:length])


def test_a_flipped_bit_is_called_damage(data):
    chance = random.Random(1)
    for at in [*range(8, 24), *chance.sample(range(24, len(data) - 8), 100), len(data) - 1]:
        flipped = bytearray(data)
        flipped[at] ^= 1 << chance.randrange(8)
        with pytest.raises(ValueError, match="is damaged"):
            World.load(flipped)
    with pytest.raises(ValueError, match="is damaged"):
        World.load(data + b"\n")


def test_a_wrong_letter_in_a_link_is_called_damage(link):
    at = next(n for n in range(200, 300) if link[n] != "A" and link[n + 1] not in string.hexdigits)
    for letter in "A%é":
        with pytest.raises(ValueError, match="link is damaged"):
            World.from_link(link[:at] + letter + link[at + 1 :])


def test_foreign_things_are_called_foreign():
    for foreign in (b'{"format": "effect"}', png(World(2, 2, capacity=1).render()), bytes(99)):
        with pytest.raises(ValueError, match="not a Particle Playground scene file"):
            World.load(foreign)
    with pytest.raises(ValueError, match="not a Particle Playground link"):
        World.from_link("section-2")
    with pytest.raises(ValueError, match="empty"):
        World.load(b"")
    with pytest.raises(ValueError, match="must be the bytes"):
        World.load("volcano")
    with pytest.raises(ValueError, match="must be the text"):
        World.from_link(None)


def test_newer_files_are_called_newer(data):
    header, arrays = opened(data)
    with pytest.raises(ValueError, match=r"newer release.*version 3"):
        World.load(sealed(header, arrays, version=3))
    header["materials"][1] = "mercury"
    with pytest.raises(ValueError, match=r"newer release.*mercury"):
        World.load(sealed(header, arrays))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "does not end"),
        ({"width": 4096, "height": 4096}, "width × height"),
        ({"capacity": 10**9}, "capacity"),
        ({"particles": 10**6}, "particles"),
        ({"arrays": [["cell.material", "u8", 10**9]]}, "runs"),
        ({"arrays": [["cell.heat", "i32", 0]] * 2}, "twice"),
    ],
)
def test_sizes_are_checked_before_memory_is_spent(data, change, cause):
    header, _ = opened(data)
    bomb = sealed(header | change, bytes(16 << 20))
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        World.load(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 << 20


def test_a_dense_mesh_of_pipes_loads_and_runs(data):
    mesh = np.zeros((80, 120), np.bool_)
    mesh[::4] = mesh[:, ::4] = True
    pipe = np.diff(np.flatnonzero(mesh), prepend=-1).tolist()
    header, arrays = opened(data)
    world = World.load(sealed(header | {"pipe": pipe, "fixtures": []}, arrays))
    world.step(5)
    assert len(world.plumbing.pipe) == mesh.sum()


@pytest.mark.parametrize(
    ("name", "gap", "length", "step", "cause"),
    [
        ("cell.material", -1, 2, 0, "leave the world"),
        ("cell.material", 0, 2, -1, "leave the world"),
        ("cell.material", 119, 2, 1, "leave the world"),
        ("cell.material", 120 * 79, 2, 0, "leave the world"),
        ("cell.material", 0, 0, 0, "do not fit"),
        ("cell.material", 0, 2**31 - 1, 0, "do not fit"),
        ("particle.material", 0, 2, 0, "only a plane"),
    ],
)
def test_edges_stay_inside_their_plane(data, name, gap, length, step, cause):
    header = opened(data)[0] | {"arrays": [[name, "u8", 1, "edges"]]}
    with pytest.raises(ValueError, match=f"damaged: .*{cause}"):
        World.load(sealed(header, struct.pack("<Biib", 1, gap, length, step), version=2))


def test_runs_cannot_inflate_an_array(data):
    header = opened(data)[0] | {"arrays": [["cell.material", "u8", 1]]}
    with pytest.raises(ValueError, match="runs do not add up"):
        World.load(sealed(header, b"\1" + struct.pack("<i", 2**31 - 1)))


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", b"[" * 200_000, b"9" * 5000])
def test_a_header_must_be_an_object(text):
    with pytest.raises(ValueError, match="damaged: its header"):
        World.load(sealed(text, b""))


def places_in(value):
    """Every key of every object, and the first items of every list, at any depth."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(min(len(value), 8)):
            yield value, key
            if key != "effect":
                yield from places_in(value[key])


@pytest.mark.parametrize("seed", range(2))
def test_any_header_is_refused_or_runs(data, seed):
    chance, (sound, arrays), outcomes = random.Random(seed), opened(data), set()
    for _ in range(150):
        header = copy.deepcopy(sound)
        owner, key = chance.choice(list(places_in(header)))
        if chance.random() < 0.1:
            del owner[key]
        else:
            owner[key] = chance.choice(ODDITIES)
        if header.get("capacity") != 10**6:  # sound, but slow to allocate
            outcomes.add(runs_if_it_opens(sealed(header, arrays)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("light", [False, True])
def test_any_arrays_are_refused_or_run(data, light):
    link = (Path(__file__).parent / "fixtures/version-2.link").read_text()  # which zlib can open
    header, sound = opened(base64.urlsafe_b64decode(link + "==") if light else data)
    chance, outcomes = random.Random(3), set()
    for _ in range(80):
        arrays = bytearray(sound)
        first = chance.choice([0, max(len(arrays) - 60 * header["particles"], 0)])
        at, byte = chance.randrange(first, len(arrays)), chance.choice([0, 1, 2, 7, 20, 127, 255])
        count = min(chance.choice([1, 1, 30, 2000]), len(arrays) - at)
        arrays[at : at + count] = bytes([byte]) * count
        outcomes.add(runs_if_it_opens(sealed(header, arrays)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", MOTION)
def test_particles_run_at_the_ends_of_every_range(name):
    world = busy()
    world.emit("balloons", 60, 40, count=4)
    world.system.live(name)[::2], world.system.live(name)[1::2] = MOTION[name]
    assert runs_if_it_opens(storage.save(world.simulation, fast=True))


@pytest.mark.parametrize("seed", range(3))
def test_any_mixture_of_valid_cells_runs(data, seed):
    header, chance = opened(data)[0], np.random.default_rng(seed)
    ranges = {name: ends for name, (_, *ends) in PARTS.items()}
    ranges["material"] = 0, len(header["materials"]) - 1
    planes = [
        chance.integers(low, high + 1, 120 * 80).astype("u1") for low, high in ranges.values()
    ]
    heat = chance.choice([*HEATS, 0], 120 * 80).astype("<i4").view("u1").reshape(-1, 4).T
    listed = [[f"cell.{name}", PART_TYPES[name], 0] for name in ranges]
    listed += [["cell.heat", "i32", 0], ["tile.awake", "u8", 0], ["tile.warm", "u8", 0]]
    arrays = b"".join(each.tobytes() for each in (*planes, heat)) + b"\1" * 300
    assert runs_if_it_opens(sealed(header | {"arrays": listed, "particles": 0}, arrays))
