"""A picture in parts, for the page's GPU to light and put together. See docs/gpu.md."""

import math
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common.colors import Color
from ..grid.catalog import NUMBERS
from ..grid.charge import BRIGHTEST
from ..grid.material import Phase
from ..grid.properties import GLOW_HEAT
from ..grid.site import Site, site
from ..grid.state import Grid
from ..grid.tiles import TILE
from ..kernel import U16, Bits, Machine, Packed, State, entry, independent, kernel
from ..particles.pool import SHEET_PIXELS, SHEET_SIDES, Flag, Pool
from .backdrop import Backdrop
from .canvas import Canvas, CellColor, Tile, as_shown, wash_at
from .cells import FLAME_RED, GLOW_UNIT
from .compose import cover_of
from .electricity import LAMP, LAMP_GLOW, WIRE
from .figures import Figures
from .frame import Frame
from .instances import SPECK_WORDS, SPRITE_WORDS, Instances, list_figures, list_particles
from .light import Light
from .reflections import Lakes, find_lakes
from .surfaces import is_clear
from .textures import Texture

if TYPE_CHECKING:
    from .renderer import View

GLASS, ICE = NUMBERS["glass"], NUMBERS["ice"]
GLOW_STEPS, STRONGEST_GLOW = 63, 2.0
LAMP_SHARE = 0.4  # the GPU makes much more of firelight, and a lamp's is bright already


class Medium(IntEnum):
    """What a cell does to the light that reaches it."""

    AIR = 0
    CLEAR = 1
    MIRROR = 2  # it is clear too
    WALL = 3


class Optics(Packed):
    medium = Bits(0, 2)
    glow = Bits(2, 6)  # by its square root, as a lamp is far brighter than an ember
    cover = Bits(8, 8)  # only on a transparent background


class Survey(State):
    optics: U16  # for each cell
    top: int  # the rows that have changed
    bottom: int


@kernel
def glow_steps(strength: float) -> int:
    return min(int(math.sqrt(strength / STRONGEST_GLOW) * GLOW_STEPS + 0.5), GLOW_STEPS)


@kernel
def optics_of(tile: Tile, here: Site) -> Optics:
    canvas = tile.canvas
    if here.is_empty:
        return Optics()
    if here.phase <= Phase.GAS:
        is_flame = canvas.texture[here.cell.material] == Texture.FLAME
        return Optics().but(glow=glow_steps(FLAME_RED / GLOW_UNIT) if is_flame else 0)
    if here.heat > GLOW_HEAT or here.cell.is_burning:
        return Optics().but(medium=Medium.CLEAR, glow=glow_steps(255 / GLOW_UNIT))
    if here.kind == LAMP and here.cell.brightness and canvas.lamp_glow[tile.number] > 0.0:
        share = min(here.cell.brightness, BRIGHTEST) / BRIGHTEST
        strength = share * LAMP_GLOW * LAMP_GLOW / canvas.lamp_glow[tile.number]  # of the tile's
        return Optics().but(medium=Medium.CLEAR, glow=glow_steps(LAMP_SHARE * strength))
    if is_clear(canvas, here.cell) and not here.cell.is_enclosed:
        return Optics().but(medium=Medium.MIRROR)
    lets_light_in = here.phase == Phase.LIQUID or here.kind in (GLASS, ICE, LAMP, WIRE)
    is_small = canvas.is_figure[here.kind] != 0
    return Optics().but(medium=Medium.CLEAR if lets_light_in or is_small else Medium.WALL)


@entry
def survey_cells(grid: Grid, canvas: Canvas, survey: Survey) -> None:
    """Those of the tiles that are due to be redrawn, which then count as drawn."""
    survey.top, survey.bottom = grid.height, 0
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if canvas.redraw[tile.number]:
                canvas.redraw[tile.number] = 0
                survey.top, survey.bottom = min(survey.top, tile.top), tile.bottom
                survey_tile(tile, survey)


@kernel
def survey_tile(tile: Tile, survey: Survey) -> None:
    grid, canvas = tile.grid, tile.canvas
    for y in range(tile.top, tile.bottom):
        is_washed = canvas.washed[tile.row_number(y)] != 0
        for x in independent(tile.left, tile.right):
            here = site(grid, x, y)
            if is_washed:
                optics = optics_of(tile, as_shown(here, wash_at(canvas, here)))
            else:
                optics = optics_of(tile, here)
            if canvas.is_transparent:
                optics = optics.but(cover=cover_of(canvas, here, CellColor(tile.color_at(x, y))))
            survey.optics[y * grid.width + x] = optics.bits


