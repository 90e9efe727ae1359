"""One hand alone, from its deal: on the tape player, as a file, or as a GIF."""

from collections.abc import Iterable, Iterator

from retro.app.host import Host
from retro.app.results import Note, Result, delivered
from retro.app.session import Session
from retro.formats.recorder import hand_lines
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.machine.events import Enter
from retro.machine.hand import Hand
from retro.rules.cards import Deal
from retro.solver.answer import Sliced
from retro.ui.shell import menus, recordings
from retro.ui.shell.window import Watch, clock, notice
from retro.ui.video.film import film


class Excerpts:
    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session, self._games = host, session, session.games

    def watch(self, watch: Watch) -> Sliced[Result]:
        tape_player = TapePlayer((yield from self._tape(watch.deal, watch.presses)), watch.caption)
        tape_player.playing = False
        if watch.played:
            tape_player.seek(tape_player.tape.event_frames[watch.played - 1])
        tape_player.hint = watch.played, watch.marked
        return tape_player

    def share(self, hand: Hand) -> Sliced[Result]:
        state, text = self._session.state, ""
        for line in hand_lines(self._games, self._entry(hand.deal), hand.presses()):
            text += line
            yield
        try:
            where = self._host.share(f"{state.screen}-{hand.number}", text)
        except OSError as error:
            return notice("Share", f"The hand could not be saved: {error.strerror}.")
        links, words = self._host.links(state, text), self._games[state.screen].words
        command = (
            f"retro {state.screen} --deal {hand.number} {hand.rules and '--rules'} {hand.rules}"
        )
        help_ = " With hints." if hand.hinted else " As practice." if state.table.practice else ""
        result = f"{recordings.title(self._games, state.screen, hand)}: {words.summary(hand)}"
        result += f", {clock(hand.frames)}.{help_}"
        way = links.get("deal", command.strip()) if isinstance(hand.deal, int) else ""
        return menus.shared(where, result, f"{result} {way}".strip(), links, self._host.can_film)

    def gif(self, hand: Hand) -> Iterator[Result]:
        settings, game, data = self._session.settings, self._session.state.screen, bytearray()
        tape = yield from self._tape(hand.deal, hand.presses())
        for part, done in self._host.gif(film(self._games, tape, settings, True), settings.monitor):
            data += part
            yield Note(f"Drawing the GIF: {done:.0%}")
        yield Note("")
        yield delivered(self._host, "GIF", "The GIF", f"{game}-{hand.number}.gif", bytes(data))

    def _tape(self, deal: Deal, presses: Iterable[tuple[int, str, str]]) -> Sliced[Tape]:
        tape = Tape()
        yield from tape.load(self._games, hand_lines(self._games, self._entry(deal), presses))
        return tape

    def _entry(self, deal: Deal) -> Enter:
        """The header of a hand alone, played as the one on the table is."""
        state = self._session.state
        return Enter(
            state.screen, deal, practice=bool(state.table.practice), rules=state.table.rules
        )
