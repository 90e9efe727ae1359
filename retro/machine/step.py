"""One event in, the next state and its effects out."""

import re
from dataclasses import replace
from typing import Any

from retro.machine import events
from retro.machine.effects import Cue, Effect, Outcome, Shown
from retro.machine.events import Advice, Enter, Event, Press, Reload, TakeOver
from retro.machine.hand import LEFT, MIDDLE, TABLE, Hand
from retro.machine.state import LAUNCHER, State
from retro.machine.table import PRACTICE, Table
from retro.rules.cards import next_deal

Step = tuple[State, tuple[Effect, ...]]


def step(state: State, event: Event, frames: int = 1) -> Step:
    """`frames` is the number since the event before."""
    state = waited(state, frames)
    match event:
        case Press():
            return _press(state, event)
        case Enter():
            return _enter(state, event)
        case Advice():
            return _advise(state, event)
        case TakeOver(game, hand):
            state = state._replace(screen=game, hint=())
            table = replace(state.table.under(hand.rules), practice=hand)
            return _tell(state, Outcome(table, PRACTICE))
        case Reload(progress):
            stays = state.screen != LAUNCHER and progress.tables[state.screen].seated
            return State(progress, state.screen if stays else LAUNCHER, beeps=state.beeps), ()


def waited(state: State, frames: int) -> State:
    return state if state.screen == LAUNCHER else _seat(state, state.table.later(frames))


def _press(state: State, press: Press) -> Step:
    button, target, deal = press
    if state.screen == LAUNCHER:
        if target not in state.progress.tables:
            return state, ()
        table = state.progress.tables[target]
        deal = deal or next_deal(table.shown.deal if table.seated else 0)
        return _enter(state, Enter(target, deal, chosen=False))
    table = state.table
    if button == MIDDLE:  # It is UNDO wherever it falls.
        outcome = table.play(button, TABLE)
    elif target == table.NEW_HAND:
        outcome = table.new_hand(deal or next_deal(table.shown.deal))
    elif target in (events.QUIT, events.EXIT):
        outcome = table.quit()
    elif target == events.RETRY:
        outcome = table.retry()
    elif target == events.HELP:
        state, outcome = _learn(state, events.HELP), Outcome(table, "", (Cue.HELP,))
    else:
        outcome = table.play(button, target if target in table.HAND.TARGETS else TABLE)
    # A hint stays up for as long as it is being followed.
    if (state.hint[:1], button) != ((target,), LEFT) or Cue.BEEP in outcome.effects:
        return _tell(state._replace(hint=()), outcome)
    hint = state.hint if Cue.PICK in outcome.effects else state.hint[1:]
    if moves := outcome.after.shown.legal_line(hint)[0]:
        reason = state.message.partition("\n")[2]
        outcome = outcome._replace(message=_hint_words(outcome.after.shown, moves, "", reason))
    return _tell(state._replace(hint=hint if moves else ()), outcome)


def _enter(state: State, enter: Enter) -> Step:
    shown = state.hand if state.screen == enter.game else None
    state = state._replace(screen=enter.game, hint=())
    table = state.table.under(enter.rules)
    again = enter.chosen and not enter.afresh and table is state.table
    if again and shown and shown.over and shown.deal == enter.deal:
        return _tell(state, table.retry())
    if enter.chosen:
        outcome = table.choose(enter.deal, enter.practice, enter.afresh)
    else:
        outcome = table.visit(enter.deal)
    if not enter.chosen and not _knows(state, "visit"):  # K20
        state = _learn(state, events.HELP)
        outcome = outcome._replace(effects=(*outcome.effects, Cue.HELP))
    return _tell(_learn(state, "visit"), outcome)


def _advise(state: State, advice: Advice) -> Step:
    if state.screen == LAUNCHER or advice.about != state.checksum():
        return state, ()
    moves, end = state.table.shown.legal_line(advice.clicks)
    if advice.answer == "finish":
        table = state.table.showing(replace(state.table.shown, finish=advice.clicks))
        offer = Outcome(table, state.message or table.shown.remark())
        return _tell(state, offer) if moves and end.over else (state, ())
    table = state.table.showing(state.table.shown.settled())
    message = events.ANSWERS[advice.answer] or _sentence(advice.reason)
    hint: tuple[str, ...] = ()
    if advice.answer in events.HINTS:
        if not moves:
            return state, ()
        hint, message = advice.clicks, _hint_words(table.shown, moves, advice.aim, message)
    hand = table.last_played if advice.answer == "line" else table.shown
    shown = (Shown(hand.deal),) if hint or advice.answer == "line" else ()
    table, _, effects = table.advised(hand if shown else None)
    return _tell(state._replace(hint=hint), Outcome(table, message, (*effects, *shown)))


def _hint_words(hand: Hand, moves: tuple[Any, ...], aim: str, reason: str) -> str:
    move = _sentence(f"{hand.describe(*moves)} {aim}")
    return f"{move}\n{reason}" if reason else move


def _sentence(words: str) -> str:
    """A recording keeps no letter case."""
    return re.sub(r"^.|[ajqk][♣♦♥♠]", lambda found: found[0].upper(), words.strip())[:40]


def _tell(state: State, outcome: Outcome[Table[Any]]) -> Step:
    """Seat the table and fill the message line."""
    table, message, effects = outcome
    state = _seat(state, table)
    if Cue.QUIT in effects:
        state = state._replace(screen=LAUNCHER)
    elif table.shown.over:
        message = message or table.result
    elif not message:
        state, message = _teach(state)
    if (aside := table.aside(effects)) and not _knows(state, aside[0]):
        state, message = _learn(state, aside[0]), f"{message}\n{aside[1]}"
    refused = Cue.BEEP in effects
    return state._replace(message=message, refused=refused, beeps=state.beeps + refused), effects


def _teach(state: State) -> tuple[State, str]:
    for lesson, text in (
        *state.table.lessons(),
        (events.HELP, "New here? HELP explains this game"),
    ):
        if not _knows(state, lesson):
            return _learn(state, lesson), text
    return state, ""


def _knows(state: State, lesson: str) -> bool:
    return f"{state.screen}.{lesson}" in state.progress.taught


def _learn(state: State, lesson: str) -> State:
    taught = state.progress.taught | {f"{state.screen}.{lesson}"}
    return state._replace(progress=state.progress._replace(taught=taught))


def _seat(state: State, table: Table[Any]) -> State:
    tables = {**state.progress.tables, state.screen: table}
    return state._replace(progress=state.progress._replace(tables=tables))
