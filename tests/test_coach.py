"""The coach: it is fair, it never loops, its reasons are true, and it plays well."""

import base64
import random
import zlib
from collections.abc import Iterator
from itertools import islice
from operator import mul

import pytest

from retro.rules.cards import DECK, RANK_NAMES, SUITS, Refusal, is_red, rank, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    RULES,
    TABLEAU,
    TALON,
    Move,
    Pile,
    Position,
    builds_on,
    deal,
    goes_home,
    moving,
    play,
    stuck,
    talon_tops,
)
from retro.solver.coach import Tip, advise, play_out, search, seen
from retro.solver.coach.features import ROWS, SLOTS
from retro.solver.coach.network import NEURONS, WIDTH, Network
from retro.solver.coach.weights import PACKED
from retro.solver.deadline import finished

every_rule_set = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
MOVES = [Move(a, b) for a in (TALON, *TABLEAU, *FOUNDATIONS) for b in (*TABLEAU, FOUNDATION)]
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))


@pytest.fixture
def erratic(monkeypatch):
    """A judge whose mind any change of board changes."""
    monkeypatch.setattr(Network, "odds", lambda _, cards: hash(tuple(cards)) % 1009 / 50 - 10)


def test_the_coach_yields_nothing_but_pauses():
    assert set(advise(seen(deal(1)))) == {None}


def tip_for(position: Position) -> Tip | None:
    return finished(advise(seen(position)))


def after(position: Position, moves) -> Position:
    for move in moves:
        position = play(position, move)
    return position


def wandered(position: Position, clicks: int, chance: random.Random) -> Position:
    """Where aimless play leads, which is seldom where the coach would go."""
    for _ in range(clicks):
        for move in chance.sample([*MOVES, DEAL], len(MOVES) + 1):
            try:
                position = play(position, move)
                break
            except Refusal:
                continue
    return position


def followed(position: Position) -> Iterator[tuple[Position, Tip]]:
    while tip := tip_for(position):
        yield position, tip
        position = after(position, tip.moves)


def clicked_through(position: Position) -> Position:
    """Ask again after every click, and fail at a position met before."""
    met = set()
    while tip := tip_for(position):
        assert position not in met
        met.add(position)
        position = play(position, tip.moves[0])
    return position


def arranged(rules: str, home: tuple[int, ...], *runs: str, stock: str = "") -> Position:
    """Every card that is not named lies face down under the first run."""
    ups = [tuple(run.split()) for run in runs] + [()] * (7 - len(runs))
    named = {*stock.split(), *(card for up in ups for card in up)}
    down = tuple(c for c in DECK if c not in named and rank(c) > home[SUITS.index(suit(c))])
    piles = tuple(Pile(down if at == 0 else (), up) for at, up in enumerate(ups))
    return Position(tuple(stock.split())[::-1], (), home, piles, RULES[rules])


@every_rule_set
def test_shuffling_the_face_down_cards_changes_neither_the_view_nor_the_tip(rules):
    chance = random.Random(1)
    for number in range(1, 4):
        position = wandered(deal(number, rules), 15, chance)
        cards = [card for pile in position.tableau for card in pile.down]
        deck = iter(chance.sample(cards, len(cards)))
        piles = (Pile(tuple(next(deck) for _ in down), up) for down, up in position.tableau)
        other = position._replace(tableau=tuple(piles))
        assert other != position
        assert {seen(other)} == {seen(position)}
        assert not any(repr(card) in repr(seen(position)) for card in cards)
        assert tip_for(other) == tip_for(position)


@every_rule_set
def test_asking_after_every_click_ends_in_a_won_or_stuck_hand(rules):
    end = clicked_through(wandered(deal(4, rules), 60, random.Random(4)))
    assert end.won or stuck(end)


@every_rule_set
def test_no_judgement_however_bad_makes_it_loop(rules, erratic):
    for number in range(1, 4):
        clicked_through(wandered(deal(number, rules), 60 * number, random.Random(number)))


def test_a_card_comes_back_from_home_only_if_the_next_tip_cannot_be_undone(monkeypatch):
    """The judge here wants the five of hearts wherever it is not."""

    def contrary(setting, board, options, network):
        yield
        return tuple(step for step in options if step.card == 4 * 4 + 3)[:1]

    monkeypatch.setattr(search, "search", contrary)
    clicked_through(arranged("draw3", (0, 0, 5, 0), "4S", "6C"))


@every_rule_set
def test_dealing_round_the_stock_does_not_change_the_move(rules, erratic):
    for number in range(1, 4):
        position, advised = deal(number, rules), set()
        for _ in range(10):
            *deals, move = tip_for(position).moves
            advised.add((moving(after(position, deals), move), move.to))
            position = play(position, DEAL)
        assert len(advised) == 1


def test_dealing_towards_a_tip_keeps_the_tip():
    position = arranged("draw3", (9, 9, 9, 9), "QS", stock="KC KS QC JC JS KH")
    tip = tip_for(position)
    assert tip.moves == (DEAL, DEAL, Move(TALON, "tableau.2"))
    assert tip.reason == "makes a place for the black queen"
    assert tip_for(play(position, DEAL)) == Tip(tip.moves[1:], tip.reason)


