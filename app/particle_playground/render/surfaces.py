"""The colour of a cell that holds something."""

from ..chance import scramble
from ..grid.cell import BURNING, ENCLOSED, MATERIAL, SPEED, grain_of, timer_of
from ..grid.material import ROOM_CELSIUS
from ..grid.properties import DEGREE
from ..grid.state import Grid
from ..kernel import kernel
from .looks import GLOW_FROM_CELSIUS, GLOW_STEP_CELSIUS, SHADES, Canvas, Texture
from .pixels import add, blend, dim

GLOW_HEAT = (GLOW_FROM_CELSIUS - ROOM_CELSIUS) * DEGREE
SURFACE_DEPTH = 6  # quarter cells
FOAM, DEEP, CRUST = 0xFFF4E6, 0x2A1006, 0x040C50  # blue is the high byte


@kernel
def noise(x: int, y: int) -> int:
    return scramble(x + y * 4099) >> 8 & 255


@kernel
def smooth_noise(x: int, y: int) -> int:
    """From 0 to 255, changing over about sixteen steps."""
    across = x & 15
    top = noise(x >> 4, y >> 4) * (16 - across) + noise((x >> 4) + 1, y >> 4) * across
    low = noise(x >> 4, (y >> 4) + 1) * (16 - across) + noise((x >> 4) + 1, (y >> 4) + 1) * across
    return top * (16 - (y & 15)) + low * (y & 15) >> 8


@kernel
def pattern(texture: int, x: int, y: int, grain: int) -> int:
    """Which shade a solid has at a place. Solids never move, so their place can give it."""
    if texture == Texture.ROCK:
        return (smooth_noise(x, 3 * y + (x >> 1)) * 11 >> 8) + (grain * 5 >> 3)
    if texture == Texture.FIBRE:
        return (smooth_noise(2 * x, 12 * y) * 12 >> 8) + (grain >> 1)
    if texture == Texture.SHEEN:
        return (smooth_noise(3 * (x + y), 0) * 13 >> 8) + (grain >> 2)
    if texture == Texture.BRICK:
        joint = y & 3 == 0 or (x + (y & 4)) & 7 == 0
        return 1 if joint else 7 + (noise((x + (y & 4)) >> 3, y >> 2) >> 5)
    return (x + y >> 1 & 1) * 12 + (grain >> 2)


@kernel
def incandescence(canvas: Canvas, heat: int) -> int:
    return canvas.incandescence[min((heat - GLOW_HEAT) // (GLOW_STEP_CELSIUS * DEGREE), 255)]


@kernel
def surface_color(grid: Grid, canvas: Canvas, x: int, y: int, at: int) -> int:
    """For powders, liquids and solids: lit on top, and darker with depth."""
    cell = grid.cells[at]
    material = cell & MATERIAL
    texture = canvas.texture[material]
    depth = canvas.depth[at]
    shade = 2 * grain_of(cell)
    if texture >= Texture.ROCK:
        shade = pattern(texture, x, y, grain_of(cell))
    color = canvas.shades[material * SHADES + shade]
    if texture == Texture.MOLTEN:
        return blend(CRUST, color, max(min(grid.heat[at] // (4 * DEGREE) - 70, 256), 0))
    if texture == Texture.LIQUID and cell & ENCLOSED:  # flecks, so that its flow can be seen
        color = blend(color, FOAM if shade > 11 else DEEP, 120 if shade > 11 else 50 - 4 * shade)
    elif texture == Texture.LIQUID:
        color = blend(color, DEEP, depth * (512 - depth) * 5 >> 11)
        if depth <= SURFACE_DEPTH:
            color = blend(color, FOAM, 50 if cell & SPEED else 105)
    elif depth <= SURFACE_DEPTH:
        color = add(color, dim(color, 36))
    else:
        color = dim(color, 250 - (depth * (512 - depth) >> 9))
    if cell & BURNING:
        flicker = noise(x + (canvas.time >> 2) * 57, y)
        left = min(timer_of(cell), 40)
        return add(dim(color, 2 * left), canvas.incandescence[30 + (flicker * flicker >> 9) + left])
    if grid.heat[at] > GLOW_HEAT:
        glow = incandescence(canvas, grid.heat[at])
        return add(dim(color, 256 - (glow & 255) * 2 // 3), glow)
    return color


@kernel
def gas_over(grid: Grid, canvas: Canvas, color: int, cell: int, share: int) -> int:
    """Lay a gas cell over a colour. A flame adds light; a vapour veils, less as it thins."""
    material = cell & MATERIAL
    texture = canvas.texture[material]
    if texture < Texture.VAPOUR:
        return color
    life = grid.life_beats[material]
    left = min(timer_of(cell) * 205 // life, 255) if life else 128 + 16 * grain_of(cell)
    shade = canvas.shades[material * SHADES + (255 - left >> 4)]
    if texture == Texture.FLAME:
        return add(color, dim(shade, share))
    return blend(color, shade, share * min(30 + left, 150) >> 8)
