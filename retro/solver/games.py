"""Each game's search, beside the rules that its lines are played by."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, NamedTuple

from retro.rules import gambler as gambler_rules
from retro.rules import klondike as klondike_rules
from retro.solver import gambler, klondike
from retro.solver.answer import Answer


class Finding(NamedTuple):
    """An answer about a whole deal: as JSON, in words, and the line if it is worth showing."""

    report: dict[str, Any]
    text: str
    line: tuple[Any, ...] | None


class Solver(NamedTuple):
    deal: Callable[[int], Any]
    play: Callable[[Any, Any], Any]
    search: Callable[[Any], Iterator[Answer[Any] | None]]
    finding: Callable[[Any, Answer[Any]], Finding]
    hint_seconds: float


def _verdict(_: klondike_rules.Position, answer: Answer[klondike_rules.Move]) -> Finding:
    verdict = ("winnable" if answer.line else "unwinnable") if answer.proved else "unknown"
    return Finding({"verdict": verdict}, verdict, answer.line if verdict == "winnable" else None)


def _best(start: gambler_rules.Position, answer: Answer[gambler_rules.Move]) -> Finding:
    count = len(gambler_rules.in_place(reduce(gambler_rules.play, answer.line, start)))
    standing = "proved best" if answer.proved else "best found"
    text = f"{count} in place, ${count * gambler_rules.PAY}, {standing}"
    return Finding({"best": count, "proved": answer.proved}, text, answer.line)


SOLVERS = {
    "klondike": Solver(klondike_rules.deal, klondike_rules.play, klondike.search, _verdict, 6),
    "gambler": Solver(gambler_rules.deal, gambler_rules.play, gambler.search, _best, 3),
}
