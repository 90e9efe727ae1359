"""The CRT look: the picture at 4:3 with scanlines, as a last step onto a larger screen.

Five by six would be exact, but Pyxel never shrinks its screen, so most displays would crop
1600x1200. This is half of that: two pixels become five, with a blend between, and a row three.

The palette holds a blend of every two colours, the pure ones among them, and then a dim twin of
each for the scanlines. That fills 240 of its 256 places.
"""

from itertools import combinations_with_replacement

import pyxel

from retro.geometry import HEIGHT, WIDTH
from retro.ui.video.palette import CLEAR

ACROSS, DOWN = 800, 600
SCANLINE = 0.78  # Of the brightness of the two rows above it.
COLOURS = 16
BYTES = range(256)

_PAIRS = list(combinations_with_replacement((n for n in range(COLOURS) if n != CLEAR), 2))
_PLACES = {pair: place for place, pair in enumerate(_PAIRS)}


def _place_of_blend(one: int, other: int) -> int:
    """The palette index of the blend of two colours. 0 if either is CLEAR or is not a colour."""
    return _PLACES.get((min(one, other), max(one, other)), 0)


# Tables for `bytes.translate`, which give a place in the palette.
_PURE = bytes(_place_of_blend(colour, colour) for colour in BYTES)
_BLEND = bytes(_place_of_blend(*divmod(two_colours, COLOURS)) for two_colours in BYTES)
_DIM = bytes((place + len(_PAIRS)) % len(BYTES) for place in BYTES)


class Tube:
    def __init__(self, colours: tuple[int, ...], on: bool) -> None:
        """With the CRT look `on`, make Pyxel's screen 800x600 and set the look's palette.

        With it off, make the screen 640x400, since going back to 320x200 would shrink the window.
        """
        self._on = on
        size = (ACROSS, DOWN) if on else (2 * WIDTH, 2 * HEIGHT)
        if (pyxel.width, pyxel.height) != size:
            pyxel.resize(*size)
        if on:  # The palette gets a blend of every two colours, and then a dim twin of each.
            pairs = [(colours[one], colours[other]) for one, other in _PAIRS]
            bright = [_mix(*pair, brightness=1) for pair in pairs]
            dim = [_mix(*pair, brightness=SCANLINE) for pair in pairs]
            pyxel.colors[:] = bright + dim

    def show(self, image: pyxel.Image) -> None:
        """Put the picture on the screen: with the CRT look if that is on, or else doubled."""
        if self._on:
            screen = memoryview(pyxel.screen.data_ptr()).cast("B")
            screen[:] = stretched(bytes(image.data_ptr()))
        else:
            # Pyxel scales about the image's centre, so this corner makes it fill the screen.
            pyxel.blt(WIDTH // 2, HEIGHT // 2, image, 0, 0, WIDTH, HEIGHT, scale=2)


def stretched(pixels: bytes) -> bytes:
    """A 320x200 picture as 800x600: each row is widened, doubled, and followed by a dim copy."""
    bright = _widened(pixels)
    dim = bright.translate(_DIM)
    rows = []
    for start in range(0, len(bright), ACROSS):
        row = slice(start, start + ACROSS)
        rows += [bright[row], bright[row], dim[row]]
    return b"".join(rows)


def _widened(pixels: bytes) -> bytearray:
    """Make every two pixels five: the left one twice, their blend, and the right one twice."""
    left = pixels[0::2]
    right = pixels[1::2]
    # Pack each pair into one byte, left * 16 + right. As two huge integers, this needs no loop.
    pairs = (int.from_bytes(left) << 4 | int.from_bytes(right)).to_bytes(len(left))
    wide = bytearray(ACROSS * HEIGHT)
    wide[0::5] = wide[1::5] = left.translate(_PURE)
    wide[2::5] = pairs.translate(_BLEND)
    wide[3::5] = wide[4::5] = right.translate(_PURE)
    return wide


def _mix(one: int, other: int, brightness: float) -> int:
    """The RGB colour halfway between two, scaled by a brightness from 0 to 1."""
    channels = zip(one.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(round(brightness * (a + b) / 2) for a, b in channels)
