"""What is said about Gambler's Solitaire."""

from retro.games.gambler.clicks import GamblerTable
from retro.machine.hand import Hand
from retro.rules.gambler import FRESH_BANKROLL, STAKE
from retro.ui.game import Page, Words
from retro.ui.shell.window import Chart

HELP = (
    Page(
        "The goal",
        "s2S s3S s4S s5S ... sQS sKS",
        "The deck lies face up in four rows. The aces are taken out, which leaves four empty "
        "boxes.",
        "Sort each row into one suit, from the deuce on the left to the king.",
        "The hand ends when no move is left. There is no undo and no redeal.",
    ),
    Page(
        "Fill a box",
        "s6H s[] → s6H s7H _ sKC sXX",
        "Click an empty BOX, not a card. It draws in the next card in suit of the one on its "
        "left, from wherever that lies.",
        "Nothing can follow a king or another box. Such dead boxes are crossed out.",
    ),
    Page(
        "Deuces first",
        "s[] ← s2C s2D s2H s2S",
        "A box in the leftmost column must be filled before any other move.",
        "This time click a DEUCE: any of the four, even one that already starts a row.",
        "Several such boxes fill from the bottom row up.",
    ),
    Page(
        "The money",
        "s2D:$5 s3D:$5 s4D:$5 s9C s6D",
        "A deck costs $50. Each card in an unbroken run from a leftmost deuce pays $5, and "
        "turns red at the end. Ten cards break even.",
        "Under $50 you are broke, and start again with $250.",
        "A hint scores the hand as it stands.",
    ),
)


class GamblerWords(Words):
    def help(self, table: GamblerTable) -> tuple[Page, ...]:
        return HELP

    def figures(self, table: GamblerTable) -> dict[str, object]:
        hands, in_place, best_hand, highest_bankroll, times_broke, _ = table.statistics
        return {
            "Hands": hands,
            "Mean placed": f"{in_place / hands:.1f}" if hands else "-",
            "Best hand": best_hand,
            "Top bank": f"${highest_bankroll}",
            "Times broke": times_broke,
        }

    def chart(self, table: GamblerTable) -> Chart:
        points = table.statistics.chart
        caption = "Bankroll after each hand" if points else "The bankroll will be charted here"
        most = max((FRESH_BANKROLL, *points))
        return Chart(caption, points, ((most, f"${most}"), (STAKE, f"${STAKE}")))

    def giving_up(self, hand: Hand) -> str:
        return f"score it as it stands, for ${hand.score}"

    def ending(self, table: GamblerTable) -> None:
        """Nothing covers the red borders (G13)."""
