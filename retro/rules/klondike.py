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

STOCK = "stock"
TALON = "talon"
FOUNDATION = "foundation"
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
            at = FOUNDATIONS.index(place)
            top = self.foundations[at]
            return (card_of(top, SUITS[at]),) if top else ()
        return self.talon[-1:] if place == TALON else ()


class Move(NamedTuple):
    """From one place to another. From a pile to itself turns its top card face up.

    A card goes home to FOUNDATION, and comes back from one of the FOUNDATIONS.
    """

    source: str
    to: str

    @property
    def turns_card_up(self) -> bool:
        """Whether it turns up a pile's top card, which is written as a move onto the same pile."""
        return self.source == self.to


Line = tuple[Move, ...]
DEAL = Move(STOCK, TALON)  # With the stock empty, this turns the talon over.


def deal(number: int, rules: Rules = ORIGINAL) -> Position:
    """Lay out a numbered deal, in passes from right to left, the last one face up (K1)."""
    deck = iter(shuffled(number))
    down: list[Cards] = [()] * len(TABLEAU)
    for leftmost in range(1, len(TABLEAU)):  # Each face-down pass stops one pile sooner.
        for at in reversed(range(leftmost, len(TABLEAU))):
            down[at] += (next(deck),)
    from_right = [Pile(down=cards, up=(next(deck),)) for cards in reversed(down)]
    tableau = tuple(reversed(from_right))
    stock = tuple(deck)[::-1]  # The rest, listed from the bottom, so the next card is on top.
    return Position(stock, (), (0, 0, 0, 0), tableau, rules, unseen=len(stock))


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
    if move.turns_card_up:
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
    """The cards that a player picks up from a place. Raises Refusal if there are none.

    It is a StrictRefusal if only the 1988 rules stand in the way.
    """
    cards = position.unit(place)
    if cards:
        return cards
    if place == TALON:
        raise Refusal("The talon is empty")
    if place in FOUNDATIONS and position.rules.modern:
        raise Refusal("That foundation is empty")
    if place in FOUNDATIONS and position.foundations[FOUNDATIONS.index(place)]:
        raise StrictRefusal("No card comes back off a foundation")
    if place not in TABLEAU:  # Such as an empty foundation.
        raise Refusal("No card comes back off a foundation")
    if position.pile(place).down:
        mouse = "Click that card to turn it up first"
        raise StrictRefusal(Phrase(mouse, touch="Tap that card to turn it up first"))
    raise Refusal("That pile is empty: select a king first")


def moving(position: Position, move: Move) -> Cards:
    """The cards that a move would carry, whether or not it is legal.

    Only the top card goes home. To a pile it is the whole run, unless the modern rules can split
    off a part that fits there.
    """
    unit = lift(position, move.source)
    if move.to not in TABLEAU:
        return unit[-1:]
    if position.rules.modern:
        for at, card in enumerate(unit):
            if builds_on(card, position.pile(move.to)):
                return unit[at:]
    return unit


def _draw(position: Position) -> Position:
    """Deal to the talon or, with the stock empty, only turn the talon over (K7, K14)."""
    stock = position.stock
    talon = position.talon
    if stock:
        rest = stock[: -position.rules.draw]  # The top of the stock is its end.
        dealt = stock[len(rest) :]
        unseen = min(position.unseen, len(rest))  # How many cards have still never been dealt.
        return position._replace(stock=rest, talon=talon + dealt[::-1], unseen=unseen)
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
    ranks = list(position.foundations)
    at = SUITS.index(suit(card))
    if not goes_home(card, position):
        wanted = card_of(ranks[at] + 1, suit(card))
        raise Refusal(f"The foundation needs {name(wanted)}, not {name(card)}")
    ranks[at] += 1
    return _take(position, source, 1)._replace(foundations=tuple(ranks))


