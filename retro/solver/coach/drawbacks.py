"""The harm that a card move does, other than standing in the way of the better line.

Each function gives a fault, or None if the move does not have that drawback.
"""

from retro.rules.cards import ACE, DECK, Card, name, rank
from retro.rules.habits import Habit
from retro.solver.coach.mistake import (
    Fault,
    Mistake,
    Shift,
    bringing_up,
    face_down,
    shifting,
    shifting_later,
    taking,
    the,
    use_of,
)
from retro.solver.coach.plays import (
    EMPTY_PILE,
    HOME,
    Play,
    after_play,
    are_rivals,
    blockers,
    deals_to,
    has_place,
    holds,
    twin,
)
from retro.solver.coach.view import Seen


def card_left_unturned(mistake: Mistake) -> Fault | None:
    if not mistake.before.ready_to_turn:
        return None
    return Fault("A face-down card was ready to turn up, and seeing it first costs nothing.")


def place_of_a_blocker(mistake: Mistake) -> Fault | None:
    """The move takes the last place of a card that lies on more face-down cards than its own."""
    card, onto = mistake.played
    if onto == HOME or _better_line_does_so_too(mistake):
        return None
    for rival, down in blockers(mistake.before).items():
        if down > mistake.frees and rival in _waiting_rivals(mistake.after, card):
            own = f"only {mistake.frees}" if mistake.frees else "none"
            sentence = (
                f"{taking(mistake.played)}. So {the(rival)} is stuck on {face_down(down)}, "
                f"while {the(card)} had {own} under it."
            )
            habit = Habit.DEEP if mistake.frees else Habit.DIG
            return Fault(sentence, habit, waiting=_keeping_for(mistake, rival))
    return None


def useful_card_shifted_away(mistake: Mistake) -> Fault | None:
    """The move puts out of reach a stock card that the better line plays, or keeps in reach."""
    if not mistake.takes_from_stock or mistake.plan_takes[:1] == [mistake.played.card]:
        return None
    kept = {*deals_to(mistake.after_better), *(play.card for play in mistake.plan)}
    for card in mistake.out_of_reach:
        use = use_of(mistake.after, card)
        if use and card in kept:
            return _shifted_away(mistake, card, use)
    return None


def host_sent_home(mistake: Mistake) -> Fault | None:
    """The move sends home a card that another, not yet on a card, may need to be built on."""
    card, onto = mistake.played
    if onto != HOME or _better_line_does_so_too(mistake):
        return None
    if mistake.takes_from_stock and not has_place(mistake.before, card):
        return None
    after = mistake.after
    if after_play(after, Play(card, EMPTY_PILE)):
        return None  # It can come straight back to some pile.
    guests = [each for each in DECK if holds(card, each) and rank(each) != ACE]
    waiting = _waiting(after, guests)
    if not waiting:
        return None
    sentence = (
        f"Your {name(card)} went home too soon. On a pile it could hold {the(waiting[0])}, "
        f"which {_whereabouts(after, waiting[0])}."
    )
    return Fault(sentence, Habit.HOME, waiting=f"keep {the(card)} out, to hold {the(waiting[0])}.")


def wrong_pile(mistake: Mistake) -> Fault | None:
    """The card goes on one of two piles, and covers the top card that matters more."""
    card, onto = mistake.played
    others = [play.onto for play in mistake.plan if play.card == card and play.is_on_a_card]
    if not mistake.played.is_on_a_card or twin(onto) not in others:
        return None
    view = mistake.before
    choice = f"Your {name(card)} covers {the(onto)}, when it could have covered {the(twin(onto))}."
    if view.cards_due_before(onto) < view.cards_due_before(twin(onto)):
        return Fault(f"{choice} The {name(onto)} is nearer to going home.")
    if view.down_under(onto) > view.down_under(twin(onto)):
        return Fault(f"{choice} The {name(onto)} has more face-down cards under it.")
    return None


def card_for_home_covered(mistake: Mistake) -> Fault | None:
    """The move covers a card that could go home, or could after one more."""
    card, onto = mistake.played
    if not mistake.played.is_on_a_card or _better_line_does_so_too(mistake):
        return None
    due_first = mistake.before.cards_due_before(onto)
    if due_first > 1:
        return None
    when = "was nearly ready to go home" if due_first else "was ready to go home"
    sentence = f"Your {name(card)} covers {the(onto)}, which {when}."
    return Fault(sentence, waiting=_keeping_uncovered(mistake))


