"""The Gambler's searches, against plain ones, and what all searches share."""

import random
from functools import reduce
from itertools import islice, pairwise, permutations

import pytest

from retro.rules import gambler, klondike
from retro.rules.cards import DECK, SUITS, rank, suit
from retro.solver import gambler as gambler_solver
from retro.solver import klondike as klondike_solver
from retro.solver import review
from retro.solver.answer import Answer
from retro.solver.deadline import finished
from retro.solver.gambler import exhaustive, grid, payouts, transpositions
from retro.solver.gambler.clicks import clicks
from retro.solver.gambler.par import par
from tests.gambler_positions import best_of, gambler_moves, hand_of, reachable
from tests.searches import answers, proof
from tools import measure_solver, rules_of_thumb


def late_gambler(seed):
    chance, hand = random.Random(seed), [gambler.deal(seed)]
    while options := gambler_moves(hand[-1]):
        hand.append(chance.choice(options))
    return hand[max(0, len(hand) - chance.randrange(1, 24))]


def placed(position, line):
    end = reduce(gambler.play, line, position)
    assert not gambler.routes(end)
    return len(gambler.in_place(end))


def unseated(cells):
    """A board without the order of its leftmost deuces."""
    return bytes(
        grid.WILD if at in gambler.LEFTMOST and card in grid.DEUCES else card
        for at, card in enumerate(cells)
    )


@pytest.fixture(scope="module")
def late_ends():
    ends = {}
    for position in map(late_gambler, range(1, 121)):
        if seen := reachable(position, gambler_moves, 800):
            ends[position] = [end for end in seen if not gambler.routes(end)]
    assert len(ends) > 50 and any(gambler.due(position) is not None for position in ends)
    return ends


@pytest.mark.slow
def test_gambler_agrees_with_trying_everything(late_ends):
    for position, ends in late_ends.items():
        best = max(len(gambler.in_place(end)) for end in ends)
        assert placed(position, proof(gambler_solver.search(position)).line) == best


def test_the_exhaustive_search_reaches_every_end_of_a_hand(late_ends, monkeypatch):
    reached = set()
    monkeypatch.setattr(
        exhaustive, "cards_in_place", lambda cells: reached.add(unseated(cells)) or 0
    )
    for position, ends in late_ends.items():
        reached.clear()
        finished(
            exhaustive.ExhaustiveSearch(
                list(grid.openings(grid.grid_of(position))), grid.BestHand()
            ).run()
        )
        assert reached == {unseated(grid.grid_of(end)) for end in ends}


def test_leftmost_deuces_move_to_the_rows_that_suit_them():
    for seats in permutations(SUITS):
        rows = [
            [f"2{lay_out}", *(card for card in DECK if suit(card) == own and rank(card) > 2), None]
            for lay_out, own in zip(seats, SUITS, strict=True)
        ]
        rows[0][0], rows[0][12] = None, rows[0][0]
        position = tuple(card for row in rows for card in row)
        line, end = finished(clicks(position, [(0, grid.BOX, 0, 12)]))
        assert len(gambler.in_place(end)) == gambler.PERFECT and len(line) <= 6


@pytest.mark.slow
@pytest.mark.parametrize(("deal", "best"), [(5, 48), (72, 28), (76, 34)])
def test_gambler_lines_improve_up_to_the_best(deal, best):
    position = gambler.deal(deal)
    *guesses, last = answers(gambler_solver.search(position))
    counts = [placed(position, guess.line) for guess in guesses]
    assert all(worse < better for worse, better in pairwise(counts))
    assert last.proved and placed(position, last.line) == best


def test_par_plays_to_the_end_and_beats_chance():
    deals = range(1, 21)
    cards = [placed(gambler.deal(deal), finished(par(gambler.deal(deal)))) for deal in deals]
    assert sum(cards) > 1.3 * sum(rules_of_thumb.cards_placed(deal, ()) for deal in deals)
    assert finished(par(gambler.deal(12055))) == ()


def test_the_rules_of_thumb_beat_chance():
    chance, taught = (
        sum(rules_of_thumb.cards_placed(deal, rules) for deal in range(1, 101))
        for rules in ((), rules_of_thumb.RULES[:4])
    )
    assert taught > 1.2 * chance


@pytest.mark.slow
@pytest.mark.parametrize("glance", [payouts.FIRST_PATIENCE, 1])
def test_payouts_agree_with_trying_everything(late_ends, glance, monkeypatch):
    monkeypatch.setattr(payouts, "FIRST_PATIENCE", glance)
    drops, starts = 0, sorted(late_ends, key=lambda position: len(late_ends[position]))
    for seed, start in enumerate(starts[:3] + starts[-14:]):
        chance, hand = random.Random(seed), [start]
        # Every third hand is given up early.
        while (options := gambler_moves(hand[-1])) and (seed % 3 or len(hand) < 4):
            hand.append(chance.choice(options))
        best = [best_of(position) for position in hand]
        charts = answers(review.payouts(hand))
        for chart in charts:
            for position, most, (cards, proved, line) in zip(hand, best, chart, strict=True):
                assert placed(position, line) == cards and (cards == most or not proved)
        assert all(payout.proved for payout in charts[-1])
        drops += best[0] > best[-1]
    assert drops > 3


@pytest.mark.slow
def test_payouts_of_a_whole_hand_are_soon_of_use():
    hand = hand_of(gambler.deal(5), finished(par(gambler.deal(5))))
    cards = [payout.cards for payout in answers(review.payouts(hand), 20_000)[-1]]
    assert cards == sorted(cards, reverse=True)
    assert (cards[0], cards[-1]) == (gambler.PERFECT, len(gambler.in_place(hand[-1])))


def test_a_deal_with_no_first_move_is_proved_at_once():
    assert answers(gambler_solver.search(gambler.deal(12055)), 100)[-1] == Answer((), proved=True)


def test_the_table_forgets_but_never_errs_or_outgrows_its_bound(monkeypatch):
    monkeypatch.setattr(transpositions, "SHARDS", 8)
    table, keys = (
        transpositions.TranspositionTable(4, 4),
        [number.to_bytes(4) for number in range(1, 20_000)],
    )
    for key in keys:
        assert table.get(key) is None
        table.put(key, key[::-1])
        assert table.get(key) == key[::-1]
    kept = {key: value for key in keys if (value := table.get(key))}
    assert all(value == key[::-1] for key, value in kept.items())
    assert 7 * transpositions.SLOTS < len(kept) <= 8 * transpositions.SLOTS


@pytest.mark.parametrize(
    ("solver", "rules"), [(klondike_solver, klondike), (gambler_solver, gambler)]
)
def test_a_search_repeats_itself_slice_for_slice(solver, rules):
    first, second = (list(islice(solver.search(rules.deal(15)), 500)) for _ in range(2))
    assert first == second and None in first


def test_a_measured_run_tells_what_was_known_when():
    run = measure_solver.run(iter([None, Answer((1,), False), Answer((2,), True)]), float("inf"))
    assert (run.cost.slices, run.cost.proved) == (3, True)
    assert run.line_at(run.cost.seconds) == (2,) and run.line_at(-1) == ()
