"""One event in, the next state and its effects out."""

from dataclasses import replace

from retro.machine import events
from retro.machine.effects import Cue, Effect, Outcome, Rehearsed, Revealed, Tried
from retro.machine.events import Advice, Enter, Event, Press, Reload, Reveal, TakeOver
from retro.machine.hand import LEFT, MIDDLE, NO_ID, TABLE, AnyHand
from retro.machine.messages import FIND_HELP, VISIT, hint_words, knows, learning, sentence, told
from retro.machine.state import LAUNCHER, State
from retro.machine.table import AnyTable, Place
from retro.rules.cards import next_deal

Step = tuple[State, tuple[Effect, ...]]


def step(state: State, event: Event, frames: int = 1) -> Step:
    """Apply an event that comes so many frames after the one before."""
    state, effects = _apply(waited(state, frames), event)
    return _identified(state), effects


def _identified(state: State) -> State:
    """The state in which a hand that has just been dealt or branched has its identity (P6)."""
    hand = state.hand
    if not hand or hand.id != NO_ID:
        return state
    table = state.table.with_visible(replace(hand, id=state.next_id))
    return state.with_table(table)._replace(next_id=state.next_id + 1)


def _apply(state: State, event: Event) -> Step:
    match event:
        case Press() if state.screen == LAUNCHER:
            return _press_icon(state, event)
        case Press():
            return _press(state, event)
        case Enter():
            return _enter(state, event)
        case Advice():
            return _advise(state, event)
        case Reveal():
            return _reveal(state, event)
        case TakeOver():
            return _take_over(state, event)
        case Reload():
            return _reload(state, event)


def waited(state: State, frames: int) -> State:
    """The state after so many frames have passed on the clock."""
    if state.screen == LAUNCHER:
        return state
    return state.with_table(state.table.later(frames))


def _concluded(state: State, outcome: Outcome[AnyTable]) -> Step:
    """The new state, with the outcome's table and message in it, and the outcome's effects."""
    return told(state, outcome), outcome.effects


def _press_icon(state: State, press: Press) -> Step:
    """At the launcher, a press on a game's icon visits that game."""
    table = state.progress.tables.get(press.on)
    if table is None:
        return state, ()
    last_deal = table.visible.deal if table.has_hand else 0
    return _enter(state, Enter(press.on, press.deal or next_deal(last_deal), chosen=False))


def _press(state: State, press: Press) -> Step:
    """Answer a press at a table. A hint stays up while each press is the next that it names."""
    outcome = _pressed(state.table, press)
    if Cue.HELP in outcome.effects:
        state = learning(state, events.HELP)
    next_hinted_click = state.hint[0] if state.hint else None
    follows_hint = press.button == LEFT and press.on == next_hinted_click
    if follows_hint and Cue.BEEP not in outcome.effects:
        return _follow_hint(state, outcome)
    return _concluded(state._replace(hint=()), outcome)


def _pressed(table: AnyTable, press: Press) -> Outcome[AnyTable]:
    """What a press does to the table. A target that this game lacks counts as the bare table."""
    if press.button == MIDDLE:  # The middle button means UNDO, whatever it points at.
        return table.play(MIDDLE, TABLE)
    if press.on == table.NEW_HAND:
        return table.new_hand(press.deal or next_deal(table.visible.deal))
    if press.on in (events.QUIT, events.EXIT):
        return table.quit()
    if press.on == events.HELP:
        return Outcome(table, "", (Cue.HELP,))
    target = press.on if press.on in table.HAND.TARGETS else TABLE
    after, message, effects = table.play(press.button, target, press.card)
    has_moved = after.visible.moves > table.visible.moves
    if has_moved and not table.shows_own:
        effects += (Tried(table.visible.deal),)
    if has_moved and table.practising:
        effects += (Rehearsed(table.visible.deal),)
    return Outcome(after, message, effects)


def _follow_hint(state: State, outcome: Outcome[AnyTable]) -> Step:
    """After a click that the hint asked for, show the rest of the hint, or end it."""
    # A click that only selects a card is kept, as the move cannot be described without it.
    only_selected = Cue.PICK in outcome.effects
    clicks_left = state.hint if only_selected else state.hint[1:]
    _, _, reason = state.message.partition("\n")  # The hint's second line, which stays.
    words = hint_words(outcome.after.visible, clicks_left, aim="", reason=reason)
    if not words:  # No move of the hint is left.
        return _concluded(state._replace(hint=()), outcome)
    return _concluded(state._replace(hint=clicks_left), outcome._replace(message=words))


