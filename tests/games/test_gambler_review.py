"""The review of a Gambler's hand, and the puzzles that it offers."""

import json
import random
from itertools import pairwise

import pytest

from retro.app.handlers.serve import do
from retro.games import GAMES
from retro.machine.messages import LINE_LENGTH
from retro.rules import gambler
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.solver.gambler.tactics import Tactic
from retro.ui.shell.requests import ReviewHand
from retro.ui.shell.study import Stage
from tests.command import retro
from tests.hands import GAMBLER_LINE, PERFECT, clicks, recorded
from tests.scenes import answer_clicks

PAR_LINE = finished(par(gambler.deal(9)))


def labels(window):
    return [choice.label for choice in window.choices]


def said(player):
    return player.message


@pytest.fixture
def puzzled(launch):
    """The review of a Gambler's hand that has puzzles."""
    return launch("gambler", 9).play(PAR_LINE).click("review").finish_job()


def test_gamblers_review_waits_for_the_end_and_for_the_stake(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE[:2])
    assert player.key("v").app.context.note == "The review comes when the hand is over"
    friends = player.table.dealt(5)
    for move in GAMBLER_LINE:
        friends = friends.press("left", *clicks(move)).after
    do(player.app.context, ReviewHand("gambler", friends))
    assert (player.window, player.app.context.note) == (None, "No solver while your stake is on it")


@pytest.mark.slow
def test_gamblers_chart_never_rises_and_its_flags_open_puzzles(puzzled):
    values = puzzled.window.chart.values
    assert all(before >= after for before, after in pairwise(values))
    assert values[-1] == puzzled.hand.score and "(par)" in puzzled.window.text
    puzzled.click(puzzled.app.surface().areas["choice.0"].centre)
    assert puzzled.study.exercise.label == "Move 38"


@pytest.mark.slow
def test_the_review_says_what_the_computer_found_but_has_no_box_for_its_line(puzzled):
    assert "The computer found $240." in puzzled.window.text
    assert set(labels(puzzled.window)) == {"Move 38", "", "Close"}


@pytest.mark.slow
def test_a_puzzle_is_solved_by_reaching_its_target_and_costs_nothing(puzzled):
    table = puzzled.table
    study = puzzled.key("1").study
    assert said(puzzled).startswith("You made $55. $70 is 11 moves away.")
    puzzled.play(PAR_LINE[study.exercise.move - 1 :])
    assert said(puzzled).startswith("No move is left, with $55 of $70")
    assert said(puzzled.key("a")).endswith("$40 in place. End with the 3♠")
    assert said(puzzled.click(*answer_clicks(study))).startswith("Solved: $70 in 11 moves")
    assert puzzled.key("esc", "esc").table == table


@pytest.mark.slow
def test_answers_and_hints_name_tactics_that_help_explains(puzzled):
    study = puzzled.key("1", "h").finish_job().study
    pages = {page.title: page for page in GAMES["gambler"].words.help(puzzled.table)}
    for step in study.exercise.answer:
        assert len(step.words) <= LINE_LENGTH
    for tactic in set(Tactic) - {Tactic.SPARE}:
        assert pages[f"Tactic: {tactic.value.lower()}"].picture
    assert said(puzzled).split(": ")[-1] in [tactic.value for tactic in Tactic]
    puzzled.key("esc", "esc", "m", "r", "h").finish_job()
    assert said(puzzled).split("\n")[1].split(",")[0] in [tactic.value for tactic in Tactic]


@pytest.mark.slow
def test_a_hand_with_no_good_puzzle_points_to_the_others(launch):
    player = launch("gambler", 1)
    window = player.play(finished(par(player.hand.position))).click("review").finish_job().window
    assert "No good puzzle" in window.text
    assert len(window.lines) <= window.least_lines
    assert player.choose("Puzzles", "Play").finish_job().study.label == "level 1"
    assert player.key("esc").hand.over and not player.study


def test_a_perfect_hand_has_nothing_to_try_and_closing_a_review_stops_it(launch):
    player = launch("gambler", PERFECT[0]).play(PERFECT[1]).click("review").key("esc")
    assert (player.window, player.app.context.jobs.first) == (None, None)
    window = player.click("review").finish_job().window
    assert (set(window.chart.values), set(labels(window))) == ({240}, {"", "Puzzles", "Close"})


@pytest.mark.slow
def test_random_input_in_a_puzzle_leaves_the_real_hand_alone(puzzled):
    before, dice = puzzled.hand, random.Random(23)
    keys = ["a", "b", "n", "h", "u", "s", "enter", "tab", "down", "esc", "pad-a"]
    stages = set()
    for _ in range(400):
        if not puzzled.study:
            puzzled.key("1")
        elif dice.random() < 0.3:
            puzzled.frame(keys=tuple(dice.choices(keys, k=dice.randint(1, 3))))
        else:
            puzzled.quick_click(dice.choice(puzzled.app.surface().stops[:-1]))
        if puzzled.study:
            stages.add(puzzled.study.stage)
            assert all(len(line) <= LINE_LENGTH for line in said(puzzled).split("\n"))
    assert {Stage.ASKING, Stage.SHOWING} <= stages
    assert (puzzled.hand.position, puzzled.hand.log) == (before.position, before.log)


def test_statistics_give_the_mean_beside_par_and_the_best_hands(launch):
    player = launch("gambler", 5)
    careful = player.hand.after(*finished(par(player.hand.position)))
    text = " ".join(player.play(GAMBLER_LINE).menu("Statistics").window.text.split())
    assert all(
        s in text for s in ("Last 10 avg $145", f"Careful play ${careful.score}", "$145 on deal 5")
    )


@pytest.mark.slow
def test_the_command_gives_each_puzzle_and_its_answer(tmp_path):
    path = tmp_path / "hand.jsonl"
    path.write_text("".join(recorded("gambler", 9, PAR_LINE)))
    report = json.loads(retro("review", path, "--json").stdout)
    assert (report["cost"], report["luck"]) == (240 - 55, 0) and report["puzzles"]
    for puzzle in report["puzzles"]:
        before = GAMES["gambler"].table.dealt(9).after(*PAR_LINE[: puzzle["move"] - 1])
        assert before.after(*before.legal_line(tuple(puzzle["line"]))).score == puzzle["target"]
    assert "Move the" in retro("review", path).stdout
