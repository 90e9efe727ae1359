from types import SimpleNamespace

import pytest

from retro.games.gambler.money import FRESH, Statistics
from retro.machine.effects import Cue, Scored
from retro.machine.events import Enter
from retro.rules import gambler as rules
from tests.bare_machine import Machine
from tests.hands import GAMBLER_LINE, PERFECT


def dealt(deal=11982, **options):
    return Machine("gambler", deal, **options)


def row(game, number):
    return " ".join(card or "--" for card in game.position[13 * number - 13 : 13 * number])


def in_place(*rows):
    cells = [card for text in rows for card in (text.split() + ["KC"] * 13)[:13]]
    return rules.in_place(tuple(None if card == "--" else card for card in cells))


def broke():
    return dealt(bankroll=99).left("deal", "deal")


def test_g1_four_rows_with_the_aces_out():
    position = dealt().position
    assert (len(position), position.count(None), len(set(position))) == (52, 4, 49)
    assert not any(card[0] == "A" for card in position if card)


def test_g2_a_box_draws_the_next_card_in_suit():
    game = dealt().left("cell.1.5")
    assert game.effects == (Cue.MOVE, Cue.HOME)
    assert row(game.left("cell.1.2"), 1) == "2D 3D 4H -- -- 6S TS JS -- 3H QS QC 8S"
    assert game.left("cell.1.4").effects == (Cue.MOVE,)


def test_g3_deuces_come_first_from_the_bottom_row_up():
    game = dealt(5).refuses("cell.1.10", "First click a deuce for the marked box")
    game.left("cell.1.3")
    assert (row(game, 1)[:2], row(game, 4)[:2]) == ("--", "2D")
    assert row(game.left("cell.1.7"), 1)[:2] == "2S"


def test_g4_g6_the_hand_ends_when_no_move_is_left():
    game = dealt(5).play(GAMBLER_LINE[:-1])
    assert (game.hand.over, game.table.bankroll) == (False, 200)
    game.play(GAMBLER_LINE[-1:])
    assert (game.hand.over, game.table.bankroll, game.effects[-1]) == (True, 345, Scored(5))
    assert game.message == "Hand over: 29 in place, worth $145"


def test_g5_g9_only_an_unbroken_run_from_a_leftmost_deuce_pays():
    assert in_place("2S 3S 5S 6S", "3H 4H", "-- 2D 3D", "2C 3H 4C") == [0, 1, 39]
    assert in_place("2H -- 4H", "9C 2S", "9D", "9H") == [0]


def test_g9_a_perfect_game_pays_240_once():
    game = dealt(PERFECT[0]).play(PERFECT[1])
    assert (game.table.bankroll, game.message) == (440, "A perfect game! It pays $240")
    game.left("cell.1.1", "table", "quit", "gambler", "quit").send(Enter("gambler", PERFECT[0]))
    assert (game.table.bankroll, game.table.statistics) == (
        440,
        Statistics(1, 48, 48, 440, 0, (440,), (240,), (21,), (240,), (21,)),
    )


def test_g7_g11_each_refusal_has_its_own_message():
    game = dealt().refuses("cell.1.1", "Click the deuce that you want here")
    game.refuses("cell.1.3", "A deuce is due, and 4♥ is not one").left("cell.1.5")
    game.refuses("cell.1.3", "Click an empty box, not a card")
    game.refuses("cell.1.1", "Click an empty box, not a card")
    game.refuses("cell.1.5", "Nothing follows an empty box")
    king = Machine("gambler", position=("KH", None, *["5C"] * 50))
    king.refuses("cell.1.2", "Nothing follows a king")


def test_g8_g13_a_broke_player_exits_to_the_launcher_and_starts_afresh():
    for box in ("exit", "deal", "quit"):
        game = broke()
        assert (game.table.broke, game.table.statistics.times_broke) == (True, 1)
        assert game.left(box).state.screen == "launcher"
        assert (game.message, game.effects[-1]) == ("Broke: $49 will not buy a $50 deck", Cue.OUT)
        game.left("gambler")
        assert (game.table.bankroll, game.hand.deal, game.message) == (200, 11983, FRESH)


