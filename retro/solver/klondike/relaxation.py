"""The loose game: a relaxation of Klondike in which no move in the tableau costs anything.

A card may be built on any host that has been shown, though it be covered or home, and a host may
go home from under a card. Only a card's first move counts, and its first time home. So under any
of the rules, a real win that keeps the constraints is a loose win, and a loose loss is a real
loss. No loose move rules out another, so all are made at once.
"""

from retro.solver.klondike.constraints import Constraint, has_moved, has_opened
from retro.solver.klondike.layout import (
    ACES,
    ALL,
    EVEN,
    FIELD,
    HIGH,
    KINGS,
    LOW,
    Layout,
    each,
    twins,
    wanted,
)

State = tuple[int, int, int]  # The bases, the cards shown and the cards that have been home.
Gates = tuple[int, int, int]  # Who may go home, onto the straight host, and onto its twin.
REMEMBERED = 5000


class Relaxation:
    def __init__(self, layout: Layout, meaning: dict[int, Constraint], constraints: int) -> None:
        self.layout, self.meaning, self.constraints = layout, meaning, constraints
        self.listed = [(bit, *meaning[bit]) for bit in each(constraints)]
        self.watched = has_moved(layout.bottoms)  # The events that can open a gate.
        for _, _, release in self.listed:
            self.watched |= release
        self.known: dict[int, Gates] = {}

    def under(self, constraints: int) -> "Relaxation":
        return Relaxation(self.layout, self.meaning, constraints)

    def gates(self, moved: int, home: int) -> Gates:
        key = (moved << FIELD | home) & self.watched
        return self.known.get(key) or self._work_out(key)

    def _work_out(self, key: int) -> Gates:
        opened = self.layout.opened(key >> FIELD)
        past, barred = key | has_opened(opened), 0
        for _, moves, release in self.listed:
            if not release & past:
                barred |= moves
        if len(self.known) >= REMEMBERED:
            self.known.clear()
        builders = ALL ^ KINGS | self.layout.movers if opened else ALL ^ KINGS
        gates = ALL & ~barred, builders & ~(barred >> FIELD), ALL & ~(barred >> 2 * FIELD)
        self.known[key] = gates
        return gates

    def settle(self, state: State, free: int) -> tuple[State, int]:
        """Make every move, with the `free` talon cards at hand. Also tell which cards would play
        if they came to hand. Most of a search's time goes here, so it calls nothing that it can
        write out."""
        bases, shown, home = state
        under, watched, known = self.layout.under, self.watched, self.known
        while True:
            key, before = ((shown & ~bases) << FIELD | home) & watched, home
            homing, straight, crossed = known.get(key) or self._work_out(key)
            while True:
                ready = ((home & LOW) << 6 | (home & HIGH) << 2 | ACES) & homing & ~home
                if not (sent := ready & (shown | free)):
                    break
                home |= sent
                shown |= sent
            hosts = shown >> 4
            fit = (hosts | KINGS) & straight | ((hosts & EVEN) << 1 | hosts >> 1 & EVEN) & crossed
            leaving, taken = bases & (fit | home), free & fit & ~shown
            if not (leaving or taken) and home == before:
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
        layout, moved, hosts = self.layout, shown & ~bases, shown >> 4
        barred |= bases
        opened = layout.opened(moved)
        kings = layout.movers if opened else 0
        held = (
            wanted(home) & (shown | barred)
            | (barred & (hosts | kings)) << FIELD
            | (barred & twins(hosts)) << 2 * FIELD
        )
        conflict = 0
        if held:
            past = home | has_moved(moved) | has_opened(opened)
            for bit, moves, release in self.listed:
                if moves & held and not release & past:
                    conflict |= bit
                    held &= ~moves
        return conflict
