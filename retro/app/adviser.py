"""Puts the player's questions to the solver. Each is a job that yields between slices."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple, TypeVar

from retro.machine import gambler, klondike
from retro.machine.hand import Hand
from retro.machine.state import Advice, State
from retro.recording.recorder import line_presses
from retro.rules import gambler as gambler_rules
from retro.shell import gambler as gambler_says
from retro.shell import klondike as klondike_says
from retro.shell.window import Watch, Window
from retro.solver.answer import Answer
from retro.solver.games import SOLVERS
from retro.solver.review import lost_at

T = TypeVar("T")
Work = Generator[None, None, T]
VERDICT_SECONDS, REVIEW_SECONDS = 20, 12
LEAST_SLICES = 1000  # A hidden tab has no frames, yet its clock runs on.


class Landmark(NamedTuple):
    """A move that stands in a Klondike hand."""

    presses: int  # Made by then.
    hand: klondike.Hand
    move: str


class Adviser:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        # Hints keep to the line last found. Fresh lines at every move could go round in circles.
        self._plan: dict[Any, Advice] = {}

    def hint(self, state: State) -> Work[Advice]:
        hand, solver = state.table.shown, SOLVERS[state.screen]
        if hand.position not in self._plan:
            lines: list[Answer[Any]] = []
            search = _noting(solver.search(hand.position), lines)
            answer = yield from self._best(search, solver.hint_seconds)
            lost = bool(answer and answer.proved and not answer.line)
            if not lines:
                return Advice("no" if lost else "unknown", state.checksum())
            self._plan, position = {}, hand.position
            for move in lines[-1].line:
                clicks = hand.clicks(move)
                self._plan[position] = Advice(
                    "futile" if lost else "hint", "", clicks, answer.proved
                )
                position = solver.play(position, move)
                yield
        return self._plan[hand.position]._replace(about=state.checksum())

    def verdict(self, state: State) -> Work[Advice]:
        search = SOLVERS[state.screen].search(state.table.shown.position)
        answer = yield from self._best(search, VERDICT_SECONDS)
        known = answer and answer.proved
        return Advice(("yes" if answer.line else "no") if known else "unknown", state.checksum())

    def review(self, hand: Hand) -> Work[Window]:
        if isinstance(hand, gambler.Hand):
            return self._review_payout(hand)
        assert isinstance(hand, klondike.Hand)
        return self._review_loss(hand)

    def _review_payout(self, hand: gambler.Hand) -> Work[Window]:
        position = gambler_rules.deal(hand.deal)
        answer = yield from self._best(SOLVERS["gambler"].search(position), REVIEW_SECONDS / 2)
        for move in answer.line:
            position = gambler_rules.play(position, move)
        line = Watch(hand.deal, tuple(line_presses("gambler", answer.line)), 0, solved=True)
        made, best = gambler_rules.payout(hand.position), gambler_rules.payout(position)
        return gambler_says.review(made, best, answer.proved, line)

    def _review_loss(self, hand: klondike.Hand) -> Work[Window]:
        presses = tuple(hand.log.presses())
        trail = [Landmark(0, past := klondike.Hand.dealt(hand.deal), "")]
        for count, (_, button, target) in enumerate(presses, 1):
            past, before = past.press(button, target).after, past
            if past.cheats > before.cheats:
                trail.pop()
            elif past.moves > before.moves:
                trail.append(
                    Landmark(count, past, before.describe(before.as_clicks(button, target)))
                )
            yield
        loss = yield from self._best(
            lost_at([turn.hand.position for turn in trail]), REVIEW_SECONDS
        )
        if not loss:
            return klondike_says.review(hand.deal, None, False)
        found: dict[str, Any] = {}
        if loss.at:
            found |= {
                "blunder": trail[loss.at].move,
                "there": Watch(hand.deal, presses, trail[loss.at - 1].presses),
            }
        if loss.winnable is not None:
            made = presses[: trail[loss.winnable].presses]
            line = line_presses("klondike", loss.line, made[-1][0] if made else 0)
            found["best"] = Watch(hand.deal, (*made, *line), len(made), solved=True)
        number = None if loss.at is None else trail[loss.at].hand.moves
        return klondike_says.review(hand.deal, number, loss.proved, **found)

    def _best(self, search: Iterator[T | None], seconds: float) -> Work[Any]:
        """The last answer that a search gives in the time."""
        end, best = self._clock() + seconds, None
        for slices, answer in enumerate(search):
            best = answer or best
            if slices > LEAST_SLICES and self._clock() > end:
                break
            yield
        return best


def _noting(
    search: Iterator[Answer[T] | None], lines: list[Answer[T]]
) -> Iterator[Answer[T] | None]:
    """Keeps the answers that have a move in them: the proof of a loss has none."""
    for answer in search:
        if answer and answer.line:
            lines.append(answer)
        yield answer
