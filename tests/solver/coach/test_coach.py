"""The coach: it is fair, it never loops, its reasons are true, and it plays well."""

import base64
import random
import zlib
from collections.abc import Iterator
from itertools import islice
from operator import add, mul

import pytest

from retro.rules.cards import DECK, RANK_NAMES, SUITS, is_red, rank, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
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
from retro.solver.coach import Tip, advise, foresight, network, plan_from, play_out, seen
from retro.solver.coach.features import FIRST_ROWS, ROWS
from retro.solver.coach.network import NEURONS, ONE, POOL, WIDTH
from retro.solver.coach.weights import PACKED
from retro.solver.deadline import finished
from tests.klondike_positions import (
    after,
    arranged,
    every_rule_set,
    followed,
    looked_through,
    never_shown,
    reshuffled,
    tip_for,
)
from tools.players import careless, greedy

SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))


@pytest.fixture
def erratic(monkeypatch):
    """A judge whose mind any change of board changes."""
    for module in "search", "first_pass":
        monkeypatch.setattr(
            f"retro.solver.coach.{module}.odds_of", lambda _, board: hash(board) % 1009 / 150 - 4
        )


def test_the_coach_yields_nothing_but_pauses():
    assert set(advise(seen(looked_through(deal(1))))) == {None}


def wandered(position: Position, clicks: int, seed: int) -> Position:
    """Where aimless play leads, which is seldom where the coach would go."""
    return after(position, careless(position, clicks, seed))


def clicked_through(position: Position) -> Position:
    """Ask again after every click, and fail at a position met before."""
    met = set()
    while tip := tip_for(position):
        assert position not in met
        met.add(position)
        position = play(position, tip.moves[0])
    return position


@every_rule_set
def test_shuffling_the_unseen_cards_changes_neither_the_view_nor_the_tip(rules):
    for number in range(1, 13):
        position = wandered(deal(number, rules), 2 * number, number)
        other = reshuffled(position, number)
        assert other != position
        assert {seen(other)} == {seen(position)}
        assert not any(repr(card) in repr(seen(position)) for card in never_shown(position))
        assert tip_for(other) == tip_for(position)


