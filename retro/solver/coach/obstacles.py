"""How a move gets in the way of the better line: which of its plays it stops, and why."""

from retro.rules.cards import Card, name
from retro.solver.coach.mistake import (
    Mistake,
    bringing_up,
    face_down,
    shifting,
    taking,
    the,
    use_of,
)
from retro.solver.coach.plays import HOME, Play, after_play, are_rivals, deals_to, places_for, twin
from retro.solver.coach.view import Seen


def obstacle(mistake: Mistake) -> str:
    """Try the better line after the move, and say what stops it. "" if nothing plainly does."""
    view = mistake.after
    for play in mistake.plan:
        if _is_done_by_the_move(mistake, play):
            continue
        further = after_play(view, play)
        if further is None:
            return _what_stops(mistake, view, play)
        view = further
    return ""


def buried(mistake: Mistake) -> str:
    """For a deal: the talon's top card, if it will not come up again, and any next for home."""
    if not mistake.is_a_deal or not mistake.out_of_reach:
        return ""
    *under, top = mistake.before.talon
    without_top = after_play(mistake.before, Play(top, HOME))
    can_follow = under and without_top and after_play(without_top, Play(under[-1], HOME))
    if can_follow and under[-1] not in deals_to(mistake.after):
        return (
            f"Dealing on buries {the(top)} and {the(under[-1])} under it. "
            "Both could have gone home, and neither comes up next time round."
        )
    burying = f"Dealing on buries {the(top)}, and it does not come up next time round."
    return f"{burying} {_purpose(mistake, top)}".strip()


def _is_done_by_the_move(mistake: Mistake, play: Play) -> bool:
    """Whether the move did a play's job: with that card, or with its twin from the stock."""
    if mistake.is_a_deal:
        return False
    played = mistake.played
    if HOME in (play.onto, played.onto):
        return play == played
    both_from_stock = mistake.takes_from_stock and mistake.before.is_in_stock(play.card)
    return play.card == played.card or (both_from_stock and play.card == twin(played.card))


def _what_stops(mistake: Mistake, view: Seen, play: Play) -> str:
    """Why a play cannot be made in a view, which the move and the plays before it led to."""
    if mistake.is_a_deal:
        return buried(mistake)
    played = mistake.played
    if not places_for(view, play):
        return _no_place(mistake, play)
    if view.is_in_stock(play.card):
        return _out_of_reach(mistake, play.card)
    if play.card == played.onto and play.onto == HOME:
        covering = f"Your {name(played.card)} covers {the(play.card)}."
        return f"{covering} {_going_home(mistake, play.card)}"
    return ""


def _no_place(mistake: Mistake, play: Play) -> str:
    """Why nothing takes a play's card: the move filled its place, or sent its host home."""
    played = mistake.played
    if played.onto == HOME and play.onto == played.card:
        cause = f"With {the(played.card)} gone home, {the(play.card)} cannot go on it."
        return f"{cause} {_purpose(mistake, play.card)}".strip()
    if played.onto == HOME or play.onto == HOME or not are_rivals(played.card, play.card):
        return ""
    if mistake.frees and play == mistake.plan[-1]:
        return ""  # Each frees a card, so only the depth of their piles tells them apart.
    cause = f"{taking(played)}, which {the(play.card)} needed."
    return f"{cause} {_purpose(mistake, play.card)}".strip()


def _out_of_reach(mistake: Mistake, card: Card) -> str:
    """Why dealing does not bring up a card that the better line takes."""
    if not mistake.takes_from_stock or card in deals_to(mistake.after):
        return ""
    taken = mistake.played.card
    earlier = mistake.plan_takes[: mistake.plan_takes.index(card)]
    if card in mistake.out_of_reach and not earlier:
        cause = f"{shifting(taken)}, so {the(card)} no longer comes up."
    elif earlier == [twin(taken)]:
        cause = bringing_up(twin(taken), taken, card)
    elif earlier and taken not in earlier:
        cause = f"{shifting(taken)}, so {the(card)} no longer comes up after {the(earlier[-1])}."
    else:
        return ""
    return f"{cause} {_purpose(mistake, card)}".strip()


def _going_home(mistake: Mistake, card: Card) -> str:
    if _leads_to_freeing(mistake, card):
        return f"Sending {the(card)} home would have led to freeing a face-down card."
    return f"Left free, {the(card)} could have gone home."


def _purpose(mistake: Mistake, card: Card) -> str:
    """A sentence on what the better line does with a card, or else on what it is good for."""
    if not _leads_to_freeing(mistake, card):
        return _lesser_purpose(mistake, card)
    last = mistake.plan[-1]
    cards = face_down(mistake.better_frees)
    if last.card == card:
        return f"So {the(card)} stays on {cards}."
    if last.onto == card:
        return f"With {the(card)}, you could move {the(last.card)} off {cards}."
    return f"Playing {the(card)} leads to moving {the(last.card)} off {cards}."


def _lesser_purpose(mistake: Mistake, card: Card) -> str:
    """A sentence on what a card is good for, if it does not lead to freeing another."""
    use = use_of(mistake.after, card)
    if use:
        return f"The {name(card)} {use}."
    already_named = () if mistake.is_a_deal else mistake.played
    for play in mistake.plan:
        if play.card == card and play.is_on_a_card and play.onto not in already_named:
            return f"The {name(card)} could have gone on {the(play.onto)}."
    return ""


def _leads_to_freeing(mistake: Mistake, card: Card) -> bool:
    """Whether the better line frees a face-down card, and could not without playing this one."""
    if not mistake.better_frees or card not in [play.card for play in mistake.plan]:
        return False
    if card == mistake.plan[-1].card:
        return True
    view: Seen | None = mistake.before
    for play in mistake.plan:
        if view and play.card != card:
            view = after_play(view, play)
    return view is None
