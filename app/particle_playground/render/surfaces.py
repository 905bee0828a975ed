"""The colour of a cell that holds a powder, a liquid or a solid."""

from ..chance import scramble
from ..grid.legacy import BURNING, MATERIAL, Grid, grain_of, timer_of
from ..grid.properties import GLOW_HEAT
from ..kernel import kernel
from .looks import DEPTHS, GLOW_STEP_CELSIUS, SHADES, Canvas
from .pixels import add, blend, dim
from .textures import SHEET_HEIGHT, SHEET_WIDTH, Texture

BUBBLE, SHADOW, CRUST = 0xFFF4E6, 0x2A1006, 0x06082C  # blue is the high byte


@kernel
def noise(x: int, y: int) -> int:
    return scramble(x + y * 4099) >> 8 & 255


@kernel
def shade_of(canvas: Canvas, cell: int, x: int, y: int) -> int:
    """From 0 to 255: its material's pattern at this place, roughened by its own grain."""
    material = cell & MATERIAL
    place = y % SHEET_HEIGHT * SHEET_WIDTH + x % SHEET_WIDTH
    grain = grain_of(cell) * canvas.graininess[material]
    return canvas.sheets[canvas.sheet[material] + place] + grain


@kernel
def surface_color(canvas: Canvas, cell: int, shade: int, depth: int) -> int:
    return canvas.palette[((cell & MATERIAL) * SHADES + (shade >> 4)) * DEPTHS + (depth >> 2)]


@kernel
def piped_color(canvas: Canvas, cell: int, shade: int) -> int:
    """Nothing shades what is in a pipe, and a liquid has flecks, so that its flow can be seen."""
    color = surface_color(canvas, cell, shade, 16)
    if canvas.texture[cell & MATERIAL] != Texture.LIQUID:
        return color
    return blend(color, BUBBLE, 120) if shade > 180 else blend(color, SHADOW, 50 - (shade >> 2))


@kernel
def glowing_color(
    grid: Grid, canvas: Canvas, color: int, shade: int, x: int, y: int, at: int
) -> int:
    """For what is burning, molten or red hot."""
    cell = grid.cells[at]
    if cell & BURNING:  # it chars, and embers breathe in the char
        breath = abs((canvas.time + noise(x >> 1, y >> 1) & 63) - 32)
        left = min(timer_of(cell), 40)
        ember = 4 + (left >> 1) + (breath * breath * noise(x, y) >> 11)
        return add(dim(color, 2 * left), canvas.incandescence[ember])
    if canvas.texture[cell & MATERIAL] == Texture.MOLTEN:  # the rafts darken before the seams
        warmth = (grid.heat[at] >> 10) + (3 * shade >> 1) - 260
        return blend(CRUST, color, max(min(warmth, 256), 0))
    step = min((grid.heat[at] - GLOW_HEAT >> 8) * (256 // GLOW_STEP_CELSIUS) >> 8, 255)
    glow = canvas.incandescence[step]
    return add(dim(color, 256 - ((glow & 255) * 200 >> 8)), glow)
