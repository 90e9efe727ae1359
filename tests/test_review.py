"""Reviews, statistics and the deal of the day."""

from itertools import pairwise

import pytest

from retro.games.klondike import review
from retro.rules import klondike
from retro.solver import coach
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.ui.shell.daily import calendar
from tests.hands import GAMBLER_LINE, PERFECT, WIN, blundered, clicks, lost
from tests.test_deal_files import rows


def test_klondikes_chart_marks_the_losing_move_and_leads_to_a_better(launch):
    now, _, player = blundered(launch("klondike", 1).key("d", "u"))
    number = len(player.hand.history)
    window = player.play([klondike.DEAL] * 2).key("n").menu("Review").window
    assert (window.title, window.live, window.chart.flags) == ("Review of deal 1", False, (number,))
    assert window.chart.values == (1,) * number + (0,) * 3
    shown = player.choose("Show me").finish_job().app.picture.view
    assert (shown.state.hand.position, shown.note[:8]) == (now, "Better: ")
    assert not lost(shown.state.hand.legal_line(shown.state.hint)[1].position)
    assert player.key("end").tape_player.state.hand.over
    assert player.key("esc").window == window
    assert player.choose("Close").key("u").hand.hinted


@pytest.mark.parametrize("verdict", [review.SAME, review.MISTAKE])
def test_a_losing_move_is_bad_luck_if_the_coach_would_make_it(launch, monkeypatch, verdict):
    def advise(_):
        yield
        return coach.Tip((blunder if verdict == review.SAME else WIN[made],), "")

    _, blunder, player = blundered(launch("klondike", 1))
    made = len(player.hand.history) - 1
    monkeypatch.setattr(coach, "advise", advise)
    assert verdict in player.menu("Review").window.text


def test_a_deal_that_could_never_be_won(launch):
    player = launch("klondike", 7)
    assert player.menu("Review").app.context.note == "There is no move to review yet"
    window = player.key("d").menu("Review").window
    assert (window.text[:25], window.chart.values) == ("Deal 7 could never be won", (0, 0))


def test_gamblers_chart_fills_in_and_marks_what_each_move_cost(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE[:2])
    assert player.menu("Review").app.context.note == "The review comes when the hand is over"
    player.play(GAMBLER_LINE[2:]).click("review")
    charts = []
    while player.app.context.jobs.first:
        charts.append(player.frame().window.chart)
    values, flags = charts[-1].values, charts[-1].flags
    assert (len(set(charts)) > 2, len(values), values[-1]) == (True, len(GAMBLER_LINE) + 1, 145)
    assert all(before >= after for before, after in pairwise(values))
    cost = values[flags[0] - 1] - values[flags[0]]
    assert f"cost ${cost}" in player.window.choices[0].label and "Par" in player.window.text
    flag = player.app.surface().areas["choice.0"].centre
    assert len(player.click(flag).finish_job().tape_player.state.hand.history) == flags[0] - 1
    assert player.key("end").tape_player.state.hand.score == values[flags[0] - 1]


def test_a_perfect_hand_has_nothing_to_mark_and_closing_a_review_stops_it(launch):
    player = launch("gambler", PERFECT[0]).play(PERFECT[1]).click("review").key("esc")
    assert (player.window, player.app.context.jobs.first) == (None, None)
    window = player.click("review").finish_job().window
    assert (set(window.chart.values), [c.label for c in window.choices]) == ({240}, ["Close"])


def test_statistics_give_the_share_won_the_mean_beside_par_and_the_best_hands(launch):
    text = launch("klondike", 1).play(WIN).key("n", "d", "n", "d").menu("Statistics").window.text
    assert "Win rate      50%" in text and "on deal 1" in text
    player = launch("gambler", 5)
    careful = player.hand.legal_line([clicks(m)[0] for m in finished(par(player.hand.position))])[1]
    text = " ".join(player.play(GAMBLER_LINE).menu("Statistics").window.text.split())
    assert all(
        s in text for s in ("Recent pay $145", f"for them ${careful.score}", "$145 on deal 5")
    )


@pytest.mark.parametrize(
    ("done", "streak"),
    [((), 0), ((20270101,), 1), ((20261231, 20261230, 20261228), 2), ((20261230,), 0)],
)
def test_the_deal_of_the_day_shows_the_days_done_and_the_streak(done, streak):
    text = calendar("klondike", "2027-01-01", done).text
    assert (text.count("["), f"Streak: {streak} " in text) == (len(done), True)


def test_a_played_day_is_done(launch):
    player = launch().click("today.gambler").key("enter", "n", "y").menu("Deal of the day")
    assert "[ 1]" in player.window.text


def test_a_review_does_not_outlive_its_table(launch):
    player = launch("klondike", 1).key("d", "v").finish_job().drop(rows())
    assert (player.state.screen, player.window) == ("gambler", None)
    player = launch("klondike", 1).key("v").finish_job()
    launch("klondike").key("d")
    assert player.key("b").finish_job().choose("OK").app.context.screens.stack == []
