"""A probe that asks for each slow feature in turn, and times it. It runs in a window or a page."""

import time
from collections.abc import Callable, Generator, Iterator

from retro.app.app import App
from retro.ui.input.sample import Sample

Timings = dict[str, list[float]]  # For each feature, the seconds at which its frames began.
BACK = "back"  # In place of a key: Esc, until the table shows.
LONGEST = 20  # Seconds, after which a feature is left unfinished.
FEWEST_FRAMES = 3
WARM_UP_FRAMES = 90
FRAMES_BETWEEN_KEYS = 5

# The keys for each, on from the one before. The tour starts at Klondike's table. The last is timed.
FEATURES = {
    "Coach's hint, which loads the solver": "h",
    "Peek": "p",
    "Klondike's review": "back v",
    "Its first exercise": "1",
    "That exercise's answer": "h",
    "Rewind": "back b",
    "Share": "back m s",
    "GIF": "g",
    "List of hands": "back m l",
    "A listed hand": "enter",
    "Export": "back m o e",
    "Changing the rules": "back m u 1",
    "Calendar": "back m d",
    "Daily": "d",
    "Statistics": "back q g m i",
    "Gambler's review": "back v",
    "Its first puzzle": "1",
    "That puzzle's answer": "h",
}


def tour(app: App, timings: Timings) -> Iterator[Sample]:
    """The input for each frame of the tour, which fills in `timings` as it goes."""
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
    if key != "enter" and key not in app.surface().keys:
        return []
    starts = [time.perf_counter()]
    yield Sample(keys=(key,))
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
        yield Sample(keys=(key,))
        began = time.perf_counter()
        while _is_working(app, since=began):
            yield Sample()
    yield from _pause(FRAMES_BETWEEN_KEYS)


def _pause(frames: int) -> list[Sample]:
    return [Sample()] * frames


def _is_working(app: App, since: float) -> bool:
    """Whether the player is waiting for a job that has not yet had its time."""
    job = app.context.jobs.first
    return job is not None and not job.is_quiet and time.perf_counter() - since < LONGEST
