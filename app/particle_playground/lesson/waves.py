"""Water: first by the grain's rule, and then with momentum."""

from .grains import REST, RULE, pour, whole_pile, whole_valley
from .stage import Action, Stage, over, ticks

# What the steps in liquid/solver.py come to.
CURRENT = """\
velocity += gravity * dt
pressure = solve(velocity)
velocity += push(pressure)
position += velocity * dt"""
AS_A_BALL, PRESSURE = [0, 3], [1, 2]

TANK_CELLS, TANK_HEIGHT, WALL_CELLS = 88, 130, 5  # the first is half of its width
COLUMN_CELLS, COLUMN_HEIGHT, SHALLOWS = 52, 104, 12


def water(stage: Stage) -> Action:
    yield from _trickle(stage)
    stage.cut()
    yield from _dam_break(stage)


def _trickle(stage: Stage) -> Action:
    stage.world.gravity = 160
    stage.say("Change one word, and you have water.", RULE.format("flow"))
    stage.lit = [REST]
    for tick, share in enumerate(over(6)):
        if tick == len(ticks(2.8)):
            stage.say("Where sand would rest, it flows, until it lies level.")
        stage.dolly(whole_pile(stage), whole_valley(stage), share * 1.5)
        if share < 0.53:
            pour(stage, "water", stage.middle, each_tick=12.5)
        stage.world.step()
        stage.facts = {"drops": f"{stage.world.count('water'):,}"}
        yield


def _dam_break(stage: Stage) -> Action:
    world, left, ground = stage.world, stage.middle - TANK_CELLS, stage.ground
    world.gravity, world.matter.grid.starts_currents = 160, 1
    for x in (left - WALL_CELLS, left + 2 * TANK_CELLS):
        world.fill("glass", x, ground - TANK_HEIGHT, WALL_CELLS, TANK_HEIGHT)
    world.fill("water", left, ground - SHALLOWS, 2 * TANK_CELLS, SHALLOWS)
    world.fill("water", left, ground - COLUMN_HEIGHT, COLUMN_CELLS, COLUMN_HEIGHT)
    stage.zoom = stage.zoom_to_fit(2 * TANK_CELLS + 30, TANK_HEIGHT + 20)

    stage.say("In bulk, each drop also has a velocity, like the ball.", CURRENT)
    stage.lit, stage.facts = AS_A_BALL, {"drops": f"{world.count('water'):,}"}
    yield from stage.hold(0.8)  # for the last shot to dissolve
    yield from stage.run(2.9)
    stage.say("Pressure keeps the drops apart, and that makes waves.")
    stage.lit = PRESSURE
    yield from stage.run(3.8)
