"""The emulated desktop: an icon for each game, its daily, and the tools."""

from collections.abc import Mapping
from itertools import product

from retro.geometry import SCREEN, WIDTH, Rect
from retro.machine.events import EXIT
from retro.machine.messages import LINE_LENGTH
from retro.ui.game import AnyGame, Games
from retro.ui.shell import requests
from retro.ui.shell.daily import Today
from retro.ui.shell.window import counted
from retro.ui.video import atlas, ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BOX_H, Box
from retro.ui.video.palette import BLACK, BLUE, CYAN, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW
from retro.ui.video.table import paint_banner, paint_message
from retro.ui.video.view import View

TODAY = "today"  # Each of these three makes a target, with a dot and a game's name.
CALENDAR = "calendar"
PUZZLES = "puzzles"
TOOLS = {
    PUZZLES: "Puzzles",
    requests.HANDS: "Hands",
    requests.STATISTICS: "Statistics",
    requests.SETTINGS: "Settings",
    requests.KEYS: "Controls",
    EXIT: "Exit",
}
KEYS = {
    "f1": requests.KEYS,
    "l": requests.HANDS,
    "i": requests.STATISTICS,
    "o": requests.SETTINGS,
}
MIDDLE = WIDTH // 2
TITLE, TITLE_Y = "RETRO SOLITAIRE", 22
FOLDER = "C:\\GAMES"

# The white window that holds the games, and what is in it.
PANE_Y, PANE_H = 33, 125
PANE_MARGIN = 12  # Beside the games.
PANE_SHADOW = (3, 3)
TITLE_BAR_H = 12
STRIPES_INSET = 3  # From the title bar's edges.
GAME_Y, GAME_H = 46, 86
GAME_PITCH = 124  # Unless there are too many games for that.
GAME_GAP = 8
FELT_W, FELT_H = 100, 59
ICON_INSET = 3  # From the top of a game's or a tool's target to its icon.
NAME_GAP, STATUS_GAP = 3, 4  # Above a game's name, and above its status.
TOOL_NAME_GAP = 5  # Above a tool's name.
DAILY_W, CALENDAR_W = 56, 46  # The two boxes under a game.

TOOL_Y, TOOL_H = 162, 37
TOOL_PITCH = 60  # Unless there are too many tools for that.