def _enter(state: State, enter: Enter) -> Step:
    """Go to a game's table, and deal or resume a hand there.

    A newcomer who asks for no deal is welcomed (K20). Others are told once where help is (K21).
    """
    comes_from_elsewhere = state.screen != enter.game
    state = state._replace(screen=enter.game, hint=())
    before = state.table
    table, message, effects = _chosen(before, enter) if enter.chosen else _visited(before, enter)
    if comes_from_elsewhere and Cue.DEALT not in effects:
        arrival = table.entered()  # A game may change its table as the player comes back to it.
        table = arrival.after
        message = arrival.message or message
    if enter.chosen and table.rules != before.rules:
        message = f"Your rules are now: {table.RULES[table.rules]}"
    if not enter.chosen and not knows(state, VISIT):
        effects += (Cue.WELCOME,)
    elif message and not knows(state, FIND_HELP.name):
        state = learning(state, FIND_HELP.name)
        message = f"{message}\n{FIND_HELP.text}"
    return _concluded(learning(state, VISIT), Outcome(table, message, effects))


def _visited(table: AnyTable, enter: Enter) -> Outcome[AnyTable]:
    """The table for a player who asks for no deal: as it was left, with a new hand if needed."""
    table = table.under(enter.rules).going_to(enter.place or table.place)
    return table.visit(enter.deal)


def _chosen(table: AnyTable, enter: Enter) -> Outcome[AnyTable]:
    """Show the deal that was asked for: resumed, or else dealt. A deal file is always practice."""
    place = enter.place or Place.OWN
    is_deal_file = isinstance(enter.deal, str)
    if is_deal_file:
        place = Place.PRACTICE
    if place is Place.OWN:
        table = table.under(enter.rules)
    resumed = None if enter.afresh else table.resume(place, enter.deal)
    if resumed:
        return resumed
    if place is Place.OWN:
        return table.going_to(place).begin(enter.deal)
    hand = replace(table.dealt(enter.deal, enter.rules), day=enter.day)
    return table.lay_out(place, hand)


def _reveal(state: State, event: Reveal) -> Step:
    """Mark the game's unfinished hands of a deal as hinted, since its moves have been shown."""
    table = state.progress.tables[event.game]
    marked = table.marking_hinted(table.dealt(event.deal), event.only_daily)
    return state._replace(progress=state.progress.with_table(event.game, marked)), ()


def _take_over(state: State, event: TakeOver) -> Step:
    """Go to a game's table, and lay a part-played hand out there as it stands."""
    state = state._replace(screen=event.game, hint=())
    return _concluded(state, state.table.lay_out(event.place, event.hand))


def _reload(state: State, event: Reload) -> Step:
    """Replace the progress. Stay at the same table if it has a hand, or go to the launcher."""
    reloaded = State(event.progress, beeps=state.beeps, next_id=state.next_id)
    table = event.progress.tables.get(state.screen)
    if table and table.has_hand:
        reloaded = reloaded._replace(screen=state.screen, message=table.visible.remark())
    return reloaded, ()


def _advise(state: State, advice: Advice) -> Step:
    """Show the solver's answer, unless the cards have changed since it was asked."""
    if state.screen == LAUNCHER or advice.about != state.checksum():
        return state, ()
    if advice.answer == events.FINISH:
        return _offer_finish(state, advice)
    if advice.answer in events.HINTS:
        return _show_hint(state, advice)
    return _show_verdict(state, advice)


def _show_hint(state: State, advice: Advice) -> Step:
    """Mark a hint's clicks and say its move. A hint that is not legal changes nothing."""
    table = _without_selection(state.table)
    words = hint_words(table.visible, advice.clicks, advice.aim, advice.reason)
    if not words:
        return state, ()
    outcome = _helped(table, words, revealed=table.visible)
    return _concluded(state._replace(hint=advice.clicks), outcome)


def _show_verdict(state: State, advice: Advice) -> Step:
    """Say an answer that names no move, such as whether the hand can still be won."""
    table = _without_selection(state.table)
    words = events.VERDICTS.get(advice.answer, sentence(advice.reason))
    # In an old recording, the answer LINE means that the player was shown the hand's solution.
    revealed = table.last_played if advice.answer == events.LINE else None
    return _concluded(state._replace(hint=()), _helped(table, words, revealed))


def _without_selection(table: AnyTable) -> AnyTable:
    """The table with any selection in the showing hand put down."""
    return table.with_visible(table.visible.settled())


def _helped(table: AnyTable, words: str, revealed: AnyHand | None) -> Outcome[AnyTable]:
    """The outcome of advice: its words, and the table after any charge for it.

    `revealed` is the hand whose moves the advice gives away, if any. Its deal counts as shown.
    """
    charged = table.advised(revealed)
    effects = charged.effects
    if revealed:
        effects += (Revealed(revealed.deal),)
    return Outcome(charged.after, words, effects)


def _offer_finish(state: State, advice: Advice) -> Step:
    """Store the advice's clicks in the hand for the FINISH box to play, if they do win it."""
    hand = state.table.visible
    moves = hand.legal_line(advice.clicks)
    if not moves or not hand.after(*moves).over:
        return state, ()
    table = state.table.with_visible(replace(hand, finish=advice.clicks))
    return _concluded(state, Outcome(table, state.message))
