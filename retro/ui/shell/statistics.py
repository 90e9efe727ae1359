"""The statistics screen: a page for each game and rule set."""

from functools import partial
from itertools import zip_longest

from retro.machine.state import State
from retro.ui.game import Games
from retro.ui.shell.window import FULL, Choice, Window, ruled

COLUMN = 17


def statistics(games: Games, state: State, number: int | None = None) -> Window:
    """At first, the page of the table that is in use."""
    tables = state.progress.tables
    pages = [(name, rules) for name, table in tables.items() for rules in table.RULES or [""]]
    if number is None:
        name = state.screen if state.hand else next(iter(games))
        number = pages.index((name, tables[name].rules))
    name, rules = pages[number % len(pages)]
    game, table = games[name], tables[name].under(rules)
    lines = ruled(game.words.figures(table), COLUMN)
    rows = zip_longest(lines[: (len(lines) + 1) // 2], lines[(len(lines) + 1) // 2 :], fillvalue="")
    heading = f"{table.TITLE}, {table.RULES[rules]}" if rules else table.TITLE
    text = "\n".join((heading.upper().center(2 * COLUMN + 3), *map(" │ ".join, rows)))
    choices = (
        Choice("← Back", partial(statistics, games, state, number - 1), "left"),
        Choice("Close"),
        Choice("Next →", partial(statistics, games, state, number + 1), "right"),
    )
    return Window(
        "Statistics", text, (choices,), FULL, chart=game.words.chart(table), default=1, any_key=True
    )
