"""Recordings and other files, on their way in and out."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from zlib import crc32

from retro.app.host import Host
from retro.app.results import Note, Result
from retro.app.session import Session
from retro.formats.deal_file import read_deal, sniff
from retro.formats.deck import Deck
from retro.formats.fields import Malformed
from retro.formats.recorder import hand_lines
from retro.formats.save import SAVE_LIMIT, Save, read_save, write_save
from retro.formats.tape import Tape
from retro.machine.events import Enter
from retro.machine.hand import Hand
from retro.rules.cards import Deal
from retro.solver.answer import Sliced
from retro.ui.shell import menus, recordings
from retro.ui.shell.recordings import Summary
from retro.ui.shell.window import (
    Choice,
    Import,
    RecordingsPage,
    Watch,
    Window,
    clock,
    notice,
    question,
)
from retro.ui.video.film import film

RECEIVED_LIMIT = 2**18  # Characters of a recording from outside that are kept unasked.
BEFORE_IMPORT = "progress-before-import"


class Library:
    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session, self._games = host, session, session.games

    def listing(self, first: int) -> Iterator[Window | None]:
        storage = self._host.storage
        names, known = storage.recordings(), dict[str, Summary | None]()
        yield recordings.page(self._games, names, first, known, self._host.can_pick)
        for name in names[first : first + recordings.PAGE]:
            known[name] = yield from recordings.summarise(self._games, storage.lines(name))
            yield recordings.page(self._games, names, first, known, self._host.can_pick)

    def keep(self, name: str) -> Sliced[Result]:
        storage, lines = self._host.storage, []
        try:
            for line in storage.lines(name):
                lines.append(line)
                yield
            storage.keep("-".join(name.split("-")[-2:]), "".join(lines))
        except (OSError, Malformed) as error:
            return notice("Keep", f"It could not be kept: {getattr(error, 'strerror', error)}.")
        return RecordingsPage(0)

    def open(self, name: str, lines: Iterable[str], received: bool) -> Iterator[Result]:
        """A recording, a deal file or exported progress, whichever it is."""
        try:
            board, lines = sniff(lines)
            start = [*islice(lines, 3)]
            if board:
                yield Enter(*read_deal(self._games, chain(start, lines)), afresh=True)
            elif re.match(r'\s*\{\s*"save"', "".join(start), re.IGNORECASE):
                yield self._offer_import(
                    read_save(self._games, _text(chain(start, lines), SAVE_LIMIT))
                )
            else:
                yield from self._play(chain(start, lines), received)
        except Malformed as error:
            yield notice("Cannot open it", f"{name[:60]}: {error}")

    def watch(self, watch: Watch) -> Sliced[Result]:
        deck = Deck((yield from self._tape(watch.deal, watch.presses)), watch.caption)
        deck.playing = False
        if watch.played:
            deck.seek(deck.tape.event_frames[watch.played - 1])
        if watch.marked and (hand := deck.state.hand):
            clicks = tuple(on for *_, on in watch.presses[watch.played :])
            starts = (clicks[:count] for count in range(1, len(clicks) + 1))
            deck.hint = (
                watch.played,
                next(c for c in starts if len(hand.legal_line(c)[0]) == watch.marked),
            )
        return deck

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
        yield self._delivered("GIF", "The GIF", f"{game}-{hand.number}.gif", bytes(data))

    def export(self) -> Window:
        data = write_save(self._session.file.save).encode()
        return self._delivered("Export", "Your progress", "retro-solitaire-progress.json", data)

    def take(self, save: Save) -> Window:
        try:
            self._host.storage.keep(BEFORE_IMPORT, write_save(self._session.file.save))
        except OSError as error:
            return notice(
                "Import", f"Nothing was changed, as no copy could be kept: {error.strerror}."
            )
        self._session.take_up(save)
        return notice(
            "Import",
            "It is imported. What you had before is in Recordings: choose it there to go back.",
        )

    def _offer_import(self, save: Save) -> Window:
        def standing(of: Save) -> str:
            lines = []
            for name, table in of.progress.tables.items():
                count = len(of.scored.get(name, ()))
                lines.append(f" {self._games[name].label}: {count} played\n  {table.status}")
            return "\n".join(lines)

        text = f"HERE\n{standing(self._session.file.save)}\nIN THE FILE\n{standing(save)}"
        return question(
            "Import",
            f"{text}\nReplace the hands and statistics here? A copy is kept.",
            Import(save),
        )

    def _play(self, lines: Iterable[str], received: bool) -> Iterator[Result]:
        tape, read = Tape(), list[str]()

        def noted() -> Iterator[str]:
            size = 0
            for line in lines:
                size += len(line)
                read.append(line)
                if size > RECEIVED_LIMIT:
                    read.clear()
                yield line

        yield from tape.load(self._games, noted())
        caption = "The last line of this tape is cut short" if tape.notes else ""
        if received and (summary := (yield from recordings.summarise(self._games, read))):
            title = recordings.title(self._games, *summary[:2])
            how = recordings.outcome(self._games, summary)[:38]
            caption = caption or f"A replay of deal {summary.hand.number}\n{how}"
            yield self._afterword(summary, title, "".join(read))
        yield Deck(tape, caption)

    def _afterword(self, summary: Summary, title: str, text: str) -> Window:
        """It waits under the deck, for when that is left."""
        game, hand, storage = summary.game, summary.hand, self._host.storage
        name, where = (
            f"received-{crc32(text.encode(errors='replace')):08x}",
            "It is kept in Recordings.",
        )
        try:
            if name not in storage.recordings():
                storage.keep(name, text)
        except OSError as error:
            where = f"It could not be kept: {error.strerror}."
        play = Choice("Play this deal", Enter(game, hand.deal, rules=hand.rules), "p")
        return Window("A replay", f"That was {title}.\n{where}", ((play,), (Choice("Close"),)))

    def _delivered(self, title: str, what: str, name: str, data: bytes) -> Window:
        try:
            return notice(title, menus.saved(what, self._host.deliver(name, data)))
        except OSError as error:
            return notice(title, f"{what} could not be saved: {error.strerror}.")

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


def _text(lines: Iterable[str], limit: int) -> str:
    """Enough of it to tell whether it is over the limit."""
    text = ""
    for line in lines:
        if len(text := text + line) > limit:
            break
    return text
