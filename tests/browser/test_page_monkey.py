"""A short run of the page's monkey. `page_monkey.py` itself makes the long one."""

from page_monkey import PageMonkey


def test_a_monkey_cannot_break_the_page(visitor):
    PageMonkey(visitor, seed=0).play(80)
    visitor.start_afresh("world.fill('glass', 0, 0, 3, 3)")
    assert visitor.count("glass") == 9
