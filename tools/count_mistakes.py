"""Count what ordinary players lose, by the habit broken: python -m tools.count_mistakes [RULES]."""

from collections import defaultdict
from collections.abc import Iterator

from retro.rules.habits import TAUGHT
from retro.rules.klondike import Position
from retro.solver.coach import Review, review
from tools.measure_habits import samples
from tools.players import ORDINARY, Player

NO_HABIT = "No habit"
STOPPING = "Giving up"
SMALL = "Too small to mark"


def losses(whole: Review) -> Iterator[tuple[str, float]]:
    """The kind and the cost of each loss in a review."""
    for move in whole.moves:
        if not move.why:
            yield SMALL, move.cost
        elif move.why.habit:
            yield move.why.habit.value, move.cost
        else:
            yield NO_HABIT, move.cost
    yield STOPPING, whole.stopping


def mean_losses(player: Player, starts: list[Position]) -> dict[str, float]:
    """The points that a player loses in a mean hand, by their kind."""
    points: dict[str, float] = defaultdict(float)
    for start in starts:
        *_, whole = filter(None, review(start, player(start)))
        for kind, cost in losses(whole):
            points[kind] += 100 * cost / len(starts)
    return points


def main() -> None:
    for name, starts in samples(__doc__, deals=100):
        columns = [mean_losses(player, starts) for player in ORDINARY.values()]
        print(" " * 18, *(f"{player:>8}" for player in ORDINARY))
        for kind in (*(habit.value for habit in TAUGHT[name]), NO_HABIT, SMALL, STOPPING):
            print(f"{kind:18}", *(f"{points[kind]:8.1f}" for points in columns), flush=True)


if __name__ == "__main__":
    main()
