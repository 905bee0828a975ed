"""What was last copied, and a picture of it for the page to show before it is stamped."""

import math
from base64 import b64encode

from ..editing import Clip, picture_of
from ..render.png import png

PICTURE_PIXELS = 640  # along its longer side, at most


class Clipboard:
    def __init__(self) -> None:
        self.clip: Clip | None = None
        self.picture = ""  # a data URL

    def put(self, clip: Clip) -> None:
        step = math.ceil(max(clip.width, clip.height) / PICTURE_PIXELS)
        image = png(picture_of(clip)[::step, ::step])
        self.clip, self.picture = clip, f"data:image/png;base64,{b64encode(image).decode()}"

    def get(self) -> Clip:
        if not self.clip:
            raise ValueError("Select something and copy it first.")
        return self.clip
