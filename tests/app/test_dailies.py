"""The daily as a player meets it: its results, its streak and its calendar (D1 to D5)."""

import json
import re
from datetime import date, timedelta

import pytest

from retro.formats.save import read_save
from retro.games import GAMES
from retro.machine.calendar import Day, best_streak, streak
from retro.machine.table import Place
from retro.rules.gambler import routes
from retro.ui.shell.window import Mark
from tests.paths import CORPUS
from tests.scenes import play_daily
from tools.drivers.stage import Stage

TODAY = Stage.date


def days(count):
    return timedelta(days=count)


def calendar(player, game):
    return player.save.calendar(game)


def tiles(player):
    choices = player.window.choices
    return {int(day.label): day.tile for day in choices if day.tile and day.tile.in_month}


def test_d4_a_week_of_lost_dailies_is_a_streak_of_seven_with_no_question(launch):
    launch("klondike", 1).deal_from_the_stock()
    for day in range(7):
        player = launch()
        player.host.date = TODAY + days(day)
        assert player.click("today.klondike").deal_from_the_stock().window is None
    assert player.quit().app.picture.dailies["klondike"].streak == 7
    assert (player.key("k").hand.deal, player.table.statistics.played) == (1, 0)


@pytest.mark.parametrize(("later", "length"), [(0, 2), (1, 2), (2, 0)])
def test_d4_the_streak_stands_until_a_whole_day_is_missed(later, length):
    played = {TODAY - days(ago): Day(1, 0, on_time=True) for ago in (0, 1, 3)}
    assert streak(played, TODAY + days(later)) == length


def test_d4_only_a_move_on_the_day_counts(launch):
    player = launch("klondike", TODAY).click("tableau.1")
    assert calendar(player, "klondike") == {}
    player.host.date = TODAY + days(1)
    assert calendar(player.deal_from_the_stock(), "klondike") == {TODAY: Day(tries=1, score=0)}


def test_d5_a_past_day_gets_its_result_and_a_future_one_nothing(launch):
    player = launch("gambler", TODAY - days(1)).make_any_move()
    assert calendar(player, "gambler")[TODAY - days(1)].on_time is False
    player = launch("gambler", TODAY + days(1)).make_any_move()
    assert (player.table.practising, len(calendar(player, "gambler"))) == (True, 1)
    assert player.quit().app.picture.dailies["gambler"] == (None, 0)


def test_typing_a_dates_number_fills_in_no_day(launch):
    assert calendar(launch("gambler", 20270101).make_any_move(), "gambler") == {}


def test_d2_d3_gamblers_has_no_stake_and_keeps_the_first_try(launch):
    player = launch()
    play_daily(player, "gambler")
    table = player.state.progress.tables["gambler"]
    first = calendar(player, "gambler")
    assert first == {TODAY: Day(1, table.daily.score, over=True, on_time=True)}
    assert (table.bankroll, table.statistics) == (250, GAMES["gambler"].table.statistics)
    assert player.click("today.gambler").make_any_move().table.practising
    assert calendar(player, "gambler") == first


def test_d3_a_hint_marks_the_day_and_costs_nothing(launch):
    player = launch("gambler", TODAY).ask_for_a_hint().make_any_move()
    assert (player.window, player.table.place) == (None, Place.DAILY)
    assert calendar(player, "gambler")[TODAY][2:] == (False, True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "mark"), [({}, Mark.STAR), ({"tries": 2}, Mark.TICK), ({"hint": True}, Mark.TICK)]
)
def test_d3_only_a_win_at_the_first_try_gets_the_star(launch, how, mark):
    player = launch()
    play_daily(player, "klondike", win=True, **how)
    assert tiles(player.click("calendar.klondike"))[1].result.mark is mark
    assert player.state.progress.tables["klondike"].statistics.played == 0
    assert player.choose("Today").table.practising


def test_d2_the_daily_is_played_under_the_players_rules(launch):
    player = launch("klondike", 1, rules="draw1").key("m", "d", "d")
    assert (player.table.place, player.hand.rules) == (Place.DAILY, "draw1")
    player.click("rules").choose("Draw three")
    assert (player.table.place, player.hand.rules) == (Place.DAILY, "draw3")
    assert player.redeal().hand.rules == "draw3"


