"""The solver as the player meets it."""

import random
from dataclasses import replace

import pytest

from retro.games import GAMES
from retro.games.gambler.clicks import CELLS
from retro.hosts.desktop.solve import Task, solve
from retro.machine.events import Advice, Enter
from retro.machine.table import Place
from retro.rules import gambler, klondike
from tests.bare_machine import STUCK, Machine
from tests.command import reports
from tests.hands import GAMBLER_LINE, PERFECT, WIN, position
from tests.scenes import lay_out

UNWINNABLE = 7


def follow_hints(player, key="h"):
    """Until the hand is over, or there is no hint."""
    seen = set()
    while not player.hand.over and player.key(key).finish_job().state.hint:
        assert player.hand.position not in seen
        seen.add(player.hand.position)
        move, reason = player.state.message.split("\n")
        assert len(move) <= 40 and 10 < len(reason) <= 38
        player.click(*player.state.hint)
    assert (player.state.beeps, player.replayed()) == (0, player.state)
    assert seen
    return player


@pytest.mark.slow
@pytest.mark.parametrize("rules", klondike.RULES)
def test_following_peeks_wins_and_is_counted_apart(launch, rules):
    player = launch("klondike", 1, rules=rules).click("tableau.2")
    statistics = follow_hints(player, "p").table.statistics
    assert (statistics.played, statistics.won, statistics.won_with_hints) == (1, 0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("rules", klondike.RULES)
def test_following_the_coach_is_what_solve_fair_plays(launch, tmp_path, rules):
    path = tmp_path / "fair.jsonl"
    [fair] = reports("solve", "klondike", 3, "--rules", rules, "--fair", "--record", path)
    player = follow_hints(launch("klondike", 3, rules=rules))
    assert (set(fair), fair["won"]) == ({"deal", "won", "seconds"}, player.hand.over)
    assert reports("replay", path)[0]["sum"] == player.state.checksum()


def test_looking_through_the_stock_is_not_counted_out_in_deals(launch):
    player = launch("klondike", 10, rules="draw1").ask_for_a_hint()
    assert player.state.message.startswith("Deal through the stock\n")
    assert player.hand.describe(*[klondike.DEAL] * 3) == "deal 3 times"


def test_the_hint_is_the_same_whatever_lies_face_down(launch):
    player, hints = launch("klondike", 1).play(WIN[:14]), set()
    piles = player.hand.position.tableau
    for seed in range(3):
        hidden = [card for pile in piles for card in pile.down]
        random.Random(seed).shuffle(hidden)
        tableau = tuple(p._replace(down=tuple(hidden.pop() for _ in p.down)) for p in piles)
        lay_out(
            player, replace(player.hand, position=player.hand.position._replace(tableau=tableau))
        )
        hints.add((player.ask_for_a_hint().state.hint, player.state.message))
    assert len(hints) == 1


def test_a_move_several_deals_away_is_given_whole_and_counts_down():
    game = Machine("klondike", position=position("8S", stock="7H 2C 3C 4C 5C 6C"))
    clicks = ("stock", "stock", "talon", "tableau.1")
    game.send(Advice("coach", game.state.checksum(), clicks, reason="frees the k♥"))
    assert game.message == "Deal twice, then 7♥ onto 8♠\nFrees the K♥"
    assert game.left("stock").message == "Deal once, then 7♥ onto 8♠\nFrees the K♥"
    assert game.left("stock", "talon").state.hint == clicks[2:]
    assert (game.left(1).state.hint, game.message) == ((), STUCK)


@pytest.mark.slow
def test_a_gamblers_hint_asks_scores_and_goes_on_as_practice(launch):
    player = launch("gambler", 11982).click("cell.1.5").key("h").choose("No").finish_job()
    assert player.table.at_stake
    follow_hints(player.key("h").choose("Yes").finish_job())
    assert (player.table.bankroll, player.table.statistics.hands) == (205, 1)
    assert launch().state.progress == player.state.progress


def test_no_hints_on_a_practice_copy_of_the_staked_hand(launch):
    player = launch("gambler", 5).rewind().take_over().key("h")
    assert (player.app.context.jobs.first, player.app.context.note) == (
        None,
        "No solver while your stake is on it",
    )


def test_can_it_be_won(launch):
    assert launch("klondike", 1).key("w").finish_job().state.message.startswith("Yes")
    player = launch("klondike", UNWINNABLE)
    assert player.key("w").finish_job().state.message.startswith("No,")
    assert player.peek().state.message.endswith("the hand is lost, even so")
    assert follow_hints(player, "p").state.message == "No, this hand cannot be won"
    assert klondike.stuck(player.hand.position)


def test_a_search_is_cancelled_by_esc_which_does_nothing_else(launch):
    player = launch("gambler", 3).key("h").choose("Yes")
    assert player.app.context.jobs.first
    assert (player.key("esc").app.context.jobs.first, player.table.at_stake) == (None, True)


def test_a_late_or_illegal_answer_is_ignored():
    game = Machine("klondike", 1)
    late = Advice("hint", game.state.checksum(), ("stock",), True)
    now = game.left("stock").state.checksum()
    illegal = [("foundation.1",), ("talon",), ("quit",), ()]
    for advice in (late, *(Advice("hint", now, clicks) for clicks in illegal)):
        assert (game.send(advice).state.hint, game.hand.hinted) == ((), False)
    assert game.send(replace(late, about=now)).message == "Deal from the stock"
    assert game.left("stock").state.hint == ()


@pytest.mark.slow
def test_winnable_deals_replay_to_wins(launch):
    player = launch("klondike", 1).menu("Settings", "Klondike deals", "Done")
    for frames in (0, 0, 0, 0, 200, 200, 200, 200):
        deal = player.wait(frames).click("redeal").hand.deal
        clicks = solve(GAMES["klondike"], Task("klondike", seconds=60), deal).clicks
        assert Machine("klondike", deal).left(*clicks).hand.over


def test_finish_is_offered_once_every_card_is_up_and_a_win_is_proved(launch):
    player = launch("klondike", 1)
    for move in WIN:
        if not player.hand.can_finish:
            player.play([move]).finish_job()
    assert not any(pile.down for pile in player.hand.position.tableau)
    assert not klondike.finish(player.hand.position)
    assert player.key("f").table.statistics[:3] == (1, 1, 1)
    assert (player.state.beeps, player.replayed()) == (0, player.state)
    assert launch().state.progress == player.state.progress


def test_finish_with_no_proof_in_its_recording_is_refused_as_ever():
    game = Machine(
        "klondike", position=position("QH", "KS", stock="KH", foundations=(13, 13, 10, 12))
    )
    game.send(Advice("finish", game.state.checksum(), ("stock",)))
    game.refuses("finish", "The rest of this hand is not certain yet")


def test_w_says_what_gamblers_can_still_pay_wherever_the_solver_is_allowed(launch):
    player = launch("gambler", PERFECT[0]).key("w").finish_job()
    assert (player.app.context.note, player.table.at_stake) == (
        "That is for practice, not for money",
        True,
    )
    player.play(PERFECT[1][:-20]).key("h", "y").finish_job()
    assert player.key("w").finish_job().state.message == "The best play now pays $240"


@pytest.mark.slow
@pytest.mark.parametrize("undo", ["u", "box", "middle"])
def test_gamblers_practice_has_undo_even_after_the_last_move(launch, undo):
    player = launch("gambler", 5).play(GAMBLER_LINE).retry().play(GAMBLER_LINE)
    for _ in range(2):
        if undo == "u":
            player.undo()
        else:
            player.click("take-back", button="left" if undo == "box" else "middle")
    assert (player.hand.over, len(player.hand.history)) == (False, len(GAMBLER_LINE) - 2)
    assert launch("gambler").state.progress == player.state.progress


def test_the_old_undo_press_is_a_refusal_in_practice_and_the_new_one_in_a_real_hand():
    game = (
        Machine("gambler", 11982)
        .left("cell.1.5")
        .refuses("take-back", "There is no undo in Gambler's")
    )
    game.send(Enter("gambler", 11982, place=Place.PRACTICE))
    game.left("cell.1.5").refuses("undo", "There is no undo in Gambler's")


def test_the_pointer_aid_names_the_card_that_one_follows_and_warns_of_a_dead_box(launch):
    player, board = launch("gambler", 11982).click("cell.1.5"), GAMES["gambler"].board
    assert (
        board.caption(player.point("cell.1.6").app.picture.view, player.hand)
        == "That card follows the 5♠"
    )
    player, warned = launch("gambler", 5), set()
    for move in GAMBLER_LINE[:40]:
        source, _ = gambler.route(player.hand.position, move)
        caption = board.caption(player.point(CELLS[move]).app.picture.view, player.hand)
        left = player.play([move]).hand.position[source - 1]
        warned.add(dead := "dead" in caption)
        assert dead == bool(source % 13 and (left is None or left[0] == "K"))
    assert warned == {True, False}


@pytest.mark.slow
def test_hints_on_a_practice_copy_mark_the_real_hand(launch):
    player = launch("klondike", 1).rewind().take_over().ask_for_a_hint().key("esc")
    assert player.play(WIN).table.statistics[1:3] == (0, 0)
    assert player.table.statistics.won_with_hints == 1


def test_hint_pressed_again_offers_the_peek_and_the_verdict(launch):
    player = launch("klondike", 1).click("hint").finish_job()
    assert (player.window, bool(player.state.hint)) == (None, True)
    assert player.click("hint").choose("Can it be won?").finish_job().state.message[:3] == "Yes"
    player.click("hint").finish_job().click("hint").choose("Peek").finish_job()
    assert player.state.message.endswith("A peek: this leads to a win")


def test_a_question_that_a_paid_hint_makes_stale_closes_and_the_hint_stays(launch):
    player = launch("gambler", 3).key("h", "y", "n")
    assert player.window.title == "Deal"
    player.finish_job()
    assert (player.window, player.table.practising, bool(player.state.hint)) == (None, True, True)


def test_going_broke_through_a_hint_is_announced(launch):
    player = launch("gambler", 11982)
    while player.table.bankroll + player.hand.score >= 50:
        player.click("deal").choose("Yes").click("deal")
    player.key("h", "y").finish_job()
    assert (player.table.broke, player.window.title) == (True, "Broke")
    assert player.choose("OK").state.hint


def test_the_stuck_notice_gives_away_no_unseen_card(launch):
    player = launch("klondike", 10, rules="draw3").deal_from_the_stock(7)
    assert not klondike.progress(player.hand.position)
    assert player.state.message != STUCK
    assert player.deal_from_the_stock().state.message == STUCK


def test_the_stuck_notice_stands_through_undo_a_refusal_and_a_resume(launch):
    player = launch("klondike", 10, rules="draw3").deal_from_the_stock(9)
    assert player.state.message == player.undo().state.message == STUCK
    assert player.key("f").app.picture.view.message.endswith(f"not certain yet\n{STUCK}")
    assert player.key("q", "k").state.message == launch("klondike").state.message == STUCK
