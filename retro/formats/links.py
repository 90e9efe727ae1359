"""Links to a deal and to a whole replay."""

import base64
import io
import zlib
from collections.abc import Iterable, Iterator

from retro.formats.fields import Malformed
from retro.machine.state import Games, ruled_game
from retro.rules.cards import Deal, parse_deal

REPLAY = "#replay="
UNPACKED_LIMIT = 4 * 2**20


def to_deal(game: str, deal: Deal, rules: str = "") -> str:
    given = {"game": game, "deal": deal if isinstance(deal, int) else "", "rules": rules}
    return "?" + "&".join(f"{name}={value}" for name, value in given.items() if value)


def read_deal(games: Games, query: Iterable[tuple[str, str]]) -> tuple[str | None, int | None, str]:
    """Names that are not ours are left alone: sites add their own to links."""
    given = {name.lower(): value.lower().strip() for name, value in query if value}
    game, deal, rules = given.get("game"), given.get("deal"), given.get("rules", "")
    if game and game not in games:
        raise ValueError(f"{game[:20]!r} is not a game: use {' or '.join(games)}")
    if deal and not game:
        raise ValueError("it names a deal but no game")
    return ruled_game(games, game, rules), parse_deal(deal) if deal else None, rules


def pack(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def unpack(packed: str, limit: int = UNPACKED_LIMIT) -> str:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), limit + 1)
    except (ValueError, zlib.error):
        raise Malformed("it is damaged") from None
    if len(data) > limit:
        raise Malformed(f"it unpacks to over the limit of {limit >> 20} MB")
    if not unpacker.eof:
        raise Malformed("it is cut short")
    return data.decode("utf-8-sig", "replace")


def replay_lines(fragment: str) -> Iterator[str]:
    yield from io.StringIO(unpack(fragment.removeprefix(REPLAY)), newline=None)
