"""What `define` accepts, what it says about the rest, and that it never runs any of it."""

import ast
import builtins
import random
import re
import textwrap

import pytest

from inventions import EXAMPLES, SLIME, blob, places, world_with
from particle_playground import World
from particle_playground.rules.examples import TITLES, example
from particle_playground.rules.mistakes import RuleError
from particle_playground.rules.reference import REFERENCE
from particle_playground.rules.rulebook import Rulebook
from particle_playground.rules.values import MEMBERS


def mistake(source):
    with pytest.raises(RuleError) as raised:
        Rulebook().with_source(source)
    return raised.value


def underlined(source):
    error = mistake(source)
    return source.split("\n")[error.line - 1][error.column - 1 : error.end_column - 1]


@pytest.mark.parametrize(
    ("source", "culprit", "advice"),
    [
        (blob("cell.mvoe(UP)"), "cell.mvoe", "Did you mean `move`?"),
        (blob("cel.move(UP)"), "cel", "Did you mean `cell`?"),
        (blob("move(UP)"), "move", "Did you mean `cell.move`?"),
        (blob("cell.become(WATR)"), "WATR", "Did you mean `WATER`?"),
        (blob("cell.become(water)"), "water", "Did you mean `WATER`?"),
        (blob("cell.become('water')"), "'water'", "WATER in capitals, without quotes"),
        (blob("'é🔥'; cell.become(UP)"), "UP", "is a direction, but here you need a material"),
        (blob("cell.move(0, 1)"), "cell.move(0, 1)", "like this: `cell.move(DOWN)`"),
        (blob("cell.spawn(FIRE, UP)"), "FIRE", "`cell.spawn(UP, SMOKE)`"),
        (blob("cell.count(SAND, befor=True)"), "befor=True", "Did you mean `before`?"),
        (blob("cell.move"), "cell.move", "needs brackets"),
        (blob("cell.counter()"), "cell.counter()", "needs no brackets"),
        (blob("cell.counter == 1"), "cell.counter == 1", "use one `=`"),
        (blob("cell.temperature += 1"), "cell.temperature", "use `cell.heat(10)`"),
        (blob("cell.chance(20)"), "20", "20% is 0.2"),
        (blob("cell.move(5 * UP)"), "5 * UP", "reaches 4 cells"),
        (blob("cell.become(WALL)"), "WALL", "cannot make WALL"),
        (blob("cell.heat(1 / 0)"), "0", "divided by zero"),
        (blob("a = cell.heat(1)"), "cell.heat(1)", "gives nothing back"),
        (blob("if cell.look(UP) == FIRE or LAVA: pass"), "LAVA", "in (FIRE, LAVA)"),
        (blob("if cell.counter > 300: pass"), "300", "stops at 255"),
        (blob("if cell.phase(UP) == 'liqid': pass"), "'liqid'", '`"liquid"`'),
        (blob("if cell.chance(0.5):\n    a = 1\ncell.heat(a)"), "a", "may have no value"),
        (blob("a = 1\na = UP"), "UP", "what `a` holds already"),
        (blob("UP = 1"), "UP", "cannot be changed"),
        (blob("while True:\n    pass"), "while True:", "might never end"),
        (blob("for n in range(cell.counter): pass"), "cell.counter", "fixed whole number"),
        (blob("break"), "break", "belongs in a loop"),
        (blob("print(1)"), "print", "cannot call `print`"),
        (blob("blob(cell)"), "blob", "cannot call `blob`"),
        (blob("random.random()"), "random", "cell.chance"),
        (blob("cell.move(UP"), "(", "never closed"),
        (blob("cell.counter += 1", "lifetime=2"), "cell.counter", "not both"),
        (blob("pass", "colour='#fff'"), "colour='#fff'", "Did you mean `color`?"),
        (blob("pass", "color='green'"), "'green'", '"#7fdc5a"'),
        (blob("pass", "phase='powdr'"), "'powdr'", 'Did you mean `"powder"`?'),
        (blob("pass", "density=-1"), "-1", "from 10 to 25,000"),
        (blob("pass", name="sand"), "def sand(cell):", "`my_sand`"),
        (blob("pass") * 2, "def blob(cell):", "two materials"),
        ("def blob(cell): pass", "def blob(cell): pass", "@material"),
        ("@material\ndef blob(): pass", "def blob(): pass", "`def blob(cell):`"),
        ("@reaction(touching=WALL, becomes=SAND)\n" + blob("pass"), "WALL", "Nothing reacts"),
        ("import random\n" + SLIME, "import random", "needs no imports"),
    ],
)
def test_a_mistake_is_pointed_at_and_explained(source, culprit, advice):
    assert advice in mistake(source).reason
    assert underlined(source) == culprit
    assert underlined(textwrap.indent(source, "  ")) == culprit


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        (blob("pass\nif cell.chance(0.5)\n    pass"), 4, "needs a colon"),
        (blob("if cell.counter = 1:\n    pass"), 3, "Use `==`"),
        (blob("if True:\npass"), 4, "indent this one"),
        (blob("pass\n  pass"), 4, "indented too far"),
        (blob("pass") + "\tpass", 4, "spaces or with tabs"),
        (blob("pass\n\0"), 4, "invisible"),
        ("# nothing\n", 1, "no material here"),
    ],
)
def test_what_python_cannot_read_is_explained_too(source, line, advice):
    with pytest.raises(ValueError, match=rf"^line {line}, column \d+: .*{advice}"):
        World(1, 1).define(source)


