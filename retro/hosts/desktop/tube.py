"""The CRT look: the picture at 4:3 with scanlines, as a last step onto a larger screen.

Five by six would be exact, but Pyxel never shrinks its screen, so most displays would crop
1600x1200. This is half of that: two pixels become five, with a blend between, and a row three.
"""

from itertools import combinations_with_replacement

import pyxel

from retro.geometry import HEIGHT, WIDTH
from retro.ui.video.palette import CLEAR

ACROSS, DOWN = 800, 600
SCANLINE = 0.78  # Of the brightness of the two rows above it.
# Every blend of two colours, the pure ones among them. With their dim twins, they fill 240 of 256.
_PAIRS = list(combinations_with_replacement((n for n in range(16) if n != CLEAR), 2))
_NUMBERS = {16 * a + b: n for n, pair in enumerate(_PAIRS) for a, b in (pair, pair[::-1])}
_BLEND = bytes(_NUMBERS.get(both, 0) for both in range(256))
_PURE = _BLEND[::17].ljust(256)
_DIM = bytes((number + len(_PAIRS)) % 256 for number in range(256))


class Tube:
    def __init__(self, colours: tuple[int, ...], on: bool) -> None:
        """Once off again it only doubles, since going back to 320x200 would shrink the window."""
        self._on, size = on, (ACROSS, DOWN) if on else (2 * WIDTH, 2 * HEIGHT)
        if (pyxel.width, pyxel.height) != size:
            pyxel.resize(*size)
        if on:
            levels = (1, SCANLINE)
            pyxel.colors[:] = [
                _mix(colours[a], colours[b], level) for level in levels for a, b in _PAIRS
            ]

    def show(self, image: pyxel.Image) -> None:
        if self._on:
            memoryview(pyxel.screen.data_ptr()).cast("B")[:] = stretched(bytes(image.data_ptr()))
        else:
            pyxel.blt(WIDTH // 2, HEIGHT // 2, image, 0, 0, WIDTH, HEIGHT, scale=2)


def stretched(pixels: bytes) -> bytes:
    left, right = pixels[::2], pixels[1::2]
    both = (int.from_bytes(left) << 4 | int.from_bytes(right)).to_bytes(len(left))
    wide = bytearray(ACROSS * HEIGHT)
    wide[::5] = wide[1::5] = left.translate(_PURE)
    wide[2::5] = both.translate(_BLEND)
    wide[3::5] = wide[4::5] = right.translate(_PURE)
    dim = wide.translate(_DIM)
    return b"".join(
        rows[at : at + ACROSS] for at in range(0, len(wide), ACROSS) for rows in (wide, wide, dim)
    )


def _mix(one: int, other: int, level: float) -> int:
    channels = zip(one.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(round(level * (a + b) / 2) for a, b in channels)
