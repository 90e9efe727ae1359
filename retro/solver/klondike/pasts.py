"""Which steps of a win must come before which. Two that touch nothing in common can swap.

A step's past is the set of steps that must be made by its turn.
"""

from retro.solver.klondike.card_sets import DECK_BITS, CardBit, below, each
from retro.solver.klondike.layout import GAP, HOME, Layout, Step

StepSet = int  # One bit a step, by its turn.

# What a step can touch: a card, or a place where one lies. The top of a card is named by that
# card's bit, and all else by a number that is no card's bit.
Thing = int
TALON_TOP = 0


def _card_itself(card: CardBit) -> Thing:
    """An ID for a card. It is negative, since the card's bit names the place on top of it."""
    return -card


def _floor_under(bottom: CardBit) -> Thing:
    """An ID for the spot on the table under a pile's bottom card."""
    return bottom << DECK_BITS  # Past all the cards' bits, so that it equals none of them.


def _floor_of_gap(number: int) -> Thing:
    """An ID for the spot of one of the piles that are empty at the start."""
    first_free_bit = 2 * DECK_BITS  # The cards use one deck of bits, and `_floor_under` the next.
    return 1 << (first_free_bit + number)


def pasts_of(layout: Layout, steps: list[Step], talon_in_order: bool) -> list[StepSet]:
    """For each step, the set of itself and all the steps that must come before it.

    With `talon_in_order`, the talon's cards must also be taken in the order that they are here.
    """
    table = _Table(layout, talon_in_order)
    latest_past: dict[Thing, StepSet] = {}  # Of the step that touched it last.
    pasts = []
    for turn, step in enumerate(steps):
        touched = table.make(step)
        past = 1 << turn
        for thing in touched:
            past |= latest_past.get(thing, 0)
        for thing in touched:
            latest_past[thing] = past
        pasts.append(past)
    return pasts


class _Table:
    """The place where each card lies, as the steps are made."""

    def __init__(self, layout: Layout, talon_in_order: bool) -> None:
        """Note what each card lies on: a floor, another card, or the top of the talon."""
        self._under = layout.under
        self._gaps = [_floor_of_gap(number) for number in range(layout.gaps)]
        self._floors = {*self._gaps, *map(_floor_under, each(layout.bottoms))}
        self._outside_tableau = layout.home | sum(layout.talon)
        # Talon cards that share one place must leave it in order. If not, each has its own.
        self._places = {card: TALON_TOP if talon_in_order else card for card in layout.talon}
        self._places |= {card: below(card) for card in each(layout.home)}  # On the foundations.
        self._places |= layout.hosts  # Built on a host.
        for card, lower in layout.under.items():  # Still where it was dealt.
            self._places[card] = lower if lower else _floor_under(card)

    def make(self, step: Step) -> list[Thing]:
        """Move the step's card, and list the cards and places that the move depends on or
        changes. In the list, a card's own bit means the place on top of that card."""
        card, to = step.card, step.to
        source = self._places[card]
        if source in self._floors:  # It leaves its pile empty.
            self._gaps.append(source)
        self._places[card] = self._destination(step)
        touched = [_card_itself(card), source, self._places[card]]
        if to == HOME or card & self._outside_tableau:  # It stops being a host, or starts.
            place_on_top = card
            touched.append(place_on_top)
        if source == self._under.get(card):  # It uncovers that card.
            touched.append(_card_itself(source))
        if to == HOME:
            self._outside_tableau |= card
        else:
            self._outside_tableau &= ~card
        return touched

    def _destination(self, step: Step) -> Thing:
        """The place that a step's card goes to. A king takes the oldest gap, and an ace at home
        counts as lying on itself."""
        if step.to == GAP:
            return self._gaps.pop(0)
        if step.to != HOME:
            return step.to
        previous_in_suit = below(step.card)
        return previous_in_suit if previous_in_suit else step.card
