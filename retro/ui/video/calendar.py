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
MARK_W = 11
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


def paint_heading(screen: Image, grid: Rect, streak: str, tiles: list[Tile]) -> None:
    """Above the grid of days: the streak, a key to the signs that are in use, and the weekdays."""
    y = grid.y - 16
    ink.small(screen, grid.x + 2 + ink.small_width(streak) // 2, y, streak, YELLOW)
    key = "   ".join(_signs_in_use(tiles))
    ink.small(screen, grid.x + grid.w - 2 - ink.small_width(key) // 2, y, key, WHITE)
    pitch = grid.w // len(WEEKDAYS)
    left = grid.x + grid.w % pitch // 2
    for at, weekday in enumerate(WEEKDAYS):
        ink.small(screen, left + pitch * at + pitch // 2, grid.y - 7, weekday, LIGHT_CYAN)


def _signs_in_use(tiles: list[Tile]) -> list[str]:
    """What each sign on these days means, or else how to begin."""
    results = [tile.result for tile in tiles if tile.result]
    if not results:
        return ["Choose a day to play its deal"]
    signs = []
    if any(result.mark is Mark.STAR for result in results):
        signs.append("Star: first try")
    if any(tile.hinted for tile in tiles):
        signs.append("H: hinted")
    if any(not tile.in_streak for tile in tiles if tile.result):
        signs.append("L: late")
    return signs


def paint_day(screen: Image, rect: Rect, number: str, tile: Tile, lit: bool) -> None:
    """A day's number and result. A day that has been tried is filled in, and today is framed."""
    face = rect.grown(-1)
    screen.rect(*face, _ground(tile, lit))
    colour = BLACK if tile.result or lit else _number_colour(tile)
    if tile.in_month:
        screen.rectb(*face, BLACK if tile.result else LIGHT_BLUE)
    if tile.result:
        ink.small(screen, face.x + 3 + ink.small_width(number) // 2, face.y + 3, number, colour)
        _paint_result(screen, face, tile.result)
        signs = ("H" if tile.hinted else "") + ("" if tile.in_streak else "L")
        right = face.x + face.w - 4 - ink.small_width(signs) // 2
        ink.small(screen, right, face.y + 3, signs, colour)
    else:
        ink.centred(screen, face.centre[0] + 1, face.y + 7, number, colour)
    if tile.is_today:
        screen.rectb(*rect, YELLOW)
        screen.rectb(*face, YELLOW)
        screen.rectb(*face.grown(-1), BLACK)


def _ground(tile: Tile, lit: bool) -> int:
    if lit:
        return WHITE
    if not tile.result:
        return BLACK if tile.in_month else BLUE
    return LIGHT_GREEN if tile.result.good else GREY


def _number_colour(tile: Tile) -> int:
    """For a day that has not been tried."""
    if tile.is_today:
        return YELLOW
    return LIGHT_BLUE if tile.is_future or not tile.in_month else WHITE


def _paint_result(screen: Image, face: Rect, result: DayResult) -> None:
    """A day's mark if it has one, or else its words."""
    middle, _ = face.centre
    if not result.mark:
        ink.small(screen, middle, face.y + 11, result.words, BLACK)
        return
    for down, row in enumerate(MARKS[result.mark]):
        for across, dot in enumerate(row):
            if dot == "#":
                screen.pset(middle - MARK_W // 2 + across, face.y + 7 + down, BLACK)
