"""Keeps a world's picture up to date, redrawing only the tiles that need it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..air.state import Airs
from ..common.edges import Edges
from ..common.scenery import NIGHT, TRANSPARENT
from ..common.units import TICK_SECONDS
from ..grid.material import Material
from ..grid.matter import Matter
from ..grid.tiles import CHANGED, LIVE, TILE, WARMED, WIRED
from ..kernel import Machine
from ..particles.pool import Flag, Pool
from ..plumbing.marks import MARK_COLORS
from ..simulation.props import FLASH_GAP_TICKS, Flash
from .backdrop import backdrop, straighten
from .canvas import STALE, Canvas
from .compose import compose
from .electricity import TICKS_A_CELL
from .film import develop, expose, move_picture
from .frame import Frame, new_frame
from .light import CHANNELS, Light, gather_cells, gather_particles, spread_light
from .looks import fill_cell_looks, fill_looks, fill_materials
from .pixels import RADIANCE_DITHER
from .pressure import Pressures, find_tints
from .puffs import BLOCKS, LAYERS, SHUT, Haze
from .reflections import Lakes, find_lakes, reflect
from .shading import shade
from .spots import new_blurs
from .sprites import draw_particles
from .streamlines import draw_streamlines
from .strips import fill_kinds, new_strips

if TYPE_CHECKING:
    from .figures import Illustrator
    from .layers import Layerer, Layers

FLASH_TICKS, FLASH_STRENGTH = 20, 0.3
FILM_FADE_TICKS = 4  # a long exposure loses a 256th in this many
MOST_EXPOSED_TICKS = 6  # a path is guessed from a velocity, which holds only for so long


@dataclass(frozen=True)
class View:
    scale: int = 1  # pixels a cell
    thermal: bool = False
    air: bool = False
    awake: bool = False
    glow: bool = True
    exposure: bool = False
    gentle: bool = False  # for people who ask for reduced motion
    speed: float = 1  # of the world's seconds, in each of the viewer's

    @property
    def is_lit(self) -> bool:
        return self.glow and not (self.thermal or self.air)

    @property
    def has_layers(self) -> bool:
        """The others draw over the finished frame, so only the worker can show them."""
        return not (self.air or self.awake or self.exposure)

    @property
    def haste(self) -> float:
        """What flashes must be slowed by, to come no faster for the viewer."""
        return max(self.speed, 1)


class Renderer:
    def __init__(
        self, machine: Machine, matter: Matter, air: Airs, pool: Pool, marks: memoryview
    ) -> None:
        self._machine, self._matter, self._air, self._pool = machine, matter, air, pool
        grid = matter.grid
        self._canvas = canvas = Canvas(machine)
        tiles = matter.awake[1:-1, 1:-1].shape
        canvas.tiles_down, canvas.tiles_across = tiles
        fill_looks(canvas, grid.height)
        canvas.attach("marks", marks)
        np.asarray(canvas.mark_colors)[: len(MARK_COLORS)] = MARK_COLORS
        canvas.allocate("base", grid.height, grid.width)
        canvas.allocate("band", TILE, grid.width)
        for name in ("column_glow", "column_finds"):
            canvas.allocate(name, grid.width)
        canvas.allocate("depth", grid.height + 2, grid.stride)
        canvas.allocate("wash", grid.height + 2, grid.stride)
        canvas.allocate("washed", grid.height, tiles[1])
        self._redraw = canvas.allocate("redraw", *tiles)
        canvas.allocate("overlaid", *tiles)
        self._figured = canvas.allocate("figured", *tiles)
        canvas.allocate("tints", grid.height + 2, grid.stride)
        canvas.allocate("tinted", *tiles)
        self._stale = canvas.allocate("stale", *tiles)
        self._glow = canvas.allocate("red_glow", *tiles)
        canvas.allocate("green_glow", *tiles)
        self._lamp_glow = canvas.allocate("lamp_glow", *tiles)
        self._light = light = Light(machine)
        light.down, light.across = tiles[0] + 1, tiles[1] + 1
        for name in ("near", "far"):
            light.allocate(name, CHANNELS, light.down, light.across)
        for name in ("red_blue", "green"):
            light.allocate(name, light.down, light.across)
        np.asarray(light.dither)[: RADIANCE_DITHER.size] = RADIANCE_DITHER.ravel()
        self._strips, self._blurs = new_strips(machine, grid), new_blurs(machine)
        self._haze = haze = Haze(machine)
        haze.stride = tiles[1] * BLOCKS + 2
        haze.blocks = (tiles[0] * BLOCKS + 2) * haze.stride
        for name in ("gassy", "gathered", "hazy", "listed"):
            haze.allocate(name, *tiles)
        haze.allocate("listing", *tiles, 2)
        haze.allocate("layers", LAYERS, tiles[0] * BLOCKS + 2, haze.stride)
        haze.allocate("blurred", tiles[0] * BLOCKS + 2, haze.stride)
        haze.allocate("puffs", tiles[0] * BLOCKS + 2, haze.stride).fill(SHUT.bits)
        self._pressures = Pressures(machine)
        self._pressures.allocate("levels", *matter.blocks)
        self._pressures.allocate("raised", *tiles)
        self._lakes = Lakes(machine)
        self._lakes.allocate("surface", tiles[1])
        self._materials: list[Material] = []
        self._frames: dict[tuple[int, str], Frame] = {}
        self._background, self._backdrop = "", backdrop(NIGHT, 1)
        self._film: Frame | None = None  # the one that holds a long exposure
        self._flash: Flash | None = None  # the latest to be shown
        self._flash_age = 0.0  # in ticks, as long as they are at normal speed
        self._view: View | None = None
        self._tick = 0
        self._was_lit = self._was_windy = self._was_bare = self._was_layered = False
        self.changed = True  # whether the last call altered the frame

    def _frame(self, scale: int, use: str = "drawing") -> Frame:
        if (scale, use) not in self._frames:
            width, height = self._matter.grid.width * scale, self._matter.grid.height * scale
            self._frames[scale, use] = new_frame(self._machine, width, height, TILE * scale)
        return self._frames[scale, use]

    @cached_property
    def _figures(self) -> "Illustrator":
        from .figures import Illustrator  # late: most worlds have no sprite or glow

        return Illustrator(self._matter, self._canvas)

    @cached_property
    def layerer(self) -> "Layerer":
        from .layers import Layerer  # late: only a page with a GPU needs it

        return Layerer(self._machine, self._matter.grid, self._canvas, self._pool)

    def glow_centre(self) -> float:
        """Where the cells' light comes from, from 0 at the left to 1 at the right."""
        columns = self._glow.sum(axis=0) + 1e-6
        return float(columns @ np.linspace(0, 1, len(columns)) / columns.sum())

    def forget(self) -> None:
        """Draw everything afresh next time."""
        self._view = None

    def wipe_film(self) -> None:
        if self._film:
            np.asarray(self._film.pixels).fill(0)
            self._film = None

    def draw(self, view: View, tick: int, flash: Flash | None, background: str) -> Frame:
        self._shade(view, tick, flash, background, is_layered=False)
        frame = self._frame(view.scale)
        frame.hiding, frame.greying = self._backdrop.hiding, self._backdrop.greying
        self._draw_into(frame, view, tick)
        if not self._canvas.is_transparent:
            return frame
        shown = self._frame(view.scale, "showing")
        if self.changed:
            self._machine.run(straighten, frame, shown)
        return shown

    def layers(
        self, view: View, tick: int, flash: Flash | None, background: str
    ) -> "Layers | None":
        """What has changed, for a GPU to draw. The view must be one that `has_layers`."""
        self._shade(view, tick, flash, background, is_layered=True)
        self._view, self._tick = view, tick
        figures = self._figures.current() if self._figured.any() and not view.thermal else None
        return self.layerer.layers(view, figures, self._light, self._backdrop)

    def _hang(self, background: str) -> None:
        if background != self._background:
            canvas, scenery = self._canvas, backdrop(background, self._matter.grid.height)
            np.asarray(canvas.sky)[:] = scenery.rows.ravel()
            canvas.has_stars, canvas.is_transparent = background == NIGHT, background == TRANSPARENT
            self._background, self._backdrop, self._materials = background, scenery, []
            self._light.strength = scenery.glow
            self.forget()

    def _shade(
        self, view: View, tick: int, flash: Flash | None, background: str, is_layered: bool
    ) -> None:
        """Bring the cells' own colours, and the flash, up to date."""
        run, grid = self._machine.run, self._matter.grid
        self._hang(NIGHT if view.thermal or view.air else background)
        if is_layered != self._was_layered:  # each way of drawing uses up the other's changes
            self._redraw.fill(1)
            self._was_layered = is_layered
        self._find_stale(view, tick)
        if view.air or self._air.any_lively or self._pressures.any_tinted:
            run(find_tints, grid, self._air, self._canvas, self._pressures)
        if self._stale.any() or self._haze.is_due:
            run(shade, grid, self._canvas, self._strips, self._blurs, self._haze)
        self._follow_flash(view, tick, flash)

    def _draw_into(self, frame: Frame, view: View, tick: int) -> None:
        run, grid = self._machine.run, self._matter.grid
        has_figures = bool(self._figured.any()) and not (view.thermal or view.air)
        self._update_light(view, has_figures)
        was_bare = self._was_bare
        self._was_bare = not (self._pool.count or view.exposure or view.awake)
        if has_figures and was_bare and self._was_bare and not self._redraw.any():
            self.changed, self._tick = False, tick  # the figures that are there are still right
            return
        if self._canvas.is_transparent:
            due = self._redraw.ravel() | np.asarray(frame.painted)
            np.asarray(self._frame(view.scale, "showing").painted)[:] = due
        self.changed = run(compose, grid, self._canvas, self._light, frame)
        frame.is_gentle, frame.haste = view.gentle, view.haste
        if has_figures:
            self._figures.draw(frame, view.glow)
            self.changed = True
        if view.air and self._air.any_lively:
            self.changed |= run(draw_streamlines, grid, frame, tick & 0xFFFFFF)
        if view.exposure:
            self._expose(view, max(tick - self._tick, 0), tick)
        if self._pool.present & Flag.SHINES and view.is_lit:
            run(find_lakes, grid, self._canvas, self._lakes)
            run(reflect, grid, self._canvas, self._lakes, frame, self._pool)
        if self._pool.count:
            run(draw_particles, frame, self._pool, view.scale, grid.edges != Edges.WALLS)
            self.changed = True
        self._view, self._tick = view, tick

    def _expose(self, view: View, ticks: int, tick: int) -> None:
        run, film = self._machine.run, self._frame(view.scale, "film")
        if self._film and self._film is not film:
            run(move_picture, self._film, film)
        self._film, film.is_gentle, film.haste = film, view.gentle, view.haste
        run(expose, film, self._pool, view.scale, min(ticks, MOST_EXPOSED_TICKS) * TICK_SECONDS)
        faded = tick // FILM_FADE_TICKS - (tick - ticks) // FILM_FADE_TICKS
        self.changed |= run(develop, self._frame(view.scale), film, 256 - min(faded, 256))

    def _find_stale(self, view: View, tick: int) -> None:
        canvas, matter = self._canvas, self._matter
        if matter.materials != self._materials:
            self._materials = list(matter.materials)
            fill_materials(canvas, matter.materials)
            self._backdrop.relight(canvas, len(matter.materials))
            fill_cell_looks(canvas, matter.grid)
            fill_kinds(self._strips, matter.grid)
            self._stale.fill(STALE)
        if view != self._view:
            canvas.shows_heat, canvas.shows_awake = view.thermal, view.awake
            canvas.shows_air, canvas.shows_fronts = view.air, not view.gentle
            self._stale.fill(STALE)
        if matter.zones.pushes and tick != self._tick:
            self._stale |= matter.zones.tiles
        has_pulses = matter.grid.any_wired and not view.gentle
        if has_pulses and tick // TICKS_A_CELL != self._tick // TICKS_A_CELL:
            self._stale |= matter.wired[1:-1, 1:-1] & (WIRED | LIVE) == WIRED | LIVE
        canvas.time = tick & 0xFFFFFF
        shown = CHANGED | WARMED if view.thermal or view.awake else CHANGED
        self._stale |= matter.unseen[1:-1, 1:-1] & shown != 0
        matter.unseen.fill(0)
        is_windy = bool(self._air.any_lively)
        self._haze.is_due = bool(self._haze.count) and (is_windy or self._was_windy)
        self._was_windy = is_windy

    def _follow_flash(self, view: View, tick: int, flash: Flash | None) -> None:
        """A world that is run fast flashes too often, so some of its flashes are passed over."""
        self._flash_age += (tick - self._tick) / view.haste
        if not flash:
            self._flash = None
        elif flash is not self._flash:
            age = (tick - flash.tick) / view.haste
            if not self._flash or self._flash_age - age >= FLASH_GAP_TICKS:
                self._flash, self._flash_age = flash, age
        light, flash = self._light, self._flash
        light.flash_strength = 0
        if flash and view.is_lit and not view.gentle and self._flash_age < FLASH_TICKS:
            light.flash_x, light.flash_y, light.flash_color = flash.x, flash.y, flash.color
            light.flash_strength = FLASH_STRENGTH * (1 - self._flash_age / FLASH_TICKS) ** 2

    def _update_light(self, view: View, has_figures: bool) -> None:
        run, light = self._machine.run, self._light
        is_lit = light.flash_strength > 0
        if view.is_lit:
            if self._glow.any() or self._lamp_glow.any():
                run(gather_cells, light, self._canvas)
                is_lit = True
            if has_figures:
                is_lit |= self._figures.give_light(light)
            if self._pool.present & Flag.SHINES:
                run(gather_particles, light, self._pool)
                is_lit = True
        if is_lit or self._was_lit:
            run(spread_light, light, self._canvas)
        self._was_lit = is_lit
