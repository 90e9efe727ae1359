"""The live machine: every event goes through here, to its recording, its save and its rows."""

import errno
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from retro.app.host import Host
from retro.app.records import bookkeeping, old_hands
from retro.app.records.dealer import Dealer
from retro.app.records.hand_list import HandList
from retro.app.records.savefile import SaveFile, Status, Tell
from retro.app.records.sitting_file import SittingFile
from retro.app.records.storage import LISTING, Write
from retro.formats import list_entry, upgrade
from retro.formats.fields import Malformed
from retro.formats.played_hand import PlayedHand, on_tables
from retro.formats.recorder import Recorder
from retro.formats.recording import Header
from retro.formats.save_content import Save
from retro.formats.settings import Settings
from retro.formats.snapshot import HAND_LIMIT
from retro.geometry import Pointer
from retro.machine.calendar import Day
from retro.machine.effects import Cue, Effect, Scored
from retro.machine.events import QUIT, Advice, Enter, Event, Press, Reload, Reveal, TakeOver
from retro.machine.hand import FPS, AnyHand
from retro.machine.placing import Wish
from retro.machine.state import Progress, State
from retro.machine.step import waited
from retro.machine.table import Place
from retro.ui.game import Games

ON_THE_TABLE = "Its progress is on the table now."
CLICK_DROPPED = "Its progress is on the table now, and your last click was not played."
ROOM_TO_END = 1000  # Presses. One on FINISH may log hundreds.


