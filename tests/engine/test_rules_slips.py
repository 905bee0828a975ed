"""Source as beginners type it and as it comes off the clipboard."""

import textwrap

import pytest

from inventions import SLIME, blob, places, world_with
from particle_playground import World
from particle_playground.rules.mistakes import RuleError
from particle_playground.rules.rulebook import Rulebook, rulebook_of
from saved_worlds import opened

RISING = '''\
@material(color="#7fdc5a", phase='solid')
def blob(cell):
    """It rises."""

    if cell.phase(UP) == "air":
        cell.move(-1 * DOWN)
'''


def quoting(opening, closing, straight):
    def requote(text):
        first, *rest = text.split(straight)
        return first + "".join((closing if n % 2 else opening) + r for n, r in enumerate(rest))

    return requote


@pytest.mark.parametrize(
    "pasted",
    [
        lambda text: text.replace("    ", "\xa0" * 4),
        lambda text: text.replace("    ", "\xa0 \xa0 "),
        lambda text: text.replace("    ", "\u2003").replace(", ", ",\u202f"),
        lambda text: textwrap.indent(text, "\xa0\xa0"),
        lambda text: text.replace("\n", "\u200b\n"),
        quoting("\u201c", "\u201d", '"'),
        quoting("\u201d", "\u2033", '"'),
        quoting("\u201e", "\u201c", '"'),
        quoting("\u2018", "\u2019", "'"),
        lambda text: text.replace("-", "\u2013").replace("*", "\u00d7"),
        lambda text: text.replace("(", "\uff08").replace(",", "\uff0c").replace(":", "\uff1a"),
        lambda text: f"```python\n{text}```\n",
    ],
)
def test_pasted_source_works_as_if_it_had_been_typed(pasted):
    world = world_with(pasted(RISING))
    world.fill("blob", 8, 8, 1, 1)
    world = World.load(world.save())
    world.step(2)
    assert places(world, "blob") == {(8, 6)}
    assert world.matter.materials[-1] == world_with(RISING).matter.materials[-1]


def test_curly_quotes_in_texts_and_comments_stay():
    source = blob('"It\u2019s \u201cwet\u201d \u2013 very."\npass\xa0# don\u2019t \u201c')
    world = world_with(source)
    assert world.matter.materials[-1].description == "It\u2019s \u201cwet\u201d \u2013 very."
    assert opened(world.save())[0]["materials_source"] == [source]


def branch(condition):
    return blob(f"if {condition}:\n    cell.move(UP)")


IF = "if cell.chance(0.5):\n    pass\n"
HEAD = "@material()\ndef blob(cell):\n"


