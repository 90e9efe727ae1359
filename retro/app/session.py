"""The live machine: every event goes through here, to its recording and its save.

A play is one sitting, recorded line by line. Progress is the part of the state that is saved: every
game's table. Another copy is another running instance of the game, which shares the save. A wish is
an event that asks for a deal by its number or date. A deal is scored once it is counted in the
statistics, and shown once its moves have been given away.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from retro.app import bookkeeping
from retro.app.dealer import Dealer
from retro.app.hand_list import HandList
from retro.app.host import Host
from retro.app.play_file import PlayFile
from retro.app.savefile import SaveFile, Tell
from retro.app.storage import Write
from retro.formats.played import (
    PlayedHand,
    ended_or_left,
    showing,
    surplus_practice,
    without_surplus_practice,
)
from retro.formats.recorder import Recorder
from retro.formats.recording import Header
from retro.formats.save import Save
from retro.formats.settings import Settings
from retro.geometry import Pointer
from retro.machine.calendar import Day
from retro.machine.effects import Cue, Effect, Scored
from retro.machine.events import Advice, Enter, Event, Reload, Reveal, TakeOver
from retro.machine.hand import FPS, AnyHand
from retro.machine.placing import Wish
from retro.machine.state import Progress, State
from retro.machine.step import waited
from retro.machine.table import Place
from retro.ui.game import Games

ON_THE_TABLE = "Its progress is on the table now."
CLICK_DROPPED = "Its progress is on the table now, and your last click was not played."


class Session:
    def __init__(self, games: Games, host: Host, tell: Tell, overrides: Mapping[str, Any]) -> None:
        """Nothing is written until `begin`. Overrides are settings for this run alone."""
        self.games = games
        self._host = host
        self._tell = tell
        self.file = SaveFile(games, host.storage, tell, Save(Progress.fresh(games), host.FRESH))
        self.hands = HandList(games, host)
        self._idle = State(Progress.fresh(games))  # It stands in until the play begins.
        # Fullscreen is always an override, so that another copy's change cannot resize this window.
        self._overrides = {"fullscreen": self.file.settings.fullscreen, **overrides}
        self._dealer = Dealer(games, host.random_deal)
        self.recorder: Recorder | None = None  # None until the play begins.
        self._play = PlayFile(host, None)
        self._frames = 0  # Counted by `tick`, to do its chores once a second.

    @property
    def state(self) -> State:
        """The state on the screen. Call `current` first to load any newer progress in the save."""
        return self.recorder.state if self.recorder else self._idle

    @property
    def settings(self) -> Settings:
        return self.file.settings._replace(**self._overrides)

    def current(self) -> Save:
        """The save as it is now. If it has newer progress, that is put on the table too."""
        self._catch_up(ON_THE_TABLE)
        return self.file.current()

    def restocking(self) -> Iterator[None] | None:
        """Spare work that finds winnable deals ahead of need, if the player wants those."""
        return self._dealer.restocking(self.state.progress) if self.settings.winnable else None

    def begin(self, entry: Enter | Wish | None, record: Write | None = None) -> tuple[Effect, ...]:
        """Start the play, at a table or at the launcher. `record` also gets every line of it."""
        first_event = self._completed(entry) if entry else None
        saved = self.file.current().progress
        # A recording's header can hold an Enter. A TakeOver has to be sent after it.
        enter = first_event if isinstance(first_event, Enter) else None
        header = Header(self._move_old_practice_to_list(saved), enter)
        effects = self._start_recording(header, record)
        if self.state.progress != saved:
            self._save(saved, self.state, effects)
        if isinstance(first_event, TakeOver):
            return self.send(first_event, None)
        self._mark_if_shown()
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
        table_has_changed = self._catch_up(ON_THE_TABLE if is_always_valid else CLICK_DROPPED)
        if table_has_changed and not is_always_valid:
            return ()
        before = self.state
        effects = self.recorder.send(self._completed(event), pointer)
        self._save(before.progress, self.state, effects)
        self._list_if_set_aside(before, effects)
        self._manage_play_file(effects)
        self._mark_if_shown()
        return effects

    def count_as_hinted(self, game: str, hand: AnyHand) -> None:
        """Note that good moves for a hand's deal are being shown, which counts as a hint."""
        table = self.current().progress.tables[game]
        has_hand_to_mark = table.marking_hinted(hand) != table
        if has_hand_to_mark:
            self.send(Reveal(game, hand.deal), None)
        self.file.change(lambda save: bookkeeping.with_revealed(save, game, hand))

    def tick(self) -> None:
        """Call once a frame. Retry any failed storing each second, and report new failures."""
        self._frames += 1
        if self._frames % FPS == 0:
            if self.recorder and self.file.needs_watching:
                self._catch_up(ON_THE_TABLE)
            self._host.storage.flush()
            self.hands.flush()
        trouble = self._host.storage.news()
        if trouble:
            self._tell("Cannot save", trouble)

    def save_clock(self) -> None:
        """Call as the window closes. Add the time since the last press to the hand's clock, and
        save. A hand that is being played also goes into the list of hands."""
        if self.recorder:
            state_now = waited(self.state, self.recorder.waited)
            self._save(self.state.progress, state_now, effects=())
        if self.state.hand and self.state.hand.running:
            self.hands.add(showing(self.state))
        self.hands.flush()

    def take_up(self, imported: Save) -> None:
        """Replace the save with an imported one, but keep the settings and the deals seen."""
        progress = self._move_old_practice_to_list(imported.progress)
        imported = imported._replace(progress=progress)
        self.file.change(lambda here: bookkeeping.replaced_by(here, imported))
        if self.recorder:
            self.recorder.send(Reload(imported.progress))

    def next_value(self, setting: str) -> None:
        """Change a setting to its next value: in the save, or for this run if no play has begun."""
        chosen: dict[str, Any] = {setting: self.settings.next_value(setting)}
        can_save = self.recorder is not None
        is_overridden = setting in self._overrides
        if is_overridden or not can_save:
            self._overrides |= chosen  # An override outranks the save, so it must change too.
        if can_save:
            self.file.change(lambda save: save._replace(settings=save.settings._replace(**chosen)))

    def _completed(self, event: Event | Wish) -> Event:
        """The event with what the dealer adds to it, such as the number of a new deal."""
        save = self.file.current()
        if isinstance(event, Wish):
            listed = self._listed_daily(event, save)
            if listed:
                return TakeOver(listed.game, listed.hand, Place.DAILY)
        return self._dealer.completed(event, self.state.screen, save, self._host.today())

    def _listed_daily(self, wish: Wish, save: Save) -> PlayedHand | None:
        """The unfinished daily to bring back from the list of hands, for a wish for its date.

        None if the wish is no such thing, the day has its result, or that daily is on the table.
        """
        day = wish.deal
        if not isinstance(day, date) or wish.retry:
            return None
        if save.calendar(wish.game).get(day, Day()).over:
            return None
        on_table = save.progress.tables[wish.game].daily
        if on_table and on_table.day == day and on_table.moves:
            return None
        return self.hands.unfinished_daily(wish.game, day, wish.rules)

    def _move_old_practice_to_list(self, progress: Progress) -> Progress:
        """List the practice hands that an old save holds under rule sets that are not in use.

        Return the progress without them, or unchanged if the list could not store them yet.
        """
        surplus = surplus_practice(progress)
        for hand in surplus:
            self.hands.add(hand)
        if not surplus or self.hands.waiting:
            return progress
        return without_surplus_practice(progress)

    def _catch_up(self, consequence: str) -> bool:
        """If the save has other progress than the table, load it, tell the player, return True.

        `consequence` is the sentence that ends the notice.
        """
        progress = self.file.current().progress
        if not self.recorder or progress.untimed() == self.state.progress.untimed():
            return False
        self.recorder.send(Reload(progress))
        self._tell("Newer progress", f"{self.file.take_cause()} {consequence}")
        return True

    def _save(self, before: Progress, state: State, effects: tuple[Effect, ...]) -> None:
        """Save the state that followed `before`, and list each hand that ended or was replaced."""
        if Cue.DEALT in effects:
            self._dealer.dealt(state.table.shown.deal)
        for game, table in state.progress.tables.items():
            for hand in ended_or_left(game, before.tables[game], table):
                self.hands.add(hand)

        def updated(save: Save) -> Save:
            if save.progress.untimed() != before.untimed():
                return save  # Another copy has moved on, and its progress stands.
            return bookkeeping.with_event(save, before, state, effects, self._host.today())

        self.file.change(updated)

    def _mark_if_shown(self) -> None:
        """Mark a daily or practice hand as hinted, if good moves for its deal were ever shown."""
        game = self.state.screen
        hand = self.state.hand
        if not self.recorder or not hand or self.state.table.shows_own:
            return
        if hand.hinted or hand.over:
            return
        shown_deals = self.file.current().shown.get(game, ())
        if hand.deal in shown_deals:
            before = self.state.progress
            self.recorder.send(Reveal(game, hand.deal))  # This event marks the hand.
            self._save(before, self.state, effects=())

    def _list_if_set_aside(self, before: State, effects: tuple[Effect, ...]) -> None:
        """List an unfinished hand when it is left or gets stuck, so that it has today's date."""
        now = self.state
        if before.hand and before.hand.running and before.table_key != now.table_key:
            self.hands.add(showing(before))
        elif Cue.MOVE in effects and now.hand and now.hand.stuck:
            self.hands.add(showing(now))

    def _manage_play_file(self, effects: tuple[Effect, ...]) -> None:
        """Create the recording's file once a move is made or a hand is scored. If the file is
        full, start a new recording when a hand is dealt."""
        game = self.state.screen
        hand = self.state.hand
        if not hand:
            return
        is_worth_a_file = Cue.MOVE in effects or bookkeeping.deals_of(Scored, effects)
        if is_worth_a_file:
            self._play.create(f"{game}-{hand.number}")
        # Replaying a recording enters its first table afresh, which may alter a finished hand.
        can_start_here = Cue.DEALT in effects and not hand.over
        if can_start_here and self._play.needs_new_file:
            enter = Enter(game, hand.deal, rules=hand.rules)
            self._start_recording(Header(self.state.progress, enter), record=None)

    def _start_recording(self, header: Header, record: Write | None) -> tuple[Effect, ...]:
        """Begin a new recording, and return the effects of entering its first table."""
        self._play = PlayFile(self._host, record)
        self.recorder = Recorder(self.games, header, self._play.write)
        return self.recorder.opening
