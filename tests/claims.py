"""Checks each sentence of a review's reason against the cards, with the rules and nothing else.

Each claim is a pattern and a check. A sentence that fits no pattern fails.
"""

import re
from contextlib import suppress
from functools import reduce
from itertools import accumulate

from retro.rules.cards import DECK, SUITS, Refusal, is_red, name, rank, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TABLEAU,
    TALON,
    Move,
    Pile,
    builds_on,
    goes_home,
    moving,
    play,
)

CARD = "((?:10|[2-9AJQK])[♣♦♥♠])"
DOWN = r"(a|\d) face-down cards?"
BY_NAME = {name(card): card for card in DECK}
CLAIMS = {}


class Case:
    """A move, the better line, and the positions that they lead to, with no new card turned."""

    def __init__(self, before, move, better):
        self.before, self.move, self.better = before, move, better
        self.after = unturned(before, play(before, move))
        self.card = None if move == DEAL else moving(before, move)[0]
        self.covered = before.pile(move.to).up[-1:] if move.to in TABLEAU else ()
        steps = zip(accumulate(better, play, initial=before), better, strict=False)
        self.plays = [(moving(at, m)[0], at, m) for at, m in steps if is_a_play(m)]
        self.better_cards = [card for card, _, _ in self.plays]


def is_a_play(move):
    return move != DEAL and not move.turns_card_up


def unturned(before, after):
    piles = zip(before.tableau, after.tableau, strict=True)
    tableau = tuple(Pile(was.down, ()) if now.down != was.down else now for was, now in piles)
    return after._replace(tableau=tableau)


def coming_up(position):
    """The cards that sixty clicks on the stock bring to the top."""
    tops = set(position.talon[-1:])
    for _ in range(60 if position.stock or position.talon else 0):
        position = play(position, DEAL)
        tops.update(position.talon[-1:])
    return tops


def hidden(position):
    return {*position.stock[: position.unseen]}.union(*(pile.down for pile in position.tableau))


def lies_on(position, card):
    return sum(len(down) for down, up in position.tableau if up[:1] == (card,))


def fits(position, card):
    return any(builds_on(card, pile) for pile in position.tableau)


def goes_on(card, host):
    return builds_on(card, Pile((), (host,)))


def due_before(position, card):
    return rank(card) - 1 - position.foundations[SUITS.index(suit(card))]


def playing(position, card, to_home):
    """The position after a card is played, with any dealing, or None if it cannot be."""
    if card in coming_up(position):
        while position.talon[-1:] != (card,):
            position = play(position, DEAL)
    for source in (TALON, *TABLEAU, *FOUNDATIONS):
        for to in [FOUNDATION] if to_home else [pile for pile in TABLEAU if pile != source]:
            with suppress(Refusal):
                if moving(position, Move(source, to))[0] == card:
                    return unturned(position, play(position, Move(source, to)))
    return None


def claim(pattern):
    def enter(check):
        CLAIMS[pattern.replace("@", CARD).replace("#", DOWN)] = check

    return enter


def as_value(word):
    if word in BY_NAME:
        return BY_NAME[word]
    counts = {"a": 1, "none": 0}
    return int(word) if word and word.isdigit() else counts.get(word, word)


def false_sentences(why, before, move, better):
    """The sentences of a reason that are not true, or that no claim covers."""
    case = Case(before, move, better)
    return [each for each in why.rstrip(".").split(". ") if not is_true(each, case)]


def is_true(sentence, case):
    for pattern, check in CLAIMS.items():
        if found := re.fullmatch(pattern, sentence):
            return check(case, *map(as_value, found.groups()))
    return False


@claim("Taking the @ shifts the stock's groups of three, so the @ no longer comes up")
def _(case, taken, lost):
    is_lost = lost in coming_up(case.before) - coming_up(case.after)
    return case.move.source == TALON and taken == case.card != lost and is_lost


