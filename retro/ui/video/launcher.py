"""The emulated desktop: an icon for each game, its daily, and the tools."""

from collections.abc import Mapping

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.machine.events import EXIT
from retro.ui.game import AnyGame, Games
from retro.ui.shell import requests
from retro.ui.shell.daily import Today
from retro.ui.shell.window import counted
from retro.ui.video import atlas, ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BOX_H, Box
from retro.ui.video.palette import BLACK, BLUE, CYAN, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW
from retro.ui.video.table import paint_message
from retro.ui.video.view import View

TODAY = "today"  # Each of these two makes a target, with a dot and a game's name.
CALENDAR = "calendar"
TOOLS = {
    requests.HANDS: "Hands",
    requests.STATISTICS: "Statistics",
    requests.SETTINGS: "Settings",
    requests.KEYS: "Keys",
    EXIT: "Exit",
}
KEYS = {
    "f1": requests.KEYS,
    "l": requests.HANDS,
    "i": requests.STATISTICS,
    "o": requests.SETTINGS,
}
TOOL_W = 60
DAILY_W = 50  # Of each of the two boxes under a game.


def targets(games: Games, can_exit: bool) -> dict[str, Rect]:
    """Where each target lies: up to three games, their dailies, and the tools."""
    pitch = min(124, 312 // len(games))
    first = (WIDTH - pitch * (len(games) - 1)) // 2
    middles = {game: first + pitch * at for at, game in enumerate(games)}
    rects = {game: Rect(x - pitch // 2 + 4, 46, pitch - 8, 86) for game, x in middles.items()}
    for game, x in middles.items():
        rects[f"{TODAY}.{game}"] = Rect(x - DAILY_W, 132, DAILY_W, BOX_H)
        rects[f"{CALENDAR}.{game}"] = Rect(x, 132, DAILY_W, BOX_H)
    tools = [tool for tool in TOOLS if can_exit or tool != EXIT]
    left = (WIDTH - TOOL_W * len(tools)) // 2
    for at, tool in enumerate(tools):
        rects[tool] = Rect(left + TOOL_W * at, 162, TOOL_W, 37)
    return rects


def paint(
    screen: Image, games: Games, view: View, dailies: Mapping[str, Today], can_exit: bool
) -> None:
    ink.stamp(screen, Rect(0, 0, WIDTH, HEIGHT), _paint_desktop, len(games))
    paint_message(screen, view, "CHOOSE A GAME")
    rects = targets(games, can_exit)
    for target, rect in rects.items():
        lit = target == view.hover
        kind, _, game = target.partition(".")
        if target in games:
            status = view.state.progress.tables[target].status
            _paint_game(screen, games[target], view, rect, status, lit)
        elif target in TOOLS:
            ink.sprite(screen, rect.centre[0] - 11, rect.y + 3, atlas.ICONS[target])
            ink.tag(screen, rect.centre[0], rect.y + 26, TOOLS[target], YELLOW if lit else WHITE)
        elif kind == TODAY:
            _paint_today(screen, Box(target, "", rect), dailies.get(game), lit)
        else:
            ink.box(screen, Box(target, _streak_label(dailies.get(game)), rect), lit)
    if view.focus in rects:
        ink.focus(screen, rects[view.focus].grown(-1))


def _paint_today(screen: Image, box: Box, today: Today | None, lit: bool) -> None:
    """The box for today's daily, with a tag that says PLAY or else how it went."""
    ink.box(screen, box, lit)
    middle, _ = box.rect.centre
    ink.small(screen, middle, box.rect.y + 4, "TODAY'S", BLACK)
    if today and today.result:
        colour = LIGHT_GREEN if today.result.good else WHITE
        ink.tag(screen, middle, box.rect.y + 13, today.result.words, colour)
    else:
        ink.tag(screen, middle, box.rect.y + 13, "PLAY", YELLOW)


def _streak_label(today: Today | None) -> str:
    if today and today.streak:
        return f"STREAK\n{counted(today.streak, 'day')}"
    return "OTHER\nDEALS"


def _paint_desktop(screen: Image, rect: Rect, game_count: int) -> None:
    """The shaded ground, the title, and the white window that holds the games."""
    screen.cls(CYAN)
    ink.shade(screen, rect, BLUE)
    ink.enlarged(screen, 163, 24, "RETRO SOLITAIRE", BLACK, 2)
    ink.enlarged(screen, 161, 22, "RETRO SOLITAIRE", YELLOW, 2)
    x, y, w, h = Rect(24, 33, 272, 125) if game_count < 3 else Rect(2, 33, 316, 125)
    screen.rect(x + 3, y + 3, w, h, BLACK)
    screen.rect(x, y, w, h, WHITE)
    screen.rectb(x, y, w, h, BLACK)
    for stripe in (3, 5, 7, 9):
        screen.rect(x + 3, y + stripe, w - 6, 1, BLACK)
    screen.rect(x, y + 12, w, 1, BLACK)
    screen.rect(WIDTH // 2 - 38, y + 1, 76, 11, WHITE)
    ink.centred(screen, WIDTH // 2, y + 3, "C:\\GAMES", BLACK)


def _paint_game(
    screen: Image, game: AnyGame, view: View, rect: Rect, status: str, lit: bool
) -> None:
    """A game's icon on its felt, with its name and status beneath."""
    middle, _ = rect.centre
    y = rect.y + 3
    felt = Rect(middle - 50, y, 100, 59)
    screen.rect(*felt.grown(-1), game.board.FELT)
    ink.outline(screen, felt, BLACK)
    game.board.paint_icon(screen, felt.x, y, view.settings)
    if lit:
        screen.rect(middle - 4 * len(game.label) - 3, y + 60, 8 * len(game.label) + 5, 11, BLACK)
    ink.centred(screen, middle, y + 62, game.label, LIGHT_CYAN if lit else BLACK)
    ink.small(screen, middle, y + 73, status, BLUE)
