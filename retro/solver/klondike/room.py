"""Whether the tableau has room for its cards, when runs split and cards come back from home.

A run can then move between twin hosts at will, so only numbers count: no more cards may be built
than they have hosts in the tableau, and no more kings than there have been gaps. The cards that
lack room must be home, with all below them in suit, and those then host nothing.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import opens
from retro.solver.klondike.layout import ALL, KINGS, UP_TO, below, each, twins, wanted


class Shortage(NamedTuple):
    """Why there is no room."""

    crowd: int  # These cards cannot all have moved,
    hosts: int  # unless one of these has been shown,
    events: int  # or one of these has happened,
    home: int  # or one of these is not home after all.

    def join(self, other: "Shortage") -> "Shortage":
        return Shortage(*map(or_, self, other))


class Room(NamedTuple):
    """The table as one card makes its first move."""

    card: int
    moved: int  # The cards that must each be built or home, that one included.
    shown: int
    ready: int  # The cards that can be home, since all below them have moved.
    gaps: int

    def crowded(self, home: int, moved: int) -> int:
        """The cards that vie for too few places."""
        built, hosts = moved & ~home, (self.shown & ~home) >> 4
        others, kings = twins(hosts), built & KINGS
        crowded = (built ^ kings) & (~(hosts | others) | twins(built) & (hosts ^ others))
        return crowded | kings if kings.bit_count() > self.gaps else crowded

    def make(self, home: int, kept: int = 0) -> int | Shortage:
        """Send more cards home, but not those `kept`, until the rest have room. Returns all that
        are home then."""
        if not (crowded := self.crowded(home, self.moved)):
            return home
        # The highest card takes the most cards home with it.
        card = 1 << crowded.bit_length() - 1
        if card & KINGS:
            crowd = crowded & KINGS
            hosts, gaps = 0, opens(crowd.bit_count())
        else:
            pair = card | twins(card)
            hosts, gaps = pair << 4 & (home | ~self.shown), 0
            crowd = card if hosts == pair << 4 else pair
        why = Shortage(crowd, hosts & ~self.shown, crowd & ~self.ready | gaps, hosts & home)
        for card in each(crowd & self.ready):
            if UP_TO[card] & kept:
                continue
            found = self.make(home | UP_TO[card], kept)
            # A shortage that owes nothing to this choice would recur under the others.
            if isinstance(found, int) or not found.home & ~home:
                return found
            why = why.join(found._replace(home=found.home & home))
        return why

    def lock(self, card: int, moved: int) -> Shortage | None:
        """What has kept a card and its twin from trading places, ever since just these had `moved`:
        there has been no room for both to be home, and none for neither."""
        since, twin = self._replace(moved=moved), twins(card)
        both, neither = since.make(UP_TO[card] | UP_TO[twin]), since.make(0, kept=card | twin)
        return None if isinstance(both, int) or isinstance(neither, int) else both.join(neither)


Path = list[tuple[int, bool]]  # Each card that moves, and whether it goes home.


def route(home: int, plan: Sequence[tuple[Room, int]]) -> Sliced[tuple[int, Path]]:
    """Make the first moves of a plan in turn, with cards going home and coming back one at a time.

    Each move comes with the cards to aim to have home for it. Returns how many of the moves can be
    made, and a path that makes them all, if there is one.
    """
    came: dict[tuple[int, int], tuple[int, int, int]] = {(0, home): (0, 0, 0)}
    queue, furthest = [(0, 0, 0, home)], 0
    while queue and furthest < len(plan):
        if len(came) % 8 == 0:
            yield None
        *_, turn, home = heappop(queue)
        room = plan[turn][0]
        moved, ready = room.moved ^ room.card, wanted(home)
        options = [(turn + 1, room.card, home | sent) for sent in {0, room.card & ready}]
        options += [(turn, card, home ^ card) for card in each(ready & moved | home & ~below(home))]
        for to, card, after in options:
            if (to, after) not in came and not room.crowded(after, moved | card):
                came[to, after] = turn, home, card
                furthest = max(furthest, to)
                aim = plan[to][1] if to < len(plan) else ALL
                heappush(queue, (-to, (after ^ aim).bit_count(), to, after))
    path: Path = []
    if queue:
        *_, turn, home = queue[0]
        while (last := came[turn, home])[2]:
            path.append((last[2], bool(last[2] & home)))
            turn, home, _ = last
    return furthest, path[::-1]
