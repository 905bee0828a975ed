"""What the Script tab and editable examples show of a script."""

import pytest

from particle_playground import World
from particle_playground.studio.scripting import Console


def transcript(source, console=None):
    return (console or Console()).transcribe(source, World(8, 8, capacity=1))[0]


@pytest.mark.parametrize(
    "source",
    [
        "if True:\n\xa0\xa0\xa0\xa0print(\u201chi\u201d)",
        "```python\nprint(\u2018hi\u2019)\u200b\n```",
        "    word = 'hi'\n    print(word)",
    ],
)
def test_a_pasted_script_runs(source):
    assert transcript(source) == {"value": "", "printed": "hi\n"}


def test_the_texts_of_a_pasted_script_are_left_alone():
    assert transcript("print(\xa0'\u201ca\xa0b\u201d')")["printed"] == "\u201ca\xa0b\u201d\n"


def test_a_mistake_in_a_pasted_script_is_the_only_one_reported():
    told = transcript("print(\u201chi\u201d)\nif True")
    assert told["line"] == 2
    assert told["traceback"].count("SyntaxError") == 1


def test_a_misspelt_setting_is_warned_of_in_every_run():
    console = Console()
    for _ in range(2):
        printed = transcript("pass\nworld.gravty = 5", console)["printed"]
        assert printed.startswith("Line 2: Warning: ")
        assert "gravity" in printed
