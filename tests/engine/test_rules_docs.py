"""Runs every example in the tutorial and in the reference."""

import re
from pathlib import Path

import pytest

from inventions import blob, world_with
from particle_playground import World
from particle_playground.rules.declarations import SETTINGS
from particle_playground.rules.values import MEMBERS

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "tutorial.md").read_text("utf-8")
REFERENCE = (DOCS / "own-materials.md").read_text("utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def test_the_tutorial_does_what_it_says_at_every_step():
    colour, properties, rule, mistake, memory = examples(TUTORIAL)
    world = world_with(colour, 30, 20)
    world.fill("stone", 0, 18, 30, 2)
    world.fill("moss", 4, 2, 2, 2)
    world.step(30)
    assert world.mask("moss")[2:4].sum() == 4

    world.define(properties)
    world.step(60)
    assert world.mask("moss")[16:].sum() == 4

    world.define(rule)
    with pytest.raises(ValueError, match="line 3") as raised:
        world.define(mistake)
    assert f"> {raised.value.reason}" in TUTORIAL
    world.fill("water", 0, 10, 30, 1)
    world.step(400)
    assert world.count("moss") > 8

    world.define(memory)
    world.fill("empty", 0, 0, 30, 18)
    world.fill("moss", 15, 17, 1, 1)
    friends = World.from_link(world.to_link())
    friends.step(3000)
    assert friends.mask("moss")[17].all()
    assert friends.count("flower") > 10
    friends.fill("empty", 0, 0, 30, 17)
    friends.fill("salt", 0, 15, 30, 2)
    friends.step(100)
    assert friends.count("soil") > 20


def test_the_examples_in_the_reference_work():
    program, sponge, life, volcano, bee, moss = examples(REFERENCE)
    exec(program, {})

    world = world_with(sponge + life)
    world.fill("water", 0, 15, 1, 1)
    world.fill("sponge", 0, 14, 1, 1)
    world.fill("life", 7, 8, 3, 1)
    world.step(101)
    assert (world.count("sponge"), world.count("water")) == (1, 0)
    assert world.mask("life")[7:10, 8].all()

    world = world_with(bee)
    world.fill("bee", 8, 8, 1, 1)
    world.step(9)
    assert world.count("bee") == 1
    assert not world.mask("bee")[8, 8]

    world = world_with(volcano, 60, 60)
    world.fill("vent", 30, 59, 1, 1)
    world.step(200)
    assert world.count("lava") + world.count("stone") > 5

    world = world_with(moss)
    world.fill("stone", 0, 15, 16, 1)
    world.fill("creeper", 8, 14, 1, 1)
    world.step(300)
    assert world.mask("creeper")[14].all()
    assert world.count("creeper") == 16


def test_the_reference_has_every_setting_and_method_and_each_is_accepted():
    snippets = re.findall(r"^\| `(cell\.(\w+).*?)` \|", REFERENCE, re.MULTILINE)
    assert {name for _, name in snippets} == set(MEMBERS)
    lines = (
        text if name == "heat" else f"x{n} = {text}" for n, (text, name) in enumerate(snippets)
    )
    assert World(1, 1).define(blob("\n".join(lines))) == ["blob"]
    assert all(f"`{name}`" in REFERENCE for names in SETTINGS.values() for name in names)
