"""The emulated screen, and shapes on it."""

from typing import NamedTuple, TypeVar

WIDTH, HEIGHT = 320, 200

Offset = tuple[int, int]  # Pixels to the right, and down.
Number = TypeVar("Number", int, float)


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.x + self.w

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.y + self.h

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def overlap(self, other: "Rect") -> int:
        """How many pixels the two have in common."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(0, across) * max(0, down)

    def grown(self, by: int) -> "Rect":
        """Larger by so many pixels on every side."""
        return Rect(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def moved(self, by: Offset) -> "Rect":
        dx, dy = by
        return Rect(self.x + dx, self.y + dy, self.w, self.h)


SCREEN = Rect(0, 0, WIDTH, HEIGHT)


class Pointer(NamedTuple):
    x: int
    y: int
    drag: Offset | None = None  # How far the selected cards have been carried.


def clamp(value: Number, lowest: Number, highest: Number) -> Number:
    """The value, or the nearer limit if it lies outside them."""
    return max(lowest, min(value, highest))
