"""What the Materials tab asks for. It is imported when first wanted, with the rules' compiler."""

from ..rules import creatures
from ..rules.examples import TITLES, example
from ..rules.mistakes import RuleError
from ..rules.reference import LANGUAGE, REFERENCE
from ..rules.rulebook import Rulebook
from ..rules.values import DIRECTIONS
from .studio import Studio


def primer() -> dict[str, object]:
    Rulebook().with_source(example("sand"))  # reads the kernels now, so the first Run is quick
    return {
        "examples": [{"title": title, "text": example(name)} for name, title in TITLES.items()],
        "creatures": [
            {"title": name.capitalize(), "text": creatures.source(name)} for name in creatures.NAMES
        ],
        "reference": REFERENCE | {"Python": LANGUAGE},
        "directions": list(DIRECTIONS),
    }


def define(studio: Studio, source: str) -> dict[str, object]:
    """A definition is a step to undo. A mistake is an answer, and not a failure."""
    try:
        book, names = studio.world.simulation.read_rules(source)
    except RuleError as error:
        place = {"line": error.line, "column": error.column, "endColumn": error.end_column}
        return {"mistake": {"message": error.reason, **place}}
    studio.remember()
    studio.world.simulation.use_rules(book, names)
    return {"names": names}
