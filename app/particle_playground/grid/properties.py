"""Materials as tables of ints, which is how the rules ask about them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..common.chance import CERTAIN, odds
from ..common.units import TICKS_PER_SECOND
from ..kernel import I32, Bits, Flag, Packed, State, Table, kernel
from .catalog import ACID_CHANCE, NUMBERS, REACTIONS, RULE_NAMES
from .cell import BEAT_TICKS, Cell
from .material import MAX_MATERIALS, ROOM_CELSIUS, Change, Material, Phase, Reaction, Trait

DEGREE = 256  # heat is kept in 256ths of a degree above the room
GLOW_FROM_CELSIUS = 250
GLOW_HEAT = (GLOW_FROM_CELSIUS - ROOM_CELSIUS) * DEGREE  # above it, a cell's look shows its heat
NEVER = 1 << 21  # a heat that nothing reaches
IMMOVABLE = 1 << 20
CONDUCTION_UNIT, RESPONSE_UNIT, COOLING_UNIT = 1024, 16, 65536
RUNNIEST_HONEY, THICKEST_HONEY = 0.6, 0.015

Ints = NDArray[np.int32]
# The slope in degrees that each slip was measured to give. `powders` says what a slip does.
SLIPS = {14: 3, 18.5: 2, 26.5: 1, 38: 3 / 8, 45: 0, 54: -1 / 3, 63: -1}


class Outcome(Packed):
    """Of a reaction."""

    odds = Bits(0, 16)
    agent_becomes = Bits(16, 8)
    other_becomes = Bits(24, 8)


NO_REACTION = Outcome()


class Products(Packed):
    """Of a change of state."""

    into = Bits(0, 8)
    partner = Bits(8, 8)
    partner_into = Bits(16, 8)


ALONE = Products.partner.highest  # the partner of a change that needs none


class Thermal(Packed):
    """What conduction asks about every cell, in one look-up."""

    conductivity = Bits(0, 8)
    response = Bits(8, 10)  # the inverse of heat capacity
    cooling = Bits(18, 11)
    changes_state = Flag(29)
    burns = Flag(30)


class Properties(State):
    """Each table is indexed by a cell's `kind`."""

    phase: Table
    traits: Table
    rule: Table  # counts from 1 in RULE_NAMES; 0 for none
    density: Table
    resistance: Table  # the density it takes to sink through
    runniness: Table
    thins: Table  # whether warmth makes it runnier
    slip: Table
    lift: Table
    dries_to: Table

    strength: Table  # 0 for all but the solids that can come loose
    crumbs: Table
    chunk_width: Table
    chunk_height: Table

    birth_heat: Table  # NEVER: it takes the heat of what it replaces
    conductivity: Table
    thermal: Table
    hot_limit: Table  # its temperature stops here while it takes in latent heat
    hot_change: Table
    hot_products: Table
    cold_limit: Table
    cold_change: Table
    cold_products: Table

    ignition_heat: Table
    flammability: Table
    burn_beats: Table
    flame_odds: Table
    blast_cells: Table
    burning_heat: Table
    ashes: Table
    ashes_odds: Table

    life_beats: Table
    revival_heat: Table
    remains: Table
    remains_odds: Table

    outcomes: I32  # a row for each material as the agent, and a column for each as the other


@kernel
def has(tables: Properties, kind: int, trait: Trait) -> bool:
    return tables.traits[kind] & trait != 0


@kernel
def reaction_between(tables: Properties, agent: Cell, other: Cell) -> Outcome:
    if other.is_enclosed:
        return NO_REACTION
    return Outcome(tables.outcomes[agent.material * MAX_MATERIALS + other.material])


def heat_of(celsius: float) -> int:
    return round((celsius - ROOM_CELSIUS) * DEGREE)


def beats(seconds: float) -> int:
    return max(round(seconds * TICKS_PER_SECOND / BEAT_TICKS), 1)


def _reactions(
    materials: Sequence[Material], built_in: "_Numbers"
) -> dict[tuple[int, int], Outcome]:
    """By the numbers of the agent and the other."""
    numbers = _Numbers(materials)
    eaten = [material.name for material in materials if not material.acid_proof]
    acid = [Reaction("acid", name, "smoke", "empty", ACID_CHANCE) for name in eaten]
    own = [each for material in materials for each in material.reactions]
    return {
        (meaning[each.agent], meaning[each.other]): NO_REACTION.but(
            odds=odds(each.chance),
            agent_becomes=meaning[each.agent_becomes],
            other_becomes=meaning[each.other_becomes],
        )
        for reactions, meaning in ((REACTIONS, built_in), (acid + own, numbers))
        for each in reactions
    }


def tabulate(tables: Properties, materials: Sequence[Material]) -> None:
    columns, outcomes = _tabulated(tuple(materials))
    count, first_enclosed = len(materials), _enclosed(0)
    for name, (loose, enclosed) in columns.items():
        table = np.asarray(getattr(tables, name))
        table[:count], table[first_enclosed : first_enclosed + count] = loose, enclosed
    np.asarray(tables.outcomes)[: outcomes.size] = outcomes.ravel()


