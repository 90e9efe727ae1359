"""The Klondike search under each set of rules, against reference verdicts and plain searches."""

import csv
import random
from contextlib import suppress
from functools import cache, partial, reduce
from itertools import count, islice, product

import pytest

from retro.rules import klondike
from retro.rules.cards import DECK, SUITS, Refusal, rank, suit
from retro.rules.klondike import DEAL, FOUNDATION, FOUNDATIONS, RULES, TABLEAU, TALON, Move, Pile
from retro.solver import review
from retro.solver.answer import Answer
from retro.solver.deadline import finished
from retro.solver.klondike import learned, locks, refinement, search, split_runs, talon
from retro.solver.klondike.card_sets import BIT, CARD
from retro.solver.klondike.constraints import going_home, into_gap, onto, past_of
from retro.solver.klondike.layout import layout_of
from retro.solver.klondike.relaxation import sent_home
from retro.solver.klondike.shorten import shorten
from tests.paths import DATA
from tests.searches import answers, proof

every_set = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def reference(name):
    with (DATA / name).open() as file:
        return {
            (int(row["deal"]), RULES[row.get("rules", "1988")]): row["verdict"] == "winnable"
            for row in csv.DictReader(file)
        }


ORIGINAL, MODERN = reference("klondike-verdicts.csv"), reference("modern-verdicts.csv")


def legal(position):
    """Each legal move, and the position after it."""
    moves, piles = [DEAL], dict(zip(TABLEAU, position.tableau, strict=True))
    moves += [Move(place, place) for place, pile in piles.items() if pile.down and not pile.up]
    for source in (TALON, *TABLEAU, *FOUNDATIONS):
        unit = position.unit(source)
        if unit:
            if klondike.goes_home(unit[-1], position):
                moves.append(Move(source, FOUNDATION))
            fitting = product(unit, piles)
            moves += [Move(source, to) for c, to in fitting if klondike.builds_on(c, piles[to])]
    found = {}
    for move in moves:
        with suppress(Refusal):
            found[move] = klondike.play(position, move)
    return found


def can_reach(start, goal, most):
    """By trying everything. None if that takes too many positions."""
    seen, stack = set(), [start]
    while stack and len(seen) <= most:
        position = stack.pop()
        if goal(position):
            return True
        for after in sorted(legal(position).values(), key=lambda p: sum(standing(p))):
            key = after._replace(tableau=frozenset(after.tableau))
            if key not in seen:
                seen.add(key)
                stack.append(after)
    return None if stack else False


def standing(position):
    unseen = sum(len(pile.down) for pile in position.tableau)
    return -3 * unseen, -3 * len(position.stock + position.talon), sum(position.foundations)


def ahead(position, start):
    return standing(position) > standing(start)


def wander(position, chance, moves):
    hand = [position]
    for _ in range(moves):
        options = legal(hand[-1])
        if not options:
            break
        hand.append(chance.choice(list(options.values())))
    return hand


