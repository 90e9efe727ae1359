"""Work for a study or a puzzle, which is dropped as soon as the player has gone on from there."""

from collections.abc import Iterator

from retro.app.context import Context
from retro.app.handlers.hints import THINKING


def think(context: Context, work: Iterator[None]) -> None:
    """Start a job that is about what is showing now. No slice of it runs once that has gone."""
    about = _subject(context)

    def while_wanted() -> Iterator[None]:
        while _subject(context) == about:
            has_finished = next(work, "finished") == "finished"
            if has_finished:
                return
            yield

    context.start(THINKING, while_wanted())


def _subject(context: Context) -> object:
    """The study that is open, as it stands now, or else the name of the screen."""
    screen = context.screens.study
    if screen:
        return screen.study, screen.study.moment
    return context.state.screen
