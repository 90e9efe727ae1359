"""What must hold after any event."""

from retro.rules import gambler
from retro.rules.cards import DECK, SUITS, card_of


def played(table):
    return sum(each.hands_counted for each in table.each_set)


def whole_deck(state):
    if state.screen == "gambler":
        return sorted(filter(None, state.hand.position)) == sorted(DECK[4:])
    stock, talon, foundations, tableau, *_ = state.hand.position
    home = [
        card_of(n + 1, suit)
        for suit, top in zip(SUITS, foundations, strict=True)
        for n in range(top)
    ]
    piles = [card for down, up in tableau for card in down + up]
    return sorted([*stock, *talon, *home, *piles]) == sorted(DECK)


def money_adds_up(before, after):
    """Each change is payouts and a stake, from the old bankroll or a fresh one."""
    old, new = before.progress.tables["gambler"], after.progress.tables["gambler"]
    paid = gambler.PAY * (new.statistics.in_place - old.statistics.in_place)
    staked = bool(new.hand) and (
        not old.hand or (new.hand.deal, new.hand.moves >= old.hand.moves) != (old.hand.deal, True)
    )
    if new.bankroll == old.bankroll + paid - 50 * staked:
        return new.bankroll >= 0
    was_broke = old.bankroll + (gambler.payout(old.hand.position) if old.under_way else 0) < 50
    at_once = gambler.payout(new.hand.position) if staked and new.hand.over else 0
    return was_broke and new.bankroll == 250 - 50 * staked + at_once
