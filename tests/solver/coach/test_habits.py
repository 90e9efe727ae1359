"""The habits: the script that plays by them is fair and wins, and Help, hints and reviews agree."""

import random
from collections import Counter
from functools import reduce

import pytest

from retro.games import GAMES
from retro.games.klondike.clicks import first_step
from retro.machine.messages import LINE_LENGTH
from retro.rules.cards import DECK, SUITS, rank, suit
from retro.rules.habits import TAUGHT, Habit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    RULES,
    TALON,
    Move,
    Pile,
    Position,
    deal,
    play,
    talon_tops,
)
from retro.solver.coach import Tip, seen
from retro.solver.coach.habit_words import habit_words
from retro.solver.coach.options import Option
from retro.solver.coach.why import why
from retro.solver.deadline import finished
from tools.habitual import habitual, next_moves
from tools.players import ORDINARY, greedy

every_rule_set = pytest.mark.parametrize("rules", RULES)
EMPTY_HOME = (0, 0, 0, 0)


def table(*piles, stock="", home=EMPTY_HOME, rules="draw3", unseen=0):
    """Piles such as "## ## 9D 8C", and the stock in dealing order. No pile is left empty."""
    piles += ("KC", "KD", "KH", "KS", "JC", "JS", "3H")[: 7 - len(piles)]
    named = " ".join((*piles, stock)).split()
    others = (c for c in DECK if c not in named and rank(c) > home[SUITS.index(suit(c))])
    tableau = tuple(
        Pile(tuple(next(others) for _ in range(pile.count("##"))), tuple(pile.strip("# ").split()))
        for pile in piles
    )
    return Position(tuple(stock.split())[::-1], (), home, tableau, RULES[rules], unseen)


def across(source, to):
    return Move(f"tableau.{source}", f"tableau.{to}")


def home_from(pile):
    return Move(f"tableau.{pile}", FOUNDATION)


def take(pile):
    return Move(TALON, f"tableau.{pile}")


def choice(position, without=None):
    return next_moves(seen(position), set(TAUGHT[position.rules.name]) - {without})


def turns(position):
    """Each position that the script meets, with the moves that it makes there."""
    while moves := choice(position):
        yield position, moves
        position = reduce(play, moves, position)


def with_hidden_cards_shuffled(position, dice):
    cards = [card for pile in position.tableau for card in pile.down]
    cards += position.stock[: position.unseen]
    dice.shuffle(cards)
    piles = tuple(Pile(tuple(cards.pop() for _ in down), up) for down, up in position.tableau)
    return position._replace(tableau=piles, stock=(*cards, *position.stock[position.unseen :]))


def wins(player, rules, deals):
    starts = [deal(number, RULES[rules]) for number in range(1, deals + 1)]
    return sum(reduce(play, player(start), start).won for start in starts)


TWO_NINES = table("## 9H", "## ## ## 9D", "TS")
SEVEN_FOR_A_SIX = table("## ## 6H", "8D", "5C", stock="QC QS 4D 9C 9S 7S")
TWO_THAT_FIT = table("5C", "8D", stock="QC QS 4D 9C 9S 7S TC TS 9D")
UNSAFE_SIX = table("6H", "8D", stock="9C 9S 7S", home=(0, 0, 5, 0))
COVERED_EIGHT = table("## 8S 7H", "8C", home=(0, 0, 0, 7))


@pytest.mark.slow
@every_rule_set
def test_the_script_plays_alike_whatever_the_cards_that_it_has_not_seen(rules):
    dice = random.Random(1)
    for number in range(1, 3):
        for position, moves in list(turns(deal(number, RULES[rules])))[::9]:
            other = with_hidden_cards_shuffled(position, dice)
            assert habitual(other, TAUGHT[rules])[: len(moves)] == moves


@pytest.mark.slow
@every_rule_set
def test_the_script_plans_three_card_moves_at_most(rules):
    starts = [deal(number, RULES[rules]) for number in range(1, 7)]
    plans = [moves for start in starts for _, moves in turns(start)]
    assert max(len(moves) - moves.count(DEAL) for moves in plans) == 3


@pytest.mark.slow
def test_the_habits_win_twice_as_often_as_greedy_play():
    by_habits = wins(lambda start: habitual(start, TAUGHT["draw3"]), "draw3", 200)
    assert by_habits >= 2 * wins(greedy, "draw3", 200) > 0


@every_rule_set
def test_each_ordinary_player_plays_a_hand_in_their_own_way(rules):
    lines = {player(deal(3, RULES[rules])) for player in ORDINARY.values()}
    assert len(lines) == len(ORDINARY)


def test_look_first_deals_though_a_card_could_move():
    position = table("## 9D", "TS", stock="2C 2D 2H", unseen=3)
    assert choice(position) == (DEAL,)
    assert choice(position, without=Habit.LOOK) == (across(1, 2),)


def test_a_planned_dig_passes_a_card_that_merely_fits():
    assert choice(SEVEN_FOR_A_SIX) == (DEAL, DEAL, take(2), across(1, 2))
    assert across(1, 2) not in choice(SEVEN_FOR_A_SIX, without=Habit.DIG)


def test_the_nine_on_the_deeper_pile_moves():
    assert choice(TWO_NINES) == (across(2, 3),)
    assert choice(TWO_NINES, without=Habit.DEEP) == (across(1, 3),)


def test_the_later_card_is_taken_first_and_the_earlier_comes_round_again():
    assert choice(TWO_THAT_FIT) == (DEAL, DEAL, take(2))


def test_a_card_that_another_may_need_waits_on_its_pile():
    assert choice(UNSAFE_SIX) == (DEAL, take(2))
    assert choice(UNSAFE_SIX, without=Habit.HOME) == (home_from(1),)