@claim("Taking the @ shifts the stock's groups of three, so the @ no longer comes up after the @")
def _(case, taken, lost, earlier):
    position = case.after
    for card, _, move in case.plays[: case.better_cards.index(lost)]:
        position = playing(position, card, move.to == FOUNDATION) or position
    is_played_first = case.better_cards.index(earlier) < case.better_cards.index(lost)
    is_lost = lost not in coming_up(position) | coming_up(case.after)
    return taken == case.card and is_played_first and is_lost


@claim("Taking the @, not the @, would have made the @ come up in the stock")
def _(case, other, taken, gained):
    [(_, at, move)] = [each for each in case.plays if each[0] == other][:1]
    is_gained = gained in coming_up(play(at, move)) - coming_up(case.after)
    return taken == case.card and move.source == TALON and is_gained


@claim("Dealing on buries the @, and it does not come up next time round")
def _(case, top):
    return case.move == DEAL and case.before.talon[-1] == top and top not in coming_up(case.after)


@claim("Dealing on buries the @ and the @ under it")
def _(case, top, under):
    return case.move == DEAL and case.before.talon[-2:] == (under, top)


@claim("Both could have gone home, and neither comes up next time round")
def _(case):
    both_home = reduce(play, [Move(TALON, FOUNDATION)] * 2, case.before)
    return both_home and not coming_up(case.after) & set(case.before.talon[-2:])


@claim("With the @, you could move the @ off #")
def _(case, host, card, down):
    last, at, move = case.plays[-1]
    return last == card and at.pile(move.to).up[-1] == host and lies_on(at, card) == down


@claim("Playing the @ leads to moving the @ off #")
def _(case, first, card, down):
    *earlier, last = case.better_cards
    return first in earlier and last == card and lies_on(case.before, card) == down


@claim("Sending the @ home would have led to freeing a face-down card")
def _(case, card):
    goes = any(each == card and move.to == FOUNDATION for each, _, move in case.plays)
    return goes and lies_on(case.before, case.better_cards[-1])


@claim("Left free, the @ could have gone home")
def _(case, card):
    return any(each == card and move.to == FOUNDATION for each, _, move in case.plays)


@claim("So the @ stays on #")
def _(case, card, down):
    return lies_on(case.after, card) == down


@claim("The @ is next to go home")
def _(case, card):
    return goes_home(card, case.after)


@claim("The @ could hold the @, which lies on #")
def _(case, host, card, down):
    return goes_on(card, host) and lies_on(case.after, card) == down and fits(case.after, host)


def takes(case, card, host):
    """Whether the move put this card on this host or, with none, on the last empty pile."""
    if host:
        return card == case.card and case.covered == (host,)
    return card == case.card and not case.covered and Pile((), ()) not in case.after.tableau


def wants_the_place(case, rival):
    return rival != case.card and builds_on(rival, case.before.pile(case.move.to))


TAKES = "Your @ takes the (?:place on the @|last empty pile)"


@claim(TAKES)
def _(case, card, host):
    return takes(case, card, host)


@claim(f"{TAKES}, which the @ needed")
def _(case, card, host, rival):
    return takes(case, card, host) and wants_the_place(case, rival) and rival in case.better_cards


@claim(f"{TAKES}, and frees no face-down card")
def _(case, card, host):
    return takes(case, card, host) and not lies_on(case.before, card)


@claim(f"{TAKES} before you have seen the whole stock")
def _(case, card, host):
    return takes(case, card, host) and case.before.unseen


@claim(r"So the @ is stuck on #, while the @ had (?:only )?(\d|none) under it")
def _(case, rival, down, card, own):
    is_stuck = wants_the_place(case, rival) and not fits(case.after, rival)
    return is_stuck and lies_on(case.before, rival) == down > own == lies_on(case.before, card)


WHERE = f"(?:lies on {DOWN}|(is still in the stock)|(has yet to turn up))"


def is_there(case, card, down, in_stock, unseen):
    if unseen:
        return card in hidden(case.before)
    if in_stock:
        return card in {*case.after.stock, *case.after.talon} - hidden(case.before)
    return lies_on(case.after, card) == down


