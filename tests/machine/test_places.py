"""Where a deal goes, and that going there asks nothing and ends nothing (P1 to P5)."""

from datetime import date

import pytest

from retro.machine.calendar import Day
from retro.machine.events import Enter
from retro.machine.placing import Circumstances, Wish, placed
from retro.machine.table import Place
from retro.rules.daily import klondike_deal
from tests.bare_machine import Machine
from tests.hands import GAMBLER_LINE, WIN

OWN, DAILY, PRACTICE = Place
TODAY, YESTERDAY, TOMORROW = date(2027, 1, 2), date(2027, 1, 1), date(2027, 1, 3)
BOARD = "THE LINES OF A DEAL FILE"


def klondike(*presses, rules=""):
    return Machine("klondike", 1, rules=rules).left(*presses)


def then(game, deal, place, **more):
    return game.send(Enter(game.state.screen, deal, place=place, **more))


def todays(game):
    return then(game, game.table.daily_deal(TODAY), DAILY, day=TODAY)


def broke():
    return Machine("gambler", 11982, bankroll=60).left("deal", "deal")


# The table, the deal and rules asked for, what is known, then the place and whether it is dealt.
CASES = {
    "an untouched hand gives way": (klondike(), 7, "", {}, OWN, True),
    "a hand under way does not": (klondike("stock"), 7, "", {}, PRACTICE, True),
    "one given up by REDEAL does": (klondike("stock", "redeal"), 7, "", {}, OWN, True),
    "a won hand does": (klondike().play(WIN), 7, "", {}, OWN, True),
    "the own deal resumes": (klondike("stock"), 1, "", {}, OWN, False),
    "also if it is hinted": (klondike("stock"), 1, "", {"spent": {1}}, OWN, False),
    "also from practice": (then(klondike("stock"), 1, PRACTICE), 1, "", {}, OWN, False),
    "also after REDEAL": (klondike("stock", "redeal"), 1, "", {}, OWN, False),
    "a won deal is practice": (klondike().play(WIN), 1, "", {"spent": {1}}, PRACTICE, True),
    "a spent deal is practice": (klondike(), 7, "", {"spent": {7}}, PRACTICE, True),
    "practice resumes": (then(klondike(), 7, PRACTICE), 7, "", {}, PRACTICE, False),
    "not under other rules": (then(klondike("stock"), 7, PRACTICE), 7, "draw1", {}, PRACTICE, True),
    "other rules hide no hand": (klondike("stock"), 7, "draw1", {}, PRACTICE, True),
    "or else they are taken up": (klondike(), 7, "draw1", {}, OWN, True),
    "nor displace a hidden one": (
        then(klondike("stock", rules="draw1"), 2, OWN, rules="1988"),
        *(7, "draw1", {}, PRACTICE, True),
    ),
    "a deal counts under one set": (
        then(klondike("stock", rules="draw1"), 2, OWN, rules="1988"),
        *(1, "draw3", {}, PRACTICE, True),
    ),
    "a deal file is practice": (klondike(), BOARD, "", {}, PRACTICE, True),
    "a stake is under way at once": (Machine("gambler", 5), 7, "", {}, PRACTICE, True),
    "broke, from the table": (broke(), 7, "", {"at_table": True}, PRACTICE, True),
    "broke, from outside": (broke(), 7, "", {}, OWN, True),
    "today is the daily": (klondike("stock"), TODAY, "", {}, DAILY, True),
    "so is a missed day": (klondike(), YESTERDAY, "", {}, DAILY, True),
    "tomorrow is practice": (klondike(), TOMORROW, "", {}, PRACTICE, True),
    "the daily resumes": (todays(klondike()), TODAY, "", {}, DAILY, False),
    "also by its number": (todays(klondike()), klondike_deal(TODAY), "", {}, DAILY, False),
    "Klondike's has more tries": (klondike(), TODAY, "", {"day": Day(2, 9)}, DAILY, True),
    "until it is won": (klondike(), TODAY, "", {"day": Day(1, 52, True)}, PRACTICE, True),
    "Gambler's has one": (Machine("gambler"), TODAY, "", {"day": Day(1, 5, True)}, PRACTICE, True),
    "which resumes": (todays(Machine("gambler")), TODAY, "", {"day": Day(1, 5)}, DAILY, False),
}


