"""The best-paying line of a Gambler's position."""

from collections.abc import Iterator

from retro.rules.gambler import Move, Position, in_place, play, routes
from retro.solver.answer import Answer


def search(position: Position) -> Iterator[Answer[Move] | None]:
    seen = {position}
    stack: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    most, best = -1, stack[0][1]
    while stack:
        position, line = stack.pop()
        clicks = routes(position)
        if not clicks and len(in_place(position)) > most:
            most, best = len(in_place(position)), line
            yield Answer(best, False)
        for click in clicks:
            if (after := play(position, click)) not in seen:
                seen.add(after)
                stack.append((after, (*line, click)))
        yield None
    yield Answer(best, True)
