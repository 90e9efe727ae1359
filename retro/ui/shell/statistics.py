"""The statistics screen."""

from functools import partial
from itertools import zip_longest

from retro.machine.state import Progress
from retro.ui.game import Games
from retro.ui.shell.window import FULL, Choice, Window, ruled

COLUMN = 17


def statistics(games: Games, progress: Progress, first: int = 0) -> Window:
    """Two games to a page."""
    pair = [(games[name], table) for name, table in progress.tables.items()][first : first + 2]
    columns = [[game.label.upper(), *ruled(game.words.figures(t), COLUMN)] for game, t in pair]
    rows = zip_longest(*columns, fillvalue="")
    text = "\n".join(" │ ".join(cell.ljust(COLUMN) for cell in row) for row in rows)
    chart = next(filter(None, (game.words.chart(table) for game, table in pair)), None)
    more = Choice("Next →", partial(statistics, games, progress, first + 2))
    onward = more if first + 2 < len(games) else Choice("Close")
    return Window("Statistics", text, ((onward,),), FULL, chart=chart, any_key=True)
