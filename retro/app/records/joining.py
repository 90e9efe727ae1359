"""What two profiles make together (P8): for Import, and for any two histories that meet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import TypeVar

from retro.app.records.bookkeeping import with_deals
from retro.formats import identity, list_entry
from retro.formats.export import Profile
from retro.formats.list_entry import Entry, Key
from retro.formats.played_hand import PlayedHand, on_tables
from retro.formats.save_content import Deals, Save
from retro.machine.calendar import Calendar, Day
from retro.machine.hand import AnyHand
from retro.machine.state import Progress
from retro.machine.table import AnyTable, Place
from retro.solver.answer import Sliced

T = TypeVar("T")
EntryFor = Callable[[PlayedHand, date | None], Entry]


def joined(
    here: Profile, other: Profile, from_other: Collection[str], entry_for: EntryFor
) -> Sliced[Profile]:
    """The joined save, with the rows that are new or changed. A disputed game goes on from here,
    unless it is among those `from_other`."""
    save = joined_saves(here.save, other.save, from_other)
    rows = _Rows(here.entries)
    yield
    for played in _needing_a_row(here.save, save):
        rows.add(entry_for(played, here.save.unlisted.get(played.hand.id)))
        yield
    for entry in other.entries.values():
        rows.add(entry)
        yield
    for played in _needing_a_row(other.save, save):
        rows.add(entry_for(played, other.save.unlisted.get(played.hand.id)))
        yield
    save = _with_first_tries(save, here.save, other.save, rows)
    for entry in rows.hinted_elsewhere:
        save = _with_day_hinted(save, entry)
    progress = _true_to_the_rows(save, rows, entry_for)
    return Profile(save._replace(progress=progress, unlisted={}), rows.changed)


# The save.


def joined_saves(here: Save, other: Save, from_other: Collection[str]) -> Save:
    """Marks and days from both, and each game's table from the side that it goes on with."""
    tables = dict(here.progress.tables)
    taken = [game for game in tables if _goes_on_from_other(here, other, game, from_other)]
    tables |= {game: other.progress.tables[game] for game in taken}
    progress = Progress(tables, here.progress.taught | other.progress.taught)
    calendars = {}
    for game in {**here.calendars, **other.calendars}:
        has_retries = tables[game].DAILY_RETRIES
        calendars[game] = _joined_calendar(here.calendar(game), other.calendar(game), has_retries)
    unlisted = {**other.unlisted, **here.unlisted}
    return Save(
        progress=progress,
        settings=other.settings if _is_new(here) else here.settings,
        scored=_both(here.scored, other.scored),
        revealed=_both(here.revealed, other.revealed),
        tried=_both(here.tried, other.tried),
        rehearsed=_both(here.rehearsed, other.rehearsed),
        uncosted=_by_table(here.uncosted, other.uncosted, taken),
        calendars=calendars,
        costs=_by_table(here.costs, other.costs, taken),
        habits=_by_table(here.habits, other.habits, taken),
        levels=dict(Counter(here.levels) | Counter(other.levels)),  # The higher of each.
        unlisted={each: unlisted[each] for each in on_tables(progress) if each in unlisted},
    )


def disputed(here: Save, other: Save) -> list[str]:
    """The games in which both sides have statistics or own hands, and neither holds the other's."""
    games = []
    for game, mine in here.progress.tables.items():
        theirs = other.progress.tables[game]
        both_have_some = _has_standing(mine) and _has_standing(theirs)
        if both_have_some and not _holds(mine, theirs) and not _holds(theirs, mine):
            games.append(game)
    return games


def further_in_other(here: Save, other: Save) -> list[str]:
    """The disputed games in which the other side has more hands counted, or else more moves."""
    mine = here.progress.tables
    theirs = other.progress.tables
    return [game for game in disputed(here, other) if _how_far(theirs[game]) > _how_far(mine[game])]


def _how_far(table: AnyTable) -> tuple[int, int]:
    return sum(each.hands_counted for each in table.each_set), sum(
        hand.moves for hand in table.begun
    )


