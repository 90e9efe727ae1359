"""What the shell says about Gambler's Solitaire."""

from retro.machine.gambler import DEAL, Table
from retro.machine.hand import LEFT, TABLE, Hand
from retro.machine.state import Press
from retro.rules.gambler import payout
from retro.shell.window import Choice, Command, Sure, Watch, Window, question

CHOICES: tuple[Choice, ...] = ()
HELP: tuple[tuple[str, str, str], ...] = (
    (
        "The goal",
        "s2S s3S s4S s5S ... sQS sKS",
        """The deck lies face up in four rows. The aces are taken out, which leaves \
four empty boxes.

Sort each row into one suit, from the deuce on the left to the king.

The hand ends when no move is left. There is no undo and no redeal.""",
    ),
    (
        "Fill a box",
        "s6H s[] → s6H s7H _ sKC sXX",
        """Click an empty BOX, not a card. It draws in the next card in suit of the \
one on its left, from wherever that lies.

Nothing can follow a king or another box. Such dead boxes are crossed out.""",
    ),
    (
        "Deuces first",
        "s[] ← s2C s2D s2H s2S",
        """A box in the leftmost column must be filled before any other move.

This time click a DEUCE: any of the four, even one that already starts a row.

Several such boxes fill from the bottom row up.""",
    ),
    (
        "The money",
        "!2D !3D !4D s9C s6D",
        """A deck costs $50. Each card in an unbroken run from a leftmost deuce pays \
$5, and turns red at the end. Ten cards break even.

Under $50 you are broke, and start again with $250.

A hint scores the hand as it stands.""",
    ),
)


def figures(table: Table) -> dict[str, object]:
    statistics = table.statistics
    return {
        "Hands": statistics.hands,
        "Mean placed": f"{statistics.in_place / statistics.hands:.1f}" if statistics.hands else "-",
        "Best hand": statistics.best_hand,
        "Top bank": f"${statistics.highest_bankroll}",
        "Times broke": statistics.times_broke,
    }


def giving_up(hand: Hand) -> str:
    return f"score it as it stands, for ${payout(hand.position)}"


def ending(table: Table) -> Window | None:
    """G13. Nothing covers the red borders."""
    return None


def end_early(hand: Hand) -> Window:
    """G14."""
    text = f"Deal {hand.deal} is not over. {giving_up(hand).capitalize()}?"
    return question("Deal", text, Sure(Press(LEFT, DEAL)), Press(LEFT, TABLE))


def scored_hint(hand: Hand) -> Window:
    price = f"The first hint scores this hand as it stands, for ${payout(hand.position)}."
    return question("Hint", f"{price} Play then goes on as practice. Take it?", Command.SCORED_HINT)


def review(made: int, best: int, proved: bool, line: Watch) -> Window:
    """Both figures are in dollars."""
    title = f"Review of deal {line.deal}"
    if made >= best:
        verdict = "No line pays more." if proved else "The search found nothing better."
        return Window(title, f"You made ${made}. {verdict}", ((Choice("Close"),),))
    text = f"You made ${made}; the best {'was' if proved else 'found is'} ${best}."
    text += " Once its line is shown, a deal is only ever practice."
    return Window(title, text, ((Choice("Best line", line, "b"), Choice("Close")),), default=1)
