"""The statistics screen."""

from itertools import zip_longest
from typing import Any

from retro.machine.state import Progress
from retro.shell.guides import GUIDES
from retro.shell.window import FULL, Choice, Window, ruled

COLUMN = 17


def statistics(progress: Progress) -> Window:
    columns = [
        [table.TITLE.split()[0].upper(), *ruled(GUIDES[game].figures(table), COLUMN)]
        for game, table in progress.tables.items()
    ]
    rows = zip_longest(*columns, fillvalue="")
    text = "\n".join(" │ ".join(cell.ljust(COLUMN) for cell in row) for row in rows)
    money: Any = progress.tables["gambler"]
    close = ((Choice("Close"),),)
    return Window("Statistics", text, close, FULL, chart=money.statistics.chart, any_key=True)
