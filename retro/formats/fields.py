"""Typed fields out of untrusted JSON, with errors that name the cause.

Each reader takes a value and `what`, the words for it in an error, and may raise Malformed.
"""

import json
import re
from collections.abc import Callable, Collection
from itertools import accumulate
from typing import Any

DEPTH_LIMIT = 64
NUMBER_LIMIT = 10**12
LONGEST_QUOTE = 40  # Characters of a wrong value that an error shows.
MOST_CHOICES = 7  # An error lists the words that it would accept, if there are no more than this.

_ALL_BUT_BRACKETS = r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++'  # Those in a string do not count.
_WHOLE_NUMBER = r"\s*-?[0-9]+(\.0)?\s*"  # Not "7.000", which may be seven thousand.


class Malformed(ValueError):
    """A file, or a line of one, that is not what it should be."""


class TooNew(Malformed):
    """A file from a later version of the game."""


def decode(text: str) -> object:
    """One JSON value, in lower case: letter case means nothing in our formats."""
    return _parsed(json.loads, text)


def first_names(text: str) -> set[str]:
    """The names in the JSON object that a text begins with, whatever follows that."""
    first_object, _end = _parsed(json.JSONDecoder().raw_decode, text.lstrip())
    return set(first_object)


def encode(value: object) -> str:
    """One line of compact JSON."""
    return json.dumps(value, separators=(",", ":")) + "\n"


def is_binary(text: str) -> bool:
    """Whether the bytes that this was decoded from were not text."""
    return "\0" in text or "\N{REPLACEMENT CHARACTER}" in text


def quoted(value: object) -> str:
    """A value as JSON, cut short enough for an error."""
    text = json.dumps(value)
    if len(text) <= LONGEST_QUOTE:
        return text
    return text[: LONGEST_QUOTE - len("...")] + "..."


def mapping(value: object, what: str) -> dict[str, object]:
    """A JSON object."""
    if not isinstance(value, dict):
        raise Malformed(f"{what} must be a JSON object, not {quoted(value)}")
    return value


def record(value: object, what: str, names: Collection[str]) -> dict[str, object]:
    """A JSON object whose names are all among these."""
    given = mapping(value, what)
    for name in given:
        if name not in names:
            raise Malformed(f"unknown name {quoted(name)} in {what}")
    return given


def whole(value: object, what: str, least: int = 0, most: int = NUMBER_LIMIT) -> int:
    """A whole number in a range. It may be written as 7, 7.0 or "7"."""
    number = _as_whole(value)
    if number is None or not least <= number <= most:
        raise _wrong(value, what, f"a whole number from {least} to {most}")
    return number


def wholes(value: object, what: str, least: int = 0, most: int = NUMBER_LIMIT) -> tuple[int, ...]:
    """A list of whole numbers in a range."""
    return tuple(whole(each, what, least, most) for each in items(value, what))


def flag(value: object, what: str) -> bool:
    """True or false, with or without quotes."""
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.strip() in ("true", "false"):
        return value.strip() == "true"
    raise _wrong(value, what, "true or false")


def text(value: object, what: str) -> str:
    """A string, without the spaces around it."""
    if not isinstance(value, str):
        raise _wrong(value, what, "text")
    return value.strip()


def word(value: object, what: str, words: Collection[str]) -> str:
    """One of these words."""
    given = text(value, what)
    if given in words:
        return given
    unknown = f"unknown {what} {quoted(value)}"
    if len(words) > MOST_CHOICES:
        raise Malformed(unknown)
    raise Malformed(f"{unknown} (use {', '.join(words)})")


def items(value: object, what: str) -> list[object]:
    """A JSON list."""
    if not isinstance(value, list):
        raise _wrong(value, what, "a list")
    return value


def version(value: object, name: str, latest: int) -> int:
    """The format version that a file gives under `name`. Raises TooNew if past `latest`.

    Call this before any other reader, since a later format may hold anything.
    """
    if not isinstance(value, dict) or name not in value:
        raise Malformed(f'the first object must give the format version, as "{name}": {latest}')
    given = whole(value[name], f'the version "{name}"', 1)
    if given > latest:
        raise TooNew(f"format version {value[name]} needs a newer Retro Solitaire")
    return given


def _parsed(parse: Callable[[str], Any], text: str) -> Any:
    """What a JSON parser makes of the text. Its errors become Malformed.

    The text is put in lower case first, since letter case means nothing in our formats.
    """
    _check_depth(text)
    try:
        return parse(text.lower())
    except json.JSONDecodeError as error:
        if is_binary(text):
            raise Malformed("this is binary data, not text") from None
        raise Malformed(f"broken JSON ({error.msg})") from None
    except ValueError:  # Python's `int` refuses a number of thousands of digits.
        raise Malformed("broken JSON (a number is too long)") from None


def _check_depth(text: str) -> None:
    """Refuse deep nesting, which would overflow a browser's stack before Python noticed."""
    if text.count("[") + text.count("{") <= DEPTH_LIMIT:
        return
    brackets = re.sub(_ALL_BUT_BRACKETS, "", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if max(depths, default=0) > DEPTH_LIMIT:
        raise Malformed(f"nested too deeply: more than {DEPTH_LIMIT} levels")


def _as_whole(value: object) -> int | None:
    """The whole number that a JSON value stands for, if it stands for one."""
    if type(value) is int:  # `isinstance` would let true and false through.
        return value
    if isinstance(value, str) and re.fullmatch(_WHOLE_NUMBER, value):
        value = float(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None


def _wrong(value: object, what: str, kind: str) -> Malformed:
    """The error for a value that is missing, or is not of the kind that it should be."""
    if value is None:
        return Malformed(f"{what} is missing: it must be {kind}")
    return Malformed(f"{what} must be {kind}, not {quoted(value)}")
