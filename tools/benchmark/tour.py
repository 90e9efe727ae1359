"""A probe that asks for each slow feature in turn, and times it. It runs in a window or a page."""

import time
from collections.abc import Callable, Generator, Iterator

from retro.app.app import App
from retro.app.handlers.opening import open_file
from retro.app.handlers.serve import do
from retro.formats.text import lines_of
from retro.ui.input.sample import Sample
from retro.ui.shell.requests import PlayPuzzles

Timings = dict[str, list[float]]  # For each feature, the seconds at which its frames began.
BACK = "back"  # In place of a key: Esc, until the table shows.
LONGEST = 20  # Seconds, after which a feature is left unfinished.
FEWEST_FRAMES = 3
WARM_UP_FRAMES = 180
ACTS = ("empty", "puzzle", "file", "challenge")  # In place of a key.
sent_out: dict[str, bytes] = {}
FRAMES_BETWEEN_KEYS = 5

# The keys for each, on from the one before. The tour starts at Klondike's table. The last is timed.
FEATURES = {
    "The first hint": "h",
    "Peek": "p",
    "Klondike's review": "back v",
    "Why a move was wrong": "w",
    "An exercise": "esc 1",
    "That exercise's answer": "h h",
    "Rewind": "back b",
    "Share": "back m s",
    "GIF": "g",
    "List of hands": "back m l",
    "A listed hand": "enter",
    "Export": "back m o e",
    "Import, with the list emptied": "back empty file",
    "Import again": "back file",
    "Opening a challenge": "back challenge",
    "Changing the rules": "back m u 1",
    "Calendar": "back m d",
    "Daily": "d",
    "Statistics": "back q g m i",
    "Gambler's review": "back v",
    "A puzzle from the launcher": "back q puzzle",
    "That puzzle's answer": "enter h",
}


def tour(app: App, timings: Timings) -> Iterator[Sample]:
    """The input for each frame of the tour, which fills in `timings` as it goes."""
    _keep_what_goes_out(app)
    yield from _pause(WARM_UP_FRAMES)
    for name, keys in FEATURES.items():
        if name == "GIF" and not app.context.host.can_film:
            continue
        *leading_keys, last_key = keys.split()
        for key in leading_keys:
            yield from _press(app, key)
        timings[name] = yield from _timed_press(app, last_key)
        yield from _pause(FRAMES_BETWEEN_KEYS)


def _timed_press(app: App, key: str) -> Generator[Sample, None, list[float]]:
    """Press a key, and note when each frame begins until its work is done. If the screen has no
    such key, as when a review has no exercise, there are no frames."""
    if key not in ("enter", *ACTS, *app.surface().keys):
        return []
    starts = [time.perf_counter()]
    yield _act(app, key)
    while True:
        starts.append(time.perf_counter())
        if len(starts) > FEWEST_FRAMES and not _is_working(app, since=starts[0]):
            return starts
        yield Sample()


def take_over(report: Callable[[Timings], object]) -> None:
    """Make a game that starts later take the tour in place of its input, and then report."""
    update = App.update
    timings: Timings = {}
    samples: Iterator[Sample] | None = None

    def touring_update(self: App, sample: Sample) -> None:
        nonlocal samples
        samples = samples or tour(self, timings)
        scripted = next(samples, None)
        if scripted:
            update(self, scripted._replace(frames=sample.frames))
        else:
            report(timings)

    App.update = touring_update  # type: ignore[method-assign]


def _press(app: App, key: str) -> Iterator[Sample]:
    """Press a key that only leads to a feature. BACK also stops any work left unfinished."""
    if key == BACK:
        while app.context.screens.stack or app.context.jobs.note:
            yield Sample(keys=("esc",))
    else:
        yield _act(app, key)
        began = time.perf_counter()
        while _is_working(app, since=began):
            yield Sample()
    yield from _pause(FRAMES_BETWEEN_KEYS)


def _act(app: App, key: str) -> Sample:
    """The input for a key. One of the ACTS is done at once instead."""
    context = app.context
    if key == "empty":
        for name in context.session.hands.names():
            context.host.storage.delete_entry(name)
    elif key == "puzzle":
        do(context, PlayPuzzles("gambler"))
    elif key in ACTS:
        open_file(context, key, lines_of(sent_out[key]))
    else:
        return Sample(keys=(key,))
    return Sample()


def _keep_what_goes_out(app: App) -> None:
    """Note the last file and the last message that the game hands out, to hand them back."""
    host = app.context.host
    deliver = host.deliver

    def delivering(name: str, data: bytes) -> str:
        sent_out["file"] = data
        return deliver(name, data)

    def copying(text: str) -> None:
        sent_out["challenge"] = text.encode()

    host.deliver = delivering  # type: ignore[method-assign]
    host.copy = copying  # type: ignore[method-assign]


def _pause(frames: int) -> list[Sample]:
    return [Sample()] * frames


def _is_working(app: App, since: float) -> bool:
    """Whether the player is waiting for a job that has not yet had its time."""
    job = app.context.jobs.first
    return job is not None and not job.is_quiet and time.perf_counter() - since < LONGEST
