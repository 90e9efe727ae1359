"""What play adds to the save. Each function gives a changed copy, and stores nothing."""

from collections.abc import Iterable
from datetime import date

from retro.formats.played_hand import PlayedHand, on_tables
from retro.formats.save_content import Deals, Save
from retro.formats.upgrade import with_old_days_closed
from retro.machine.calendar import Day, noting
from retro.machine.effects import Effect, Rehearsed, Revealed, Scored, Tried
from retro.machine.hand import AnyHand
from retro.machine.state import Progress, State


def with_event(save: Save, state: State, effects: tuple[Effect, ...], today: date) -> Save:
    """The save after an event that led from its progress to `state`, and had these effects."""
    game = state.screen
    scored = deals_of(Scored, effects)
    save = _with_dailies(save, state.progress, today)
    save = save._replace(
        progress=state.progress,
        scored=with_deals(save.scored, game, scored),
        uncosted=with_deals(save.uncosted, game, scored),  # Each is to be reviewed in spare time.
        revealed=with_deals(save.revealed, game, deals_of(Revealed, effects)),
        tried=with_deals(save.tried, game, deals_of(Tried, effects)),
        rehearsed=with_deals(save.rehearsed, game, deals_of(Rehearsed, effects)),
        unlisted={**save.unlisted, **dict.fromkeys(_just_played(save.progress, state), today)},
    )
    return with_old_days_closed(save) if scored else save


def _just_played(before: Progress, state: State) -> list[int]:
    """The identities of the hands that have had a move, an UNDO or their end."""
    earlier = on_tables(before)
    found = []
    for hand_id, played in on_tables(state.progress).items():
        hand = played.hand
        if hand_id in earlier:
            was_played = _how_far(earlier[hand_id].hand) != _how_far(hand)
        else:
            was_played = hand.over and not hand.log  # It has no first move.
        if was_played:
            found.append(hand_id)
    return found


def _how_far(hand: AnyHand) -> tuple[int, int, bool]:
    return hand.moves, hand.cheats, hand.over


def due_for_a_row(save: Save, before: Progress, in_play: AnyHand | None) -> list[PlayedHand]:
    """The hands that have been played since they were listed, but for one that is being played."""
    hands = on_tables(before) | on_tables(save.progress)
    goes_on = in_play and not in_play.over and not in_play.stuck
    spared = in_play.id if in_play and goes_on else None
    return [hands[each] for each in save.unlisted if each in hands and each != spared]


def newly_hinted(before: Progress, after: Progress) -> list[PlayedHand]:
    unhinted = {each for each, played in on_tables(before).items() if not played.hand.hinted}
    hands = on_tables(after).values()
    return [played for played in hands if played.hand.hinted and played.hand.id in unhinted]


def with_listed(save: Save, hand_ids: Iterable[int]) -> Save:
    """The save in which these hands' rows are up to date."""
    done = set(hand_ids)
    return save._replace(
        unlisted={each: day for each, day in save.unlisted.items() if each not in done}
    )


def with_revealed(save: Save, game: str, hand: AnyHand) -> Save:
    """The save with a hand's deal noted as shown, and a daily's unfinished day as hinted."""
    if isinstance(hand.deal, int):
        save = save._replace(revealed=with_deals(save.revealed, game, [hand.deal]))
    if not hand.day:
        return save
    record = save.calendar(game).get(hand.day, Day())
    if record.over:
        return save
    calendar = {**save.calendar(game), hand.day: record._replace(hinted=True)}
    return save._replace(calendars={**save.calendars, game: calendar})


def deals_of(
    kind: type[Scored | Revealed | Tried | Rehearsed], effects: tuple[Effect, ...]
) -> list[int]:
    """The deal numbers that the effects of one kind name. A deal file has no number."""
    deals = [effect.deal for effect in effects if isinstance(effect, kind)]
    return [deal for deal in deals if isinstance(deal, int)]


def _with_dailies(save: Save, progress: Progress, today: date) -> Save:
    """The save with each calendar brought up to date with the daily on its table, if any."""
    calendars = dict(save.calendars)
    for game, table in progress.tables.items():
        daily = table.daily
        earlier = save.progress.tables[game].daily
        if not daily or daily is earlier:
            continue
        moves_before = earlier.moves if earlier and earlier.id == daily.id else daily.moves
        calendar = noting(save.calendar(game), daily, moves_before, today)
        if calendar:
            calendars[game] = calendar
    return save._replace(calendars=calendars)


def with_deals(deals: Deals, game: str, more: Iterable[int]) -> Deals:
    """The lists of deals, with more added to one game's. No deal is listed twice."""
    added = tuple(more)
    if not added:
        return deals
    joined = dict.fromkeys([*deals.get(game, ()), *added])
    return {**deals, game: tuple(joined)}