def test_a_run_is_split_to_send_a_card_home():
    assert choice(COVERED_EIGHT) == (across(1, 2), home_from(1))
    assert choice(COVERED_EIGHT, without=Habit.REARRANGE) == ()


def reason_against(position, played, better):
    *deals, move = played
    before = reduce(play, deals, position)
    option = Option(Tip(first_step(better), ""), better)
    return finished(why(seen(before), move, [option]))


NINE_FOR_A_NINE = table("## ## 9D", "TS", stock="4C 5C 9H")
QUEEN_FOR_A_JACK = table("## ## JH", "KD", "JD", stock="4C 5D TC 9H QS TS")
BY_THE_OTHER_TEN = (DEAL, take(3), take(2), across(1, 2))
SIX_FOR_A_FIVE = table("6H", "## 5S", home=(0, 0, 5, 0), rules="1988")


@pytest.mark.parametrize(
    ("position", "played", "better", "words", "habit"),
    [
        (SEVEN_FOR_A_SIX._replace(unseen=6), (DEAL, take(3)), (DEAL,), "before seeing", Habit.LOOK),
        (NINE_FOR_A_NINE, (DEAL, take(2)), (across(1, 2),), "the 9♦ needed", Habit.DIG),
        (TWO_NINES, (across(1, 3),), (across(2, 3),), "had only", Habit.DEEP),
        (QUEEN_FOR_A_JACK, (DEAL, take(3)), BY_THE_OTHER_TEN, "made the Q♠ come up", Habit.THREES),
        (SIX_FOR_A_FIVE, (home_from(1),), (across(2, 1),), "too soon", Habit.HOME),
    ],
)
def test_a_mistake_names_the_habit_that_fits_its_reason(position, played, better, words, habit):
    found = reason_against(position, played, better)
    assert words in found.sentence and found.habit == habit


def test_a_mistake_names_no_habit_that_is_not_taught_under_its_rules():
    position = SIX_FOR_A_FIVE._replace(rules=RULES["draw1"])
    found = reason_against(position, (home_from(1),), (across(2, 1),))
    assert "too soon" in found.sentence and found.habit is None


def test_digging_the_deeper_pile_breaks_no_habit():
    assert reason_against(TWO_NINES, (across(2, 3),), (across(1, 3),)).habit is None


def test_a_dig_that_can_follow_the_move_is_not_said_to_be_lost():
    position = table("## ## 6D", "8D", "TS", stock="4C 5C 7S 2D 2H 9H")
    dig = (DEAL, DEAL, take(2), across(1, 2))
    found = reason_against(position, (DEAL, DEAL, take(3)), dig)
    assert "6♦" not in found.sentence
    assert found.instead == (
        "leave the 9♥, and keep that place for the 9♦. "
        "Meanwhile, play 7♠ on 8♦, then 6♦ on 7♠, freeing a face-down card."
    )


@pytest.mark.parametrize(
    ("position", "tip", "words"),
    [
        (TWO_THAT_FIT._replace(unseen=9), (DEAL,) * 3, "Look first: see the rest of the stock"),
        (SEVEN_FOR_A_SIX, (DEAL, DEAL, take(2)), "Plan a dig: a step to moving the 6♥"),
        (TWO_NINES, (across(2, 3),), "Deepest pile: 3 cards under the 9♦"),
        (TWO_NINES, (across(1, 3),), ""),
        (TWO_THAT_FIT, (DEAL, DEAL, take(2)), "Mind the shift: leaves most to play"),
        (table("AH"), (home_from(1),), "Home when safe: no card needs it"),
        (table("AH", rules="draw1"), (home_from(1),), ""),
        (COVERED_EIGHT, (across(1, 2),), "Rearrange: split, to get at the 8♠"),
    ],
)
def test_a_tip_is_named_only_after_a_habit_that_it_follows(position, tip, words):
    assert habit_words(seen(position), tip) == words


def test_the_name_of_every_habit_fits_a_hint_with_its_reason():
    named = Counter()
    for number in range(1, 11):
        for position, moves in turns(deal(number, RULES["draw3"])):
            first_card_move = next((at for at, move in enumerate(moves) if move != DEAL), 0)
            words = habit_words(seen(position), moves[: first_card_move + 1])
            assert len(words) <= LINE_LENGTH
            named[words.partition(":")[0]] += 1
    assert set(named) >= {habit.value for habit in Habit}


def test_a_hint_names_its_habit(launch):
    player = launch("klondike", 1, rules="draw3").ask_for_a_hint()
    reason = player.state.message.splitlines()[1]
    assert reason.partition(":")[0] in [habit.value for habit in Habit]


def help_pages(launch, rules):
    pages = GAMES["klondike"].words.help(launch("klondike", 1, rules=rules).table)
    return {page.title: page for page in pages}


@every_rule_set
def test_help_has_a_picture_for_each_habit_that_wins_under_the_rules_and_no_other(launch, rules):
    pages = help_pages(launch, rules)
    taught = [title for title, page in pages.items() if title.startswith("Habit") and page.picture]
    assert taught == [f"Habit: {habit.value.lower()}" for habit in TAUGHT[rules]]


@pytest.mark.parametrize(
    ("title", "deals"), [("Habit: mind the shift", 1), ("Counting the threes", 2)]
)
def test_the_pictures_of_the_threes_are_what_the_rules_give(launch, title, deals):
    before, after = help_pages(launch, "draw3")[title].picture.split("→")
    position = table("JH", "KD", stock=before.replace("/", " "))
    position = reduce(play, [DEAL] * deals + [take(deals)], position)
    next_pass = position._replace(stock=position.stock + position.talon[::-1], talon=())
    assert [card for _, card in talon_tops(next_pass)] == [three[-2:] for three in after.split()]
