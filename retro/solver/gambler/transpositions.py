"""A transposition table of fixed greatest size that may forget, but never errs."""

from binascii import crc32

SHARDS, SLOTS = 1024, 509


class TranspositionTable:
    """Keys and values are bytes of fixed length, kept whole in a few big arrays. So the garbage
    collector has nothing to visit, and growing or freeing the table makes no long pause."""

    def __init__(self, key_size: int, value_size: int) -> None:
        self.key_size, self.size = key_size, key_size + value_size
        self.shards = [bytearray(SLOTS * self.size)] * SHARDS  # All one array, until they split.
        self.split = 1
        self.stored = 0

    def get(self, key: bytes) -> bytearray | None:
        shard, at = self._slot(key)
        return shard[at + self.key_size : at + self.size] if shard.startswith(key, at) else None

    def put(self, key: bytes, value: bytes) -> None:
        shard, at = self._slot(key)
        shard[at : at + self.size] = key + value
        self.stored += 1
        if self.split < SHARDS and self.stored > self.split * SLOTS // 8:
            # Half of the places that share an array get a copy, so every key is still found.
            step = 1 << self.split.bit_length()
            self.shards[self.split :: step] = [self.shards[self.split].copy()] * (SHARDS // step)
            self.split += 1

    def _slot(self, key: bytes) -> tuple[bytearray, int]:
        slot, shard = divmod(crc32(key), SHARDS)
        return self.shards[shard], slot % SLOTS * self.size
