"""One hand alone, from its deal: as a challenge, on the tape player, as a file, or as a GIF."""

from collections.abc import Iterator

from retro.app.context import Context
from retro.app.records.storage import LISTING
from retro.formats.challenge import code_of
from retro.formats.played_hand import PlayedHand, visible_hand
from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.solver.answer import Sliced
from retro.ui.shell import requests
from retro.ui.shell import share as share_window
from retro.ui.shell.window import Window
from retro.ui.video.film import film

WINDING = "Winding the tape..."


def rewind(context: Context, _: requests.Rewind) -> None:
    """Put the hand on the tape player, paused at its end."""
    context.start(WINDING, _rewinding(context, visible_hand(context.state)))


def watch_hand(context: Context, request: requests.WatchHand) -> None:
    """Play a listed hand from its deal. A friend's moves count as a hint."""
    if request.played.from_friend:
        context.session.count_as_hinted(request.played.game, request.played.hand)
    context.start(WINDING, _playing_from_the_deal(context, request.played))


def share(context: Context, _: requests.Share) -> None:
    share_hand(context, requests.ShareHand(visible_hand(context.state)))


def share_hand(context: Context, request: requests.ShareHand) -> None:
    played = context.session.latest(request.played)
    context.start(
        "Making the challenge...", _sharing(context, played, _daily_words(context, played))
    )


def copy(context: Context, request: requests.Copy) -> None:
    context.host.copy(request.text)


def save_recording(context: Context, request: requests.SaveRecording) -> None:
    context.start("Saving the hand...", _saving(context, request.played), request)


def save_gif(context: Context, request: requests.SaveGif) -> None:
    context.screens.close_all()  # They would hide the message line, which shows the progress.
    filming = _filming(context, request.played, context.session.settings)
    context.start("Drawing the GIF...", filming, request)


def show_news(context: Context, news: str) -> None:
    """Show the host's news in the message line, or in a window if one would hide that."""
    top = context.screens.top
    if not isinstance(top, Window):
        context.note = news
    elif top.takes_news:
        context.screens.replace(top, share_window.with_news(top, news))
    else:
        context.tell("Note", news.replace("\n", ". "))


def deliver(context: Context, name: str, data: bytes, *, title: str, what: str) -> None:
    """Hand the player a file, and say where it is or why it could not be saved."""
    try:
        where = context.host.deliver(name, data)
        context.tell(title, share_window.saved(what, where))
    except OSError as error:
        context.tell(title, f"{what} could not be saved: {error.strerror}.")


def _load_tape(context: Context, played: PlayedHand) -> Sliced[Tape]:
    tape = Tape()
    yield from tape.load(context.games, played.recording(context.games))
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


def _daily_words(context: Context, played: PlayedHand) -> str:
    calendar = context.session.catch_up().calendar(played.game)
    is_last_try = played.hand.over or context.session.on_a_table(played) is not None
    return share_window.daily_words(played, calendar, context.host.today(), is_last_try)


def _sharing(context: Context, played: PlayedHand, daily_words: str) -> Iterator[None]:
    """Copy the message that holds the challenge, keep the hand, and open the Share window."""
    game = context.games[played.game]
    code = yield from code_of(context.games, played)
    par = yield from game.words.par(played.hand)
    result = share_window.result(game, played, par, daily_words)
    message = share_window.message(result, code, context.host.address())
    if played.hand.moves:
        with context.host.storage.attempt(LISTING):
            context.session.keep(played)  # To set beside the friend's answer, whenever it comes.
    context.open(share_window.window(played, result, message, context.host.can_film))
    context.host.copy(message)


def _saving(context: Context, played: PlayedHand) -> Iterator[None]:
    """Save the hand as a recording, with the timing of each press."""
    lines = []
    for line in played.recording(context.games):
        lines.append(line)
        yield
    try:
        where = context.host.share(f"{played.game}-{played.hand.number}", "".join(lines))
        context.tell("Recording", share_window.saved("This hand", where))
    except OSError as error:
        context.tell("Recording", f"This hand could not be saved: {error.strerror}.")


def _filming(context: Context, played: PlayedHand, settings: Settings) -> Iterator[None]:
    """Draw the hand's moves as a GIF, a picture to each slice, and hand that to the player."""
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
