"""The harm that a card move does, other than standing in the way of the better line.

Each function gives a sentence or two, or "" if the move does not have that drawback.
"""

from retro.rules.cards import ACE, DECK, Card, name, rank
from retro.solver.coach.mistake import (
    Mistake,
    bringing_up,
    face_down,
    shifting,
    taking,
    the,
    use_of,
)
from retro.solver.coach.plays import (
    EMPTY_PILE,
    HOME,
    Play,
    are_rivals,
    blockers,
    deals_to,
    has_place,
    holds,
    twin,
)
from retro.solver.coach.view import Seen


def card_left_unturned(mistake: Mistake) -> str:
    if not mistake.before.ready_to_turn:
        return ""
    return "A face-down card was ready to turn up, and seeing it first costs nothing."


def place_of_a_blocker(mistake: Mistake) -> str:
    """The move takes the last place of a card that lies on more face-down cards than its own."""
    card, onto = mistake.played
    if onto == HOME or _better_line_does_so_too(mistake):
        return ""
    for rival, down in blockers(mistake.before).items():
        if are_rivals(card, rival) and down > mistake.frees and not has_place(mistake.after, rival):
            own = f"only {mistake.frees}" if mistake.frees else "none"
            return (
                f"{taking(mistake.played)}. So {the(rival)} is stuck on {face_down(down)}, "
                f"while {the(card)} had {own} under it."
            )
    return ""


def useful_card_shifted_away(mistake: Mistake) -> str:
    """The move puts out of reach a stock card that the better line plays, or keeps in reach."""
    if not mistake.takes_from_stock or mistake.plan_takes[:1] == [mistake.played.card]:
        return ""
    kept = {*deals_to(mistake.after_better), *(play.card for play in mistake.plan)}
    for card in mistake.out_of_reach:
        use = use_of(mistake.after, card)
        if use and card in kept:
            cause = f"{shifting(mistake.played.card)}, so {the(card)} no longer comes up."
            return f"{cause} The {name(card)} {use}."
    return ""


def host_sent_home(mistake: Mistake) -> str:
    """The move sends home a card that another, not yet on a card, may need to be built on."""
    card, onto = mistake.played
    if onto != HOME or _better_line_does_so_too(mistake):
        return ""
    if mistake.takes_from_stock and not has_place(mistake.before, card):
        return ""
    after = mistake.after
    guests = [each for each in DECK if holds(card, each) and rank(each) != ACE]
    waiting = _waiting(after, guests)
    if not waiting:
        return ""
    return (
        f"Your {name(card)} went home too soon. On a pile it could hold {the(waiting[0])}, "
        f"which {_whereabouts(after, waiting[0])}."
    )


def wrong_pile(mistake: Mistake) -> str:
    """The card goes on one of two piles, and covers the top card that matters more."""
    card, onto = mistake.played
    others = [play.onto for play in mistake.plan if play.card == card and play.is_on_a_card]
    if not mistake.played.is_on_a_card or twin(onto) not in others:
        return ""
    view = mistake.before
    choice = f"Your {name(card)} covers {the(onto)}, when it could have covered {the(twin(onto))}."
    if view.cards_due_before(onto) < view.cards_due_before(twin(onto)):
        return f"{choice} The {name(onto)} is nearer to going home."
    if view.down_under(onto) > view.down_under(twin(onto)):
        return f"{choice} The {name(onto)} has more face-down cards under it."
    return ""


def card_for_home_covered(mistake: Mistake) -> str:
    """The move covers a card that could go home, or could after one more."""
    card, onto = mistake.played
    if not mistake.played.is_on_a_card or _better_line_does_so_too(mistake):
        return ""
    due_first = mistake.before.cards_due_before(onto)
    if due_first > 1:
        return ""
    when = "was nearly ready to go home" if due_first else "was ready to go home"
    return f"Your {name(card)} covers {the(onto)}, which {when}."


def useful_card_not_brought_up(mistake: Mistake) -> str:
    """The better line takes a stock card instead, which brings up one that the move does not."""
    taken = mistake.plan_takes
    if not mistake.takes_from_stock or len(taken) != 1 or mistake.played.card in taken:
        return ""
    in_reach = deals_to(mistake.after)
    for card in deals_to(mistake.after_better):
        use = use_of(mistake.after, card)
        if use and card not in in_reach and card != mistake.played.card:
            return f"{bringing_up(taken[0], mistake.played.card, card)} The {name(card)} {use}."
    return ""


