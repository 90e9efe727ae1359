"""Links to a deal, and those to a whole replay that 1.2 made."""

import base64
import re
import string
import zlib
from collections.abc import Iterable, Iterator
from datetime import date
from urllib.parse import unquote, urlencode

from retro.formats.fields import Malformed
from retro.formats.text import decoded, lines_of
from retro.machine.state import Games, ruled_game
from retro.rules.cards import Deal
from retro.rules.daily import parse_deal_or_day

REPLAY = "#replay="
REPLAY_LINK = re.compile(REPLAY + r"\S*")
UNPACKED_LIMIT = 4 * 2**20
PUNCTUATION = string.punctuation + "…’”»。"  # A link in a sentence may be copied with what follows.


def to_deal(game: str, deal: Deal | date, rules: str = "") -> str:
    """The query that opens a deal or a daily. For a deal file, it names only the game."""
    query = {"game": game}
    if isinstance(deal, int | date):
        query["deal"] = str(deal)
    if rules:
        query["rules"] = rules
    return f"?{urlencode(query)}"


def read_deal(
    games: Games, query: Iterable[tuple[str, str]], today: date
) -> tuple[str | None, int | date | None, str]:
    """The game, the deal or day, and the rules that a query names. May raise ValueError.

    Other names are ignored, since sites add their own to links.
    """
    given = {name.lower(): value.lower().strip().rstrip(PUNCTUATION) for name, value in query}
    game = given.get("game") or None
    deal = given.get("deal")
    rules = given.get("rules", "")
    if game and game not in games:
        raise ValueError(f"{game[:20]!r} is not a game: use {' or '.join(games)}")
    if deal and not game:
        raise ValueError("it names a deal but no game")
    wanted = parse_deal_or_day(deal, today) if deal else None
    game = ruled_game(games, game, rules)  # A rule set alone is enough to name its game.
    return game, wanted, rules


def pack(text: str) -> str:
    """The text compressed, in characters that are safe in an address."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def unpack(packed: str, limit: int = UNPACKED_LIMIT) -> str:
    """The text that `pack` was given. May raise Malformed."""
    return decoded(_unpacked_bytes(packed, limit))


def replay_lines(fragment: str) -> Iterator[str]:
    """The lines of the recording that is packed into a link after its #replay=."""
    packed = unquote(fragment.removeprefix(REPLAY))
    # A pasted link may end in punctuation. The decoder skips it if ASCII, and fails on any other.
    ascii_only = packed.encode("ascii", "ignore").decode()
    yield from lines_of(_unpacked_bytes(ascii_only, UNPACKED_LIMIT))


def _unpacked_bytes(packed: str, limit: int) -> bytes:
    """Decode base64 and decompress it. Raise Malformed if it is damaged, cut or too long."""
    unpacker = zlib.decompressobj()
    try:
        compressed = base64.urlsafe_b64decode(packed + "==")  # `pack` strips the padding.
        data = unpacker.decompress(compressed, limit + 1)
    except (ValueError, zlib.error):
        raise Malformed("it is damaged") from None
    if len(data) > limit:
        raise Malformed(f"it unpacks to over the limit of {limit >> 20} MB")
    if not unpacker.eof:
        raise Malformed("it is cut short")
    return data