@pytest.mark.parametrize(
    ("source", "culprit", "advice"),
    [
        (blob("pass", "color=#7fdc5a"), "#7fdc5a", "colour in quotes"),
        (blob("pass", "\n  color = #fff,\n  density=20,\n"), "#fff", "colour in quotes"),
        (blob("pass", 'color=["#ffffff", #000000]'), "#000000", "colour in quotes"),
        (blob("pass", "color=7fdc5a"), "7fdc5a", "with its #"),
        (blob("pass", 'color="#7fdc5a\u201d'), "\u201d", "curly"),
        (blob("pass", 'color="#7fdc5a\u201d, phase="gas"'), "\u201d", "curly"),
        (blob("pass", 'color: "#7fdc5a"'), "color:", "one `=`"),
        (blob("pass", '\n  phase="gas",\n  lifetime: 3\n'), "lifetime:", "one `=`"),
        (blob("pass", 'phase=="gas"'), "phase==", "one `=`"),
        (blob("pass", "phase=`gas`"), "`", "straight quotes"),
        (blob("pass", "density=1,200"), "1,200", "without commas"),
        (blob("pass", "lifetime=3s"), "s", "number alone"),
        (blob("pass", "temperature=900°C"), "°C", "number alone"),
        (blob("pass", "flammability=20%"), "20%", "20% is 0.2"),
        (blob("pass", "acid_proof=true"), "true", "Did you mean `True`?"),
        (SLIME[1:], "material", "Put an @ before this"),
        (blob("pass") + SLIME[1:], "material", "Put an @ before this"),
        ("@material()\nreaction(touching=SAND)\ndef blob(cell): pass", "reaction", "`@reaction`"),
        ("@material():\ndef blob(cell): pass", ":", "Leave out this colon"),
        ("@material()\n", "@material()", "function under it"),
        ("@material()\n    cell.move(UP)\n", "@material()", "function under it"),
        ("@material()\nblob(cell):\n    pass", "blob", "`def blob(cell):`"),
        ("@material()\nDef blob(cell):\n    pass", "Def", "small letters: `def`"),
        ("@material()\nfunction blob(cell) {\n}", "function", "with `def`"),
        ("@material()\ndef blob:\n    pass", "blob", "`def blob(cell):`"),
        (blob("pass", name="wet sand"), "wet sand", "join words with _"),
        (blob("pass", name="wet-sand"), "wet-sand", "join words with _"),
        ("@material()\ndef blob(cell, count): pass", "def blob(cell, count): pass", "just its"),
        (HEAD, "def blob(cell):", "write `pass`"),
        (HEAD + "    # nothing yet\n\n", "def blob(cell):", "write `pass`"),
        (HEAD + SLIME, "def blob(cell):", "write `pass`"),
        (blob("if True:\nelse:\n    pass"), "if True:", "write `pass`"),
        (HEAD + "cell.move(UP)", "cell", "indent this one"),
        (blob("pass") + "cell.move(UP)", "cell.move(UP)", "Indent this line"),
        (blob("pass") + "way = cell.pick(SIDES)", "way = cell.pick(SIDES)", "Indent this line"),
        (blob("pass") + "a = 1\n    cell.heat(a)", "a = 1", "Indent this line"),
        (blob("pass") + "if True:\n        pass\n    pass", "if True:", "Indent this line"),
        (blob(IF) + "else:\n        pass", "else:", "line up with its `if`"),
        (blob(IF + "else if True:\n    pass"), "else if", "as `elif`"),
        (blob(IF + "elseif True:\n    pass"), "elseif", "as `elif`"),
        (blob(IF + "else cell.chance(1):\n    pass"), "else", "takes no condition"),
        (blob(IF + "elif:\n    pass"), "elif", "needs a condition"),
        (blob(IF + "Else:\n    pass"), "Else", "small letters: `else`"),
        (blob(IF + "end"), "end", "Leave out `end`"),
        (blob("If True:\n    pass"), "If", "small letters: `if`"),
        (blob("if True then\n    pass"), "then", "Leave out `then`"),
        (blob("if (True) {\n    pass\n}"), "{", "curly brackets"),
        (blob("Return"), "Return", "small letters: `return`"),
        (blob("let way = UP"), "let", "Leave out `let`"),
        (blob("// go up\npass"), "//", "comment with `#`"),
        (blob("cell.move(UP) // go up"), "//", "comment with `#`"),
        (blob("cell,move(UP)"), ",", "dot after `cell`"),
        (blob("cell move(UP)"), " ", "dot after `cell`"),
        (blob("cell,counter += 1"), ",", "dot after `cell`"),
        (blob("cell.counter++"), "++", "`+= 1`"),
        (blob("++cell.counter"), "++", "`+= 1`"),
        (blob("cell.counter--"), "--", "`-= 1`"),
        (blob("cell.move(True ? UP : DOWN)"), "?", "`b if a else c`"),
        (blob("cell.move(2UP)"), "2", "put `*` between"),
        (blob("cell.move(UP))"), ")", "closes nothing"),
        (branch("cell,touches(FIRE)"), ",", "dot after `cell`"),
        (branch("True && False"), "&&", "as `and`"),
        (branch("True || False"), "||", "as `or`"),
        (branch("True AND False"), "AND", "small letters: `and`"),
        (branch("!cell.touches(FIRE)"), "!", "as `not`"),
        (branch("cell.counter => 3"), "=>", "as `>=`"),
        (branch("cell.counter =< 3"), "=<", "as `<=`"),
        (branch("cell.counter ≥ 3"), "≥", "as `>=`"),
        (branch("cell.counter <> 3"), "<>", "as `!=`"),
        (branch("cell.counter !== 3"), "!==", "as `!=`"),
        (branch("cell.counter === 3"), "===", "as `==`"),
        (branch("cell.chance(20%)"), "20%", "20% is 0.2"),
        (branch("cell.chance(0,5)"), "0,5", "without commas"),
        (branch("true"), "true", "Did you mean `True`?"),
        (branch("FALSE"), "FALSE", "Did you mean `False`?"),
        (branch("cell.look(UP) == AIR"), "AIR", "Did you mean `EMPTY`?"),
        (branch("cell.look(UP) == 'air'"), "'air'", "`EMPTY`"),
        (branch("cell.look(UP) == None"), "None", "`EMPTY`"),
        (branch("cell.phase(UP) == LIQUID"), "LIQUID", 'Did you mean `"liquid"`?'),
        (branch("cell.move(BELOW)"), "BELOW", "Did you mean `DOWN`?"),
        (branch("cell.move(UP_LEFT)"), "UP_LEFT", "Did you mean `UP + LEFT`?"),
        (blob("cell.counter += 0.5"), "cell.counter += 0.5", "whole numbers"),
        (blob("cell.counter -= 1 / 4"), "cell.counter -= 1 / 4", "whole numbers"),
        (blob("cell.counter = 0.1 + cell.counter"), "0.1 + cell.counter", "whole numbers"),
        (blob("a = 0.5\ncell.counter += a"), "cell.counter += a", "whole numbers"),
        (blob("cell.counter += cell.pick(1, 0.5)"), "cell.counter += cell.pick(1, 0.5)", "whole"),
        (blob("cell.spawn(UP, BLOB, counter=0.5)"), "0.5", "whole numbers"),
        (blob("cell.counter =+ 1"), "+ 1", "write `+=`"),
        (blob("cell.counter = 300"), "300", "from 0 to 255"),
        (blob("cell.counter_at(UP) += 1"), "counter", "`cell.set_counter(UP, 3)`"),
        (blob("cell.shade_at(UP) = 1"), "shade", "`cell.set_shade(UP, 3)`"),
        (branch("cell.look(UP).temperature > 9"), "temperature", "`cell.temperature_at(UP)`"),
        (branch("cell.counter(UP)"), "cell.counter(UP)", "`cell.counter_at(UP)`"),
        (branch("cell.is_powered"), "cell.is_powered", "Did you mean `powered`?"),
        (branch("cell.powered()"), "cell.powered()", "True or False, so it needs no brackets"),
        (branch("cell.wind > 30"), "cell.wind", "`cell.wind_speed`"),
        (blob("cell.emit(FIRE)"), "FIRE", 'an effect in quotes, such as "sparks"'),
        (blob("cell.emit('spark')"), "'spark'", 'Did you mean `"sparks"`?'),
        (blob("cell.emit('sparks', color='red')"), "'red'", '"#7fdc5a"'),
        (blob("cell.emit('sparks', speed: 9)"), "speed:", "one `=`"),
        (blob("cell.emit('sparks', count=500)"), "500", "1 to 100 particles"),
        (blob("cell.emit('sparks', lands_as=WALL)"), "WALL", "cannot make WALL"),
        (blob("cell.explode(100)"), "100", "from 1 to 64"),
        (blob("cell.explode()"), "cell.explode()", "`cell.explode(12)`"),
        (blob("pass", "phase='liquid', friction=0.5"), "0.5", "`runniness`"),
        (blob("pass", "phase='gas', strength=5"), "5", '`phase="solid"`'),
        # What only looks like a slip is not blamed.
        (blob("cell.mvoe(UP)  # If a && b, 20%!"), "cell.mvoe", "Did you mean `move`?"),
        (blob("'If a && b!'; cell.mvoe(UP)"), "cell.mvoe", "Did you mean `move`?"),
        (branch("cell.roll(9) % 2 != 7 // tow"), "tow", "Nothing is called"),
        (blob("cell.heat(abs(9) // tow)"), "tow", "Nothing is called"),
        (blob("x = 1\nf(cell, x + z)") + "def f(cell, x): pass", "z", "Nothing is called"),
        (branch("cell.counter_at(UP) = 3"), "cell.counter_at(UP)", "Use `==`"),
    ],
)
def test_a_slip_is_given_its_real_cause(source, culprit, advice):
    for text in (source, textwrap.indent(source, "  ")):
        with pytest.raises(RuleError) as raised:
            Rulebook().with_source(text)
        error = raised.value
        assert advice in error.reason
        assert text.split("\n")[error.line - 1][error.column - 1 : error.end_column - 1] == culprit


@pytest.mark.parametrize(
    "body",
    [
        "cell.counter *= 0.9",
        "cell.counter = cell.counter * 0.9 + 0.5",
        "a = 0.5\na *= 4\ncell.counter += a",
        "cell.counter += cell.temperature / 10",
    ],
)
def test_sums_that_a_counter_can_hold_are_accepted(body):
    assert World(1, 1).define(blob(body)) == ["blob"]


def test_a_saved_scene_opens_even_if_its_source_would_now_be_refused():
    world = World(16, 16)
    world.simulation.use_rules(rulebook_of((blob("cell.counter += 0.5\ncell.move(UP)"),), ()))
    world.fill("blob", 8, 8, 1, 1)
    for again in (World.load(world.save()), World.from_link(world.to_link())):
        again.define(SLIME)
        again.step(2)
        assert places(again, "blob") == {(8, 6)}
