"""Prints docs/materials.md from the catalog."""

from collections.abc import Iterable, Sequence

from .catalog import ACID_CHANCE, MATERIALS, REACTIONS
from .material import Change, Material, Phase

COMMAND = "python -m particle_playground.grid.manual > docs/materials.md"


def _table(title: str, note: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows)]
    return "\n\n".join(filter(None, [f"## {title}", note, "\n".join(lines)]))


def _group(group: str) -> str:
    rows = [
        (f"`{each.name}`", each.description, _phase(each), _density(each),
         f"{each.conductivity:g}")
        for each in MATERIALS
        if each.group == group and each.phase != Phase.AIR
    ]  # fmt: skip
    head = ("material", "what it does", "phase", "kg/m³", "conductivity")
    return _table(group or "Made by the world", "", head, rows)


def _phase(material: Material) -> str:
    slope = f", {material.repose:g}°" if material.phase == Phase.POWDER else ""
    return material.phase.name.lower() + slope


def _density(material: Material) -> str:
    return (
        str(material.density)
        if material.structure or material.phase in (Phase.LIQUID, Phase.POWDER)
        else ""
    )


def _products(change: Change) -> str:
    if change.partner is None:
        return change.into
    partner, partner_into = change.partner
    return f"{change.into}, and one {partner} cell nearby becomes {partner_into}"


def _changes() -> str:
    rows = [
        (each.name, f"{way} {change.celsius:g} °C", _products(change), f"{change.latent:g}")
        for each in MATERIALS
        for way, change in (("above", each.when_hot), ("below", each.when_cold))
        if change
    ]
    note = "A cell holds at the temperature until it has gained or lost the latent heat."
    return _table("Changes of state", note, ("material", "when", "becomes", "latent, °C"), rows)


def _fuels() -> str:
    rows = [
        (each.name, f"{fuel.ignition_celsius:g}", f"{fuel.flammability:.0%}", f"{fuel.seconds:.2g}",
         fuel.blast_cells or "", "" if fuel.into == "empty" else f"{fuel.into}, {fuel.chance:.0%}")
        for each in MATERIALS
        if (fuel := each.fuel)
    ]  # fmt: skip
    head = ("material", "catches at, °C", "from a flame, a tick", "burns, s", "blast radius")
    return _table("Fuels", "", (*head, "leaves"), rows)


def _structures() -> str:
    rows = [
        (each.name, structure.strength, structure.crumbs, "{} × {}".format(*structure.chunk))
        for each in MATERIALS
        if (structure := each.structure)
    ]
    note = "These solids can come loose as [pieces](physics.md#pieces). No other can."
    return _table("Strengths", note, ("material", "strength", "crumbles to", "chunks"), rows)


def _lives() -> str:
    rows = [
        (each.name, f"{life.seconds:g}", life.into, f"{life.chance:.0%}")
        for each in MATERIALS
        if (life := each.life)
    ]
    return _table("Lifetimes", "", ("material", "seconds", "leaves", "chance"), rows)


def _reactions() -> str:
    rows = [
        (f"{each.agent} + {each.other}", f"{each.agent_becomes} + {each.other_becomes}",
         f"{100 * each.chance:g}%")
        for each in REACTIONS
    ]  # fmt: skip
    rows.append(("acid + anything not acid-proof", "smoke + empty", f"{ACID_CHANCE:.0%}"))
    proof = ", ".join(each.name for each in MATERIALS[1:] if each.acid_proof)
    note = f"Cells react side to side; a falling liquid lands first. Acid-proof: {proof}."
    return _table("Reactions", note, ("cells", "become", "chance a tick"), rows)


def manual() -> str:
    groups = dict.fromkeys(each.group for each in MATERIALS if each.group)
    parts = [
        "# Materials",
        f"Generated from `grid/catalog.py` by `{COMMAND}`.\n"
        "Conductivity is the share of a difference in temperature that crosses to a neighbour in a"
        " tick.\nA powder's angle is the slope of its heap."
        " [Physics](physics.md) explains the rules.",
        *map(_group, [*groups, ""]),
        _changes(),
        _fuels(),
        _structures(),
        _lives(),
        _reactions(),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    print(manual(), end="")