def test_a_calendar_left_open_turns_to_the_new_day(launch):
    player = launch().click("calendar.klondike")
    player.host.date = date(2027, 2, 1)
    assert player.wait().window.title == "Klondike: February 2027"
    assert [day for day, tile in tiles(player).items() if tile.is_today] == [1]
    assert player.key("enter").hand.day == date(2027, 2, 1)


def test_the_calendar_works_by_gamepad_and_pages_at_every_quick_click(launch):
    player = launch().click("calendar.gambler").key("pad-left")
    assert player.window.title == "Gambler's: December 2026"
    player.wait(60).quick_click("choice.42", "choice.42")
    assert player.window.title == "Gambler's: October 2026"
    assert player.key("up", "pad-a").table.place is Place.DAILY


def test_an_old_saves_days_and_streak_come_with_it():
    old = json.loads((CORPUS / "modern.save.json").read_text())
    old["scored"] = {"klondike": [7, 20261230, 20261231, 20261399], "gambler": [20270101]}
    old["progress"]["gambler"]["statistics"] |= {"deals": [20270101], "payouts": [65]}
    save = read_save(GAMES, json.dumps(old))
    assert (len(save.calendar("klondike")), streak(save.calendar("klondike"), TODAY)) == (2, 2)
    assert save.calendar("gambler") == {TODAY: Day(1, 65, over=True, on_time=True)}


def test_an_old_saves_daily_in_progress_keeps_its_day():
    old = json.loads((CORPUS / "broke.save.json").read_text())
    old["progress"]["klondike"]["hand"] |= {"deal": 20270101, "presses": ["0 left stock"]}
    assert streak(read_save(GAMES, json.dumps(old)).calendar("klondike"), TODAY) == 1


def test_a_friends_rules_do_not_put_a_begun_daily_aside(launch):
    launch("klondike", TODAY).deal_from_the_stock()
    player = launch("klondike", TODAY, rules="draw1")
    assert (player.hand.rules, player.hand.moves) == ("1988", 1)


def test_a_retry_does_not_lower_the_day(launch):
    player = launch()
    play_daily(player, "klondike")
    best = calendar(player, "klondike")[TODAY].score
    player.click("today.klondike").key("m", "r", "d")
    assert calendar(player, "klondike")[TODAY][:2] == (2, best) != (2, 0)


def test_a_day_that_comes_as_practice_says_why(launch):
    player = launch("gambler", TODAY + days(1))
    assert player.message.startswith("Practice: that day has not come yet")
    play_daily(player.quit(), "gambler")
    message = player.click("today.gambler").app.picture.view.message
    assert message.startswith("Practice: that day's result stands")


def test_a_daily_that_is_left_is_listed_under_the_day_it_was_played(launch):
    launch("klondike", TODAY).deal_from_the_stock().quit()
    player = launch()
    player.host.date = TODAY + days(1)
    [row] = [c for c in player.click("today.klondike").key("m", "l").window.choices if c.aside]
    assert row.detail.endswith("1 Jan")


def test_g13_a_broke_player_who_comes_back_by_the_daily_is_not_broke_again(launch):
    player = launch("gambler", 11982).click("deal").choose("Yes")
    while not player.table.broke:
        player.click("deal", "deal").choose("Yes")
    assert launch().click("today.gambler").redeal().table.bankroll == 250


def test_d3_a_hint_taken_anywhere_marks_the_day_and_every_later_try(launch):
    launch("klondike", TODAY + days(1)).peek()
    player = launch()
    player.host.date = TODAY + days(1)
    assert player.click("today.klondike").deal_from_the_stock().hand.hinted
    assert player.retry().hand.hinted
    assert calendar(player, "klondike")[TODAY + days(1)].hinted
    assert player.replayed() == player.state


def test_d3_a_page_left_open_does_not_rewind_gamblers_daily(launch):
    one = launch("gambler", TODAY).make_any_move().key("m").choose("Retry, share")
    two = launch("gambler").make_any_move().make_any_move()
    two.key("m", "d", "pageup").choose("30")
    assert one.key("g").choose("OK").hand.moves == 3


def test_gamblers_unfinished_daily_cannot_be_deleted(launch):
    player = (
        launch("gambler", TODAY).make_any_move().key("q", "l").choose("Gambler's daily", "More")
    )
    assert "Delete" not in [choice.label for choice in player.window.choices]


