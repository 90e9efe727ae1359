"""The table's menu, and the small windows that it leads to."""

from retro.formats.settings import Settings
from retro.machine.events import HELP, Press
from retro.machine.hand import LEFT, TABLE
from retro.machine.placing import Wish
from retro.machine.state import State
from retro.machine.table import AnyTable
from retro.rules.cards import LAST_DEAL
from retro.ui.game import AnyGame, Games
from retro.ui.shell import requests
from retro.ui.shell.requests import Topic
from retro.ui.shell.window import WIDER, Choice, Row, Window, in_rows, question

MENU = "Menu"
SETTING_LABELS = {
    "back": "Cards",
    "crt": "CRT look",
    "aids": "Show moves",
    "counters": "Moves, time",
    "one_tap": "One tap plays",
}
SETTINGS_ACROSS = 3
_OPEN_HELP = Press(LEFT, HELP)


def menu(game: str, can_review: bool) -> Window:
    """The table's menu: four headed rows of boxes, and shortcut keys for things that have no
    box."""
    review = Choice("Review", requests.Review(), "v")
    more = Choice("Retry, share", requests.ShowThisHand())
    groups: dict[str, Row] = {
        "ANOTHER\nDEAL": (
            Choice("Daily", requests.ShowCalendar(game), "d"),
            Choice("By number", requests.ShowKeypad(game), "t"),
        ),
        "THIS\nHAND": (review, more) if can_review else (more,),
        "MY\nRECORDS": (
            Choice("Hands", requests.ShowHands(), "l"),
            Choice("Statistics", requests.ShowStatistics(), "i"),
        ),
        "THE\nGAME": (
            Choice("Settings", requests.ShowSettings(), "o"),
            Choice("Help", _OPEN_HELP, "f1"),
        ),
    }
    shortcuts = {
        "u": requests.ShowRules(),
        "h": requests.Hint(),
        "p": requests.Peek(),
        "w": requests.Verdict(),
        "b": requests.Rewind(),
        "r": requests.Retry(),
        "s": requests.Share(),
        "m": None,  # The key that opens the menu also closes it.
    }
    rows = tuple(groups.values())
    return Window(MENU, "", rows, width=WIDER, headings=tuple(groups), shortcuts=shortcuts)


def more_help(state: State) -> Window:
    """What a second press on HINT offers, in a game with hidden cards."""
    peek = Choice("Peek", requests.Peek(), "p", detail="a hint that sees the face-down cards")
    verdict = Choice("Can it be won?", requests.Verdict(), "w", detail="it shows no move")
    rows = ((peek,), (verdict,))
    shortcuts = {"h": None}  # The key that opens this window also closes it.
    return Window("More help", "", rows, shortcuts=shortcuts, about=state.position_key)


def welcome(game: AnyGame, table: AnyTable) -> Window:
    """The one page of a first visit: the game in brief, a way to start, and Help (K20)."""
    page = game.words.WELCOME
    back_to_rules = requests.ShowWelcome() if table.RULES else None
    how = Choice("How to play", requests.ShowHelp(Topic.GAME, then=back_to_rules), "h")
    if not table.RULES:
        rows: tuple[Row, ...] = ((Choice("Play"), how),)
        return Window(page.title, page.text, rows, WIDER, page.picture, any_key=True)
    rows = (*_rule_sets(game, table, table.rules), (how,))
    default = list(table.RULES).index(table.rules)
    return Window(page.title, page.text, rows, WIDER, page.picture, default=default, any_key=True)


def welcome_to_a_challenge(game: AnyGame, table: AnyTable) -> Window:
    """The welcome for a newcomer whose rules have come with the deal."""
    page = game.words.WELCOME
    rules = table.visible.rules
    play = Choice("Play", detail=game.words.RULES.get(rules, "nothing is at risk in a challenge"))
    rows = ((play,), (Choice("How to play", _OPEN_HELP, "h"),))
    return Window(page.title, page.text, rows, WIDER, page.picture, any_key=True)