@claim(f"That shuts out the @, which {WHERE}")
def _(case, rival, *where):
    is_shut_out = wants_the_place(case, rival) and not fits(case.after, rival)
    return is_shut_out and is_there(case, rival, *where)


@claim("The @ may need that place more")
def _(case, rival):
    return wants_the_place(case, rival) and due_before(case.after, rival) >= 0


@claim("You took the @ before seeing the whole stock")
def _(case, card):
    return case.before.talon[-1] == card == case.card and case.before.unseen


def frees_nothing(case):
    blockers = [up[0] for down, up in case.after.tableau if down and up]
    return not any(fits(case.after, card) and not fits(case.before, card) for card in blockers)


@claim("It frees no face-down card, and it takes a place that the @ may need")
def _(case, rival):
    is_out = due_before(case.after, rival) >= 0
    return frees_nothing(case) and wants_the_place(case, rival) and is_out


@claim("It frees no face-down card, and another king may need that pile more")
def _(case):
    laid = [up[0] for down, up in case.after.tableau if up and not down and rank(up[0]) == 13]
    return frees_nothing(case) and takes(case, case.card, None) and len(laid) < 4


@claim("It frees no face-down card, and it shifts the groups of three, which may hide a card .*")
def _(case):
    def next_pass(position):
        order = position.talon + position.stock[::-1]
        return {*order[2::3], order[-1]}

    is_shifted = case.before.rules.draw == 3 and next_pass(case.before) != next_pass(case.after)
    return frees_nothing(case) and is_shifted


@claim("It frees no face-down card, and it would have come round again")
def _(case):
    return frees_nothing(case) and case.card in coming_up(play(case.before, DEAL))


@claim("The @ could have gone on the @")
def _(case, card, host):
    return (host,) in hosts_in_the_better_line(case, card)


def hosts_in_the_better_line(case, card):
    builds = [(at, move) for each, at, move in case.plays if each == card and move.to in TABLEAU]
    return [at.pile(move.to).up[-1:] for at, move in builds]


@claim("With the @ gone home, the @ cannot go on it")
def _(case, host, card):
    return host == case.card and case.move.to == FOUNDATION and goes_on(card, host)


@claim("Your @ went home too soon")
def _(case, card):
    return card == case.card and case.move.to == FOUNDATION


@claim(f"On a pile it could hold the @, which {WHERE}")
def _(case, guest, *where):
    could_be_on_a_pile = case.move.source in TABLEAU or fits(case.before, case.card)
    return could_be_on_a_pile and goes_on(guest, case.card) and is_there(case, guest, *where)


@claim("Your @ covers the @")
def _(case, card, host):
    return takes(case, card, host)


@claim("Your @ covers the @, which (was ready|was nearly ready) to go home")
def _(case, card, host, when):
    return takes(case, card, host) and due_before(case.before, host) == (when != "was ready")


@claim("Your @ covers the @, when it could have covered the @")
def _(case, card, host, other):
    return takes(case, card, host) and (other,) in hosts_in_the_better_line(case, card)


def other_host(case, host):
    [other] = [c for c in DECK if c != host and (rank(c), is_red(c)) == (rank(host), is_red(host))]
    return other


@claim("The @ is nearer to going home")
def _(case, host):
    return due_before(case.before, host) < due_before(case.before, other_host(case, host))


@claim("The @ has more face-down cards under it")
def _(case, host):
    def under(card):
        return sum(len(down) for down, up in case.before.tableau if card in up)

    return under(host) > under(other_host(case, host))


@claim(r"Your @ lay on #, but the @ lies on (\d), and could be moved too")
def _(case, card, own, other, down):
    depths = lies_on(case.before, card), lies_on(case.before, other)
    return card == case.card and depths == (own, down) and case.better_cards[-1] == other


@claim("The deeper pile comes first")
def _(case):
    return lies_on(case.before, case.better_cards[-1]) > lies_on(case.before, case.card)


@claim("A face-down card was ready to turn up, and seeing it first costs nothing")
def _(case):
    return any(down and not up for down, up in case.before.tableau)
