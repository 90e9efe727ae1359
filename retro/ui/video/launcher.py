"""The emulated desktop, and the boot that leads to it."""

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.ui.game import Games
from retro.ui.shell.window import Command
from retro.ui.video import atlas, ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BOX_H, Box
from retro.ui.video.palette import BLACK, BLUE, CYAN, LIGHT_CYAN, WHITE, YELLOW
from retro.ui.video.table import paint_message
from retro.ui.video.view import View

TODAY, TYPE = "today", "type"  # A target is one of these, a dot, and a game's name.
DEALS = {TODAY: "DEAL OF\nTHE DAY", TYPE: "TYPE\nA DEAL"}
TOOLS = (Command.RECORDINGS, Command.STATISTICS, Command.SETTINGS, Command.KEYS, Command.EXIT)
KEYS = {"f1": Command.KEYS, "l": Command.RECORDINGS, "i": Command.STATISTICS, "o": Command.SETTINGS}


def places(games: Games, can_exit: bool) -> dict[str, Rect]:
    """There is room for three games."""
    pitch, tools = min(124, 312 // len(games)), TOOLS if can_exit else TOOLS[:-1]
    first, left = (WIDTH - pitch * (len(games) - 1)) // 2, (WIDTH - 60 * len(tools)) // 2
    middles = {game: first + pitch * at for at, game in enumerate(games)}
    rects = {game: Rect(x - pitch // 2 + 4, 46, pitch - 8, 86) for game, x in middles.items()}
    for game, x in middles.items():
        rects |= {
            f"{way}.{game}": Rect(x - 50 + 50 * at, 132, 50, BOX_H) for at, way in enumerate(DEALS)
        }
    return rects | {tool: Rect(left + 60 * at, 162, 60, 37) for at, tool in enumerate(tools)}


def paint(screen: Image, view: View, can_exit: bool) -> None:
    ink.stamp(screen, Rect(0, 0, WIDTH, HEIGHT), _paint_desktop, len(view.games))
    paint_message(screen, view, "CHOOSE A GAME")
    for target, rect in places(view.games, can_exit).items():
        lit = target == view.hover
        if target in view.games:
            _paint_game(screen, view, target, rect, lit)
        elif target in TOOLS:
            ink.sprite(screen, rect.centre[0] - 11, rect.y + 3, atlas.ICONS[target])
            ink.tag(screen, rect.centre[0], rect.y + 26, target, YELLOW if lit else WHITE)
        else:
            ink.box(screen, Box(target, DEALS[target.partition(".")[0]], rect), lit)
        if target == view.focus:
            ink.focus(screen, rect.grown(-1))


def _paint_desktop(screen: Image, rect: Rect, games: int) -> None:
    screen.cls(CYAN)
    ink.shade(screen, rect, BLUE)
    for shift, colour in ((2, BLACK), (0, YELLOW)):
        ink.enlarged(screen, 161 + shift, 22 + shift, "RETRO SOLITAIRE", colour, 2)
    x, y, w, h = Rect(24, 33, 272, 125) if games < 3 else Rect(2, 33, 316, 125)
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
    screen.rect(*felt.grown(-1), view.games[game].board.FELT)
    ink.outline(screen, felt, BLACK)
    view.games[game].board.paint_icon(screen, felt.x, y, view.settings)
    label = view.games[game].label
    if lit:
        screen.rect(middle - 4 * len(label) - 3, y + 60, 8 * len(label) + 5, 11, BLACK)
    ink.centred(screen, middle, y + 62, label, LIGHT_CYAN if lit else BLACK)
    ink.small(screen, middle, y + 73, view.state.progress.tables[game].status, BLUE)
