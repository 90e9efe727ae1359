"""The shapes that every screen shares. Painting and hit-testing read the same rectangles."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.rules.cards import Card

MESSAGE_H = 10
BOX_H = 23  # A finger wants 36 CSS pixels, and the narrowest phone has 320 for our 200.
BAR_Y = HEIGHT - BOX_H
STOP_BOX = Rect(WIDTH - 48, 0, 48, MESSAGE_H + 1)


class Box(NamedTuple):
    target: str
    label: str
    rect: Rect
    dimmed: bool = False
    key: str = ""


class Placed(NamedTuple):
    card: Card
    x: int
    y: int
    up: bool = True


def bar(boxes: Iterable[tuple[str, str, int]], dimmed: Container[str] = ()) -> list[Box]:
    """Boxes side by side along the bottom, from their targets, labels and widths."""
    laid, x = [], 1
    for target, label, width in boxes:
        laid.append(Box(target, label, Rect(x, BAR_Y, width, BOX_H), target in dimmed))
        x += width
    return laid


def stacked(boxes: list[Box], target: str, label: str, dimmed: bool = False) -> list[Box]:
    """With one more above the left end of the bar, in place of any there that is dimmed."""
    boxes = [box for box in boxes if box.rect.y == BAR_Y or not box.dimmed]
    top = min(box.rect.y for box in boxes)
    return [*boxes, Box(target, label, Rect(0, top - BOX_H, 38, BOX_H), dimmed)]
