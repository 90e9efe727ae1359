"""Practice, advice and reloading, on the bare machine."""

from dataclasses import replace

import pytest

from retro.games import GAMES
from retro.machine.effects import Cue, Revealed, Scored
from retro.machine.events import Advice, Enter, Press, Reload, TakeOver
from retro.machine.state import Progress
from retro.machine.table import Place
from retro.machine.wins import Statistics
from retro.rules.klondike import DEAL, FOUNDATION, Move
from tests.bare_machine import TABLES, Machine
from tests.hands import GAMBLER_LINE, WIN, clicks, position


def unreviewable(game):
    return GAMES[game.state.screen].solver.judge.unreviewable(game.table, game.table.last_played)


def advise(game, answer, *clicks, proved=False):
    return game.send(Advice(answer, game.state.checksum(), clicks, proved))


def practise(game, deal):
    return game.send(TakeOver(game.state.screen, game.table.dealt(deal)))


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (DEAL, "turn the talon over"),
        (Move("tableau.1", "tableau.2"), "7♥ onto 8♠"),
        (Move("tableau.3", "tableau.3"), "turn a card up"),
        (Move("tableau.4", "tableau.7"), "K♣ to an empty pile"),
        (Move("tableau.5", FOUNDATION), "A♦ to a foundation"),
        (Move("talon", "tableau.4"), "Q♦ onto K♣"),
    ],
)
def test_a_hint_is_put_in_words_and_stays_until_it_is_played(move, words):
    game = Machine(
        "klondike", position=position("7H 6C", "9D 8S", "2C |", "KC", "2S AD", talon="QD")
    )
    *first, last = marked = clicks(move)
    assert (advise(game.left(5), "hint", *marked).message, game.hand.selected) == (
        words[0].upper() + words[1:],
        None,
    )
    assert game.left(*first).state.hint == marked
    assert game.left(last).state.hint == ()


def test_a_hint_goes_with_any_other_click_and_must_be_one_legal_move():
    game = Machine("klondike", position=position("7H", "8S", stock="2C"))
    assert advise(game, "hint", "tableau.1", "tableau.2").left(2).state.hint == ()
    for marks in (("talon", "table"), ("stock", "table"), ("finish",)):
        assert advise(game.left("table"), "hint", *marks).state.hint == ()


def test_only_shown_moves_make_a_win_hinted():
    game = advise(Machine("klondike"), "yes", "stock")
    assert (game.message, game.state.hint) == ("Yes, this hand can still be won", ())
    assert advise(game.play(WIN), "line").table.statistics.won == 1
    assert not game.hand.hinted
    game = advise(practise(Machine("klondike"), 2), "hint", "stock")
    assert (game.hand.hinted, game.left("redeal").hand.hinted) == (True, False)
    statistics = advise(game, "line").play(WIN).table.statistics
    assert statistics == Statistics(played=1, won_with_hints=1)
    game = advise(Machine("klondike").left("stock", "redeal"), "line")
    assert (game.hand.hinted, game.left("undo").hand.hinted) == (False, True)


def test_advice_at_the_launcher_is_ignored():
    game = Machine("klondike").left("quit")
    assert game.state == advise(game, "yes").left("stock").state


def test_a_gamblers_at_stake_only_the_real_hand_and_only_once():
    game = advise(practise(Machine("gambler", 5), 11982), "hint", "cell.1.5", proved=True)
    assert (game.message, bool(game.table.under_way), bool(game.table.solver_barred)) == (
        "Move the 2♦",
        True,
        False,
    )
    assert practise(game, 5).table.solver_barred
    advise(game.left("deal"), "hint", "cell.1.3")
    assert (game.effects, game.table.bankroll, bool(game.table.solver_barred)) == (
        (Scored(5), Revealed(5)),
        210,
        False,
    )
    assert game.left("deal").message == "Hand over: 2 in place, worth $10"
    assert (advise(game, "line").table.shows_own, game.table.bankroll) == (True, 210)


@pytest.mark.parametrize("name", ["klondike", "gambler"])
def test_practice_changes_nothing_and_leaving_it_returns_to_the_real_hand(name):
    deal, line = {"klondike": (1, WIN), "gambler": (5, GAMBLER_LINE)}[name]
    game = Machine(name, 9)
    real = game.table
    assert (
        game.send(Enter(name, deal, place=Place.PRACTICE))
        .play(line[:9])
        .left("quit", name)
        .hand.moves
        == 9
    )
    game.left("quit").send(Enter(name, deal, place=Place.PRACTICE))
    assert game.play(line[9:]).left("quit", name).hand.over
    assert replace(game.left(real.NEW_HAND).table, practice=None) == real
    assert game.message == "Back to your own hand"
    assert replace(practise(game, deal).send(Enter(name, 9)).table, practice=None) == real


@pytest.mark.parametrize("name", ["klondike", "gambler"])
def test_with_no_real_hand_leaving_practice_deals_one(name):
    game = Machine().send(Enter(name, 7, place=Place.PRACTICE))
    assert not game.table.covered
    assert (game.left(game.table.NEW_HAND).hand.deal, game.table.shows_own) == (8, True)


