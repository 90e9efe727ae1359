"""Shorten a win, for a person to watch. It need not end up the shortest.

Steps that touch no card in common can be made in either order. That freedom is used to take the
talon's cards with the least dealing, and to leave cards where they lie until they can go home.
"""

from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from retro.rules.cards import DECK
from retro.rules.klondike import (
    FOUNDATION,
    TALON,
    Line,
    Move,
    Position,
    Rules,
    moving,
    play,
    talon_tops,
)
from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import BIT, CardBit
from retro.solver.klondike.clicks import clicks
from retro.solver.klondike.layout import GAP, HOME, Layout, Step, layout_of
from retro.solver.klondike.pasts import StepSet, pasts_of

BEAM = 100  # How many ways to begin the dealing are kept.
WAYS_A_SLICE = 16

Talon = tuple[tuple[CardBit, ...], int]  # Its cards in dealing order, and how many are dealt.


class Way(NamedTuple):
    """A way to take some of the talon's cards."""

    deals: int
    taken: StepSet
    order: tuple[StepSet, ...]  # The same steps, one by one.


class Take(NamedTuple):
    step: StepSet  # The one step that takes a card from the talon.
    needs: StepSet  # The other takes that must come before it.


def shorten(position: Position, line: Line) -> Sliced[Line]:
    """Rework a winning line for as long as that makes it shorter, and return the result."""
    layout = layout_of(position)
    while line:
        steps = yield from _steps_of(position, line)
        steps = yield from _deal_less(layout, steps)
        steps = yield from _build_less(layout, steps)
        shorter = yield from clicks(position, steps)
        if len(shorter) >= len(line):
            break
        line = shorter
    return line


def _steps_of(position: Position, line: Line) -> Sliced[list[Step]]:
    """The line's moves as steps, leaving out those that only deal or turn a card."""
    steps = []
    for move in line:
        deals = move.to == TALON
        if not (deals or move.turns_card_up):
            steps.append(_step_of(position, move))
            yield None
        position = play(position, move)
    return steps


def _step_of(position: Position, move: Move) -> Step:
    """The step that a move home or to another pile makes."""
    card = BIT[moving(position, move)[0]]
    if move.to == FOUNDATION:
        return Step(card, HOME)
    run = position.unit(move.to)
    return Step(card, BIT[run[-1]] if run else GAP)


def _build_less(layout: Layout, steps: list[Step]) -> Sliced[list[Step]]:
    """The steps without needless builds: a card's last build is dropped if the card can as well
    wait where it is until it goes home."""
    sent_home = [step.card for step in steps if step.to == HOME]
    for card in reversed(sent_home):
        yield None
        *earlier_turns, homecoming = [turn for turn, step in enumerate(steps) if step.card == card]
        starts_at_home = card & layout.home
        goes_home_twice = any(steps[turn].to == HOME for turn in earlier_turns)
        if earlier_turns and not (starts_at_home or goes_home_twice):
            last_build = earlier_turns[-1]
            steps = _without_build(layout, steps, last_build, homecoming)
    return steps


def _without_build(layout: Layout, steps: list[Step], build: int, homecoming: int) -> list[Step]:
    """Try to drop the step at turn `build`, whose card goes home at turn `homecoming`.

    The steps between that depend on the build are put off until just after the homecoming. If the
    homecoming itself depends on one of them, the steps are returned unchanged.
    """
    pasts = pasts_of(layout, steps, talon_in_order=True)

    def needs(later: int, earlier: int) -> bool:
        return bool(pasts[later] & (1 << earlier))

    between = range(build + 1, homecoming)
    put_off = [turn for turn in between if needs(turn, build)]
    if any(needs(homecoming, turn) for turn in put_off):
        return steps
    unaffected = [turn for turn in between if turn not in put_off]
    reordered = [steps[turn] for turn in (*unaffected, homecoming, *put_off)]
    return steps[:build] + reordered + steps[homecoming + 1 :]


