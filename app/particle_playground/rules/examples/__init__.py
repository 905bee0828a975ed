"""Materials to start from. They are not modules, as Python must never run them."""

from importlib.resources import files

TITLES = {
    "slime": "Slime",
    "sand": "Sand from scratch",
    "water": "Water from scratch",
    "virus": "Virus",
    "termites": "Termites",
    "crystal": "Crystal",
    "life": "Conway’s Life",
    "wireworld": "Wireworld",
    "langton": "Langton’s ant",
    "sandpile": "Sandpile",
    "bomb": "A bigger bomb",
}


def example(name: str) -> str:
    return files(__name__).joinpath(f"{name}.txt").read_text("utf-8")
