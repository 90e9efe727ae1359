"""Gambler's reviews, puzzles and tactics."""

from functools import cache, reduce
from itertools import combinations, pairwise

import pytest

from retro.rules import gambler
from retro.rules.cards import ACE, DECK, name, rank
from retro.solver.deadline import finished
from retro.solver.gambler import judge
from retro.solver.gambler.puzzles import LONGEST_LINE, LONGEST_TRY, puzzles, short_gains
from retro.solver.gambler.setter import Problem
from retro.solver.gambler.short_lines import best_line
from retro.solver.gambler.tactics import Tactic, has_a_spare_move, purpose, purposes
from tests.gambler_positions import best_of, gambler_moves, hand_of, reachable
from tools.count_tactics import hand_of_par
from tools.measure_puzzles import overlap, quality
from tools.rules_of_thumb import hand_played_by

WEAK_LINE = (3, 3, 5, 9, 16, 8, 6, 21, 27, 11, 45, 4, 48, 50, 31, 18, 7, 12, 12, 38, 35, 28, 28)


def pays(position, line):
    return gambler.payout(reduce(gambler.play, line, position))


@cache
def random_hand(deal):
    return hand_played_by(deal, ())


def reviewed(hand):
    return [*filter(None, judge.review(hand))][-1]


def most_within(position, moves):
    """The most that any line of so many moves leaves in place, by trying them all."""
    seen = edge = {position}
    for _ in range(moves):
        edge = {after for before in edge for after in gambler_moves(before)} - seen
        seen = seen | edge
    return max(map(gambler.payout, seen))


@pytest.mark.slow
@pytest.mark.parametrize("effort", [judge.EFFORT, 30])
@pytest.mark.parametrize("hand", [hand_of_par(1), random_hand(3), random_hand(9)[:20]])
def test_every_worth_has_its_line_and_the_costs_add_up(hand, effort, monkeypatch):
    monkeypatch.setattr(judge, "EFFORT", effort)
    review = reviewed(hand)
    for position, worth in zip(hand, review.worths, strict=True):
        assert pays(position, worth.line) == worth.dollars
    for (before, after), worth, cost in zip(
        pairwise(hand), review.worths, review.move_costs, strict=False
    ):
        assert cost == 0 or (cost > 0 and gambler.play(before, worth.line[0]) != after)
    stopping = review.worths[-1].dollars - gambler.payout(hand[-1])
    assert review.cost == sum(review.move_costs) + stopping
    assert review.cost > 0 or effort == 30  # So short a search may find nothing better.
    assert all(review.worths[each.move - 1].dollars >= each.target for each in review.puzzles)


@pytest.mark.slow
def test_a_hand_always_gets_the_same_review_and_its_end_is_exact():
    hand = random_hand(4)
    review = reviewed(hand)
    assert review == reviewed(hand)
    late = [at for at in range(len(hand))[-12:] if reachable(hand[at], gambler_moves, 800)]
    assert len(late) > 5
    assert all(review.worths[at].dollars == gambler.PAY * best_of(hand[at]) for at in late)


def test_a_perfect_hand_costs_nothing_and_sets_no_puzzle():
    start = gambler.deal(5)
    review = reviewed(hand_of(start, reviewed([start]).worths[0].line))
    assert (review.made, review.cost, review.puzzles) == (240, 0, ())


def test_a_deal_with_no_move_costs_nothing():
    assert reviewed([gambler.deal(12055)]).cost == 0


@pytest.mark.slow
def test_puzzles_are_short_proved_and_best_first():
    counts = []
    for hand in map(random_hand, range(1, 13)):
        made, found = gambler.payout(hand[-1]), finished(puzzles(hand))
        for move, target, line in found:
            assert made < target == pays(hand[move - 1], line) and len(line) <= LONGEST_LINE
        rates = [(each.target - made) / len(each.line) for each in found]
        assert rates == sorted(rates, reverse=True)
        counts.append(len(found))
    assert {0, 1, 2} <= set(counts)


