"""Today's Klondike: H1 to H7, by machine and by hand."""

from dataclasses import replace
from functools import cache

import pytest

from retro.games import GAMES
from retro.hosts.desktop.solve import Task, solve
from retro.machine.events import Enter
from retro.rules import klondike
from retro.ui.video.piles import COUNTERS
from tests.bare_machine import STUCK, TAUGHT, Machine
from tests.command import refused, reports
from tests.gestures import carry, focus_on, hold, presses, tap
from tests.hands import WIN, clicks, position
from tests.scenes import lay_out

MODERN = ("draw3", "draw1")
each_set = pytest.mark.parametrize("rules", MODERN)


def table(*piles, rules="draw3", **others):
    return Machine("klondike", position=position(*piles, **others), rules=rules)


def ups(game):
    return [" ".join(pile.up) for pile in game.hand.position.tableau if pile.up]


def laid_out(launch, *piles, **others):
    player = launch("klondike", 1, rules="draw3")
    laid = position(*piles, **others)._replace(rules=klondike.RULES["draw3"])
    return lay_out(player, replace(player.hand, position=laid))


@cache
def winning(rules, deal=1):
    clicks = solve(GAMES["klondike"], Task("klondike", rules, 600), deal).clicks
    return GAMES["klondike"].table.dealt(deal, rules).legal_line(clicks)


@pytest.mark.parametrize(("rules", "talon"), [("draw3", ("9D", "TD", "KH")), ("draw1", ("9D",))])
def test_h1_h7_the_same_cards_dealt_by_one_or_by_three(rules, talon):
    game = Machine("klondike", 11982, rules=rules)
    assert game.position[:4] == klondike.deal(11982)[:4]
    assert game.left("stock").position.talon == talon


def test_h2_h3_the_part_that_fits_moves_and_the_uncovered_card_turns():
    game = table("2C | 9S 8H 7C", "TD", "8D", "KC")
    game.left(1).refuses(4, "No card of that run goes on the K♣")
    assert ups(game.left(1, 3)) == ["9S 8H", "TD", "8D 7C", "KC"]
    assert (ups(game.left(1, 2))[:2], game.hand.moves) == (["2C", "TD 9S 8H"], 2)
    assert game.left("undo").position.tableau[0] == (("2C",), ("9S", "8H"))


def test_h4_a_card_comes_back_from_its_own_foundation():
    game = table("3S", foundations=(0, 2, 0, 0)).refuses("foundation.1", "That foundation is empty")
    assert game.left("foundation.2", "foundation.2").hand.selected is None
    game.left("foundation.2").refuses("foundation.3", "Each suit keeps to its own foundation")
    assert (ups(game.left("foundation.2", 1)), game.position.foundations) == (
        ["3S 2D"],
        (0, 1, 0, 0),
    )


@each_set
def test_h5_undo_and_redo_go_all_the_way_until_a_new_move(rules):
    game, line = Machine("klondike", rules=rules), winning(rules)
    positions = [game.position, *(game.play([move]).position for move in line[:40])]
    game.refuses("redo", "There is no move to redo").left(7, "table")
    assert [game.left("undo").position for _ in range(40)] == positions[-2::-1]
    assert (game.message, game.hand.cheats) == ("", 40)
    game.refuses("undo", "Every move has been taken back")
    assert [game.left("redo").position for _ in range(40)] == positions[1:]
    game.left("undo", "undo").play(line[38:39]).refuses("redo", "There is no move to redo")
    assert game.play(line[39:]).refuses("undo", "A win is final").table.statistics[:3] == (1, 1, 0)


@pytest.mark.parametrize("touch", [False, True])
def test_h6_a_double_click_plays_the_card_under_it_with_ordinary_presses(launch, touch):
    def double(spot):
        player.wait(30)
        return tap(tap(player, spot), spot) if touch else player.quick_click(spot, spot)

    player = laid_out(launch, "2C | 3S 2H", "4D", "3C", "9D", foundations=(0, 0, 1, 0))
    assert presses(double((50, 45))) == ["left tableau.1", "left foundation.1"]
    player.undo()
    assert ups(double((50, 19))) == ["2C", "4D 3S 2H", "3C", "9D"]
    assert (double("tableau.4").hand.selected, player.state.beeps) == (None, 0)


def test_a_double_click_plays_though_a_card_was_selected(launch):
    for first in ("tableau.1", "tableau.2"):
        player = laid_out(launch, "5C | AS", "9D").click(first).wait(30)
        assert player.quick_click((55, 40), (55, 40)).hand.position.foundations[3] == 1


def test_h2_a_drag_lifts_the_card_grabbed_and_those_on_it(launch):
    player = laid_out(launch, "9S 8H 7C", "9C")
    assert hold(player, (50, 25)).frame(x=60).app.picture.view.lifted == ("8H", "7C")
    assert ups(player.frame(x=88).frame(held=False)) == ["9S", "9C 8H 7C"]
    player = laid_out(launch, "3S", foundations=(0, 2, 0, 0))
    assert ups(carry(player, (300, 80), (55, 40))) == ["3S 2D"]


