"""localStorage as a Python mapping that raises OSError when it is full or blocked."""

import errno
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from typing import Any

import js
from pyodide.ffi import JsException


class Store(MutableMapping[str, str]):
    def __getitem__(self, key: str) -> str:
        with _local() as local:
            value = local.getItem(key)
        if not isinstance(value, str):
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        with _local() as local:
            local.setItem(key, value)

    def __delitem__(self, key: str) -> None:
        with _local() as local:
            local.removeItem(key)

    def __iter__(self) -> Iterator[str]:
        with _local() as local:
            return iter(list(js.Object.keys(local).to_py()))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@contextmanager
def _local() -> Iterator[Any]:
    """Yield the browser's localStorage, and turn its errors into OSError."""
    try:
        yield js.localStorage
    except (JsException, AttributeError) as error:
        if "QuotaExceeded" in str(error):
            raise OSError(errno.ENOSPC, "This browser's storage is full") from None
        raise OSError(errno.EACCES, "This browser's storage is blocked") from None
