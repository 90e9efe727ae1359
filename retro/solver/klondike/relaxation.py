"""The loose game: a relaxation of Klondike in which no move in the tableau costs anything.

A card may be built on any host that has been shown, though it be covered or home, and a host may
go home from under a card. Every real win that keeps the constraints is a loose win, so a loose
loss is a real loss. No loose move rules out another, so all are made at once.
"""

from retro.solver.klondike.constraints import BEHIND, FIELD, NEVER, ON, SECOND, behind
from retro.solver.klondike.layout import ALL, EVEN, KINGS, Layout, each, twins, wanted

State = tuple[int, int, int]  # The bases, the cards shown and the cards home.
Gates = tuple[int, int, int, tuple[int, ...]]


class Relaxation:
    def __init__(self, layout: Layout, constraints: int) -> None:
        self.layout, self.constraints = layout, constraints
        self.fields = [constraints >> shift & ALL for shift in range(0, BEHIND, FIELD)]
        self.known: dict[int, Gates] = {}
        self.queues: dict[int, tuple[int, ...]] = {}

    def gates(self, home: int) -> Gates:
        """Which cards the constraints let go home, onto their straight host, onto their other host,
        and, for each number of piles opened, into a gap."""
        on, on_twin, never, never_twin, second, second_twin = self.fields
        away = ALL ^ home
        ready = wanted(home) & ~((on & away | twins(on_twin & away)) << 4)
        if second or second_twin:
            waiting = twins(away)
            never |= second & waiting
            never_twin |= second_twin & waiting
        kings = self.queues.get(away >> 48) or self._queue(away >> 48)
        gates = self.known[home] = ready, ALL ^ never, ALL ^ never_twin, kings
        return gates

    def _queue(self, away: int) -> tuple[int, ...]:
        """A king needs a gap for itself and for each king ahead of it that is not home."""
        queue, kings = self.constraints >> BEHIND, [0] + [self.layout.movers] * 7
        for king in each(KINGS):
            for opened in range((queue & away).bit_count()):
                kings[opened + 1] &= ~king
            queue >>= 4
        self.queues[away] = tuple(kings)
        return self.queues[away]

    def settle(self, state: State, free: int) -> tuple[State, int]:
        """Make every move, with the `free` talon cards at hand. Also tell which cards would play
        if they came to hand."""
        bases, shown, home = state
        layout, known = self.layout, self.known
        under, bottoms, gaps = layout.under, layout.bottoms, layout.gaps
        ready, straight, crossed, kings = known.get(home) or self.gates(home)
        while True:
            while sent := ready & (shown | free):
                home |= sent
                shown |= sent
                ready, straight, crossed, kings = known.get(home) or self.gates(home)
            hosts = shown >> 4
            fit = hosts & straight | ((hosts & EVEN) << 1 | hosts >> 1 & EVEN) & crossed
            fit |= kings[gaps + (bottoms & shown & ~bases).bit_count()]
            leaving, taken = bases & (fit | home), free & fit & ~shown
            if not (leaving or taken):
                return (bases, shown, home), ready | fit
            shown |= taken
            while leaving:
                base = leaving & -leaving
                leaving ^= base
                bases ^= base | under[base]
                shown |= under[base]

    def explain(self, state: State, barred: int) -> int:
        """The constraints that hold back a settled state and the `barred` talon cards. With these
        constraints alone, nothing more would move."""
        bases, shown, home = state
        on, on_twin, never, never_twin, second, second_twin = self.fields
        barred |= bases
        below = (wanted(home) & (shown | barred)) >> 4
        covers = on & below & ~home
        straight, crossed = barred & shown >> 4, barred & twins(shown >> 4)
        conflict = (
            covers << ON
            | (on_twin & twins(below ^ covers) & ~home) << ON + FIELD
            | (never & straight) << NEVER
            | (never_twin & crossed) << NEVER + FIELD
            | (second & straight & ~never) << SECOND
            | (second_twin & crossed & ~never_twin) << SECOND + FIELD
        )
        if self.constraints >> BEHIND and self.layout.opened(bases, shown):
            for king in each(barred & KINGS):
                conflict |= self.constraints & behind(king, KINGS & ~home)
        return conflict
