"""The README's animation: the opening scene, and a press on its button."""

from particle_playground.plumbing.components import Switch
from particle_playground.scenes.opening import opening

world = opening(560, 300)


def press() -> None:
    for each in world.plumbing.fixtures:
        if isinstance(each, Switch):
            each.on = True


world.after(1.8, press)
