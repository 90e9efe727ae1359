"""The puzzles that are started from the launcher."""

import random
from itertools import count

import pytest

from retro.games import GAMES
from retro.machine.messages import LINE_LENGTH
from retro.rules import gambler
from retro.solver.deadline import finished
from retro.solver.gambler.setter import problem
from retro.ui.shell.study import Stage
from tests.scenes import answer_clicks
from tools.measure_puzzles import quality

SETTER = GAMES["gambler"].setter


def said(player):
    return player.message


def saved(player):
    return player.save


def open_puzzles(player, level):
    player.host.random_deal = count(1).__next__
    player.app.context.session.file.change(lambda save: save._replace(levels={"gambler": level}))
    return player.click("puzzles.gambler").finish_job()


def solve(player):
    return player.click(*answer_clicks(player.study))


def go_wrong(player):
    """Click anything but the answer's first move, until the try is judged."""
    first = answer_clicks(player.study)[0]
    while player.study.stage is Stage.ASKING:
        stops = player.study.game.board.stops(player.study.hand)
        player.click(min(stops, key=lambda stop: stop == first))
    assert not player.study.has_passed
    return player


def go_on(player):
    return player.key("n").finish_job()


@pytest.fixture
def player(launch):
    return open_puzzles(launch(), level=3)


def test_a_newcomer_is_told_how_once_and_begins_with_two_moves(launch):
    player = launch().click("puzzles.gambler")
    assert player.window.title == "Gambler's puzzles"
    assert "in 2 moves" in said(player.choose("Play").finish_job())
    assert player.key("esc").study is None and player.hand is None
    assert player.click("puzzles.gambler").finish_job().study.label == "level 1"


def test_a_first_try_raises_the_level_at_once_and_the_next_visit_begins_there(player, launch):
    assert said(solve(player)).startswith("Solved: ")
    assert "in 5 moves" in said(launch().click("puzzles.gambler").finish_job())
    assert "in 5 moves" in said(go_on(player))


@pytest.mark.parametrize("take_back", ["a", "bbbb"])
def test_a_second_try_keeps_the_level(player, take_back):
    first = player.study.hand.position
    go_on(solve(go_wrong(player).key(*take_back)))
    assert player.study.label == "level 3" and player.study.hand.position != first


def test_seeing_the_answer_lowers_the_level_once_even_if_it_is_then_played(player):
    solve(player.key("h").finish_job().key("a")).key("h").finish_job()
    assert saved(player).levels == {"gambler": 2}


def test_seeing_the_reasons_after_solving_costs_nothing(player):
    assert "1 of 4: " in said(solve(player).key("h").finish_job())
    assert saved(player).levels == {"gambler": 4}


def test_passing_a_puzzle_by_lowers_the_level_only_if_it_was_tried(player):
    assert go_on(player).study.label == "level 3"
    assert go_on(go_wrong(player).key("a")).study.label == "level 2"


def test_the_level_stays_within_those_that_there_are(launch):
    lowest = open_puzzles(launch(), level=0).key("h").finish_job()
    assert saved(lowest).levels == {"gambler": 1}
    highest = go_on(solve(open_puzzles(launch(), level=999)))
    assert highest.study.level == SETTER.TOP_LEVEL


def test_a_try_ends_when_its_moves_are_used(player):
    assert said(go_wrong(player)).startswith("Those moves make $")
    assert len(player.study.hand.history) == 4


def test_moves_that_outrun_their_verdicts_earn_no_extra_move():
    hand, exercise = finished(SETTER.puzzle(level=2, seed=1))
    tried = hand
    for step in exercise.answer:
        tried = tried.press("left", *step.clicks).after
    shorter = exercise._replace(answer=exercise.answer[1:])
    assert finished(SETTER.puzzle_judge.verdict(hand, exercise, tried)).passes
    assert not finished(SETTER.puzzle_judge.verdict(hand, shorter, tried)).passes


def test_the_clue_names_the_last_card_and_stays_in_sight(player):
    last_card = player.study.exercise.answer[-1].words.split()[2]
    for click in answer_clicks(player.study):
        assert said(player).endswith(f"End with the {last_card}")
        player.click(click)


def test_the_save_keeps_only_the_level(player):
    before, tape = saved(player), list(player.tape)
    go_on(solve(player)).key("h").finish_job().key("n", "n")
    assert saved(player)._replace(levels=before.levels) == before and player.tape == tape


def test_a_puzzle_is_not_made_from_the_deal_that_has_its_seed():
    for seed in range(1, 21):
        cells = zip(finished(problem(2, seed)).position, gambler.deal(seed), strict=True)
        assert sum(ours == dealt for ours, dealt in cells) < 10


def test_no_puzzle_opens_once_the_player_has_gone_elsewhere(player):
    assert player.frame(keys=("n", "q")).finish_job().study is None
    where = player.at("puzzles.gambler")
    player.frame(**where, pressed=("left",), held=True, keys=("g",)).frame(held=False).finish_job()
    assert (player.state.screen, player.study) == ("gambler", None)


@pytest.mark.parametrize("length", [2, 3, 6, 11])
def test_each_has_its_length_needs_every_move_and_is_seldom_solved_by_chance(length):
    for seed in range(3):
        made = finished(problem(length, seed))
        found = quality(made, gambler.payout(made.position), length)
        assert (found.moves, found.has_spare) == (length, False)
        assert found.gain > 0 and found.by_chance <= 0.2


@pytest.mark.slow
def test_random_input_keeps_one_puzzle_open_with_words_that_fit(player):
    dice, deals = random.Random(5), set()
    for _ in range(300):
        if dice.random() < 0.6:
            player.frame(keys=tuple(dice.choices("abhnnnnnnnnn", k=dice.randint(1, 3))))
        else:
            player.quick_click(dice.choice(player.app.surface().stops[:-1]))
        if dice.random() < 0.5:
            player.finish_job()
        deals.add(player.study.hand.deal)
        assert len(player.app.context.screens.stack) == 1
        assert all(len(line) <= LINE_LENGTH for line in said(player).split("\n"))
    assert len(deals) > 3
