"""Play a loose win by the real rules, and note each place where it breaks them."""

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import NEVER, ON, SECOND, behind, constraint
from retro.solver.klondike.layout import ALL, KINGS, each, twins
from retro.solver.klondike.relaxation import Relaxation

HOME, GAP, NOWHERE = 0, -1, -2
Step = tuple[int, int]  # A card and where it goes: onto a host, HOME or into a GAP.
Violation = tuple[
    int, ...
]  # Sets of constraints. Each forbids the violation, and every real win keeps one.


class Replay:
    def __init__(self, game: Relaxation) -> None:
        self.game, self.layout = game, game.layout
        self.bases, self.shown, self.home = game.layout[:3]
        self.hosts = dict(game.layout.hosts)
        self.covered = sum(self.hosts.values())
        self.crowned = 0  # The kings that have moved to a gap and are still there.
        self.steps: list[Step] = []  # Up to the first violation.
        self.violations: list[Violation] = []

    def run(self, order: list[int]) -> Sliced[None]:
        """Take the talon's cards in this order, and break a rule only when no real move is left."""
        for turn, top in enumerate((*order, 0)):
            while self.home != ALL and not top & self.shown:
                self._move(*self._choose(top))
            if turn % 8 == 7:
                yield None

    def _choose(self, top: int) -> Step:
        bases, shown, home, layout = self.bases, self.shown, self.home, self.layout
        ready, straight, crossed, kings = self.game.known.get(home) or self.game.gates(home)
        if sent := ready & (shown ^ self.covered | top):
            return sent & -sent, HOME
        # Emptying a pile can wait until a king is at hand.
        spare = layout.bottoms & bases
        movers = bases ^ spare | top
        spare = spare if movers & KINGS else 0
        opened = layout.opened(bases, shown)
        bare = (shown ^ home ^ self.covered) >> 4
        onto, across = bare & straight, twins(bare) & crossed
        fit = onto | across | (kings[opened] if opened > self.crowned.bit_count() else 0)
        if cards := fit & movers & bases or fit & top or fit & spare:
            card = cards & -cards
            return card, GAP if card & KINGS else self._host(card, onto, across)

        # The loose game goes on from here, so it has a move that the real one lacks.
        held = ready & shown
        onto, across = shown >> 4 & straight, twins(shown >> 4) & crossed
        cards = (movers | spare) & (onto | across | kings[opened])
        self._note(held, cards, onto, across)
        return (held & -held, HOME) if held else (cards & -cards, NOWHERE)

    def _host(self, card: int, onto: int, across: int) -> int:
        """Of two free hosts, the one that the constraints give this card, or deny its twin."""
        straight, crossed = card << 4, twins(card) << 4
        if not card & onto & across:
            return straight if card & onto else crossed
        on, on_twin = self.game.fields[:2]
        return crossed if not card & on and on_twin & (card | crossed >> 4) else straight

    def _note(self, held: int, cards: int, onto: int, across: int) -> None:
        for card, host in self.hosts.items() if held else ():
            if host & held:
                self.violations.append((constraint(ON, card, host), constraint(NEVER, card, host)))
        for king in each(cards & KINGS):
            # One of these kings is the last to take a gap, or takes none.
            kings = self.crowned | king
            lasts = (king, *each(self.crowned))
            self.violations.append(tuple(behind(last, kings ^ last) for last in lasts))
        for card in each(cards & ~KINGS):
            for host in each((card & onto) << 4 | twins(card & across) << 4):
                if host & self.home:
                    self.violations.append(
                        (constraint(ON, card, host), constraint(NEVER, card, host))
                    )
                else:
                    self.violations.append(
                        (constraint(SECOND, card, host), constraint(SECOND, twins(card), host))
                    )

    def _move(self, card: int, to: int) -> None:
        if not self.violations:
            self.steps.append((card, to))
        if card & self.bases:
            below = self.layout.under[card]
            self.bases ^= card | below
            self.shown |= below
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
