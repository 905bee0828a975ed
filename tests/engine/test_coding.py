"""The compression of links gives back what it took, and is safe on any stream."""

import random

import numpy as np
import pytest

from particle_playground import World
from particle_playground.storage.coding import Decoder, Encoder
from particle_playground.storage.compact import Loss
from particle_playground.storage.container import CODED, START, Reader, pack_tightly
from particle_playground.storage.files import save_light
from saved_worlds import with_preamble


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (30, 50)])
@pytest.mark.parametrize("blot", [1, 7])
def test_any_bytes_and_planes_come_back(shape, blot):
    chance = np.random.default_rng(1)
    text, encoder = chance.bytes(shape[0] * shape[1] - 1), Encoder(100_000)
    planes = [
        chance.choice(np.array(values, kind), shape).repeat(blot, 0).repeat(blot, 1)
        for kind, values in {"u1": [0, 7, 255], "i1": [-128, 127], "i2": [-32768, 1, 32767]}.items()
    ]
    encoder.write(text)
    for plane in planes:
        encoder.write_plane(plane)
    decoder = Decoder(encoder.finish())
    assert decoder.read(len(text)) == text
    for plane in planes:
        assert (decoder.read_plane(plane.shape, plane.dtype) == plane).all()
    assert decoder.is_at_end()


def test_a_stream_fits_its_room_to_the_byte():
    def stream(room):
        encoder = Encoder(room)
        encoder.write(random.Random(1).randbytes(300))
        return encoder.finish()

    whole = stream(1000)
    assert stream(len(whole)) == whole
    assert stream(len(whole) - 1) is None


@pytest.fixture(scope="module")
def data():
    world = World(120, 80, capacity=1)
    world.paint("wood", 60, 40, 20)
    world.paint("water", 30, 20, 9)
    return save_light(world.simulation, Loss.SPRAY, 24_000)


def test_a_changed_stream_with_sound_checksums_is_called_damaged(data):
    stream, header_bytes = data[START:], int.from_bytes(data[14:18], "little")
    changed = [
        stream[:at] + bytes([stream[at] ^ 4]) + stream[at + 1 :] for at in (1, 20, len(stream) - 9)
    ]
    for each in (CODED, CODED + b"\xff" * 99, stream[:-9], stream + bytes(9), *changed):
        with pytest.raises(ValueError, match="is damaged"):
            World.load(with_preamble(each, header_bytes))


@pytest.mark.parametrize(
    ("change", "arrays", "cause"),
    [
        ({"loss": 5}, {}, "loss"),
        ({"pieces": 1}, {"piece.spin": np.array([np.nan])}, "spin"),
        ({"pieces": 1}, {"cell.piece": np.full((80, 120), 2, np.uint16)}, "piece"),
    ],
)
def test_a_light_scene_is_checked_as_a_file_is(data, change, arrays, cause):
    with pytest.raises(ValueError, match=f"is damaged: .*{cause}"):
        World.load(pack_tightly(header_of(data) | change, arrays.items(), 24_000))


def test_only_solids_are_made_into_pieces(data):
    header = header_of(data) | {"pieces": 2, "fixtures": [], "pipe": []}
    materials = np.zeros((80, 120), np.uint8)
    for x, name in enumerate(("water", "wall", "wood")):
        materials[:10, 10 * x : 10 * x + 10] = header["materials"].index(name)
    arrays = {"cell.material": materials, "cell.piece": np.ones((80, 120), np.uint16)}
    world = World.load(pack_tightly(header, arrays.items(), 24_000))
    assert [each.cells for each in world.pieces] == [100]
    world.step(3)


def header_of(data):
    return Reader(data, int.from_bytes(data[14:18], "little")).header | {"particles": 0}
