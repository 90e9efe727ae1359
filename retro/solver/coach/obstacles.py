"""How a move gets in the way of the better line: which of its plays it stops, and why."""

from itertools import pairwise

from retro.rules.cards import Card, name, suit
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
    HOME,
    Play,
    after_play,
    are_rivals,
    deals_to,
    first_stopped,
    has_place,
    places_for,
)
from retro.solver.coach.view import Seen


def dig_stopped(mistake: Mistake) -> Fault | None:
    """The move stops the better line from freeing its face-down card."""
    return obstacle(mistake) if mistake.stops_the_dig else None


def obstacle(mistake: Mistake) -> Fault | None:
    """Try the better line after the move, and say what stops it, if anything plainly does."""
    view, stopped = first_stopped(mistake.after, mistake.rest_of_plan)
    return _what_stops(mistake, view, stopped) if stopped else None


def buried(mistake: Mistake) -> Fault | None:
    """For a deal: the talon's top card, if it will not come up again, and any next for home."""
    if not mistake.is_a_deal or not mistake.out_of_reach:
        return None
    *under, top = mistake.before.talon
    without_top = after_play(mistake.before, Play(top, HOME))
    can_follow = under and without_top and after_play(without_top, Play(under[-1], HOME))
    if can_follow and under[-1] not in deals_to(mistake.after):
        sentence = (
            f"Dealing on buries {the(top)} and {the(under[-1])} under it. "
            "Both could have gone home, and neither comes up next time round."
        )
        return Fault(sentence, Habit.THREES, mistake.shift)
    cause = f"Dealing on buries {the(top)}, and it does not come up next time round."
    return _with_purpose(mistake, top, Fault(cause, Habit.THREES, mistake.shift))


def _what_stops(mistake: Mistake, view: Seen, play: Play) -> Fault | None:
    """Why a play cannot be made in a view, which the move and the plays before it led to."""
    if mistake.is_a_deal:
        return buried(mistake)
    played = mistake.played
    if not places_for(view, play):
        return _no_place(mistake, play)
    if view.is_in_stock(play.card):
        return _out_of_reach(mistake, view, play)
    if play.card == played.onto and play.onto == HOME:
        covering = f"Your {name(played.card)} covers {the(play.card)}, which could have gone home."
        return _with_purpose(mistake, play.card, Fault(covering, _digging_habit(mistake)))
    if played.onto == HOME and suit(play.card) == suit(played.card) and view.is_home(play.card):
        covering = f"Your {name(played.card)} covers {the(play.card)} at home"
        fault = Fault(f"{covering}, so that it cannot come back to a pile.", Habit.HOME)
        return _with_purpose(mistake, play.card, fault)
    return None


def _no_place(mistake: Mistake, play: Play) -> Fault | None:
    """Why nothing takes a play's card: the move filled its place, or sent its host home."""
    played = mistake.played
    if played.onto == HOME and play.onto == played.card:
        cause = f"Your {name(played.card)} went home too soon: {the(play.card)} needed to go on it."
        return _with_purpose(mistake, play.card, Fault(cause, Habit.HOME))
    if played.onto == HOME or play.onto == HOME or not are_rivals(played.card, play.card):
        return None
    if mistake.frees and play == mistake.plan[-1]:
        return None  # Each frees a card, so only the depth of their piles tells them apart.
    cause = f"{taking(played)}, which {the(play.card)} needed."
    return _with_purpose(mistake, play.card, Fault(cause, _digging_habit(mistake)))


def _out_of_reach(mistake: Mistake, view: Seen, play: Play) -> Fault | None:
    """Why dealing does not bring up, in this view, a card that the better line takes."""
    if not mistake.takes_from_stock:
        return None
    card, taken = play.card, mistake.played.card
    if card in mistake.out_of_reach:
        fault = Fault(shifting(taken, card), Habit.THREES, mistake.shift)
        return _with_purpose(mistake, card, fault)
    earlier = mistake.plan_takes[: mistake.plan_takes.index(card)]
    could_go_first = card in deals_to(mistake.after) and not mistake.stops_the_dig
    if not earlier or taken in earlier or could_go_first:
        return None
    cause = shifting_later(taken, card)
    if are_rivals(taken, earlier[-1]) and card not in deals_to(mistake.after):
        cause = bringing_up(earlier[-1], taken, card)
    shift = Shift(_ready_for(mistake, play), view)
    return _with_purpose(mistake, card, Fault(cause, Habit.THREES, shift))


def _digging_habit(mistake: Mistake) -> Habit | None:
    """The habit against a move that is in the way of a dig, unless it digs as deep itself."""
    if not mistake.stops_the_dig or mistake.frees >= mistake.better_frees:
        return None
    return Habit.DEEP if mistake.frees else Habit.DIG


def _with_purpose(mistake: Mistake, card: Card, fault: Fault) -> Fault:
    """A fault that stops a card from being played, with a sentence on what is lost with it."""
    others = [play for play in mistake.plan if play.card != card]
    _, stopped = first_stopped(mistake.before, others)
    if mistake.stops_the_dig and (stopped or card == mistake.plan[-1].card):
        return _with_the_dig(mistake, card, stopped, fault)
    return _adding(fault, _lesser_purpose(mistake, card))


def _with_the_dig(mistake: Mistake, card: Card, stopped: Play | None, fault: Fault) -> Fault:
    """The same, for a card that the dig needs. `stopped` is the first play to fail without it."""
    last = mistake.plan[-1]
    cards = face_down(mistake.better_frees)
    moving_off = f"moving {the(last.card)} off {cards}"
    if last.card == card:
        return _adding(fault, f"So {the(card)} stays on {cards}.")
    is_explained = fault.shift or not mistake.holds_the_guests_of(card)
    if stopped and not is_explained and _is_brought_up(mistake, stopped, by=card):
        bringing = f"Taking {the(card)} brings up {the(stopped.card)}"
        shift = Shift(_ready_for(mistake, stopped), mistake.after)
        return _adding(fault, f"{bringing}, which leads to {moving_off}.")._replace(shift=shift)
    if last.onto == card:
        return _adding(fault, f"With {the(card)}, you could move {the(last.card)} off {cards}.")
    return _adding(fault, f"Playing {the(card)} leads to {moving_off}.")


def _is_brought_up(mistake: Mistake, play: Play, by: Card) -> bool:
    """Whether a play's card is out of reach, and is the next that the line takes after another."""
    is_next = (by, play.card) in pairwise(mistake.plan_takes)
    in_reach = {*deals_to(mistake.before), *deals_to(mistake.after)}
    return is_next and play.card not in in_reach


def _lesser_purpose(mistake: Mistake, card: Card) -> str:
    """A sentence on what a stock card is good for, if no dig is lost with it."""
    after = mistake.after
    if not after.is_in_stock(card):
        return ""
    use = use_of(after, card)
    if use:
        return f"The {name(card)} {use}."
    if card in deals_to(after) and not has_place(after, card):
        return f"So {the(card)} is left in the stock with nowhere to go."
    for play in mistake.plan:
        if play == Play(card, HOME):
            return f"The {name(card)} could have gone home."
        if play.card == card and play.is_on_a_card:
            return f"The {name(card)} could have gone on {the(play.onto)}."
    return ""


def _ready_for(mistake: Mistake, play: Play) -> Seen:
    """The view that the better line has led to, just before one of its plays."""
    view, _ = first_stopped(mistake.before, mistake.plan[: mistake.plan.index(play)])
    return view


def _adding(fault: Fault, sentence: str) -> Fault:
    return fault._replace(sentence=f"{fault.sentence} {sentence}".strip())
