"""The review says why a Klondike move was wrong, and its exercises need the idea."""

import json
import re
from functools import cache
from itertools import accumulate

import pytest

from retro.formats import playback
from retro.games import GAMES
from retro.hosts.desktop.review import as_json, as_table, last_hand, reviewed
from retro.rules.klondike import DEAL, RULES, Move, deal, play
from retro.solver.coach import attempt, review, seen
from retro.solver.coach.instead import line_in_words
from retro.solver.coach.plays import HOME, Play
from retro.solver.deadline import finished
from retro.ui.judge import JudgedMove, Review
from retro.ui.shell.study import Stage
from tests.claims import false_sentences, hidden
from tests.hands import moves
from tests.paths import DATA
from tools.measure_reviews import played
from tools.players import ORDINARY, careless

HANDS = DATA / "reviews"
JUDGE = GAMES["klondike"].solver.judge


@cache
def hand_of(name):
    lines = (HANDS / f"{name}.jsonl").read_text().splitlines(True)
    _, hand = last_hand(GAMES, playback.play(GAMES, lines, print))
    return hand


@cache
def review_of(name):
    return reviewed(JUDGE, hand_of(name))


def mark_at(name, number):
    [mark] = [mark for mark in review_of(name).marks if mark.move == number]
    return mark


def explained(start, line):
    """Each move that has a reason, as (the reason, the position, the move, the better line)."""
    *_, whole = review(start, line)
    positions = accumulate(line, play, initial=start)
    for judged, position, move in zip(whole.moves, positions, line, strict=False):
        if judged.why and judged.why.sentence:
            better = sum((tip.moves for tip in judged.why.answer), ())
            yield judged.why.sentence, position, move, better


@pytest.fixture
def reviewing(launch):
    def opened(name):
        hand = hand_of(name)
        player = launch("klondike", hand.deal, rules=hand.rules)
        return player.play(made.move for made in hand.history).review()

    return opened


def said(player):
    return player.message


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_every_reason_is_true_of_the_cards(rules):
    cases = []
    for number, player in enumerate([*ORDINARY.values(), lambda start: careless(start, 150)], 1):
        start = deal(number + 20, RULES[rules])
        cases += explained(start, player(start))
    assert len(cases) >= 3
    assert [(case[0], false_sentences(*case)) for case in cases if false_sentences(*case)] == []


def test_the_check_of_reasons_catches_a_false_one():
    hand = hand_of("draw3-108")
    [move] = [played.move for played in hand.history][49:50]
    [(why, *case)] = explained(hand.positions[49], [move])
    assert not false_sentences(why, *case)
    assert false_sentences(why.replace("so the Q♠", "so the 5♥"), *case)
    assert false_sentences(why.replace("off 2", "off 3"), *case)


