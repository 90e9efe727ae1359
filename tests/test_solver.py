"""The solver, against reference verdicts and against plain searches that use only the rules."""

import csv
import random
from contextlib import suppress
from functools import reduce
from itertools import islice, pairwise, permutations
from pathlib import Path

import pytest

from retro.rules import gambler, klondike
from retro.rules.cards import DECK, SUITS, Refusal, rank, suit
from retro.rules.klondike import DEAL, FOUNDATION, TABLEAU, TALON, Move, Pile
from retro.solver import gambler as gambler_solver
from retro.solver import klondike as klondike_solver
from retro.solver import review
from retro.solver.answer import Answer
from retro.solver.gambler import board, exhaustive, transpositions
from retro.solver.gambler.clicks import clicks
from retro.solver.klondike import refinement, talon
from retro.solver.klondike.layout import CARD, layout_of
from tools import measure_solver

SLICES = 200_000
with (Path(__file__).parent / "data" / "klondike-verdicts.csv").open() as file:
    WINNABLE = {int(row["deal"]): row["verdict"] == "winnable" for row in csv.DictReader(file)}


def answers(search, slices=SLICES):
    return [answer for answer in islice(search, slices) if answer]


def proof(search):
    *guesses, last = answers(search)
    assert last.proved and not any(guess.proved for guess in guesses)
    assert next(search, "ended") == "ended"
    return last


def result(sliced):
    try:
        while True:
            next(sliced)
    except StopIteration as stop:
        return stop.value


def reachable(start, successors, most):
    """Every position that play can lead to, or None if there are too many."""
    seen, stack = {start}, [start]
    while stack and len(seen) <= most:
        fresh = set(successors(stack.pop())) - seen
        seen |= fresh
        stack += fresh
    return None if stack else seen


# Klondike


def legal(position):
    """Each legal move, and the position after it."""
    moves = [DEAL]
    for source in (TALON, *TABLEAU):
        if unit := position.unit(source):
            moves += [Move(source, FOUNDATION)] * klondike.goes_home(unit[-1], position)
            piles = zip(TABLEAU, position.tableau, strict=True)
            moves += [Move(source, to) for to, pile in piles if klondike.builds_on(unit[0], pile)]
        elif source != TALON and position.pile(source).down:
            moves.append(Move(source, source))
    found = {}
    for move in moves:
        with suppress(Refusal):
            found[move] = klondike.play(position, move)
    return found


def can_win(position, most):
    """By trying everything. None if that takes too many positions."""
    seen, stack = set(), [position]
    while stack and len(seen) <= most:
        position = stack.pop()
        if position.won:
            return True
        for after in legal(position).values():
            if (key := after._replace(tableau=frozenset(after.tableau))) not in seen:
                seen.add(key)
                stack.append(after)
    return None if stack else False


def wander(position, chance, moves):
    hand = [position]
    while len(hand) <= moves and (options := legal(hand[-1])):
        hand.append(chance.choice(list(options.values())))
    return hand


