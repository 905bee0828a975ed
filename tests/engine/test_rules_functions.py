"""A source's own functions: what they mean, what is refused, and that they stay small."""

import pytest

from inventions import blob, counters, places, world_with
from particle_playground import World
from particle_playground.kernel.codegen import compile_program
from particle_playground.rules.linking import joined_rules
from particle_playground.rules.mistakes import RuleError
from particle_playground.rules.rulebook import Rulebook

SUMS = """
BASE = 3

def sign(n):
    if n < 0:
        return -1
    elif n > 0:
        return 1
    else:
        return 0

def first_over(limit, step=BASE):
    for n in range(9):
        if n * step > limit:
            return n
    return 99

def doubled(n):
    n *= 2
    return n

def is_between(n, low, high):
    return low <= n <= high

def mixed(a):
    twice = doubled(a)
    total = a + twice + doubled(doubled(sign(a))) + first_over(a) + first_over(step=1, limit=twice)
    return total + (10 if is_between(a, 1, high=4) else 0)
"""


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("others", [0, 60], ids=["inlined", "called"])
def test_functions_mean_what_they_do_in_python(compiled, others):
    crowd = "".join(blob("cell.move(UP)", name=f"m{n}") for n in range(others))
    source = SUMS + blob("cell.counter = 50 + mixed(cell.x - 5)") + crowd
    world = world_with(source, 14, 1, compiled=compiled)
    world.fill("blob", 0, 0, 14, 1)
    world.step()
    exec(SUMS, python := {})
    assert counters(world)[0].tolist() == [50 + python["mixed"](x - 5) for x in range(14)]


def test_a_function_acts_for_the_cell_that_it_is_given_and_its_return_ends_only_itself():
    source = """
def hop(way, me, leaving=STONE):
    if not me.move(way):
        return
    me.spawn(-way, leaving)
    me.counter += 1
"""
    world = world_with(
        source + blob("hop(UP, cell)\nhop(LEFT, cell)\nhop(RIGHT, cell, leaving=GLASS)")
    )
    world.fill("blob", 0, 8, 1, 1)
    world.step()
    assert [places(world, each) for each in ("blob", "stone", "glass")] == [
        {(1, 7)},
        {(0, 8)},
        {(0, 7)},
    ]
    assert counters(world)[7, 1] == 2
    assert counters(World.from_link(world.to_link()))[7, 1] == 2


def test_functions_belong_to_their_source_and_are_not_materials():
    world = world_with("def way(): return UP\n" + blob("cell.move(way())"))
    assert world.define(blob("cell.move(way())", name="b") + "def way(): return LEFT") == ["b"]
    world.fill("blob", 8, 8, 1, 1)
    world.fill("b", 4, 4, 1, 1)
    world = World.load(world.save())
    world.step()
    assert (places(world, "blob"), places(world, "b")) == ({(8, 7)}, {(3, 4)})


def test_a_parameter_keeps_its_name_when_a_material_takes_it_later():
    world = world_with("def f(N): return N + 1\n" + blob("cell.counter = f(4)"))
    world.define(blob("pass", name="n"))
    world.fill("blob", 8, 8, 1, 1)
    world = World.load(world.save())
    world.step()
    assert counters(world)[8, 8] == 5


def chain(links, calls, body="return n"):
    """Each function calls the one before it."""
    texts = [f"def f0(n):\n    {body}\n"]
    for n in range(1, links):
        texts.append(f"def f{n}(n):\n    return {' + '.join([f'f{n - 1}(n)'] * calls)}\n")
    return "".join(texts) + blob(f"cell.counter = f{links - 1}(1)")


