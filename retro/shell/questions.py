"""What the player is asked before a hand is given up."""

from retro.machine.effects import Scored
from retro.machine.state import RETRY, Enter, Event, Press, State, TakeOver
from retro.machine.step import step
from retro.shell.guides import GUIDES
from retro.shell.window import Sure, Window, question


def before(state: State, event: Event) -> Window | None:
    """The question, if the event would end an unfinished hand for good."""
    if isinstance(event, Enter | TakeOver):
        table = state.progress.tables[event.game]
    elif isinstance(event, Press) and state.hand and event.on in (RETRY, state.table.NEW_HAND):
        table = state.table
        if event.on != RETRY and not table.practice:
            return None  # K18 and G14 see to these.
    else:
        return None
    after, effects = step(state, event)
    title = event.on.title() if isinstance(event, Press) and event.on == RETRY else table.TITLE
    if table.hand and Scored(table.hand.deal) in effects:
        return question(title, GUIDES[after.screen].giving_up(table.hand), Sure(event))
    practice = table.practice
    if practice and practice.moves and not practice.over:
        kept = after.hand
        if not kept or kept.log.latest != practice.log.latest or kept.deal != practice.deal:
            return question(title, f"Give up your practice on deal {practice.deal}?", Sure(event))
    return None