@pytest.mark.slow
@pytest.mark.parametrize("deal", [5, 6, 26])
def test_no_puzzle_is_solved_by_chance_has_a_spare_move_or_repeats_another(deal):
    hand = random_hand(deal)
    found = [Problem(hand[move - 1], *rest) for move, *rest in finished(puzzles(hand))]
    assert found and all(overlap(*pair) < 0.5 for pair in combinations(found, 2))
    for each in found:
        measured = quality(each, gambler.payout(hand[-1]), LONGEST_TRY)
        assert measured.by_chance <= 0.2 and not measured.has_spare


def test_a_weak_hand_is_not_offered_its_gain_that_has_a_spare_move():
    hand = hand_of(gambler.deal(19), WEAK_LINE)
    gains = finished(short_gains(hand))
    padded = [each for each in gains if has_a_spare_move(hand[each.move - 1], each.line)]
    assert padded and not set(padded) & set(finished(puzzles(hand)))


@pytest.mark.parametrize("deal", [1, 2, 3])
def test_the_best_short_line_agrees_with_trying_everything(deal):
    start = gambler.deal(deal)
    line = finished(best_line(start, 6))
    assert pays(start, line) == most_within(start, 6) > most_within(start, len(line) - 1)


@pytest.mark.parametrize("deal", [1, 2, 9, 13])
def test_no_short_gain_is_missed(deal):
    hand = random_hand(deal)[-9:]
    found = [puzzle.target for puzzle in finished(short_gains(hand))]
    most = max(most_within(position, LONGEST_LINE) for position in hand)
    assert max(found, default=gambler.payout(hand[-1])) == most


def test_stopping_early_leaves_a_gain_too():
    hand = hand_of_par(3)
    last_gain = max(at for at in range(len(hand)) if pays(hand[at], ()) < pays(hand[-1], ()))
    assert finished(short_gains(hand[: last_gain + 1]))[0].move == last_gain + 1


def arrivals(position, line):
    """Each move of a line: the name of its card, from where, to where, and if that is its place."""
    for before, after in pairwise(hand_of(position, line)):
        (source,) = (cell for cell, card in enumerate(after) if before[cell] and not card)
        box = after.index(before[source])
        yield name(before[source]), source, box, box in gambler.in_place(after)


@pytest.mark.slow
def test_each_reason_is_true_of_the_cards():
    used = set()
    for deal in (1, 2, 5):
        line = reviewed([gambler.deal(deal)]).worths[0].line
        hand = hand_of(gambler.deal(deal), line)
        moves = list(arrivals(hand[0], line))
        for at, (_, source, box, _) in enumerate(moves):
            tactic, reason = purpose(hand[at], line[at:])
            named = reason.split("the ")[-1].removesuffix("'s place").split()[0]
            later = [(card, to, is_placed) for card, _, to, is_placed in moves[at + 1 :]]
            comes_to = {to for card, to, _ in later if card == named}
            if tactic is Tactic.EXTEND:
                assert gambler.payout(hand[at + 1]) > gambler.payout(hand[at])
            elif tactic is Tactic.CLEAR:
                assert (named, source, True) in later
            elif "follow" in reason:
                assert box + 1 in comes_to
            elif "make room" in reason or "its row" in reason:
                assert source in comes_to
            elif "in front" in reason:
                assert name(hand[at][box + 1]) == named and box + 1 in gambler.in_place(
                    hand[at + 1]
                )
            elif tactic is Tactic.SPARE:
                assert not any(to == source for _, to, _ in later)
            else:
                assert source in gambler.LEFTMOST or box in gambler.LEFTMOST
            assert (tactic is Tactic.SWAP) == (
                source in gambler.LEFTMOST and box in gambler.LEFTMOST
            )
        used |= {tactic for tactic, _ in purposes(hand[0], line)}
    assert used >= set(Tactic) - {Tactic.SPARE, Tactic.BUILD}


def test_a_move_that_only_pays_later_is_not_said_to_extend_a_run():
    """The 4♥ follows its three, the 9♣ leaves the head of their row, and the 2♥ comes there."""
    cells = ["9C", "3H", None, "KC", "8C", None, "2H", "4H", "KD", None, None, "KH", "KS"]
    others = [card for card in DECK if card not in cells and rank(card) != ACE]
    start = (*cells, *others)
    line = (2, 5, 6)
    assert [pays(start, line[:made]) - pays(start, ()) for made in (1, 2, 3)] == [0, 0, 15]
    assert purpose(start, line) == (Tactic.BUILD, "to where it will pay later")
