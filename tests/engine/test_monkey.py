"""A short run of the monkey. `monkey.py` itself makes the long one."""

import pytest

from monkey import Monkey


@pytest.mark.parametrize("seed", range(4))
def test_a_monkey_cannot_break_the_engine(seed):
    monkey = Monkey(seed)
    monkey.play(150)
    assert monkey.session.studio.edits > 50
