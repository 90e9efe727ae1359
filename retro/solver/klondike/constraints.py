"""Constraints: statements about how a win goes. A set of them is an int, one bit each.

Each kind of constraint has a field for cards on their straight host, four bits up, and then a field
for cards on the twin of that host.
"""

from retro.solver.klondike.layout import ALL, KINGS, Layout, each, twins

FIELD = 52
ON = 0  # The card is built on the host, which therefore goes home after it.
NEVER = 2 * FIELD  # The card is never built on the host.
SECOND = 4 * FIELD  # The card is not built on the host until its own twin is home.
BEHIND = 6 * FIELD  # A king takes no gap before another has. Four bits for each king.


def constraint(kind: int, card: int, host: int) -> int:
    return card << (kind if host == card << 4 else kind + FIELD)


def behind(king: int, others: int) -> int:
    return others >> 48 << BEHIND + 4 * (king.bit_length() - 49)


def given(layout: Layout) -> int:
    """The constraints that the foundations and the runs on the table have already made true."""
    gone = layout.home >> 4
    return (gone << NEVER | twins(gone) << NEVER + FIELD) | sum(
        constraint(ON, card, host) | constraint(SECOND, twins(card), host)
        for card, host in layout.hosts.items()
    )


def _opposites() -> dict[int, int]:
    pairs: dict[int, int] = {}
    for card in each(ALL ^ KINGS):
        for host in (card << 4, twins(card) << 4):
            on, never = constraint(ON, card, host), constraint(NEVER, card, host)
            pairs |= {on: never, never: on}
            pairs[constraint(SECOND, card, host)] = constraint(SECOND, twins(card), host)
    return pairs


OTHERWISE = _opposites()  # In a win where a constraint is false, this other one is true.
ONE_HOST = [card << ON | card << ON + FIELD for card in each(ALL ^ KINGS)]  # Never both true.
