"""What play adds to the save: its progress, its lists of deals, and its calendars.

Each function gives a changed copy, and stores nothing. A deal is scored once it is counted in the
statistics, shown once its moves have been given away, and tried once it has had a move as the daily
or as practice. A scored deal is also uncosted, until its hand has been reviewed.
"""

from datetime import date

from retro.formats.save import Deals, Save
from retro.machine.calendar import Day, noting
from retro.machine.effects import Cue, Effect, Scored, Shown, Tried
from retro.machine.hand import AnyHand
from retro.machine.state import Progress, State


def with_event(
    save: Save, before: Progress, state: State, effects: tuple[Effect, ...], today: date
) -> Save:
    """The save after an event that led from `before` to `state`, and had these effects."""
    game = state.screen
    scored = deals_of(Scored, effects)
    save = _with_daily(save, before, state, effects, today)
    return save._replace(
        progress=state.progress,
        scored=_with_deals(save.scored, game, scored),
        uncosted=_with_deals(save.uncosted, game, scored),  # Each is to be reviewed in spare time.
        shown=_with_deals(save.shown, game, deals_of(Shown, effects)),
        tried=_with_deals(save.tried, game, deals_of(Tried, effects)),
    )


def with_revealed(save: Save, game: str, hand: AnyHand) -> Save:
    """The save with a hand's deal noted as shown, and a daily's unfinished day as hinted."""
    if isinstance(hand.deal, int):
        save = save._replace(shown=_with_deals(save.shown, game, [hand.deal]))
    if not hand.day:
        return save
    record = save.calendar(game).get(hand.day, Day())
    if record.over:
        return save
    calendar = {**save.calendar(game), hand.day: record._replace(hinted=True)}
    return save._replace(calendars={**save.calendars, game: calendar})


def replaced_by(here: Save, imported: Save) -> Save:
    """The imported save, but with the settings from here, and the deals shown or tried in both."""
    shown = _merged(here.shown, imported.shown)
    tried = _merged(here.tried, imported.tried)
    return imported._replace(settings=here.settings, shown=shown, tried=tried)


def deals_of(kind: type[Scored | Shown | Tried], effects: tuple[Effect, ...]) -> list[int]:
    """The deal numbers that the effects of one kind name. A deal file has no number."""
    deals = [effect.deal for effect in effects if isinstance(effect, kind)]
    return [deal for deal in deals if isinstance(deal, int)]


def _with_daily(
    save: Save, before: Progress, state: State, effects: tuple[Effect, ...], today: date
) -> Save:
    """The save with its calendar brought up to date with the daily on the table, if any."""
    daily = state.table.daily if state.hand else None
    if not daily:
        return save
    daily_before = before.tables[state.screen].daily
    has_moved = Cue.MOVE in effects  # If not, `daily_before` may be another day's hand.
    moves_before = daily_before.moves if daily_before and has_moved else daily.moves
    calendar = noting(save.calendar(state.screen), daily, moves_before, today)
    if calendar == save.calendar(state.screen):
        return save
    return save._replace(calendars={**save.calendars, state.screen: calendar})


def _merged(deals: Deals, others: Deals) -> Deals:
    """Each game's deals from both."""
    for game, more in others.items():
        deals = _with_deals(deals, game, list(more))
    return deals


def _with_deals(deals: Deals, game: str, more: list[int]) -> Deals:
    """The lists of deals, with more added to one game's. No deal is listed twice."""
    if not more:
        return deals
    joined = dict.fromkeys([*deals.get(game, ()), *more])
    return {**deals, game: tuple(joined)}
