"""Play a loose win by the rules of 1988, and note each place where it breaks them.

Since runs move whole, a card is built on another at most once, and leaves it only to go home.
"""

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import NEVER, Choice, Violation, into_gap, onto, opens
from retro.solver.klondike.layout import (
    ALL,
    GAP,
    HOME,
    KINGS,
    Layout,
    Step,
    each,
    guests,
    twins,
    wanted,
)
from retro.solver.klondike.relaxation import Relaxation

NOWHERE = -2


class WholeRuns:
    def __init__(self, game: Relaxation) -> None:
        self.game, self.layout = game, game.layout
        self.bases, self.shown, self.home = game.layout[:3]
        self.hosts = dict(game.layout.hosts)
        self.covered = sum(self.hosts.values())
        self.crowned = 0  # The kings that have moved to a gap and are still there.
        self.steps: list[Step] = []  # A real win, if there are no violations.
        self.violations: list[Violation] = []

    @staticmethod
    def given(layout: Layout) -> Choice:
        """The constraints that the foundations and the runs on the table have already made true."""
        gone = sum(onto(card, host) for host in each(layout.home) for card in guests(host))
        runs = layout.hosts.items()
        return (
            (gone, NEVER),
            *((host, card) for card, host in runs),
            *((onto(twins(card), host), card) for card, host in runs),
        )

    def run(self, order: list[int]) -> Sliced[None]:
        """Take the talon's cards in this order, and break a rule only when no real move is left."""
        for turn, top in enumerate((*order, 0)):
            while self.home != ALL and not top & self.shown:
                self._move(*self._choose(top))
            if turn % 8 == 7:
                yield None

    def _choose(self, top: int) -> Step:
        bases, shown, home, layout = self.bases, self.shown, self.home, self.layout
        ready, straight, crossed = self.game.gates(shown & ~bases, home)
        ready &= wanted(home)
        if sent := ready & (shown ^ self.covered | top):
            return sent & -sent, HOME
        # Emptying a pile can wait until a king is at hand.
        spare = layout.bottoms & bases
        movers = bases ^ spare | top
        spare = spare if movers & KINGS else 0
        bare = (shown ^ home ^ self.covered) >> 4
        gap = layout.opened(shown & ~bases) > self.crowned.bit_count()
        along, across = (bare | KINGS * gap) & straight, twins(bare) & crossed
        fit = along | across
        if cards := fit & movers & bases or fit & top or fit & spare:
            card = cards & -cards
            if card & KINGS:
                return card, GAP
            # Of two free hosts, take the one that the card's twin may not have.
            cross = card & across and (not card & along or not twins(card) & straight)
            return card, (twins(card) if cross else card) << 4

        # The loose game goes on from here, so it has a move that the real one lacks.
        held = ready & shown
        along, across = (shown >> 4 | KINGS) & straight, twins(shown >> 4) & crossed
        cards = (movers | spare) & (along | across)
        self._note(held, cards, along, across)
        return (held & -held, HOME) if held else (cards & -cards, NOWHERE)

    def _note(self, held: int, cards: int, along: int, across: int) -> None:
        for card, host in self.hosts.items() if held else ():
            if host & held:
                self.violations.append(_on_or_never(card, host))
        for king in each(cards & KINGS):
            # One of these kings is the last to take a gap, or takes none.
            kings = self.crowned | king
            room = opens(kings.bit_count())
            lasts = (king, *each(self.crowned))
            self.violations.append([((into_gap(last), kings ^ last | room),) for last in lasts])
        for card in each(cards & ~KINGS):
            for host in each((card & along) << 4 | twins(card & across) << 4):
                if host & self.home:
                    self.violations.append(_on_or_never(card, host))
                else:  # One twin is not built on the host until the other is home.
                    pair = card, twins(card)
                    self.violations.append([((onto(one, host), twins(one)),) for one in pair])

    def _move(self, card: int, to: int) -> None:
        self.steps.append((card, to))
        if card & self.bases:
            under = self.layout.under[card]
            self.bases ^= card | under
            self.shown |= under
        self.shown |= card
        if to == HOME:
            self.home |= card
            self.crowned &= ~card
            self.covered &= ~(card | self.hosts.pop(card, 0))
        elif to == GAP:
            self.crowned |= card
        elif to != NOWHERE:
            self.hosts[card] = to
            self.covered |= to


def _on_or_never(card: int, host: int) -> Violation:
    """The card is built on this host alone, which goes home after it; or never on this host."""
    return [((host, card), (onto(card, twins(host)), NEVER)), ((onto(card, host), NEVER),)]
