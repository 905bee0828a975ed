"""Ways to time a step. This runs in the page's worker."""

from time import perf_counter

from particle_playground.render.renderer import View

FINE = View(scale=2)  # as the page draws a world of the usual size


def timed(step, count, before=lambda: None):
    times = []
    for _ in range(count):
        before()
        start = perf_counter()
        step()
        times.append(1000 * (perf_counter() - start))
    return times


def timed_within(world, ticks, part, method):
    """Times only the calls to one part's method, while the world ticks."""
    work, times = getattr(part, method), []
    setattr(part, method, lambda: times.extend(timed(work, 1)))
    world.step(ticks)
    return times


def ticking(make, count=50):
    world = make()
    while True:
        yield timed(world.step, count)


def from_the_start(make, count=50):
    while True:
        yield timed(make().step, count)


def in_batches(step, batch=50):
    """For steps that are shorter than the browser's clock can tell."""
    while True:
        yield [ms / batch for ms in timed(lambda: timed(step, batch), 10)]


def tick_and_draw(world, view):
    world.step()
    world.draw(view)