def taken_unseen(mistake: Mistake) -> str:
    """The move takes a stock card that nothing needs yet, before the rest have been seen."""
    card, onto = mistake.played
    if not mistake.takes_from_stock or not mistake.before.unseen:
        return ""
    if card in mistake.plan_takes or _helps_a_blocker(mistake):
        return ""
    haste = f"You took {the(card)} before seeing the whole stock. It frees no face-down card"
    if onto == EMPTY_PILE and _waiting_rivals(mistake.after, card):
        return f"{haste}, and another king may need that pile more."
    if onto != HOME and _waiting_rivals(mistake.after, card):
        return f"{haste}, and it takes a place that {the(twin(card))} may need."
    if mistake.before.rules.draw > 1:
        return f"{haste}, and it shifts the groups of three, which may hide a card you need."
    return f"{haste}, and it would have come round again."


def chosen_unseen(mistake: Mistake) -> str:
    """The move settles which card gets a place, when it was better to see the stock first."""
    card, onto = mistake.played
    rivals = _waiting_rivals(mistake.after, card)
    if mistake.plan or not mistake.before.unseen or onto == HOME or not rivals:
        return ""
    return (
        f"{taking(mistake.played)} before you have seen the whole stock. "
        f"The {name(rivals[0])} may need that place more."
    )


def place_taken_for_nothing(mistake: Mistake) -> str:
    """A card that frees nothing takes the last place of a rival that still needs one."""
    if mistake.played.onto == HOME or mistake.frees or _helps_a_blocker(mistake):
        return ""
    rivals = _waiting_rivals(mistake.after, mistake.played.card)
    if not rivals or _better_line_does_so_too(mistake):
        return ""
    return (
        f"{taking(mistake.played)}, and frees no face-down card. "
        f"That shuts out {the(rivals[0])}, which {_whereabouts(mistake.after, rivals[0])}."
    )


def shallow_pile(mistake: Mistake) -> str:
    """The move frees a card, but the better line frees one where more are face down."""
    if not 0 < mistake.frees < mistake.better_frees:
        return ""
    return (
        f"Your {name(mistake.played.card)} lay on {face_down(mistake.frees)}, but "
        f"{the(mistake.plan[-1].card)} lies on {mistake.better_frees}, and could be moved too. "
        "The deeper pile comes first."
    )


DRAWBACKS = (  # The most telling is first.
    card_left_unturned,
    place_of_a_blocker,
    useful_card_shifted_away,
    wrong_pile,
    taken_unseen,
    host_sent_home,
    useful_card_not_brought_up,
    card_for_home_covered,
    shallow_pile,
    chosen_unseen,
    place_taken_for_nothing,
)


def _better_line_does_so_too(mistake: Mistake) -> bool:
    """Whether the better line has the same drawback, as it makes the same play or its twin's."""
    card, onto = mistake.played
    twin_is_from_stock = twin(card) in mistake.plan_takes
    if onto != HOME and twin_is_from_stock and Play(twin(card), onto) in mistake.plan:
        return True
    plays_of_the_card = [play for play in mistake.plan if play.card == card]
    return plays_of_the_card[:1] == [mistake.played]


def _helps_a_blocker(mistake: Mistake) -> bool:
    """Whether the move gives a place, on a pile or at home, to a card on face-down cards."""
    before, after = mistake.before, mistake.after
    for card in blockers(after):
        gains_a_pile = has_place(after, card) and not has_place(before, card)
        gains_its_home = after.cards_due_before(card) == 0 < before.cards_due_before(card)
        if gains_a_pile or gains_its_home:
            return True
    return False


def _waiting_rivals(view: Seen, card: Card) -> list[Card]:
    """The cards that want the same places as this one, are waiting, and now have none."""
    rivals = [other for other in DECK if are_rivals(card, other) and not has_place(view, other)]
    return _waiting(view, rivals)


def _waiting(view: Seen, cards: list[Card]) -> list[Card]:
    """The cards that may yet need a place: first those on face-down cards, then those in the stock,
    then those unseen."""
    on_face_down = [card for card in blockers(view) if card in cards]
    in_stock = [card for card in cards if view.is_in_stock(card)]
    return on_face_down + in_stock + [card for card in cards if not view.has_shown(card)]


def _whereabouts(view: Seen, card: Card) -> str:
    """Where a waiting card is, as in "is still in the stock"."""
    if card in blockers(view):
        return f"lies on {face_down(blockers(view)[card])}"
    return "is still in the stock" if view.is_in_stock(card) else "has yet to turn up"
