"""The statistics screen: a page for each game and rule set that has been played."""

from collections.abc import Iterator
from itertools import zip_longest

from retro.machine.state import State
from retro.machine.table import AnyTable
from retro.ui.game import Games, Sheet
from retro.ui.shell.requests import ShowStatistics
from retro.ui.shell.window import FULL, Choice, Row, Window

COLUMN = 17
NOTHING_YET = "None yet. Each of your own hands is counted here when it ends."


def statistics(games: Games, state: State, number: int | None) -> Iterator[Window | None]:
    """A page, again and again as its slower figures come. None is the page of the table in use."""
    pages = _pages(state)
    if not pages:
        yield Window("Statistics", NOTHING_YET, ((Choice("Close"),),))
        return
    if number is None:
        number = _page_in_use(pages, state)
    game, table = pages[number % len(pages)]
    title = f"{table.TITLE}, {table.RULES[table.rules]}" if table.rules else table.TITLE
    row = _page_turners(number) if len(pages) > 1 else (Choice("Close"),)
    close = len(row) // 2
    for sheet in games[game].words.sheet(table):
        if sheet:
            text = _text(sheet)
            yield Window(
                title,
                text,
                (row,),
                FULL,
                chart=sheet.chart,
                default=close,
                any_key=True,
                name="Statistics",
            )
        else:
            yield None


def _pages(state: State) -> list[tuple[str, AnyTable]]:
    """Each game's name with its table, under each rule set that has counted a hand."""
    pages = []
    for game, table in state.progress.tables.items():
        under_each_set = [table.under(rules) for rules in table.RULES or [""]]
        pages += [(game, each) for each in under_each_set if each.played]
    return pages


def _page_in_use(pages: list[tuple[str, AnyTable]], state: State) -> int:
    """The number of the page for the table that is showing, or of the first if it has none."""
    for number, (game, table) in enumerate(pages):
        if game == state.screen and table.rules == state.table.rules:
            return number
    return 0


def _page_turners(number: int) -> Row:
    return (
        Choice("← Back", ShowStatistics(number - 1), "left"),
        Choice("Close"),
        Choice("Next →", ShowStatistics(number + 1), "right"),
    )


def _text(sheet: Sheet) -> str:
    """The sheet's figures in two columns, with its best hands under them."""
    figures = [_ruled(label, figure) for label, figure in sheet.figures.items()]
    half = (len(figures) + 1) // 2
    pairs = zip_longest(figures[:half], figures[half:], fillvalue="")
    lines = [f"{left} │ {right}" for left, right in pairs]
    heading = "BEST HANDS "
    for hand in sheet.best:
        lines.append(heading + hand)
        heading = " " * len(heading)
    return "\n".join(lines)


def _ruled(label: str, figure: object) -> str:
    """A label on the left of a column and its figure on the right. The label is cut to fit."""
    room = COLUMN - len(str(figure)) - 1
    return f"{label[:room].ljust(room)} {figure}"
