"""A transposition table of fixed greatest size that may forget, but never errs.

It remembers what a search found for each position. A key's checksum picks one of the shards, and a
slot in that shard's array.
"""

from zlib import crc32

SHARDS = 1024
SLOTS = 509  # In each shard.
SLOTS_A_VALUE = 8  # The table grows to keep so many, so that few values are overwritten.


class TranspositionTable:
    """Keys and values are bytes of fixed length, kept whole in a few big arrays.

    So the garbage collector has nothing to visit, and growing or freeing the table makes no long
    pause. At first all the shards share one array, and they get their own as the table fills.
    """

    def __init__(self, key_size: int, value_size: int) -> None:
        self.key_size = key_size
        self.slot_size = key_size + value_size
        first_array = bytearray(SLOTS * self.slot_size)
        self.shards = [first_array] * SHARDS  # They all share it, until the table grows.
        self.arrays = 1  # How many different ones the shards have.
        self.stored = 0  # How many values have been put.

    def get(self, key: bytes) -> bytearray | None:
        """The value stored for a key, or None if there is none or it has been overwritten."""
        shard, start = self._slot(key)
        if not shard.startswith(key, start):
            return None
        return shard[start + self.key_size : start + self.slot_size]

    def put(self, key: bytes, value: bytes) -> None:
        """Store a value, over whatever shared its slot."""
        shard, start = self._slot(key)
        shard[start : start + self.slot_size] = key + value
        self.stored += 1
        crowded = self.stored > self.arrays * SLOTS // SLOTS_A_VALUE
        if crowded and self.arrays < SHARDS:
            self._add_array()

    def _add_array(self) -> None:
        """Grow the table by one array. Half of the shards that share some array are given a copy of
        it to share instead, so no key is lost."""
        # Array 5 (binary 101), say, goes to the shards whose numbers end in 101: 5, 13, 21...
        number = self.arrays
        stride = 2 ** number.bit_length()
        copy = self.shards[number].copy()
        self.shards[number::stride] = [copy] * (SHARDS // stride)
        self.arrays += 1

    def _slot(self, key: bytes) -> tuple[bytearray, int]:
        """The array that would hold a key, and where in it."""
        rest_of_hash, shard = divmod(crc32(key), SHARDS)
        slot = rest_of_hash % SLOTS
        return self.shards[shard], slot * self.slot_size