class Session:
    def __init__(self, games: Games, host: Host, tell: Tell, overrides: Mapping[str, Any]) -> None:
        """Nothing is written until `begin`. Overrides are settings for this run alone."""
        self.games = games
        self._host = host
        self._tell = tell
        self.file = SaveFile(games, host.storage, tell, Save(Progress.fresh(games), host.FRESH))
        self.hands = HandList(games, host, lambda: self.file.last_seen)
        self._idle = State(Progress.fresh(games))  # It stands in until the sitting begins.
        # Fullscreen is always an override, so that another copy's change cannot resize this window.
        self._overrides = {"fullscreen": self.file.last_seen.settings.fullscreen, **overrides}
        self._dealer = Dealer(games, host.random_deal)
        self.recorder: Recorder | None = None  # None until the sitting begins.
        self._sitting = SittingFile(host, None)
        self._frames = 0  # Counted by `tick`, to do its chores once a second.

    @property
    def state(self) -> State:
        """The state on the screen. Call `catch_up` first to load any newer progress in the save."""
        return self.recorder.state if self.recorder else self._idle

    @property
    def settings(self) -> Settings:
        return self.file.last_seen.settings._replace(**self._overrides)

    def catch_up(self) -> Save:
        """Put any newer progress in the save on the table, and return the save."""
        self._load_newer_progress(ON_THE_TABLE)
        return self.file.synchronise()

    def restocking(self) -> Iterator[None] | None:
        """Spare work that finds winnable deals ahead of need, if the player wants those."""
        return self._dealer.restocking(self.state.progress) if self.settings.winnable else None

    def begin(self, entry: Enter | Wish | None, record: Write | None = None) -> tuple[Effect, ...]:
        """Start the sitting, at a table or at the launcher. `record` also gets every line of it."""
        self._list_old_hands()
        first_event = self._completed(entry) if entry else None
        saved = self.file.synchronise().progress
        # A recording's header can hold an Enter. A TakeOver has to be sent after it.
        enter = first_event if isinstance(first_event, Enter) else None
        effects = self._start_recording(saved, enter, record)
        if self.state.progress != saved or enter:
            self._save(saved, self.state, effects)
        if isinstance(first_event, TakeOver):
            return self.send(first_event, None)
        self._mark_hinted_hands()
        return effects

    def send(self, event: Event | Wish, pointer: Pointer | None) -> tuple[Effect, ...]:
        """Play an event, record it, and save its outcome.

        If another copy has saved newer progress, that goes on the table first, and the event is
        dropped unless it is an Advice or a Reveal.
        """
        if not self.recorder:
            self.begin(None)
        assert self.recorder
        # These two name the position or deal that they are about, so they suit any progress.
        is_always_valid = isinstance(event, Advice | Reveal)
        table_has_changed = self._load_newer_progress(
            ON_THE_TABLE if is_always_valid else CLICK_DROPPED
        )
        if table_has_changed and not is_always_valid:
            return ()
        too_long = _too_long(event, self.state)
        if too_long:
            self._tell("Too long", too_long)
            return ()
        before = self.state.progress
        effects = self.recorder.send(self._completed(event), pointer)
        self._save(before, self.state, effects)
        self._manage_sitting_file(effects)
        self._mark_hinted_hands()
        return effects

    def count_as_hinted(self, game: str, hand: AnyHand) -> None:
        """Note that good moves for a hand's deal are being shown, which counts as a hint."""
        table = self.catch_up().progress.tables[game]
        has_hand_to_mark = table.marking_hinted(hand) != table
        if has_hand_to_mark:
            self.send(Reveal(game, hand.deal), None)
        self.file.change(lambda save: bookkeeping.with_revealed(save, game, hand))

    def tick(self) -> None:
        """Call once a frame. Retry any failed storing each second, and report new failures."""
        self._frames += 1
        if self._frames % FPS == 0:
            if self.recorder and self.file.needs_watching:
                self._load_newer_progress(ON_THE_TABLE)
            self._host.storage.flush()
            self.hands.flush()
        trouble = self._host.storage.news()
        if trouble:
            self._tell("Cannot save", trouble)

    def put_away(self) -> None:
        """Save the hand's clock and write its row, as for a window that closes."""
        if self.recorder:
            state_now = waited(self.state, self.recorder.waited)
            self._save(self.state.progress, state_now, effects=(), is_leaving=True)
        self.hands.flush()

    def take_up(self, save: Save) -> None:
        """Go on from a save that Import has made. If it cannot be stored, raise OSError."""
        if self.file.status is not Status.SAVED:  # It would replace a save that was not read.
            raise OSError(errno.EIO, "progress cannot be saved just now")
        self.file.replace(save)
        if self.recorder:
            self.recorder.send(Reload(save.progress))
            self._mark_hinted_hands()

    def on_a_table(self, played: PlayedHand) -> PlayedHand | None:
        """This hand as a table holds it now, if one does."""
        return on_tables(self.catch_up().progress).get(played.hand.id)

    def latest(self, played: PlayedHand) -> PlayedHand:
        """A hand as it is now, though a window may have shown it long ago."""
        on_a_table = self.on_a_table(played)
        if on_a_table:
            return on_a_table
        row = self.hands.find(list_entry.key_of(played))
        with suppress(Malformed):
            if row:
                return row.replayed(self.games)
        return played

    def keep(self, played: PlayedHand) -> None:
        """List a hand so that it is never pruned. May raise OSError."""
        played = self.latest(played)
        day = self.file.last_seen.unlisted.get(played.hand.id)
        self.hands.store(self.hands.entry_for(played, day)._replace(kept=True))

    def delete(self, key: list_entry.Key) -> None:
        """Take a hand off the list, until it is played on. May raise OSError."""
        self.hands.delete(key)
        self.file.change(lambda save: bookkeeping.with_listed(save, [key.id]))

    def next_value(self, setting: str) -> None:
        """Change a setting to its next value: in the save, or for this run before a sitting."""
        chosen: dict[str, Any] = {setting: self.settings.next_value(setting)}
        can_save = self.recorder is not None
        is_overridden = setting in self._overrides
        if is_overridden or not can_save:
            self._overrides |= chosen  # An override outranks the save, so it must change too.
        if can_save:
            self.file.change(lambda save: save._replace(settings=save.settings._replace(**chosen)))

    def _completed(self, event: Event | Wish) -> Event:
        """The event with what the dealer adds to it, such as the number of a new deal."""
        save = self.file.synchronise()
        if isinstance(event, Wish):
            daily = self._listed_daily(event, save)
            if daily:
                return TakeOver(daily.game, daily.hand, Place.DAILY)
        return self._dealer.completed(event, self.state.screen, save, self._host.today())

    def _listed_daily(self, wish: Wish, save: Save) -> PlayedHand | None:
        """The unfinished daily to bring back from the list of hands, for a wish for its date.

        None if the wish is no such thing, the day has its result, or that daily is on the table.
        """
        day = wish.deal
        table = save.progress.tables[wish.game]
        starts_again = wish.retry and table.DAILY_RETRIES
        if not isinstance(day, date) or starts_again:
            return None
        if save.calendar(wish.game).get(day, Day()).over:
            return None
        if table.daily and table.daily.day == day and table.daily.moves:
            return None
        return self.hands.unfinished_daily(wish.game, day, wish.rules)

    def _list_old_hands(self) -> None:
        """Find or write a row for each hand of an earlier release's save. Once they all have one,
        the practice hands for which a table now has no place can leave it."""
        save = self.file.synchronise()
        if None not in save.unlisted.values():
            return
        with self._host.storage.attempt(LISTING):
            old_hands.adopt_rows(self.hands, save)
            self.file.change(lambda save: self._with_rows_written(save, save.progress, None))
        if not self.hands.waiting:
            self.file.change(upgrade.without_spare_practice)

    def _load_newer_progress(self, consequence: str) -> bool:
        """If the save has other progress than the table, load it, tell the player, return True.

        `consequence` is the sentence that ends the notice.
        """
        progress = self.file.synchronise().progress
        if not self.recorder or progress.untimed() == self.state.progress.untimed():
            return False
        self.recorder.send(Reload(progress))
        self._tell("Newer progress", f"{self.file.take_cause()} {consequence}")
        return True

    def _save(
        self, before: Progress, state: State, effects: tuple[Effect, ...], is_leaving: bool = False
    ) -> None:
        """Save the state that followed `before`, and write each row that is due."""
        if Cue.DEALT in effects:
            self._dealer.dealt(state.table.visible.deal)

        def updated(save: Save) -> Save:
            if save.progress.untimed() != before.untimed():
                return save  # Another copy has moved on, and its progress stands.
            save = bookkeeping.with_event(save, state, effects, self._host.today())
            return self._with_rows_written(save, before, None if is_leaving else state.hand)

        self.file.change(updated)

    def _with_rows_written(self, save: Save, before: Progress, in_play: AnyHand | None) -> Save:
        """Write the rows that are behind their hands, and return the save that says so."""
        for played in bookkeeping.newly_hinted(before, save.progress):
            row = self.hands.find(list_entry.key_of(played))
            if row:
                self.hands.write(row._replace(hinted=True))
        due = bookkeeping.due_for_a_row(save, before, in_play)
        for played in due:
            self.hands.write(self.hands.entry_for(played, save.unlisted[played.hand.id]))
        return bookkeeping.with_listed(save, [played.hand.id for played in due])

    def _mark_hinted_hands(self) -> None:
        """Tell the machine of each hinted hand that lacks its mark, so that a replay knows too."""
        assert self.recorder
        save = self.file.last_seen
        for game, hand, _, _ in on_tables(self.state.progress).values():
            if save.is_hinted(game, hand) and not hand.hinted:
                before = self.state.progress
                was_shown = hand.deal in save.revealed.get(game, ())
                self.recorder.send(Reveal(game, hand.deal, only_daily=not was_shown))
                self._save(before, self.state, effects=())

    def _manage_sitting_file(self, effects: tuple[Effect, ...]) -> None:
        """Create the recording's file once a move is made or a hand is scored. If the file is
        full, start a new recording when a hand is dealt."""
        game = self.state.screen
        hand = self.state.hand
        if not hand:
            return
        is_worth_a_file = Cue.MOVE in effects or bookkeeping.deals_of(Scored, effects)
        if is_worth_a_file:
            self._sitting.create(f"{game}-{hand.number}")
        # Replaying a recording enters its first table afresh, which may alter a finished hand.
        can_start_here = Cue.DEALT in effects and not hand.over
        if can_start_here and self._sitting.needs_new_file:
            enter = Enter(game, hand.deal, rules=hand.rules)
            self._start_recording(self.state.progress, enter, record=None)

    def _start_recording(
        self, progress: Progress, enter: Enter | None, record: Write | None
    ) -> tuple[Effect, ...]:
        """Begin a new recording, and return the effects of entering its first table."""
        self._sitting = SittingFile(self._host, record)
        header = Header(progress, enter, self._host.random_id())
        self.recorder = Recorder(self.games, header, self._sitting.write)
        return self.recorder.opening


def _too_long(event: Event | Wish, state: State) -> str:
    """Why an event would make a hand longer than a file may hold, or "" if it would not."""
    if isinstance(event, TakeOver) and len(event.hand.log) > HAND_LIMIT:
        return "That hand has too many clicks in it to be played on."
    hand = state.hand
    if not isinstance(event, Press) or not hand or len(hand.log) < HAND_LIMIT - ROOM_TO_END:
        return ""
    ends_it = event.on in (QUIT, state.table.NEW_HAND)
    return "" if ends_it else "This hand can take no more clicks. Deal another."
