"""The fireworks over a won hand. They follow from the frame alone, with no dice."""

from math import cos, sin, sqrt, tau

from retro.geometry import Rect
from retro.ui.video.ink import Image
from retro.ui.video.palette import LIGHT_BLUE, LIGHT_CYAN, LIGHT_GREEN, LIGHT_RED, YELLOW

SKY = Rect(30, 35, 260, 110)
STRIDE_X, STRIDE_Y = 107, 61  # From one burst to the next, wrapping round the sky, to scatter them.
BURST_EVERY = 15  # Frames.
BURSTS_AT_ONCE = 4
COLOURS = (YELLOW, LIGHT_BLUE, LIGHT_CYAN, LIGHT_RED, LIGHT_GREEN)
SPARKS = 20
RING_SPEEDS = (6, 4)  # Sparks take them in turn, which makes two rings.
SINK_DAMPING = 200  # The larger, the more slowly the sparks sink.
MEDIUM_AT, SMALL_AT = 30, 48  # The ages, in frames, at which a spark shrinks.


def paint(screen: Image, frame: int) -> None:
    """Paint the latest few bursts, as they look at this frame of the celebration."""
    newest = frame // BURST_EVERY
    oldest = max(0, newest - BURSTS_AT_ONCE + 1)
    for burst in range(oldest, newest + 1):
        _paint_burst(screen, burst, age=frame - BURST_EVERY * burst)


def _paint_burst(screen: Image, burst: int, age: int) -> None:
    """The burst with this number: rings of sparks that spread, sink and shrink as they age."""
    sunk = age**2 / SINK_DAMPING
    x = SKY.x + (burst * STRIDE_X) % SKY.w  # The strides scatter the bursts over the sky.
    y = SKY.y + (burst * STRIDE_Y) % SKY.h + sunk
    colour = COLOURS[burst % len(COLOURS)]
    size = _spark_size(age)
    for spark in range(SPARKS):
        radius = RING_SPEEDS[spark % len(RING_SPEEDS)] * sqrt(age)
        angle = tau * spark / SPARKS + burst  # Each burst is turned a radian from the last.
        screen.rect(x + radius * cos(angle), y + radius * sin(angle), size, size, colour)


def _spark_size(age: int) -> int:
    """A spark's width in pixels, which shrinks as it ages."""
    if age < MEDIUM_AT:
        return 3
    return 2 if age < SMALL_AT else 1
