"""What the coach might do in a position, as the judge keeps it."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from retro.rules.klondike import Line
from retro.solver.coach.advice import Tip, tip_for
from retro.solver.coach.choice import steps_of
from retro.solver.coach.view import Seen


class Option(NamedTuple):
    tip: Tip
    line: Line  # The tip's moves, and the rest of its plan.

    def tips(self, view: Seen) -> Iterator[Tip]:
        """The whole line as tips, each with its reason."""
        steps = steps_of(view.position(), self.line)
        tip = self.tip
        yield tip
        for made in range(1, len(steps)):
            view = reduce(Seen.after, tip.moves, view)
            tip = tip_for(view, steps[made:])
            yield tip
