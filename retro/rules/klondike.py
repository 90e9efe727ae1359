"""Klondike, by the rules of 1988 or by today's."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple

from retro.phrases import Phrase
from retro.rules.cards import (
    KING,
    RANK_NAMES,
    SUITS,
    Card,
    Cards,
    Refusal,
    StrictRefusal,
    card_of,
    is_red,
    name,
    rank,
    shuffled,
    suit,
)

STOCK, TALON, FOUNDATION = "stock", "talon", "foundation"
TABLEAU = tuple(f"tableau.{number}" for number in range(1, 8))
FOUNDATIONS = tuple(f"{FOUNDATION}.{number}" for number in range(1, 5))  # In the order of SUITS.


class Rules(NamedTuple):
    name: str
    draw: int  # Cards a deal (H1).
    modern: bool  # Runs split, cards turn by themselves and come back from home (H2 to H4).


ORIGINAL = Rules("1988", draw=3, modern=False)
RULES = {
    rules.name: rules for rules in (ORIGINAL, Rules("draw3", 3, True), Rules("draw1", 1, True))
}


class Pile(NamedTuple):
    down: Cards
    up: Cards


class Position(NamedTuple):
    """Every pile is listed bottom to top."""

    stock: Cards
    talon: Cards
    foundations: tuple[int, ...]  # The top rank of each suit, in the order of SUITS.
    tableau: tuple[Pile, ...]
    rules: Rules = ORIGINAL
    unseen: int = 0  # How many cards at the bottom of the stock have never been dealt.

    @property
    def won(self) -> bool:
        return min(self.foundations) == KING

    def pile(self, place: str) -> Pile:
        return self.tableau[TABLEAU.index(place)]

    def with_pile(self, place: str, pile: Pile) -> "Position":
        at = TABLEAU.index(place)
        return self._replace(tableau=(*self.tableau[:at], pile, *self.tableau[at + 1 :]))

    def unit(self, place: str) -> Cards:
        """The cards that can be picked up from a place (K5, K7, H4)."""
        if place in TABLEAU:
            return self.pile(place).up
        if place in FOUNDATIONS and self.rules.modern:
            top = self.foundations[at := FOUNDATIONS.index(place)]
            return (card_of(top, SUITS[at]),) if top else ()
        return self.talon[-1:] if place == TALON else ()


class Move(NamedTuple):
    """From one place to another. From a pile to itself turns its top card face up.

    A card goes home to FOUNDATION, and comes back from one of the FOUNDATIONS.
    """

    source: str
    to: str


Line = tuple[Move, ...]
DEAL = Move(STOCK, TALON)  # With the stock empty, this turns the talon over.


def deal(number: int, rules: Rules = ORIGINAL) -> Position:
    """K1. Every pass runs from right to left."""
    deck = iter(shuffled(number))
    down: list[Cards] = [()] * 7
    for leftmost in range(1, 7):
        for at in range(6, leftmost - 1, -1):
            down[at] += (next(deck),)
    piles = [Pile(cards, (next(deck),)) for cards in reversed(down)]
    stock = tuple(deck)[::-1]
    return Position(stock, (), (0, 0, 0, 0), tuple(reversed(piles)), rules, unseen=len(stock))


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises Refusal if the rules forbid it."""
    if move == DEAL:
        return _draw(position)
    if move.source in FOUNDATIONS and move.to == FOUNDATION:
        raise Refusal("Each suit keeps to its own foundation")
    if move.to == FOUNDATION:
        return _send_home(position, move.source)
    if move.to not in TABLEAU:
        raise Refusal(f"No card goes back to the {move.to}")
    if move.source == move.to:
        return _turn_up(position, move.source)
    return _build(position, move)


def builds_on(card: Card, pile: Pile) -> bool:
    """Down in alternate colours, and only a king on an empty pile (K4)."""
    if not pile.up:
        return not pile.down and rank(card) == KING
    return rank(pile.up[-1]) == rank(card) + 1 and is_red(pile.up[-1]) != is_red(card)


def goes_home(card: Card, position: Position) -> bool:
    """Whether the card is the next of its foundation (K2)."""
    return position.foundations[SUITS.index(suit(card))] == rank(card) - 1


