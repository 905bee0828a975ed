"""Reads the top level of a source: its constants, and each material's decorators."""

import ast
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..common import checks
from ..common.colors import mix
from ..grid import naming
from ..grid.material import (
    COLDEST_CELSIUS,
    HOTTEST_CELSIUS,
    LEAST_REPOSE,
    MAX_STRENGTH,
    MOST_REPOSE,
    Fuel,
    Life,
    Material,
    Phase,
    Reaction,
    Structure,
    Trait,
)
from .expressions import ExpressionReader
from .functions import Functions, Rule
from .indentation import UNINDENTED
from .mistakes import RuleError, quoted, refuse, suggestion
from .signatures import functions_in, read_signatures, rules_in, unused_in
from .sprites import read_sprite
from .statements import NO_IMPORTS
from .values import DIRECTIONS, Kind, Names, first_names

OWN_STRUCTURE = Structure(7)  # as stone; but a solid with a rule looks after itself
GROUP = "Yours"
MAX_NAME_LETTERS, MAX_COLORS, MAX_REACTIONS, MAX_DESCRIPTION_LETTERS = 24, 8, 8, 200
GAS_DENSITY, GAS_LIFT = 5, 0.35  # the heaviest of the gases
IGNITION_CELSIUS, BURN_SECONDS = 300, 1.5
EXAMPLE = '`@material(color="#7fdc5a")`'

RANGES = {
    "density": (10, 25_000),
    "runniness": (0, 1),
    "temperature": (COLDEST_CELSIUS, HOTTEST_CELSIUS),
    "conductivity": (0.001, 0.24),
    "flammability": (0, 1),
    "lifetime": (0.1, 12),
    "glow": (0, 1),
    "friction": (0, 2),
    "strength": (1, MAX_STRENGTH),
    "chance": (0, 1),
}
WORDS = {
    "phase": ("solid", "powder", "liquid", "gas"),
    "texture": ("grain", "liquid", "rock", "sheen", "flat"),
}
# The settings that suit one phase, and what to say of them on another.
ONLY_FOR = {
    "friction": (Phase.POWDER, 'Only `phase="powder"` has friction. A liquid has `runniness`.'),
    "strength": (Phase.SOLID, 'Only `phase="solid"` has strength.'),
}
SETTINGS = {
    "material": (
        *("color", *WORDS, *(name for name in RANGES if name != "chance")),
        *("acid_proof", "sprite"),
    ),
    "reaction": ("touching", "becomes", "other_becomes", "chance"),
}


@dataclass(frozen=True)
class Definition:
    material: Material
    rule: Rule
    source: str  # the whole text that it is part of
    line: int


def declared(tree: ast.Module) -> list[str]:
    """The names of a source's materials, which any rule in it may use."""
    names = []
    for node in rules_in(tree):
        name = node.name.lower()
        if not re.fullmatch(rf"[a-z][a-z0-9_]{{,{MAX_NAME_LETTERS - 1}}}", name):
            limit = f"up to {MAX_NAME_LETTERS} letters from a to z, digits and underscores"
            refuse(node, f"A material's name has {limit}, and starts with a letter.")
        if name in naming.RESERVED or name.upper() in DIRECTIONS:
            refuse(node, f"`{name}` is built in. Call yours something else, such as `my_{name}`.")
        if name in names:
            refuse(node, f"There are two materials called `{name}` here. Rename one.")
        names.append(name)
    return names