def _deal_less(layout: Layout, steps: list[Step]) -> Sliced[list[Step]]:
    """Reorder the steps so that taking the talon's cards needs fewer deals. Each step comes as
    soon as the takes that it needs have been made."""
    pasts = pasts_of(layout, steps, talon_in_order=False)
    order = yield from _cheapest_order(layout, _takes(layout, steps, pasts))

    def takes_needed(turn: int) -> int:
        """How many takes of the new order must be made before the step at this turn is done."""
        for count in range(len(order), 0, -1):
            if order[count - 1] & pasts[turn]:
                return count
        return 0

    return [steps[turn] for turn in sorted(range(len(steps)), key=takes_needed)]


def _takes(layout: Layout, steps: list[Step], pasts: list[StepSet]) -> dict[CardBit, Take]:
    """For each of the talon's cards, the step that takes it and the other takes that must come
    first. They are listed in the order of the steps."""
    cards = [step.card for step in steps]
    turns = sorted(cards.index(card) for card in layout.talon)
    every_take = sum(1 << turn for turn in turns)
    takes = {}
    for turn in turns:
        this_take = 1 << turn  # A set of steps has one bit for each turn.
        takes[cards[turn]] = Take(this_take, needs=pasts[turn] & every_take & ~this_take)
    return takes


def _cheapest_order(layout: Layout, takes: dict[CardBit, Take]) -> Sliced[tuple[StepSet, ...]]:
    """The order of the takes that needs the fewest deals, as far as a beam search can tell."""
    beam = {(layout.talon, layout.dealt): Way(deals=0, taken=0, order=())}
    cards_left = layout.talon  # If they are taken in the old order, which is that of `takes`.
    for card in takes:
        longer = yield from _one_take_more(beam, takes, layout.rules)
        cheapest = nsmallest(BEAM, longer, key=longer.__getitem__)
        # Any other order may come to a dead end, so the old one always stays in the beam.
        talon_by_old_order = _after_taking(cards_left, cards_left.index(card))
        cards_left, _ = talon_by_old_order
        beam = {talon: longer[talon] for talon in (*cheapest, talon_by_old_order)}
    [way] = beam.values()  # All orders end at the empty talon, so only the cheapest is left.
    return way.order


def _one_take_more(
    beam: dict[Talon, Way], takes: dict[CardBit, Take], rules: Rules
) -> Sliced[dict[Talon, Way]]:
    """Extend each way in the beam by each take that it can make next. Returns, for each talon that
    results, the way to it with the fewest deals."""
    longer: dict[Talon, Way] = {}
    for count, ((cards, dealt), way) in enumerate(beam.items()):
        if count % WAYS_A_SLICE == 0:
            yield None
        not_taken = ~way.taken
        for deals, at in _tops(len(cards), dealt, rules):
            take = takes[cards[at]]
            if take.needs & not_taken:
                continue
            talon = _after_taking(cards, at)
            if talon not in longer or way.deals + deals < longer[talon].deals:
                longer[talon] = Way(
                    way.deals + deals, way.taken | take.step, (*way.order, take.step)
                )
    return longer


def _after_taking(cards: tuple[CardBit, ...], at: int) -> Talon:
    """The talon once the card at this index has been dealt to and taken."""
    dealt = at  # The cards before it stay dealt.
    return cards[:at] + cards[at + 1 :], dealt


@cache
def _tops(size: int, dealt: int, rules: Rules) -> list[tuple[int, int]]:
    """List (deals, index) for each card that dealing can bring to the top, in a talon of `size`
    cards of which `dealt` are dealt. Only the indexes matter, so the first cards of DECK stand
    in for the real ones."""
    talon = DECK[:dealt]
    stock = tuple(reversed(DECK[dealt:size]))
    position = Position(stock, talon, foundations=(), tableau=(), rules=rules)
    return [(deals, DECK.index(top)) for deals, top in talon_tops(position)]
