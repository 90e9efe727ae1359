"""One hand alone, from its deal: on the tape player, as a file, or as a GIF."""

from collections.abc import Iterator

from retro.app.context import Context
from retro.formats.recorder import Presses, entry_to, hand_lines
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.machine.events import Enter
from retro.machine.hand import AnyHand
from retro.machine.table import Place
from retro.solver.answer import Sliced
from retro.ui.shell import menus, recordings, requests
from retro.ui.shell.window import clock
from retro.ui.video.film import film


def rewind(context: Context, _: requests.Rewind) -> None:
    """Put the hand on the tape player, paused at its end."""
    hand = context.hand
    context.start("Winding the tape...", _winding(context, _entry(context, hand), hand))


def share(context: Context, _: requests.Share) -> None:
    context.start(
        "Saving the hand...", _sharing(context, _entry(context, context.hand), context.hand)
    )


def save_gif(context: Context, _: requests.SaveGif) -> None:
    context.start(
        "Drawing the GIF...", _filming(context, _entry(context, context.hand), context.hand)
    )


def deliver(context: Context, title: str, what: str, name: str, data: bytes) -> None:
    """Hand the player a file, and say where it is or why it could not be saved."""
    try:
        context.tell(title, menus.saved(what, context.host.deliver(name, data)))
    except OSError as error:
        context.tell(title, f"{what} could not be saved: {error.strerror}.")


def _entry(context: Context, hand: AnyHand) -> Enter:
    """The event that deals a hand again, in the place that is showing."""
    return entry_to(context.state.screen, hand, context.state.table.place)


def _tape(context: Context, enter: Enter, presses: Presses) -> Sliced[Tape]:
    tape = Tape()
    yield from tape.load(context.games, hand_lines(context.games, enter, presses))
    return tape


def _winding(context: Context, enter: Enter, hand: AnyHand) -> Iterator[None]:
    """Load a hand onto a tape, and open the tape player paused after its last press."""
    tape = yield from _tape(context, enter, tuple(hand.presses()))
    tape_player = TapePlayer(tape)
    tape_player.playing = False
    tape_player.seek(tape.frame_after(len(tape.events)))
    context.watch(tape_player)


def _sharing(context: Context, enter: Enter, hand: AnyHand) -> Iterator[None]:
    """Save the hand as a recording, and open the window that offers its result and links."""
    state = context.state
    lines = []
    for line in hand_lines(context.games, enter, hand.presses()):
        lines.append(line)
        yield
    recording = "".join(lines)
    try:
        where = context.host.share(f"{enter.game}-{hand.number}", recording)
    except OSError as error:
        context.tell("Share", f"The hand could not be saved: {error.strerror}.")
        return
    links = context.host.links(state, recording)
    result = _result(context, enter, hand)
    line = f"{result} {links.get('deal', _command(enter))}".strip()
    context.open(menus.shared(where, result, line, links, context.host.can_film))


def _result(context: Context, enter: Enter, hand: AnyHand) -> str:
    """A sentence on how the hand went."""
    title = recordings.title(context.games, enter.game, hand)
    summary = context.games[enter.game].words.summary(hand)
    result = f"{title}: {summary}, {clock(hand.frames)}."
    if hand.hinted:
        return f"{result} With hints."
    return f"{result} As practice." if enter.place is Place.PRACTICE else result


def _command(enter: Enter) -> str:
    """The command that plays the same deal. A deal file has none."""
    if isinstance(enter.deal, str):
        return ""
    command = f"retro {enter.game} --deal {enter.deal}"
    return f"{command} --rules {enter.rules}" if enter.rules else command


def _filming(context: Context, enter: Enter, hand: AnyHand) -> Iterator[None]:
    """Draw the hand's moves as a GIF, a picture to each slice, and hand that to the player."""
    settings = context.session.settings
    tape = yield from _tape(context, enter, tuple(hand.presses()))
    shots = film(context.games, tape, settings, moves_only=True)
    data = bytearray()
    for part, done in context.host.gif(shots, settings.monitor):
        data += part
        context.note = f"Drawing the GIF: {done:.0%}"
        yield
    context.note = ""
    deliver(context, "GIF", "The GIF", f"{enter.game}-{hand.number}.gif", bytes(data))