def _goes_on_from_other(here: Save, other: Save, game: str, from_other: Collection[str]) -> bool:
    mine = here.progress.tables[game]
    theirs = other.progress.tables[game]
    if not _has_standing(theirs):
        return _is_new(here) and any(hand.moves for hand in theirs.hands)
    if not _has_standing(mine):
        return True
    if _holds(mine, theirs):
        return False
    return _holds(theirs, mine) or game in from_other


def _is_new(save: Save) -> bool:
    """Whether no move has been made."""
    if any(played.hand.moves for played in on_tables(save.progress).values()):
        return False
    return not any(save.scored.values()) and not any(save.tried.values())


def _has_standing(table: AnyTable) -> bool:
    return bool(table.begun) or any(rule_set.hands_counted for rule_set in table.each_set)


def _holds(table: AnyTable, other: AnyTable) -> bool:
    """Whether a table has the other's figures, and its own hands as they are or played on."""
    if _figures(table) != _figures(other):
        return False
    return all(any(_leads_to(hand, later) for later in table.begun) for hand in other.begun)


def _figures(table: AnyTable) -> object:
    statistics = {each.rules: each.statistics for each in table.each_set if each.hands_counted}
    return statistics, [getattr(table, name) for name in table.FIGURES]


def _leads_to(hand: AnyHand, later: AnyHand) -> bool:
    if (hand.deal, hand.rules) != (later.deal, later.rules):
        return False
    return list(hand.log) == list(later.log)[: len(hand.log)]


def _both(deals: Deals, others: Deals) -> Deals:
    for game, more in others.items():
        deals = with_deals(deals, game, more)
    return deals


def _by_table(here: Mapping[str, T], other: Mapping[str, T], taken: list[str]) -> dict[str, T]:
    """What goes with a game's statistics, from the side that its table came from."""
    mine = {key: value for key, value in here.items() if key.partition(".")[0] not in taken}
    return mine | {key: value for key, value in other.items() if key.partition(".")[0] in taken}


def _joined_calendar(here: Calendar, other: Calendar, has_retries: bool) -> Calendar:
    days = {**other, **here}
    for day in here.keys() & other.keys():
        days[day] = _joined_day(here[day], other[day], has_retries)
    return days


def _joined_day(here: Day, other: Day, has_retries: bool) -> Day:
    on_time = here.on_time or other.on_time
    finished = [record for record in (here, other) if record.over]
    if finished:
        standing = max(finished, key=_merit if has_retries else _likeness_to_a_first_try)
        return standing._replace(on_time=on_time)
    scores = [record.score for record in (here, other) if record.score is not None]
    hinted = here.hinted or other.hinted
    return Day(max(here.tries, other.tries), max(scores, default=None), False, hinted, on_time)


def _merit(record: Day) -> tuple[bool, bool, int]:
    return record.score is not None, not record.hinted, -record.tries


def _likeness_to_a_first_try(record: Day) -> tuple[bool, bool, int, bool]:
    """Where no row says which came first, a second try must at least gain nothing."""
    return record.score is not None, record.on_time, -(record.score or 0), record.hinted


# The list of hands.