def test_source_must_be_text():
    with pytest.raises(ValueError, match="source must be text, not bytes"):
        World(1, 1).define(SLIME.encode())


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("    ", "\t"),
        lambda text: "\n" + textwrap.indent(text, "    "),
        lambda text: text.replace("def blob", "def Blob").replace("solid", "Solid").rstrip(),
    ],
)
def test_source_reads_the_same_however_it_was_saved(saved):
    world = world_with(saved(blob("if True:\n    cell.move(UP)", "phase='solid'")))
    world.fill("blob", 8, 8, 1, 1)
    world.step(2)
    assert places(world, "blob") == {(8, 6)}


ELIFS = "if a == 0: pass\n" + "elif a: pass\n" * 900
BLOCKS = "".join(" " * n + "if 1:\n" for n in range(90)) + " " * 90 + "pass"


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("#" * 10_000_000, "20,000 characters"),
        (blob("a = " + "-" * 15_000 + "1"), "250 words"),
        (blob("a = " + "1 + \\\n" * 1500 + "1"), "250 words"),
        (blob("a = " + "lambda: " * 2000 + "1"), "250 words"),
        (blob("a = " + "(" * 5000), "10 deep"),
        (blob("a = f'{" + "-" * 15_000 + "1}'"), "f-strings"),
        (blob("a = " + "-" * 200 + "1"), "40 deep"),
        (blob(ELIFS), "40 deep"),
        (blob(BLOCKS), "40 deep"),
        (blob("a = 0x" + "f" * 15_000), "at most"),
        (blob("cell.heat([0x" + "f" * 15_000 + "])"), "at most"),
        (blob("a = 9 ** 9 ** 9"), "can calculate with"),
        (blob("for n in range(1000000000): pass"), "1,000 steps"),
        (blob("for a in AROUND:\n for b in AROUND:\n  for c in AROUND: cell.move(c)"), "steps"),
        (blob("cell.move(UP)\n" * 100), "1,000 steps"),
        (blob("cell.pick(" + "1, " * 17 + ")"), "1 to 16"),
    ],
    ids=lambda text: text[:16],
)
def test_source_past_a_limit_is_refused(source, limit):
    assert limit in mistake(source).reason


def test_a_world_holds_only_so_much_source():
    book = Rulebook()
    for name in ("a", "b", "c", "c", "c"):
        book, _ = book.with_source(f"{blob('pass', name=name)}#{len(book.sources)}" + "#" * 19_000)
    with pytest.raises(RuleError, match="60,000 characters"):
        book.with_source(blob("pass") + "#" * 19_000)


