"""A deal file, as the deal of one game or another."""

from collections.abc import Iterable
from typing import NamedTuple

from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, expect
from retro.formats.text import joined
from retro.machine.state import Games
from retro.rules.deal_files import BadDeal, OtherGame, without_remarks

DEAL_LIMIT = 4096  # Characters.


class DealFile(NamedTuple):
    name: str
    deal: str


def read_deal_file(
    games: Games, lines: Iterable[str], wanted: str | None = None
) -> tuple[str, str]:
    """The game that a board is laid out for, and its cards. It must be the wanted game, if any."""
    text = joined(expect(Kind.BOARD, lines), DEAL_LIMIT)
    if len(text) > DEAL_LIMIT:
        raise Malformed(f"it is no deal file: those have {DEAL_LIMIT} characters at most")
    board = without_remarks(text)
    layouts = []  # How each game that does not fit lays out its cards.
    for name, game in games.items():
        try:
            game.table.dealt(board)
        except OtherGame as layout:
            if wanted in (None, name):
                layouts.append(str(layout))
            continue
        except BadDeal as fault:
            if wanted in (None, name):
                raise Malformed(fault) from None
        if wanted not in (None, name):
            raise Malformed(f"it is a board of another game, {game.table.TITLE}")
        return name, _tidied(board)
    raise Malformed(f"it is a board of another game: {'; '.join(layouts)}")


def _tidied(board: str) -> str:
    """The board in capitals, with single spaces and no blank lines."""
    lines = [" ".join(line.split()) for line in board.upper().splitlines()]
    return "\n".join(line for line in lines if line)
