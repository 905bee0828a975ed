"""A short run of the page's monkey. `page_monkey.py` itself makes the long one."""

from page_monkey import PageMonkey


def test_a_monkey_cannot_break_the_page(visitor):
    PageMonkey(visitor, seed=0).play(80)
    # In one script, since a scene that the monkey chose last may still be about to open.
    script = "world = World(320, 180)\nworld.fill('glass', 0, 0, 3, 3)\nworld.count('glass')"
    assert visitor.run(script) == 9
