"""What is said about Gambler's Solitaire."""

from collections.abc import Iterator

from retro.games.gambler.clicks import GamblerTable
from retro.machine.hand import Hand
from retro.rules.gambler import FRESH_BANKROLL, STAKE, deal
from retro.ui.game import Page, Sheet, Words, share
from retro.ui.shell.window import Chart

PAR_HANDS = 10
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
    Page(
        "How to do better",
        "",
        "Look at the box that a move LEAVES. Never leave one after a king, if any other move "
        "will do.",
        "Of the rest, choose the move that keeps most boxes alive.",
        "Clear the place at the end of a row's run, so that its next card can come.",
        "Random play places 6 cards, and these habits over 8. Par looks three moves ahead.",
    ),
)


class GamblerWords(Words):
    KEYS = "U, Ctrl+Z    UNDO, in practice only"

    def help(self, table: GamblerTable) -> tuple[Page, ...]:
        return HELP

    def sheet(self, table: GamblerTable) -> Iterator[Sheet | None]:
        from retro.games.gambler.review import par_payout

        counts = table.statistics
        recent = [*zip(counts.payouts, counts.deals, strict=False)][-PAR_HANDS:]
        figures: dict[str, object] = {
            "Hands": counts.hands,
            "Made a profit": share(sum(pay > STAKE for pay in counts.payouts), len(counts.payouts)),
            "Recent pay": _mean([pay for pay, _ in recent]),
            "Par for them": "...",
            "Cards a hand": f"{counts.in_place / counts.hands:.1f}" if counts.hands else "-",
            "Most cards": counts.best_hand,
            "Top bankroll": f"${counts.highest_bankroll}",
            "Times broke": counts.times_broke,
        }
        best = [
            f"${pay} on deal {number}"
            for pay, number in zip(counts.best_payouts, counts.best_deals, strict=False)
        ]
        most = max((FRESH_BANKROLL, *counts.chart))
        chart = Chart(
            "Bankroll after each hand", counts.chart, ((most, f"${most}"), (STAKE, f"${STAKE}"))
        )
        yield Sheet(figures, best, chart)
        pars = []
        for _, number in recent:
            pars.append((yield from par_payout(deal(number))))
        yield Sheet(figures | {"Par for them": _mean(pars)}, best, chart)

    def summary(self, hand: Hand) -> str:
        return f"{'paid' if hand.over else 'left at'} ${hand.score}"

    def giving_up(self, hand: Hand) -> str:
        return f"score it as it stands, for ${hand.score}"

    def ending(self, table: GamblerTable) -> None:
        """Nothing covers the red borders (G13)."""


def _mean(dollars: list[int]) -> str:
    return f"${sum(dollars) / len(dollars):.0f}" if dollars else "-"
