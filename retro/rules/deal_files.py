"""Deals as the text that `pysol-cards` and Freecell Solver print.

Such a text calls Klondike's stock the talon.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from retro.rules import gambler, klondike
from retro.rules.cards import ACE, DECK, SUIT_SIGNS, Card, Cards, name, rank

BOX = "--"
TALON = "TALON"
FOUNDATIONS = "FOUNDATIONS"
PILES = 7
STOCK_SIZE = 24
MOST_FAULTS = 3  # How many an error names,
MOST_MISSING = 6  # and how many missing cards.

_ACES = tuple(card for card in DECK if rank(card) == ACE)
_LABEL_AND_REST = r"\s*(?:([A-Z]*)\s*:)?(.*)"
_EMPTY_FOUNDATION = "[CDHS]-0"
_PLAIN_SIGNS = str.maketrans({sign: suit for suit, sign in SUIT_SIGNS.items()} | {",": " "})


class BadDeal(ValueError):
    """Its text names the cause, and the line if there is one."""


class OtherGame(BadDeal):
    """The cards are not laid out as this game's are."""


class Row(NamedTuple):
    """A line of a board."""

    line: int
    label: str  # The word before a colon, if there is one.
    down: Cards
    up: Cards

    @property
    def cards(self) -> Cards:
        return self.down + self.up


def is_board(line: str) -> bool:
    """Whether a line lays out cards: it has a board's label, or most of its words are cards."""
    label, words = _label_and_words(line)
    if label in (TALON, FOUNDATIONS):
        return True
    cards = [word for word in words if _is_card(word.strip("<>"))]
    return len(cards) > len(words) / 2


def without_remarks(text: str) -> str:
    """The text with its # comments, and any title lines above the cards, made blank.

    No line is removed, so that errors give the file's own line numbers.
    """
    lines = [line.partition("#")[0] for line in text.splitlines()]
    for number, line in enumerate(lines):
        if is_board(line):
            break
        lines[number] = ""
    return "\n".join(lines)


def klondike_deal(text: str, rules: klondike.Rules) -> klondike.Position:
    """The position that a board of Klondike lays out. May raise BadDeal."""
    rows = _rows(text)
    talons = [row for row in rows if row.label == TALON]
    piles = [row for row in rows if not row.label]
    has_other_lines = len(rows) > len(talons) + len(piles)
    if len(talons) != 1 or len(piles) != PILES or has_other_lines:
        raise OtherGame("Klondike has a Talon: line and seven piles")
    if not any(pile.down for pile in piles):
        raise OtherGame("Klondike has face-down cards, written like <7H>")
    [talon] = talons
    usual_sizes = {pile: number for number, pile in enumerate(piles, 1)}  # Pile 3 has 3 cards.
    usual_sizes[talon] = STOCK_SIZE
    _check_deck(usual_sizes, needed=DECK, has_boxes=False)
    _check_klondike_sizes(talon, piles)
    stock = tuple(reversed(talon.cards))  # A board's talon is our stock, listed from the top.
    tableau = tuple(klondike.Pile(pile.down, pile.up) for pile in piles)
    return klondike.Position(stock, (), (0, 0, 0, 0), tableau, rules, unseen=len(stock))


def gambler_deal(text: str) -> gambler.Position:
    """The position that a board of Gambler's lays out, aces as boxes. May raise BadDeal."""
    rows = _rows(text)
    if len(rows) != gambler.ROWS or any(row.label or row.down for row in rows):
        raise OtherGame("Gambler's has four lines of 13 cards, face up")
    needed = [card for card in DECK if card not in _ACES]
    _check_deck(dict.fromkeys(rows, gambler.COLUMNS), needed, has_boxes=True)
    for row in rows:
        if len(row.up) != gambler.COLUMNS:
            raise BadDeal(f"line {row.line}: it has {len(row.up)} places, and a row has 13")
    places = [card for row in rows for card in row.up]
    return tuple(card if card in needed else None for card in places)


def _is_card(word: str) -> bool:
    return word in DECK or word == BOX


def _label_and_words(line: str) -> tuple[str, list[str]]:
    """Split a line at its colon and its spaces, and spell its cards as we do: 10♦ is TD."""
    plain = line.upper().translate(_PLAIN_SIGNS).replace("10", "T")
    found = re.match(_LABEL_AND_REST, plain)
    assert found
    label, rest = found.groups(default="")
    return label, rest.split()


def _rows(text: str) -> list[Row]:
    """The lines of a board that have cards on them, and its talon even if that has none."""
    rows = [_row(number, line) for number, line in enumerate(text.splitlines(), 1)]
    return [row for row in rows if row.cards or row.label == TALON]


def _row(number: int, line: str) -> Row:
    """Read one line of a board. A card in angle brackets is face down."""
    label, words = _label_and_words(line)
    if label == FOUNDATIONS:
        words = [word for word in words if not re.fullmatch(_EMPTY_FOUNDATION, word)]
    down: list[Card] = []
    up: list[Card] = []
    for word in words:
        card = word.strip("<>")
        has_stray_bracket = word not in (card, f"<{card}>")
        if not _is_card(card) or has_stray_bracket:
            raise BadDeal(f"line {number}: {word[:12]!r} is not a card")
        is_face_up = word == card
        if is_face_up:
            up.append(card)
        elif up:
            raise BadDeal(f"line {number}: {word} lies face down on a card that is face up")
        else:
            down.append(card)
    return Row(number, label, tuple(down), tuple(up))


def _check_klondike_sizes(talon: Row, piles: list[Row]) -> None:
    """Raise BadDeal if the talon or a pile has cards that no deal would give it."""
    size = len(talon.cards)
    if size > STOCK_SIZE:
        raise BadDeal(f"line {talon.line}: the talon has {size} cards, and 24 is the most")
    for pile in piles:
        if len(pile.up) != 1 or len(pile.cards) > PILES:
            rule = "a pile is dealt one card face up, on six at most face down"
            raise BadDeal(f"line {pile.line}: {rule}")


def _check_deck(usual_sizes: dict[Row, int], needed: Iterable[Card], has_boxes: bool) -> None:
    """Raise BadDeal unless the rows hold every needed card, and no card twice.

    The rows are the keys of `usual_sizes`, whose values only help to say which line is short.
    """
    rows = sorted(usual_sizes)
    faults = _cards_too_many(rows, has_boxes)
    present = {card for row in rows for card in row.cards}
    missing = [card for card in needed if card not in present]
    if missing:
        short_rows = [row for row in rows if len(row.cards) < usual_sizes[row]]
        faults.append(_missing_words(missing, short_rows))
    if faults:
        raise BadDeal("; ".join(faults[:MOST_FAULTS]))


def _cards_too_many(rows: list[Row], has_boxes: bool) -> list[str]:
    """A complaint for each card that comes a second time, and each box in a game without them."""
    first_lines: dict[Card, int] = {}
    faults = []
    for row in rows:
        for card in row.cards:
            if card == BOX:
                if not has_boxes:
                    faults.append(f"line {row.line}: {BOX} is not a card")
            elif card in first_lines:
                earlier = first_lines[card]
                faults.append(f"line {row.line}: {name(card)} is on line {earlier} already")
            else:
                first_lines[card] = row.line
    return faults


def _missing_words(missing: list[Card], short_rows: list[Row]) -> str:
    """Say which cards are missing, and from which line if one is short."""
    cards = " ".join(name(card) for card in missing[:MOST_MISSING])
    verb = "is" if len(missing) == 1 else "are"
    if short_rows:
        return f"line {short_rows[0].line} is short, and {cards} {verb} missing"
    return f"{cards} {verb} missing"
