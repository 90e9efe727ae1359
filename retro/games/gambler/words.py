"""What is said about Gambler's Solitaire."""

from collections.abc import Iterator

from retro.games.gambler.loading import load_solver
from retro.games.gambler.money import GamblerTable, Statistics
from retro.machine.calendar import Day
from retro.machine.hand import AnyHand
from retro.phrases import Phrase
from retro.rules.gambler import FRESH_BANKROLL, STAKE, deal
from retro.solver.answer import Sliced
from retro.ui.game import Page, Sheet, Words, percentage
from retro.ui.shell.window import Chart, DayResult

PAR_HANDS = 10
_DRAWS = "It draws in the next card in suit of the one on its left, from wherever that lies."
_ANY = "any of the four, even one that already starts a row."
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
        Phrase(
            f"Click an empty BOX, not a card. {_DRAWS}", f"Tap an empty BOX, not a card. {_DRAWS}"
        ),
        "Nothing can follow a king or another box. Such dead boxes are crossed out.",
    ),
    Page(
        "Deuces first",
        "s[] ← s2C s2D s2H s2S",
        "A box in the leftmost column must be filled before any other move.",
        Phrase(f"This time click a DEUCE: {_ANY}", touch=f"This time tap a DEUCE: {_ANY}"),
        "Several such boxes fill from the bottom row up.",
    ),
    Page(
        "The money",
        "s2D:$5 s3D:$5 s4D:$5 s9C s6D",
        "A deck costs $50. Each card in an unbroken run from a leftmost deuce pays $5, and "
        "turns red at the end. Ten cards break even.",
        "Under $50 you are broke, and start again with $250.",
        "A hint ends a staked hand.",
    ),
    Page(
        "How to do better",
        "",
        "Look at the box that a move LEAVES. Never leave one after a king, if any other move "
        "will do.",
        "Of the rest, choose the move that keeps most boxes alive.",
        "Clear the place at the end of a row's run, so that its next card can come.",
        "Random play places 6 cards, and these habits over 8. Careful play, three moves ahead, "
        "places over 10: that is par.",
    ),
    Page(
        "Tactic: extend a run",
        "s2H:$5 s3H:$5 s[] → s2H:$5 s3H:$5 s4H:$5",
        "Only cards in a run from a leftmost deuce pay. A box at the end of such a run brings in "
        "the next one, for $5.",
        "Hints and puzzles name the tactic of each move. The other six all lead up to this one.",
    ),
    Page(
        "Tactic: clear the way",
        "s2H:$5 s3H:$5 s9C _ s8C s[]",
        "The 9♣ lies where the 4♥ belongs. It can leave only for a box after the 8♣. Fill that "
        "box, and the 4♥ can come.",
        "For each run, ask: what is in its way, and which card does that one follow?",
    ),
    Page(
        "Tactic: make room",
        "s3H:$5 s9C _ s8C sJD _ sTD s[]",
        "Work BACKWARDS. The 9♣ is in the way, and needs a box after the 8♣. The J♦ lies there, "
        "and it can go after the 10♦.",
        "So move the J♦, then the 9♣, and then the 4♥ comes into its place.",
    ),
    Page(
        "Tactic: lead a card",
        "s7C s[] sXX → s7C s8C s[]",
        "A box after a box is dead, but only for now. Bring the 8♣, and the second box calls "
        "for the 9♣.",
        "When no box lies after the card that you need, bring that card to a box.",
    ),
    Page(
        "Tactic: build ahead",
        "s9C s3H s[] → s9C s3H s4H",
        "The 3♥ is in its proper column, but its row has no deuce yet. Bring the 4♥ all the same.",
        "That pays nothing now. Once the 9♣ has gone and the 2♥ has come, all three pay at once.",
    ),
    Page(
        "Tactic: start a row",
        "s8D s3S _ s7D s[] → s2S s3S _ s7D s8D",
        "Move a leftmost card away, and a deuce comes in. Nothing in a row pays until then.",
        "Choose the deuce with care. Is its three beside it, or able to come? And is the box "
        "that it leaves behind alive?",
    ),
    Page(
        "Tactic: swap rows",
        "s2H sKC _ s[] s3H → s[] sKC _ s2H s3H",
        "Two rows begin like this. A deuce is due, so even a leftmost one may move. The 2♥ is "
        "blocked, and goes to the row of its 3♥.",
        "The cards after it stay behind, and stop paying. Swap to give each suit the row where "
        "it has most room.",
    ),
)