def test_under_the_1988_rules_turning_a_card_is_a_tip_of_its_own():
    position = arranged("1988", (9, 9, 9, 9), "", "TC")
    assert tip_for(position).moves == (Move("tableau.1", "tableau.1"),)


def test_only_the_modern_rules_bring_a_card_back():
    layout = (0, 0, 5, 0), "4S", "6C"
    back = Tip((Move("foundation.3", "tableau.2"),), "makes a place for a black 4")
    assert tip_for(arranged("draw3", *layout)) == back
    assert tip_for(arranged("1988", *layout)) is None


def test_only_the_modern_rules_split_a_run():
    layout = (0, 0, 0, 7), "8S 7H", "8C"
    split = Tip((Move("tableau.1", "tableau.2"),), "lets the 8 of spades go home")
    assert tip_for(arranged("draw1", *layout)) == split
    assert tip_for(arranged("1988", *layout)) is None


def test_a_pile_is_emptied_only_for_a_king():
    others = "9H", "TS", "3C", "3S", "5C", "5S"
    room = Tip((Move("tableau.2", "tableau.3"),), "makes room for a king")
    assert tip_for(arranged("1988", (0, 0, 0, 0), "KD", *others)) == room
    assert tip_for(arranged("1988", (0, 0, 0, 0), "QD", *others)) is None


def true_reasons(before: Position, tip: Tip) -> Iterator[str]:
    """All that can truly be said of a tip, worked out from the rules alone."""
    *deals, move = tip.moves
    ready = after(before, deals)
    now = play(ready, move)
    if move.source == move.to:
        yield "shows a new card"
        return
    card = moving(ready, move)[0]
    if move.source == TALON:
        yield "gets a card out of the stock"
        for new in {c for _, c in talon_tops(now)} - {c for _, c in talon_tops(before)}:
            yield "brings new stock cards within reach"
            yield f"lets you reach the {in_full(new)}"
    elif move.source in TABLEAU:
        down, up = before.pile(move.source)
        if card != up[0]:
            yield f"uncovers the {in_full(up[up.index(card) - 1])}"
        elif not down:
            yield (
                "gets the pile's last card home"
                if move.to == FOUNDATION
                else "makes room for a king"
            )
        else:
            yield "frees a face-down card"
            others = [len(pile.down) for pile in before.tableau if pile.down != down]
            if len(down) > max(others):
                yield "frees the longest pile"
            if len(down) + sum(others) == 1:
                yield "frees the last face-down card"
    if move.to == FOUNDATION:
        if rank(card) == 1:
            yield "starts a foundation"
        guests = [c for c in DECK if builds_on(c, Pile((), (card,))) and rank(c) > 1]
        if all(rank(c) <= now.foundations[SUITS.index(suit(c))] for c in guests):
            yield "no card needs to be built on it"
    for other in DECK:
        covered = any(other in pile.up[:-1] for pile in before.tableau)
        bared = covered and any(pile.up[-1:] == (other,) for pile in now.tableau)
        if goes_home(other, now) and (bared or not goes_home(other, before)):
            yield f"lets the {in_full(other)} go home"
        if move.to in TABLEAU and builds_on(other, now.pile(move.to)):
            for article in "a", "the":
                colour = "red" if is_red(other) else "black"
                yield f"makes a place for {article} {colour} {RANK_NAMES[rank(other)]}"


def in_full(card: str) -> str:
    return f"{RANK_NAMES[rank(card)]} of {SUIT_NAMES[suit(card)]}"


@every_rule_set
def test_a_tip_is_deals_and_one_move_with_a_short_true_reason(rules):
    for position, tip in followed(deal(2, rules)):
        assert set(tip.moves[:-1]) <= {DEAL} and tip.moves[-1] != DEAL
        assert tip.reason == tip.reason.lower() and len(tip.reason) <= 36
        assert tip.reason in true_reasons(position, tip)


def test_playing_out_is_following_the_tips():
    start = deal(3, RULES["1988"])
    assert finished(play_out(start)) == sum((tip.moves for _, tip in followed(start)), ())


def test_it_wins_deals_that_greedy_play_loses():
    for number in 1, 2, 4, 9, 11, 13:
        start = deal(number, RULES["draw3"])
        assert after(start, finished(play_out(start))).won


def test_the_packed_arithmetic_agrees_with_plain_arithmetic():
    weights = (w / 64 for w in memoryview(zlib.decompress(base64.b64decode(PACKED))).cast("b"))
    first = [list(islice(weights, WIDTH)) for _ in range(ROWS)]
    *second, bias, output, (last,) = [list(islice(weights, NEURONS)) for _ in range(WIDTH + 3)]
    chance = random.Random(1)
    cards = [tuple(chance.choices(range(ROWS), k=SLOTS)) for _ in range(52)]
    pooled = [
        sum(max(0, sum(first[row][i] for row in card)) for card in cards) / 8 for i in range(WIDTH)
    ]
    neurons = [bias[j] + sum(map(mul, pooled, (row[j] for row in second))) for j in range(NEURONS)]
    plain = last + sum(max(0, neuron) * w for neuron, w in zip(neurons, output, strict=True))
    assert Network().odds(cards) == pytest.approx(plain)
