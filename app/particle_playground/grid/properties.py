"""Materials as tables of ints, which is how the rules ask about them."""

from collections.abc import Sequence

from ..chance import CERTAIN, odds
from ..kernel import U8, State, Table
from ..units import TICKS_PER_SECOND
from .catalog import ACID_CHANCE, REACTIONS
from .cell import BEAT_TICKS, ENCLOSED, TIMER_MAX
from .material import ROOM_CELSIUS, Change, Material, Phase, Reaction, Trait

DEGREE = 256  # heat is kept in 256ths of a degree above the room
GLOW_FROM_CELSIUS = 250
GLOW_HEAT = (GLOW_FROM_CELSIUS - ROOM_CELSIUS) * DEGREE  # above it, a cell's look shows its heat
NEVER = 1 << 21  # a heat that nothing reaches
IMMOVABLE = 1 << 20
CONDUCTION_UNIT, RESPONSE_UNIT, COOLING_UNIT = 1024, 16, 65536
RULE_TRAITS = Trait.FLUTTERS - 1
RUNNIEST_HONEY, THICKEST_HONEY = 0.6, 0.015


class Properties(State):
    """Each table is indexed by `cell & KIND`."""

    phase: Table
    traits: Table
    density: Table
    resistance: Table  # the density it takes to sink through
    runniness: Table
    thins: Table  # whether warmth makes it runnier
    lift: Table
    dries_to: Table

    birth_heat: Table  # NEVER: it takes the heat of what it replaces
    conductivity: Table
    response: Table  # the inverse of heat capacity
    cooling: Table
    hot_limit: Table  # its temperature stops here while it takes in latent heat
    hot_change: Table
    hot_into: Table  # two materials, a byte each
    cold_limit: Table
    cold_change: Table
    cold_into: Table

    ignition_heat: Table
    flammability: Table
    burn_beats: Table
    flame_chance: Table
    blast_cells: Table

    life_beats: Table
    revival_heat: Table
    remains: Table
    remains_chance: Table

    reaction: U8  # by agent's kind * 256 + the other's kind: a row of the next three, or 0
    reaction_chance: Table
    agent_becomes: Table
    other_becomes: Table


def heat_of(celsius: float) -> int:
    return round((celsius - ROOM_CELSIUS) * DEGREE)


def beats(seconds: float) -> int:
    return min(max(round(seconds * TICKS_PER_SECOND / BEAT_TICKS), 1), TIMER_MAX)


def all_reactions(materials: Sequence[Material]) -> list[Reaction]:
    eaten = [material.name for material in materials if not material.acid_proof]
    acid = [Reaction("acid", name, "smoke", "empty", ACID_CHANCE) for name in eaten]
    return [*REACTIONS, *acid, *(each for material in materials for each in material.reactions)]


def tabulate(tables: Properties, materials: Sequence[Material]) -> None:
    numbers = {material.name: number for number, material in enumerate(materials)}
    for number, material in enumerate(materials):
        row = _row(material, numbers)
        # A pipe's contents still warm, freeze and age, but only the plumbing moves them.
        enclosed = row | {
            "phase": Phase.SOLID,
            "resistance": IMMOVABLE,
            "traits": row["traits"] & (Trait.AGES | Trait.STEADY),
            "flammability": 0,
            "ignition_heat": NEVER,
        }
        for name, value in row.items():
            getattr(tables, name)[number] = value
            getattr(tables, name)[number | ENCLOSED] = enclosed[name]
    rows: dict[tuple[int, int, int], int] = {}
    for reaction in all_reactions(materials):
        agent = numbers[reaction.agent]
        products = numbers[reaction.agent_becomes], numbers[reaction.other_becomes]
        n = rows.setdefault((odds(reaction.chance), *products), len(rows) + 1)
        tables.reaction[agent * 256 + numbers[reaction.other]] = n
        tables.reaction_chance[n] = odds(reaction.chance)
        tables.agent_becomes[n], tables.other_becomes[n] = products
        tables.traits[agent] |= Trait.REACTS


def set_viscosity(tables: Properties, materials: Sequence[Material], viscosity: float) -> None:
    runniness = odds(RUNNIEST_HONEY * (THICKEST_HONEY / RUNNIEST_HONEY) ** viscosity)
    for number, material in enumerate(materials):
        if material.runniness is None:
            tables.runniness[number] = tables.runniness[number | ENCLOSED] = runniness


def _row(material: Material, numbers: dict[str, int]) -> dict[str, int]:
    fuel, life = material.fuel, material.life

    def change(side: str, sign: int, change: Change | None) -> dict[str, int]:
        if change is None:
            return {f"{side}_limit": sign * NEVER, f"{side}_change": sign * NEVER}
        return {
            f"{side}_limit": heat_of(change.celsius),
            f"{side}_change": heat_of(change.celsius + sign * change.latent),
            f"{side}_into": numbers[change.into] | numbers[change.or_into or change.into] << 8,
        }

    return {
        "phase": material.phase,
        "traits": sum(material.traits) | (Trait.AGES if life else 0),
        "density": material.density,
        "resistance": material.density if material.phase <= Phase.LIQUID else IMMOVABLE,
        "runniness": odds(material.runniness or 0),
        "thins": material.runniness is None,
        "lift": odds(material.lift),
        "dries_to": numbers[material.dries_to],
        "birth_heat": NEVER if material.celsius is None else heat_of(material.celsius),
        "conductivity": round(material.conductivity * CONDUCTION_UNIT),
        "response": round(RESPONSE_UNIT / material.heat_capacity),
        "cooling": round(COOLING_UNIT / (material.cooling_seconds * TICKS_PER_SECOND)),
        **change("hot", 1, material.when_hot),
        **change("cold", -1, material.when_cold),
        "ignition_heat": heat_of(fuel.ignition_celsius) if fuel else NEVER,
        "flammability": odds(fuel.flammability) if fuel else 0,
        "burn_beats": beats(fuel.seconds) if fuel else 0,
        "flame_chance": odds(fuel.flames) if fuel else 0,
        "blast_cells": fuel.blast_cells if fuel else 0,
        "life_beats": beats(life.seconds) if life else 0,
        "revival_heat": heat_of(life.above_celsius) if life else NEVER,
        "remains": numbers[life.into] if life else 0,
        "remains_chance": odds(life.chance) if life else CERTAIN,
    }