def small(seed, rules, lowest=(4, 9)):
    """The high cards alone, stacked so that the low ones tend to lie deep, and played a little."""
    chance = random.Random(seed)
    low = chance.randint(*lowest)
    ranks = tuple(low + chance.randint(0, 2) for _ in SUITS)
    cards = [card for card in DECK if rank(card) > ranks[SUITS.index(suit(card))]]
    chance.shuffle(cards)
    stock, piles = [cards.pop() for _ in range(chance.randint(0, 7))], [[] for _ in TABLEAU]
    for at, card in enumerate(sorted(cards, key=lambda card: rank(card) + chance.gauss(0, 2))):
        piles[at if at < 7 and seed % 4 else chance.randrange(3)].append(card)
    tableau = tuple(Pile(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles)
    start = klondike.Position(tuple(stock), (), ranks, tableau, rules)
    return wander(start, chance, chance.randrange(12))[-1]


def verdict(position):
    line = proof(search(position)).line
    won = reduce(klondike.play, line, position).won
    assert won or not line
    return won


def layout(*piles, rules, stock="", foundations=(9, 9, 9, 9)):
    """Each pile is its cards, bottom first, with only the last face up."""
    cards = [tuple(pile.split()) for pile in (*piles, *[""] * (7 - len(piles)))]
    tableau = tuple(Pile(pile[:-1], pile[-1:]) for pile in cards)
    return klondike.Position(tuple(stock.split())[::-1], (), foundations, tableau, rules)


@cache
def winnable(position):
    return can_reach(position, lambda position: position.won, 120)


@pytest.mark.slow
def test_1988_agrees_with_the_reference_verdicts():
    known = {key: won for key, won in ORIGINAL.items() if key[0] <= 60}
    assert {key: verdict(klondike.deal(*key)) for key in known} == known


@pytest.mark.slow
def test_the_modern_sets_agree_with_the_reference_verdicts():
    assert {key: verdict(klondike.deal(*key)) for key in MODERN} == MODERN


@pytest.mark.slow
@every_set
@pytest.mark.parametrize("fronts", [talon.FRONTS, (2, 4, 52)])
def test_no_loss_is_won_by_trying_everything(rules, fronts, monkeypatch):
    monkeypatch.setattr(talon, "FRONTS", fronts)
    positions = [small(seed, rules) for seed in range(100)]
    checks = [winnable(position) for position in positions if not verdict(position)]
    assert True not in checks and checks.count(False) > 5 and len(checks) < 80


def broken_together(start, constraints, most):
    """Each set of the constraints that some line of play breaks, by trying everything."""
    first = layout_of(start)
    seen, queue = set(), [(start, first.moved, frozenset())]
    for position, moved, broken in islice(queue, most):
        # Today's rules let cards come back, so all that can have gone home count as home.
        home = layout_of(position).home
        if start.rules.modern:
            home = sent_home(home, moved)
        past = past_of(home, moved, first.opened(moved))
        for move, after in legal(position).items():
            card = made = 0
            if move.to not in (TALON, move.source):
                card, hosts = BIT[klondike.moving(position, move)[0]], position.unit(move.to)
                if move.to == FOUNDATION:
                    made = going_home(card)
                elif hosts:
                    made = onto(card, BIT[hosts[-1]])
                elif card & first.bottoms & ~moved:  # From one gap to another.
                    continue
                else:
                    made = into_gap(card)
            now = broken | {
                rule for rule in constraints if rule.barred & made and not rule.until & past
            }
            key = after._replace(tableau=frozenset(after.tableau)), moved | card, now
            if key not in seen:
                seen.add(key)
                queue.append((after, moved | card, now))
    return {broken for _, _, broken in queue}


def check_branches(position, monkeypatch):
    """Check that no line of play breaks every choice of a branching. Tells how many there were."""
    violations, add = [], learned.Learned.add_clause
    with monkeypatch.context() as patch:
        patch.setattr(learned.Learned, "add_clause", lambda *a: violations.append(a[1]) or add(*a))
        verdict(position)
    constraints = {rule for choices in violations for choice in choices for rule in choice}
    if constraints:
        for broken in broken_together(position, constraints, 150):
            for choices in violations:
                assert any(broken.isdisjoint(choice) for choice in choices)
    return len(violations)


@pytest.mark.slow
@every_set
def test_every_line_of_play_keeps_one_choice_of_each_branching(rules, monkeypatch):
    assert sum(check_branches(small(seed, rules), monkeypatch) for seed in range(20)) > 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2891, 3885, 6221, 6469, 9674])
def test_twins_that_cannot_trade_places(seed, monkeypatch):
    def watched(*given):
        found.append(locks.locked_twins(*given))
        return found[-1]

    position = small(seed, RULES["draw1"], lowest=(6, 9))
    found = []
    monkeypatch.setattr(split_runs, "locked_twins", watched)
    check_branches(position, monkeypatch)
    won = verdict(position)
    assert any(found) and (won or not winnable(position))
    # With no word of the lock, the search must rule out one order of moves at a time.
    monkeypatch.setattr(split_runs, "locked_twins", lambda *_: [])
    check_branches(position, monkeypatch)
    assert verdict(position) == won


def test_progress_may_need_a_card_back_from_home_or_a_run_split():
    def hand(*piles, **given):
        return layout(*piles, rules=RULES["draw3"], **given)

    back = hand("KC 4H", "KD 6D", foundations=(5, 0, 0, 0))
    assert klondike.progress(back) == ((FOUNDATIONS[0], TABLEAU[1]), TABLEAU[:2])
    split = hand("KC 8S", "KD 8C", foundations=(0, 0, 0, 7))
    split = split.with_pile(TABLEAU[0], Pile(("KC",), ("8S", "7H")))
    assert klondike.progress(split) == (TABLEAU[:2], (TABLEAU[0], FOUNDATION))
    for position in (back, split):
        assert klondike.stuck(position._replace(rules=klondike.ORIGINAL))
    assert klondike.stuck(hand("KC 4S", "KD 6D", foundations=(5, 0, 0, 0)))


@pytest.mark.slow
@every_set
def test_the_search_stays_right_when_it_has_to_forget_and_restart(rules, monkeypatch):
    monkeypatch.setattr(talon, "REMEMBERED", 200)
    monkeypatch.setattr(learned, "NOGOODS", 5)
    monkeypatch.setattr(refinement, "BRANCHINGS", 6)
    monkeypatch.setattr(refinement, "FIRST_PATIENCE", 1)
    monkeypatch.setattr(refinement, "TALON_PATIENCE", 3)
    known = [(key, won) for key, won in (ORIGINAL | MODERN).items() if key[1] == rules]
    for key, won in known[:6]:
        assert verdict(klondike.deal(*key)) == won


