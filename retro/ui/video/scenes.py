"""Short scenes that any key skips: starting up, exiting, and being sent away by a game (OUT)."""

from typing import NamedTuple

from retro.geometry import WIDTH, Rect
from retro.ui.video import atlas, ink
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK, BROWN, DARK_GREY, GREY, LIGHT_RED, WHITE, YELLOW
from retro.ui.video.view import View

BOOT, EXIT, OUT = "boot", "exit", "out"
FRAMES = {BOOT: 100, EXIT: 110, OUT: 230}
SOUND_AT = {BOOT: 24, EXIT: 1, OUT: 40}  # The frame. Each has a sound of its own name.

MIDDLE = WIDTH // 2
MARGIN, LINE_H = 8, 10
BLINK = 8  # Frames for which the text cursor is on, and then off.

HEADLINE_Y, REASON_Y = 42, 72  # Of the farewell.
SHADOW = 2  # How far right of the headline, and below it, its shadow falls.
TABLE_TOP = Rect(0, 120, 230, 5)
TABLE_LEG = Rect(205, 125, 8, 55)
FLOOR = Rect(0, 180, WIDTH, 1)
COINS, COIN_H, COIN_THICKNESS = 5, 7, 3
STACK_X = 40
COINS_APART = 18  # Frames between one coin's setting off and the next's.
COIN_SPEED = 2  # Pixels a frame.
BOUNCE = 20  # Frames.
BOUNCE_DAMPING, FALL_DAMPING = 9, 45  # The larger, the lower the bounce and the slower the fall.


class Scene(NamedTuple):
    name: str
    frame: int = 0


class Line(NamedTuple):
    """Of a text screen."""

    appears: int  # The frame.
    words: str


def paint(screen: Image, scene: Scene, view: View) -> None:
    """Paint one frame of a scene, with a line that says how to skip it."""
    screen.cls(BLACK)
    if scene.name == BOOT:
        _paint_text_screen(screen, _boot_lines(scene.frame), scene.frame)
    elif scene.name == EXIT:
        _paint_text_screen(screen, _exit_lines(scene.frame), scene.frame)
    else:
        _paint_last_coins(screen, scene.frame)
        _paint_farewell(screen, view.state.message, scene.frame)
    skipper = "A tap" if view.touch else "Any key or click"
    ink.small(screen, MIDDLE, FLOOR.y + MARGIN, f"{skipper} skips this", GREY)


def _paint_text_screen(screen: Image, lines: list[Line], frame: int) -> None:
    """The lines that have appeared by this frame, with a blinking cursor after the last."""
    shown = [line.words for line in lines if frame >= line.appears]
    if frame % (2 * BLINK) >= BLINK:
        shown[-1] += "_"
    for row, words in enumerate(shown):
        colour = WHITE if row == 0 else GREY
        ink.text(screen, MARGIN, MARGIN + LINE_H * row, words, colour)


def _typed(words: str, frame: int, start: int, frames_a_letter: int) -> str:
    """As much of the words as has been typed by this frame."""
    letters = max(0, frame - start) // frames_a_letter
    return words[:letters]


def _boot_lines(frame: int) -> list[Line]:
    """The lines of the start-up screen at this frame: a PC counts its memory up to 640 KB, loads
    its drivers and runs the game."""
    kilobytes = min(640, 32 * frame)
    return [
        Line(0, "Retro Personal Computer BIOS 1.0"),
        Line(2, f"{kilobytes:03} KB OK"),
        Line(26, ""),
        Line(26, "Mouse driver installed"),
        Line(34, "Colour graphics, 52 cards found"),
        Line(42, ""),
        Line(42, "C:\\>" + _typed("RETRO", frame, start=52, frames_a_letter=6)),
    ]


def _exit_lines(frame: int) -> list[Line]:
    """The lines of the exit screen at this frame: the cards are put away, two a frame, and the hard
    disk is parked."""
    tidying_begins = 6
    cards = min(52, 2 * (frame - tidying_begins))
    return [
        Line(0, "Thank you for playing Retro Solitaire."),
        Line(tidying_begins, ""),
        Line(tidying_begins, f"{cards:2} cards put back in the box"),
        Line(36, "If you like it, copy it for a friend."),
        Line(42, ""),
        Line(42, "C:\\>" + _typed("PARK", frame, start=48, frames_a_letter=5)),
        Line(76, "Heads parked. You may switch off."),
    ]


def _paint_last_coins(screen: Image, frame: int) -> None:
    """One by one, a stack of coins bounces along a table and off its end."""
    screen.rect(*TABLE_TOP, BROWN)
    screen.rect(*TABLE_LEG, BROWN)
    screen.rect(*FLOOR, DARK_GREY)
    for coin in range(COINS):
        age = max(0, frame - COINS_APART * coin)
        x = STACK_X + COIN_SPEED * age
        y = TABLE_TOP.y - COIN_H - _coin_height(x, age, coins_under=COINS - 1 - coin)
        if y + COIN_H <= FLOOR.y:
            ink.sprite(screen, x, y, atlas.ICONS["coin"])


def _coin_height(x: int, age: int, coins_under: int) -> int:
    """How far above the table a coin is: in the stack, bouncing, or falling past the end."""
    if age == 0:
        return COIN_THICKNESS * coins_under
    if x < TABLE_TOP.right:
        since_bounce = age % BOUNCE
        until_bounce = BOUNCE - since_bounce
        return since_bounce * until_bounce // BOUNCE_DAMPING
    past_the_end = x - TABLE_TOP.right
    return -(past_the_end**2 // FALL_DAMPING)


def _paint_farewell(screen: Image, message: str, frame: int) -> None:
    """Paint a message of the form "Headline: reason". The headline appears in large letters after
    the scene's sound, and the reason is then typed out."""
    headline, _, reason = message.partition(": ")
    if frame > SOUND_AT[OUT]:
        capitals = headline.upper()
        ink.enlarged(screen, MIDDLE + SHADOW, HEADLINE_Y + SHADOW, capitals, LIGHT_RED, scale=3)
        ink.enlarged(screen, MIDDLE, HEADLINE_Y, capitals, YELLOW, scale=3)
    typed = _typed(reason, frame, start=60, frames_a_letter=2)
    padded = typed.ljust(len(reason))  # So that the centred line holds still as it grows.
    ink.centred(screen, MIDDLE, REASON_Y, padded, WHITE)
