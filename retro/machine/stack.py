"""An immutable stack that stays cheap to push however long it grows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")
PAGE = 256


@dataclass(frozen=True)
class Stack(Generic[T]):
    """Items lie in pages, so that a push copies only the latest page."""

    pages: tuple[tuple[T, ...], ...] = ()  # Full ones, which are shared.
    latest: tuple[T, ...] = ()

    def __len__(self) -> int:
        return PAGE * len(self.pages) + len(self.latest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.pages, self.latest)

    def push(self, item: T) -> "Stack[T]":
        """The stack with an item on top. If the latest page is full, the item starts a new one."""
        if len(self.latest) == PAGE:
            return Stack((*self.pages, self.latest), (item,))
        return Stack(self.pages, (*self.latest, item))

    def pop(self) -> tuple["Stack[T]", T]:
        """The stack without its top item, and that item."""
        top = self.latest[-1]
        if len(self.latest) == 1 and self.pages:
            return Stack(self.pages[:-1], self.pages[-1]), top
        return Stack(self.pages, self.latest[:-1]), top
