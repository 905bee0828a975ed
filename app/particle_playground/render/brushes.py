"""Round marks at sub-pixel positions. Shares run from 0 to 1."""

from ..kernel import add_bytes, kernel
from .pixels import (
    DISC_PROFILES,
    OPAQUE,
    PROFILE_STEPS,
    Frame,
    Profile,
    add,
    blend,
    dim,
    note_painted,
)

LEAST_RADIUS = 0.75  # pixels; anything smaller is drawn fainter instead
SPECK_RADIUS = 1.0  # pixels; light that is no larger takes the quick way
HALO_REACH = 2.3  # times the radius
REACH_UNITS = 16384.0  # its square, less twenty bits, is the 256 steps of a profile
VISIBLE = 0xF8F8F8  # a speck with none of these bits adds 2 in 255 to its pixels
LONGEST_TAIL = 48.0  # pixels


@kernel
def shine(frame: Frame, at: int, light: int) -> None:
    frame.pixels[at] = add_bytes(frame.pixels[at], light) | OPAQUE


@kernel
def plot(frame: Frame, at: int, color: int, share: int, adds: bool) -> None:
    if adds:
        shine(frame, at, dim(color, share))
    else:
        frame.pixels[at] = blend(frame.pixels[at], color, share) | OPAQUE


@kernel
def speck(frame: Frame, x: float, y: float, light: int) -> None:
    """Light shared between the four nearest pixels. Most of a firework is made of these."""
    if not light & VISIBLE:
        return
    fine_x = int(x * 256.0) - 128
    fine_y = int(y * 256.0) - 128
    column = fine_x >> 8
    row = fine_y >> 8
    if column < 0 or row < 0 or column >= frame.width - 1 or row >= frame.height - 1:
        return
    # No channel of a part exceeds the whole's, so the other part is a plain subtraction.
    lower = dim(light, fine_y & 255)
    upper = light - lower
    upper_right = dim(upper, fine_x & 255)
    lower_right = dim(lower, fine_x & 255)
    at = row * frame.width + column
    shine(frame, at, upper - upper_right)
    shine(frame, at + 1, upper_right)
    shine(frame, at + frame.width, lower - lower_right)
    shine(frame, at + frame.width + 1, lower_right)
    top = frame.patch_of[row] * frame.patches_across
    low = frame.patch_of[row + 1] * frame.patches_across
    left = frame.patch_of[column]
    right = frame.patch_of[column + 1]
    frame.painted[top + left] = 1
    frame.painted[low + right] = 1
    if (top != low) & (left != right):
        frame.painted[top + right] = 1
        frame.painted[low + left] = 1


@kernel
def dot(frame: Frame, x: float, y: float, light: int) -> None:
    """All of a speck's light in one pixel, which must be in the frame."""
    column = int(x)
    row = int(y)
    shine(frame, row * frame.width + column, light)
    frame.painted[frame.patch_of[row] * frame.patches_across + frame.patch_of[column]] = 1


@kernel
def blot(
    frame: Frame,
    x: float,
    y: float,
    reach: float,
    color: int,
    share: float,
    profile: int,
    adds: bool,
) -> None:
    """Each pixel's strength is looked up by the square of its distance, so no root is taken."""
    left = max(int(x - reach + 0.55), 0)
    top = max(int(y - reach + 0.55), 0)
    right = min(int(x + reach + 0.45), frame.width)
    bottom = min(int(y + reach + 0.45), frame.height)
    if left >= right or top >= bottom:
        return
    note_painted(frame, left, top, right, bottom)
    strength = int(share * 256.0)
    whiteness = max(color & 255, color >> 8 & 255, color >> 16)
    step = int(REACH_UNITS / reach)
    first_dx = int((left + 0.5 - x) * step)
    dy = int((top + 0.5 - y) * step)
    for row in range(top, bottom):
        dx = first_dx
        for at in range(row * frame.width + left, row * frame.width + right):
            level = frame.profiles[profile + (dx * dx + dy * dy >> 20)] * strength >> 8
            if level > 256:  # too bright for the screen, so it turns white
                shine(frame, at, add(color, ((level - 256) * whiteness >> 8) * 0x010101))
            else:
                plot(frame, at, color, level, adds)
            dx += step
        dy += step


@kernel
def disc(
    frame: Frame, x: float, y: float, radius: float, color: int, share: float, adds: bool
) -> None:
    if radius < LEAST_RADIUS:
        share *= radius / LEAST_RADIUS
        radius = LEAST_RADIUS
    profile = Profile.DISC + min(int(radius * 2.0) - 1, DISC_PROFILES - 1)
    blot(frame, x, y, radius + 0.5, color, share, profile * PROFILE_STEPS, adds)


@kernel
def glow(
    frame: Frame, x: float, y: float, radius: float, color: int, share: float, adds: bool
) -> None:
    """Nearly white in the middle, with a halo of its colour."""
    share *= min(radius / LEAST_RADIUS, 1.0)
    reach = max(radius, LEAST_RADIUS) * HALO_REACH
    blot(frame, x, y, reach, color, share, Profile.GLOW * PROFILE_STEPS, adds)


@kernel
def puff(
    frame: Frame, x: float, y: float, radius: float, color: int, share: float, adds: bool
) -> None:
    blot(frame, x, y, max(radius, 1.0), color, share, Profile.PUFF * PROFILE_STEPS, adds)


@kernel
def tail(
    frame: Frame, x: float, y: float, dx: float, dy: float, color: int, share: float, adds: bool
) -> None:
    """A thin line from a point that fades out along (dx, dy). Each step lies across two pixels."""
    length = max(abs(dx), abs(dy))
    if length < 1.0 or not (0.0 <= x < frame.width and 0.0 <= y < frame.height):
        return
    steps = int(min(length, LONGEST_TAIL))
    is_steep = abs(dy) > abs(dx)
    beside = 1 if is_steep else frame.width
    fine_x = int(x * 256.0) - 128 * int(is_steep)
    fine_y = int(y * 256.0) - 128 * int(not is_steep)
    step_x = int(dx / length * 256.0)
    step_y = int(dy / length * 256.0)
    fading = int(share * 65536.0 / min(length, LONGEST_TAIL))
    note_painted(
        frame,
        max(min(fine_x, fine_x + steps * step_x) >> 8, 0),
        max(min(fine_y, fine_y + steps * step_y) >> 8, 0),
        min((max(fine_x, fine_x + steps * step_x) >> 8) + 2, frame.width),
        min((max(fine_y, fine_y + steps * step_y) >> 8) + 2, frame.height),
    )
    for left in range(steps, 0, -1):
        column = fine_x >> 8
        row = fine_y >> 8
        if column < 0 or row < 0 or column >= frame.width - 1 or row >= frame.height - 1:
            return
        level = left * fading >> 8
        spilt = level * ((fine_x if is_steep else fine_y) & 255) >> 8
        plot(frame, row * frame.width + column, color, level - spilt, adds)
        plot(frame, row * frame.width + column + beside, color, spilt, adds)
        fine_x += step_x
        fine_y += step_y


@kernel
def glint(frame: Frame, x: float, y: float, dx: float, dy: float, color: int, share: float) -> None:
    """A light with four rays, one of which runs along (dx, dy)."""
    glow(frame, x, y, 0.42 * max(abs(dx), abs(dy)), color, share, True)
    for side in range(-1, 2, 2):
        tail(frame, x, y, 1.7 * side * dx, 1.7 * side * dy, color, share, True)
        tail(frame, x, y, 1.7 * side * dy, -1.7 * side * dx, color, share, True)
