"""What the solver has to say about a hand that has been played."""

from retro.rules.gambler import PAY, PERFECT
from retro.shell.window import Choice, Watch, Window


def klondike(lost_at: int | None, proved: bool, there: Watch | None, best: Watch | None) -> Window:
    """`lost_at` is the move that lost the hand, or 0 for the deal itself."""
    if lost_at == 0:
        text = "This deal could never be won. No move of yours lost it."
    elif lost_at and proved:
        text = f"Lost at move {lost_at}. Until then the hand could be won."
    elif lost_at:
        text = f"Lost by move {lost_at}. The search ran out of time before it found the very move."
    elif proved:
        text = "This hand can still be won. Watching the best line counts as a hint."
    else:
        text = "Not known: the search ran out of time."
    return _window(text, [Choice("Go there", there, "g")] if there else [], best)


def gambler(made: int, best: int, proved: bool, line: Watch) -> Window:
    """Both figures are in dollars."""
    if made >= best:
        known = proved or made == PERFECT * PAY
        text = "No line pays more." if known else "The search found nothing better."
        return _window(f"You made ${made}. {text}", [], None)
    return _window(
        f"You made ${made}; the best {'was' if proved else 'found is'} ${best}.", [], line
    )


def _window(text: str, choices: list[Choice], best: Watch | None) -> Window:
    choices += [Choice("Best line", best, "b")] if best else []
    return Window("Review", text, ((*choices, Choice("Close")),))
