"""Shorten a win, for a person to watch. It need not end up the shortest.

Steps that touch no card in common can be made in either order. That freedom is used to take the
talon's cards with the least dealing, and to leave cards where they lie until they can go home.
"""

from functools import cache, reduce
from heapq import nsmallest
from operator import or_

from retro.rules.cards import DECK
from retro.rules.klondike import FOUNDATION, TALON, Line, Position, Rules, moving, play, talon_tops
from retro.solver.answer import Sliced
from retro.solver.klondike.clicks import clicks
from retro.solver.klondike.layout import BIT, FIELD, GAP, HOME, Layout, Step, below, each, layout_of

BEAM = 100  # How many ways to begin the dealing are kept.

# For the talon's cards and how many are dealt: the clicks so far, the takes, and their order.
Beam = dict[tuple[tuple[int, ...], int], tuple[int, int, tuple[int, ...]]]


def shorten(position: Position, line: Line) -> Sliced[Line]:
    """A win from the position that is no longer than this one."""
    layout = layout_of(position)
    while line:
        steps = yield from _steps(position, line)
        steps = yield from _deal_less(layout, steps)
        steps = yield from _build_less(layout, steps)
        shorter = yield from clicks(position, steps)
        if len(shorter) >= len(line):
            break
        line = shorter
    return line


def _steps(position: Position, line: Line) -> Sliced[list[Step]]:
    steps = []
    for move in line:
        if move.to not in (TALON, move.source):
            hosts = position.unit(move.to)
            to = HOME if move.to == FOUNDATION else BIT[hosts[-1]] if hosts else GAP
            steps.append((BIT[moving(position, move)[0]], to))
            yield None
        position = play(position, move)
    return steps


def _pasts(layout: Layout, steps: list[Step], talon_in_order: bool) -> list[int]:
    """For each step, itself and all that must come before it, one bit a step.

    A step touches its card and two places. A place is the top of a card, named by that card's
    bit, or the floor of a pile or a foundation, named by a higher bit.
    """
    gaps = [1 << 2 * FIELD + gap for gap in range(layout.gaps)]
    floors = {*gaps, *each(layout.bottoms << FIELD)}
    places = {card: below(card) for card in each(layout.home)} | layout.hosts
    places |= {card: under or card << FIELD for card, under in layout.under.items()}
    latest: dict[int, int] = {}  # The past of each place and, by its negative, of each card.
    pasts, away = [], layout.home | sum(layout.talon)
    for turn, (card, to) in enumerate(steps):
        source = places.get(card, 0 if talon_in_order else card)
        if source in floors:
            gaps.append(source)
        place = places[card] = gaps.pop(0) if to == GAP else to or below(card) or card
        touched = [-card, source, place]
        if to == HOME or card & away:  # It stops being a host, or starts.
            touched.append(card)
        if source == layout.under.get(card):
            touched.append(-source)
        away = away | card if to == HOME else away & ~card
        pasts.append(reduce(or_, (latest.get(thing, 0) for thing in touched), 1 << turn))
        latest |= dict.fromkeys(touched, pasts[-1])
    return pasts


def _build_less(layout: Layout, steps: list[Step]) -> Sliced[list[Step]]:
    """Drop each move in the tableau that nothing needs before the card goes home."""
    for card in reversed([card for card, to in steps if to == HOME]):
        yield None
        *others, last = [turn for turn, step in enumerate(steps) if step[0] == card]
        if not others or card & layout.home or any(steps[turn][1] == HOME for turn in others):
            continue
        pasts, build = _pasts(layout, steps, talon_in_order=True), others[-1]
        between = range(build + 1, last)
        after = [turn for turn in between if pasts[turn] >> build & 1]
        if not any(pasts[last] >> turn & 1 for turn in after):
            order = [*(turn for turn in between if turn not in after), last, *after]
            steps = [*steps[:build], *(steps[turn] for turn in order), *steps[last + 1 :]]
    return steps


def _deal_less(layout: Layout, steps: list[Step]) -> Sliced[list[Step]]:
    """Reorder the steps by a beam search over the orders of taking the talon's cards."""
    cards = [card for card, _ in steps]
    pasts = _pasts(layout, steps, talon_in_order=False)
    takes = {card: 1 << cards.index(card) for card in sorted(layout.talon, key=cards.index)}
    every = sum(takes.values())
    needs = {card: pasts[cards.index(card)] & every ^ take for card, take in takes.items()}
    beam: Beam = {(layout.talon, layout.dealt): (0, 0, ())}
    known = layout.talon
    for card in takes:
        grown: Beam = {}
        for count, ((left, dealt), (cost, taken, order)) in enumerate(beam.items()):
            if not count % 16:
                yield None
            for more, at in _tops(len(left), dealt, layout.rules):
                if not needs[top := left[at]] & ~taken:
                    key = left[:at] + left[at + 1 :], at
                    if key not in grown or cost + more < grown[key][0]:
                        grown[key] = cost + more, taken | takes[top], (*order, takes[top])
        # Any other way may come to a dead end, so the line's own is always kept.
        at = known.index(card)
        known = known[:at] + known[at + 1 :]
        best = nsmallest(BEAM, grown, key=grown.__getitem__)
        beam = {key: grown[key] for key in (*best, (known, at))}
    ((_, _, order),) = beam.values()

    def last_take(turn: int) -> int:
        return max((at for at, take in enumerate(order) if take & pasts[turn]), default=-1)

    return [steps[turn] for turn in sorted(range(len(steps)), key=last_take)]


@cache
def _tops(size: int, dealt: int, rules: Rules) -> list[tuple[int, int]]:
    """The clicks to reach each card that dealing brings to the top, and its place in the talon."""
    position = Position(DECK[dealt:size][::-1], DECK[:dealt], (), (), rules)
    return [(clicks, DECK.index(top)) for clicks, top in talon_tops(position)]
