"""Copying part of a world, and pasting it into any world."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .. import checks, exchange, shapes
from ..grid.cell import EMPTY, Cell
from ..grid.zones import MAX_ZONES
from ..keeping.snapshot import (
    Places,
    Snapshot,
    adopt_materials,
    build,
    cells_at,
    lay_pipe,
    renumbered,
    take,
)
from ..particles.emitters import MAX_EMITTERS, Emitter
from ..plumbing.system import MAX_FIXTURE_CELLS, MAX_FIXTURES
from ..render.renderer import View
from ..shapes import Shape
from ..world import MAX_LABELS, World
from .resizing import reframed

ZONE_OPACITY = 110  # of 255, in a clip's picture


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
    """All that is in a shape but its particles. Counters start again at 0."""
    height, width = shape.mask.shape
    whole = take(world)
    still = replace(whole, columns={name: column[:0] for name, column in whole.columns.items()})
    boxed = reframed(still, (width, height), -shape.left, -shape.top)
    inside = Shape(0, 0, shape.mask)

    def covered(places: Places) -> Places:
        return places[shape.mask[places[:, 1], places[:, 0]]]

    return Clip(
        replace(
            boxed,
            planes={name: plane * shape.mask for name, plane in boxed.planes.items()},
            pipe=covered(boxed.pipe),
            fittings=[replace(f, places=covered(f.places), counters={}) for f in boxed.fittings],
            emitters=[
                Emitter(e.effect, e.x, e.y) for e in boxed.emitters if inside.holds(e.x, e.y)
            ],
            labels=[label for label in boxed.labels if inside.holds(label.x, label.y)],
        )
    )


def picture_of(clip: Clip) -> NDArray[np.uint8]:
    """RGBA, a pixel for each cell, and clear where a paste would leave what is there."""
    world = build(replace(clip.content, capacity=1))
    pixels = world.draw(View(glow=False)).copy()
    marks = world.plumbing.marks.reshape(-1, world.matter.grid.stride)[1:-1, 1:-1]
    pixels[..., 3] = np.where(world.matter.zones.numbers, ZONE_OPACITY, 0)
    pixels[(world.matter.materials_in() != EMPTY) | (marks > 0), 3] = 255
    return pixels


def paste(world: World, clip: Clip, x: float, y: float) -> None:
    """Put a clip's top left corner at (x, y). Its air leaves what is there."""
    left, top = math.floor(checks.number("x", x)), math.floor(checks.number("y", y))
    box, matter = shapes.rectangle(world.size, left, top, clip.width, clip.height), world.matter
    # The planes are cropped to the box, so that a small clip costs little in a large world.
    size = box.mask.shape[1], box.mask.shape[0]
    cropped = reframed(clip.content, size, left - box.left, top - box.top)
    cells, heat, zones = (cropped.planes[name] for name in ("cells", "heat", "zone"))
    content = reframed(replace(clip.content, planes={}, pushes={}), world.size, left, top)
    content = replace(content, pushes=cropped.pushes)
    _check_room(world, content)
    cells = _native(world, content, cells)
    fixtures = [each.made_for(world) for each in content.fittings]

    lay_pipe(world, content.pipe)
    for fixture in fixtures:
        world.plumbing.add(fixture)
    for number, push in content.pushes.items():
        matter.zones.add(box.where(zones == number), push)
    if content.pushes:
        exchange.refresh_terrain(world.terrain, matter)
    world.emitters += content.emitters
    world.labels += content.labels

    solid = box.where(Cell.material.of(cells) != EMPTY)
    matter.replace_cells(solid, Cell.changed(cells[solid.mask], stamp=0))
    matter.heat[box.window][solid.mask] = 0
    matter.set_heat(solid, heat)


def _native(world: World, content: Snapshot, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """Cells as this world has them. Own materials that it lacks come along if they are needed."""
    if not content.sources:
        return renumbered(cells, content.materials, world.matter)
    from ..rules.running import conform_to

    used = {content.materials[number] for number in set(Cell.material.of(cells).ravel().tolist())}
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
    if len(world.emitters) + len(content.emitters) > MAX_EMITTERS:
        raise ValueError(f"a world holds at most {MAX_EMITTERS} emitters")
    if len(world.labels) + len(content.labels) > MAX_LABELS:
        raise ValueError(f"a world holds at most {MAX_LABELS} labels")