@every_rule_set
def test_it_plays_an_ace_and_then_looks_through_the_stock(rules):
    start = arranged(rules.name, (0, 0, 0, 0), "9C", "AH", stock="2C 3C 4C 5C 6C 7C")
    ace, look = finished(plan_from(start._replace(unseen=6)))
    assert ace == Tip((Move("tableau.2", FOUNDATION),), "starts a foundation")
    assert look == Tip((DEAL,) * (6 // rules.draw), "seeing the whole stock costs nothing")


def test_in_a_first_pass_it_takes_a_good_card_that_will_not_come_round_again():
    start = arranged("draw3", (5, 5, 5, 5), "7D", "9H", stock="7H 8S 6C 9S 9D 9C")
    position = after(start._replace(unseen=6), [DEAL, Move(TALON, FOUNDATION)])
    assert tip_for(position).moves == (Move(TALON, "tableau.2"),)


@pytest.mark.slow
@every_rule_set
def test_asking_after_every_click_ends_in_a_won_or_stuck_hand(rules):
    end = clicked_through(wandered(deal(4, rules), 60, 4))
    assert end.won or stuck(end)


@pytest.mark.slow
@every_rule_set
def test_no_judgement_however_bad_makes_it_loop_or_fall_silent(rules, erratic):
    for number in range(1, 7):
        end = clicked_through(wandered(deal(number, rules), 5 * number**2, number))
        assert end.won or stuck(end)


def test_it_has_a_tip_where_only_a_long_way_round_is_left():
    deals = [DEAL] * 3
    home = Move(TALON, FOUNDATION)
    to = {pile: Move(TALON, f"tableau.{pile}") for pile in (2, 3, 5)}
    line = [Move("tableau.6", FOUNDATION)] * 2 + [DEAL, home, to[3], to[3], *deals, home, home]
    line += [to[5], home, to[3], to[2], Move("tableau.3", "tableau.2"), DEAL, DEAL, *[home] * 3]
    position = looked_through(after(deal(4382, RULES["draw3"]), line))
    [move] = tip_for(position).moves
    assert (moving(position, move), position.pile(move.to).up[-1]) == (("6S",), "7D")
    clicked_through(position)


def test_two_cards_come_back_from_home_if_nothing_else_frees_a_card():
    position = arranged("draw3", (0, 0, 5, 6), "4C", "7D")
    first, second, third = islice((tip.moves for _, tip in followed(position)), 3)
    assert first + second + third == tuple(
        Move(source, "tableau.2") for source in ("foundation.4", "foundation.3", "tableau.1")
    )


@every_rule_set
def test_dealing_round_the_stock_does_not_change_the_move(rules, erratic):
    for number in range(1, 4):
        position, advised = looked_through(deal(number, rules)), set()
        for _ in range(10):
            *deals, move = tip_for(position).moves
            advised.add((moving(after(position, deals), move), move.to))
            position = play(position, DEAL)
        assert len(advised) == 1


def test_a_move_that_can_wait_is_left_until_the_new_card_is_seen(erratic):
    position = arranged("draw1", (0, 0, 0, 0), "4S", "5H", "9C", "QD", stock="8H JS 7C")
    assert tip_for(position).moves == (Move("tableau.1", "tableau.2"),)


@pytest.mark.slow
@every_rule_set
def test_a_tip_weighs_a_few_thousand_boards_at_most(rules):
    for number in range(1, 5):
        pauses = list(advise(seen(looked_through(deal(number, rules)))))
        assert len(pauses) < 2 * foresight.BOARDS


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


def true_reasons(before: Position, tip: Tip) -> set[str]:
    """All that can truly be said of a tip, worked out from the rules alone."""
    *deals, move = tip.moves
    ready = after(before, deals)
    now = play(ready, move)
    if move == DEAL:
        return set(true_of_dealing(before, now))
    if move.source == move.to:
        return {"shows a new card"}
    card = moving(ready, move)[0]
    reasons = set(true_of_other_cards(before, now, move))
    if move.source == TALON:
        reasons.update(true_of_a_stock_card(before, now))
    if move.source in TABLEAU:
        reasons.update(true_of_a_piles_card(before, move, card))
    if move.to == FOUNDATION:
        reasons.update(true_of_going_home(now, card))
    return reasons


def within_reach(position: Position) -> set[str]:
    return {card for _, card in talon_tops(position)}


def true_of_dealing(before: Position, now: Position) -> Iterator[str]:
    if before.unseen:
        yield "shows more of the stock"
    if not now.unseen and within_reach(before) <= within_reach(now):
        yield "seeing the whole stock costs nothing"


def true_of_a_stock_card(before: Position, now: Position) -> Iterator[str]:
    yield "gets a card out of the stock"
    for new in within_reach(now) - within_reach(before):
        yield "brings new stock cards within reach"
        yield f"lets you reach the {in_full(new)}"


def true_of_a_piles_card(before: Position, move: Move, card: str) -> Iterator[str]:
    down, up = before.pile(move.source)
    if card != up[0]:
        yield f"uncovers the {in_full(up[up.index(card) - 1])}"
    elif not down:
        yield "gets the pile's last card home" if move.to == FOUNDATION else "makes room for a king"
    else:
        yield "frees a face-down card"
        others = [len(pile.down) for pile in before.tableau if pile.down != down]
        if len(down) > max(others):
            yield "digs where most cards are face down"
        if len(down) + sum(others) == 1:
            yield "frees the last face-down card"


def true_of_going_home(now: Position, card: str) -> Iterator[str]:
    if rank(card) == 1:
        yield "starts a foundation"
    guests = [c for c in DECK if builds_on(c, Pile((), (card,))) and rank(c) > 1]
    if all(rank(c) <= now.foundations[SUITS.index(suit(c))] for c in guests):
        yield "no card needs to be built on it"


def true_of_other_cards(before: Position, now: Position, move: Move) -> Iterator[str]:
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


@pytest.mark.slow
@every_rule_set
def test_a_tip_is_deals_and_one_move_with_a_short_true_reason(rules):
    for start in deal(2, rules), wandered(deal(3, rules), 12, 3):
        for position, tip in followed(start):
            assert set(tip.moves[:-1]) <= {DEAL}
            assert tip.moves[-1] != DEAL or position.unseen
            assert tip.reason == tip.reason.lower() and len(tip.reason) <= 36
            assert tip.reason in true_reasons(position, tip)


@pytest.mark.slow
def test_playing_out_is_following_the_tips():
    start = deal(3, RULES["1988"])
    assert finished(play_out(start)) == sum((tip.moves for _, tip in followed(start)), ())


@pytest.mark.slow
def test_it_wins_far_more_deals_than_greedy_play():
    starts = [deal(number, RULES["draw3"]) for number in range(1, 13)]
    by_coach = [start for start in starts if after(start, finished(play_out(start))).won]
    by_greed = [start for start in starts if after(start, greedy(start)).won]
    assert len(by_coach) >= len(by_greed) + 3


def test_the_packed_arithmetic_agrees_with_plain_arithmetic():
    weights = (w / ONE for w in memoryview(zlib.decompress(base64.b64decode(PACKED))).cast("b"))
    first = [list(islice(weights, WIDTH)) for _ in range(ROWS)]
    *second, bias, output, (last,) = [list(islice(weights, NEURONS)) for _ in range(WIDTH + 3)]
    chance = random.Random(1)
    cards = [tuple(chance.randrange(13) for _ in FIRST_ROWS) for _ in range(52)]
    rows = [[first[row] for row in map(add, FIRST_ROWS, card)] for card in cards]
    pooled = [
        sum(max(0, sum(row[i] for row in card)) for card in rows) / POOL for i in range(WIDTH)
    ]
    neurons = [bias[j] + sum(map(mul, pooled, (row[j] for row in second))) for j in range(NEURONS)]
    plain = last + sum(max(0, neuron) * w for neuron, w in zip(neurons, output, strict=True))
    assert network.output_for(cards) == pytest.approx(plain)
