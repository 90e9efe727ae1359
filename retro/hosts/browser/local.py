"""Storage in the browser's localStorage, where space is short and the save comes first."""

import errno
import io
import time
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from itertools import count

from retro.app.storage import KEPT_PLAYS, RECORDING, SAVING, Storage, Write, numbered
from retro.formats.links import pack, unpack
from retro.formats.plays import STAMP, latest_first, next_name

SAVE, PLAY, HAND = "retro.save", "retro.play.", "retro.hand."
PIECE = 16_000  # A play is stored in pieces of this many characters, packed as each fills.
PACKED = "z"


class Local(Storage):
    """Keys are `retro.play.NAME.PIECE` and `retro.hand.NAME.TIME`. The store may raise OSError."""

    def __init__(self, games: Iterable[str], store: MutableMapping[str, str]) -> None:
        super().__init__(games)
        self._store = store
        self._known: str | None = None
        self._latest: str | None = None
        self._playing: str | None = None
        self._piece, self._text, self._stored = 0, "", ""

    def read(self) -> str | None:
        self._known, self._latest = self._store.get(SAVE), None
        return self._known

    def write(self, text: str) -> None:
        self._latest = text
        self.flush()

    def changed(self) -> bool:
        try:
            return self._store.get(SAVE) not in (None, self._known)
        except OSError:
            return False

    def set_aside(self) -> str:
        name = next(name for name in numbered(f"{SAVE}-damaged") if name not in self._store)
        self._put(name, self._known or "")
        del self._store[SAVE]
        self._known = None
        return name

    def new_recording(self, stamp: str, hand: str) -> Write:
        self.flush()
        plays = []
        with suppress(OSError):
            plays = self._plays_made()
            for old in plays[KEPT_PLAYS - 1 :]:
                self._drop(old)
        self._playing = next_name(plays, stamp, hand)
        self._piece, self._text, self._stored = 0, "", ""
        return self._append

    def is_spent(self, size: int) -> bool:
        return size > 2 * 2**20 or not self._playing

    def keep(self, name: str, text: str) -> str:
        name = next(name for name in numbered(name) if name not in self.recordings())
        self._put(f"{HAND}{name}.{time.strftime(STAMP)}", PACKED + pack(text))
        return name

    def recordings(self) -> list[str]:
        try:
            hands = [key.split(".")[:1:-1] for key in self._store if key.startswith(HAND)]
            dated = hands + [[name, name] for name in self._plays_made()]
        except OSError:
            return []
        return [entry[-1] for entry in sorted(dated, reverse=True)]

    def lines(self, name: str) -> Iterator[str]:
        self.flush()
        hands = [key for key in self._store if key.startswith(f"{HAND}{name}.")]
        for key in hands or (f"{PLAY}{name}.{piece}" for piece in count()):
            if (text := self._store.get(key)) is None:
                return
            yield from io.StringIO(unpack(text[1:]) if text.startswith(PACKED) else text)

    def flush(self) -> None:
        """Presses are stored at once, with the save. The pointer's path can wait."""
        if self._latest and self._latest != self._known and not self.changed():
            with self.attempt(SAVING):
                self._put(SAVE, self._latest)
                self._known = self._latest
        if self._playing and self._text != self._stored:
            with self.attempt(RECORDING):
                self._store_piece(f"{PLAY}{self._playing}.{self._piece}")

    def _store_piece(self, key: str) -> None:
        if self._piece and f"{PLAY}{self._playing}.0" not in self._store:
            self._playing = None  # Its start has been cleared away.
        elif len(self._text) < PIECE:
            self._put(key, self._text)
        else:
            self._put(key, PACKED + pack(self._text))
            self._piece, self._text = self._piece + 1, ""
        self._stored = self._text

    def _append(self, text: str) -> None:
        if self._playing:
            self._text += text
            if self._text == text:
                self.flush()

    def _put(self, key: str, text: str) -> None:
        """When space runs out the oldest plays go. The present one goes only for the save."""
        while True:
            try:
                self._store[key] = text
                return
            except OSError as error:
                plays = [n for n in self._plays_made() if n != self._playing or key == SAVE]
                if error.errno != errno.ENOSPC or not plays:
                    raise
                if plays[-1] == self._playing:
                    self._playing = None
                    with self.attempt(RECORDING):
                        raise
                self._drop(plays[-1])

    def _plays_made(self) -> list[str]:
        return latest_first(
            self._games, {key.split(".")[2] for key in self._store if key.startswith(PLAY)}
        )

    def _drop(self, name: str) -> None:
        for key in [key for key in self._store if key.startswith(f"{PLAY}{name}.")]:
            del self._store[key]
