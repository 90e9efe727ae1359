"""Storage in the browser's localStorage, where space is short and the save comes first.

A sitting is stored under the keys `retro.play.NAME.PIECE`, a kept file as `retro.hand.NAME.TIME`,
and an entry of the list of hands as `retro.list.NAME`.
"""

import errno
import io
import time
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from retro.app.records.storage import RECORDING, Storage, Write, numbered
from retro.formats.links import pack, unpack
from retro.formats.recording import FILE_LIMIT
from retro.formats.sitting_names import STAMP

SAVE = "retro.save"
BACKUP = "retro.save-backup"
SITTING = "retro.play."
KEPT = "retro.hand."
ENTRY = "retro.list."
PACKED = "z"  # The first character of a value that is compressed.
PIECE = 16_000  # A sitting is stored in pieces of this many characters, packed as each fills.
LONGEST_SITTING = 2 * 2**20  # Characters.


@dataclass
class LiveSitting:
    """The sitting that is being recorded."""

    name: str
    piece: int = 0  # The number of the piece that is being filled.
    text: str = ""  # What that piece has in it so far.
    is_stored: bool = True


class Local(Storage):
    def __init__(self, games: Iterable[str], store: MutableMapping[str, str]) -> None:
        """The store raises OSError when it is full or blocked."""
        super().__init__(games)
        self._store = store
        self._live: LiveSitting | None = None

    def read_save(self) -> str | None:
        return self._store.get(SAVE)

    def read_backup(self) -> str | None:
        return self._store.get(BACKUP)

    def write_save(self, text: str) -> None:
        """Store the save and its backup, and then bring the stored recording up to date too.

        A backup that cannot be written is deleted, since it is out of date.
        """
        self._put(SAVE, text)
        try:
            self._store[BACKUP] = text
        except OSError:
            self._store.pop(BACKUP, None)
        self.flush()

    def set_save_aside(self) -> str:
        """Move a damaged save to a key that is not taken, and return that key."""
        key = next(key for key in numbered(f"{SAVE}-damaged") if key not in self._store)
        self._put(key, self._store.get(SAVE, ""))
        del self._store[SAVE]
        return key

    def sitting_names(self) -> set[str]:
        return {_name_in(key, SITTING) for key in self._keys(SITTING)}

    def start_sitting(self, name: str) -> Write:
        self.flush()
        self._live = LiveSitting(name)
        return self._append

    def delete_sitting(self, name: str) -> None:
        for key in self._keys(f"{SITTING}{name}."):
            del self._store[key]

    def is_full(self, size: int) -> bool:
        """Whether the sitting needs a new recording: it is too long, or was cleared away."""
        return size > LONGEST_SITTING or self._live is None

    def keep(self, name: str, text: str) -> str:
        """Store the text under the first free name of name, name-2 and so on, and return that.

        If one of those names holds the same text already, return it instead.
        """
        value = _packed(text)
        key_by_name = {_name_in(key, KEPT): key for key in self._keys(KEPT)}
        candidates = numbered(name)
        while True:
            candidate = next(candidates)
            if candidate not in key_by_name:
                self._put(f"{KEPT}{candidate}.{time.strftime(STAMP)}", value)
                return candidate
            if self._store.get(key_by_name[candidate]) == value:
                return candidate

    def kept_names(self) -> list[str]:
        return [_name_in(key, KEPT) for key in self._keys(KEPT)]

    def time_kept(self, name: str) -> str:
        keys = self._keys(f"{KEPT}{name}.")
        if not keys:
            raise FileNotFoundError(errno.ENOENT, "It is no longer there")
        return _time_in(keys[0])

    def recordings(self) -> list[str]:
        """The names of the sittings and the kept files, the newest first."""
        times = {name: name for name in self.sittings()}  # A sitting's name begins with its time.
        with suppress(OSError):
            for key in self._keys(KEPT):
                times[_name_in(key, KEPT)] = _time_in(key)
        return sorted(times, key=lambda name: (times[name], name), reverse=True)

    def lines(self, name: str) -> Iterator[str]:
        """The lines of the kept file of this name or, if there is none, of the sitting.

        A sitting is stored in numbered pieces, which are read in turn until one is missing.
        """
        self.flush()
        kept_keys = self._keys(f"{KEPT}{name}.")
        piece_keys = (_piece_key(name, piece) for piece in count())
        keys = kept_keys if kept_keys else piece_keys
        for key in keys:
            value = self._store.get(key)
            if value is None:
                return
            yield from io.StringIO(_unpacked(value))

    def entry_names(self) -> list[str]:
        return [key.removeprefix(ENTRY) for key in self._keys(ENTRY)]

    def read_entry(self, name: str) -> str | None:
        value = self._store.get(ENTRY + name)
        return None if value is None else _unpacked(value)

    def write_entry(self, name: str, text: str) -> None:
        self._put(ENTRY + name, _packed(text))

    def delete_entry(self, name: str) -> None:
        self._store.pop(ENTRY + name, None)

    def flush(self) -> None:
        if self._live and not self._live.is_stored:
            with self.attempt(RECORDING):
                self._store_piece(self._live)

    def _append(self, text: str) -> None:
        """Add text to the sitting being recorded. Only a piece's start is stored at once."""
        if not self._live:
            return
        starts_a_piece = not self._live.text
        self._live.text += text
        self._live.is_stored = False
        if starts_a_piece:  # Store it now, so that a new sitting is listed from its first line.
            self.flush()

    def _store_piece(self, sitting: LiveSitting) -> None:
        """Store the piece that is being filled. If it is full, pack it and go on to the next."""
        if sitting.piece > 0 and _piece_key(sitting.name, 0) not in self._store:
            self._live = None  # Its start has been cleared away, so the rest is of no use.
            return
        key = _piece_key(sitting.name, sitting.piece)
        if len(sitting.text) < PIECE:
            self._put(key, sitting.text)
        else:
            self._put(key, _packed(sitting.text))
            sitting.piece += 1
            sitting.text = ""
        sitting.is_stored = True

    def _put(self, key: str, value: str) -> None:
        """Store a value. While there is no room for it, delete something that matters less."""
        while True:
            try:
                self._store[key] = value
                return
            except OSError as error:
                can_make_room = error.errno == errno.ENOSPC and self.may_make_room
                if not can_make_room or not self._make_room(key, error):
                    raise

    def _make_room(self, key: str, error: OSError) -> bool:
        """Delete the first of these that exists, to make room for the key. Return False if none.

        1. The oldest finished sitting.
        2. The oldest listed hand that may be pruned, unless the room is for a sitting.
        3. The sitting being recorded, if the room is for the save. `error` is given as the cause.
        4. The backup, if the room is for the save.
        """
        live = self._live.name if self._live else None
        finished = [name for name in self.sittings() if name != live]
        if finished:
            self.delete_sitting(finished[-1])
            return True
        is_for_a_sitting = key.startswith(SITTING)
        if is_for_a_sitting:
            return False
        prunable = self.prunable_entries()
        if prunable:
            self.delete_entry(prunable[-1])
            return True
        if key != SAVE:
            return False
        if live:
            self._live = None
            self.delete_sitting(live)
            self.report(RECORDING, error)
            return True
        return self._store.pop(BACKUP, None) is not None

    def _keys(self, prefix: str) -> list[str]:
        return [key for key in self._store if key.startswith(prefix)]


def _name_in(key: str, prefix: str) -> str:
    """The part of a key between its prefix and its last full stop."""
    return key.removeprefix(prefix).rpartition(".")[0]


def _time_in(key: str) -> str:
    """When a kept file was stored, which is the part of its key after the last full stop."""
    return key.rpartition(".")[2]


def _piece_key(sitting: str, piece: int) -> str:
    return f"{SITTING}{sitting}.{piece}"


def _packed(text: str) -> str:
    return PACKED + pack(text)


def _unpacked(value: str) -> str:
    """The text of a stored value, whether or not it was packed."""
    if value.startswith(PACKED):
        return unpack(value.removeprefix(PACKED), FILE_LIMIT)
    return value
