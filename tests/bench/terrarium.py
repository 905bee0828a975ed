"""Checks that the terrarium is alive and changing after ten minutes. See docs/life.md."""

import sys
import time

from particle_playground import World
from particle_playground.rules.creatures import NAMES
from particle_playground.scenes import GALLERY

MINUTE = 3600  # ticks
SEEDS = range(1, 6)
LAST_MINUTES = 3  # plants come and go whole, so one minute may see none of either


def terrarium(seed: int) -> World:
    script = (GALLERY / "terrarium.py").read_text("utf-8")
    assert script.count("seed=1") == 1
    names: dict[str, World] = {}
    exec(script.replace("seed=1", f"seed={seed}"), names)
    return names["world"]


def water(world: World) -> int:
    return sum(map(world.count, ("water", "mud", "mist")))


def check(seed: int) -> None:
    world = terrarium(seed)
    room, water_at_first, started = world.count("empty"), water(world), time.process_time()
    masks = []
    for _ in range(10):
        masks.append(world.mask("plant"))
        world.step(MINUTE)
        assert water(world) == water_at_first, "the water books do not balance"
    milliseconds = (time.process_time() - started) * 1000 / world.tick
    counts = {name: world.count(name) for name in (*NAMES, "root", "plant", "flower")}
    plants, filled = world.mask("plant"), 1 - world.count("empty") / room
    before = masks[-LAST_MINUTES]
    grown, lost = (plants & ~before).sum(), (before & ~plants).sum()
    print(f"seed {seed}: {counts}; {filled:.1%} of the air filled; {milliseconds:.2f} ms a tick;")
    print(
        f"  in the last {LAST_MINUTES} minutes {grown} cells of plant grew, {lost} went", flush=True
    )
    assert all(counts.values()), "something has died out"
    assert min(grown, lost) > 20 * LAST_MINUTES, "it has stopped changing"
    assert filled < 0.1, "it is filling up"


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or SEEDS):
        check(seed)
