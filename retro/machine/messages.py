"""What the message line says after an event: results, lessons (K21) and hints in words."""

import re

from retro.machine.effects import Cue, Outcome
from retro.machine.events import HELP
from retro.machine.hand import AnyHand, Clicks
from retro.machine.state import LAUNCHER, State
from retro.machine.table import AnyTable, Lesson
from retro.phrases import joined

LINE_LENGTH = 40
FIND_HELP = Lesson(HELP, "New here? MENU has Help")
VISIT = "visit"  # The lesson that stands for the welcome (K20).
_CAPITALS = r"^.|[ajqk][♣♦♥♠]"  # A sentence's first letter, and the rank of any lettered card.


def told(state: State, outcome: Outcome[AnyTable]) -> State:
    """The state with an outcome's table, its message (or a default one) and any new aside.

    An outcome that quits goes to the launcher, and one that beeps is marked as a refusal.
    """
    table, message, effects = outcome
    state = state.with_table(table)
    if Cue.QUIT in effects:
        state = state._replace(screen=LAUNCHER)
    elif not message:
        state, message = _default_message(state)
    aside = table.aside(effects)
    if aside and not knows(state, aside.name):
        state = learning(state, aside.name)
        message = joined("\n", (message, aside.text))
    if Cue.BEEP in effects:
        return state._replace(message=message, refused=True, beeps=state.beeps + 1)
    return state._replace(message=message, refused=False)


def _default_message(state: State) -> tuple[State, str]:
    """The message for an event that has none: the result, a remark, or else a new lesson.

    The state comes back too, with that lesson marked as taught.
    """
    table = state.table
    if table.visible.over:
        return state, table.result
    remark = table.visible.remark()
    if remark:
        return state, remark
    for lesson in (*table.lessons(), FIND_HELP):
        if not knows(state, lesson.name):
            return learning(state, lesson.name), lesson.text
    return state, ""


def knows(state: State, lesson: str) -> bool:
    """Whether the player has been taught a lesson of the game that is showing."""
    return f"{state.screen}.{lesson}" in state.progress.taught


def has_visited(state: State, game: str) -> bool:
    return knows(state._replace(screen=game), VISIT)


def learning(state: State, lesson: str) -> State:
    """The state in which a lesson of the game that is showing has been taught."""
    taught = state.progress.taught | {f"{state.screen}.{lesson}"}
    return state._replace(progress=state.progress._replace(taught=taught))


def hint_words(hand: AnyHand, clicks: Clicks, aim: str, reason: str) -> str:
    """A hint's move and aim on one line, and its reason on another. Empty if it is not legal."""
    moves = hand.legal_line(clicks)
    if not moves:
        return ""
    move = sentence(f"{hand.describe(*moves)} {aim}")
    return f"{move}\n{sentence(reason)}" if reason else move


def sentence(words: str) -> str:
    """The words with a capital first letter and capital card ranks, cut to fit one line.

    The capitals must be put back because words from a recording are read in lower case.
    """
    capitalised = re.sub(_CAPITALS, lambda found: found[0].upper(), words.strip())
    return capitalised[:LINE_LENGTH]
