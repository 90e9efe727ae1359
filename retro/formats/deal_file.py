"""A deal file, as the deal of one game or another."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from retro.formats.fields import Malformed, joined
from retro.machine.state import Games
from retro.rules.deal_files import BadDeal, OtherGame, is_board

DEAL_LIMIT = 4096  # Characters.


class DealFile(NamedTuple):
    name: str
    deal: str


def sniff(lines: Iterable[str]) -> tuple[bool, Iterator[str]]:
    """Whether a file is a board and not a recording, and its lines again."""
    lines, read = iter(lines), []
    for line in lines:
        read.append(line)
        if line.strip() or len(read) > DEAL_LIMIT:
            break
    return bool(read) and is_board(read[-1]), chain(read, lines)


def read_deal_file(
    games: Games, lines: Iterable[str], wanted: str | None = None
) -> tuple[str, str]:
    """The game that it is for, and the deal."""
    text = joined(lines, DEAL_LIMIT)
    if text.lstrip().startswith("{"):
        raise Malformed("it is a recording, not a deal: retro replay plays it")
    if len(text) > DEAL_LIMIT:
        raise Malformed(f"it is no deal file: those have {DEAL_LIMIT} characters at most")
    if not text.strip():
        raise Malformed("the file is empty")
    layouts = []
    for name in [wanted] if wanted else games:
        try:
            games[name].table.dealt(text)
        except OtherGame as layout:
            layouts.append(str(layout))
        except BadDeal as fault:
            raise Malformed(fault) from None
        else:
            return name, "\n".join(
                " ".join(line.split()) for line in text.upper().splitlines() if line.strip()
            )
    with suppress(BadDeal):
        for game in games.values():
            with suppress(OtherGame):
                game.table.dealt(text)
                raise Malformed(f"it is a board of another game, {game.table.TITLE}")
    raise Malformed(f"it is a board of another game: {'; '.join(layouts)}")
