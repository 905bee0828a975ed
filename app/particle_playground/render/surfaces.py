"""The colour of a cell that holds a powder, a liquid or a solid, and of the sky behind."""

from ..common.colors import Color, rgb
from ..grid.cell import Cell
from ..grid.currents import Vector
from ..grid.properties import DEGREE, GLOW_HEAT
from ..grid.site import Site
from ..kernel import kernel
from .canvas import DEPTH_UNIT, DEPTHS, SHADES, Canvas, CellLook
from .looks import GLOW_STEP_CELSIUS
from .pixels import add, blend, dim
from .textures import SHEET_HEIGHT, SHEET_WIDTH, Texture
from .waves import noise

BUBBLE, SHADOW, CRUST = rgb(230, 244, 255), rgb(6, 16, 42), rgb(44, 8, 6)
STARLIGHT = rgb(216, 232, 255)
BREATH_TICKS = 64
WHITE_HEAT = 2000 * DEGREE


@kernel
def is_clear(canvas: Canvas, cell: Cell) -> bool:
    """Whether it looks as water does, with a lit surface that mirrors the sky."""
    return canvas.texture[cell.material] == Texture.LIQUID


@kernel
def shade_of(canvas: Canvas, here: Site, look: CellLook) -> int:
    """From 0 to 255: its material's pattern at this place, roughened by its own grain."""
    shade = here.cell.grain * look.graininess
    if look.sheet:
        x, y = here.x, here.y
        if here.grid.piece[here.at]:
            x, y = Vector(here.grid.home[here.at]).x, Vector(here.grid.home[here.at]).y
        row = look.sheet * SHEET_HEIGHT + y % SHEET_HEIGHT
        shade += canvas.sheets[row * SHEET_WIDTH + x % SHEET_WIDTH]
    return shade


@kernel
def surface_color(canvas: Canvas, cell: Cell, shade: int, depth: int) -> int:
    row = cell.material * SHADES + shade // (256 // SHADES)
    return canvas.palette[row * DEPTHS + depth // DEPTH_UNIT]


@kernel
def piped_color(canvas: Canvas, cell: Cell, shade: int) -> int:
    """Nothing shades what is in a pipe, and a liquid has flecks, so that its flow can be seen."""
    color = surface_color(canvas, cell, shade, depth=4 * DEPTH_UNIT)
    if not is_clear(canvas, cell):
        return color
    return blend(color, BUBBLE, 120) if shade > 180 else blend(color, SHADOW, 50 - shade // 4)


@kernel
def glowing_color(canvas: Canvas, here: Site, heat: int, color: int, shade: int) -> int:
    if here.cell.is_burning and heat < WHITE_HEAT:
        return charred(canvas, here, color)
    if canvas.texture[here.cell.material] == Texture.MOLTEN:  # the rafts darken before the seams
        warmth = heat // (4 * DEGREE) + 3 * shade // 2 - 260
        return blend(CRUST, color, max(min(warmth, 256), 0))
    return red_hot(canvas, heat, color)


@kernel
def charred(canvas: Canvas, here: Site, color: int) -> int:
    """It darkens as it burns, and embers breathe in the char."""
    moment = (canvas.time + noise(here.x // 2, here.y // 2)) % BREATH_TICKS
    breath, unburnt = abs(moment - BREATH_TICKS // 2), min(here.cell.beats_left, 40)
    ember = 4 + unburnt // 2 + breath * breath * noise(here.x, here.y) // 2048
    return add(dim(color, 2 * unburnt), canvas.incandescence[ember])


@kernel
def red_hot(canvas: Canvas, heat: int, color: int) -> int:
    degrees = (heat - GLOW_HEAT) // DEGREE
    glow = canvas.incandescence[min(degrees * (256 // GLOW_STEP_CELSIUS) // 256, 255)]
    return add(dim(color, 256 - Color(glow).red * 200 // 256), glow)


@kernel
def sky_color(canvas: Canvas, x: int, y: int) -> int:
    """With a star here and there, fainter where the sky is pale."""
    color = canvas.sky[4 * y + x % 4]
    if noise(x, y) == 0:
        size = noise(y, x)
        if size < 70 and canvas.has_stars:
            color = add(color, dim(STARLIGHT, max(2 * size + 20 - 5 * Color(color).red, 0)))
    return color
