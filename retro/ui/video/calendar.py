"""Paints the calendar's days, and the lines above them."""

from retro.geometry import Rect
from retro.ui.shell.window import DayResult, Mark, Tile
from retro.ui.video import ink
from retro.ui.video.ink import Image
from retro.ui.video.palette import (
    BLACK,
    BLUE,
    GREY,
    LIGHT_BLUE,
    LIGHT_CYAN,
    LIGHT_GREEN,
    WHITE,
    YELLOW,
)

WEEKDAYS = ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN")
LINE_H = 8  # Of small print.
INSET = 3  # From an edge to the small print inside it.
MARK_W, MARK_TOP = 11, 7
MARKS = {
    Mark.STAR: (
        ".....#.....",
        "....###....",
        "....###....",
        "###########",
        ".#########.",
        "..#######..",
        "...#####...",
        "..#######..",
        "..###.###..",
        ".##.....##.",
    ),
    Mark.TICK: (
        "...........",
        ".........##",
        "........###",
        ".......###.",
        "##....###..",
        "###..###...",
        ".######....",
        "..####.....",
        "...##......",
    ),
}


def paint_heading(screen: Image, grid: Rect, figures: str, tiles: list[Tile]) -> None:
    """Above the grid of days: the figures, a key to the signs that are in use, and the weekdays."""
    weekdays_y = grid.y - LINE_H + 1
    notes_y = weekdays_y - LINE_H - 1
    ink.small_from(screen, grid.x + INSET, notes_y, figures, YELLOW)
    ink.small_until(screen, grid.right - INSET, notes_y, "  ".join(_signs_in_use(tiles)), WHITE)
    pitch = grid.w // len(WEEKDAYS)
    middle, _ = grid.centre
    monday = middle - pitch * (len(WEEKDAYS) // 2)
    for at, weekday in enumerate(WEEKDAYS):
        ink.small(screen, monday + pitch * at, weekdays_y, weekday, LIGHT_CYAN)


def _signs_in_use(tiles: list[Tile]) -> list[str]:
    """The calendar's legend: an entry for each sign that these days show. If no day has been
    played, a prompt to choose one."""
    results = [tile.result for tile in tiles if tile.result]
    if not results:
        return ["Choose a day to play its deal"]
    signs = []
    if any(result.mark is Mark.STAR for result in results):
        signs.append("Star: 1st try")
    if any(tile.hinted for tile in tiles):
        signs.append("H: hint")
    if any(not tile.in_streak for tile in tiles if tile.result):
        signs.append("L: late")
    return signs


def paint_day(screen: Image, rect: Rect, number: str, tile: Tile, lit: bool) -> None:
    """A day's number and result. A day that has been tried is filled in, and today is framed."""
    face = rect.grown(-1)
    screen.rect(*face, _ground(tile, lit))
    if tile.in_month:
        screen.rectb(*face, BLACK if tile.result else LIGHT_BLUE)
    if tile.result:
        ink.small_from(screen, face.x + INSET, face.y + INSET, number, BLACK)
        ink.small_until(screen, face.right - INSET, face.y + INSET, _letters(tile), BLACK)
        _paint_result(screen, face, tile.result)
    elif tile.is_future or not tile.in_month:  # Small, as some monitors cannot dim it.
        ink.small_in(screen, face, number, BLACK if lit else LIGHT_BLUE)
    else:
        x, y = face.centre
        colour = BLACK if lit else _number_colour(tile)
        ink.centred(screen, x + 1, y - ink.CAPITAL_H // 2, number, colour)
    if tile.is_today:
        screen.rectb(*rect, WHITE)
        screen.rectb(*face, WHITE)
        screen.rectb(*face.grown(-1), BLACK)


def _letters(tile: Tile) -> str:
    """H for a day that was hinted, and L for one that was played late."""
    hinted = "H" if tile.hinted else ""
    late = "" if tile.in_streak else "L"  # A day that is played late counts for no streak.
    return hinted + late


def _ground(tile: Tile, lit: bool) -> int:
    """The colour that fills a day."""
    if lit:
        return WHITE
    if not tile.result:
        return BLACK if tile.in_month else BLUE
    return LIGHT_GREEN if tile.result.good else GREY


def _number_colour(tile: Tile) -> int:
    """The colour of the number of a day that is there to be played."""
    return YELLOW if tile.is_today else WHITE


def _paint_result(screen: Image, face: Rect, result: DayResult) -> None:
    """Paint a day's mark or, if it has none, its words."""
    middle, _ = face.centre
    if not result.mark:
        ink.small(screen, middle, face.y + INSET + LINE_H, result.words, BLACK)
        return
    paint_mark(screen, result.mark, middle, face.y + MARK_TOP, BLACK)


def paint_mark(screen: Image, mark: Mark, middle: int, top: int, colour: int) -> None:
    for down, row in enumerate(MARKS[mark]):
        for across, dot in enumerate(row):
            if dot == "#":
                screen.pset(middle - MARK_W // 2 + across, top + down, colour)
