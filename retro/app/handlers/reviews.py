"""Opening the review of a hand, and answering the player in a study of its exercises."""

from retro.app.context import Context
from retro.app.handlers import puzzles
from retro.app.handlers.thinking import think
from retro.machine.hand import MIDDLE
from retro.ui.input.sample import Hit
from retro.ui.shell import requests, review
from retro.ui.shell.puzzle import PuzzleStudy
from retro.ui.shell.study import Stage, Study
from retro.ui.video import study as controls
from retro.ui.video.motion import Motion
from retro.ui.video.study import StudyScreen


def review_last_played(context: Context, _: requests.Review) -> None:
    """Open the review of the hand last played on this table, if the game has a solver."""
    if context.game.has_solver:
        hand = context.state.table.last_played
        review_hand(context, requests.ReviewHand(context.state.screen, hand))


def review_hand(context: Context, request: requests.ReviewHand) -> None:
    """Open the review of a hand, or say why it cannot have one now."""
    game = context.games[request.game]
    judge = game.solver.judge
    table = context.state.progress.tables[request.game]
    hand = request.hand
    objection = judge.unreviewable(table, hand)
    if objection and context.screens.windows:  # They hide the message line.
        context.tell("Review", f"{objection}.")
    elif objection:
        context.note = objection
    else:
        in_play = table.has_hand and hand == table.visible and not hand.over
        # Seeing an answer counts as a hint for any unfinished hand of the same deal.
        has_hand_to_mark = table.marking_hinted(hand) != table
        subject = review.Subject(
            request.game,
            judge,
            hand,
            ended=not in_play,
            can_be_hinted=has_hand_to_mark,
            has_puzzles=game.has_puzzles,
        )
        context.fill(review.windows(subject))


def open_study(context: Context, request: requests.OpenStudy) -> None:
    """Open a study at the chosen exercise. One with only an answer starts showing it at once.

    Opening it counts as a hint for any unfinished hand of the same deal.
    """
    context.session.count_as_hinted(request.game, request.hand)
    game = context.games[request.game]
    study = Study(request.game, game, game.solver.judge, request.hand, request.exercises)
    study.begin(request.first)
    context.screens.open(StudyScreen(study, Motion(context.games)))
    if not study.exercise.task and not study.explanation:
        think(context, study.showing())


def answer(context: Context, screen: StudyScreen, hit: Hit) -> None:
    """Carry out a hit on a study: on one of its boxes, or on its cards. Any try that this leaves
    on the table is then judged."""
    study = screen.study
    moment = study.moment
    screen.motion.finale.hurry()
    if hit.button == MIDDLE or hit.target == controls.PREVIOUS:
        study.back()
    elif hit.target == controls.AGAIN:
        study.start_again()
    elif hit.target == controls.NEXT:
        _go_on(context, screen)
    elif hit.target == controls.SHOW:
        _show(context, study)
    elif hit.target == controls.EXIT:
        context.screens.close(screen)
    else:
        context.presenter.sound(study.press(hit.button, hit.target, hit.card))
    if study.has_a_try and study.moment != moment:
        think(context, study.judging())


def _go_on(context: Context, screen: StudyScreen) -> None:
    """Answer NEXT. After a verdict it shows the answer, and during the answer it plays a step.
    Otherwise it begins the next exercise or puzzle, or closes the study after the last."""
    study = screen.study
    if study.next_shows_the_answer:
        _show(context, study)
    elif study.step:
        context.presenter.sound(study.play_step())
    elif isinstance(study, PuzzleStudy):
        puzzles.go_on(context, study)
    elif study.is_last:
        context.screens.close(screen)
    else:
        study.begin(study.index + 1)


def _show(context: Context, study: Study) -> None:
    """Go on to the exercise's explanation, or from there to its answer, unless that is showing."""
    if study.stage is Stage.SHOWING:
        return
    if study.exercise.explanation and not study.explanation:
        study.explain()
    else:
        think(context, study.showing())