def _build(position: Position, move: Move) -> Position:
    unit = moving(position, move)
    pile = position.pile(move.to)
    if not builds_on(unit[0], pile):
        raise misfit(unit, pile, position.rules)
    taken = _take(position, move.source, len(unit))
    return taken.with_pile(move.to, Pile(pile.down, pile.up + unit))


def _take(position: Position, source: str, count: int) -> Position:
    """The position with so many cards taken off the top of a source."""
    if source == TALON:
        return position._replace(talon=position.talon[:-count])
    if source in FOUNDATIONS:
        ranks = list(position.foundations)
        ranks[FOUNDATIONS.index(source)] -= count
        return position._replace(foundations=tuple(ranks))
    down, up = position.pile(source)
    if len(up) == count and position.rules.modern:  # The next card turns by itself (H3).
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
    if rules.modern and len(unit) > 1:
        return Refusal(f"No card of that run goes on the {name(pile.up[-1])}")
    if rank(card) == KING:
        return Refusal("A king goes only on an empty pile")
    own, other = ("red", "black") if is_red(card) else ("black", "red")
    return Refusal(f"A {own} {RANK_NAMES[rank(card)]} needs a {other} {RANK_NAMES[rank(card) + 1]}")


def talon_tops(position: Position) -> Iterator[tuple[int, Card]]:
    """Each card that dealing alone brings to the top of the talon, and after how many clicks."""
    clicks = 0
    talon_sizes: set[int] = set()  # Once a size comes round again, so do the cards.
    while (position.stock or position.talon) and len(position.talon) not in talon_sizes:
        if position.talon:
            yield clicks, position.talon[-1]
        talon_sizes.add(len(position.talon))
        position = _draw(position)
        clicks += 1


def progress(start: Position) -> Line:
    """A short line that makes progress, or an empty one if no line does."""
    for line, position in reachable(start):
        if _progress_key(position) > _progress_key(start):
            return line
    return ()


def reachable(start: Position) -> Iterator[tuple[Line, Position]]:
    """Each line that may lead to progress, with the position it ends in, shortest first.

    The caller must stop at the first line that turns a card or plays one from the talon, since the
    search is not valid beyond that.
    """
    talon_cards = list(talon_tops(start))  # These stay the same until one of them is played.
    lowest_home = min(start.foundations)
    queue: list[tuple[Line, Position]] = [((), start)]
    seen = {_outline(start)}
    for line, position in queue:  # It grows as it is read.
        for moves in _options(position, talon_cards, lowest_home):
            after = reduce(play, moves, position)
            yield line + moves, after
            outline = _outline(after)
            if outline not in seen:
                seen.add(outline)
                queue.append((line + moves, after))


def _progress_key(position: Position) -> tuple[int, ...]:
    """A key that is greater for a position with more progress. Fewer face-down cards count most,
    then fewer cards in the stock and talon, then more cards home."""
    face_down = sum(len(pile.down) for pile in position.tableau)
    return -face_down, -len(position.stock + position.talon), sum(position.foundations)


def _outline(position: Position) -> tuple[tuple[int, ...], frozenset[Cards]]:
    """A summary of a position: its foundations, and the deepest face-up card of each pile.

    The search goes on from only one of the positions that have the same summary.
    """
    return position.foundations, frozenset(pile.up[:1] for pile in position.tableau)


def _options(
    position: Position, talon_cards: list[tuple[int, Card]], lowest_home: int
) -> Iterator[Line]:
    """Each short line that may lead to progress, such as deals and then a move, likeliest first.

    `talon_cards` has a pair (clicks on the stock, card) for each card that dealing can reach.
    `lowest_home` is the rank of the lowest foundation when the search began.
    """
    piles = dict(zip(TABLEAU, position.tableau, strict=True))
    for place, pile in piles.items():
        if pile.down and not pile.up:
            yield (_move_turning_up(place),)
    for place, pile in piles.items():
        if pile.up and goes_home(pile.up[-1], position):
            yield (Move(place, FOUNDATION),)
    yield from _uncovering(position)
    yield from _from_talon(position, talon_cards)
    for place in TABLEAU:
        yield from _rearranging(position, place)
    yield from _back_from_home(position, lowest_home)