def small_klondike(seed):
    """The high cards alone, stacked so that the low ones tend to lie deep, and played a little."""
    chance = random.Random(seed)
    low = chance.randint(7, 9)
    ranks = tuple(low + chance.randint(0, 1) for _ in SUITS)
    cards = [card for card in DECK if rank(card) > ranks[SUITS.index(suit(card))]]
    chance.shuffle(cards)
    stock, piles = [cards.pop() for _ in range(chance.randint(0, 7))], [[] for _ in TABLEAU]
    for at, card in enumerate(sorted(cards, key=lambda card: rank(card) + chance.gauss(0, 2))):
        piles[at if at < 7 and seed % 4 else chance.randrange(3)].append(card)
    tableau = tuple(Pile(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles)
    start = klondike.Position(tuple(stock), (), ranks, tableau)
    return wander(start, chance, chance.randrange(12))[-1]


def standing(position):
    return (
        sum(len(pile.down) for pile in position.tableau),
        position.foundations,
        len(position.stock + position.talon),
    )


def verdict(position):
    line = proof(klondike_solver.search(position)).line
    won = reduce(klondike.play, line, position).won
    assert won or not line
    return won


@pytest.fixture(scope="module")
def small_verdicts():
    positions = map(small_klondike, range(300))
    known = {p: won for p in positions if (won := can_win(p, 600)) is not None}
    assert min(list(known.values()).count(won) for won in (True, False)) > 20
    return known


@pytest.mark.parametrize("deal", [deal for deal in WINNABLE if deal <= 100])
def test_klondike_agrees_with_the_reference_verdicts(deal):
    assert verdict(klondike.deal(deal)) == WINNABLE[deal]


@pytest.mark.parametrize("fronts", [talon.FRONTS, (2, 4, 24)])
def test_klondike_agrees_with_trying_everything(small_verdicts, fronts, monkeypatch):
    monkeypatch.setattr(talon, "FRONTS", fronts)
    assert {position: verdict(position) for position in small_verdicts} == small_verdicts


def test_klondike_stays_right_when_it_has_to_forget(monkeypatch):
    monkeypatch.setattr(talon, "REMEMBERED", 200)
    monkeypatch.setattr(refinement, "NOGOODS", 5)
    for deal in range(1, 13):
        assert verdict(klondike.deal(deal)) == WINNABLE[deal]


def test_the_talon_tops_are_those_that_dealing_shows():
    start = klondike.deal(1)
    for size in range(1, 11):
        for dealt in range(size + 1):
            cards = start.stock[:size]
            position = start._replace(talon=cards[:dealt], stock=cards[dealt:])
            layout = layout_of(position)
            tops = dict.fromkeys(CARD[bit] for bit in talon.tops(layout.talon, layout.dealt))
            assert list(tops) == list(dict.fromkeys(c for _, c in klondike.talon_tops(position)))


def test_every_position_along_a_win_can_be_won():
    position = klondike.deal(2)
    for turn, move in enumerate(proof(klondike_solver.search(position)).line):
        assert turn % 5 or verdict(position)
        position = klondike.play(position, move)
    assert answers(klondike_solver.search(position)) == [Answer((), proved=True)]


def test_a_win_empties_a_pile_only_for_a_king():
    emptied = 0
    for deal in (1, 2, 3, 4, 5):
        position = klondike.deal(deal)
        line = [*proof(klondike_solver.search(position)).line]
        for turn, (source, to) in enumerate(line):
            if source in TABLEAU and to in TABLEAU and not position.pile(source).down:
                emptied += 1
                assert next(move for move in line[turn + 1 :] if move != DEAL).to == source
            position = klondike.play(position, line[turn])
    assert emptied


def test_the_first_guess_makes_progress_unless_the_hand_is_stuck(small_verdicts):
    for position in small_verdicts:
        line = klondike.progress(position)
        assert bool(line) == (not klondike.stuck(position) and not position.won)
        assert not line or standing(reduce(klondike.play, line, position)) != standing(position)


def test_a_hard_deal_gets_a_guess_at_once_and_a_longer_one_later():
    position = klondike.deal(185)
    assert next(klondike_solver.search(position)).line
    first, *_, last = answers(klondike_solver.search(position), 1200)
    assert len(last.line) > len(first.line)
    assert standing(reduce(klondike.play, last.line, position)) != standing(position)


# The review of a hand


@pytest.mark.parametrize("patience", [review.FIRST_PATIENCE, 20])
def test_review_finds_the_losing_move(patience, monkeypatch):
    monkeypatch.setattr(review, "FIRST_PATIENCE", patience)
    hand = wander(klondike.deal(2), random.Random(1), 150)
    losses = answers(review.lost_at(hand))
    at, winnable, line, proved = losses[-1]
    assert proved and winnable == at - 1 and not verdict(hand[at])
    assert reduce(klondike.play, line, hand[winnable]).won
    assert all(loss.at >= at and not loss.proved for loss in losses[:-1])


def test_review_of_a_hand_that_is_alive_or_never_was():
    lost = next(deal for deal, winnable in WINNABLE.items() if not winnable)
    hand = wander(klondike.deal(lost), random.Random(0), 5)
    assert proof(review.lost_at(hand)) == (0, None, (), True)
    alive = proof(review.lost_at([klondike.deal(1)]))
    assert alive[:2] == (None, 0) and reduce(klondike.play, alive.line, klondike.deal(1)).won


# Gambler's


def gambler_moves(position):
    return [gambler.play(position, cell) for cell in gambler.routes(position)]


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
        board.WILD if at in gambler.LEFTMOST and card in board.DEUCES else card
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


def test_gambler_agrees_with_trying_everything(late_ends):
    for position, ends in late_ends.items():
        best = max(len(gambler.in_place(end)) for end in ends)
        assert placed(position, proof(gambler_solver.search(position)).line) == best


def test_the_exhaustive_search_reaches_every_end_of_a_hand(late_ends, monkeypatch):
    reached = set()
    monkeypatch.setattr(exhaustive, "in_place", lambda cells: reached.add(unseated(cells)) or 0)
    for position, ends in late_ends.items():
        reached.clear()
        result(
            exhaustive.ExhaustiveSearch(
                list(board.openings(board.board_of(position))), board.Incumbent()
            ).run()
        )
        assert reached == {unseated(board.board_of(end)) for end in ends}


def test_leftmost_deuces_move_to_the_rows_that_suit_them():
    for seats in permutations(SUITS):
        rows = [
            [f"2{seat}", *(card for card in DECK if suit(card) == own and rank(card) > 2), None]
            for seat, own in zip(seats, SUITS, strict=True)
        ]
        rows[0][0], rows[0][12] = None, rows[0][0]
        position = tuple(card for row in rows for card in row)
        line, end = result(clicks(position, [(0, board.BOX, 0, 12)]))
        assert len(gambler.in_place(end)) == gambler.PERFECT and len(line) <= 6


@pytest.mark.parametrize(("deal", "best"), [(5, 48), (72, 28), (76, 34)])
def test_gambler_lines_improve_up_to_the_best(deal, best):
    position = gambler.deal(deal)
    *guesses, last = answers(gambler_solver.search(position))
    counts = [placed(position, guess.line) for guess in guesses]
    assert all(worse < better for worse, better in pairwise(counts))
    assert last.proved and placed(position, last.line) == best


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
    assert run.slices == 3 and run.proved_by(run.seconds) and not run.proved_by(-1)
    assert run.line_at(run.seconds) == (2,) and run.line_at(-1) == ()