class Layers(NamedTuple):
    """The arrays are views of the renderer's own memory, which its next call overwrites."""

    facts: dict[str, Any]
    arrays: dict[str, NDArray[Any]]

    def described(self) -> dict[str, Any]:
        """With where each array's bytes lie, once they are all laid end to end."""
        ends = np.cumsum([0, *(array.nbytes for array in self.arrays.values())]).tolist()
        return self.facts | {"spans": {name: ends[n : n + 2] for n, name in enumerate(self.arrays)}}


class Layerer:
    """Of one world. It hands over only the rows of cells, and the pictures, that have changed."""

    def __init__(self, machine: Machine, grid: Grid, canvas: Canvas, pool: Pool) -> None:
        self._run, self._grid, self._canvas, self._pool = machine.run, grid, canvas, pool
        self._survey, self._instances = Survey(machine), Instances(machine)
        self._optics = self._survey.allocate("optics", grid.height, grid.width)
        self._lakes, self._viewer = Lakes(machine), Frame(machine)
        self._lakes.allocate("surface", math.ceil(grid.width / TILE))
        self._specks = self._instances.allocate("specks", 0)
        self._sprites = self._instances.allocate("words", 0, SPRITE_WORDS)
        self._stickers = np.zeros((0, 0), np.int32)
        self._was_still = False

    def forget(self) -> None:
        """Hand over everything next time."""
        np.asarray(self._canvas.redraw).fill(1)
        self._stickers = self._stickers[:0]

    def layers(
        self, view: "View", figures: Figures | None, light: Light, scenery: Backdrop
    ) -> Layers | None:
        """None if nothing has changed."""
        grid, canvas, pool, survey = self._grid, self._canvas, self._pool, self._survey
        self._run(survey_cells, grid, canvas, survey)
        was_still, self._was_still = self._was_still, not (pool.count or light.flash_strength)
        if was_still and self._was_still and not survey.bottom:
            return None
        self._list(view, figures)
        is_mirrored = bool(pool.present & Flag.SHINES) and view.is_lit
        if is_mirrored:
            self._run(find_lakes, grid, canvas, self._lakes)
        cells_shine = np.any(canvas.red_glow) or np.any(canvas.lamp_glow) or figures is not None
        flash = Color(light.flash_color)
        facts = {
            "size": (grid.width, grid.height),
            "top": survey.top,
            "grain": 1 / view.scale,
            "tick": canvas.time,
            "isLit": view.is_lit and bool(is_mirrored or cells_shine or light.flash_strength),
            "isTransparent": bool(canvas.is_transparent),
            "glow": scenery.glow,
            "hiding": scenery.hiding / 256,
            "greying": scenery.greying / 256,
            "flashAt": (light.flash_x, light.flash_y),
            "flash": [light.flash_strength * n / 255 for n in (flash.red, flash.green, flash.blue)],
        }
        rows = slice(survey.top, survey.bottom)
        arrays = {
            "specks": self._specks[: SPECK_WORDS * self._instances.speck_count],
            "sprites": self._sprites[: self._instances.sprite_count],
            "lakes": np.asarray(self._lakes.surface) * is_mirrored,
            "stickers": self._new_stickers(),
            "colors": np.asarray(canvas.base).reshape(grid.height, -1)[rows],
            "optics": self._optics[rows],
        }
        return Layers(facts, arrays)

    def _list(self, view: "View", figures: Figures | None) -> None:
        out, pool = self._instances, self._pool
        self._viewer.is_gentle, self._viewer.haste = view.gentle, view.haste
        if SPECK_WORDS * pool.count > len(self._specks):
            self._specks = out.allocate("specks", SPECK_WORDS * min(2 * pool.count, pool.capacity))
        out.sprite_count, out.pictures, out.area, out.shows_glow = 0, 0, 0.0, view.glow
        if figures:
            self._run(list_figures, self._grid, self._canvas, figures, out)
        self._run(list_particles, self._grid, pool, self._viewer, view.scale, out)
        if out.sprite_count > out.sprite_room:
            out.sprite_room = out.sprite_count * 3 // 2
            self._sprites = out.allocate("words", out.sprite_room, SPRITE_WORDS)
            out.attach("numbers", self._sprites.reshape(-1).view(np.float32).data)
            self._list(view, figures)

    def _new_stickers(self) -> NDArray[np.int32]:
        """Each picture at its largest size; or none, if the page has those that are in use."""
        used = self._instances.pictures
        sheets = np.asarray(self._pool.atlas).reshape(-1, SHEET_PIXELS)
        stickers = sheets[:used, : SHEET_SIDES[0] ** 2]
        if not used or np.array_equal(stickers, self._stickers[:used]):
            return stickers[:0]
        self._stickers = stickers.copy()
        return self._stickers
