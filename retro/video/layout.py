"""The shapes that every screen shares. Painting and hit-testing read the same rectangles."""

from collections.abc import Iterable
from typing import NamedTuple

from retro.rules.cards import Card

WIDTH, HEIGHT = 320, 200
MESSAGE_H = 10
BOX_H = 20  # On the smallest phone held sideways, this is 32 CSS pixels.
BAR_Y = HEIGHT - BOX_H


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)


class Box(NamedTuple):
    target: str
    label: str
    rect: Rect
    dimmed: bool = False


class Placed(NamedTuple):
    card: Card
    x: int
    y: int
    up: bool = True


def bar(boxes: Iterable[tuple[str, str, int]]) -> list[Box]:
    """Boxes side by side along the bottom, from their targets, labels and widths."""
    laid, x = [], 1
    for target, label, width in boxes:
        laid.append(Box(target, label, Rect(x, BAR_Y, width, BOX_H)))
        x += width
    return laid
