"""Sets out the coach's reason against a Klondike move as a page, from the cards that were seen."""

from retro.rules.cards import SUITS, Card, Cards, card_of
from retro.rules.klondike import DEAL, TABLEAU, Move, Position
from retro.solver.coach import Seen, Why, seen
from retro.solver.coach.mistake import cards_named
from retro.solver.coach.plays import deals_to, play_of
from retro.solver.coach.view import UNSEEN
from retro.ui.explanation import Explanation, StockRow

NO_PLAIN_REASON = "The coach wins more often without this move, but can find no one card to blame."


def explanation(
    position: Position, move: Move | None, why: Why, heading: str, cost: str
) -> Explanation:
    """The page for a move from a position or, with no move, for stopping. `cost` is in words."""
    before = seen(position)
    after = before.after(move) if move else before
    sentence = why.sentence or NO_PLAIN_REASON
    named = tuple(cards_named(sentence))
    advised = tuple(cards_named(why.instead))
    tops = zip(after.foundations, SUITS, strict=True)
    home = tuple(card_of(rank, suit) if rank else None for rank, suit in tops)
    return Explanation(
        heading,
        remark=f"{cost}.  Next time: {why.habit.value}" if why.habit else cost,
        why=sentence,
        better=f"Better: {why.instead}",
        played=play_of(before, move).card if move and move != DEAL else None,
        came_from=TABLEAU.index(move.source) if move and move.source in TABLEAU else None,
        named=named,
        advised=advised,
        piles=tuple(zip(after.down, after.up, strict=True)),
        home=home,
        aside=_out_of_sight(after, [card for card in named if card not in home]),
        stocks=_stocks(before, why, named + advised),
    )


def stock_row(view: Seen, label: str = "stock") -> StockRow:
    cards = tuple(None if card == UNSEEN else card for card in view.talon + view.stock[::-1])
    return StockRow(cards, view.rules.draw, frozenset(deals_to(view)), label)


def _out_of_sight(view: Seen, cards: list[Card]) -> tuple[str, Card] | None:
    """Where the first of these cards is that lies neither on a pile nor in the stock, and which."""
    for card in cards:
        if view.is_home(card):
            return "under", card
        if not view.has_shown(card):
            return "unseen", card
    return None


def _stocks(before: Seen, why: Why, spoken_of: Cards) -> tuple[StockRow, ...]:
    """The two stocks that show a shift. Failing that, the one, if the page has a use for it."""
    if why.shift:
        kept, lost = why.shift
        if kept == before:
            return stock_row(kept, "before\nyour move"), stock_row(lost, "after\nyour move")
        return stock_row(kept, "after\nbest move"), stock_row(lost, "after\nyour move")
    if not before.unseen and not any(map(before.is_in_stock, spoken_of)):
        return ()
    row = stock_row(before, "stock\nbefore")
    # Which cards come up is not the point here, so none is greyed.
    return (row._replace(in_reach=frozenset(filter(None, row.cards))),)