@pytest.mark.parametrize("case", CASES)
def test_p2_where_a_deal_goes(case):
    game, deal, rules, facts, place, afresh = CASES[case]
    calendar = {TODAY: facts["day"]} if "day" in facts else {}
    known = Circumstances(TODAY, calendar, facts.get("spent", ()), facts.get("at_table", False))
    enter = placed(Wish(game.state.screen, deal, rules), game.table, known)
    assert (enter.place, enter.afresh) == (place, afresh)


@pytest.mark.parametrize("game", ["klondike", "gambler"])
def test_p1_going_between_places_asks_nothing_and_ends_nothing(launch, game):
    line = {"klondike": WIN, "gambler": GAMBLER_LINE}[game]
    player = launch(game, {"klondike": 1, "gambler": 5}[game]).play(line[:4])
    own, statistics = player.hand.position, player.table.statistics
    player.key("m", "d", "d", "tab", "enter")
    daily = player.hand.position
    assert (player.window, player.table.place) == (None, DAILY)
    assert (player.key("m", "t", "7", "enter").window, player.table.place) == (None, PRACTICE)
    assert player.key("m", "d", "d").hand.position == daily
    assert player.click(player.table.NEW_HAND).hand.position == own
    assert (player.window, player.table.statistics) == (None, statistics)
    assert launch().state.progress == player.replayed().progress == player.state.progress


def test_p3_a_links_rules_are_that_hands_alone(launch):
    launch("klondike", 1).deal_from_the_stock()
    player = launch("klondike", 7, rules="draw1")
    assert (player.hand.rules, player.state.message) == (
        "draw1",
        "Practice: your own hand is waiting",
    )
    assert (player.redeal().hand.deal, player.hand.rules, player.hand.moves) == (1, "1988", 1)


def test_a_link_that_does_change_the_rules_says_so(launch):
    launch("klondike", 1)
    assert launch("klondike", 7, rules="draw1").state.message == "Your rules are now: Draw one"


def test_a_retry_is_practice_and_the_own_hand_waits(launch):
    player = launch("klondike", 1).retry()
    assert player.message == "This hand is still at its deal"
    player.key("d", "m", "r").play(WIN).wait(300)
    assert (player.window.title, player.table.statistics.played) == ("Practice won", 0)
    assert player.choose("My hand").hand.moves == 1


def test_g14_a_staked_hand_cannot_be_tried_out_by_a_retry(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE[:3]).retry()
    assert player.table.at_stake
    assert player.play(GAMBLER_LINE[3:]).retry().table.practising


def test_a_deal_that_was_played_for_nothing_is_never_staked(launch):
    launch("gambler", 6)
    launch("gambler", 5).play(GAMBLER_LINE[:1])
    launch("gambler", 7).key("n", "n", "y")
    player = launch("gambler", 5)
    assert (player.table.practising, player.table.hand.over) == (True, True)


def test_typing_the_deal_just_finished_plays_it_again_as_practice(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE).menu("By number").key("5", "enter")
    assert (player.table.practice.moves, player.table.bankroll) == (0, 345)


def test_g8_a_broke_player_gets_no_money_without_leaving_the_table(launch):
    player = launch("gambler", 11982).click("deal").choose("Yes")
    while not player.table.broke:
        player.click("deal", "deal").choose("Yes")
    assert (player.key("m", "t", "7", "enter").table.practising, player.table.broke) == (True, True)
    assert player.key("q", "g").table.bankroll == 200


def test_a_wrong_typed_deal_is_not_dealt(launch):
    player = launch("klondike", 1).menu("By number")
    assert player.key(*"9" * 11, "enter").window.title == "Type a deal"
    assert player.key("backspace", "enter").hand.deal == 999_999_999


def test_the_menu_has_eight_entries_and_its_older_keys(launch):
    player = launch("klondike", 1).key("m")
    assert len(player.window.choices) == 8
    assert player.key("m").window is None
    assert player.key("m", "u").window.title == "Choose the rules"


def test_k20_the_welcome_offers_the_rules_once_and_never_to_a_deal_asked_for(launch, tmp_path):
    player = launch("klondike")
    assert player.window.choices[player.window.default].label == "► 1988 rules ◄"
    assert (player.choose("Draw one").window, player.hand.rules) == (None, "draw1")
    assert launch("klondike").window is launch("gambler", 5).window is None
    assert launch("gambler").window is None
