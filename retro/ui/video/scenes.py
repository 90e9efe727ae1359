"""Short scenes that any key skips: starting up, exiting, and being shown the door."""

from typing import NamedTuple

from retro.geometry import WIDTH
from retro.ui.video import atlas, ink
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK, BROWN, DARK_GREY, GREY, LIGHT_RED, WHITE, YELLOW
from retro.ui.video.view import View

BOOT, EXIT, OUT = "boot", "exit", "out"
FRAMES = {BOOT: 100, EXIT: 110, OUT: 230}
SOUND_AT = {BOOT: 24, EXIT: 1, OUT: 40}  # Each has a sound of its own name.


class Scene(NamedTuple):
    name: str
    frame: int = 0


def paint(screen: Image, scene: Scene, view: View) -> None:
    name, frame = scene
    screen.cls(BLACK)
    if name == OUT:
        _paint_last_coins(screen, frame, view.state.message)
    else:
        shown = [
            words for start, words in (_boot if name == BOOT else _exit)(frame) if frame >= start
        ]
        shown[-1] += "_" * (frame // 8 % 2)
        for row, words in enumerate(shown):
            ink.text(screen, 8, 8 + 10 * row, words, GREY if row else WHITE)
    ink.small(
        screen, WIDTH // 2, 188, f"{'A tap' if view.touch else 'Any key or click'} skips this", GREY
    )


def _boot(frame: int) -> list[tuple[int, str]]:
    return [
        (0, "Retro Personal Computer BIOS 1.0"),
        (2, f"{min(640, 32 * frame):03} KB OK"),
        (26, ""),
        (26, "Mouse driver installed"),
        (34, "Colour graphics, 52 cards found"),
        (42, ""),
        (42, "C:\\>" + "RETRO"[: max(0, frame - 52) // 6]),
    ]


def _exit(frame: int) -> list[tuple[int, str]]:
    return [
        (0, "Thank you for playing Retro Solitaire."),
        (6, ""),
        (6, f"{min(52, 2 * frame - 12):2} cards put back in the box"),
        (36, "If you like it, copy it for a friend."),
        (42, ""),
        (42, "C:\\>" + "PARK"[: max(0, frame - 48) // 5]),
        (76, "Heads parked. You may switch off."),
    ]


def _paint_last_coins(screen: Image, frame: int, why: str) -> None:
    """They bounce along the table, and off its end."""
    screen.rect(0, 120, 230, 5, BROWN)
    screen.rect(205, 125, 8, 55, BROWN)
    screen.rect(0, 180, WIDTH, 1, DARK_GREY)
    for coin in range(5):
        age = max(0, frame - 18 * coin)
        x, rest = 40 + 2 * age, 113 - 3 * (4 - coin) * (not age)
        y = rest - (age % 20) * (20 - age % 20) // 9 if x < 230 else 113 + (x - 230) ** 2 // 45
        if y < 174:
            ink.sprite(screen, x, y, atlas.ICONS["coin"])
    headline, _, rest_of_it = why.partition(": ")
    for shift, colour in ((2, LIGHT_RED), (0, YELLOW)) if frame > 40 else ():
        ink.enlarged(screen, WIDTH // 2 + shift, 42 + shift, headline.upper(), colour, 3)
    ink.centred(
        screen, WIDTH // 2, 72, rest_of_it[: max(0, frame - 60) // 2].ljust(len(rest_of_it)), WHITE
    )
