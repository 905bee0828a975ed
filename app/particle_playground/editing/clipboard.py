"""Copying part of a world, and pasting it into any world."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .. import checks, exchange, shapes
from ..grid.cell import EMPTY, ENCLOSED, MATERIAL, STAMPS
from ..grid.zones import MAX_ZONES
from ..keeping.snapshot import (
    Places,
    Snapshot,
    adopt_materials,
    cells_at,
    lay_pipe,
    renumbered,
    take,
)
from ..plumbing.system import MAX_FIXTURE_CELLS, MAX_FIXTURES
from ..shapes import Shape
from ..world import World
from .resizing import reframed


@dataclass(frozen=True)
class Clip:
    content: Snapshot

    @property
    def width(self) -> int:
        return self.content.size[0]

    @property
    def height(self) -> int:
        return self.content.size[1]


def copy(world: World, shape: Shape) -> Clip:
    """The cells, heat, pipes, fixtures and wind zones in a shape. Counters start again at 0."""
    height, width = shape.mask.shape
    boxed = reframed(take(world), (width, height), -shape.left, -shape.top)

    def covered(places: Places) -> Places:
        return places[shape.mask[places[:, 1], places[:, 0]]]

    planes = {name: plane * shape.mask for name, plane in boxed.planes.items()}
    fittings = [replace(each, places=covered(each.places), counters={}) for each in boxed.fittings]
    return Clip(replace(boxed, planes=planes, pipe=covered(boxed.pipe), fittings=fittings))


def paste(world: World, clip: Clip, x: float, y: float) -> None:
    """Put a clip's top left corner at (x, y). Its air leaves what is there."""
    left, top = math.floor(checks.number("x", x)), math.floor(checks.number("y", y))
    box = shapes.rectangle(world.size, left, top, clip.width, clip.height)
    matter, content = world.matter, reframed(clip.content, world.size, left, top)
    cells, heat, zones = (content.planes[name][box.window] for name in ("cells", "heat", "zone"))
    _check_room(world, content)
    cells = _native(world, content, cells)
    fixtures = [each.made_for(world) for each in content.fittings]

    lay_pipe(world, content.pipe)
    for fixture in fixtures:
        world.plumbing.add(fixture)
    for number, push in content.pushes.items():
        matter.zones.add(box.where(zones == number), push)
    exchange.refresh_terrain(world.terrain, matter)

    solid, under = box.where(cells & MATERIAL != EMPTY), matter.cells[box.window]
    under[solid.mask] = (under & ENCLOSED | cells & ~(ENCLOSED | STAMPS))[solid.mask]
    matter.heat[box.window][solid.mask] = 0
    matter.set_heat(solid, heat)


def _native(world: World, content: Snapshot, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """Cells as this world has them. Own materials that it lacks come along if they are needed."""
    if not content.sources:
        return renumbered(cells, content.materials, world.matter)
    from ..rules.running import conform_to

    used = {content.materials[number] for number in set((cells & MATERIAL).ravel().tolist())}
    used |= {each.settings["material"] for each in content.fittings if each.kind == "source"}
    if used - world.matter.numbers.keys():
        adopt_materials(world, content)
    cells = conform_to(world, cells, content.sources, content.materials)
    return renumbered(cells, content.materials, world.matter)


def _check_room(world: World, content: Snapshot) -> None:
    """Refuse now what would be refused half-way."""
    plumbing = world.plumbing
    if len(plumbing.fixtures) + len(content.fittings) > MAX_FIXTURES:
        raise ValueError(f"a world holds at most {MAX_FIXTURES} fixtures besides its pipes")
    covered = len(plumbing.pipe | cells_at(world, content.pipe))
    covered += sum(len(each.cells) for each in plumbing.fixtures)
    if covered + sum(len(each.places) for each in content.fittings) > MAX_FIXTURE_CELLS:
        raise ValueError(f"pipes and fixtures may cover at most {MAX_FIXTURE_CELLS} cells")
    if len(world.matter.zones.pushes) + len(content.pushes) > MAX_ZONES:
        raise ValueError(f"a world holds at most {MAX_ZONES} wind zones; erase one first")
