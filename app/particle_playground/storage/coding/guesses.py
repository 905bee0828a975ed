"""What to go by: the letters before a letter, and the cells above and to the left of a cell."""

from enum import IntEnum
from typing import NamedTuple

from ...kernel import I32, U8, U16, entry, kernel
from .mixing import Mixer, go_by, guess, hashed, is_spent, spell
from .ranges import code_bit

QUOTE, COLON, COMMA, POINT, ZERO = b'":,.0'
LETTERS_BACK = 0, 1, 2, 3, 4, 6, 11, 23
MARGIN, MATERIALS = 12, 256  # the cells of zeros above a plane and on each side; and the most


class Question(IntEnum):
    LETTER = 0
    DIGIT = 1
    VALUE = 2
    LIKE_NEIGHBOUR = 3  # and five more: for each of three, in the first plane and in a later one


class Model(Mixer):
    text: U8
    plane: U16
    planes: int  # that came before it
    materials: U8  # the first of those, which the others mostly follow
    stride: int
    calm_cells: I32  # these two are by material
    surprises: I32


@entry
def code_text(model: Model, length: int) -> None:
    """Any bytes will do, but it expects JSON, where a key says much about its value."""
    word, key, field, last = 0, 0, 0, 0
    for at in range(length):
        if is_spent(model):
            return
        model.count, before = 0, 0
        for back in range(24):
            if back in LETTERS_BACK:
                go_by(model, before)
            before = hashed(before, model.text[at - back - 1] if at > back else 0)
        go_by(model, word)
        go_by(model, hashed(key, field))
        is_number = ZERO <= last <= COLON or last == POINT
        last = spell(model, Question.DIGIT if is_number else Question.LETTER, model.text[at], 8)
        model.text[at] = last
        word = 0 if last in (QUOTE, COMMA) else hashed(word, last)
        key = field if last == COLON else key
        field = 0 if last in (COLON, COMMA) else hashed(field, last)


class Step(NamedTuple):
    dx: int
    dy: int


def _known(nearest: int, farthest: int) -> tuple[Step, ...]:
    """Steps back to cells that have been coded, whose distance squared is in this range."""
    steps = (Step(dx, dy) for dy in range(-4, 1) for dx in range(-4, 5) if (dy, dx) < (0, 0))
    return tuple(step for step in steps if nearest <= step.dx**2 + step.dy**2 <= farthest)


HERE, LEFT, RIGHT, ABOVE, BEYOND = Step(0, 0), Step(-1, 0), Step(1, 0), Step(0, -1), Step(1, -1)
NEAREST, ALL_NEAR = _known(1, 2), _known(1, 17)
RINGS = NEAREST, _known(4, 5), _known(8, 10), _known(13, 17)  # of 4, 6, 8 and 10 cells
NEWLY_NEAR = tuple(step for step in ALL_NEAR if (step.dx + 1, step.dy) not in ALL_NEAR)


class Spot(NamedTuple):
    model: Model
    at: int

    def moved(self, step: Step) -> "Spot":
        return Spot(self.model, self.at + step.dy * self.model.stride + step.dx)

    def value(self, step: Step) -> int:
        return self.model.plane[self.moved(step).at]

    def material(self, step: Step) -> int:
        return self.model.materials[self.moved(step).at]

    def is_calm(self, was_calm: bool) -> bool:
        """Whether all the cells near it are alike. Most were near the last cell too."""
        above, differences = self.value(ABOVE), 0
        if was_calm:
            for step in NEWLY_NEAR:
                differences |= self.value(step) ^ above
        else:
            for step in ALL_NEAR:
                differences |= self.value(step) ^ above
        return differences == 0 and self.material(HERE) == self.material(LEFT)

    def run(self, value: int, start: Step, way: Step) -> int:
        """How far cells go on being this value; or, if negative, go on not being it."""
        there, is_same, length = self.moved(start), self.value(start) == value, 1
        while length < MARGIN - 1 and (there.value(way) == value) == is_same:
            there, length = there.moved(way), length + 1
        return length if is_same else -length


@entry
def code_plane(model: Model, height: int, bits: int) -> None:
    for y in range(MARGIN, MARGIN + height):
        if is_spent(model):
            return
        is_calm = False
        for at in range(y * model.stride + MARGIN, (y + 1) * model.stride - MARGIN):
            is_calm = Spot(model, at).is_calm(is_calm)
            model.plane[at] = code_cell(Spot(model, at), bits, is_calm)


@kernel
def code_cell(here: Spot, bits: int, is_calm: bool) -> int:
    """Asks whether it is like each of three neighbours, and spells it out only if it is not."""
    model, left, above, beyond = here.model, here.value(LEFT), here.value(ABOVE), here.value(BEYOND)
    if stays_calm(here) if is_calm else is_like(here, 0, left):
        return left
    if above != left and is_like(here, 1, above):
        return above
    if beyond not in (left, above) and is_like(here, 2, beyond):
        return beyond
    model.count = 0
    for context in (0, left, hashed(left, above), here.material(HERE)):
        go_by(model, hashed(context, -1 - model.planes))
    base = left if bits > 8 else 0  # a wide number is mostly near its neighbour
    return base + spell(model, Question.VALUE, here.value(HERE) - base, bits)


@kernel
def stays_calm(here: Spot) -> bool:
    """Nearly every cell comes here, so it goes by a plain count and not by the mixer."""
    model, material = here.model, here.material(HERE)
    chance = (model.surprises[material] + 0.5) / (model.calm_cells[material] + 1)
    is_surprise = code_bit(model, here.value(HERE) != here.value(LEFT), chance)
    model.calm_cells[material] += 1
    model.surprises[material] += int(is_surprise)
    return not is_surprise


@kernel
def is_like(here: Spot, nth: int, value: int) -> bool:
    """An outline has a bit for each cell that has this value, so it serves for any material."""
    model, material, outline, near, follows = here.model, here.material(HERE), 0, 0, 0
    model.count = 0
    for ring in RINGS:
        for step in ring:
            outline = 2 * outline + int(here.value(step) == value)
        go_by(model, outline)
    one_ring, two_rings, three_rings = outline >> 24, outline >> 18, outline >> 10
    for step in NEAREST:
        near = hashed(near, here.value(step))
        follows = 2 * follows + int(here.material(step) == material)
    for context in (near, hashed(value, material), hashed(one_ring, follows)):
        go_by(model, hashed(context, model.planes))
    go_by(model, hashed(near, two_rings))
    go_by(model, hashed(near, three_rings))

    # The length of the last step in a gentle or a steep slope says when the next is due.
    across = hashed(here.run(value, LEFT, LEFT), here.run(value, ABOVE, RIGHT))
    down = hashed(here.run(value, ABOVE, ABOVE), here.run(value, LEFT, ABOVE))
    go_by(model, hashed(across, one_ring))
    go_by(model, hashed(down, one_ring))
    down = hashed(down, here.run(value, BEYOND, ABOVE))
    go_by(model, hashed(down, two_rings))
    go_by(model, hashed(hashed(down, across), hashed(outline, near)))
    question = Question.LIKE_NEIGHBOUR + nth + 3 * int(model.planes > 0)
    return guess(model, question, -nth, here.value(HERE) == value)
