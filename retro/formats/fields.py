"""Typed fields out of untrusted JSON, with errors that name the cause."""

import json
import re
from collections.abc import Collection, Iterable
from io import StringIO
from itertools import accumulate
from typing import Any

DEPTH_LIMIT = 64
_BRACKETS = r'"(?:[^"\\]|\\.)*+"?|[][{}]'  # Those in text are passed over with it.
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}
NUMBER_LIMIT = 10**12
_NUMBER = r"\s*-?[0-9]+(\.0)?\s*"  # Not "7.000", which may be seven thousand.


class Malformed(ValueError):
    """A file, or a line of one, that is not what it should be."""


class TooNew(Malformed):
    """A file from a later version of the game."""


def joined(lines: Iterable[str], limit: int) -> str:
    """Enough of the text to tell whether it is over the limit."""
    text = StringIO()
    for line in lines:
        text.write(line)
        if text.tell() > limit:
            break
    return text.getvalue()


def decode(text: str) -> Any:
    """One JSON value. Letter case means nothing in our formats."""
    # Measured first, since deep nesting overflows the browser's stack before Python notices.
    if text.count("[") + text.count("{") > DEPTH_LIMIT:
        steps = (_NESTING.get(found[0], 0) for found in re.finditer(_BRACKETS, text))
        if any(depth > DEPTH_LIMIT for depth in accumulate(steps)):
            raise Malformed(f"nested too deeply: more than {DEPTH_LIMIT} levels")
    try:
        return json.loads(text.lower())
    except ValueError as error:
        if "\0" in text or "\ufffd" in text:
            raise Malformed("this is binary data, not UTF-8 text") from None
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "a number is too long"
        raise Malformed(f"broken JSON ({cause})") from None


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":")) + "\n"


def quoted(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:37] + "..."


def record(value: Any, what: str, names: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Malformed(f"{what} must be a JSON object, not {quoted(value)}")
    for name in value:
        if name not in names:
            raise Malformed(f"unknown name {quoted(name)} in {what}")
    return value


def whole(value: Any, what: str, least: int = 0, most: int = NUMBER_LIMIT) -> int:
    if type(value) is int and least <= value <= most:  # Most lines of a recording have two.
        return value
    number = float(value) if isinstance(value, str) and re.fullmatch(_NUMBER, value) else value
    if type(number) not in (int, float) or not least <= number <= most or number % 1:
        raise _wrong(value, what, f"a whole number from {least} to {most}")
    return int(number)


def wholes(value: Any, what: str, least: int = 0, most: int = NUMBER_LIMIT) -> tuple[int, ...]:
    given = items(value, what)  # A save may hold many thousands.
    clean = set(map(type, given)) == {int} and least <= min(given) and max(given) <= most
    return tuple(given if clean else (whole(each, what, least, most) for each in given))


def flag(value: Any, what: str) -> bool:
    if isinstance(value, str) and value.strip() in ("true", "false"):
        return value.strip() == "true"
    if not isinstance(value, bool):
        raise _wrong(value, what, "true or false")
    return value


def text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise _wrong(value, what, "text")
    return value.strip()


def word(value: Any, what: str, words: Collection[str]) -> str:
    if (given := text(value, what)) not in words:
        choices = f" (use {', '.join(words)})" if len(words) < 8 else ""
        raise Malformed(f"unknown {what} {quoted(value)}{choices}")
    return given


def items(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise _wrong(value, what, "a list")
    return value


def version(value: Any, name: str, latest: int) -> int:
    """A file's format version. It is checked before all else, since a later format may hold anything."""
    if not isinstance(value, dict) or name not in value:
        raise Malformed(f'the first object must give the format version, as "{name}": {latest}')
    given = whole(value[name], f'the version "{name}"', 1)
    if given > latest:
        raise TooNew(f"format version {value[name]} needs a newer Retro Solitaire")
    return given


def _wrong(value: Any, what: str, kind: str) -> Malformed:
    if value is None:
        return Malformed(f"{what} is missing: it must be {kind}")
    return Malformed(f"{what} must be {kind}, not {quoted(value)}")
