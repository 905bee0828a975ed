"""The built-in creatures, written as a visitor would write them. See docs/life.md.

`reading` compiles the texts, `running` gives the creatures their turns, and the page shows each
text as an example. They are not modules, as Python must never run them.
"""

from importlib.resources import files

NAMES = ("ant", "fish", "bird", "firefly", "rabbit")


def source(name: str) -> str:
    return files(__name__).joinpath(f"{name}.txt").read_text("utf-8")