@pytest.mark.parametrize(
    ("functions", "body", "culprit", "advice"),
    [
        ("def f(n): return f(n)", "f(1)", "f(n)", "would call itself"),
        ("def f(): g()\ndef g(): f()", "f()", "f()", "would call itself"),
        ("def f(n): pass", "f()", "f()", "needs `n`. Write it like this: `f(n)`"),
        ("def f(n): pass", "f(1, 2)", "f(1, 2)", "too much"),
        ("def f(size): pass", "f(sise=1)", "sise=1", "Did you mean `size`?"),
        ("def f(n): pass", "f(1, n=1)", "n=1", "does not take this"),
        ("def f(n): pass", "f(*SIDES)", "*SIDES", "more Python"),
        ("def f(n): pass", "f(SIDES)", "SIDES", "is a list"),
        ("def f(n): pass", "f(1)\nf(UP)", "UP", "the first call of `f`"),
        ("def f(a, b): pass", "f(cell, 1)\nf(1, cell)", "f(1, cell)", "same place"),
        ("def f(a, b): pass", "f(cell, cell)", "cell", "only once"),
        ("def f(): cell.move(UP)", "f()", "cell.move", "`def f(cell, …):`"),
        ("def f(): g(cell)\ndef g(c): pass", "f()", "cell", "`def f(cell, …):`"),
        ("def f(): pass", "a = f()", "f()", "gives nothing back"),
        ("def f(n): pass", "a = f", "f", "needs brackets, as in `f(n)`"),
        ("def slide(): pass", "slide()\nslid()", "slid", "Did you mean `slide`?"),
        ("def f(n):\n if n: return 1", "f(1)", "def f(n):", "may end without"),
        ("def f(n):\n if n: return 1\n return", "f(1)", "return", "every `return`"),
        ("def f(n):\n if n: return 1\n return UP", "f(1)", "UP", "gives elsewhere"),
        ("def f(): return a", "a = 1\nf()", "a", "Nothing is called"),
        ("def f(n):\n for m in range(n): pass", "f(1)", "n", "fixed whole number"),
        ("def f(*n): pass", "f(1)", "def f(*n): pass", "plain names"),
        ("def f(n, n): pass", "f(1, 1)", "n", "is taken"),
        ("def f(UP): pass", "f(1)", "UP", "is taken"),
        ("def f(a, b, c, d, e, g, h, i, j): pass", "f()", "j", "may take 8"),
        ("def f(n=open('x')): pass", "f()", "open('x')", "more Python"),
        ("def max(): pass", "max()", "def max(): pass", "is taken"),
        ("def f(): pass\ndef f(n): pass", "f()", "def f(n): pass", "is taken"),
        ("def goo(cell): pass", "cell.become(GOO)", "def goo(cell): pass", "If it is a material"),
        ("def f(c): c.counter += 0.5", "f(cell)", "c.counter += 0.5", "whole numbers"),
        ("def f(c): c.count(SAND)", "for n in range(40): f(cell)", "f(cell)", "1,000 steps"),
    ],
)
def test_a_mistake_with_a_function_is_pointed_at_and_explained(functions, body, culprit, advice):
    source = f"{functions}\n{blob(body)}"
    with pytest.raises(RuleError) as raised:
        Rulebook().with_source(source)
    error = raised.value
    assert advice in error.reason
    assert source.split("\n")[error.line - 1][error.column - 1 : error.end_column - 1] == culprit


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        (chain(8, 3), "1,000 steps"),
        (chain(400, 1), "40 deep"),
        (chain(8, 1, "return " + "-" * 30 + "n"), "40 deep"),
        (
            chain(1, 1, "return " + "-" * 30 + "n") + blob("a = " + "-" * 30 + "f0(1)", "", "b"),
            "40",
        ),
    ],
    ids=["branching", "long", "deep", "deep in a later call"],
)
def test_calls_past_a_limit_are_refused(source, limit):
    with pytest.raises(RuleError, match=rf"^line \d+.*{limit}"):
        Rulebook().with_source(source)


@pytest.mark.parametrize("compiled", [True, False])
def test_the_longest_chain_of_calls_runs(compiled):
    world = world_with(chain(19, 1), compiled=compiled)
    world.fill("blob", 8, 8, 1, 1)
    world.step()
    assert counters(world)[8, 8] == 1


def test_a_function_is_compiled_once_however_many_rules_call_it():
    def size(rules):
        busy = "def busy(cell):\n" + "    cell.move(UP)\n" * 70
        callers = (blob("busy(cell)", name=f"m{n}") for n in range(rules))
        book, _ = Rulebook().with_source(busy + "".join(callers))
        trees = {n: each.rule.tree for n, each in enumerate(book.definitions.values())}
        return len(compile_program(joined_rules(trees)).binary)

    assert (size(64) - size(8)) / 56 < 100  # bytes for each


def test_the_new_words_are_still_free_for_materials_and_variables():
    words = ("explode", "emit", "wind", "powered", "strength", "friction", "set_counter", "sparks")
    body = "".join(f"{word} = {n}\n" for n, word in enumerate(words))
    body += f"cell.counter = {' + '.join(words)}\ncell.spawn(UP, WIND)"
    world = world_with("".join(blob("pass", name=word) for word in words) + blob(body))
    world.fill("blob", 8, 8, 1, 1)
    world.step()
    assert (counters(world)[8, 8], places(world, "wind")) == (28, {(8, 7)})