@every_set
def test_the_example_in_the_docs(rules, monkeypatch):
    piles = ("KS TC JD", "TS QC TD TH JH", "QS", "JC KC", "JS KD", "QD KH", "QH")
    position = layout(*piles, rules=rules)
    assert verdict(position) and check_branches(position, monkeypatch) == 1


@every_set
def test_a_long_stock_is_dealt_by_the_rules_to_its_end(rules):
    # Dealing in threes shows no ace and no king.
    cards = list(DECK[4:48])
    for at, card in zip(range(24, 48, 3), DECK[:4] + DECK[48:], strict=True):
        cards.insert(at, card)
    position = layout(rules=rules, stock=" ".join(cards), foundations=(0, 0, 0, 0))
    assert verdict(position) == (rules.draw == 1)


def test_the_talon_tops_are_those_that_dealing_shows():
    start = klondike.deal(1)
    for size in range(1, 11):
        for dealt in range(size + 1):
            cards = start.stock[:size]
            position = start._replace(talon=cards[:dealt], stock=cards[dealt:])
            bits = layout_of(position).talon
            tops = [CARD[bit] for bit in talon.tops(bits, dealt)]
            assert tops == list(dict.fromkeys(c for _, c in klondike.talon_tops(position)))


@every_set
def test_every_position_along_a_win_can_be_won(rules):
    position = klondike.deal(1, rules)
    for turn, move in enumerate(proof(search(position)).line):
        assert turn % 9 or verdict(position)
        position = klondike.play(position, move)
    assert answers(search(position)) == [Answer((), proved=True)]


def test_a_win_empties_a_pile_only_for_a_king():
    emptied = 0
    for deal in (1, 2, 3, 4, 5):
        position = klondike.deal(deal)
        line = [*proof(search(position)).line]
        for turn, (source, to) in enumerate(line):
            if source in TABLEAU and to in TABLEAU and not position.pile(source).down:
                emptied += 1
                assert next(move for move in line[turn + 1 :] if move != DEAL).to == source
            position = klondike.play(position, line[turn])
    assert emptied


@pytest.mark.slow
@every_set
def test_progress_is_found_whenever_trying_everything_finds_it(rules):
    stuck = 0
    for seed in range(60):
        position = small(seed, rules, lowest=(2, 8))
        while not position.won:
            line = klondike.progress(position)
            if not line:
                break
            assert not klondike.stuck(position)
            position, before = reduce(klondike.play, line, position), position
            assert ahead(position, before)
        assert klondike.stuck(position) != position.won
        found = can_reach(position, partial(ahead, start=position), 150)
        assert not found
        stuck += found is False and not position.won
    assert stuck > 10


@pytest.mark.parametrize(("rules", "deal"), [("draw3", 163), ("draw1", 21)])
def test_trading_one_card_at_home_for_another_is_no_progress(rules, deal):
    position = klondike.deal(deal, RULES[rules])
    for _ in range(100):
        position = reduce(klondike.play, klondike.progress(position), position)
    assert position.won or klondike.stuck(position)


def test_the_first_answer_is_a_line_that_makes_progress():
    position = klondike.deal(185)
    assert next(search(position)) == Answer(klondike.progress(position), proved=False)


@every_set
def test_a_shortened_win_still_wins(rules):
    saved = 0
    for position in (klondike.deal(1, rules), *(small(seed, rules) for seed in range(30))):
        line = proof(search(position)).line
        shorter = finished(shorten(position, line))
        assert len(shorter) <= len(line) and bool(shorter) == bool(line)
        assert not line or reduce(klondike.play, shorter, position).won
        saved += len(line) - len(shorter)
    assert saved > 15


@every_set
@pytest.mark.parametrize("patience", [review.FIRST_PATIENCE, 5])
def test_review_finds_the_losing_move(rules, patience, monkeypatch):
    monkeypatch.setattr(review, "FIRST_PATIENCE", patience)
    hands = (wander(small(seed, rules), random.Random(seed), 40) for seed in count())
    hand = next(hand for hand in hands if verdict(hand[0]) and not verdict(hand[-1]))
    losses = answers(review.lost_at(hand))
    at, winnable, line, proved = losses[-1]
    assert proved and winnable == at - 1 and not verdict(hand[at])
    assert reduce(klondike.play, line, hand[winnable]).won
    assert all(loss.at >= at and not loss.proved for loss in losses[:-1])


def test_review_of_a_hand_that_is_alive_or_never_was():
    lost = next(deal for (deal, _), winnable in ORIGINAL.items() if not winnable)
    hand = wander(klondike.deal(lost), random.Random(0), 5)
    assert proof(review.lost_at(hand)) == (0, None, (), True)
    alive = proof(review.lost_at([klondike.deal(1)]))
    assert alive[:2] == (None, 0) and reduce(klondike.play, alive.line, klondike.deal(1)).won
