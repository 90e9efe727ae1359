"""The solver as the player meets it."""

from retro.games import GAMES
from retro.hosts.desktop.solve import Task, solve
from retro.machine.events import Advice
from retro.rules import klondike
from retro.solver.klondike import search
from tests.hands import GAMBLER_LINE, PERFECT, WIN, legal
from tests.machine import Machine

UNWINNABLE = 7


def follow_hints(player):
    seen = set()
    while not player.hand.over:
        assert player.hand.position not in seen
        seen.add(player.hand.position)
        player.key("h").finish_job()
        assert player.state.message.startswith(("Proved: ", "A guess: "))
        player.click(*player.state.hint)
    assert player.state.beeps == 0
    assert player.replayed() == player.state
    return player


def test_following_hints_wins_and_is_counted_apart(launch):
    statistics = follow_hints(launch("klondike", 1).click("tableau.2")).table.statistics
    assert (statistics.played, statistics.won, statistics.won_with_hints) == (1, 0, 1)


def test_a_gamblers_hint_asks_scores_and_goes_on_as_practice(launch):
    player = launch("gambler", 11982).click("cell.1.5").key("h").choose("No").finish_job()
    assert bool(player.table.in_play)
    follow_hints(player.key("h").choose("Yes").finish_job())
    assert (player.table.bankroll, player.table.statistics.hands) == (205, 1)
    assert launch("gambler").state.progress == player.state.progress


def test_no_hints_on_a_practice_copy_of_the_staked_hand(launch):
    player = launch("gambler", 5).menu("Rewind").key("t", "h")
    assert (player.app.jobs.first, player.app.note) == (None, "No solver while your stake is on it")


def test_can_it_be_won(launch):
    assert launch("klondike", 1).key("w").finish_job().state.message.startswith("Yes")
    player = launch("klondike", UNWINNABLE)
    assert player.key("w").finish_job().state.message.startswith("No,")
    seen = set()
    while player.key("h").finish_job().state.message.startswith("No win, but: "):
        assert player.hand.position not in seen
        seen.add(player.hand.position)
        player.click(*player.state.hint)
    assert (player.state.message, player.state.beeps) == ("No, this hand cannot be won", 0)
    assert seen
    assert klondike.stuck(player.hand.position)


def test_a_search_is_cancelled_by_esc_which_does_nothing_else(launch):
    player = launch("gambler", 3).key("h").choose("Yes")
    assert player.app.jobs.first
    assert (player.key("esc").app.jobs.first, bool(player.table.in_play)) == (None, True)


def test_a_late_or_illegal_answer_is_ignored():
    game = Machine("klondike", 1)
    late = Advice("hint", game.state.checksum(), ("stock",), True)
    now = game.left("stock").state.checksum()
    illegal = [("foundation.1",), ("stock", "stock"), ("talon",), ("quit",), ()]
    for advice in (late, *(Advice("hint", now, clicks) for clicks in illegal)):
        assert (game.send(advice).state.hint, game.hand.hinted) == ((), False)
    assert game.send(late._replace(about=now)).message == "Proved: deal from the stock"
    assert game.left("stock").state.hint == ()


def test_winnable_deals_replay_to_wins(launch):
    player = launch("klondike", 1).menu("Settings", "Klondike deals", "Done")
    for frames in (0, 0, 0, 0, 200, 200, 200, 200):
        deal = player.wait(frames).click("redeal").hand.deal
        assert (
            Machine("klondike", deal)
            .play(solve(GAMES["klondike"], Task("klondike", seconds=60), deal).line)
            .hand.over
        )


def test_review_finds_the_losing_move_goes_there_and_plays_the_best_line(launch):

    def lost(position):
        return not next(answer for answer in search(position) if answer and answer.proved).line

    player = launch("klondike", 1).key("d", "u")
    for move in WIN:
        now = player.hand.position
        if blunder := next((move for move, after in legal(now) if lost(after)), None):
            break
        player.play([move])
    words = player.hand.describe(blunder)
    number = len(player.play([blunder]).hand.history)
    player.play([klondike.DEAL] * 2).key("n")
    assert player.menu("Review").window.text.startswith(f"Lost at move {number}: {words}.")
    assert player.choose("Go there").finish_job().deck.state.hand.position == now
    assert player.key("esc").menu("Review", "Best line").key("end").deck.state.hand.over
    assert player.key("esc", "u").hand.hinted


def test_review_of_a_deal_that_could_never_be_won(launch):
    player = launch("klondike", UNWINNABLE)
    assert player.menu("Review").app.note == "There is no move to review yet"
    assert player.key("d").menu("Review").window.text.startswith("Deal 7 could never be won")


def test_review_of_a_gamblers_hand(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE[:2])
    assert player.menu("Review").app.note == "The review comes when the hand is over"
    text = player.click("deal").choose("Yes").click("review").finish_job().window.text
    state = player.choose("Best line").finish_job().key("end").deck.state
    assert text.startswith("You made $")
    assert f" ${state.table.bankroll - 200}. " in text
    player = launch("gambler", PERFECT[0]).play(PERFECT[1]).click("review").finish_job()
    assert player.window.text == "You made $240. No line pays more."


def test_hints_on_a_practice_copy_mark_the_real_hand(launch):
    player = launch("klondike", 1).menu("Rewind").key("t", "h").finish_job().key("esc")
    assert player.play(WIN).table.statistics[1:3] == (0, 0)
    assert player.table.statistics.won_with_hints == 1