def lift(position: Position, place: str) -> Cards:
    """The unit that a player picks up from a place. Raises Refusal if it has none."""
    if cards := position.unit(place):
        return cards
    if place == TALON:
        raise Refusal("The talon is empty")
    if place in FOUNDATIONS and position.rules.modern:
        raise Refusal("That foundation is empty")
    if place not in TABLEAU:
        holds = place in FOUNDATIONS and position.foundations[FOUNDATIONS.index(place)]
        raise (StrictRefusal if holds else Refusal)("No card comes back off a foundation")
    if position.pile(place).down:
        mouse = "Turn that card up first, with LEFT"
        raise StrictRefusal(Phrase(mouse, touch="Turn that card up first, with a TAP"))
    raise Refusal("That pile is empty: select a king first")


def moving(position: Position, move: Move) -> Cards:
    """The cards that a move carries: of a run that splits, the part that fits."""
    unit = lift(position, move.source)
    if move.to not in TABLEAU:
        return unit[-1:]
    starts = range(len(unit) if position.rules.modern else 1)
    return next((unit[at:] for at in starts if builds_on(unit[at], position.pile(move.to))), unit)


def _draw(position: Position) -> Position:
    """Deal to the talon or, with the stock empty, only turn the talon over (K7, K14)."""
    stock, talon, draw = position.stock, position.talon, position.rules.draw
    if stock:
        left, dealt = stock[:-draw], stock[-draw:]
        unseen = min(position.unseen, len(left))
        return position._replace(stock=left, talon=talon + dealt[::-1], unseen=unseen)
    if not talon:
        raise Refusal("The stock and the talon are both empty")
    return position._replace(stock=talon[::-1], talon=())


def _turn_up(position: Position, place: str) -> Position:
    down, up = position.pile(place)
    if up or not down:
        raise Refusal("There is no card to turn there")
    return position.with_pile(place, Pile(down[:-1], down[-1:]))


def _send_home(position: Position, source: str) -> Position:
    card = lift(position, source)[-1]
    ranks, at = list(position.foundations), SUITS.index(suit(card))
    if not goes_home(card, position):
        wanted = card_of(ranks[at] + 1, suit(card))
        raise Refusal(f"The foundation needs {name(wanted)}, not {name(card)}")
    ranks[at] += 1
    return _take(position, source, 1)._replace(foundations=tuple(ranks))


def _build(position: Position, move: Move) -> Position:
    unit, pile = moving(position, move), position.pile(move.to)
    if not builds_on(unit[0], pile):
        raise misfit(unit, pile, position.rules)
    return _take(position, move.source, len(unit)).with_pile(
        move.to, Pile(pile.down, pile.up + unit)
    )


def _take(position: Position, source: str, count: int) -> Position:
    if source == TALON:
        return position._replace(talon=position.talon[:-count])
    if source in FOUNDATIONS:
        tops = zip(FOUNDATIONS, position.foundations, strict=True)
        return position._replace(foundations=tuple(top - (box == source) for box, top in tops))
    down, up = position.pile(source)
    if len(up) == count and position.rules.modern:  # H3
        return position.with_pile(source, Pile(down[:-1], down[-1:]))
    return position.with_pile(source, Pile(down, up[:-count]))


def misfit(unit: Cards, pile: Pile, rules: Rules) -> Refusal:
    """The refusal that says why these cards do not go on a pile."""
    card = unit[0]
    if any(builds_on(part, pile) for part in unit[1:]):
        return StrictRefusal(f"A run moves whole, from its {name(card)} down")
    if not pile.up and pile.down:
        return StrictRefusal("Turn that card up before building on it")
    if not pile.up:
        return Refusal("Only a king fills an empty pile")
    if rules.modern and unit[1:]:
        return Refusal(f"No card of that run goes on the {name(pile.up[-1])}")
    if rank(card) == KING:
        return Refusal("A king goes only on an empty pile")
    own, other = ("red", "black") if is_red(card) else ("black", "red")
    return Refusal(f"A {own} {RANK_NAMES[rank(card)]} needs a {other} {RANK_NAMES[rank(card) + 1]}")


