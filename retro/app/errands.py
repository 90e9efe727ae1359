"""What the shell's commands come to: a window, an event, a note, or a job that yields one."""

from collections.abc import Generator, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from retro.app.session import Session
from retro.host.host import Host
from retro.machine.hand import Hand
from retro.recording.deck import Deck
from retro.recording.fields import Malformed
from retro.recording.recorder import hand_lines
from retro.recording.tape import Tape
from retro.shell import gambler, help, menus
from retro.shell.statistics import statistics
from retro.shell.window import Action, Command, Watch, Window, notice

if TYPE_CHECKING:
    from retro.app.adviser import Adviser

THINKING, LOADING = "Thinking...", "Winding the tape..."


class Note(NamedTuple):
    text: str


class Job(NamedTuple):
    """Work done in slices between frames, since the browser has no threads."""

    note: str
    slices: Generator[None, None, Any]  # Returns a Result.


Result = Action | Window | Deck | Note | Job


class Errands:
    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session = host, session

    @cached_property
    def _adviser(self) -> "Adviser":
        from retro.app.adviser import Adviser  # Most plays never need the solver.

        return Adviser(self._host.clock)

    def run(self, command: Command) -> Result:
        host, state = self._host, self._session.state
        match command:
            case Command.KEYS:
                return help.page(None)
            case Command.SETTINGS:
                return menus.settings(self._session.settings, host.can_fullscreen)
            case Command.STATISTICS:
                return statistics(state.progress)
            case Command.RECORDINGS:
                return menus.recordings(host.storage.recordings(), host.can_pick)
            case Command.OPEN:
                host.pick_recording()
            case Command.EXIT:
                host.exit()
            case _ if state.hand:
                return self._at_table(command, state.hand)
        return None

    def watch(self, watch: Watch) -> Job:
        def slices() -> Generator[None, None, Result]:
            game = self._session.state.screen
            tape = Tape()
            yield from tape.load(hand_lines(game, watch.deal, watch.presses, watch.practice))
            deck = Deck(tape, "The solver plays its best line" if watch.solved else "")
            deck.playing = watch.solved
            if watch.played:
                deck.seek(tape.event_frames[watch.played - 1])
            return deck

        return Job(LOADING, slices())

    def load(self, name: str, lines: Iterable[str]) -> Job:
        def slices() -> Generator[None, None, Result]:
            tape = Tape()
            try:
                yield from tape.load(lines)
            except Malformed as error:
                return notice("Cannot play it", f"{name[:60]}: {error}")
            return Deck(tape, "The last line of this tape is cut short" if tape.notes else "")

        return Job(f"Loading {name[:17]}...", slices())

    def _at_table(self, command: Command, hand: Hand) -> Result:
        state = self._session.state
        match command:
            case Command.MENU:
                return menus.menu(state, self._host.today())
            case Command.SHARE:
                return Job("Saving the hand...", self._share(state.screen, hand))
            case Command.REWIND:
                presses = tuple(hand.log.presses())
                return Watch(hand.deal, presses, len(presses), practice=bool(state.table.practice))
        if state.table.sealed:
            return Note("No solver while your stake is on it")
        if command == Command.REVIEW:
            why_not = state.table.unreviewable
            return (
                Note(why_not)
                if why_not
                else Job("Reviewing...", self._adviser.review(state.table.last_played))
            )
        if hand.over:
            return Note("This hand is over")
        if command == Command.VERDICT:
            return Job("Searching...", self._adviser.verdict(state))
        if command == Command.HINT and state.table.at_stake:
            return gambler.scored_hint(hand)
        return Job(THINKING, self._adviser.hint(state))

    def _share(self, game: str, hand: Hand) -> Generator[None, None, Result]:
        lines, practice = [], bool(self._session.state.table.practice)
        for line in hand_lines(game, hand.deal, hand.log.presses(), practice):
            lines.append(line)
            yield
        text = "".join(lines)
        try:
            where = self._host.share(f"{game}-{hand.deal}", text)
        except OSError as error:
            return notice("Share", f"The hand could not be saved: {error.strerror}.")
        return menus.shared(where, self._host.links(game, hand.deal, text))
