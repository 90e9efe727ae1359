"""The requests that only open a window, or that go to another hand."""

from retro.app.context import Context
from retro.machine.events import Enter, TakeOver
from retro.machine.placing import Wish
from retro.machine.table import Place
from retro.ui.shell import daily, help, menus, requests
from retro.ui.shell.statistics import statistics
from retro.ui.video import scenes


def show_menu(context: Context, _: requests.ShowMenu) -> None:
    context.open(menus.menu(context.state.screen, can_review=context.game.has_solver))


def show_help(context: Context, request: requests.ShowHelp) -> None:
    context.open(help.window(context.help_pages(request.topic), request))


def show_rules(context: Context, _: requests.ShowRules) -> None:
    """Open the choice of rule sets, if the game has several."""
    if context.state.table.RULES:
        context.open(menus.rules(context.game, context.state.table))


def choose_rules(context: Context, request: requests.ChooseRules) -> None:
    """Make a rule set the player's. A daily that is showing is played under it too (D2)."""
    game = context.state.screen
    day = context.hand.day  # None unless a daily is showing.
    # The rules change by going to the own hand under them. Any daily is then brought back.
    context.send(Enter(game, chosen=False, place=Place.OWN, rules=request.rules))
    if not day:
        return
    earlier_try = context.session.hands.unfinished_daily(game, day, request.rules)
    if earlier_try:
        context.send(TakeOver(game, earlier_try.hand, Place.DAILY))
    else:
        context.send(Wish(game, day, request.rules, retry=True))


def play_today(context: Context, request: requests.PlayToday) -> None:
    context.send(Wish(request.game, context.host.today()))


def show_calendar(context: Context, request: requests.ShowCalendar) -> None:
    calendar = context.session.current().calendar(request.game)
    game = context.games[request.game]
    context.open(daily.month(request, game, calendar, context.host.today()))


def show_keypad(context: Context, request: requests.ShowKeypad) -> None:
    context.open(menus.keypad(request))


def show_statistics(context: Context, request: requests.ShowStatistics) -> None:
    save = context.session.current()  # Another copy may have played since.
    context.fill(statistics(context.games, save, context.state.screen, request.page))


def show_settings(context: Context, _: requests.Request) -> None:
    settings = context.session.settings
    can_fullscreen = context.host.can_fullscreen
    context.open(menus.settings(context.games, context.state, settings, can_fullscreen))


def next_value(context: Context, request: requests.NextValue) -> None:
    """Change a setting to its next value, and show the settings again."""
    context.session.next_value(request.setting)
    show_settings(context, request)


def copy(context: Context, request: requests.Copy) -> None:
    context.host.copy(request.text)


def exit_program(context: Context, _: requests.Exit) -> None:
    """Start the closing animation, at whose end the program exits, if this host can exit."""
    if context.host.can_exit:
        context.presenter.scene = scenes.Scene(scenes.EXIT)