@lru_cache(maxsize=8)  # it is half the work of making a world, and most have the same materials
def _tabulated(materials: tuple[Material, ...]) -> tuple[dict[str, Ints], Ints]:
    """Each property of the materials, loose and in a pipe; and their rows of `outcomes`."""
    columns: dict[str, Ints] = defaultdict(lambda: np.zeros((2, len(materials)), np.int32))
    built_in = _Numbers(materials)
    built_in.update(NUMBERS)  # the catalog means its own, whoever has taken their names
    reactions = _reactions(materials, built_in)
    agents = {agent for agent, _ in reactions}
    for number, material in enumerate(materials):
        row = _row(material, built_in, reacts=number in agents)
        # A pipe's contents still warm, freeze and age, but only the plumbing moves them.
        ages = bool(material.life) and Trait.SETS not in material.traits  # cement keeps in a pipe
        enclosed = row | {
            "phase": Phase.SOLID,
            "resistance": IMMOVABLE,
            "traits": row["traits"] & Trait.STEADY | (Trait.AGES | Trait.BEHAVES) * ages,
            "rule": 0,
            "strength": 0,
            "flammability": 0,
            "ignition_heat": NEVER,
        }
        for name, value in row.items():
            column = columns[name]
            column[0, number], column[1, number] = value, enclosed[name]
    outcomes = np.full((len(materials), MAX_MATERIALS), NO_REACTION.bits, np.int32)
    for pair, outcome in reactions.items():
        outcomes[pair] = outcome.bits
    return columns, outcomes


def set_viscosity(tables: Properties, materials: Sequence[Material], viscosity: float) -> None:
    runniness = odds(RUNNIEST_HONEY * (THICKEST_HONEY / RUNNIEST_HONEY) ** viscosity)
    for number, material in enumerate(materials):
        if material.runniness is None:
            tables.runniness[number] = tables.runniness[_enclosed(number)] = runniness


class _Numbers(dict[str, int]):
    def __init__(self, materials: Sequence[Material]) -> None:
        super().__init__((material.name, number) for number, material in enumerate(materials))
        if len(materials) > MAX_MATERIALS:
            raise ValueError(f"the tables hold {MAX_MATERIALS} materials, not {len(materials)}")
        if len(self) < len(materials):
            twin = next(each for n, each in enumerate(materials) if self[each.name] != n)
            raise ValueError(f"two materials are named {twin.name!r}")

    def __missing__(self, name: str) -> int:
        raise ValueError(f"the tables speak of {name!r}, but no material has that name")


def _enclosed(material: int) -> int:
    return Cell.is_enclosed.into(material, True)


def _row(material: Material, numbers: _Numbers, reacts: bool) -> dict[str, int]:
    fuel, life, rule = material.fuel, material.life, material.rule
    structure = material.structure
    stays_dry = Trait.GROWS in material.traits or Trait.WATERPROOF in material.traits
    soaks = bool(fuel) and material.phase == Phase.SOLID and not stays_dry
    implied = {Trait.AGES: bool(life), Trait.REACTS: reacts, Trait.SOAKS: soaks}
    implied |= {Trait.BEHAVES: any(implied.values()) or bool(rule), Trait.BURNS: bool(fuel)}

    thermal = Thermal().but(
        conductivity=round(material.conductivity * CONDUCTION_UNIT),
        response=round(RESPONSE_UNIT / material.heat_capacity),
        cooling=round(COOLING_UNIT / (material.cooling_seconds * TICKS_PER_SECOND)),
        changes_state=bool(material.when_hot or material.when_cold),
        burns=bool(fuel),
    )

    def change(side: str, sign: int, change: Change | None) -> dict[str, int]:
        if change is None:
            never = dict.fromkeys((f"{side}_limit", f"{side}_change"), sign * NEVER)
            return never | {f"{side}_products": Products().but(partner=ALONE).bits}
        partner, partner_into = (
            (numbers[name] for name in change.partner) if change.partner else (ALONE, 0)
        )
        products = Products().but(
            into=numbers[change.into], partner=partner, partner_into=partner_into
        )
        return {
            f"{side}_limit": heat_of(change.celsius),
            f"{side}_change": heat_of(change.celsius + sign * change.latent),
            f"{side}_products": products.bits,
        }

    return {
        "phase": material.phase,
        "traits": sum({*material.traits, *(trait for trait in implied if implied[trait])}),
        "rule": RULE_NAMES.index(rule) + 1 if rule else 0,
        "density": material.density,
        "resistance": material.density if material.phase <= Phase.LIQUID else IMMOVABLE,
        "runniness": odds(material.runniness or 0),
        "thins": material.runniness is None,
        "slip": odds(float(np.interp(material.repose, [*SLIPS], [*SLIPS.values()]))),
        "lift": odds(material.lift),
        "dries_to": numbers[material.dries_to],
        "strength": structure.strength if structure else 0,
        "crumbs": numbers[structure.crumbs] if structure else 0,
        "chunk_width": structure.chunk[0] if structure else 1,
        "chunk_height": structure.chunk[1] if structure else 1,
        "birth_heat": NEVER if material.celsius is None else heat_of(material.celsius),
        "conductivity": thermal.conductivity,
        "thermal": thermal.bits,
        **change("hot", 1, material.when_hot),
        **change("cold", -1, material.when_cold),
        "ignition_heat": heat_of(fuel.ignition_celsius) if fuel else NEVER,
        "flammability": odds(fuel.flammability) if fuel else 0,
        "burn_beats": beats(fuel.seconds) if fuel else 0,
        "flame_odds": odds(fuel.flames) if fuel else 0,
        "blast_cells": fuel.blast_cells if fuel else 0,
        "burning_heat": heat_of(fuel.celsius) if fuel else 0,
        "ashes": numbers[fuel.into] if fuel else 0,
        "ashes_odds": odds(fuel.chance) if fuel and fuel.into != "empty" else 0,
        "life_beats": beats(life.seconds) if life else 0,
        "revival_heat": heat_of(life.above_celsius) if life else NEVER,
        "remains": numbers[life.into] if life else 0,
        "remains_odds": odds(life.chance) if life else CERTAIN,
    }