def test_k21_a_newcomer_who_starts_with_the_daily_is_pointed_to_help_once(launch):
    player = launch().click("today.gambler")
    assert player.state.message == "The daily deal of 1 Jan\nNew here? MENU has Help"
    assert player.quit().click("today.gambler").state.message.count("Help") == 0


def test_d6_a_daily_that_was_played_ahead_is_hinted(launch):
    launch("gambler", TODAY + days(1)).make_any_move()
    player = launch()
    player.host.date = TODAY + days(1)
    assert calendar(player.click("today.gambler").play_out(), "gambler")[TODAY + days(1)].hinted


def test_d6_so_is_one_that_was_played_as_an_own_hand_by_its_number(launch):
    launch("gambler", 20270101).make_any_move()
    assert launch("gambler", TODAY).hand.hinted


def test_d6_a_take_over_marks_the_daily_once_it_has_a_move(launch):
    player = launch("klondike", TODAY).deal_from_the_stock().rewind().take_over()
    assert not calendar(player, "klondike")[TODAY].hinted
    player.deal_from_the_stock()
    assert (calendar(player, "klondike")[TODAY].hinted, player.hand.hinted) == (True, False)
    assert player.replayed() == player.state


def test_a_daily_begun_as_an_own_hand_in_an_old_save_gets_its_result(launch, data):
    old = json.loads((CORPUS / "broke.save.json").read_text())
    begun = GAMES["gambler"].table.dealt(20270101)
    first = GAMES["gambler"].solver.clicks(next(iter(routes(begun.position))))[0]
    old["progress"]["gambler"]["hand"] |= {"deal": 20270101, "presses": [f"0 left {first}"]}
    data.mkdir()
    (data / "save.json").write_text(json.dumps(old))
    player = launch().click("today.gambler")
    assert (player.table.place, player.hand.moves) == (Place.OWN, 1)
    assert calendar(player.play_out(), "gambler")[TODAY][:3] == (1, player.hand.score, True)


@pytest.mark.slow
def test_the_end_of_klondikes_daily_shows_its_star_and_streak_and_enter_shares(launch):
    launch("gambler", 5)
    player = launch().click("today.klondike").deal_from_the_stock().quit()
    player.host.date = TODAY + days(1)
    player.click("today.klondike")
    *_, answer = GAMES["klondike"].solver.search(player.hand.position)
    window = player.play(answer.line).wait(400).window
    assert (window.mark, window.lines[-1]) == (Mark.STAR, "Streak: 2 days, your best")
    assert "First try. Streak: 2 days." in player.key("enter").finish_job().host.copied


def test_the_end_of_gamblers_daily_stands_with_par_and_the_streak(launch):
    player = launch("gambler", TODAY).play_out().finish_job().click("cell.1.1").wait(300)
    assert re.fullmatch(
        r"The daily is done: \$\d+, and par is \$\d+\nStreak: 1 day", player.message
    )
    assert player.window is None
    assert "First try" in player.click("share").finish_job().host.copied


def test_the_best_streak_outlives_a_missed_day():
    played = {TODAY - days(ago): Day(1, 0, on_time=True) for ago in (0, 2, 3, 4, 9)}
    played[TODAY - days(5)] = Day(1, 0)
    assert (streak(played, TODAY), best_streak(played), best_streak({})) == (1, 3, 0)


@pytest.mark.parametrize(("lost", "mark"), [(0, Mark.STAR), (1, None)])
def test_statistics_count_the_dailies_and_a_month_all_won_has_a_mark(launch, lost, mark):
    december = {
        TODAY - days(ago): Day(1, 52, over=ago > lost, on_time=True) for ago in range(1, 32)
    }
    player = launch()
    player.app.context.session.file.change(
        lambda save: save._replace(calendars={"klondike": december})
    )
    words = " ".join(player.key("i").window.text.split())
    assert f"Days played 31 │ Streak 31 Days won {31 - lost} │ Best streak 31" in words
    assert player.key("esc").click("calendar.klondike").key("pageup").window.mark is mark


@pytest.mark.parametrize(("is_reload", "place"), [(True, Place.DAILY), (False, Place.OWN)])
def test_after_midnight_the_daily_is_never_swapped_without_a_word(launch, is_reload, place):
    launch("klondike", TODAY - days(1)).deal_from_the_stock()
    launch("klondike", 7)
    launch("klondike", TODAY - days(1))
    player = launch("klondike", is_reload=is_reload)
    assert (player.table.place, "daily of 31 Dec" in player.message) == (place, True)
