"""A third game needs nothing from `retro/` but what is there."""

from contextlib import suppress
from functools import cache
from itertools import count

import pytest

from retro.games import GAMES
from retro.rules.cards import Refusal
from tests import golf
from tests.gestures import carry

THREE = GAMES | {"golf": golf.GAME}


@cache
def win(position):
    if not any(position.columns):
        return ()
    for place in (*golf.COLUMNS, golf.STOCK):
        with suppress(Refusal):
            after = golf.play(position, place)
            if (line := win(after._replace(waste=after.waste[-1:]))) is not None:
                return place, *line
    return None


@pytest.fixture
def start(launch):
    return lambda *words: launch(*words, games=THREE)


def test_it_is_in_the_launcher_with_its_help_and_a_menu_with_no_solver(start):
    player = start().click("golf")
    assert player.window.text.startswith("Clear the columns")
    assert player.key("esc", "h", "v").window is player.app.context.jobs.first is None
    assert "Review" not in [choice.label for choice in player.key("m").window.choices]
    assert player.key("esc", "q").click("calendar.golf").key("t", "7", "enter").hand.deal == 7
    assert player.quit().click("today.golf").hand.deal == 20270101


@pytest.mark.slow
def test_it_is_won_by_every_means_and_animates_saves_resumes_and_replays(start):
    deal = next(number for number in count(1) if win(golf.deal(number)))
    player = start("golf", deal).wait(60)
    for turn, place in enumerate(win(golf.deal(deal))):
        if turn == 20:
            saved, player = player.hand, start("golf").wait()
            assert player.hand == saved
        if place == golf.STOCK:
            player.deal_from_the_stock().undo().deal_from_the_stock()
        elif turn % 4 == 0:
            x, y = golf.GAME.board.spot(player.hand, place)[:2]
            carry(player.wait(30), (x + 9, y + 9), (12, 75))
        elif turn % 4 == 1:
            player.click(place, "waste")
        elif turn % 4 == 2:
            player.key(place[-1], "t")
        else:
            player.click(place, button="right")
        assert player.photograph() != player.wait(2).photograph()
    assert (player.state.beeps, player.replayed()) == (0, player.state)
    assert player.wait(300).window.title == "You win!"
    assert player.key("esc", "b").finish_job().tape_player.state.hand.over
    assert start().key("i").window.title == "Golf"
    assert start("golf").table.statistics.won == 1