@pytest.mark.slow
def test_h7_each_set_keeps_its_hand_and_statistics_and_the_choice_is_remembered(launch):
    player = launch("klondike", 1).play(WIN).redeal().deal_from_the_stock()
    original = player.table
    assert (
        player.click("rules").choose("Draw one").deal_from_the_stock(2).table.statistics.played == 0
    )
    player = launch("klondike")
    assert (player.table.rules, len(player.hand.position.talon)) == ("draw1", 2)
    back = player.click("rules").choose("1988").table
    assert (back.hand.log, back.statistics) == (original.hand.log, original.statistics)
    assert (player.state.report()["klondike"]["rules"], player.replayed()) == ("1988", player.state)
    assert launch("klondike", 1, rules="draw3").table.practice


def test_h7_a_deal_counts_under_one_set_only(launch):
    launch("klondike", 1)
    assert not launch("klondike", 1, rules="draw3").deal_from_the_stock().table.practice
    assert launch("klondike", rules="1988").hand.deal != 1
    assert launch("klondike", 1, rules="draw1").ask_for_a_hint().table.practice
    assert launch("klondike", rules="draw3").hand.hinted


@pytest.mark.parametrize("refusal", [(1, 2), ("foundation.4",), ("stock", 1, "undo"), ("redo",)])
def test_the_first_refusal_of_1988_alone_says_where_the_others_are(refusal):
    piles = position("9S 8H", "9C", stock="2C", foundations=(0, 0, 0, 1))
    game = Machine("klondike", position=piles, taught=TAUGHT - {"klondike.rules"})
    game.refuses("talon", "The talon is empty")
    with pytest.raises(AssertionError, match="To allow that, press 1988 RULES"):
        game.left(*refusal)
    game.refuses("redo", "These rules have no REDO")


@pytest.mark.parametrize("redo", ["ctrl+y", "shift+ctrl+z", "pad-trigger"])
def test_redo_has_a_box_keys_and_a_button_and_quick_clicks_all_count(launch, redo):
    player = launch("klondike", 1, rules="draw1").key(*"dddd").quick_click(*["undo"] * 4)
    assert len(player.quick_click("redo", "redo").key(redo).hand.position.talon) == 3


@pytest.mark.slow
@each_set
def test_a_whole_hand_by_gamepad_then_finish_share_rewind_and_take_over(launch, data, rules):
    player = launch("klondike", 1, rules=rules)
    for move in winning(rules):
        for target in clicks(move) if "finish" not in player.app.surface().targets else ():
            focus_on(player, target, player.key)
            player.key("pad-a")
    assert player.click("finish").wait(300).window.title == "You win!"
    player.choose("Share").finish_job().choose("Recording").finish_job().close_windows()
    [shared] = reports("replay", data / "hands" / "klondike-1.jsonl")
    assert (shared["klondike"]["rules"], shared["klondike"]["won"]) == (rules, True)
    assert player.rewind().key("5", "t").table.practice.position.rules.name == rules
    assert player.replayed() == player.state


def test_p3_taking_over_a_recording_takes_its_rules_for_that_hand_alone(launch):
    tape = launch("klondike", 7, rules="draw1").deal_from_the_stock().tape.copy()
    launch("klondike").redeal()
    (player := launch("klondike", 9, rules="1988")).host.news.append(("tape", tape))
    assert player.wait().finish_job().choose("Watch").key("end", "t").hand.rules == "draw1"
    assert (player.table.rules, player.redeal().hand.deal) == ("1988", 9)


@pytest.mark.slow
@each_set
def test_winnable_deals_and_the_verdict_go_by_the_set(launch, rules):
    player = launch("klondike", 1, rules=rules).menu("Settings", "Klondike deals", "Done")
    for _ in range(3):
        assert (
            Machine("klondike", player.redeal().hand.deal, rules=rules)
            .play(winning(rules, player.hand.deal))
            .hand.over
        )
    assert player.key("w").finish_job().state.message.startswith("Yes")


def test_the_stuck_notice_knows_of_split_runs():
    piles, home = ("2C | 3D 2S", "3H", "KC"), (0, 2, 0, 0)
    assert table(*piles, stock="9C", foundations=home, rules="1988").left("stock").message == STUCK
    assert table(*piles, stock="9C", foundations=home).left("stock").message == ""


@pytest.mark.slow
def test_rules_by_command_and_in_a_typed_recording(tmp_path):
    [solved] = reports("solve", "klondike", 7, "--rules", "DRAW1", "--record", tmp_path / "w.jsonl")
    played = reports("replay", tmp_path / "w.jsonl")[0]["klondike"]
    assert (solved["verdict"], played["rules"], played["won"]) == ("winnable", "draw1", True)
    assert "use 1988, draw3, draw1" in refused("klondike", "--rules", "vegas")
    assert "gambler has none" in refused("solve", "gambler", 1, "--rules", "draw1")
    assert Machine("klondike", rules="draw1").send(Enter("klondike", 2)).hand.rules == "draw1"


def test_finish_takes_the_place_of_hint_and_no_box_covers_the_counters(launch):
    hint = launch("klondike", 1, rules="draw3").app.surface().targets["hint"]
    player = laid_out(launch, "KC", "KD", "KH", "KS", foundations=(12, 12, 12, 12))
    targets = player.click("tableau.1", button="right").undo().app.surface().targets
    assert (targets["finish"], "redo" in targets) == (hint, True)
    assert not any(rect.overlap(COUNTERS) for rect in targets.values())