def talon_tops(position: Position) -> Iterator[tuple[int, Card]]:
    """Each card that dealing alone brings to the top of the talon, and after how many clicks."""
    seen: set[int] = set()
    while (position.stock or position.talon) and len(position.talon) not in seen:
        if position.talon:
            yield len(seen), position.talon[-1]
        seen.add(len(position.talon))
        position = _draw(position)


def progress(start: Position) -> Line:
    """A short line that turns a card, takes one off the talon or leaves more cards home than now,
    if any does."""
    for line, position in reachable(start):
        if _standing(position) > _standing(start):
            return line
    return ()


def reachable(start: Position) -> Iterator[tuple[Line, Position]]:
    """Each line that may lead to progress, and where it ends, shortest first.

    Only until a line turns a card or takes one off the talon: it must not be read past that.
    """
    dealt = list(talon_tops(start))
    queue: list[tuple[Line, Position]] = [((), start)]
    seen = {_outline(start)}
    for line, position in queue:
        for moves in _options(position, dealt, min(start.foundations)):
            after = reduce(play, moves, position)
            yield line + moves, after
            outline = _outline(after)
            if outline not in seen:
                seen.add(outline)
                queue.append((line + moves, after))


def _standing(position: Position) -> tuple[int, ...]:
    face_down = sum(len(pile.down) for pile in position.tableau)
    return -face_down, -len(position.stock + position.talon), sum(position.foundations)


def _outline(position: Position) -> tuple[tuple[int, ...], frozenset[Cards]]:
    """What tells idle moves apart. Which of two like cards holds a run makes no difference."""
    return position.foundations, frozenset(pile.up[:1] for pile in position.tableau)


def _options(position: Position, dealt: list[tuple[int, Card]], lowest: int) -> Iterator[Line]:
    """Each legal move that may lead to progress, after any that prepare it, likeliest first."""
    piles = dict(zip(TABLEAU, position.tableau, strict=True))

    def builds(card: Card, source: str) -> list[Move]:
        return [Move(source, to) for to, pile in piles.items() if builds_on(card, pile)][:1]

    yield from ((Move(at, at),) for at, pile in piles.items() if pile.down and not pile.up)
    for at, pile in piles.items():
        if pile.up and goes_home(pile.up[-1], position):
            yield (Move(at, FOUNDATION),)
    for at, pile in piles.items():
        if pile.down and pile.up:
            turn = () if position.rules.modern else (Move(at, at),)
            yield from ((move, *turn) for move in builds(pile.up[0], at))
    for clicks, card in dealt:
        moves = [Move(TALON, FOUNDATION)] if goes_home(card, position) else builds(card, TALON)
        yield from ((*[DEAL] * clicks, move) for move in moves)
    for at, pile in piles.items():
        if pile.up and not pile.down and rank(pile.up[0]) != KING:
            yield from ((move,) for move in builds(pile.up[0], at))
        for card, cover in pairwise(pile.up if position.rules.modern else ()):
            if goes_home(card, position):
                yield from ((move, Move(at, FOUNDATION)) for move in builds(cover, at))
    for box in FOUNDATIONS:
        # A lower card could hold only cards that were home to begin with.
        if (top := position.unit(box)) and rank(top[0]) > lowest + 1:
            yield from ((move,) for move in builds(top[0], box))


@lru_cache(maxsize=8)
def stuck(position: Position) -> bool:
    """Whether the hand is not won, and no line of play makes progress."""
    return not position.won and not progress(position)


@lru_cache(maxsize=8)
def finish(position: Position) -> Line:
    """The rest of the hand, if the piles are all face up and dealing and sending home win it."""
    line: list[Move] = []
    if any(pile.down for pile in position.tableau):
        return ()
    while not position.won:
        tops = [(0, place, unit[-1]) for place in TABLEAU if (unit := position.unit(place))]
        ready = [top for top in tops if goes_home(top[2], position)] or [
            (clicks, TALON, card)
            for clicks, card in talon_tops(position)
            if goes_home(card, position)
        ]
        if not ready:
            return ()
        clicks, place, _ = min(ready, key=lambda top: (top[0], rank(top[2])))
        for move in (*[DEAL] * clicks, Move(place, FOUNDATION)):
            position = play(position, move)
            line.append(move)
    return tuple(line)
