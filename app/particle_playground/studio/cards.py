"""What each material's card says, in plain words, from the tables.

A fact is a topic and a sentence. A material in a sentence is written `{water}`, and the page makes
that a link to its card. This module is imported when the first card is asked for.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from ..grid.catalog import MATERIALS, NUMBERS, REACTIONS
from ..grid.material import HOTTEST_CELSIUS, ROOM_CELSIUS, Change, Material, Phase, Reaction, Trait
from ..rules import creatures

if TYPE_CHECKING:
    from ..rules.rulebook import Rulebook

Fact = tuple[str, str]

WATER = MATERIALS[NUMBERS["water"]]
CHANGE_VERBS = {
    (Phase.SOLID, Phase.LIQUID): "melts into",
    (Phase.POWDER, Phase.LIQUID): "melts into",
    (Phase.LIQUID, Phase.GAS): "boils into",
    (Phase.GAS, Phase.LIQUID): "condenses into",
    (Phase.LIQUID, Phase.SOLID): "sets into",
}
HOT_FIRE_CELSIUS = 1000  # an ordinary fire's heat is not worth a line
STRENGTHS = {3: "Fragile", 6: "Fairly strong", 30: "Strong", 10_001: "Very strong"}  # below each
TRAIT_FACTS = {
    Trait.DOUSES: ("Fire", "Puts out {fire}."),
    Trait.SMOTHERS: ("Fire", "Smothers {fire}."),
    Trait.AIRLESS: ("Fire", "Needs no air to burn."),
    Trait.WATERPROOF: ("Fire", "Works under {water}."),
    Trait.CONDUCTS: ("Current", "Conducts electricity."),
    Trait.MOIST: ("Life", "Plants drink it."),
}


def cards(book: "Rulebook | None") -> dict[str, object]:
    """By name, for a world that has these own materials."""
    materials = book.materials if book else MATERIALS
    tables = Tables(materials)
    return {
        each.name: {"facts": tables.facts(each), "hasCode": bool(source_of(book, each.name))}
        for each in materials[1:]
    }


def source_of(book: "Rulebook | None", name: str) -> str:
    """The text that defines a material, or "" if it is not written in the rule language."""
    if book and name in book.definitions:
        return book.definitions[name].source
    return _creature_sources().get(name.removeprefix("built-in "), "")


@cache
def _creature_sources() -> dict[str, str]:
    """A creature's text may also define what it makes."""
    texts = map(creatures.source, creatures.NAMES)
    return {name: text for text in texts for name in re.findall(r"^def (\w+)", text, re.MULTILINE)}


def link(name: str) -> str:
    return "{" + name + "}"


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    *others, last = map(link, dict.fromkeys(names))
    return f"{', '.join(others)} {conjunction} {last}" if others else last


