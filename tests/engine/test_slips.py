"""A misspelt setting is warned of, and an attribute of one's own is not."""

import pytest

from particle_playground import World


@pytest.fixture
def things():
    world = World(40, 20, capacity=10)
    world.place("pipe", 2, 10, to=(38, 10))
    made = {kind: world.place(kind, 20, 10) for kind in ("source", "heater", "valve", "meter")}
    return made | {
        "world": world,
        "emitter": world.pin("flame", 5, 5),
        "particles": world.particles,
    }


@pytest.mark.parametrize(
    ("thing", "name", "advice"),
    [
        ("world", "gravty", "Did you mean gravity?"),
        ("world", "Wind", "Did you mean wind?"),
        ("world", "darg", "Did you mean drag?"),
        ("source", "materail", "Did you mean material?"),
        ("heater", "temprature", "Did you mean temperature?"),
        ("valve", "on", "It has open."),
        ("emitter", "X", "Did you mean x?"),
        ("emitter", "rate", "give rate=… to pin."),
        ("particles", "size", "x, y, vx and vy."),
    ],
)
def test_a_slip_is_warned_of_at_its_line_each_time(things, thing, name, advice):
    for _ in range(2):
        with pytest.warns(UserWarning, match=f"^{name} is not a setting") as heard:
            setattr(things[thing], name, 5)
        assert str(heard[0].message).endswith(advice)
        assert heard[0].filename == __file__


@pytest.mark.parametrize("thing", ["world", "source", "meter", "emitter"])
def test_attributes_of_ones_own_are_kept_without_a_word(things, thing, recwarn):
    for name in ("score", "name", "player", "_gravity", "started"):
        setattr(things[thing], name, 5)
        assert getattr(things[thing], name) == 5
    assert not recwarn
