"""One hand alone, from its deal: on the tape player, as a file, or as a GIF.

A tape is a recording loaded for watching. The generators here are work done between frames, which
yields after each small piece.
"""

from collections.abc import Iterator

from retro.app import hands
from retro.app.context import Context
from retro.app.importing import deliver
from retro.formats.played import PlayedHand, showing
from retro.formats.recorder import entry_to, hand_lines
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.solver.answer import Sliced
from retro.ui.shell import requests
from retro.ui.shell import share as share_window
from retro.ui.shell.hands import outcome, title
from retro.ui.shell.share import Shared
from retro.ui.shell.window import Window
from retro.ui.video.film import film

WINDING = "Winding the tape..."


def rewind(context: Context, _: requests.Rewind) -> None:
    """Put the hand on the tape player, paused at its end."""
    context.start(WINDING, _rewinding(context, showing(context.state)))


def watch_hand(context: Context, request: requests.WatchHand) -> None:
    """Play a listed hand from its deal. A friend's moves count as a hint."""
    if request.played.from_friend:
        context.session.count_as_hinted(request.played.game, request.played.hand)
    context.start(WINDING, _playing_from_the_deal(context, request.played))


def share(context: Context, _: requests.Share) -> None:
    share_hand(context, requests.ShareHand(showing(context.state)))


def share_hand(context: Context, request: requests.ShareHand) -> None:
    context.start("Saving the hand...", _sharing(context, request.played), request)


def save_gif(context: Context, request: requests.SaveGif) -> None:
    context.screens.close_all()  # They would hide the message line, which shows the progress.
    context.start("Drawing the GIF...", _filming(context, request.played), request)


def show_news(context: Context, news: str) -> None:
    """Show the host's news: in the Share window if that is on top, or else in the message line."""
    top = context.screens.top
    if isinstance(top, Window) and top.title == share_window.TITLE:
        context.screens.replace(top, share_window.with_news(top, news))
    else:
        context.note = news


def _recording_of(context: Context, played: PlayedHand) -> Iterator[str]:
    """The lines of a recording of this hand alone."""
    enter = entry_to(played.game, played.hand, played.place)
    return hand_lines(context.games, enter, played.hand.presses(), played.hand.hinted)


def _load_tape(context: Context, played: PlayedHand) -> Sliced[Tape]:
    tape = Tape()
    yield from tape.load(context.games, _recording_of(context, played))
    return tape


def _rewinding(context: Context, played: PlayedHand) -> Iterator[None]:
    """Load a hand onto a tape, and open the tape player paused after its last press."""
    tape = yield from _load_tape(context, played)
    tape_player = TapePlayer(tape)
    tape_player.playing = False
    tape_player.seek(tape.length)
    context.watch(tape_player)


def _playing_from_the_deal(context: Context, played: PlayedHand) -> Iterator[None]:
    tape = yield from _load_tape(context, played)
    context.watch(TapePlayer(tape))


def _sharing(context: Context, played: PlayedHand) -> Iterator[None]:
    """Save the hand as a recording, keep it in the list of hands, and open the Share window."""
    lines = []
    for line in _recording_of(context, played):
        lines.append(line)
        yield
    recording = "".join(lines)
    result = yield from _result(context, played)
    try:
        where = context.host.share(f"{played.game}-{played.hand.number}", recording)
    except OSError as error:
        context.tell("Cannot share", f"The hand could not be saved: {error.strerror}.")
        return
    if played.hand.moves:
        hands.keep(context, requests.KeepHand(played))
    links = context.host.links(played, recording)
    shared = Shared(played, where, result, links.get("deal", _command(played)), links)
    context.open(share_window.window(shared, context.host.can_film))


def _result(context: Context, played: PlayedHand) -> Sliced[str]:
    """A sentence on how the hand went, with the deal's par if the game has one."""
    game = context.games[played.game]
    par = yield from game.words.par(played.hand)
    return f"{title(game, played)}: {outcome(game, played, par)}"


def _command(played: PlayedHand) -> str:
    """The command that plays the same deal, or the same daily. A deal file has none."""
    hand = played.hand
    if isinstance(hand.deal, str):
        return ""
    command = f"retro {played.game} --deal {hand.day or hand.deal}"
    return f"{command} --rules {hand.rules}" if hand.rules else command


def _filming(context: Context, played: PlayedHand) -> Iterator[None]:
    """Draw the hand's moves as a GIF, a picture to each slice, and hand that to the player."""
    settings = context.session.settings
    tape = yield from _load_tape(context, played)
    shots = film(context.games, tape, settings, moves_only=True)
    data = bytearray()
    for part, done in context.host.gif(shots, settings.monitor):
        data += part
        context.note = f"Drawing the GIF: {done:.0%}"
        yield
    context.note = ""
    name = f"{played.game}-{played.hand.number}.gif"
    deliver(context, name, bytes(data), title="GIF", what="The GIF")
