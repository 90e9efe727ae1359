"""Sets out the coach's reason against a Klondike move as a page, from the cards that were seen."""

from collections.abc import Sequence

from retro.machine.hand import Hand
from retro.rules.cards import DECK, SUITS, card_of, name
from retro.rules.klondike import DEAL, Move, Position
from retro.solver.coach import Seen, Tip, Why, seen
from retro.solver.coach.plays import EMPTY_PILE, HOME, Play, deals_to, play_of, plays_of
from retro.solver.coach.view import UNSEEN
from retro.solver.coach.why import MOST_PLAYS
from retro.ui.explanation import Explanation, StockRow

NO_PLAIN_REASON = "No single card is to blame here. This move just wins less often than another."


def explanation(
    before: Hand[Position, Move], move: Move | None, why: Why, heading: str, cost: str
) -> Explanation:
    """The page for a move or, if that is None, for stopping. `cost` is in words."""
    view = seen(before.position)
    after = view.after(move) if move else view
    sentence = why.sentence or NO_PLAIN_REASON
    tops = zip(after.foundations, SUITS, strict=True)
    return Explanation(
        heading,
        remark=f"{cost}.  Good habit: {why.habit.value}" if why.habit else cost,
        why=sentence,
        better=f"Better: {_in_words(before, why.answer)}.",
        played=play_of(view, move).card if move and move != DEAL else None,
        named=tuple(card for card in DECK if name(card) in sentence),
        piles=tuple(zip(after.down, after.up, strict=True)),
        home=tuple(card_of(rank, suit) if rank else None for rank, suit in tops),
        stocks=_stocks(view, after),
    )


def stock_row(view: Seen, label: str = "stock") -> StockRow:
    cards = tuple(None if card == UNSEEN else card for card in view.talon + view.stock[::-1])
    return StockRow(cards, view.rules.draw, frozenset(deals_to(view)), label)


def _stocks(before: Seen, after: Seen) -> tuple[StockRow, ...]:
    """The stock before a move, and after it too if that changes which other cards come up."""
    if not before.stock and not before.talon:
        return ()
    if before.rules.draw == 1 or before.talon == after.talon:
        return (stock_row(before),)
    return stock_row(before, "stock before"), stock_row(after, "stock after")


def _in_words(before: Hand[Position, Move], answer: Sequence[Tip]) -> str:
    """The first few plays of an answer. If it has none, its dealing or turning up."""
    line = tuple(move for tip in answer for move in tip.moves)
    plays = plays_of(seen(before.position), line)
    if not plays and before.position.unseen and line[0] == DEAL:
        return "see more of the stock first"
    if not plays:
        return before.describe(*line)
    words = ", ".join(map(_play_in_words, plays[:MOST_PLAYS]))
    return f"{words}, and so on" if len(plays) > MOST_PLAYS else words


def _play_in_words(play: Play) -> str:
    if play.onto == HOME:
        return f"{name(play.card)} home"
    if play.onto == EMPTY_PILE:
        return f"{name(play.card)} to an empty pile"
    return f"{name(play.card)} on {name(play.onto)}"