def read_definitions(tree: ast.Module, source: str, materials: Sequence[str]) -> list[Definition]:
    """`materials` names every material there will be, in the order of their numbers."""
    names, own = first_names(materials), declared(tree)
    taken = {*DIRECTIONS, *(name.upper() for name in (*naming.RESERVED, *own))}
    # A name that this source uses for a value must keep that meaning, whatever is defined later.
    given = (part for part in ast.walk(tree) if isinstance(part, ast.Name))
    values = {part.id for part in given if isinstance(part.ctx, ast.Store)}
    for function in functions_in(tree):
        values |= {function.name, *(each.arg for each in function.args.args)}
    for name in values - taken:
        names.pop(name, None)
    cell = None  # what the last rule so far calls its cell
    for node in tree.body:
        match node:
            case ast.FunctionDef():
                cell = node.args.args[0].arg if node.args.args else "cell"
            case ast.Expr(ast.Constant(str())):
                pass
            case _ if cell and _belongs_in_rule(node, cell):
                refuse(node, UNINDENTED)
            case ast.Assign([ast.Name(name) as target], value):
                if name in taken:
                    refuse(target, f"{quoted(target)} is taken. Choose another name.")
                reader = ExpressionReader(names)
                names[name] = reader.items(value) if reader.is_list(value) else reader.value(value)
            case ast.Import() | ast.ImportFrom():
                refuse(node, NO_IMPORTS)
            case _:
                refuse(node, "Outside a rule there can only be constants, such as `SPEED = 2`.")
    for function in unused_in(tree):  # it cannot be checked, and may well lack its decorator
        reason = (
            f"No rule calls `{function.name:.40}`. If it is a material, put {EXAMPLE} above it."
        )
        refuse(function, reason)
    if not own:
        raise RuleError(f"There is no material here yet. Start with {EXAMPLE} above a function.")
    functions = Functions(read_signatures(tree, names), names)
    return [_definition(node, source, functions, materials) for node in rules_in(tree)]


def _belongs_in_rule(node: ast.stmt, cell: str) -> bool:
    parts = (part.value for part in ast.walk(node) if isinstance(part, ast.Attribute))
    uses_cell = any(isinstance(part, ast.Name) and part.id == cell for part in parts)
    return uses_cell or isinstance(node, ast.If | ast.For | ast.Return | ast.Pass)


def _definition(
    node: ast.FunctionDef, source: str, functions: Functions, materials: Sequence[str]
) -> Definition:
    sheets = [_Sheet(each, functions.names, materials) for each in node.decorator_list]
    properties = [sheet for sheet in sheets if sheet.name == "material"]
    if len(properties) != 1:
        refuse(node, f"A material has one {EXAMPLE} above it.")
    if len(sheets) > MAX_REACTIONS + 1:
        refuse(node, f"A material may have {MAX_REACTIONS} reactions.")
    name = node.name.lower()
    reactions = [sheet.reaction(name) for sheet in sheets if sheet.name == "reaction"]
    material = properties[0].material(name, ast.get_docstring(node) or "")
    rule = functions.rule(node)
    if rule.uses.counts and material.life:
        refuse(rule.uses.counts, "A material can have a lifetime or a counter, but not both.")
    traits = (Trait.COUNTS,) * bool(rule.uses.counts) + (Trait.SHADED,) * rule.uses.shades
    material = replace(material, reactions=tuple(reactions), traits=traits)
    if material.phase == Phase.SOLID and not (
        rule.tree.body or material.life or material.structure
    ):
        material = replace(material, structure=OWN_STRUCTURE)
    return Definition(material, rule, source, node.lineno)


