"""The emulated desktop, and the boot that leads to it."""

from pyxel import Image

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.machine.state import GAMES
from retro.shell.window import Command
from retro.video import atlas, ink
from retro.video.boards import BOARDS
from retro.video.layout import BOX_H, Box
from retro.video.palette import BLACK, BLUE, CLEAR, CYAN, GREY, LIGHT_CYAN, WHITE, YELLOW
from retro.video.table import paint_message
from retro.video.view import View

FOLDER = Rect(24, 33, 272, 124)
ICONS = {
    game: Rect(WIDTH // 2 - 62 * len(GAMES) + 124 * at + 4, 47, 116, 86)
    for at, game in enumerate(GAMES)
}
TODAY, TYPE = "today", "type"
DEALS = [
    Box(f"{way}.{game}", label, Rect(icon.centre[0] + shift, 134, 50, BOX_H))
    for game, icon in ICONS.items()
    for way, label, shift in ((TODAY, "DEAL OF\nTHE DAY", -50), (TYPE, "TYPE\nA DEAL", 0))
]
TOOLS = (Command.RECORDINGS, Command.STATISTICS, Command.SETTINGS, Command.KEYS, Command.EXIT)
KEYS = {game[0]: game for game in GAMES} | {"f1": Command.KEYS}
KEYS |= {"l": Command.RECORDINGS, "i": Command.STATISTICS, "o": Command.SETTINGS}

BOOT_FRAMES = 100


def places(can_exit: bool) -> dict[str, Rect]:
    tools = TOOLS if can_exit else TOOLS[:-1]
    left = (WIDTH - 60 * len(tools)) // 2
    deals = {box.target: box.rect for box in DEALS}
    return (
        ICONS | deals | {tool: Rect(left + 60 * at, 162, 60, 37) for at, tool in enumerate(tools)}
    )


def paint(screen: Image, view: View, can_exit: bool) -> None:
    ink.stamp(screen, Rect(0, 0, WIDTH, HEIGHT), _paint_desktop)
    paint_message(screen, view, "Choose a game")
    for box in DEALS:
        ink.box(screen, box, box.target == view.hover)
    for target, rect in places(can_exit).items():
        lit = target == view.hover
        if target in GAMES:
            _paint_game(screen, view, target, rect, lit)
        elif target in TOOLS:
            ink.sprite(screen, rect.centre[0] - 11, rect.y + 3, atlas.ICONS[target])
            ink.tag(screen, rect.centre[0], rect.y + 26, target, YELLOW if lit else WHITE)
        if target == view.focus:
            ink.focus(screen, rect.grown(-1))


def paint_boot(screen: Image, frame: int) -> None:
    screen.cls(BLACK)
    memory = min(640, 32 * frame)
    lines = [
        (0, "Retro Personal Computer BIOS 1.0"),
        (2, f"{memory:03} KB OK"),
        (26, ""),
        (26, "Mouse driver installed"),
        (34, "Colour graphics, 52 cards found"),
        (42, ""),
        (42, "C:\\>" + "RETRO"[: max(0, frame - 52) // 6]),
    ]
    shown = [words for start, words in lines if frame >= start]
    shown[-1] += "_" * (frame // 8 % 2)
    for row, words in enumerate(shown):
        ink.text(screen, 8, 8 + 10 * row, words, GREY if row else WHITE)
    ink.small(screen, WIDTH // 2, 188, "ANY KEY OR CLICK SKIPS THIS", GREY)


def _paint_desktop(screen: Image, rect: Rect) -> None:
    screen.cls(CYAN)
    ink.shade(screen, rect, BLUE)
    _paint_title(screen, "RETRO SOLITAIRE")
    _paint_folder(screen)


def _paint_title(screen: Image, words: str) -> None:
    for shift, colour in ((2, BLACK), (0, YELLOW)):
        screen.pal(WHITE, colour)
        for at, letter in enumerate(words):
            if letter in atlas.FONT:
                x = WIDTH // 2 - 8 * len(words) + 16 * at + 5
                screen.blt(x + shift, 18 + shift, *atlas.FONT[letter], CLEAR, scale=2)
    screen.pal()


def _paint_folder(screen: Image) -> None:
    x, y, w, h = FOLDER
    screen.rect(x + 3, y + 3, w, h, BLACK)
    screen.rect(x, y, w, h, WHITE)
    screen.rectb(x, y, w, h, BLACK)
    for line in (3, 5, 7, 9):
        screen.rect(x + 3, y + line, w - 6, 1, BLACK)
    screen.rect(x, y + 12, w, 1, BLACK)
    screen.rect(WIDTH // 2 - 38, y + 1, 76, 11, WHITE)
    ink.centred(screen, WIDTH // 2, y + 3, "C:\\GAMES", BLACK)


def _paint_game(screen: Image, view: View, game: str, rect: Rect, lit: bool) -> None:
    middle, y = rect.centre[0], rect.y + 3
    felt = Rect(middle - 50, y, 100, 59)
    screen.rect(*felt.grown(-1), BOARDS[game].FELT)
    ink.outline(screen, felt, BLACK)
    BOARDS[game].paint_icon(screen, felt.x, y, view.settings)
    label = GAMES[game].TITLE.split()[0]
    if lit:
        screen.rect(middle - 4 * len(label) - 3, y + 62, 8 * len(label) + 5, 11, BLACK)
    ink.centred(screen, middle, y + 64, label, LIGHT_CYAN if lit else BLACK)
    ink.small(screen, middle, y + 76, view.state.progress.tables[game].status, BLUE)
