"""The file in which a sitting is recorded, line by line."""

from retro.app.host import Host
from retro.app.records.storage import Write


class SittingFile:
    """Where a sitting's lines go. They wait in memory until the sitting is worth a file."""

    def __init__(self, host: Host, also_write: Write | None) -> None:
        """`also_write`, if given, gets every line too, from the first."""
        self._host = host
        self._also_write = also_write
        self._write_to_file: Write | None = None
        self._waiting: list[str] = []
        self._size = 0

    @property
    def needs_new_file(self) -> bool:
        """Whether the file is full, so that a new recording should begin."""
        if self._also_write:
            return False  # That writer must get the whole sitting as one recording.
        return self._write_to_file is not None and self._host.storage.is_full(self._size)

    def write(self, line: str) -> None:
        self._size += len(line)
        if self._write_to_file:
            self._write_to_file(line)
        else:
            self._waiting.append(line)
        if self._also_write:
            self._also_write(line)

    def create(self, first_hand: str) -> None:
        """Give the sitting a file, named for its first hand, unless it has one already."""
        if not self._write_to_file:
            self._write_to_file = self._host.storage.new_recording(self._host.stamp(), first_hand)
            self._write_to_file("".join(self._waiting))
            self._waiting = []
