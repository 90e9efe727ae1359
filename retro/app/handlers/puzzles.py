"""An endless run of puzzles, started from the launcher. The save keeps only its level."""

from collections.abc import Iterator
from functools import partial

from retro.app.context import Context
from retro.app.handlers.thinking import think
from retro.ui.shell import requests
from retro.ui.shell.puzzle import FIRST_LEVEL, PuzzleStudy, introduction, nearest_level
from retro.ui.video.motion import Motion
from retro.ui.video.study import StudyScreen


def start(context: Context, request: requests.PlayPuzzles) -> None:
    """Set a puzzle at the player's level. One who has no level yet is first told how to play."""
    game = context.games[request.game]
    levels = context.session.catch_up().levels
    if request.game in levels:
        level = nearest_level(game, levels[request.game])
        think(context, _setting(context, request.game, level))
    else:
        _keep_level(context, request.game, FIRST_LEVEL)
        context.open(introduction(game, then=request))


def go_on(context: Context, study: PuzzleStudy) -> None:
    """Leave a puzzle for the next one."""
    study.leave()
    think(context, _setting(context, study.name, study.next_level))


def _setting(context: Context, name: str, level: int) -> Iterator[None]:
    """Make a puzzle, and open it in place of any that is open."""
    game = context.games[name]
    puzzle = yield from game.setter.puzzle(level, seed=context.host.random_deal())
    study = PuzzleStudy(name, game, puzzle, level, partial(_keep_level, context, name))
    if context.screens.study:
        context.screens.close(context.screens.study)
    context.screens.open(StudyScreen(study, Motion(context.games)))


def _keep_level(context: Context, name: str, level: int) -> None:
    context.session.file.change(lambda save: save._replace(levels={**save.levels, name: level}))