def useful_card_not_brought_up(mistake: Mistake) -> Fault | None:
    """The better line takes a stock card instead, which brings up one that the move does not."""
    taken = mistake.plan_takes
    if not mistake.takes_from_stock or len(taken) != 1 or mistake.played.card in taken:
        return None
    if mistake.after_both and not are_rivals(taken[0], mistake.played.card):
        return None  # That card can still be taken.
    in_reach = deals_to(mistake.after)
    for card in deals_to(mistake.after_better):
        use = use_of(mistake.after, card)
        if use and card not in in_reach and card != mistake.played.card:
            cause = bringing_up(taken[0], mistake.played.card, card)
            shift = Shift(mistake.after_better, mistake.after)
            return Fault(f"{cause} The {name(card)} {use}.", Habit.THREES, shift)
    return None


def taken_unseen(mistake: Mistake) -> Fault | None:
    """The move takes a stock card before the rest have been seen, and so runs a risk."""
    card, onto = mistake.played
    if not mistake.takes_from_stock or not mistake.before.unseen or card in mistake.plan_takes:
        return None
    haste = f"You took {the(card)} before seeing the whole stock."
    rivals = _waiting_rivals(mistake.after, card)
    harmless = f"leave {the(card)} in the stock, where it blocks nothing, and see the rest."
    if onto != HOME and rivals and not _helps_a_blocker(mistake):
        return Fault(f"{haste} {_stranding(mistake, rivals[0])}", Habit.LOOK, waiting=harmless)
    if mistake.before.rules.draw > 1:
        risk = "That shifts the stock's groups of three, and may bury a card that you need."
        waiting = "see the whole stock first. Until you take a card, the same ones come up again."
        return Fault(f"{haste} {risk}", Habit.LOOK, waiting=waiting)
    if mistake.played.is_on_a_card and not _helps_a_blocker(mistake):
        sentence = f"{haste} It frees no face-down card. {_covering(mistake)}"
        return Fault(sentence, Habit.LOOK, waiting=harmless)
    return None


def chosen_unseen(mistake: Mistake) -> Fault | None:
    """The move settles which card gets a place, when it was better to see the stock first."""
    card, onto = mistake.played
    rivals = _waiting_rivals(mistake.after, card)
    if not mistake.before.unseen or onto == HOME or not rivals or _better_line_does_so_too(mistake):
        return None
    if rivals[0] in blockers(mistake.before):
        return None  # It lies on no more face-down cards, so the choice was a sound habit.
    haste = f"You moved {the(card)} before seeing the whole stock."
    waiting = f"look in the stock first, to see whether {the(rivals[0])} needs that place more."
    return Fault(f"{haste} {_leaving_no_place(mistake, rivals[0])}", Habit.LOOK, waiting=waiting)


def place_taken_for_nothing(mistake: Mistake) -> Fault | None:
    """A card that frees nothing takes the last place of a rival that still needs one."""
    if mistake.played.onto == HOME or mistake.frees or _helps_a_blocker(mistake):
        return None
    rivals = _waiting_rivals(mistake.after, mistake.played.card)
    if not rivals or _better_line_does_so_too(mistake):
        return None
    waste = f"Your {name(mistake.played.card)} fits, but it frees no face-down card."
    habit = Habit.DIG if mistake.better_frees else None
    sentence = f"{waste} {_stranding(mistake, rivals[0])}"
    return Fault(sentence, habit, waiting=_keeping_for(mistake, rivals[0]))


def card_that_fits_shifted_away(mistake: Mistake) -> Fault | None:
    """The better line can follow the move, but a card that then fits no longer comes up."""
    lost, kept = mistake.after_both, mistake.after_better
    if not mistake.takes_from_stock or not lost:
        return None
    taken = mistake.played.card
    in_reach = {*deals_to(lost), *deals_to(mistake.after)}
    for card in deals_to(kept):
        place = _fitting(kept, card)
        if card == taken or card in in_reach or not place:
            continue
        if card in mistake.out_of_reach:
            return _shifted_away(mistake, card, f"could soon {place}")
        sentence = f"{shifting_later(taken, card)} The {name(card)} could soon {place}."
        return Fault(sentence, Habit.THREES, Shift(kept, lost))
    return None


