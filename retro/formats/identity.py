"""Where a hand's identity comes from, when the machine has not given it one (P6)."""

from zlib import crc32

from retro.machine.hand import AnyHand

_LAST_DERIVED = 2**32
_CHOICES = 9 * 10**11  # With room to count on, within the numbers that a file may hold.


def derived(*content: object) -> int:
    """An identity that is the same wherever and whenever it is worked out from this content."""
    return 1 + crc32(repr(content).encode())


def as_a_friends(hand: AnyHand) -> int:
    """The identity that a hand has once it is received, the same however often it is sent."""
    origin = hand.id or list(hand.log)
    return derived(origin, hand.rules, hand.moves, hand.cards())


def is_derived(hand_id: int) -> bool:
    """Whether an identity was worked out, so that the same hand may have another elsewhere."""
    return hand_id <= _LAST_DERIVED


def chosen_by(number: int) -> int:
    """An identity that is not a derived one, chosen by any large number."""
    return _LAST_DERIVED + 1 + number % _CHOICES
