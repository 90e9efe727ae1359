"""Each game's search, beside the rules that its lines are played by."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from retro.rules import gambler as gambler_rules
from retro.rules import klondike as klondike_rules
from retro.solver import gambler, klondike
from retro.solver.answer import Answer


class Solver(NamedTuple):
    deal: Callable[[int], Any]
    play: Callable[[Any, Any], Any]
    search: Callable[[Any], Iterator[Answer[Any] | None]]


SOLVERS = {
    "klondike": Solver(klondike_rules.deal, klondike_rules.play, klondike.search),
    "gambler": Solver(gambler_rules.deal, gambler_rules.play, gambler.search),
}
