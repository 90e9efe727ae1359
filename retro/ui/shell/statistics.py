"""The statistics screen: a page for each game and rule set."""

from collections.abc import Iterator
from itertools import zip_longest

from retro.machine.state import State
from retro.ui.game import Games
from retro.ui.shell.window import FULL, Choice, StatisticsPage, Window, ruled

COLUMN = 17


def statistics(games: Games, state: State, number: int | None) -> Iterator[Window | None]:
    """At first, the page of the table that is in use. Some figures take a while to come."""
    tables = state.progress.tables
    pages = [(name, rules) for name, table in tables.items() for rules in table.RULES or [""]]
    if number is None:
        name = state.screen if state.hand else next(iter(games))
        number = pages.index((name, tables[name].rules))
    name, rules = pages[number % len(pages)]
    table = tables[name].under(rules)
    title = f"{table.TITLE}, {table.RULES[rules]}" if rules else table.TITLE
    back, on = StatisticsPage(number - 1), StatisticsPage(number + 1)
    choices = Choice("← Back", back, "left"), Choice("Close"), Choice("Next →", on, "right")
    for sheet in games[name].words.sheet(table):
        if not sheet:
            yield None
            continue
        lines = ruled(sheet.figures, COLUMN)
        half = (len(lines) + 1) // 2
        rows = [*map(" │ ".join, zip_longest(lines[:half], lines[half:], fillvalue=""))]
        rows += (f"{'' if at else 'BEST HANDS':11}{hand}" for at, hand in enumerate(sheet.best))
        yield Window(
            title,
            "\n".join(rows),
            (choices,),
            FULL,
            chart=sheet.chart,
            default=1,
            any_key=True,
            live=True,
        )