class GamblerWords(Words[GamblerTable]):
    WELCOME = Page(
        "Gambler's Solitaire",
        "s2S s3S s[] → s2S s3S s4S",
        "Sort each row into one suit, from the 2 (the deuce) up to the king.",
        Phrase(
            "Click an empty BOX to draw in the next card. A deck costs $50, and each card in "
            "place pays $5.",
            touch="Tap an empty BOX to draw in the next card. A deck costs $50, and each card in "
            "place pays $5.",
        ),
    )
    DAY_WON = f"A day is won with ${STAKE} or more."
    KEYS = "U, Ctrl+Z    UNDO, in practice only"
    TOUCH = (
        "Tap an empty box to fill it, or drag a card to the box that calls for it.",
        "Hold a finger on a box to see the card that would come. Lift it to play, or slide off "
        "to cancel.",
        "When a deuce is due, tap the deuce that you want.",
    )

    def help(self, table: GamblerTable) -> tuple[Page, ...]:
        return HELP

    def sheet(self, table: GamblerTable) -> Iterator[Sheet | None]:
        """Yield the statistics page at once, and again when the recent deals' par is known."""
        counts = table.statistics
        best = zip(counts.best_payouts, counts.best_deals, strict=False)
        best_lines = [f"${payout} on deal {number}" for payout, number in best]
        chart = _bankroll_chart(counts)
        yield Sheet(_figures(counts, par="..."), best_lines, chart)
        pars = []
        for number in counts.deals[-PAR_HANDS:]:
            par = yield from load_solver().par(deal(number))
            pars.append(par)
        yield Sheet(_figures(counts, par=_mean(pars)), best_lines, chart)

    def summary(self, hand: AnyHand) -> str:
        return f"made ${hand.score}" if hand.over else f"left at ${hand.score}"

    def par(self, hand: AnyHand) -> Sliced[str]:
        """The par of the hand's deal, in dollars. Empty until the hand is over."""
        if not hand.over:
            return ""
        dollars = yield from load_solver().par(hand.positions[0])
        return f"${dollars}"

    def day_result(self, day: Day) -> DayResult:
        """A day's payout, with "..." if it is unfinished. It is good if it covers the stake."""
        dollars = day.score or 0
        words = f"${dollars}" if day.over else f"${dollars}..."
        return DayResult(words, good=dollars >= STAKE)

    def ending(self, table: GamblerTable) -> None:
        """No window, since nothing may cover the red borders (G13)."""


def _figures(counts: Statistics, par: str) -> dict[str, object]:
    """The labels and figures of the statistics page."""
    profits = [payout for payout in counts.payouts if payout > STAKE]
    return {
        "Hands": counts.hands,
        "Profitable": percentage(len(profits), len(counts.payouts)),
        f"Last {PAR_HANDS} avg": _mean(list(counts.payouts[-PAR_HANDS:])),
        "Careful play": par,
        "Avg in place": f"{counts.in_place / counts.hands:.1f}" if counts.hands else "-",
        "Most in place": counts.best_hand,
        "Top balance": f"${counts.highest_bankroll}",
        "Times broke": counts.times_broke,
    }


def _bankroll_chart(counts: Statistics) -> Chart:
    highest = max((FRESH_BANKROLL, *counts.chart))
    guides = ((highest, f"${highest}"), (STAKE, f"${STAKE}"))
    return Chart("Bankroll after each hand", counts.chart, guides)


def _mean(dollars: list[int]) -> str:
    """The mean in whole dollars, or a dash if there are none."""
    return f"${sum(dollars) / len(dollars):.0f}" if dollars else "-"