@pytest.mark.parametrize(
    "shape",
    [
        "CALL\n" + SLIME,
        "A = CALL\n" + SLIME,
        "@CALL\n" + SLIME,
        *(blob("pass", f"{setting}=CALL") for setting in ("color", "phase", "density")),
        blob("pass", "**CALL"),
        "@material\ndef blob(cell=CALL): pass",
        blob("CALL"),
        blob("cell.heat(CALL)"),
        blob("cell.__class__"),
    ],
)
def test_other_python_is_refused_and_not_run(shape, tmp_path):
    trace = tmp_path / "ran"
    with pytest.raises(RuleError):
        world_with(shape.replace("CALL", f"open({str(trace)!r}, 'w')"), compiled=False)
    assert not trace.exists()


@pytest.mark.parametrize("compiled", [True, False])
def test_nothing_is_compiled_as_python_even_for_good_source(compiled, monkeypatch):
    def use(source):
        world = world_with(source, compiled=compiled)
        world.fill("blob", 8, 8, 1, 1)
        world.step(2)
        return places(world, "blob")

    def only_parse(source, file, mode, flags=0, *rest, **options):
        assert flags & ast.PyCF_ONLY_AST
        return real_compile(source, file, mode, flags, *rest, **options)

    real_compile = compile
    use(blob("cell.move(UP)"))  # the interpreter does hand our own kernels to Python, once
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "compile", only_parse)
        patch.setattr(builtins, "exec", None)
        patch.setattr(builtins, "eval", None)
        found = use("@material(density=9 * 9)\ndef blob(cell: 1 / 0):\n    cell.move(LEFT)")
    assert found == {(6, 8)}


def test_mangled_source_is_either_refused_with_a_place_or_runs():
    dice, accepted = random.Random(7), []
    texts = [re.findall(r"\w+|\s+|.", example(name)) for name in TITLES]
    words = [*{word: 0 for text in texts for word in text}, *"\\'\"\t\0{}*é\ud800;@", "1e999"]
    words += ["lambda", "None", "...", "**", "is", "while", "async ", "del ", "_", "1j", "b''"]
    for _ in range(1500):
        parts = list(dice.choice(texts))
        for _ in range(dice.randint(1, 2)):
            at = dice.randrange(len(parts))
            parts[at : at + dice.randrange(3)] = dice.choices(words, k=dice.randrange(2))
        source = "".join(parts)
        try:
            Rulebook().with_source(source)
            accepted.append(source)
        except RuleError as error:
            place = error.line, error.column
            assert (1, 1) <= place < (source.count("\n") + 2, 0), source
    assert 100 < len(accepted) < 1000
    for source in dice.sample(accepted, 10):
        world = World(12, 12, capacity=1)
        world.paint(world.define(source)[0], 6, 6, radius=3)
        world.step(5)


def test_the_reference_sheet_is_true_and_has_every_method():
    above, *others = REFERENCE.values()
    snippets = [snippet for group in others for snippet in group]
    for setting in above:
        is_decorator = setting.startswith("@")
        source = f"{setting}\n{blob('pass')}" if is_decorator else blob("pass", setting)
        assert Rulebook().with_source(source)[1] == ["blob"]
    for snippet in snippets:
        line = snippet if "+=" in snippet or "heat" in snippet else f"a = {snippet}"
        assert Rulebook().with_source(blob(line))[1] == ["blob"]
    assert {re.match(r"cell\.(\w+)", snippet)[1] for snippet in snippets} == set(MEMBERS)


def test_the_examples_fit_in_one_world():
    names = ["slime", "my_sand", "my_water", "virus", "termite", "crystal", "life"]
    names += ["copper", "head", "tail", "langton", "trail", "heap", "sandpile", "bomb"]
    assert World(1, 1).define(EXAMPLES) == names
