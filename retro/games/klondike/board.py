"""The Klondike table: where its piles lie."""

from retro.games.klondike.clicks import FINISH, KlondikeHand
from retro.geometry import Rect
from retro.machine.hand import Clicks
from retro.machine.table import Place
from retro.machine.wins import WinTable
from retro.rules.cards import SUIT_SIGNS, SUITS, card_of, suit
from retro.rules.klondike import DEAL, FOUNDATION, FOUNDATIONS, STOCK, TABLEAU, TALON, moving
from retro.ui.shell.requests import HINT, PEEK, RETRY, REVIEW
from retro.ui.video.piles import COLUMN, TOP, Anchor, Fan, PileBoard


class KlondikeBoard(PileBoard[KlondikeHand]):
    ANCHORS = {
        STOCK: Anchor(2, TOP),
        TALON: Anchor(2, 59, shows=3),
        **{pile: Anchor(39 + 35 * at, TOP, COLUMN) for at, pile in enumerate(TABLEAU)},
        **{box: Anchor(285, TOP + 47 * at) for at, box in enumerate(FOUNDATIONS)},
    }
    KEYS = {
        **dict(zip("1234567", TABLEAU, strict=True)),
        "d": STOCK,
        "pad-right": STOCK,
        "t": TALON,
        "f": FINISH,
        "p": PEEK,
    }

    def fans(self, hand: KlondikeHand) -> dict[str, Fan]:
        """Each pile's face-down and face-up cards, with the sign that shows when it is empty."""
        position = hand.position
        fans = {}
        for name, pile in zip(TABLEAU, position.tableau, strict=True):
            fans[name] = Fan(pile.down, pile.up, sign="K")
        fans[STOCK] = Fan(down=position.stock, sign="↑" if position.talon else "")
        fans[TALON] = Fan(up=position.talon, squared=position.rules.draw == 1)
        for name, letter, top in zip(FOUNDATIONS, SUITS, position.foundations, strict=True):
            home = tuple(card_of(rank, letter) for rank in range(1, top + 1))
            fans[name] = Fan(up=home, sign=SUIT_SIGNS[letter])
        return fans

    def help_box(self, table: WinTable[KlondikeHand]) -> tuple[str, str]:
        """The target and label of the help button: FINISH if the win is certain, RETRY on a stuck
        daily, REVIEW on any other hand that is stuck or won, and otherwise HINT."""
        hand = table.visible
        if hand.can_finish and not hand.over:
            return FINISH, "FINISH"
        if hand.stuck and table.place is Place.DAILY:
            return RETRY, "RETRY"
        if hand.stuck or hand.over:
            return REVIEW, "REVIEW"
        return HINT, "HINT"

    def hinted(self, hand: KlondikeHand, clicks: Clicks) -> list[Rect]:
        """The outlines to mark for a hint. If its clicks are one card move, they are the cards and
        where they go. Otherwise there is only the first click's pile."""
        move = hand.legal_move(clicks) if len(clicks) == 2 else None
        if not move or move == DEAL:
            return super().hinted(hand, clicks[:1])
        card = moving(hand.position, move)[0]
        to = FOUNDATIONS[SUITS.index(suit(card))] if move.to == FOUNDATION else move.to
        return [self.spot(hand, move.source, card), self.spot(hand, to)]