def any_card_shifted_away(mistake: Mistake) -> Fault | None:
    """The move puts out of reach a card that the better line keeps in reach, with no use as yet."""
    if not mistake.takes_from_stock or mistake.played.card in mistake.plan_takes:
        return None
    lost = [card for card in mistake.out_of_reach if card in deals_to(mistake.after_better)]
    if not lost:
        return None
    needed_soonest = min(lost, key=mistake.after.cards_due_before)
    return _shifted_away(mistake, needed_soonest, "may be needed later")


def covered_for_nothing(mistake: Mistake) -> Fault | None:
    """A stock card that nothing needs yet is put on another."""
    card = mistake.played.card
    if not mistake.takes_from_stock or not mistake.played.is_on_a_card:
        return None
    if _helps_a_blocker(mistake) or _better_line_does_so_too(mistake):
        return None
    sentence = f"Your {name(card)} fits, but it frees no face-down card. {_covering(mistake)}"
    habit = Habit.DIG if mistake.better_frees else None
    return Fault(sentence, habit, waiting=_keeping_uncovered(mistake))


def shallow_pile(mistake: Mistake) -> Fault | None:
    """The move frees a card, but stops the better line from freeing one in a deeper pile."""
    if not mistake.stops_the_dig or not 0 < mistake.frees < mistake.better_frees:
        return None
    sentence = (
        f"Your {name(mistake.played.card)} lay on {face_down(mistake.frees)}, but "
        f"{the(mistake.plan[-1].card)} lies on {mistake.better_frees}. "
        "Your move spoils the way to that deeper pile."
    )
    return Fault(sentence, Habit.DEEP)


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
    card_that_fits_shifted_away,
    any_card_shifted_away,
    covered_for_nothing,
)


def _shifted_away(mistake: Mistake, card: Card, use: str) -> Fault:
    taken = mistake.played.card
    sentence = f"{shifting(taken, card)} The {name(card)} {use}."
    waiting = f"leave {the(taken)} for now, so {the(card)} still comes up."
    return Fault(sentence, Habit.THREES, mistake.shift, waiting)


def _fitting(view: Seen, card: Card) -> str:
    """Where a card can be played, as in "go home". "" if nowhere."""
    if view.cards_due_before(card) == 0:
        return "go home"
    return "fit on a pile" if has_place(view, card) else ""


def _leaving_no_place(mistake: Mistake, rival: Card) -> str:
    """A sentence on a card that wanted the place which the move has taken."""
    where = _whereabouts(mistake.after, rival)
    return f"It {_filling(mistake)}, the only place for {the(rival)}, which {where}."


def _stranding(mistake: Mistake, rival: Card) -> str:
    """The same, but of an unseen card it says what the risk is."""
    if mistake.after.has_shown(rival):
        return _leaving_no_place(mistake, rival)
    risk = "it has nowhere to go, and blocks the cards under it"
    return f"It {_filling(mistake)}, so if {the(rival)} turns up on a pile, {risk}."


def _filling(mistake: Mistake) -> str:
    onto = mistake.played.onto
    return "fills the last empty pile" if onto == EMPTY_PILE else f"covers {the(onto)}"


def _covering(mistake: Mistake) -> str:
    return f"It covers {the(mistake.played.onto)}, which cannot go home until it is uncovered."


def _keeping_for(mistake: Mistake, rival: Card) -> str:
    return f"leave {the(mistake.played.card)}, and keep that place for {the(rival)}."


def _keeping_uncovered(mistake: Mistake) -> str:
    card, onto = mistake.played
    return f"leave {the(card)} for now, and keep {the(onto)} uncovered."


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
    """The cards that want the same places as this one, are waiting, and have nowhere to go."""
    rivals = [other for other in DECK if are_rivals(card, other) and not has_place(view, other)]
    return _waiting(view, [rival for rival in rivals if view.cards_due_before(rival) > 0])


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
