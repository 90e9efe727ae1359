"""What the benchmark's parts share."""

import inspect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

Rows = Iterator[tuple[str, str]]  # Each a label and its figure.
FRAME_MS = 1000 / 60
LATE_MS = 1.5 * FRAME_MS
START_RETRO = "from retro.cli import main; main()"


class Bench(NamedTuple):
    scratch: Path
    repeat: int  # Multiplies the number of launches that are timed.

    @property
    def data(self) -> Path:
        """The data folder of any game that is started."""
        return self.scratch / "data"


def program(probe: ModuleType, *lines: str) -> str:
    """The source of a probe and then these lines, to be run inside a game's own Python."""
    return "\n".join([inspect.getsource(probe), *lines])


def ratio(ours: float, bare: float, unit: str, target: float) -> str:
    verdict = "within" if ours / bare <= target else "MISSES"
    return f"{ours / bare:.2f}x, {verdict} {target}x  ({ours:.4g} against {bare:.4g} {unit})"


def percentile_99(values: Sequence[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]


def frame_share(milliseconds: Sequence[float]) -> str:
    """The 99th percentile of some frames' times, as a share of a frame."""
    slow = percentile_99(milliseconds)
    return f"{slow / FRAME_MS:.3f} of a frame  ({slow:.2f} ms; worst {max(milliseconds):.1f})"


def gaps_ms(starts: Sequence[float]) -> list[float]:
    """The milliseconds from each frame to the next, given the seconds at which they began."""
    return [1000 * (later - earlier) for earlier, later in pairwise(starts)]


def late_frames(starts: Sequence[float]) -> int:
    return len([gap for gap in gaps_ms(starts) if gap > LATE_MS])