def end_the_hand(state: State) -> Window:
    """Whether to end an unfinished hand. Yes confirms by pressing NEW_HAND again (G14)."""
    yes = Press(LEFT, state.table.NEW_HAND)
    no = Press(LEFT, TABLE)  # A press on the bare table withdraws the question.
    return question("Deal", f"It is not over. {state.message}", yes, no, about=state.position_key)


def rules(game: AnyGame, table: AnyTable) -> Window:
    """The game's rule sets to choose from. The default is the one that is being played."""
    playing = table.visible.rules
    return Window(
        "Choose the rules",
        "Each keeps its own hand and scores.",
        _rule_sets(game, table, playing),
        WIDER,
        default=list(table.RULES).index(playing),
    )


def _rule_sets(game: AnyGame, table: AnyTable, playing: str) -> tuple[Row, ...]:
    """A row for each set of rules, with a line that describes it. The set being played is marked,
    and only closes the window. Each row's key is the last character of the set's name."""
    rows = []
    for name, label in table.RULES.items():
        detail = game.words.RULES[name]
        if name == playing:
            rows.append((Choice(f"► {label} ◄", None, name[-1], detail=detail),))
        else:
            rows.append((Choice(label, requests.ChooseRules(name), name[-1], detail=detail),))
    return tuple(rows)


def keypad(request: requests.ShowKeypad) -> Window:
    """Boxes for typing a deal's number. Deal does nothing until the number is a valid one."""
    game = request.game
    typed = request.typed
    valid = 1 <= int(typed or "0") <= LAST_DEAL
    longest = len(str(LAST_DEAL))
    digits = [
        Choice(digit, requests.ShowKeypad(game, (typed + digit)[:longest]), digit)
        for digit in "1234567890"
    ]
    boxes = (
        Choice("Erase", requests.ShowKeypad(game, typed[:-1]), "backspace"),
        Choice("Paste", requests.Paste(), detail="a challenge"),
        Choice("Cancel"),
        Choice("Deal", Wish(game, int(typed)) if valid else request),
    )
    advice = "Deals run from" if typed and not valid else "Type a number,"
    text = f"{advice} 1 to {LAST_DEAL}\n\n#{typed}█"
    deal_box = len(digits) + len(boxes) - 1
    return Window("Type a deal", text, (*in_rows(digits, 5), boxes), default=deal_box)


def settings(games: Games, state: State, values: Settings, can_fullscreen: bool) -> Window:
    """The Settings window. Each setting that applies now has a box, which steps it to its next
    value."""
    names = list(values._fields)
    if not can_fullscreen:
        names.remove("fullscreen")
    if not _has_double_click(state):
        names.remove("one_tap")
    choices = [Choice(_setting(games, values, name), requests.NextValue(name)) for name in names]
    last_row = (
        Choice("Export", requests.Export(), "e"),
        Choice("Import", requests.OpenFile(), "i"),
        Choice("Done"),
    )
    # There is room for three rows of settings. The lower two are full, and the top has the rest.
    lower_count = 2 * SETTINGS_ACROSS
    top_row = tuple(choices[:-lower_count])
    lower_rows = in_rows(choices[-lower_count:], SETTINGS_ACROSS)
    rows = (top_row, *lower_rows, last_row)
    return Window("Settings", "", rows, width=WIDER, picture="## AS KH 7D 8C")


def _has_double_click(state: State) -> bool:
    """Whether any table shows a hand in which a double click plays a card. It does so under the
    rules that split runs (H6)."""
    tables = state.progress.tables.values()
    return any(table.visible.splits_runs for table in tables if table.has_hand)


def _setting(games: Games, values: Settings, name: str) -> str:
    """A setting's label and its value, on two lines."""
    value = getattr(values, name)
    if name == "winnable":  # Its label names the games that it affects: those with a coach.
        coached = [game.label for game in games.values() if game.has_coach]
        return f"{', '.join(coached)} deals:\n{'winnable' if value else 'any'}"
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f"{SETTING_LABELS.get(name, name.title())}:\n{value}"
