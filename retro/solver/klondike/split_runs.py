"""Play a loose win by today's rules, and note each place where it breaks them.

Every move but a card's first can be taken back. So a win is an order of first moves in which the
tableau always has room.
"""

from collections.abc import Iterator

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import Choice, Violation, anywhere, has_moved
from retro.solver.klondike.layout import (
    ALL,
    GAP,
    HOME,
    KINGS,
    Layout,
    Step,
    below,
    each,
    guests,
    twins,
    wanted,
)
from retro.solver.klondike.relaxation import Relaxation
from retro.solver.klondike.room import Path, Room, Shortage, route


class SplitRuns:
    def __init__(self, game: Relaxation) -> None:
        self.game, self.layout = game, game.layout
        self.bases, self.shown, self.home = game.layout[:3]
        self.before = self.shown & ~self.bases  # These made their first moves before the search.
        self.ready = self.home  # The loose game's foundations.
        self.excused = 0  # The cards that moved without room.
        self.plan: list[tuple[Room, int]] = []
        self.steps: list[Step] = []  # A real win, if there are no violations.
        self.violations: list[Violation] = []

    @staticmethod
    def given(layout: Layout) -> Choice:
        """Nothing that has been built or sent home binds the rest of the hand."""
        return ()

    def run(self, order: list[int]) -> Sliced[None]:
        """Take the talon's cards in this order, or in any if they are dealt singly."""
        talon, tops = sum(self.layout.talon), iter(order)
        top = 0
        while True:
            while sent := wanted(self.ready) & self.shown & ~self.bases:
                self.ready |= sent
            if self.ready == ALL:
                break
            if not top & ~self.shown:
                top = next(tops, talon)
            self._move(self._choose(top & ~self.shown))
            if len(self.plan) % 12 == 0:
                yield None
        if self.violations:
            return
        made, path = yield from route(self.layout.home, self.plan)
        if made == len(self.plan):
            self.steps = _steps(self.layout, path)
        else:
            self.violations.append(self._other_order(made + 1))

    def _choose(self, hand: int) -> Room:
        """The first of the loose game's moves that has room, or else the first of all."""
        bases, shown, layout = self.bases, self.shown, self.layout
        moved = shown & ~bases
        ready, straight, crossed = self.game.gates(moved, self.ready)
        ready &= wanted(self.ready)
        fit = ready | (shown >> 4 | KINGS) & straight | twins(shown >> 4) & crossed
        gaps, failed = layout.opened(moved), []
        for cards in self._preferred(hand, ready):
            for card in each(cards & fit):
                fit ^= card
                room = Room(
                    card, moved & ~self.excused | card, shown, self.ready | card & ready, gaps
                )
                home = room.make(self.home)
                found = home if isinstance(home, int) else self._bring_back(room)
                if isinstance(found, int):
                    self.home = found
                    return room
                failed.append((room, found))
        for _, shortages in failed:
            self.violations.append(
                [choice for why in shortages for choice in self._last_waits(why)]
            )
        self.excused |= failed[0][0].card
        return failed[0][0]

    def _preferred(self, hand: int, ready: int) -> tuple[int, ...]:
        """The cards to move, best first. With a choice of talon cards, those that a cover needs."""
        bases = self.bases
        covers = bases & ~self.layout.bottoms
        if hand & hand - 1:
            hosts, need = 0, covers
            while need := (need | twins(need)) << 4 & hand & ~hosts:
                hosts |= need
            return covers, hosts, ready & (hand | bases), bases, hand
        return covers, ready & bases, hand, bases

    def _bring_back(self, room: Room) -> int | list[Shortage]:
        """Make room with fewer cards home than now, but no fewer than need be."""
        if not isinstance(home := room.make(0), int):
            return [home]
        for card in each(self.home & ~twins(self.home) & twins(home & ~room.card) & ~home):
            # This card would come back, and its twin go home in its place.
            if isinstance(other := room.make(0, kept=twins(card)), int):
                home = other
            elif locked := self._locked(room, card, other):
                return locked
        for card in each(self.home):
            if card & wanted(home) and not room.crowded(home | card, room.moved):
                home |= card
        return home

    def _locked(self, room: Room, card: int, why: Shortage) -> list[Shortage]:
        """The card's twin must be home now, and here is `why`. Look back for a time when the card
        itself had to be, with the two locked ever since, perhaps by one lock after another.
        Returns the shortages at the two ends and where locks overlap: a win avoids one of them."""
        chain: list[Shortage] = []
        later, lock = room, None
        for then in (*[room for room, _ in reversed(self.plan)], None):
            moved = then.moved if then else self.before
            longer = room.lock(card, moved)
            if lock and not longer:
                chain.append(why.join(lock))
                room, why = later, lock
                longer = room.lock(card, moved)
            if not (lock := longer):
                break
            if not then:
                return [*chain, why.join(lock)] if card & self.layout.home else []
            if not isinstance(first := then.make(0, kept=card), int):
                return [*chain, why.join(lock), first.join(lock)]
            later = then
        return []

    def _move(self, room: Room) -> None:
        self.plan.append((room, self.home))
        if room.card & self.bases:
            under = self.layout.under[room.card]
            self.bases ^= room.card | under
            self.shown |= under
        self.shown |= room.card

    def _last_waits(self, why: Shortage) -> Iterator[Choice]:
        """One card of the crowd is the last to move, and it waits for room."""
        release = why.events
        for host in each(why.hosts):
            release |= has_moved(self.layout.over.get(host, host))
        earlier = self.shown & ~self.bases  # The card that had no room goes first.
        for last in sorted(each(why.crowd & ~self.before), key=lambda card: card & earlier):
            # A card needs no room once it can go straight home.
            yield ((anywhere(last), release & ~last | below(release & last)),)

    def _other_order(self, count: int) -> Violation:
        """There is room for each of so many first moves, but no way from one to the next. So some
        other card moves before one of them."""
        return [
            ((anywhere(room.card), has_moved(ALL ^ room.moved)),) for room, _ in self.plan[:count]
        ]


def _steps(layout: Layout, path: Path) -> list[Step]:
    """Give each card a host, and move a run to the twin of a host that goes home."""
    steps: list[Step] = []
    hosts, shown, home = dict(layout.hosts), layout.shown, layout.home
    for at, (card, goes_home) in enumerate(path):
        if goes_home:
            for guest in guests(card):
                if hosts.get(guest) == card:
                    hosts[guest] = twins(card)
                    steps.append((guest, twins(card)))
            hosts.pop(card, None)
            to = HOME
        elif card & KINGS:
            to = GAP
        else:
            free = (card | twins(card)) << 4 & shown & ~home & ~hosts.get(twins(card), 0)
            # Of two hosts, leave bare the one that goes home first.
            first = next((host for host, sent in path[at:] if sent and host & free), free & -free)
            to = hosts[card] = free ^ first or free
        steps.append((card, to))
        shown |= card | layout.under.get(card, 0)
        home = home | card if goes_home else home & ~card
    return steps
