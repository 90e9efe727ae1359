"""A deal file, as the deal of one game or another."""

from collections.abc import Iterable
from typing import NamedTuple

from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, expect
from retro.formats.text import joined
from retro.machine.state import Games
from retro.machine.table import AnyTable
from retro.rules.deal_files import BadDeal, OtherGame, without_remarks

DEAL_LIMIT = 4096  # Characters.


class DealFile(NamedTuple):
    name: str
    deal: str


def read_deal_file(
    games: Games, lines: Iterable[str], wanted: str | None = None
) -> tuple[str, str]:
    """Return the game that a deal file is for, and its board. May raise Malformed.

    If a game is `wanted`, a file for any other is refused.
    """
    text = joined(expect(Kind.BOARD, lines), DEAL_LIMIT)
    if len(text) > DEAL_LIMIT:
        raise Malformed(f"it is no deal file: those have {DEAL_LIMIT} characters at most")
    board = without_remarks(text)
    expected_layouts = []  # For the error, if the board fits no game.
    for name, game in games.items():
        is_wanted = wanted in (None, name)
        fault = _fault_in(board, game.table)
        if isinstance(fault, OtherGame):  # Its text says how this game lays out its cards.
            if is_wanted:
                expected_layouts.append(str(fault))
            continue
        # The board is laid out as this game's are, so it is for this game and no other.
        if not is_wanted:
            raise Malformed(f"it is a board of another game, {game.table.TITLE}")
        if fault:
            raise Malformed(fault)
        return name, _tidied(board)
    raise Malformed(f"it is a board of another game: {'; '.join(expected_layouts)}")


def _fault_in(board: str, table: AnyTable) -> BadDeal | None:
    """Why a table cannot deal the board, or None if it can."""
    try:
        table.dealt(board)
    except BadDeal as fault:
        return fault
    return None


def _tidied(board: str) -> str:
    """The board in capitals, with single spaces and no blank lines."""
    lines = [" ".join(line.split()) for line in board.upper().splitlines()]
    return "\n".join(line for line in lines if line)
