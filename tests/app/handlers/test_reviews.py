"""Reviews, their exercises, the cost of hands in the statistics, and `retro review`."""

import json
import random
from datetime import timedelta
from itertools import pairwise

import pytest

from retro.app.handlers.serve import do
from retro.games import GAMES
from retro.machine.messages import LINE_LENGTH
from retro.rules import gambler, klondike
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.ui.shell.requests import ReviewHand
from retro.ui.shell.study import Stage
from tests.command import retro
from tests.deal_files import rows
from tests.hands import GAMBLER_LINE, WIN, moves, recorded
from tools.players import greedy

PAR_LINE = finished(par(gambler.deal(9)))
GREEDY_LINE = greedy(klondike.deal(5, klondike.RULES["draw3"]))
TWO_EXERCISES = greedy(klondike.deal(4, klondike.RULES["draw3"]))


def labels(window):
    return [choice.label for choice in window.choices]


def said(player):
    return player.message


def idle(player):
    """Wait until the cost of every counted hand has been worked out."""
    while player.app.context.costs.work():
        player.frame()
    return player


@pytest.fixture
def careless(launch):
    """The review of a Klondike hand that is still in play, and has several mistakes."""
    return launch("klondike", 5, rules="draw3").play(GREEDY_LINE).review()


@pytest.mark.slow
def test_the_boxes_hold_still_while_the_chart_fills(launch):
    player = launch("klondike", 4, rules="draw3").play(TWO_EXERCISES).key("v")
    rects, charts = {}, []
    while player.app.context.jobs.first:
        charts.append(player.frame().window.chart)
        for target, rect in player.app.surface().targets.items():
            assert rects.setdefault(target, rect) == rect
    assert len(set(charts)) > 5 and len(rects) == 5
    assert {len(chart.values) for chart in charts} == {len(TWO_EXERCISES) + 1}
    assert None in charts[0].values and None not in charts[-1].values


@pytest.mark.slow
def test_moves_are_marked_by_their_cost_alone_and_the_costliest_comes_first(careless):
    chart = careless.window.chart
    assert len(chart.drops) >= 3 and all(drop.size >= 5 for drop in chart.drops)
    costliest = max(chart.drops, key=lambda drop: drop.size).at + 1
    assert labels(careless.window)[0] == f"Move {costliest}"
    assert f"most at move {costliest}." in careless.window.text
    assert "stopping" not in careless.window.text and not careless.hand.hinted


def test_a_hand_that_was_left_pays_for_stopping(launch):
    player = launch("klondike", 1).play(WIN[:30]).key("n", "v").finish_job()
    assert "most by stopping" in player.window.text
    player.choose("Why?")
    while not player.study.is_last:
        player.click("next")
    assert said(player).strip() == "You stopped here"
    assert player.study.explanation.why.startswith("The hand was not over")


@pytest.mark.slow
def test_a_card_that_was_never_seen_blames_nobody(launch):
    line = moves("52 55 52 55 51 55 76 77 73 77 st tf")
    window = launch("klondike", 2).play(line).review().window
    assert len(line) - 1 not in [drop.at for drop in window.chart.drops]


@pytest.mark.slow
def test_a_won_hand_has_a_review(launch):
    window = launch("klondike", 1).play(WIN).wait(400).choose("Review").finish_job().window
    assert "You won, " in window.text and window.chart.values[-1] == 100


def test_a_deal_that_could_never_be_won(launch):
    player = launch("klondike", 7)
    assert player.key("v").app.context.note == "There is no move to review yet"
    window = player.key("d", "v").finish_job().window
    assert "The hidden cards allowed no win." in window.text
    assert "A way to win" not in labels(window)


@pytest.mark.slow
def test_an_exercise_asks_judges_and_then_shows(careless):
    review, hand = careless.window, careless.hand
    study = careless.key("1").study
    own = list(hand.history)[study.exercise.move - 1]
    assert study.hand.position == own.before and not careless.app.picture.view.state.hint
    assert said(careless).startswith("Find a better way") and "\nYou chose: " in said(careless)
    assert [box.label for box in careless.app.picture.study_bar.boxes] == [
        *("BACK", "AGAIN", "NEXT", "SHOW ME", "EXIT")
    ]
    assert said(careless.play([own.move]).finish_job()).startswith("That is the move that you")
    assert careless.click("next").study.stage is Stage.EXPLAINING
    careless.click("next").finish_job()
    assert said(careless).startswith("Better: ") and study.hand.position == own.before
    better = []
    while study.step:
        better += study.step.clicks
        careless.click(*study.step.clicks)
    while study.stage is not Stage.ASKING:
        careless.click("previous")
    for click in better:
        careless.click(click).finish_job()
    assert said(careless).startswith("Yes! ")
    assert careless.key("esc").window == review
    assert (careless.hand.position, careless.hand.moves) == (hand.position, hand.moves)


