"""Checks each sentence of a review's reason against the cards, with the rules and nothing else.

Each claim is a pattern and a check. A sentence that fits no pattern fails.
"""

import re
from contextlib import suppress
from functools import reduce
from itertools import accumulate

from retro.rules.cards import DECK, KING, SUITS, Refusal, is_red, name, rank, suit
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
        self.after_better = unturned(before, reduce(play, better, before))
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


def are_rivals(card, other):
    return rank(card) == rank(other) and (rank(card) == KING or is_red(card) == is_red(other))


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
        return check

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


SHIFTS = "Taking the @ shifts the stock's groups of three"


@claim(f"{SHIFTS}, so the @ no longer comes up")
def _(case, taken, lost):
    is_lost = lost in coming_up(case.before) - coming_up(case.after)
    return case.move.source == TALON and taken == case.card != lost and is_lost


@claim(f"{SHIFTS}, so the better moves no longer bring up the @")
def _(case, taken, lost):
    count = case.better_cards.index(lost) if lost in case.better_cards else len(case.plays)
    position = case.after
    for card, _, move in case.plays[:count]:
        stands_in = are_rivals(card, taken) and card in case.before.stock + case.before.talon
        if not (stands_in and move.to in TABLEAU and case.move.to in TABLEAU):
            position = playing(position, card, move.to == FOUNDATION) or position
    better_way = case.plays[count][1] if count < len(case.plays) else case.after_better
    return taken == case.card and lost in coming_up(better_way) - coming_up(position)


@claim("You took the @ from the stock, but taking the @ would have made the @ come up")
def _(case, taken, other, gained):
    return taken == case.card and case.move.source == TALON and brings_up(case, other, gained)


def brings_up(case, taken, gained):
    [(_, at, move)] = [each for each in case.plays if each[0] == taken][:1]
    return move.source == TALON and gained in coming_up(play(at, move)) - coming_up(case.after)


@claim("Taking the @ brings up the @, which leads to moving the @ off #")
def _(case, taken, gained, card, down):
    return brings_up(case, taken, gained) and leads_to(case, gained, card, down)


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


def leads_to(case, first, card, down):
    """Whether the better line goes from one card to freeing another, and the move stops that."""
    *earlier, last = case.better_cards
    is_freed = last == card and lies_on(case.before, card) == down
    return first in earlier and is_freed and not can_follow(case)


def can_follow(case):
    """Whether the better line's plays can all be made after the move."""
    position = case.after
    for card, _, move in case.plays:
        position = position and playing(position, card, move.to == FOUNDATION)
    return position is not None


@claim("With the @, you could move the @ off #")
def _(case, host, card, down):
    _, at, move = case.plays[-1]
    return at.pile(move.to).up[-1] == host and leads_to(case, host, card, down)


claim("Playing the @ leads to moving the @ off #")(leads_to)


@claim("The @ could have gone home")
def goes_home_in_the_better_line(case, card):
    return any(each == card and move.to == FOUNDATION for each, _, move in case.plays)


@claim("The @ could soon (go home|fit on a pile)")
def _(case, card, how):
    return goes_home(card, case.after_better) if how == "go home" else fits(case.after_better, card)


@claim("The @ may be needed later")
def _(case, card):
    return card in case.after.stock + case.after.talon


@claim("So the @ is left in the stock with nowhere to go")
def _(case, card):
    has_a_place = fits(case.after, card) or goes_home(card, case.after)
    return card in case.after.stock + case.after.talon and not has_a_place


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


FILLS = "It (?:covers the @|fills the last empty pile)"


@claim(f"{FILLS}, the only place for the @, which {WHERE}")
def leaves_no_place(case, host, rival, *where):
    has_a_place = fits(case.after, rival) or goes_home(rival, case.after)
    is_shut_out = wants_the_place(case, rival) and not has_a_place
    return takes(case, case.card, host) and is_shut_out and is_there(case, rival, *where)


@claim(
    f"{FILLS}, so if the @ turns up on a pile, it has nowhere to go, and blocks the cards under it"
)
def _(case, host, rival):
    return leaves_no_place(case, host, rival, None, False, True)


@claim("It covers the @, which cannot go home until it is uncovered")
def _(case, host):
    return takes(case, case.card, host)


@claim("You (took|moved) the @ before seeing the whole stock")
def _(case, verb, card):
    verb_fits = verb == "moved" or case.move.source == TALON
    return card == case.card and case.before.unseen and verb_fits


@claim("It frees no face-down card")
def frees_nothing(case):
    blockers = [up[0] for down, up in case.after.tableau if down and up]
    helps = any(fits(case.after, card) and not fits(case.before, card) for card in blockers)
    return not helps and not lies_on(case.before, case.card)


@claim("Your @ fits, but it frees no face-down card")
def _(case, card):
    return card == case.card and frees_nothing(case)


@claim("That shifts the stock's groups of three, and may bury a card that you need")
def _(case):
    def next_pass(position):
        order = position.talon + position.stock[::-1]
        return {*order[2::3], order[-1]}

    return case.before.rules.draw == 3 and next_pass(case.before) != next_pass(case.after)


@claim("The @ could have gone on the @")
def _(case, card, host):
    return (host,) in hosts_in_the_better_line(case, card)


def hosts_in_the_better_line(case, card):
    builds = [(at, move) for each, at, move in case.plays if each == card and move.to in TABLEAU]
    return [at.pile(move.to).up[-1:] for at, move in builds]


@claim("Your @ went home too soon: the @ needed to go on it")
def _(case, host, card):
    is_needed = (host,) in hosts_in_the_better_line(case, card)
    return host == case.card and case.move.to == FOUNDATION and is_needed


@claim("Your @ covers the @ at home, so that it cannot come back to a pile")
def _(case, card, under):
    could_come_back = under in case.better_cards and due_before(case.before, under) == -1
    return card == case.card and could_come_back and due_before(case.after, under) == -2


@claim("Your @ went home too soon")
def _(case, card):
    return card == case.card and case.move.to == FOUNDATION


@claim(f"On a pile it could hold the @, which {WHERE}")
def _(case, guest, *where):
    could_be_on_a_pile = case.move.source in TABLEAU or fits(case.before, case.card)
    return could_be_on_a_pile and goes_on(guest, case.card) and is_there(case, guest, *where)


@claim("Your @ covers the @, which could have gone home")
def _(case, card, host):
    return takes(case, card, host) and goes_home_in_the_better_line(case, host)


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


@claim(r"Your @ lay on #, but the @ lies on (\d)")
def _(case, card, own, other, down):
    depths = lies_on(case.before, card), lies_on(case.before, other)
    return card == case.card and depths == (own, down) and case.better_cards[-1] == other


@claim("Your move spoils the way to that deeper pile")
def _(case):
    is_deeper = lies_on(case.before, case.better_cards[-1]) > lies_on(case.before, case.card)
    return is_deeper and not can_follow(case)


@claim("A face-down card was ready to turn up, and seeing it first costs nothing")
def _(case):
    return any(down and not up for down, up in case.before.tableau)
