"""Whether a Klondike position can be won, and how."""

from collections.abc import Iterator

from retro.rules.cards import Refusal
from retro.rules.klondike import DEAL, FOUNDATION, TABLEAU, TALON, Move, Position, play
from retro.solver.answer import Answer

MOVES = [
    *(Move(place, place) for place in TABLEAU),
    *(Move(source, to) for to in (FOUNDATION, *TABLEAU) for source in (*TABLEAU, TALON)),
    DEAL,
]


def search(position: Position) -> Iterator[Answer[Move] | None]:
    seen = set()
    stack: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    guessed = False
    while stack:
        position, line = stack.pop()
        if position.won:
            yield Answer(line, True)
            return
        if not guessed and line and line[-1].source == TALON:
            guessed = True
            yield Answer(line, False)
        yield None
        for move in reversed(MOVES):
            try:
                after = play(position, move)
            except Refusal:
                continue
            if (key := (after.stock, after.talon, frozenset(after.tableau))) not in seen:
                seen.add(key)
                stack.append((after, (*line, move)))
    yield Answer((), True)
