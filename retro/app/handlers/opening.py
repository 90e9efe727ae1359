"""Opens a file or pasted text, whatever it holds."""

from collections.abc import Iterable, Iterator

from retro.app.context import Context
from retro.app.handlers import challenges, dealing, importing
from retro.formats.deal_file import read_deal_file
from retro.formats.fields import Malformed
from retro.formats.kinds import Identified, Kind, identify, recordings_in
from retro.formats.playback import play
from retro.formats.played_hand import visible_hand
from retro.formats.tape import Tape
from retro.formats.tape_hands import HandsOnTape
from retro.formats.tape_player import TapePlayer
from retro.machine.placing import Wish
from retro.solver.answer import Sliced
from retro.ui.shell import requests
from retro.ui.shell.import_window import HOW_TO_DROP

CUT_SHORT = "The last line of this tape is cut short"
NAME_IN_NOTE = 17  # How many characters of a file's name fit in the message line,
NAME_IN_NOTICE = 60  # and how many a notice gives.


def paste(context: Context, _: requests.Paste) -> None:
    context.host.paste()


def pick_file(context: Context, _: requests.OpenFile) -> None:
    """Let the player choose a file or, where the host cannot, explain how to drop one."""
    if context.host.can_pick:
        context.host.pick_file()
    else:
        context.open(HOW_TO_DROP)


def open_file(context: Context, name: str, lines: Iterable[str], received: bool = True) -> None:
    """Start to open a file. One that is `received` has come from outside the game's storage."""
    context.screens.close(HOW_TO_DROP)
    note = f"Opening {name[:NAME_IN_NOTE]}..."
    context.start(note, _opening(context, name, lines, received), purpose=lines)


def _opening(context: Context, name: str, lines: Iterable[str], received: bool) -> Iterator[None]:
    try:
        file = identify(lines)
        if file.kind is Kind.BOARD:
            context.send(Wish(*read_deal_file(context.games, file.lines)))
        elif file.kind is Kind.PROGRESS:
            yield from importing.opening(context, file.lines)
        else:
            yield from _opening_play(context, file, received)
    except Malformed as error:
        context.tell("Cannot open it", f"{name[:NAME_IN_NOTICE]}: {error}")
    except OSError as error:
        context.tell("Cannot open it", f"{name[:NAME_IN_NOTICE]}: {error.strerror}")


def _opening_play(context: Context, file: Identified, received: bool) -> Iterator[None]:
    """Load a file's play. A received hand is offered as a challenge, and anything else plays."""
    hands = []
    for lines in recordings_in(context.games, file):
        tape_player, found = yield from _loading(context, lines)
        if received and found.notable:
            hands.append(challenges.Received(found.notable, found.has_ids, tape_player))
    if hands:
        challenges.offer(context, hands)
    elif file.kind is Kind.CHALLENGE and tape_player.state.hand:  # It is only a deal.
        dealing.beat_it(context, requests.BeatIt(visible_hand(tape_player.state)))
    else:
        context.watch(tape_player)


def _loading(context: Context, lines: Iterable[str]) -> Sliced[tuple[TapePlayer, HandsOnTape]]:
    tape = Tape()
    found = HandsOnTape()
    for moment in play(context.games, lines, tape.notes.append):
        tape.add(moment)
        found.add(moment)
        yield
    is_cut_short = bool(tape.notes)  # That is the only warning that `play` gives.
    return TapePlayer(tape, CUT_SHORT if is_cut_short else ""), found