def test_g8_is_judged_after_the_payout():
    game = dealt(5, bankroll=50)
    assert (game.table.bankroll, game.table.broke) == (0, False)
    assert game.left("quit", "gambler").table.bankroll == 0
    game = dealt(bankroll=100).left("deal", "deal")
    assert (game.table.broke, game.table.statistics.times_broke) == (False, 0)
    assert game.left("deal").table.bankroll == 0


def test_g10_a_leftmost_deuce_may_be_taken():
    game = dealt(5).left("cell.2.1")
    assert (row(game, 4)[:2], row(game, 2)[:2], rules.due(game.position)) == ("2C", "--", 13)


def test_g12_the_stake_is_taken_at_the_deal():
    assert dealt().table.bankroll == 200


def test_g13_the_result_stays_until_a_box_is_pressed():
    game = dealt(5).play(GAMBLER_LINE)
    result = game.message
    assert game.left("cell.2.2", "table").left("table", button="middle").message == result
    assert (game.left("deal").hand.deal, game.table.bankroll, game.effects) == (
        6,
        295,
        (Cue.DEALT,),
    )


def test_g13_no_hand_is_staked_from_under_50():
    assert dealt(bankroll=49).table.bankroll == 200
    assert broke().send(Enter("gambler", 7)).table.bankroll == 200
    game = broke().left("quit").send(Enter("gambler", 11982))
    assert (game.table.bankroll, game.hand.over) == (250, True)
    assert dealt(bankroll=60).send(Enter("gambler", 7)).table.bankroll == 200


@pytest.mark.parametrize("deal", [12055, 15876, 21959])
def test_g13_a_deal_with_no_first_move_is_scored_at_once(deal):
    game = dealt(deal)
    assert (game.hand.over, game.table.statistics.hands, game.effects[0]) == (True, 1, Scored(deal))
    assert game.table.bankroll == 200 + rules.payout(game.position)


def test_g14_there_is_no_undo():
    game = dealt().left("cell.1.5").refuses("undo", "There is no undo in Gambler's")
    game.refuses("cell.1.2", "There is no undo in Gambler's", "middle")


def test_g14_deal_asks_then_scores_the_hand_as_it_stands():
    game = dealt().left("cell.1.5", "deal")
    assert (game.effects, game.hand.over) == ((Cue.ASK,), False)
    assert game.left("table", "deal").effects == (Cue.ASK,)
    assert game.left("cell.1.2", "deal").effects == (Cue.ASK,)
    assert (game.left("deal").hand.over, game.hand.deal, game.table.bankroll) == (True, 11982, 210)


def test_g14_quit_keeps_the_hand_and_another_deal_scores_it():
    game = dealt().left("cell.1.5", "quit", "gambler")
    assert (game.hand.moves, game.table.bankroll) == (1, 200)
    assert game.send(Enter("gambler", 7)).table.bankroll == 155
    assert game.effects == (Scored(11982), Cue.DEALT)


def test_g15_right_acts_as_left():
    assert (
        dealt().right("cell.1.5", "cell.1.2").position
        == dealt().left("cell.1.5", "cell.1.2").position
    )


def test_k21_the_first_deuce_due_is_taught_once():
    game = dealt(5, taught=frozenset({"gambler.help"}))
    assert (game.message, game.state.beeps) == ("Click any deuce to fill the marked box", 0)
    assert game.left("cell.1.3").message == ""


def test_the_statistics_keep_the_latest_hands_and_the_best():
    statistics = Statistics()
    for deal in range(200):
        statistics = statistics.counting(SimpleNamespace(score=5 * (deal % 7), deal=deal), deal)
    assert statistics[:6] == (200, 594, 6, 250, 50, tuple(range(60, 200)))
    assert statistics[7:] == (tuple(range(100, 200)), (30, 30, 30), (6, 13, 20))
