"""What a move is for: the few tactics that short gains use."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import reduce
from typing import NamedTuple

from retro.rules.cards import DEUCE, Card, card_of, name, suit
from retro.rules.gambler import LEFTMOST, Move, Position, in_place, play, route


class Tactic(Enum):
    EXTEND = "Extend a run"
    CLEAR = "Clear the way"
    MAKE_ROOM = "Make room"
    LEAD = "Lead a card"
    BUILD = "Build ahead"
    START = "Start a row"
    SWAP = "Swap rows"
    SPARE = "Spare move"  # Nothing later needs it. A hand only ends when these are made too.


class Purpose(NamedTuple):
    tactic: Tactic
    reason: str  # It ends the sentence "Move the card...".


class _Transfer(NamedTuple):
    """One move of a line, as it turns out."""

    card: Card
    source: int
    box: int
    placed: bool  # Whether the card is then in place.


def purpose(position: Position, line: Sequence[Move]) -> Purpose:
    """The tactic of a line's first move, and a reason that the rest of the line bears out."""
    first, *later = _transfers(position, line)
    if first.box in LEFTMOST:
        tactic = Tactic.SWAP if first.source in LEFTMOST else Tactic.START
        return Purpose(tactic, _deuce_reason(position, first, later))
    if first.placed:
        return Purpose(Tactic.EXTEND, "into its place")
    if first.source in LEFTMOST:
        return Purpose(Tactic.START, "to let a deuce in")
    newcomer = _next_into(first.source, later)
    if newcomer and newcomer.placed:
        return Purpose(Tactic.CLEAR, f"out of the {name(newcomer.card)}'s place")
    follower = _follower(first, later)
    if follower and (not newcomer or later.index(follower) < later.index(newcomer)):
        return Purpose(Tactic.LEAD, f"for the {name(follower.card)} to follow it")
    if newcomer:
        return Purpose(Tactic.MAKE_ROOM, f"to make room for the {name(newcomer.card)}")
    if first.box in in_place(reduce(play, line, position)) and not _next_into(first.box, later):
        return Purpose(Tactic.BUILD, "to where it will pay later")
    return Purpose(Tactic.SPARE, "as it does no harm")


def purposes(position: Position, line: Sequence[Move]) -> Iterator[Purpose]:
    """What each move of a line is for."""
    for made, move in enumerate(line):
        yield purpose(position, line[made:])
        position = play(position, move)


def has_a_spare_move(position: Position, line: Sequence[Move]) -> bool:
    return any(tactic is Tactic.SPARE for tactic, _ in purposes(position, line))


def cards_moved(position: Position, line: Sequence[Move]) -> list[Card]:
    return [transfer.card for transfer in _transfers(position, line)]


def _deuce_reason(position: Position, deuce: _Transfer, later: list[_Transfer]) -> str:
    """Words that say why a deuce is moved to the leftmost column, judging by the `later` moves."""
    three = card_of(DEUCE + 1, suit(deuce.card))
    if position[deuce.box + 1] == three:
        return f"in front of the {name(three)}"
    if _follower(deuce, later):
        return f"to where the {name(three)} can follow"
    newcomer = _next_into(deuce.source, later)
    if not newcomer:
        return "to the left column"
    if deuce.source in LEFTMOST:
        return f"to give its row to the {name(newcomer.card)}"
    return f"to make room for the {name(newcomer.card)}"


def _transfers(position: Position, line: Sequence[Move]) -> Iterator[_Transfer]:
    """Play a line, and yield what each of its moves does."""
    for move in line:
        source, box = route(position, move)
        card = position[source]
        assert card is not None
        position = play(position, move)
        yield _Transfer(card, source, box, box in in_place(position))


def _next_into(cell: int, later: list[_Transfer]) -> _Transfer | None:
    """The first of the later moves that fills a cell."""
    return next((transfer for transfer in later if transfer.box == cell), None)


def _follower(leader: _Transfer, later: list[_Transfer]) -> _Transfer | None:
    """The first later move that puts a card just to the right of the one that `leader` moved. None
    if there is no such move before that card moves again."""
    for transfer in later:
        if transfer.source == leader.box:
            return None
        if transfer.box == leader.box + 1 and transfer.box not in LEFTMOST:
            return transfer
    return None