@pytest.mark.slow
@pytest.mark.parametrize("name, number", [("1988-13", 27), ("draw3-101", 12), ("draw3-108", 50)])
def test_a_page_is_the_same_whatever_the_unseen_cards_are(name, number):
    hand = hand_of(name)
    before, move = hand.positions[number - 1], list(hand.history)[number - 1].move
    cards = sorted(hidden(before))
    swap = dict(zip(cards, cards[1:] + cards[:1], strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    piles = tuple(pile._replace(down=swapped(pile.down)) for pile in before.tableau)
    other = before._replace(stock=swapped(before.stock), tableau=piles)
    (*_, ours), (*_, theirs) = review(before, [move]), review(other, [move])
    assert ours.moves[0].why and ours.moves[0].why == theirs.moves[0].why
    page = mark_at(name, number).explanation
    drawn = [run for _, run in page.piles] + [row.cards for row in page.stocks]
    assert not set(cards) & set().union(*drawn)


def test_taking_the_ten_of_clubs_shifts_the_queen_away():
    page = mark_at("draw3-108", 50).explanation
    assert page.why.startswith("Taking the 10♣ shifts the stock's groups of three, so the Q♠ no")
    before, after = page.stocks
    assert before.cards[:3] == ("TC", "8S", "QS") and "QS" in before.in_reach
    assert after.cards[:3] == ("8S", "QS", "5H") and "QS" not in after.in_reach


def test_the_better_line_goes_on_to_the_card_that_the_reason_frees():
    page = mark_at("draw3-108", 50).explanation
    assert page.why.endswith("With the Q♠, you could move the J♥ off 2 face-down cards.")
    assert page.better.endswith("then J♥ on Q♠, freeing a face-down card.")


def test_a_long_line_is_told_by_its_beginning_its_named_card_and_its_end():
    view = seen(hand_of("draw3-108").positions[49])
    cards = ("AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C")
    plays = [*(Play(card, HOME) for card in cards), Play("JH", "QS")]
    assert line_in_words(view, plays, named=["4C"]) == (
        "A♣ home, ..., 4♣ home, ..., 7♣ home, 8♣ home, then J♥ on Q♠, freeing a face-down card."
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["1988-13", "1988-21", "draw3-101", "draw3-102"])
def test_a_page_shows_each_card_that_it_names_and_each_shift_that_it_claims(name):
    pages = [mark.explanation for mark in review_of(name).marks]
    assert pages
    for page in pages:
        rows = [run for _, run in page.piles] + [row.cards for row in page.stocks]
        assert set(page.named) <= {*page.home, *(page.aside or ())}.union(*rows)
        speaks_of_a_shift = re.search("comes? up|brings? up", page.why)
        assert (len(page.stocks) == 2) == bool(speaks_of_a_shift)
        if speaks_of_a_shift:
            kept, lost = page.stocks
            assert set(page.named) & set(lost.cards) & (kept.in_reach - lost.in_reach)


def test_a_deal_that_buries_two_aces_names_both():
    assert "buries the A♥ and the A♦" in mark_at("1988-21", 28).explanation.why


def test_an_ace_sent_home_too_soon_has_a_reason():
    assert "so the 2♥ no longer comes up" in mark_at("draw3-102", 29).explanation.why


def test_a_card_put_on_the_other_of_two_like_piles_is_not_marked():
    assert review_of("draw3-102").moves[19].cost == 0


def test_a_move_that_the_next_could_take_back_costs_nothing():
    assert review_of("draw1-19").moves[39].cost == 0


@pytest.mark.slow
def test_the_command_gives_the_screens_reason_and_better_move():
    hand, mark = hand_of("draw3-108"), mark_at("draw3-108", 50)
    reported = json.loads(as_json("klondike", JUDGE, hand))["moves"]
    assert reported[49]["better"] == [*mark.answer[0].clicks, *mark.answer[1].clicks]
    assert (reported[49]["why"], reported[49]["exercise"]) == (mark.explanation.why, True)
    assert reported[49]["habit"] in mark.explanation.remark
    assert (reported[0]["why"], reported[0]["habit"], reported[0]["exercise"]) == (
        None,
        None,
        False,
    )
    assert mark.explanation.why in " ".join(as_table("", JUDGE, hand).split())


def test_each_habit_is_charged_with_the_moves_that_broke_it():
    whole = review_of("draw3-108")
    blunder = whole.moves[49]
    assert whole.habit_costs[blunder.habit] >= blunder.cost
    assert sum(whole.habit_costs.values()) <= whole.cost


def test_a_hand_with_no_move_costs_nothing():
    assert reviewed(JUDGE, hand_of("draw3-108").rewound(0)).cost == 0


def test_sliding_a_king_or_dealing_leaves_a_try_open():
    position = hand_of("1988-13").positions[32]
    slid = finished(attempt(position, (Move("tableau.1", "tableau.4"),)))
    dealt = finished(attempt(hand_of("draw3-108").positions[49], (DEAL,)))
    assert (slid.is_open, slid.passes) == (dealt.is_open, dealt.passes) == (True, False)


def test_a_try_passes_only_once_it_has_freed_a_card():
    position = hand_of("draw3-108").positions[49]
    line = (*[DEAL] * 6, *moves("t2 72"))
    assert finished(attempt(position, line[:-1])).is_open
    assert finished(attempt(position, line)).passes


@pytest.mark.slow
def test_a_try_that_throws_the_chance_away_is_told_why(reviewing):
    player = reviewing("draw3-108").key("1")
    player.play(moves("4f")).finish_job()
    assert player.study.stage is Stage.ASKING
    player.play(moves("t7")).finish_job()
    verdict, why = said(player).split("\n")
    assert verdict.startswith("No: your chance falls from ") and "Taking the 10♣ shifts" in why


@pytest.mark.slow
def test_every_mark_can_be_read_whether_or_not_it_is_an_exercise(reviewing):
    player = reviewing("draw3-101")
    marked = [drop.at + 1 for drop in player.window.chart.drops]
    assert len(marked) > len(review_of("draw3-101").exercises)
    study = player.choose("Why?").study
    for number in marked:
        assert said(player).startswith(f"Your move {number}: ")
        assert said(player.click("show").finish_job()).startswith("Better: ")
        assert player.click("previous").study.stage is Stage.EXPLAINING
        assert player.key("d").study is study and not study.hand.undone
        player.click("next")
    assert player.window and not player.study and player.hand.hinted


@pytest.mark.slow
def test_the_summary_gives_the_total_and_does_not_contradict_its_marks(reviewing):
    text = reviewing("draw3-101").window.text
    assert f"cost {JUDGE.points(review_of('draw3-101').cost)}% in all" in text
    assert "Finding the 6♦ was unlucky" in text
    assert "you could not have known" in text and "Nobody" not in text


def test_a_cost_above_the_first_chance_is_put_down_to_luck():
    lucky = Review((JudgedMove(0.3, 0, 0.4, None), JudgedMove(0.7, 0.6, 0, None)), 0.1, 0)
    hand = played(GAMES["klondike"].table.dealt(1), (DEAL, DEAL))
    assert "30%. Luck raised it. Your play cost 60% in all" in JUDGE.summary(hand, lucky)