def test_next_walks_through_every_answer_and_each_line_fits(careless):
    study = careless.key("1").study
    seen = set()
    while careless.study:
        if study.stage is Stage.ASKING:
            assert said(careless.key("pad-back", "pad-a").finish_job()).startswith("Better: ")
            seen.add(study.index)
        assert all(len(line) <= LINE_LENGTH for line in said(careless).split("\n"))
        careless.key("pad-a")
    assert seen == set(range(len(study.exercises))) and careless.window


def test_an_answer_can_be_dragged_and_an_illegal_one_is_refused(careless):
    study = careless.key("1").study
    own = list(careless.hand.history)[study.exercise.move - 1].move
    careless.click("tableau.1", "talon")
    assert careless.app.picture.view.state.refused and not study.hand.history
    board = GAMES["klondike"].board
    card = klondike.moving(study.hand.position, own)[0]
    grip, pile = board.spot(study.hand, own.source, card), board.spot(study.hand, own.to)
    source, to = (grip.x + 9, grip.y + 3), (pile.x + 9, pile.y + 9)
    careless.wait(30).frame(**careless.at(source), pressed=("left",), held=True, touch=True)
    careless.frame(**careless.at(to)).frame().frame(held=False).finish_job()
    assert study.stage is Stage.JUDGED


def test_one_press_starts_a_try_again(careless):
    study = careless.key("1").study
    start, question = study.hand.position, said(careless)
    careless.key("d", "d").finish_job()
    assert study.hand.position != start
    assert (said(careless.click("again")), study.hand.position) == (question, start)
    careless.key("h", "n").finish_job().key("n")
    assert (said(careless.key("a")), study.hand.position) == (question, start)


def test_an_answer_with_no_question_starts_again_from_its_first_step(careless):
    first_step = said(careless.key("b").finish_job())
    assert said(careless.key("n", "n")) != first_step == said(careless.key("a"))


def test_a_refusal_leaves_the_clue_in_sight(careless):
    _, clue = said(careless.key("1")).split("\n")
    careless.click("tableau.1", "talon")
    assert careless.app.picture.view.state.refused and said(careless).endswith(clue)


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["du", "da", "dn", "hha", "hdu", "dduu"])
def test_keys_within_one_frame_leave_no_work_about_what_has_gone(launch, keys):
    player = launch("klondike", 4, rules="draw3").play(TWO_EXERCISES).review()
    study = player.key("1").frame(keys=tuple(keys)).study
    assert not player.app.context.jobs.first
    assert study.stage is Stage.ASKING and not study.hand.history


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["dq", "hhq"])
def test_leaving_a_study_drops_its_work(careless, keys):
    review = careless.window
    study = careless.key("1").study
    assert careless.frame(keys=tuple(keys)).window == review
    assert not careless.app.context.jobs.first and study.stage is not Stage.SHOWING


def test_both_lines_of_an_exercise_are_painted(careless):
    picture = careless.key("1").wait(60).app.picture
    task_alone = picture._replace(
        view=picture.view._replace(note=f"{careless.study.exercise.task}\n")
    )
    assert careless.photograph().tobytes() != careless.photograph(task_alone).tobytes()


@pytest.mark.slow
def test_random_input_in_a_study_leaves_the_real_hand_alone(careless):
    player = careless
    before, dice = player.hand, random.Random(23)
    keys = [
        "a",
        "b",
        "n",
        "h",
        "u",
        "d",
        "t",
        "1",
        "4",
        "s",
        "enter",
        "tab",
        "down",
        "esc",
        "pad-a",
    ]
    stages = set()
    for _ in range(500):
        if not player.study:
            player.key(dice.choice("12b"))
        elif dice.random() < 0.3:
            player.frame(keys=tuple(dice.choices(keys, k=dice.randint(1, 3))))
        else:
            target = dice.choice(player.app.surface().stops[:-1])
            player.quick_click(target, button=dice.choice(["left"] * 8 + ["right", "middle"]))
        if player.study:
            stages.add(player.study.stage)
            assert len(said(player).partition("\n")[0]) <= LINE_LENGTH  # The banner wraps.
    assert {Stage.ASKING, Stage.SHOWING} <= stages
    assert (player.hand.position, player.hand.log) == (before.position, before.log)


