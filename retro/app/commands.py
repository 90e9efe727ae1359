"""What the shell's commands and requests come to: a window, a note, or a job that yields one."""

from collections.abc import Iterable, Iterator

from retro.app import importing
from retro.app.adviser import Adviser
from retro.app.excerpts import Excerpts
from retro.app.host import Host
from retro.app.jobs import Job, about
from retro.app.library import Library
from retro.app.results import Note, Result
from retro.app.session import Session
from retro.machine.events import Advice
from retro.machine.hand import Hand
from retro.solver.deadline import Clock
from retro.ui.game import Solver
from retro.ui.shell import daily, help, menus, window
from retro.ui.shell.statistics import statistics
from retro.ui.shell.window import Command, Request, notice, question
from retro.ui.video.scenes import EXIT, Scene

DROP = "Drop a file that Export made onto this window. You will be shown what it replaces."


class Commands:
    def __init__(self, host: Host, session: Session, clock: Clock) -> None:
        self._host, self._session, self._games = host, session, session.games
        self._clock, self._adviser, self._library = clock, Adviser(clock), Library(host, session)
        self._excerpts = Excerpts(host, session)

    def run(self, command: Command, touch: bool) -> Result:
        host, games, state = self._host, self._games, self._session.state
        match command, state.hand:
            case Command.KEYS, _:
                return help.page(help.pages((), next(iter(games.values())).words.KEYS, touch))
            case Command.SETTINGS, _:
                return menus.settings(games, self._session.settings, host.can_fullscreen)
            case Command.STATISTICS, _:
                return window.StatisticsPage(None)
            case Command.RECORDINGS, _:
                return window.RecordingsPage(0)
            case Command.EXPORT, _:
                return importing.export(host, self._session)
            case Command.OPEN | Command.IMPORT, _ if host.can_pick:
                host.pick_file()
            case Command.IMPORT, _:
                return notice("Import", DROP)
            case Command.EXIT, _:
                return Scene(EXIT) if host.can_exit else None
            case Command.MENU, Hand():
                return menus.menu(games, state)
            case Command.RULES, Hand():
                return menus.rules(games, state)
            case Command.SHARE, Hand() as hand:
                return Job("Saving the hand...", self._excerpts.share(hand))
            case Command.GIF, Hand() as hand:
                return Job("Drawing the GIF...", self._excerpts.gif(hand))
            case Command.REWIND, Hand() as hand:
                return window.Watch(hand.deal, tuple(hand.presses()), len(hand.log))
            case _, Hand() if solver := games[state.screen].solver:
                return self._consult(solver, command)
        return None

    def serve(self, request: Request) -> Iterator[Result]:
        host, session = self._host, self._session
        match request:
            case window.NextValue(setting):
                session.next_value(setting)
                yield Command.SETTINGS
            case window.Watch():
                checksum = session.state.checksum()
                yield Advice("line", checksum) if request.solved else None
                if checksum == session.state.checksum():  # Or another copy has moved on.
                    yield Job("Winding the tape...", self._excerpts.watch(request))
            case window.Load(name):
                yield self.open(name, host.storage.lines(name), received=False)
            case window.Keep(name):
                yield Job("Keeping it...", self._library.keep(name))
            case window.Copy(text):
                host.copy(text)
            case window.Import(save):
                yield importing.take(host, session, save)
            case window.Today(game):
                yield daily.calendar(
                    game, host.today(), set(session.current().scored.get(game, ()))
                )
            case window.StatisticsPage(number):
                session.current()
                yield Job("", statistics(self._games, session.state, number), fills=True)
            case window.RecordingsPage(first):
                yield Job("", self._library.listing(first), fills=True)

    def open(self, name: str, lines: Iterable[str], received: bool = True) -> Job:
        return Job(f"Opening {name[:17]}...", self._library.open(name, lines, received))

    def _consult(self, solver: Solver, command: Command) -> Result:
        state = self._session.state
        table, review = state.table, command == Command.REVIEW
        over = "This hand is over" if table.shown.over else ""
        if why_not := solver.barred(table) or (solver.unreviewable(table) if review else over):
            return Note(why_not)
        if review:
            return Job("", solver.review(table.last_played, self._clock), fills=True)
        hand, checksum, price = table.shown, state.checksum(), solver.price(table)
        if command == Command.VERDICT:
            verdict = Job("Searching...", about(checksum, self._adviser.verdict(solver, hand)))
            return Note("That is for practice, not for money") if price else verdict
        if price and command != Command.PAID_HINT:
            return question("Hint", f"{price} Take it?", Command.PAID_HINT)
        fair = solver.HAS_COACH and command != Command.PEEK
        hint = solver.coach(hand.position) if fair else self._adviser.hint(solver, hand)
        return Job("Thinking...", about(checksum, hint))