class _Rows:
    """The rows here, as others are added to them."""

    def __init__(self, here: Mapping[Key, Entry]) -> None:
        self._here = here
        self.changed: dict[Key, Entry] = {}
        self.hinted_elsewhere: list[Entry] = []  # Finished on one side, and hinted on the other.
        self._keys_by_deal: defaultdict[str, list[Key]] = defaultdict(list)
        for key in here:
            self._keys_by_deal[key.game_and_deal].append(key)

    def get(self, key: Key) -> Entry | None:
        return self.changed.get(key) or self._here.get(key)

    def of_deal(self, game_and_deal: str) -> Iterable[Entry]:
        """The player's own rows of a deal."""
        rows = map(self.get, self._keys_by_deal[game_and_deal])
        return (row for row in rows if row and not row.from_friend)

    def add(self, entry: Entry) -> None:
        """Add a hand, or bring its row up to date. One that went two ways becomes two hands."""
        row = self.get(entry.key)
        may_have_another_id = identity.is_derived(entry.id) and not entry.from_friend
        if not row and may_have_another_id:
            row = self._on_the_same_way(entry)
        if not row:
            self.changed[entry.key] = entry
            self._keys_by_deal[entry.key.game_and_deal].append(entry.key)
        elif entry.leads_to(row):
            self._update(row, row, entry)
        elif row.leads_to(entry):
            self._update(row, entry._replace(id=row.id), entry)
        else:
            self.add(entry._replace(id=_branch_id(entry)))

    def _on_the_same_way(self, entry: Entry) -> Entry | None:
        """A row that is this hand under another identity."""
        rows = self.of_deal(entry.key.game_and_deal)
        return next((row for row in rows if row.leads_to(entry) or entry.leads_to(row)), None)

    def _update(self, row: Entry, further: Entry, entry: Entry) -> None:
        marked = further._replace(kept=row.kept or entry.kept, hinted=row.hinted or entry.hinted)
        if further.over and marked.hinted and not further.hinted:
            self.hinted_elsewhere.append(marked)
        if marked != row:
            self.changed[row.key] = marked


def _branch_id(entry: Entry) -> int:
    return identity.derived(entry.id, entry.presses)


def _needing_a_row(side: Save, save: Save) -> list[PlayedHand]:
    """The hands on one side's tables whose rows are behind, and those that give way."""
    staying = on_tables(save.progress)
    found = []
    for hand_id, played in on_tables(side.progress).items():
        gives_way = hand_id not in staying or staying[hand_id].hand.log != played.hand.log
        if hand_id in side.unlisted or (gives_way and played.hand.running):
            found.append(played)
    return found


def _with_day_hinted(save: Save, entry: Entry) -> Save:
    """The save in which a hinted hand's day, if it has one, says the same as its row."""
    calendar = save.calendar(entry.game)
    if not entry.day or entry.day not in calendar:
        return save
    calendar = {**calendar, entry.day: calendar[entry.day]._replace(hinted=True)}
    return save._replace(calendars={**save.calendars, entry.game: calendar})


def _with_first_tries(save: Save, here: Save, other: Save, rows: _Rows) -> Save:
    """Where a day of one try was finished on both sides, keep the result that came first."""
    calendars = {game: dict(calendar) for game, calendar in save.calendars.items()}
    for game, calendar in calendars.items():
        table = save.progress.tables[game]
        both = (
            () if table.DAILY_RETRIES else here.calendar(game).keys() & other.calendar(game).keys()
        )
        for day in both:
            results = [side.calendar(game)[day] for side in (here, other)]
            by_score = {record.score: record for record in results if record.over}
            if len(by_score) < len(results):
                continue
            tries = rows.of_deal(list_entry.game_and_deal(game, table.daily_deal(day)))
            finished = [
                row for row in tries if row.day == day and row.over and row.score in by_score
            ]
            if {row.score for row in finished} == set(by_score):
                first = min(finished, key=lambda row: (row.played_on, row.order, row.score))
                calendar[day] = by_score[first.score]._replace(on_time=calendar[day].on_time)
    return save._replace(calendars=calendars)


def _true_to_the_rows(save: Save, rows: _Rows, entry_for: EntryFor) -> Progress:
    """The progress in which no hand, by being played on, could undo what its row holds."""
    progress = save.progress
    changed = {}
    for hand_id, played in on_tables(progress).items():
        game, hand, place, _ = played
        entry = entry_for(played, None)
        row = rows.get(entry.key)
        is_outgrown = row is not None and not row.leads_to(entry)
        day_is_closed = hand.day and not hand.over and save.calendar(game).get(hand.day, Day()).over
        if place is not Place.OWN and (is_outgrown or day_is_closed):
            progress = progress.with_table(game, progress.tables[game].without(place))
        elif row:
            new_id = _branch_id(entry) if is_outgrown else hand_id
            changed[hand_id] = replace(hand, id=new_id, hinted=hand.hinted or row.hinted)
    return progress.with_hands(lambda hand: changed.get(hand.id, hand))
