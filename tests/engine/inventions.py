"""Own materials for tests: one from a few lines, the examples, and rules made up by chance."""

import textwrap

import numpy as np

from particle_playground import World
from particle_playground.grid.cell import Cell
from particle_playground.rules.examples import TITLES, example

SLIME = """\
@material(color="#7fdc5a", phase="liquid", density=1200)
def slime(cell):
    if cell.touches(FIRE) and cell.chance(0.2):
        cell.become(GAS)
"""
EXAMPLES = "\n".join(map(example, TITLES))


def blob(body, settings="", name="blob"):
    """The rule starts on line 3, at column 5."""
    rule = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"@material({settings})\ndef {name}(cell):\n{rule}\n"


def world_with(source, width=16, height=16, **options):
    world = World(width, height, **{"capacity": 200} | options)
    world.define(source)
    return world


def places(world, material):
    return {(x, y) for y, x in np.argwhere(world.mask(material)).tolist()}


def counters(world):
    return Cell.counter.of(world.matter.cells)


class Monkey:
    """Writes rules that are valid and senseless."""

    MATERIALS = ("EMPTY", "EMPTY", "SAND", "WATER", "STONE", "FIRE", "M0", "M1", "M2")

    def __init__(self, dice):
        self.dice = dice
        self.calls = {}  # by kind: calls of the functions that it has written so far

    def fill(self, depth, leaves, *shapes):
        shape = self.dice.choice(leaves if depth <= 0 or self.dice.random() < 0.4 else shapes)
        makers = {"n": self.number, "t": self.truth, "m": self.material, "w": self.way}
        first, *rest = shape.split("$")
        return first + "".join(makers[part[0]](depth - 1) + part[1:] for part in rest)

    def function(self, name, kind):
        """Its source. It gives a number, a truth or a way, and may call the earlier ones."""
        first, last = (self.fill(2, [f"${kind}"], f"${kind}") for _ in range(2))
        deed = self.statement(0).replace("return", f"return {first}")
        body = f"if {self.truth(1)}:\n    return {first}\n{deed}\nreturn {last}"
        self.calls[kind] = f"{name}(cell, $n)", f"{name}(cell, w=$w, a=a)"
        return f"def {name}(cell, a, w=UP):\n{textwrap.indent(body, '    ')}\n"

    def number(self, depth):
        leaves = ("1", "0.5", "-3", "7", "1e9", "a", "cell.counter", "cell.temperature")
        leaves += ("cell.shade", "cell.x", "cell.y", "cell.wind_x", "cell.wind_y", "cell.strength")
        signs = (f"($n {sign} $n)" for sign in "+-*")
        divisions = (f"($n {sign} (a - $n))" for sign in ("/", "//", "%"))
        calls = ("abs($n)", "int($n)", "min($n, $n)", "max($n, $n)", "cell.roll(3)")
        calls += ("cell.counter_at($w)", "cell.shade_at($w)", "(cell.tick % 5)", "[1, 7, a][$n]")
        calls += ("cell.temperature_at($w)", "cell.strength_at($w)", "(cell.wind_speed // 20)")
        calls += ("cell.counter_at($w, before=True)", *self.calls.get("n", ()))
        counts = ("cell.count($m)", "cell.count($m, around=$w, before=True)")
        return self.fill(depth, leaves, *signs, *divisions, *calls, *counts, "($n if $t else $n)")

    def truth(self, depth):
        leaves = ("cell.chance(0.5)", "cell.chance(0.02)", "cell.touches(M0, WATER)", "a > 2")
        leaves += ("cell.powered",)
        logic = ("($t and $t)", "($t or $t)", "(not $t)", "(a < $n <= $n)", "(a != $n)")
        looks = ("($m == $m)", "($m in [$m, $m])", '(cell.phase($w) != "solid")')
        looks += self.calls.get("t", ())
        return self.fill(depth, leaves, *logic, *looks, "cell.chance(a * $n)", "cell.move($w)")

    def material(self, depth):
        looks = ("cell.look($w)", "cell.look($w, before=True)", "cell.pick($m, $m)")
        return self.fill(depth, self.MATERIALS, *looks)

    def way(self, depth):
        leaves = ("UP", "DOWN", "LEFT", "RIGHT", "HERE", "cell.pick(AROUND)", "w")
        sums = ("(w + $w)", "(w * $n)", "-$w", "cell.pick($w, $w)", "SIDES[$n]", "cell.wind")
        return self.fill(depth, leaves, *sums, *self.calls.get("w", ()))

    def statement(self, depth):
        deeds = (
            *("cell.move($w)", "cell.swap($w)", "cell.become($m)", "cell.convert($w, $m)"),
            *("cell.spawn($w, $m, counter=a * $n)", "cell.heat($n)", "cell.counter = a * $n"),
            *("a *= $n", "w = $w", "cell.shade = $n", "return"),
            *("cell.set_counter($w, a * $n)", "cell.set_shade($w, $n)"),
            "cell.chance(0.02) and cell.explode(a * $n)",
            'cell.emit("sparks", count=a * $n, direction=$w, speed=a * $n, lands_as=$m)',
        )
        if depth <= 0:
            return self.fill(3, deeds, *deeds)
        heads = ("if $t:", "if $t:", "if $t:", "for w in SIDES:", "for a in range(3, 0, -2):")
        body = "\n".join(self.statement(self.dice.randrange(depth)) for _ in range(2))
        head = self.fill(3, heads, *heads)
        if head.startswith("for"):
            body = f"if {self.truth(0)}:\n    {self.dice.choice(['break', 'continue'])}\n{body}"
        return f"{head}\n{textwrap.indent(body, '    ')}"

    def source(self):
        self.calls = {}
        kinds = self.dice.sample("ntw", 3)
        functions = "".join(self.function(f"f{n}", kind) for n, kind in enumerate(kinds))
        phases = ('"solid"', '"solid", strength=3', '"powder", friction=0.4', '"liquid"', '"gas"')
        starts = (f"a = 2\nw = DOWN\nused = f{n}(cell, 1)" for n in range(3))
        return functions + "".join(
            blob(
                "\n".join([start, self.statement(1), self.statement(2)]),
                f"phase={self.dice.choice(phases)}, flammability={self.dice.choice([0, 0.2])}",
                f"m{n}",
            )
            for n, start in enumerate(starts)
        )
