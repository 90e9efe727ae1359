"""The shapes that every screen shares. Painting and hit-testing read the same rectangles."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.machine.table import AnyTable
from retro.rules.cards import Card

MESSAGE_H = 10
BOX_H = 23  # A finger wants 36 CSS pixels, and the narrowest phone has 320 for our 200.
BAR_Y = HEIGHT - BOX_H
STOP_BOX = Rect(WIDTH - 48, 0, 48, MESSAGE_H + 1)


class Box(NamedTuple):
    """A button on the screen."""

    target: str
    label: str
    rect: Rect
    dimmed: bool = False
    key: str = ""


class CardAt(NamedTuple):
    """A card, and where its top left corner is on the screen."""

    card: Card
    x: int
    y: int
    up: bool = True


def bar(boxes: Iterable[tuple[str, str, int]], dimmed: Container[str] = ()) -> list[Box]:
    """Boxes side by side along the bottom, from their targets, labels and widths."""
    laid = []
    x = 0
    for target, label, width in boxes:
        laid.append(Box(target, label, Rect(x, BAR_Y, width, BOX_H), target in dimmed))
        x += width
    return laid


def new_hand_label(table: AnyTable, usual: str) -> str:
    """The label of the box that deals a new hand. It is `usual` on the player's own hand. On a
    daily or a practice hand, the box leads back to their own hand, or deals one."""
    if table.shows_own:
        return usual
    own_hand_waits = table.covered
    return "BACK TO\nMY HAND" if own_hand_waits else "DEAL MY\nOWN HAND"
