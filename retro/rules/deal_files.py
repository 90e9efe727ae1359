"""Deals as the text that `pysol-cards` and Freecell Solver print."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from retro.rules import gambler, klondike
from retro.rules.cards import ACE, DECK, SUIT_SIGNS, Card, name, rank

BOX = "--"
_LINE = r"\s*(?:([A-Z]*)\s*:)?(.*)"
_CARD = r"(<?)(?:([A2-9TJQK][CDHS])|--)(>?)"
_LETTERS = str.maketrans({sign: suit for suit, sign in SUIT_SIGNS.items()} | {",": " "})


class BadDeal(ValueError):
    """Its text names the cause, and the line if there is one."""


class OtherGame(BadDeal):
    """The cards are not laid out as this game's are."""


class Row(NamedTuple):
    line: int
    label: str
    down: tuple[Card, ...]
    up: tuple[Card, ...]


def is_board(line: str) -> bool:
    """Whether a file that starts with this line lays out cards, for whatever game."""
    label, words = _split(line[:200])
    return label in ("TALON", "FOUNDATIONS") or bool(words and re.fullmatch(_CARD, words[0]))


def klondike_deal(text: str, rules: klondike.Rules) -> klondike.Position:
    rows = _rows(text)
    talons, piles = ([row for row in rows if row.label == label] for label in ("TALON", ""))
    if (len(talons), len(piles), len(rows)) != (1, 7, 8):
        raise OtherGame("Klondike has a Talon: line and seven piles")
    if not any(row.down for row in piles):
        raise OtherGame("Klondike has face-down cards, written like <7H>")
    _check_deck(rows, DECK)
    stock = talons[0].down + talons[0].up
    if len(stock) > 24:
        raise BadDeal(
            f"line {talons[0].line}: the talon has {len(stock)} cards, and 24 is the most"
        )
    for line, _, down, up in piles:
        if len(down) > 6 or len(up) != 1:
            raise BadDeal(
                f"line {line}: a pile is dealt one card face up, on six at most face down"
            )
    tableau = tuple(klondike.Pile(row.down, row.up) for row in piles)
    return klondike.Position(stock[::-1], (), (0, 0, 0, 0), tableau, rules, unseen=len(stock))


def gambler_deal(text: str) -> gambler.Position:
    rows = _rows(text)
    if len(rows) != gambler.ROWS or any(row.label or row.down for row in rows):
        raise OtherGame("Gambler's has four lines of 13 cards, face up")
    _check_deck(rows, [card for card in DECK if rank(card) != ACE], spare=(BOX, *DECK[:4]))
    for row in rows:
        if len(row.up) != gambler.COLUMNS:
            raise BadDeal(f"line {row.line}: it has {len(row.up)} places, and a row has 13")
    return tuple(None if card == BOX or rank(card) == ACE else card for r in rows for card in r.up)


def _split(line: str) -> tuple[str, list[str]]:
    match = re.match(_LINE, line.upper().translate(_LETTERS).replace("10", "T"))
    assert match
    return match[1] or "", match[2].split()


def _rows(text: str) -> list[Row]:
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        label, words = _split(line)
        down: list[Card] = []
        up: list[Card] = []
        for word in words:
            if label == "FOUNDATIONS" and re.fullmatch("[CDHS]-0", word):
                continue
            if not (card := re.fullmatch(_CARD, word)) or len(card[1]) != len(card[3]):
                raise BadDeal(f"line {number}: {word[:12]!r} is not a card")
            if card[1] and up:
                raise BadDeal(f"line {number}: {word} lies face down on a card that is face up")
            (down if card[1] else up).append(card[2] or BOX)
        if down or up or label == "TALON":
            rows.append(Row(number, label, tuple(down), tuple(up)))
    return rows


def _check_deck(rows: list[Row], needed: Iterable[Card], spare: tuple[str, ...] = ()) -> None:
    lines: dict[Card, int] = {}
    faults = []
    for row in rows:
        for card in row.down + row.up:
            if card == BOX and BOX not in spare:
                faults.append(f"line {row.line}: {BOX} is not a card")
            elif card in lines and card != BOX:
                faults.append(f"line {row.line}: {name(card)} is on line {lines[card]} already")
            lines.setdefault(card, row.line)
    if missing := [name(card) for card in needed if card not in lines]:
        short = [
            r.line for r, size in zip(rows, _sizes(rows), strict=True) if len(r.down + r.up) < size
        ]
        where = f"line {short[0]} is short, and " if short else ""
        faults.append(f"{where}{' '.join(missing[:6])} {'are' if missing[1:] else 'is'} missing")
    if faults:
        raise BadDeal("; ".join(faults[:3]))


def _sizes(rows: list[Row]) -> list[int]:
    """Each row's length in a numbered deal."""
    piles = iter(range(1, 8))
    if len(rows) == gambler.ROWS:
        return [gambler.COLUMNS] * gambler.ROWS
    return [24 if row.label else next(piles) for row in rows]
