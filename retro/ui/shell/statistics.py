"""The statistics screen: a page for each game and rule set that has been played.

A hand's cost is what its moves gave up against best play. A sheet is a game's figures and chart.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from retro.formats.save import Save, costs_key
from retro.machine.table import AnyTable
from retro.ui.game import Games, Sheet
from retro.ui.judge import AnyJudge
from retro.ui.shell.requests import ShowStatistics
from retro.ui.shell.window import FULL, Chart, Choice, Row, Window, counted

COLUMN = 17
SPAN = 10  # Hands in each mean of costs.
ROUND_NUMBER = 20
NOTHING_YET = "None yet. Each of your own hands is counted here when it ends."


class _Page(NamedTuple):
    game: str
    table: AnyTable
    costs: tuple[int, ...] = ()  # If there are any, the page shows them and not the figures.


def statistics(
    games: Games, save: Save, screen: str, number: int | None
) -> Iterator[Window | None]:
    """Yield the window for one page of statistics: a chart of costs, or else a game's sheet. A slow
    sheet is yielded again as it fills, with None at each pause in the work.

    `number` is the page, and wraps round. If it is None, the page is that of the table in use.
    """
    pages = _pages(save)
    if not pages:
        yield Window("Statistics", NOTHING_YET, ((Choice("Close"),),))
        return
    if number is None:
        number = _page_in_use(pages, save, screen)
    game, table, costs = pages[number % len(pages)]
    title = f"{table.TITLE}, {table.RULES[table.rules]}" if table.rules else table.TITLE
    row = _page_turners(number) if len(pages) > 1 else (Choice("Close"),)
    close_at = len(row) // 2  # Close is in the middle.
    empty = Window(title, "", (row,), FULL, default=close_at, any_key=True, name="Statistics")
    if costs:
        judge = games[game].solver.judge
        yield empty._replace(text=_costs_text(judge, costs), chart=_costs_chart(costs))
        return
    for sheet in games[game].words.sheet(table):
        if sheet:
            yield empty._replace(text=_text(sheet), chart=sheet.chart)
        else:
            yield None


def _pages(save: Save) -> list[_Page]:
    """For each game and rule set, a page of figures if it has been played, and a page of costs if
    it has any."""
    pages = []
    for game, table in save.progress.tables.items():
        for rules in table.RULES or [""]:
            table_for_rules = table.under(rules)
            costs = save.costs.get(costs_key(game, rules))
            if table_for_rules.played:
                pages.append(_Page(game, table_for_rules))
            if costs:
                pages.append(_Page(game, table_for_rules, costs))
    return pages


def _page_in_use(pages: list[_Page], save: Save, screen: str) -> int:
    """The number of the page for the table that is showing, or of the first if it has none."""
    for number, page in enumerate(pages):
        if page.game == screen and page.table.rules == save.progress.tables[screen].rules:
            return number
    return 0


def _costs_text(judge: AnyJudge, costs: tuple[int, ...]) -> str:
    """The mean cost of the latest hands, and that of the hands before them."""
    latest = costs[-SPAN:]
    earlier = costs[-2 * SPAN : -SPAN]
    lines = [f"{judge.COST_MEANS} Lower is better."]
    lines.append(f"Last {counted(len(latest), 'hand')}: {_mean_cost(judge, latest)}")
    if earlier:
        lines.append(f"The {len(earlier)} before: {_mean_cost(judge, earlier)}")
    return "\n".join(lines)


def _mean_cost(judge: AnyJudge, costs: tuple[int, ...]) -> str:
    return f"{judge.amount(round(sum(costs) / len(costs)))} a hand"


def _costs_chart(costs: tuple[int, ...]) -> Chart:
    """The cost of each hand, on a scale that ends at a round number."""
    top = (max(costs) // ROUND_NUMBER + 1) * ROUND_NUMBER
    guides = tuple((level, str(level)) for level in (top, top // 2, 0))
    return Chart("Cost of each hand, the latest on the right", costs, guides)


def _page_turners(number: int) -> Row:
    return (
        Choice("← Back", ShowStatistics(number - 1), "left"),
        Choice("Close"),
        Choice("Next →", ShowStatistics(number + 1), "right"),
    )


def _text(sheet: Sheet) -> str:
    """The sheet's figures in two columns, with its best hands under them."""
    figures = [_label_and_figure(label, figure) for label, figure in sheet.figures.items()]
    half = (len(figures) + 1) // 2
    pairs = zip_longest(figures[:half], figures[half:], fillvalue="")
    lines = [f"{left} │ {right}" for left, right in pairs]
    heading = "BEST HANDS "
    for hand in sheet.best:
        lines.append(heading + hand)
        heading = " " * len(heading)
    return "\n".join(lines)


def _label_and_figure(label: str, figure: object) -> str:
    """A label on the left of a column and its figure on the right. The label is cut to fit."""
    room = COLUMN - len(str(figure)) - 1
    return f"{label[:room].ljust(room)} {figure}"
