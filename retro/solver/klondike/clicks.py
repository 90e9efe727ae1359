"""From the search's steps to a player's clicks, each one played by the game's own rules."""

from collections.abc import Iterator, Sequence

from retro.rules.cards import SUITS, Card, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TABLEAU,
    TALON,
    Line,
    Move,
    Pile,
    Position,
    goes_home,
    play,
    talon_tops,
)
from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import BIT, CARD, NO_CARDS, UP_TO, CardBit, CardSet
from retro.solver.klondike.layout import GAP, HOME, Step


def clicks(position: Position, steps: Sequence[Step]) -> Sliced[Line]:
    """The clicks that play the steps of a win, less the needless ones."""
    player = _TidyPlayer(position)
    hosts_from = _hosts_from_each_turn(steps)
    for turn, step in enumerate(steps):
        yield from player.send_spare_cards_home(hosts_from[turn])  # First, as a person would.
        was_needed = player.take_if_needed(step, hosts_from[turn + 1])
        if was_needed:
            yield None
    yield from player.send_spare_cards_home(NO_CARDS)
    assert player.position.won
    return tuple(player.line)


def _hosts_from_each_turn(steps: Sequence[Step]) -> list[CardSet]:
    """For each turn, the set of cards that this step or a later one builds on. An empty set
    follows, for the end."""
    last_first = [NO_CARDS]
    for step in reversed(steps):
        host = NO_CARDS if step.to in (HOME, GAP) else step.to
        last_first.append(last_first[-1] | host)
    return last_first[::-1]


class _Player:
    """A position, and the clicks that led to it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.line: list[Move] = []
        self._turn_up()

    def take(self, step: Step) -> None:
        """Make the clicks of a step, and turn any card that it uncovers."""
        source = self._reach(CARD[step.card])
        if step.to == HOME:
            to = FOUNDATION
        elif step.to == GAP:
            to = next(place for place, pile in self._piles() if not pile.up)
        else:
            to = self._reach(CARD[step.to])
        self._click(Move(source, to))
        self._turn_up()

    def _piles(self) -> Iterator[tuple[str, Pile]]:
        return zip(TABLEAU, self.position.tableau, strict=True)

    def _click(self, move: Move) -> None:
        self.position = play(self.position, move)
        self.line.append(move)

    def _turn_up(self) -> None:
        """Turn every face-down card that nothing covers."""
        for place, pile in self._piles():
            if pile.down and not pile.up:
                self._click(Move(place, place))

    def _reach(self, card: Card) -> str:
        """The name of the pile that holds a card. If the card is in the stock or the talon, first
        deal until it is on top."""
        for place, pile in self._piles():
            if card in pile.up:
                return place
        if card not in self.position.stock + self.position.talon:
            return FOUNDATIONS[SUITS.index(suit(card))]
        deals = next(deals for deals, top in talon_tops(self.position) if top == card)
        for _ in range(deals):
            self._click(DEAL)
        return TALON


class _TidyPlayer(_Player):
    """Sends home at once a card that no other will be built on, and empties a pile only when a
    king has no other gap."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._home_for_good = NO_CARDS
        self._put_off: dict[CardBit, CardBit] = {}  # Builds that would empty a pile: card, host.

    def send_spare_cards_home(self, hosts_to_come: CardSet) -> Sliced[None]:
        """Keep sending home spare cards from the tops of the piles, until none is left."""
        while True:
            tops = (pile.up[-1] for pile in self.position.tableau if pile.up)
            spare = next((top for top in tops if self._is_spare(top, hosts_to_come)), None)
            if spare is None:
                return
            self._send_home_for_good(BIT[spare])
            yield None

    def take_if_needed(self, step: Step, hosts_to_come: CardSet) -> bool:
        """Take a step unless it is needless, and return whether a card moved.

        It is skipped if its card is already home for good. A build that would only empty a pile is
        put off until a king needs the gap. A spare card goes home instead of being built.
        """
        card = CARD[step.card]
        self._put_off.pop(step.card, None)
        if step.card & self._home_for_good:
            return False
        if step.to != HOME and self._is_at_a_bottom(card):
            if step.to != GAP:  # A king that is already at a bottom never needs another gap.
                self._put_off[step.card] = step.to
            return False
        if self._is_spare(card, hosts_to_come) and not self._is_covered(card):
            self._send_home_for_good(step.card)
            return True
        if step.to == GAP:
            self._ensure_a_gap()
        self.take(step)
        return True

    def _is_spare(self, card: Card, hosts_to_come: CardSet) -> bool:
        """Whether the card can go home, and neither it nor any below it in suit will be a host."""
        if not goes_home(card, self.position):
            return False
        hosts = hosts_to_come | sum(self._put_off.values())
        return not UP_TO[BIT[card]] & hosts

    def _is_at_a_bottom(self, card: Card) -> bool:
        """Whether the card lies face up with no card under it."""
        return any(
            pile.up[0] == card for pile in self.position.tableau if pile.up and not pile.down
        )

    def _is_covered(self, card: Card) -> bool:
        return any(card in pile.up[:-1] for pile in self.position.tableau)

    def _send_home_for_good(self, card: CardBit) -> None:
        """Send a card home, and note that it and the lower cards of its suit are to stay there."""
        self._home_for_good |= UP_TO[card]
        self._put_off.pop(card, None)
        self.take(Step(card, HOME))

    def _ensure_a_gap(self) -> None:
        """If no pile is empty, empty one, by making the build that has been put off longest."""
        if all(pile.up for pile in self.position.tableau):
            card = next(iter(self._put_off))
            self.take(Step(card, self._put_off.pop(card)))
