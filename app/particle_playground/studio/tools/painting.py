"""Tools that put materials down."""

import math

from ...common.shapes import Point, Shape
from ...editing import ellipse, erase, flood, outline
from ...editing.releasing import release
from ...grid.catalog import FIRE
from ...grid.cell import EMPTY
from ...grid.material import Phase
from .base import Brushing, Tool

POUR_SHARE = 0.22  # of the brush's cells that are refilled in a tick while it is held


class Painter(Tool):
    def press(self) -> None:
        self.material = self.world.matter.numbers[self.values["material"]]
        self.under = self.studio.material_at(self.start)
        self.has_released = False

    @property
    def is_creature(self) -> bool:
        return bool(self.world.matter.materials[self.material].sprite)

    @property
    def is_loose(self) -> bool:
        return Phase.GAS <= self.world.matter.materials[self.material].phase <= Phase.POWDER

    def apply(self, shape: Shape) -> None:
        matter = self.world.matter
        there = matter.materials_in(shape.window)
        if self.is_creature:
            release(self.world, shape, self.material, at_least=int(not self.has_released))
            self.has_released = True
            return
        if self.values["replace"]:
            shape = shape.where(there == self.under if self.under else there != EMPTY)
        elif self.is_loose:
            if self.material == FIRE:
                matter.ignite(shape)
            shape = shape.where(there == EMPTY)
        elif self.material != EMPTY:  # a solid goes round a pipe rather than plugging it
            shape = shape.where(~matter.enclosed_in(shape.window))
        else:
            erase(self.world, shape)
            return
        matter.write(shape, self.material)


class Brush(Painter, Brushing):
    """Drag to paint. Hold still to keep pouring."""

    controls = ("size", "replace")

    def press(self) -> None:
        Painter.press(self)
        Brushing.press(self)

    def hold(self) -> None:
        shape = self.stroke(self.point, self.point)
        if self.is_loose and self.radius > 1:
            rolls = self.world.system.dice.uniform(shape.mask.size).reshape(shape.mask.shape)
            shape = shape.where(rolls < POUR_SHARE)
        if self.is_loose or self.material == EMPTY:
            self.apply(shape)


class Line(Painter):
    """Drag from one end to the other."""

    controls = ("size", "replace", "snap")
    size_control = "size"
    preview_kind = "path"

    def release(self) -> None:
        self.apply(self.stroke(self.start, self.end))


class Rectangle(Painter):
    """Drag from corner to corner."""

    controls = ("filled", "size", "replace", "snap")
    preview_kind = "rectangle"

    def figure(self) -> Shape:
        return self.box()

    def release(self) -> None:
        thickness = max(math.floor(self.values["size"]), 1)
        self.apply(self.figure() if self.values["filled"] else outline(self.figure(), thickness))


class Ellipse(Rectangle):
    """Drag across it, from corner to corner."""

    preview_kind = "ellipse"

    def figure(self) -> Shape:
        return ellipse(self.world.size, self.start, self.end)


class Fill(Painter):
    """Click a region to fill it. Fixtures and wind stay."""

    def press(self) -> None:
        super().press()
        if self.material == self.under:
            self.studio.retract()
        else:
            region = flood(self.world, *self.studio.cell_at(self.start))
            if self.is_creature:
                self.apply(region)
            else:
                self.world.matter.write(region, self.material)


class Eyedropper(Tool):
    """Click something to paint with it."""

    edits = False

    def press(self) -> None:
        self.drag(self.start)

    def drag(self, point: Point) -> None:
        self.values["material"] = self.world.matter.materials[self.studio.material_at(point)].name

    def release(self) -> None:
        self.values["tool"] = Brush.name()


TOOLS = (Brush, Line, Rectangle, Ellipse, Fill, Eyedropper)