def test_the_waiting_klondike_hand_is_safe_from_practice():
    game = practise(Machine("klondike").left("stock", "redeal"), 1)
    assert (game.table.can_undo, game.table.last_played.moves) == (False, 0)
    assert game.left("stock", "undo").hand.cheats == 1
    assert game.left("redeal").table.last_played.moves == 1
    assert game.send(Enter("klondike", 3)).hand.deal == 3
    assert practise(game, 5).send(Enter("klondike", 1)).table.shows_own
    assert (game.hand.deal, game.hand.cheats, game.table.statistics.played) == (1, 0, 0)


def test_practising_while_broke():
    game = Machine("gambler", 11982, bankroll=60).left("deal", "deal")
    assert (game.message, game.table.status) == (
        "It pays $0, and you are broke",
        "Start again with $250",
    )
    assert practise(game, 12055).left("table").message.startswith("Hand over")
    assert game.left("quit").effects == (Cue.QUIT,)
    assert (game.left("gambler").table.status, game.hand.deal) == ("Bankroll $250", 12055)
    assert game.left("deal", "quit").effects == (Cue.QUIT,)


def test_the_clock_and_the_log_stop_when_the_hand_ends():
    game = Machine("klondike").play(WIN)
    log = game.hand.log
    assert game.send(Press("left", "table"), 999).refuses(1, "A win is final").hand.log == log
    assert (unreviewable(game), game.table.can_undo) == ("", False)
    assert game.left("redeal").message == ""


def test_a_hand_that_waits_keeps_no_selection():
    game = Machine("klondike").left("stock", 1, "redeal", "undo")
    assert (game.hand.selected, len(game.hand.log)) == (None, 3)


def test_a_reload_keeps_the_screen_only_if_it_has_a_hand():
    game = Machine("klondike").refuses("talon", "The talon is empty")
    game.send(Reload(Machine("klondike", 7).state.progress))
    assert (game.hand.deal, game.message, game.state.beeps) == (7, "", 1)
    assert game.send(Reload(Progress.fresh(GAMES))).state.screen == "launcher"
    assert game.send(Reload(Machine("klondike").state.progress)).state.screen == "launcher"


def test_help_is_a_press_that_needs_no_lesson_after_it():
    game = Machine("gambler", 11982, taught=frozenset()).left("help")
    assert (game.effects, game.message) == ((Cue.HELP,), "")
    assert game.left("stock").hand.log.__len__() == 1
    assert TABLES["gambler"].status == "Bankroll $250"
    assert (TABLES["klondike"].status, Machine("klondike").left("stock").table.status) == (
        "Deal a hand",
        "A hand is waiting",
    )


def test_undo_is_offered_after_a_move_and_middle_brings_a_hand_back():
    game = Machine("klondike")
    assert (game.table.can_undo, unreviewable(game)) == (
        False,
        "There is no move to review yet",
    )
    assert (game.left("stock").table.can_undo, unreviewable(game)) == (True, "")
    assert game.left("redeal").left("table", button="middle").hand.deal == 1


def test_a_hint_marks_the_hand_on_the_table_and_is_dropped_with_it():
    game = advise(Machine("klondike").left("stock", "redeal"), "hint", "stock")
    assert game.message == "Deal from the stock"
    assert (game.hand.hinted, game.table.previous.hinted) == (True, False)
    assert advise(game, "hint", "stock").send(Enter("klondike", 7)).state.hint == ()
    advise(game, "hint", "stock").send(TakeOver("gambler", TABLES["gambler"].dealt(5)))
    assert (game.state.screen, game.state.hint) == ("gambler", ())


def test_advice_about_another_position_is_ignored():
    assert Machine("klondike").send(Advice("yes", "00000000")).message == ""


def test_asking_at_the_table_for_its_deal_resumes_it_until_it_is_over():
    game = Machine("gambler", 5).play(GAMBLER_LINE[:3]).send(Enter("gambler", 5))
    assert (game.hand.moves, game.table.practice) == (3, None)
    assert unreviewable(game)
    assert not unreviewable(game.play(GAMBLER_LINE[3:]))
    assert not game.send(Enter("klondike", 5)).table.practice
    assert Machine("gambler", 12055).send(Enter("klondike", 12055)).table.hand


def test_the_solver_is_free_on_a_real_hand_and_a_broke_player_can_leave_practice():
    assert not Machine("gambler", 5).table.solver_barred
    game = practise(Machine("gambler", 11982, bankroll=60).left("deal", "deal"), 5)
    assert (game.left("deal").state.screen, game.table.shows_own) == ("gambler", True)
    assert Machine().left("gambler").hand.deal == 1


def test_the_launcher_calls_a_hand_waiting_only_until_it_is_over():
    game = Machine("klondike", position=position("KS", "KH", foundations=(13, 13, 12, 12)))
    assert game.right(2).table.status == "A hand is waiting"
    assert game.right(1).table.status == "Deal a hand"


def test_a_win_within_a_second_is_still_a_best_time():
    game = Machine("klondike", position=position("KS", foundations=(13, 13, 13, 12)))
    assert game.right(1).table.statistics.best_seconds == 1


def test_a_typed_hint_with_a_strangers_target_is_ignored():
    game = Machine("klondike", position=position("2C | "))
    assert advise(game, "hint", "cell.1.1", "tableau.1").state.hint == ()
    assert advise(game, "hint", "tableau.1").message.endswith("Turn a card up")
