"""Klondike's judge: its sums add up, it is fair, and it blames only what cost something."""

from functools import cache
from itertools import accumulate, pairwise

import pytest

from retro.rules.klondike import DEAL, FOUNDATION, RULES, TALON, Move, deal, play, progress, stuck
from retro.solver.coach import attempt, marks, plan_from, play_out, review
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


def whole_review(start, moves):
    *_, last = review(start, moves)
    assert last.complete
    return last


@cache
def greedy_hand(rules, number=2):
    start = deal(number, rules)
    line = greedy(start)
    return list(accumulate(line, play, initial=start)), line, list(review(start, line))


@pytest.mark.slow
@every_rule_set
def test_each_worth_is_the_last_less_its_cost_plus_its_luck(rules):
    positions, line, (*_, whole) = greedy_hand(rules)
    worths = [move.worth for move in whole.moves] + [whole.worth]
    assert len(whole.moves) == len(line) and whole.cost > 0
    for move, (before, now), next_worth in zip(
        whole.moves, pairwise(positions), worths[1:], strict=True
    ):
        assert next_worth == pytest.approx(move.worth - move.cost + move.luck)
        assert 0 <= move.cost <= move.worth <= 1
        assert move.luck == 0 or never_shown(now) != never_shown(before)
        assert bool(move.better) == bool(move.cost)
        if move.better:
            assert move.why or move.better == whole_review(before, []).next_tip
            assert finished(attempt(before, move.better.moves)).cost == 0


def test_a_review_grows_and_never_takes_back_what_it_said():
    *_, yielded = greedy_hand(RULES["draw3"])
    *partial, whole = filter(None, yielded)
    assert len(partial) > 5 and not any(part.complete for part in partial)
    assert all(part.moves == whole.moves[: len(part.moves)] for part in partial)


@every_rule_set
def test_shuffling_the_cards_that_a_hand_never_showed_changes_nothing_in_its_review(rules):
    start = deal(5, rules)
    line = careless(start, 9, seed=5)
    end = after(start, line)
    assert end.unseen
    swapped = dict(zip(never_shown(end), never_shown(reshuffled(end, 1)), strict=True))

    def swap(cards):
        return tuple(swapped.get(card, card) for card in cards)

    piles = tuple(pile._replace(down=swap(pile.down)) for pile in start.tableau)
    other = start._replace(stock=swap(start.stock), tableau=piles)
    assert other != start
    assert whole_review(other, line) == whole_review(start, line)


@pytest.mark.slow
def test_the_card_that_a_move_shows_changes_its_luck_but_not_its_cost():
    positions, line, (*_, whole) = greedy_hand(RULES["draw3"], 5)
    at = max(range(len(line)), key=lambda at: whole.moves[at].cost * abs(whole.moves[at].luck))
    tries = [whole_review(reshuffled(positions[at], seed), [line[at]]) for seed in range(4)]
    assert {whole.moves[0].cost for whole in tries} == {whole.moves[at].cost} != {0}
    assert len({whole.luck for whole in tries}) > 1


@pytest.mark.slow
@every_rule_set
def test_the_coachs_own_hand_costs_nothing(rules):
    start = deal(6, rules)
    assert whole_review(start, finished(play_out(start))).cost == 0


@pytest.mark.slow
def test_a_tip_is_free_even_if_only_looking_past_the_next_card_would_choose_it():
    for position, tip in followed(looked_through(deal(6, RULES["draw3"]))):
        if tip.moves != whole_review(position, []).next_tip.moves:
            break
    else:
        pytest.fail("Looking ahead never changed a tip.")
    assert finished(attempt(position, tip.moves)).cost == 0


def test_a_later_move_of_the_coachs_plan_costs_nothing():
    position = arranged("1988", (6, 6, 0, 0), "8D 7C", "7D", "2H", "3H", "4H", "5H", "6H")
    first, second, *_ = finished(plan_from(position))
    assert {first.moves[0].to, second.moves[0].to} == {FOUNDATION}
    assert finished(attempt(position, second.moves)).cost == 0


@every_rule_set
def test_dealing_round_the_stock_costs_nothing(rules):
    whole = whole_review(deal(3, rules), [DEAL] * 30)
    assert {move.cost for move in whole.moves} == {0}


def test_dealing_past_the_only_chance_of_a_card_costs_the_hand():
    others = "2H", "3H", "4H", "5H", "6H"
    start = arranged("1988", (6, 6, 0, 0), "7H", "9H", *others, stock="KC 8C 7C KS KD KH")
    position = after(start, [DEAL, Move(TALON, FOUNDATION)])
    [judged] = whole_review(position, [DEAL]).moves
    assert judged.cost == judged.worth
    assert judged.better.moves[0].source == TALON


def test_stopping_costs_the_chance_that_was_left():
    start = looked_through(deal(1, RULES["draw3"]))
    stopped = whole_review(start, [])
    assert stopped.cost == stopped.stopping == stopped.worth > 0
    assert stopped.next_tip == tip_for(start)
    assert finished(attempt(start, stopped.next_tip.moves)).cost == 0


def test_stopping_is_free_in_a_won_or_stuck_hand():
    won = whole_review(arranged("1988", (13, 13, 13, 12), "KS"), [Move("tableau.1", FOUNDATION)])
    assert (won.worth, won.cost, won.next_tip) == (1, 0, None)
    dead = arranged("1988", (0, 0, 0, 0), "9C", stock="5C 5S 5H")
    assert stuck(dead)
    assert whole_review(dead, [DEAL]).cost == 0


def test_the_cost_of_stopping_depends_on_no_unseen_card():
    dead = deal(10, RULES["draw3"])
    alive = reshuffled(dead, 1)
    assert progress(alive) and not progress(dead)
    assert whole_review(dead, []) == whole_review(alive, [])


def test_the_marked_move_fails_as_an_answer_and_the_coachs_line_passes():
    positions, line, (*_, whole) = greedy_hand(RULES["draw3"], 5)
    at = max(range(len(line)), key=lambda at: whole.moves[at].cost)
    answer = sum((tip.moves for tip in whole.moves[at].why.answer), ())
    own_try = finished(attempt(positions[at], (line[at],)))
    assert not own_try.passes and not own_try.is_open
    assert finished(attempt(positions[at], answer)).passes


def test_marks_come_at_five_ten_and_fifteen_points():
    assert [marks(cost) for cost in (0, 0.049, 0.05, 0.1, 0.149, 0.15, 1)] == [0, 0, 1, 2, 2, 3, 3]


@pytest.mark.slow
def test_a_long_careless_hand_takes_little_more_work_than_a_short_one():
    start = deal(1, RULES["draw1"])
    line = careless(start, 600)
    assert len(list(review(start, line))) < 20_000