def _move_turning_up(place: str) -> Move:
    """The move that turns a pile's top card face up, written as from that pile to itself."""
    return Move(place, place)


def _first_build(position: Position, card: Card, source: str) -> Move | None:
    """The move of a card from its source to the first pile that takes it, if any does."""
    for place, pile in zip(TABLEAU, position.tableau, strict=True):
        if builds_on(card, pile):
            return Move(source, place)
    return None


def _uncovering(position: Position) -> Iterator[Line]:
    """Each way to move a whole run off a face-down card, and to turn that card."""
    for place, pile in zip(TABLEAU, position.tableau, strict=True):
        move = _first_build(position, pile.up[0], place) if pile.down and pile.up else None
        if move and position.rules.modern:  # The card turns by itself.
            yield (move,)
        elif move:
            yield move, _move_turning_up(place)


def _from_talon(position: Position, talon_cards: list[tuple[int, Card]]) -> Iterator[Line]:
    """Each way to deal to a card and play it: home if it can go, or else to a pile."""
    for clicks, card in talon_cards:
        if goes_home(card, position):
            move: Move | None = Move(TALON, FOUNDATION)
        else:
            move = _first_build(position, card, TALON)
        if move:
            yield (*[DEAL] * clicks, move)


def _rearranging(position: Position, place: str) -> Iterator[Line]:
    """Each way to empty this pile for a king, or to split its run and send the bared card home."""
    down, up = position.pile(place)
    if up and not down and rank(up[0]) != KING:
        emptying = _first_build(position, up[0], place)
        if emptying:
            yield (emptying,)
    if not position.rules.modern:
        return
    for card, cover in pairwise(up):
        if goes_home(card, position):
            splitting = _first_build(position, cover, place)
            if splitting:
                yield splitting, Move(place, FOUNDATION)


def _back_from_home(position: Position, lowest_home: int) -> Iterator[Line]:
    """Each useful way to bring a card back from a foundation to a pile (H4).

    It is useful only if a card one rank lower may need to be built on it. None up to the rank
    `lowest_home` does, since those were all home when the search began.
    """
    for foundation in FOUNDATIONS:
        for card in position.unit(foundation):
            move = _first_build(position, card, foundation)
            next_rank_down = rank(card) - 1
            if move and next_rank_down > lowest_home:
                yield (move,)


@lru_cache(maxsize=8)
def stuck(position: Position) -> bool:
    """Whether the hand is not won, and no line of play makes progress.

    Until the whole stock has been dealt, it is not: to say so would give away unseen cards.
    """
    return not position.won and not position.unseen and not progress(position)


@lru_cache(maxsize=8)
def finish(position: Position) -> Line:
    """The line that wins by only dealing and sending cards home.

    It is empty if that does not win, or if a pile still has a card face down.
    """
    if any(pile.down for pile in position.tableau):
        return ()
    line: Line = ()
    while not position.won:
        moves = _next_home(position)
        if not moves:
            return ()
        position = reduce(play, moves, position)
        line += moves
    return line


def _next_home(position: Position) -> Line:
    """Send home the lowest pile card that can go, or else deal to the first talon card that can."""
    tops = {place: position.pile(place).up[-1] for place in TABLEAU if position.pile(place).up}
    ready = [place for place, card in tops.items() if goes_home(card, position)]
    if ready:
        lowest = min(ready, key=lambda place: rank(tops[place]))
        return (Move(lowest, FOUNDATION),)
    for clicks, card in talon_tops(position):
        if goes_home(card, position):
            return (*[DEAL] * clicks, Move(TALON, FOUNDATION))
    return ()