def test_a_way_to_win_wins(careless):
    study = careless.key("b").finish_job().study
    while study.step:
        careless.key("n")
    assert study.hand.over and said(careless).startswith("And that wins")


def test_opening_an_exercise_is_a_hint_that_a_replay_repeats(careless):
    assert "counts as a hint" in careless.window.chart.caption
    assert careless.key("1").hand.hinted and careless.replayed().hand.hinted
    assert 5 in careless.save.revealed["klondike"]


@pytest.mark.slow
def test_a_hand_off_the_table_can_be_reviewed_and_hints_its_twin(launch, careless):
    hand = careless.hand
    player = careless.key("esc", "q", "g", "esc")
    do(player.app.context, ReviewHand("klondike", hand))
    player.finish_job().key("1")
    assert player.app.picture.view.state.screen == "klondike" and player.state.screen == "gambler"
    assert launch("klondike").hand.hinted


def test_studying_a_daily_that_has_left_the_table_marks_its_day(launch):
    player = launch().click("today.klondike").key("d")
    day, hand = player.host.date, player.hand
    player.host.date += timedelta(1)
    do(player.key("q").click("today.klondike").app.context, ReviewHand("klondike", hand))
    player.finish_job().key("b")
    assert player.save.calendar("klondike")[day].hinted
    assert not player.hand.hinted


def test_a_review_and_its_study_do_not_outlive_their_table(careless):
    careless.key("1").drop(rows())
    assert (careless.state.screen, careless.app.context.screens.stack) == ("gambler", [])


@pytest.mark.slow
def test_statistics_give_the_share_won_and_the_best_hands(launch):
    text = launch("klondike", 1).play(WIN).key("n", "d", "n", "d").menu("Statistics").window.text
    assert "Win rate      50%" in text and "on deal 1" in text


@pytest.mark.slow
def test_each_counted_hands_cost_is_saved_and_charted(launch):
    launch("gambler", 5).play(GAMBLER_LINE)  # Gambler's keeps no costs.
    player = idle(launch("klondike", 5, rules="draw3").play(GREEDY_LINE).key("n", "d"))
    idle(player.key("h").finish_job().key("n", "d"))  # A hinted hand is left out.
    costs = launch().app.context.session.catch_up().costs
    assert "gambler" not in costs and len(costs["klondike.draw3"]) == 1
    window = player.menu("Statistics").key("right").window
    assert window.chart.values == costs["klondike.draw3"] and "Last 1 hand: " in window.text


@pytest.fixture
def files(tmp_path):
    """A Klondike hand that stops early, followed by an untouched deal; and a Gambler's hand."""
    texts = {
        "k.jsonl": [*recorded("klondike", 1, WIN[:30]), '{"press":"left","on":"redeal"}\n'],
        "g.jsonl": recorded("gambler", 9, PAR_LINE),
    }
    for name, lines in texts.items():
        (tmp_path / name).write_text("".join(lines))
    return [tmp_path / name for name in texts]


@pytest.mark.slow
def test_the_command_gives_a_line_of_json_a_file(files):
    first, _ = reports = [*map(json.loads, retro("review", *files, "--json").stdout.splitlines())]
    assert [(each["game"], each["deal"]) for each in reports] == [("klondike", 1), ("gambler", 9)]
    assert [len(each["moves"]) for each in reports] == [30, len(PAR_LINE)]
    for report in reports:
        positions = GAMES[report["game"]].table.dealt(report["deal"])
        line = WIN if report is first else PAR_LINE
        for number, (move, later) in enumerate(pairwise(report["moves"]), start=1):
            assert move["move"] == number and move["cost"] >= 0
            assert later["worth"] == pytest.approx(move["worth"] - move["cost"] + move["luck"])
            before = positions.after(*line[: number - 1])
            assert bool(before.legal_line(tuple(move["better"] or ()))) == (move["cost"] > 0)
    assert first["cost"] > sum(move["cost"] for move in first["moves"]) and "puzzles" not in first


@pytest.mark.slow
def test_the_command_gives_a_person_a_short_table(files):
    text = retro("review", *files).stdout
    assert all(words in text for words in ("Klondike, deal 1", "Better", "You made $55"))


def test_the_command_names_a_file_that_it_cannot_review(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(rows())
    run = retro("review", path)
    assert run.returncode == 2 and str(path) in run.stderr