class Tables:
    """One world's materials and reactions, read from the side of each material."""

    def __init__(self, materials: Sequence[Material]) -> None:
        self._materials = {each.name: each for each in materials}
        # The built-in tables mean the built-in material, even where an own one has its name.
        self._renamed = {old.name: new.name for old, new in zip(MATERIALS, materials, strict=False)}
        self._own = {each.name for each in materials[len(MATERIALS) :]}
        reactions = [*map(self._built_in, REACTIONS)]
        reactions += (reaction for each in materials for reaction in each.reactions)
        self._reactions = defaultdict[str, list[Reaction]](list)  # each from that material's side
        self._origins = defaultdict[str, list[str]](list)
        for reaction in reactions:
            self._note(reaction)
        for each in materials:
            for product in self._products(each):
                self._origins[self._meant(each, product)].append(each.name)
        self._origins[self._renamed["hydrogen"]].append("water")

    def facts(self, material: Material) -> list[Fact]:
        return [
            *self._reacting(material),
            *self._with_heat(material),
            *self._burning(material),
            *(fact for trait, fact in TRAIT_FACTS.items() if trait in material.traits),
            *self._electrolysis(material),
            *self._ageing(material),
            *_weight(material),
            *_heap(material),
            *self._strength(material),
            *_with_acid(material),
            *self._origin(material),
        ]

    def _built_in(self, reaction: Reaction) -> Reaction:
        names = reaction.agent, reaction.other, reaction.agent_becomes, reaction.other_becomes
        agent, other, agent_becomes, other_becomes = (self._renamed[name] for name in names)
        return Reaction(agent, other, agent_becomes, other_becomes, reaction.chance)

    def _meant(self, by: Material, name: str) -> str:
        return name if by.name in self._own else self._renamed[name]

    def _link(self, by: Material, name: str) -> str:
        return link(self._meant(by, name))

    def _note(self, reaction: Reaction) -> None:
        if not reaction.chance:
            return
        agent, other = reaction.agent, reaction.other
        mine, theirs = reaction.agent_becomes, reaction.other_becomes
        self._reactions[agent].append(reaction)
        if other != agent:
            self._reactions[other].append(Reaction(other, agent, theirs, mine, reaction.chance))
        for before, after in ((agent, mine), (other, theirs)):
            self._origins[after].append(before)

    @staticmethod
    def _products(material: Material) -> Iterator[str]:
        for change in filter(None, (material.when_hot, material.when_cold)):
            yield change.into
            if change.partner:
                yield change.partner[1]
        if material.fuel:
            yield material.fuel.into
        if material.life:
            yield material.life.into
        if material.structure:
            yield material.structure.crumbs

    def _reacting(self, material: Material) -> Iterator[Fact]:
        """Partners that lead to the same end share a sentence."""
        partners = defaultdict[tuple[str, str | None], list[str]](list)
        for each in self._reactions[material.name]:
            theirs = None if each.other_becomes == each.other else each.other_becomes
            partners[each.agent_becomes, theirs].append(each.other)
        for (mine, theirs), others in partners.items():
            if sentence := _reaction(None if mine == material.name else mine, theirs, others):
                yield "Touch", sentence

    def _with_heat(self, material: Material) -> Iterator[Fact]:
        if material.celsius is not None and abs(material.celsius - ROOM_CELSIUS) > 10:
            topic = "Heat" if material.celsius > ROOM_CELSIUS else "Cold"
            yield topic, f"Starts at {_degrees(material.celsius)}."
        if material.when_hot:
            yield "Heat", f"Above {self._change(material, material.when_hot)}."
        if material.when_cold:
            yield "Cold", f"Below {self._change(material, material.when_cold)}."
        if material.conductivity >= 0.12:
            yield "Heat", "Conducts heat well."
        elif not material.conductivity:
            yield "Heat", "Lets no heat through."

    def _change(self, material: Material, change: Change) -> str:
        into = self._materials[self._meant(material, change.into)]
        verb = CHANGE_VERBS.get((material.phase, into.phase), "turns into")
        if into.name == "fire":
            verb = "bursts into"
        if verb == "sets into" and change.celsius <= 0:
            verb = "freezes into"
        products = [
            into.name,
            *(self._meant(material, name) for name in (change.partner or ())[1:]),
        ]
        products = [name for name in products if name != "empty"]
        end = f"{verb} {listed(products)}" if products else "vanishes"
        return f"{_degrees(change.celsius)} it {end}"

    def _burning(self, material: Material) -> Iterator[Fact]:
        if fuel := material.fuel:
            ease = "at once" if fuel.flammability >= 0.5 else ""
            ease = "slowly" if fuel.flammability < 0.02 else ease
            catches = " ".join(filter(None, ["Catches {fire}", ease]))
            does = f"burns for {_duration(fuel.seconds)}"
            does = "explodes" if fuel.blast_cells else does
            yield (
                "Fire",
                f"{catches} from a flame or at {_degrees(fuel.ignition_celsius)}, and {does}.",
            )
            if fuel.celsius > HOT_FIRE_CELSIUS:
                yield "Fire", f"Burns at {_degrees(fuel.celsius)}."
            if fuel.into != "empty":
                leaves = "Leaves" if fuel.chance == 1 else "Leaves some"
                yield "Fire", f"{leaves} {self._link(material, fuel.into)}."
        if Trait.WICKS in material.traits:
            fuels = self._having(Trait.FEEDS_WICKS)
            yield "Fire", f"Burns on while it can reach {listed(fuels, 'or')}."
        if Trait.FEEDS_WICKS in material.traits:
            yield "Fire", f"Keeps a {listed(self._having(Trait.WICKS), 'or')} alight."

    def _having(self, trait: Trait) -> list[str]:
        return [name for name, each in self._materials.items() if trait in each.traits]

    def _electrolysis(self, material: Material) -> Iterator[Fact]:
        hydrogen = link(self._renamed["hydrogen"])
        if Trait.SPLITS_WATER in material.traits:
            yield "Current", f"While it is powered, it turns {{water}} into {hydrogen}."
        if material.name == "water":
            electrodes = listed(self._having(Trait.SPLITS_WATER), "or")
            yield "Current", f"Powered {electrodes} turns it into {hydrogen}."

    def _ageing(self, material: Material) -> Iterator[Fact]:
        if life := material.life:
            lasts = f"Lasts {_duration(life.seconds)}"
            if life.above_celsius < HOTTEST_CELSIUS:
                lasts += f" once it is below {_degrees(life.above_celsius)}"
            if Trait.SETS in material.traits:
                lasts += " once it lies still"
            verb = "turns into" if life.chance == 1 else "may leave"
            end = f"{verb} {self._link(material, life.into)}" if life.into != "empty" else "is gone"
            yield "Time", f"{lasts}, and then {end}."

    def _strength(self, material: Material) -> Iterator[Fact]:
        if structure := material.structure:
            word = next(word for below, word in STRENGTHS.items() if structure.strength < below)
            crumbs = self._meant(material, structure.crumbs)
            breaks = "" if crumbs == material.name else f" Breaks into {link(crumbs)}."
            yield "Strength", f"{word}.{breaks}"

    def _origin(self, material: Material) -> Iterator[Fact]:
        sources = self._origins[material.name]
        if origins := [name for name in sources if name not in (material.name, "empty")]:
            yield "Origin", f"Comes from {listed(origins, 'or')}."


