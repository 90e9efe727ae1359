"""From a plan of first moves under today's rules, to steps that a player can make one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import (
    ALL,
    KINGS,
    NO_CARDS,
    CardBit,
    CardSet,
    below,
    both_guests,
    both_hosts,
    each,
    lowest,
    twins,
    wanted,
)
from retro.solver.klondike.layout import GAP, HOME, Layout, Step
from retro.solver.klondike.room import Room

STAGES_A_SLICE = 8


@dataclass(slots=True)
class FirstMove:
    room: Room
    home: CardSet  # With these cards home, there is room for it.


class Stage(NamedTuple):
    """A point on the way through the plan."""

    made: int  # How many of the plan's first moves.
    home: CardSet


class Hop(NamedTuple):
    """A card's move home or to the tableau, where it has yet to be given a host."""

    card: CardBit
    goes_home: bool


class Route(NamedTuple):
    made: int  # How many of the plan's first moves can be made.
    hops: list[Hop]  # A way to make them, if that is all of them.


def route(home: CardSet, plan: Sequence[FirstMove]) -> Sliced[Route]:
    """Find a way to make the plan's first moves in order, sending cards home and bringing them back
    one at a time to make room. If there is none, say how far it is possible to get.

    It is a best-first search. It prefers the stage that is furthest in the plan, and then the one
    whose foundations are most like those that the next first move needs.
    """
    start = Stage(made=0, home=home)
    came_from: dict[Stage, tuple[Stage, CardBit] | None] = {start: None}
    queue = [(0, 0, start)]  # A heap of (-first moves made, distance, stage).
    furthest = 0
    while queue and furthest < len(plan):
        if len(came_from) % STAGES_A_SLICE == 0:
            yield None
        _, _, stage = heappop(queue)
        for card, after in _moves_from(stage, plan[stage.made].room):
            if after not in came_from:
                came_from[after] = stage, card
                furthest = max(furthest, after.made)
                heappush(queue, (-after.made, _distance(after, plan), after))
    if not queue:  # Every stage within reach has been tried.
        return Route(furthest, [])
    _, _, end = queue[0]  # The furthest stage, which has made the whole plan.
    return Route(furthest, _hops_to(end, came_from))


def _moves_from(stage: Stage, room: Room) -> Iterator[tuple[CardBit, Stage]]:
    """Yield each move from this stage that leaves no card without a place in the tableau, as the
    card that moves and the stage that results."""
    made, home = stage
    next_card = room.card
    can_go_home = wanted(home)
    # The plan's next card is built, or goes home. Either advances the plan.
    if not room.crowded(home, room.moved):
        yield next_card, Stage(made + 1, home)
    if next_card & can_go_home and not room.crowded(home | next_card, room.moved):
        yield next_card, Stage(made + 1, home | next_card)
    # Or a card that moved earlier goes home, or a foundation's top card comes back.
    moved_earlier = room.moved & ~next_card
    foundation_tops = home & ~below(home)
    for card in each((moved_earlier & can_go_home) | foundation_tops):
        home_after = home ^ card
        if not room.crowded(home_after, moved_earlier | card):
            yield card, Stage(made, home_after)


def _distance(stage: Stage, plan: Sequence[FirstMove]) -> int:
    """In how many cards the foundations differ from those that the plan's next move wants."""
    aim = plan[stage.made].home if stage.made < len(plan) else ALL
    return (stage.home ^ aim).bit_count()


def _hops_to(end: Stage, came_from: dict[Stage, tuple[Stage, CardBit] | None]) -> list[Hop]:
    """Follow the search's trail back from a stage, and list its moves from the first."""
    hops = []
    stage = end
    link = came_from[stage]
    while link:
        previous, card = link
        hops.append(Hop(card, goes_home=bool(card & stage.home)))
        stage = previous
        link = came_from[stage]
    return hops[::-1]


def steps_of(layout: Layout, hops: list[Hop]) -> list[Step]:
    """Turn hops into steps, by choosing a host for each card that goes to the tableau."""
    table = _Table(layout)
    for turn, hop in enumerate(hops):
        if hop.goes_home:
            table.send_home(hop.card)
        else:
            table.build(hop.card, to_come=hops[turn:])
    return table.steps


class _Table:
    """Which card lies on which, and the steps that led to it."""

    def __init__(self, layout: Layout) -> None:
        self.steps: list[Step] = []
        self._under = layout.under
        self._hosts = dict(layout.hosts)
        self._shown = layout.shown
        self._home = layout.home

    def send_home(self, card: CardBit) -> None:
        """Send a card home. If a run lies on it, first move that run onto the card's twin."""
        for guest in both_guests(card):
            if self._hosts.get(guest) == card:
                self._hosts[guest] = twins(card)
                self.steps.append(Step(guest, twins(card)))
        self._hosts.pop(card, None)
        self._home |= card
        self._add(Step(card, HOME))

    def build(self, card: CardBit, to_come: list[Hop]) -> None:
        """Put a king in a gap, or another card on a host."""
        if card & KINGS:
            self._add(Step(card, GAP))
        else:
            self._hosts[card] = self._host_for(card, to_come)
            self._add(Step(card, self._hosts[card]))
        self._home &= ~card

    def _host_for(self, card: CardBit, to_come: list[Hop]) -> CardBit:
        """Choose a bare host for the card. If both are bare, avoid the one that goes home first."""
        taken_by_twin = self._hosts.get(twins(card), NO_CARDS)
        bare = both_hosts(card) & self._shown & ~(self._home | taken_by_twin)
        if bare.bit_count() == 1:
            return bare
        going_home = (hop.card for hop in to_come if hop.goes_home and hop.card & bare)
        avoided = next(going_home, lowest(bare))  # If neither goes home, either will do.
        return bare & ~avoided

    def _add(self, step: Step) -> None:
        """Record a step, and mark its card and any card that it uncovers as face up."""
        self.steps.append(step)
        self._shown |= step.card | self._under.get(step.card, NO_CARDS)