class _Sheet:
    """One decorator's settings. They are read as constants, and nothing in them is called."""

    def __init__(self, node: ast.expr, names: Names, materials: Sequence[str]) -> None:
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        self.name = call.func.id if isinstance(call.func, ast.Name) else ""
        if self.name not in SETTINGS:
            hint = suggestion(self.name, SETTINGS)
            refuse(call.func, f"Only @material and @reaction can go above a rule.{hint}")
        known = SETTINGS[self.name]
        if call.args:
            refuse(call.args[0], f"Put a name before each setting, as in `{known[0]}=…`.")
        self.node, self.reader, self.materials = node, ExpressionReader(names), materials
        self.given: dict[str, ast.expr] = {}
        for keyword in call.keywords:
            if keyword.arg in self.given:
                refuse(keyword, f"`{keyword.arg}` is given twice.")
            if keyword.arg not in known:
                hint = suggestion(keyword.arg or "", known, f"It has {', '.join(known)}.")
                refuse(keyword, f"@{self.name} has no setting called `{keyword.arg}`.{hint}")
            self.given[keyword.arg] = keyword.value

    def constant(self, name: str, kind: Kind) -> float:
        return self.reader.typed(self.given[name], kind).known or 0

    def number(self, name: str, otherwise: float) -> float:
        if name not in self.given:
            return otherwise
        number, (low, high) = self.constant(name, Kind.NUMBER), RANGES[name]
        if not low <= number <= high:
            refuse(self.given[name], f"`{name}` must be from {low:,} to {high:,}.")
        return number

    def word(self, name: str, otherwise: str) -> str:
        node, known = self.given.get(name, ast.Constant(otherwise)), WORDS[name]
        word = str(node.value).lower() if isinstance(node, ast.Constant) else ""
        if word not in known:
            options = [f'"{each}"' for each in known]
            hint = suggestion('"' + ast.unparse(node).strip("'") + '"', options)
            refuse(node, f"`{name}` must be one of {', '.join(options)}.{hint}")
        return word

    def colors(self) -> tuple[str, ...]:
        node = self.given.get("color", ast.Constant("#e070c8"))
        parts = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
        if not 1 <= len(parts) <= MAX_COLORS:
            refuse(node, f"Give from 1 to {MAX_COLORS} colours.")
        colors = []
        for part in parts:
            try:
                colors.append(checks.color("color", getattr(part, "value", None)))
            except ValueError:
                refuse(part, 'Write a colour in quotes, as # and red, green and blue: "#7fdc5a".')
        return tuple(colors)

    def repose(self) -> float:
        """A heap's slope is the angle whose tangent is the friction between its grains."""
        if "friction" not in self.given:
            return Material.repose
        # Rounded, as the last digits of an arctangent differ between runtimes.
        degrees = round(math.degrees(math.atan(self.number("friction", 0))), 1)
        return min(max(degrees, LEAST_REPOSE), MOST_REPOSE)

    def material(self, name: str, description: str) -> Material:
        phase, colors = Phase[self.word("phase", "solid").upper()], self.colors()
        texture = self.word("texture", "liquid" if phase == Phase.LIQUID else "grain")
        sprite = read_sprite(self.given["sprite"], len(colors)) if "sprite" in self.given else ()
        if phase == Phase.GAS and (seen := self.given.get("sprite") or self.given.get("glow")):
            refuse(seen, "A gas is always drawn as a vapour, with no sprite or glow.")
        for setting, (wanted, reason) in ONLY_FOR.items():
            if setting in self.given and phase != wanted:
                refuse(self.given[setting], reason)
        if len(colors) == 1 and not sprite and texture != "flat":
            contrast = 0.03 if texture == "liquid" else 0.14
            colors = mix(*colors, "#000000", contrast), *colors, mix(*colors, "#ffffff", contrast)
        is_gas, density = phase == Phase.GAS, round(self.number("density", 1500))
        flammability, lifetime = self.number("flammability", 0), self.number("lifetime", 0)
        strength = round(self.number("strength", 0))
        line = description.strip().partition("\n")[0][:MAX_DESCRIPTION_LETTERS]
        return Material(
            name,
            "".join(filter(str.isprintable, line)) or "A material written in Python.",
            GROUP,
            phase,
            colors,
            "vapour" if is_gas else texture,
            density=GAS_DENSITY if is_gas else density,
            runniness=self.number("runniness", 1),
            repose=self.repose(),
            lift=GAS_LIFT * is_gas,
            celsius=self.number("temperature", 0) if "temperature" in self.given else None,
            conductivity=self.number("conductivity", 0.03),
            fuel=Fuel(IGNITION_CELSIUS, max(flammability, 0.001), BURN_SECONDS)
            if flammability
            else None,
            life=Life(lifetime) if lifetime else None,
            structure=Structure(strength) if strength else None,
            acid_proof="acid_proof" in self.given and self.constant("acid_proof", Kind.TRUTH) != 0,
            glow=self.number("glow", 0),
            sprite=sprite,
        )

    def named(self, setting: str, otherwise: str) -> str:
        if setting not in self.given:
            return otherwise
        name = self.materials[int(self.constant(setting, Kind.MATERIAL))]
        if name == "wall":
            refuse(self.given[setting], "Nothing reacts with WALL, or makes it.")
        return name

    def reaction(self, name: str) -> Reaction:
        if "touching" not in self.given or not self.given.keys() & {"becomes", "other_becomes"}:
            refuse(self.node, "Write it like this: `@reaction(touching=WATER, becomes=MUD)`.")
        other = self.named("touching", "")
        products = self.named("becomes", name), self.named("other_becomes", other)
        return Reaction(name, other, *products, self.number("chance", 1))