def _reaction(mine: str | None, theirs: str | None, others: list[str]) -> str:
    """`mine` and `theirs` are what the two cells become; None for one that stays as it is."""
    partners = listed(others, "or").replace(link("empty"), "air")
    if mine == theirs and mine:
        return f"With {partners}, both {'vanish' if mine == 'empty' else f'become {link(mine)}'}."
    if theirs == "empty":
        if mine is None:
            return f"Uses up {partners}."
        return f"Takes up {partners}, and becomes {link(mine)}."
    turns = f"Turns {partners} into {link(theirs)}" if theirs else ""
    if mine is None:
        return turns and f"{turns}."
    fate = "is used up" if mine == "empty" else f"becomes {link(mine)}"
    return f"{turns}, and {fate}." if turns else f"With {partners}, it {fate}."


def _weight(material: Material) -> Iterator[Fact]:
    moves = material.structure or material.phase in (Phase.LIQUID, Phase.POWDER)
    if moves and material.density != WATER.density:
        does = "floats on" if material.density < WATER.density else "sinks in"
        words = f"a loose piece {does}" if material.structure else does
        yield "Weight", words.capitalize() + " {water}."
    elif material.phase == Phase.GAS and material.lift:
        yield "Weight", "Rises in air." if material.lift > 0 else "Sinks in air."


def _heap(material: Material) -> Iterator[Fact]:
    if material.phase == Phase.POWDER:
        yield "Heap", f"Piles up at about {material.repose:g}°."


def _with_acid(material: Material) -> Iterator[Fact]:
    if material.name == "acid":
        yield "Acid", "Eats all that is not acid-proof, and becomes {smoke}."
    elif not material.acid_proof:
        yield "Acid", "Dissolves in {acid}."
    elif material.phase >= Phase.POWDER:
        yield "Acid", "Safe from {acid}."


def _degrees(celsius: float) -> str:
    return f"{celsius:g}\N{NO-BREAK SPACE}°C".replace("-", "\N{MINUS SIGN}")


def _duration(seconds: float) -> str:
    if seconds < 0.75:
        return "a moment"
    return "about a second" if seconds < 1.5 else f"about {round(seconds)} seconds"
