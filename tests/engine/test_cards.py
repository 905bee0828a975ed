"""What the materials' cards say."""

import re

import pytest

from particle_playground import World
from particle_playground.grid.catalog import MATERIALS, REACTIONS
from particle_playground.studio.session import Session


def session_with(source=""):
    session = Session()
    session.studio.world = World(16, 16)
    if source:
        session.studio.world.define(source)
    return session


def words(cards, name):
    return " ".join(sentence for _, sentence in cards[name]["facts"]).replace("\xa0", " ")


@pytest.fixture(scope="module")
def cards():
    return session_with().on_cards()


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("water", "Above 100 °C it boils into {steam}."),
        ("water", "Below 0 °C it freezes into {ice}."),
        ("water", "Turns {soil} into {mud}, and is used up."),
        ("soil", "Takes up {water}, and becomes {mud}."),
        ("salt", "With {water}, {ice} or {snow}, both become {brine}."),
        ("brine", "Above 105 °C it boils into {steam} and {salt}."),
        ("oil", "Floats on {water}."),
        ("wood", "A loose piece floats on {water}."),
        ("gunpowder", "Catches {fire} at once from a flame or at 230 °C, and explodes"),
        ("glass", "Safe from {acid}."),
        ("wall", "Lets no heat through."),
        ("wood", "Leaves some {ash}."),
        ("ash", "Comes from {wood} or {splinters}."),
        ("brine", "Conducts electricity."),
        ("wire", "While it is powered, it turns {water} into {hydrogen}."),
        ("hydrogen", "Comes from {water}."),
        ("argon", "Smothers {fire}."),
        ("cement", "once it lies still, and then turns into {concrete}."),
        ("beads", "Piles up at about 15°."),
        ("shards", "Comes from {glass}."),
    ],
)
def test_a_card_says(cards, name, sentence):
    assert sentence in words(cards, name)


def test_every_material_has_a_card_whose_names_lead_to_cards(cards):
    assert list(cards) == [each.name for each in MATERIALS[1:]]
    for name in cards:
        assert set(re.findall(r"\{(.*?)\}", words(cards, name))) <= cards.keys(), name


def test_a_reaction_is_on_the_cards_of_both_sides(cards):
    for each in REACTIONS:
        if "empty" not in (each.agent, each.other):
            assert f"{{{each.other}}}" in words(cards, each.agent)
            assert f"{{{each.agent}}}" in words(cards, each.other)


def test_an_own_material_has_a_card_and_is_on_those_of_what_it_touches():
    source = (
        "@material(lifetime=3)\n@reaction(touching=OIL, other_becomes=GAS)\ndef fizz(cell): pass\n"
    )
    session = session_with(source)
    cards = session.on_cards()
    assert "Turns {oil} into {gas}. Lasts about 3 seconds" in words(cards, "fizz")
    assert "With {fizz}, it becomes {gas}." in words(cards, "oil")
    assert (cards["fizz"]["hasCode"], cards["oil"]["hasCode"]) == (True, False)
    assert session.on_source_of("fizz").strip() == source.strip()


def test_every_creature_and_what_it_makes_has_code_to_see(cards):
    session = session_with()
    for name in [*(each.name for each in MATERIALS if each.group == "Life"), "clay"]:
        assert cards[name]["hasCode"]
        assert f"def {name}(cell):" in session.on_source_of(name)


def test_built_in_cards_mean_the_built_in_material_whose_name_an_own_one_has():
    cards = session_with("@material\ndef shards(cell): pass").on_cards()
    assert "Breaks into {built-in shards}." in words(cards, "glass")
    assert "Comes from {glass}." in words(cards, "built-in shards")
    assert "glass" not in words(cards, "shards")
