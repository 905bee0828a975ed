"""The compression of a link, which takes about two thirds of the bytes that deflate would.

Each bit is guessed from what came before it, and a good guess makes it cost almost nothing.
`guesses.py` says what to go by, `mixing.py` turns that into odds, and `ranges.py` spends the bits.
Writing and reading run the very same kernels, so both sides always make the same guess.

Every link that has been shared depends on each number in here. Only a new version may change one.
"""

from .stream import Decoder, Encoder

__all__ = ["Decoder", "Encoder"]
