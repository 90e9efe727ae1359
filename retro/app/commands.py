"""What the shell's commands come to: a window, an event, a note, or a job that yields one."""

from collections.abc import Iterable
from typing import NamedTuple

from retro.app.adviser import Adviser
from retro.app.host import Host
from retro.app.jobs import Job
from retro.app.session import Session
from retro.formats.deal_file import read_deal, sniff
from retro.formats.deck import Deck
from retro.formats.fields import Malformed
from retro.formats.recorder import hand_lines
from retro.formats.tape import Tape
from retro.machine.events import Enter
from retro.machine.hand import Hand
from retro.solver.answer import Sliced
from retro.solver.deadline import Clock
from retro.ui.game import Solver
from retro.ui.shell import help, menus
from retro.ui.shell.statistics import statistics
from retro.ui.shell.window import Action, Command, Watch, Window, notice, question


class Note(NamedTuple):
    text: str


Result = Action | Window | Deck | Note | Job


class Commands:
    def __init__(self, host: Host, session: Session, clock: Clock) -> None:
        self._host, self._session, self._games = host, session, session.games
        self._clock, self._adviser = clock, Adviser(clock)

    def run(self, command: Command) -> Result:
        host, games, state = self._host, self._games, self._session.state
        match command, state.hand:
            case Command.KEYS, _:
                return help.page()
            case Command.SETTINGS, _:
                return menus.settings(games, self._session.settings, host.can_fullscreen)
            case Command.STATISTICS, _:
                return statistics(games, state)
            case Command.RECORDINGS, _:
                return menus.recordings(host.storage.recordings(), host.can_pick)
            case Command.OPEN, _:
                host.pick_file()
            case Command.EXIT, _:
                host.exit()
            case Command.MENU, Hand():
                return menus.menu(games, state, host.today())
            case Command.RULES, Hand():
                return menus.rules(games, state)
            case Command.SHARE, Hand() as hand:
                return Job("Saving the hand...", self._share(hand))
            case Command.REWIND, Hand() as hand:
                practice = bool(state.table.practice)
                return Watch(hand.deal, tuple(hand.presses()), len(hand.log), practice=practice)
            case _, Hand() if solver := games[state.screen].solver:
                return self._consult(solver, command)
        return None

    def watch(self, watch: Watch) -> Job:
        def slices() -> Sliced[Result]:
            state = self._session.state
            enter = Enter(
                state.screen, watch.deal, practice=watch.practice, rules=state.table.rules
            )
            tape = Tape()
            yield from tape.load(self._games, hand_lines(self._games, enter, watch.presses))
            deck = Deck(tape, "The solver plays its best line" if watch.solved else "")
            deck.playing = watch.solved
            if watch.played:
                deck.seek(tape.event_frames[watch.played - 1])
            return deck

        return Job("Winding the tape...", slices())

    def load(self, name: str, lines: Iterable[str]) -> Job:
        def slices() -> Sliced[Result]:
            tape = Tape()
            try:
                board, whole = sniff(lines)
                if board:
                    return Enter(*read_deal(self._games, whole), afresh=True)
                yield from tape.load(self._games, whole)
            except Malformed as error:
                return notice("Cannot play it", f"{name[:60]}: {error}")
            return Deck(tape, "The last line of this tape is cut short" if tape.notes else "")

        return Job(f"Loading {name[:17]}...", slices())

    def _consult(self, solver: Solver, command: Command) -> Result:
        state = self._session.state
        table, review = state.table, command == Command.REVIEW
        over = "This hand is over" if table.shown.over else ""
        if why_not := solver.barred(table) or (solver.unreviewable(table) if review else over):
            return Note(why_not)
        if review:
            return Job("Reviewing...", solver.review(table.last_played, self._clock))
        if command == Command.VERDICT:
            return Job("Searching...", self._adviser.verdict(solver, state))
        if command == Command.HINT and (price := solver.price(table)):
            return question("Hint", f"{price} Take it?", Command.PAID_HINT)
        return Job("Thinking...", self._adviser.hint(solver, state))

    def _share(self, hand: Hand) -> Sliced[Result]:
        state, text = self._session.state, ""
        enter = Enter(
            state.screen, hand.deal, practice=bool(state.table.practice), rules=hand.rules
        )
        for line in hand_lines(self._games, enter, hand.presses()):
            text += line
            yield
        try:
            where = self._host.share(f"{enter.game}-{hand.number}", text)
        except OSError as error:
            return notice("Share", f"The hand could not be saved: {error.strerror}.")
        return menus.shared(where, self._host.links(state, text))