def targets(games: Games, can_exit: bool) -> dict[str, Rect]:
    """Where each target lies: up to three games, their dailies, and the tools."""
    pitch = _pitch(len(games))
    middles = dict(zip(games, _spaced(len(games), pitch), strict=True))
    width = pitch - GAME_GAP
    rects = {game: Rect(x - width // 2, GAME_Y, width, GAME_H) for game, x in middles.items()}
    for game, x in middles.items():
        daily = Rect(x - (DAILY_W + CALENDAR_W) // 2, GAME_Y + GAME_H, DAILY_W, BOX_H)
        rects[f"{TODAY}.{game}"] = daily
        rects[f"{CALENDAR}.{game}"] = daily._replace(x=daily.right, w=CALENDAR_W)
    return rects | _tool_targets(games, can_exit)


def _tool_targets(games: Games, can_exit: bool) -> dict[str, Rect]:
    """The row of tools along the bottom, led by the puzzles of any game that has them."""
    tools = [f"{PUZZLES}.{name}" for name, game in games.items() if game.has_puzzles]
    tools += [requests.HANDS, requests.STATISTICS, requests.SETTINGS, requests.KEYS]
    if can_exit:
        tools.append(EXIT)
    pitch = min(TOOL_PITCH, WIDTH // len(tools))
    middles = zip(tools, _spaced(len(tools), pitch), strict=True)
    return {tool: Rect(x - pitch // 2, TOOL_Y, pitch, TOOL_H) for tool, x in middles}


def _pitch(game_count: int) -> int:
    """How far apart the games' icons are."""
    return min(GAME_PITCH, (WIDTH - GAME_GAP) // game_count)


def _spaced(count: int, pitch: int) -> list[int]:
    """The x of the middle of each of `count` things, `pitch` apart, in a row centred on the
    screen."""
    first = (WIDTH - pitch * (count - 1)) // 2
    return [first + pitch * at for at in range(count)]


def paint(
    screen: Image, games: Games, view: View, dailies: Mapping[str, Today], can_exit: bool
) -> None:
    """Paint the launcher: the desktop, the message, each game with its daily and calendar boxes,
    the tools, and the frame round the focused one."""
    ink.stamp(screen, SCREEN, _paint_desktop, len(games))
    paint_message(screen, view, "CHOOSE A GAME")
    rects = targets(games, can_exit)
    for target, rect in rects.items():
        lit = target == view.hover
        kind, _, game = target.partition(".")
        if target in games:
            status = view.state.progress.tables[target].status
            _paint_game(screen, games[target], view, rect, status, lit)
        elif kind in TOOLS:
            _paint_tool(screen, kind, rect, lit)
        elif kind == TODAY:
            _paint_today(screen, Box(target, "", rect), dailies.get(game), lit)
        else:
            ink.box(screen, Box(target, _streak_label(dailies.get(game)), rect), lit)
    paint_banner(screen, view, LINE_LENGTH - 1, foot=TOOL_Y + TOOL_H)
    if view.focus in rects:
        ink.focus(screen, rects[view.focus].grown(-1))


def _paint_tool(screen: Image, tool: str, rect: Rect, lit: bool) -> None:
    """A tool's icon, over a tag with its name."""
    icon = atlas.ICONS[tool]
    middle, _ = rect.centre
    top = rect.y + ICON_INSET
    ink.sprite(screen, middle - icon.w // 2, top, icon)
    ink.tag(screen, middle, top + icon.h + TOOL_NAME_GAP, TOOLS[tool], YELLOW if lit else WHITE)


def _paint_today(screen: Image, box: Box, today: Today | None, lit: bool) -> None:
    """The box for today's daily, with a plate that says PLAY or else how it went."""
    face = ink.face_of(box.rect)
    ink.box(screen, box, lit)
    ink.small_in(screen, ink.upper_half(face), "DAILY DEAL")
    if today and today.result:
        colour = LIGHT_GREEN if today.result.good else WHITE
        ink.plate(screen, ink.lower_half(face), today.result.words, colour)
    else:
        ink.plate(screen, ink.lower_half(face), "PLAY", YELLOW)


def _streak_label(today: Today | None) -> str:
    """The label of the box that opens the calendar: the streak, once there is one."""
    if today and today.streak:
        return f"STREAK\n{counted(today.streak, 'day')}"
    return "DAILY\nCALENDAR"


def _paint_desktop(screen: Image, rect: Rect, game_count: int) -> None:
    """The shaded ground, the title, and the white window that holds the games."""
    screen.cls(CYAN)
    ink.shade(screen, rect, BLUE)
    _paint_title(screen)
    width = min(WIDTH - 4, _pitch(game_count) * game_count + 2 * PANE_MARGIN)
    _paint_pane(screen, Rect((WIDTH - width) // 2, PANE_Y, width, PANE_H))


def _paint_title(screen: Image) -> None:
    """Yellow letters with a black edge and shadow, so that they stand out on any monitor."""
    edge_and_shadow = range(-1, 3)  # One pixel up and left, and two down and right.
    for dx, dy in product(edge_and_shadow, repeat=2):
        ink.enlarged(screen, MIDDLE + dx, TITLE_Y + dy, TITLE, BLACK, scale=2)
    ink.enlarged(screen, MIDDLE, TITLE_Y, TITLE, YELLOW, scale=2)


def _paint_pane(screen: Image, pane: Rect) -> None:
    """A white window with a shadow, and a striped title bar that names the folder."""
    screen.rect(*pane.moved(PANE_SHADOW), BLACK)
    screen.rect(*pane, WHITE)
    screen.rectb(*pane, BLACK)
    title_bar = pane._replace(h=TITLE_BAR_H + 1)  # With the line under it.
    stripes = title_bar.grown(-STRIPES_INSET)
    for y in range(stripes.y, stripes.bottom, 2):
        screen.rect(stripes.x, y, stripes.w, 1, BLACK)
    screen.rect(pane.x, pane.y + TITLE_BAR_H, pane.w, 1, BLACK)
    gap = ink.LETTER * len(FOLDER) + PANE_MARGIN
    screen.rect(MIDDLE - gap // 2, stripes.y, gap, stripes.h, WHITE)
    ink.centred(screen, MIDDLE, stripes.y, FOLDER, BLACK)


def _paint_game(
    screen: Image, game: AnyGame, view: View, rect: Rect, status: str, lit: bool
) -> None:
    """A game's icon on its felt, with its name and status beneath. A lit name is on black."""
    middle, _ = rect.centre
    felt = Rect(middle - FELT_W // 2, rect.y + ICON_INSET, FELT_W, FELT_H)
    screen.rect(*felt.grown(-1), game.board.FELT)
    ink.outline(screen, felt, BLACK)
    game.board.paint_icon(screen, felt.x, felt.y, view.settings)
    width = ink.LETTER * len(game.label)
    name = Rect(middle - width // 2, felt.bottom + NAME_GAP, width, ink.CAPITAL_H)
    if lit:
        screen.rect(*name.grown(2), BLACK)
    ink.text(screen, name.x, name.y, game.label, LIGHT_CYAN if lit else BLACK)
    ink.small(screen, middle, name.bottom + STATUS_GAP, status, BLUE)
