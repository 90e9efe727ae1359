"""Serves the requests that only open a window."""

from collections.abc import Iterator

from retro.app.context import Context
from retro.ui.shell import daily, help, menus, requests
from retro.ui.shell.statistics import statistics
from retro.ui.shell.window import Window


def show_menu(context: Context, _: requests.ShowMenu) -> None:
    context.open(menus.menu(context.state.screen, can_review=context.game.has_solver))


def show_help(context: Context, request: requests.ShowHelp) -> None:
    pages = help.pages(context.games, context.state, request.topic, context.reader.touch)
    context.open(help.window(pages, request))


def show_welcome(context: Context, _: requests.ShowWelcome) -> None:
    context.open(menus.welcome(context.game, context.state.table))


def show_rules(context: Context, _: requests.ShowRules) -> None:
    """Open the choice of rule sets, if the game has several."""
    if context.state.table.RULES:
        context.open(menus.rules(context.game, context.state.table))


def show_calendar(context: Context, request: requests.ShowCalendar) -> None:
    calendar = context.session.catch_up().calendar(request.game)
    game = context.games[request.game]
    context.open(daily.month(request, game, calendar, context.host.today()))


def show_keypad(context: Context, request: requests.ShowKeypad) -> None:
    context.open(menus.keypad(request))


def show_statistics(context: Context, request: requests.ShowStatistics) -> None:
    context.fill(_filling_statistics(context, context.state.screen, request.page))


def _filling_statistics(context: Context, screen: str, page: int | None) -> Iterator[Window | None]:
    """Yield the page at once, and again as each waiting hand's cost is worked out."""
    while True:
        save = context.session.catch_up()  # Another copy may have played since.
        yield from statistics(context.games, save, screen, page, context.host.today())
        costing = context.costs.work()
        if not costing:
            return
        for _ in costing:  # Not `yield from`, which would end that work if the window closed.
            yield None


def show_settings(context: Context, _: requests.Request) -> None:
    settings = context.session.settings
    can_fullscreen = context.host.can_fullscreen
    context.open(menus.settings(context.games, context.state, settings, can_fullscreen))


def next_value(context: Context, request: requests.NextValue) -> None:
    """Change a setting to its next value, and show the settings again."""
    context.session.next_value(request.setting)
    show_settings(context, request)
