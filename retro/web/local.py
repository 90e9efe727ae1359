"""Storage in the browser's localStorage, where space is short and the save comes first."""

import errno
import io
import time
from collections.abc import Iterator, MutableMapping
from itertools import count

from retro.host.storage import KEPT_PLAYS, STAMP, Storage, Write, numbered
from retro.web.links import pack, unpack

SAVE, PLAY, HAND = "retro.save", "retro.play.", "retro.hand."
PIECE = 16_000  # A play is stored in pieces of this many characters, packed as each fills.
PACKED = "z"


class Local(Storage):
    """Keys are `retro.play.NAME.PIECE` and `retro.hand.NAME.TIME`. The store may raise OSError."""

    REEL = 2 * 2**20

    def __init__(self, store: MutableMapping[str, str]) -> None:
        super().__init__()
        self._store = store
        self._known: str | None = None
        self._playing: str | None = None
        self._piece, self._text, self._stored = 0, "", ""
        self._frames = 0

    def read(self) -> str | None:
        self._known = self._store.get(SAVE)
        return self._known

    def write(self, text: str) -> None:
        try:
            if text != self._known and not self.changed():
                self._put(SAVE, text)
                self._known = text
        except OSError as error:
            self.fail(error)
        self.flush()

    def changed(self) -> bool:
        try:
            return self._store.get(SAVE) != self._known
        except OSError:
            return False

    def set_aside(self) -> str:
        name = next(name for name in numbered(f"{SAVE}-damaged") if name not in self._store)
        self._put(name, self._known or "")
        del self._store[SAVE]
        self._known = None
        return name

    def new_recording(self, name: str) -> Write:
        self.flush()
        self._playing, self._piece, self._text, self._stored = None, 0, "", ""
        try:
            plays = self._plays()
            for old in plays[KEPT_PLAYS - 1 :]:
                self._drop(old)
            self._playing = next(name for name in numbered(name) if name not in plays)
        except OSError as error:
            self.fail(error)
        return self._append

    def keep(self, name: str, text: str) -> str:
        name = next(name for name in numbered(name) if name not in self.recordings())
        self._put(f"{HAND}{name}.{time.strftime(STAMP)}", PACKED + pack(text))
        return name

    def recordings(self) -> list[str]:
        try:
            hands = [key.split(".")[:1:-1] for key in self._store if key.startswith(HAND)]
            dated = hands + [[name, name] for name in self._plays()]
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

    def news(self) -> str:
        self._frames += 1
        if self._frames % 60 == 0:  # Presses are stored at once; the pointer's path can wait.
            self.flush()
        return super().news()

    def flush(self) -> None:
        if not self._playing or self._text in ("", self._stored):
            return
        key, full = f"{PLAY}{self._playing}.{self._piece}", len(self._text) >= PIECE
        try:
            self._put(key, PACKED + pack(self._text) if full else self._text)
        except OSError as error:
            self._playing = None
            self.fail(error)
        if full:
            self._piece, self._text = self._piece + 1, ""
        self._stored = self._text

    def _append(self, text: str) -> None:
        if self._playing:
            self._text += text
            if not self._stored:
                self.flush()

    def _put(self, key: str, text: str) -> None:
        """When space runs out the oldest plays go. The present one goes only for the save."""
        while True:
            try:
                self._store[key] = text
                return
            except OSError as error:
                plays = [name for name in self._plays() if name != self._playing or key == SAVE]
                if error.errno != errno.ENOSPC or not plays:
                    raise
                if plays[-1] == self._playing:
                    self._playing = None
                    self.fail(error)
                self._drop(plays[-1])

    def _plays(self) -> list[str]:
        return sorted(
            {key.split(".")[2] for key in self._store if key.startswith(PLAY)}, reverse=True
        )

    def _drop(self, name: str) -> None:
        for key in [key for key in self._store if key.startswith(f"{PLAY}{name}.")]:
            del self._store[key]
