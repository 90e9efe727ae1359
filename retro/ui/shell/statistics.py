"""The statistics screen: pages of figures, of costs and of dailies."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from retro.formats.save_content import HabitCosts, Save, costs_key
from retro.machine.calendar import Calendar, best_streak, streak
from retro.machine.table import AnyTable, Place
from retro.ui.game import AnyGame, Games
from retro.ui.judge import AnyJudge
from retro.ui.shell.daily import days_of_month, tally
from retro.ui.shell.requests import ShowStatistics
from retro.ui.shell.window import FULL, Chart, Choice, Row, Window, counted

COLUMN = 17
SPAN = 10  # Hands in each mean of costs.
ROUND_NUMBER = 20
MONTHS = 4  # These two are on a page of dailies.
CHARTED_DAYS = 60
NOTHING_YET = "None yet. Your own hands and your dailies are counted here."
COST_MEANS = "A hand's cost is the chance to win that your moves gave up, with luck left out."
LEFT_OUT = "Hinted hands are left out."


class _Kind(Enum):
    FIGURES = auto()
    COSTS = auto()
    DAILIES = auto()


class _Page(NamedTuple):
    kind: _Kind
    game: str
    table: AnyTable


def statistics(
    games: Games, save: Save, screen: str, number: int | None, today: date
) -> Iterator[Window | None]:
    """Yield the window for one page. A slow one is yielded again as it fills, with None at each
    pause in the work.

    `number` is the page, and wraps round. If it is None, the page is that of the table in use.
    """
    pages = _pages(games, save)
    if not pages:
        yield Window("Statistics", NOTHING_YET, ((Choice("Close"),),))
        return
    if number is None:
        number = _page_in_use(pages, save, screen)
    kind, name, table = pages[number % len(pages)]
    game = games[name]
    title = f"{table.TITLE}, {table.RULES[table.rules]}" if table.rules else table.TITLE
    row = _page_turners(number) if len(pages) > 1 else (Choice("Close"),)
    close_at = len(row) // 2  # Close is in the middle.
    empty = Window(title, "", (row,), FULL, default=close_at, any_key=True, name="Statistics")
    if kind is _Kind.DAILIES:
        text = _dailies_text(game, save.calendar(name), today)
        chart = _dailies_chart(game, save.calendar(name))
        yield empty._replace(title=f"{game.label} dailies", text=text, chart=chart)
    elif kind is _Kind.COSTS:
        yield _costs_page(empty, game.solver.judge, save, name, table.rules)
    else:
        for sheet in game.words.sheet(table):
            if sheet:
                yield empty._replace(text=_text(sheet.figures, sheet.best), chart=sheet.chart)
            else:
                yield None


def _pages(games: Games, save: Save) -> list[_Page]:
    """Each game's pages: figures for each rule set that has been played, with costs if the game
    has a coach, and then its dailies."""
    pages = []
    for game, table in save.progress.tables.items():
        rule_sets = [table.under(rules) for rules in table.RULES or [""]]
        for rule_set in rule_sets:
            if rule_set.hands_counted:
                pages.append(_Page(_Kind.FIGURES, game, rule_set))
            if rule_set.hands_counted and games[game].has_coach:
                pages.append(_Page(_Kind.COSTS, game, rule_set))
        if any(record.tries for record in save.calendar(game).values()):
            pages.append(_Page(_Kind.DAILIES, game, table))
    return pages


def _page_in_use(pages: list[_Page], save: Save, screen: str) -> int:
    """The number of the page for the table that is showing, or else of the one with most on it."""
    table = save.progress.tables.get(screen)
    if not table:
        return pages.index(max(pages, key=lambda page: _hands_on(page, save)))
    of_the_game = [page for page in pages if page.game == screen]
    fitting = [page for page in of_the_game if page.table.rules == table.rules]
    if table.place is Place.DAILY:
        fitting = [page for page in fitting if page.kind is _Kind.DAILIES] or fitting
    return pages.index(fitting[0]) if fitting else 0


def _hands_on(page: _Page, save: Save) -> int:
    return len(save.calendar(page.game)) if page.kind is _Kind.DAILIES else page.table.hands_counted


def _dailies_text(game: AnyGame, calendar: Calendar, today: date) -> str:
    """The figures of all the dailies, and a line for each of the latest months."""
    in_all = tally(game, calendar, list(calendar))
    figures: dict[str, object] = {
        "Days played": in_all.played,
        "Days won": in_all.won,
        "Streak": streak(calendar, today),
        "Best streak": best_streak(calendar),
    }
    lines = [_text(figures, []), game.words.DAY_WON, f"{'MONTH':14}{'PLAYED':>8}{'WON':>13}"]
    months = {day.replace(day=1) for day, record in calendar.items() if record.tries}
    for first in sorted(months, reverse=True)[:MONTHS]:
        month = tally(game, calendar, days_of_month(first))
        won = f"ALL {month.days}" if month.is_perfect else f"{month.won} of {month.days}"
        lines.append(f"{f'{first:%B %Y}':14}{month.played:8}{won:>13}")
    return "\n".join(lines)


def _dailies_chart(game: AnyGame, calendar: Calendar) -> Chart:
    latest = sorted(day for day, record in calendar.items() if record.tries)[-CHARTED_DAYS:]
    scores = tuple(calendar[day].score or 0 for day in latest)
    best = calendar[latest[scores.index(max(scores))]]
    top = game.words.day_result(best).words if best.score else ""
    return Chart("Each day that you played", scores, ((max(1, *scores), top), (0, "0")))


def _costs_page(empty: Window, judge: AnyJudge, save: Save, game: str, rules: str) -> Window:
    """The mean cost of the latest hands and of those before, and the costliest habit."""
    key = costs_key(game, rules)
    costs = save.costs.get(key, ())
    latest = costs[-SPAN:]
    earlier = costs[-2 * SPAN : -SPAN]
    lines = [f"{COST_MEANS} {LEFT_OUT}"]
    if latest:
        lines.append(f"Last {counted(len(latest), 'hand')}: {_mean_cost(judge, latest)}")
    if earlier:
        lines.append(f"The {len(earlier)} before: {_mean_cost(judge, earlier)}")
    habit = _costliest_habit(save.habits.get(key, ()))
    if habit:
        lines += ["The habit to work on (see Help):", f"► {habit.upper()}"]
    if save.uncosted.get(game):
        lines.append("Judging your last hand...")
    return empty._replace(text="\n".join(lines), chart=_costs_chart(costs) if costs else None)


def _costliest_habit(hands: tuple[HabitCosts, ...]) -> str | None:
    totals: Counter[str] = Counter()
    for costs in hands:
        totals += Counter(costs)
    return max(totals, key=lambda habit: totals[habit], default=None)


def _mean_cost(judge: AnyJudge, costs: tuple[int, ...]) -> str:
    return f"{judge.amount(round(sum(costs) / len(costs)))} a hand"


def _costs_chart(costs: tuple[int, ...]) -> Chart:
    """The cost of each hand, on a scale that ends at a round number."""
    top = (max(costs) // ROUND_NUMBER + 1) * ROUND_NUMBER
    guides = tuple((level, str(level)) for level in (top, top // 2, 0))
    return Chart("Cost of each hand, latest on the right. Lower is better", costs, guides)


def _page_turners(number: int) -> Row:
    return (
        Choice("← Back", ShowStatistics(number - 1), "left"),
        Choice("Close"),
        Choice("Next →", ShowStatistics(number + 1), "right"),
    )


def _text(by_label: dict[str, object], best: list[str]) -> str:
    """Figures in two columns, with the best hands under them."""
    figures = [_label_and_figure(label, figure) for label, figure in by_label.items()]
    half = (len(figures) + 1) // 2
    pairs = zip_longest(figures[:half], figures[half:], fillvalue="")
    lines = [f"{left} │ {right}" for left, right in pairs]
    heading = "BEST HANDS "
    for hand in best:
        lines.append(heading + hand)
        heading = " " * len(heading)
    return "\n".join(lines)


def _label_and_figure(label: str, figure: object) -> str:
    """A label on the left of a column and its figure on the right. The label is cut to fit."""
    room = COLUMN - len(str(figure)) - 1
    return f"{label[:room].ljust(room)} {figure}"
