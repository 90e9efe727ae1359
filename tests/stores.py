"""A stand-in for a browser's storage."""

import errno
from collections import UserDict


class Quota(UserDict):
    room = 10**9

    def __setitem__(self, key, value):
        if sum(map(len, {**self.data, key: value}.values())) > self.room:
            raise OSError(errno.ENOSPC, "This browser's storage is full")
        self.data[key] = value
