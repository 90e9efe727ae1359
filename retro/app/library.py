"""The recordings, and opening any file.

A play is the recording of one sitting, and old plays are pruned. A kept file is never pruned. A
tape is a recording loaded for watching. The generators here are work done between frames, which
yields after each small piece.
"""

from collections.abc import Iterable, Iterator

from retro.app import importing
from retro.app.context import Context
from retro.formats.deal_file import read_deal_file
from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, identify
from retro.formats.playback import play
from retro.formats.played import HandsOnTape, PlayedHand
from retro.formats.save import SAVE_LIMIT, read_save
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.formats.text import joined
from retro.machine.placing import Wish
from retro.solver.answer import Sliced
from retro.ui.shell import challenge, recordings, requests
from retro.ui.shell.window import Choice, Window

HOW_TO_DROP = Window(
    "Import",
    "Drop a file that Export made onto this window. You will be shown what it replaces.",
    ((Choice("OK"),),),
)
CUT_SHORT = "The last line of this tape is cut short"
NAME_IN_NOTE = 17  # How many characters of a file's name fit in the message line,
NAME_IN_NOTICE = 60  # and how many a notice gives.


def show_recordings(context: Context, request: requests.ShowRecordings) -> None:
    context.fill(_listing(context, request.first))


def load(context: Context, request: requests.Load) -> None:
    """Open one of the stored recordings."""
    lines = context.host.storage.lines(request.recording)
    open_file(context, request.recording, lines, received=False)


def keep(context: Context, request: requests.Keep) -> None:
    context.start("Keeping it...", _keeping(context, request.recording), request)


def play_tape(context: Context, request: requests.PlayTape) -> None:
    """Play a tape that is loaded already, from its start. A friend's moves count as a hint."""
    if request.played.from_friend:
        context.session.count_as_hinted(request.played.game, request.played.hand)
    request.tape_player.seek(0)
    request.tape_player.playing = True
    context.watch(request.tape_player)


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


def hands_in(context: Context, lines: Iterable[str]) -> Sliced[HandsOnTape | None]:
    """Play a recording through, for the hands in it. Gives None if it cannot be played."""
    found = HandsOnTape()
    try:
        for moment in play(context.games, lines, note=lambda _: None):
            found.add(moment)
            yield
    except (OSError, Malformed):
        return None
    return found


def _listing(context: Context, first: int) -> Iterator[Window | None]:
    """Yield a page of recordings at once, and again as each recording on it has been read."""
    storage = context.host.storage
    names = storage.recordings()
    known: dict[str, HandsOnTape | None] = {}
    yield recordings.page(context.games, names, first, known)
    for name in names[first : first + recordings.PAGE]:
        known[name] = yield from hands_in(context, storage.lines(name))
        yield recordings.page(context.games, names, first, known)


def _keeping(context: Context, name: str) -> Iterator[None]:
    """Copy a play to where it is never pruned, and show the recordings again."""
    storage = context.host.storage
    lines = []
    try:
        for line in storage.lines(name):
            lines.append(line)
            yield
        storage.keep(recordings.untimed(name), "".join(lines))
    except OSError as error:
        context.tell("Keep", f"It could not be kept: {error.strerror}.")
    except Malformed as error:
        context.tell("Keep", f"It could not be kept: {error}.")
    else:
        show_recordings(context, requests.ShowRecordings())


def _opening(context: Context, name: str, lines: Iterable[str], received: bool) -> Iterator[None]:
    """Open a recording, a deal file or exported progress, whichever it is."""
    try:
        kind, lines = identify(lines)
        if kind is Kind.BOARD:
            context.send(Wish(*read_deal_file(context.games, lines)))
        elif kind is Kind.PROGRESS:
            importing.offer(context, read_save(context.games, joined(lines, SAVE_LIMIT)))
        else:
            yield from _opening_recording(context, lines, received)
    except Malformed as error:
        context.tell("Cannot open it", f"{name[:NAME_IN_NOTICE]}: {error}")
    except OSError as error:
        context.tell("Cannot open it", f"{name[:NAME_IN_NOTICE]}: {error.strerror}")


def _opening_recording(context: Context, lines: Iterable[str], received: bool) -> Iterator[None]:
    """Load a recording. A received hand is offered as a challenge, and anything else plays."""
    tape = Tape()
    found = HandsOnTape()
    for moment in play(context.games, lines, tape.notes.append):
        tape.add(moment)
        found.add(moment)
        yield
    is_cut_short = bool(tape.notes)  # That is the only warning that `play` gives.
    tape_player = TapePlayer(tape, CUT_SHORT if is_cut_short else "")
    if received and found.notable:
        _offer_challenge(context, found.notable, tape_player)
    else:
        context.watch(tape_player)


def _offer_challenge(context: Context, received: PlayedHand, tape_player: TapePlayer) -> None:
    """List a received hand as a friend's, and open the window that offers to beat it.

    If the list holds it already as the player's own, it is offered as their own hand.
    """
    hand_list = context.session.hands
    as_friends = received._replace(from_friend=True)
    hand_list.add(as_friends)  # It adds nothing if the hand is listed already.
    listed = hand_list.find(as_friends)
    is_players_own = listed is not None and not listed.entry.from_friend
    played = received._replace(from_friend=not is_players_own)
    if context.session.recorder:  # Otherwise the program was started only to watch a tape.
        context.screens.close_all()
    mine = hand_list.finished_try(played) if played.from_friend else None
    context.open(challenge.offer(context.games[played.game], played, tape_player, mine))
