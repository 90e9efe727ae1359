"""What the player is asked before a hand is given up."""

from typing import Any

from retro.machine.events import RETRY, Enter, Event, Press, TakeOver
from retro.machine.hand import LEFT, TABLE, Hand
from retro.machine.state import State
from retro.machine.table import Table
from retro.ui.game import Games, Words
from retro.ui.shell.window import Choice, Confirmed, Window, question


def before(games: Games, state: State, event: Event) -> Window | None:
    """The question, if the event would end an unfinished hand for good."""
    match event:
        case Enter(chosen=True):
            return _before_deal(
                games[event.game].words, state.progress.tables[event.game].under(event.rules), event
            )
        case TakeOver(game, hand):
            practice = _practice(state.progress.tables[game].under(hand.rules))
            if practice and practice.at(0) != hand.at(0):
                return _give_up(practice, event)
        case Press(on=target) if state.hand and target in (RETRY, state.table.NEW_HAND):
            if practice := _practice(state.table):
                return _give_up(practice, event)
            if target == RETRY and state.hand.running and not state.table.practice:
                return question("Retry", _not_over(games, state), Confirmed(event))
    return None


def end_early(games: Games, state: State) -> Window:
    """The machine's own question, which a second press on the same box answers (G14)."""
    again = Confirmed(Press(LEFT, state.table.NEW_HAND))
    return question("Deal", _not_over(games, state), again, Press(LEFT, TABLE))


def _not_over(games: Games, state: State) -> str:
    cost = games[state.screen].words.giving_up(hand := state.table.shown)
    return f"Deal {hand.number} is not over. {cost.capitalize()}?"


def _before_deal(words: Words, table: Table[Any], enter: Enter) -> Window | None:
    practice, real = _practice(table), table.in_play
    if (
        table.practice
        and table.practice.running
        and table.practice.deal == enter.deal
        and not enter.afresh
    ):
        choices = (
            Choice("Resume", Confirmed(enter), "r"),
            Choice("Afresh", enter._replace(afresh=True), "a"),
        )
        text = f"Your practice on deal {table.practice.number} is at move {table.practice.moves}. "
        return _choice("Practice", text + "Resume it, or start afresh?", choices)
    if practice and practice.deal == enter.deal:
        practice = None  # Starting afresh was the answer.
    here = [hand.deal for hand in (table.practice, table.hand, real) if hand and not enter.afresh]
    if real and not enter.practice and enter.deal not in here:
        text = f"Deal {real.number} is not over. Keep it, and play deal {enter.deal} as practice? "
        text += f"Playing for real would {words.giving_up(real)}."
        if practice:
            text += f" Either ends your practice on deal {practice.number}."
        keep = Choice("Practice", Confirmed(enter._replace(practice=True)), "p")
        return _choice("Another deal", text, (keep, Choice("For real", Confirmed(enter), "r")))
    return _give_up(practice, enter) if practice else None


def _practice(table: Table[Any]) -> Hand | None:
    """The practice hand, if it holds play that would be lost with it."""
    practice: Hand | None = table.practice
    real = table.hand
    if practice and practice.running and not (real and real.at(0) == practice.at(0)):
        return practice
    return None


def _give_up(practice: Hand, event: Event) -> Window:
    return question(
        "Practice", f"Give up your practice on deal {practice.number}?", Confirmed(event)
    )


def _choice(title: str, text: str, choices: tuple[Choice, Choice]) -> Window:
    return Window(title, text, (choices, (Choice("Cancel"),)))
