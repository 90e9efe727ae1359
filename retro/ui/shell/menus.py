"""The table's menu, and the small windows that it leads to."""

import re
from functools import partial

from retro.formats.settings import Settings
from retro.machine.events import RETRY, Enter, Press
from retro.machine.hand import LEFT
from retro.machine.state import State
from retro.rules.cards import LAST_DEAL
from retro.ui.game import Games
from retro.ui.shell.window import Choice, Command, Copy, NextValue, Today, Window, in_rows

MENU = "Menu"
LABELS = {
    "back": "Cards",
    "crt": "CRT look",
    "aids": "Pointer aid",
    "counters": "Moves, time",
    "winnable": "{} deals",
}


def menu(games: Games, state: State) -> Window:
    game, solver = state.screen, games[state.screen].solver
    advice = Choice("Hint", Command.HINT, "h"), Choice("Review hand", Command.REVIEW, "v")
    deals = (
        Choice("Type a deal", partial(keypad, game), "t"),
        Choice("Deal of the day", Today(game), "d"),
    )
    rules = Choice("Rules", Command.RULES, "u")
    choices = [
        *((rules,) if state.table.RULES else ()),
        *((*advice, *solver.CHOICES) if solver else ()),
        Choice("Rewind", Command.REWIND, "b"),
        Choice("Retry this deal", Press(LEFT, RETRY), "r"),
        *(deals if state.table.can_deal else ()),
        Choice("Share", Command.SHARE, "s"),
        Choice("Recordings", Command.RECORDINGS, "l"),
        Choice("Statistics", Command.STATISTICS, "i"),
        Choice("Settings", Command.SETTINGS, "o"),
        Choice("Close", None, "m"),
    ]
    return Window(MENU, "", in_rows(choices, 2), width=304)


def rules(games: Games, state: State) -> Window:
    table, about = state.table, games[state.screen].words.RULES
    lines = [f"{label.upper()}: {about[name]}" for name, label in table.RULES.items()]
    text = "\n\n".join((*lines, "Each keeps its own hand and scores."))
    sets = [
        Choice(
            f"► {label}" if name == table.rules else label,
            Enter(state.screen, 1, False, rules=name),
            name[-1],
        )
        for name, label in table.RULES.items()
    ]
    rows, default = in_rows([*sets, Choice("Close")], 2), [*table.RULES].index(table.rules)
    return Window("Rules", text, rows, 304, default=default)


def keypad(game: str, typed: str = "") -> Window:
    valid = 1 <= int(typed or 0) <= LAST_DEAL
    digits = [Choice(d, partial(keypad, game, (typed + d)[:10]), d) for d in "1234567890"]
    boxes = (
        Choice("Erase", partial(keypad, game, typed[:-1]), "backspace"),
        Choice("Cancel"),
        Choice("Deal", Enter(game, int(typed)) if valid else partial(keypad, game, typed)),
    )
    advice = "Deals run from" if typed and not valid else "Type a number,"
    text = f"{advice} 1 to {LAST_DEAL}\n\n#{typed}█"
    return Window("Type a deal", text, (*in_rows(digits, 5), boxes), default=12)


def settings(games: Games, values: Settings, can_fullscreen: bool) -> Window:
    winnable = ", ".join(g.label for g in games.values() if g.solver and g.solver.FINDS_WINS)

    def choice(name: str) -> Choice:
        value = getattr(values, name)
        words = ("any", "winnable") if name == "winnable" else ("off", "on")
        label = LABELS.get(name, name.title()).format(winnable)
        return Choice(
            f"{label}:\n{words[value] if isinstance(value, bool) else value}", NextValue(name)
        )

    choices = [choice(name) for name in values._fields if can_fullscreen or name != "fullscreen"]
    files = Choice("Export", Command.EXPORT, "e"), Choice("Import", Command.IMPORT, "i")
    rows = *in_rows(choices, 3), (*files, Choice("Done"))
    return Window("Settings", "", rows, width=304, picture="## AS KH 7D 8C")


def shared(where: str, result: str, line: str, links: dict[str, str], can_film: bool) -> Window:
    """The line to copy is the result, and then the way to the same deal."""
    choices = [Choice("Copy the result", Copy(line), "c")]
    choices += (Choice(f"Copy {what} link", Copy(link), what[0]) for what, link in links.items())
    if can_film:
        choices.append(Choice("Save a GIF", Command.GIF, "g"))
    text = f"{result}\n\n{saved('This hand', where)}\nA friend can drop it on the game."
    return Window("Share", text, in_rows([*choices, Choice("Close")], 2), 304)


def saved(what: str, where: str) -> str:
    return f"{what} is saved as\n{_folded(where, 33)}"


def _folded(path: str, columns: int) -> str:
    """Broken after its slashes, where a path reads best."""
    lines = [""]
    for part in re.split(r"(?<=[/\\])", path[-200:]):
        if len(lines[-1] + part) > columns:
            lines.append("")
        lines[-1] += part
    return "\n".join(lines).lstrip("\n")
